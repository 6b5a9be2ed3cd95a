// Numbers and names as the page writes them.

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value */
export const significant = (value) => String(Number(value.toPrecision(4)));

/**
 * A unit's value, with more digits where two would hide which side of ½ it is on.
 * @param {number} value
 */
export const level = (value) => value.toFixed(Math.abs(value - 0.5) < 0.005 ? 4 : 2);

/** @param {string} symbol */
export const visible = (symbol) =>
  symbol.trim() ? symbol : JSON.stringify(symbol).slice(1, -1).replaceAll(" ", "␣");

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  const characters = [...text.slice(0, 2 * length + 2)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/** @param {boolean} accepted */
export const verdictWord = (accepted) => (accepted ? "accept" : "reject");

/**
 * Where a unit is, given whether its state is on.
 * @param {number} value
 * @param {number} expected
 * @param {ArrayLike<number>} bands
 */
export function standing(value, expected, bands) {
  if (value > 0.5 !== (expected === 1)) return "wrong";
  if (value <= bands[0] + 1e-9) return "low";
  return value >= bands[1] - 1e-9 ? "high" : "forbidden";
}
