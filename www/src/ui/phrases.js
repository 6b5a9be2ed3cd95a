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
 * An upper bound in two digits, rounded so that it is still one.
 * @param {number} value
 */
export function atMost(value) {
  if (value <= 0) return "0";
  const unit = 10 ** (Math.floor(Math.log10(value)) - 1);
  return String(Number((Math.ceil(value / unit) * unit).toPrecision(2)));
}

/**
 * A lower bound under 1, rounded so that it is still one.
 * @param {number} value
 */
export function atLeast(value) {
  const digits = value > 0.99 ? 3 : 2;
  return (Math.floor(Math.min(value, 0.999) * 10 ** digits) / 10 ** digits).toFixed(digits);
}

/** @param {number} gain */
export const gainText = (gain) => String(Number(gain.toPrecision(7)));

/**
 * The width of a text in a monospaced font, in which East Asian characters are twice as wide.
 * @param {string} text
 * @param {number} fontSize
 */
export const textWidth = (text, fontSize) =>
  [...text].reduce((width, character) => width + (character < "\u2E80" ? 0.61 : 1.1) * fontSize, 0);
