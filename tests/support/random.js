// Seeded automata and words, made without the core.

/** A source of whole numbers below a bound (mulberry32). */
export function seeded(seed) {
  return (bound) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * bound);
  };
}

export const LETTERS = "abcd";

export function randomWord(below, length, symbols = 2) {
  return new TextDecoder().decode(Uint8Array.from({ length }, () => LETTERS.charCodeAt(below(symbols))));
}

/** State 0 starts. Each state has one move on each symbol, or with `branching` up to that many. */
export function randomAutomaton(below, states, { symbols = 2, branching = 2 } = {}) {
  const moves = [];
  for (let from = 0; from < states; from++) {
    for (let symbol = 0; symbol < symbols; symbol++) {
      const targets = new Set(Array.from({ length: 1 + below(branching) }, () => below(states)));
      for (const to of targets) moves.push([from, symbol, to]);
    }
  }
  return { states, symbols, moves, accepting: Array.from({ length: states }, () => below(2) === 1) };
}

/** The text format; with `output`, of a Mealy machine. */
export function asText({ states, moves, accepting }, output) {
  const names = Array.from({ length: states }, (_, state) => `s${state}`);
  const acceptLine = output ? "" : `accept: ${names.filter((_, state) => accepting[state]).join(" ")}\n`;
  const head = `states: ${names.join(" ")}\nstart: s0\n${acceptLine}`;
  return (
    head +
    moves
      .map(([from, symbol, to]) => `s${from} -> s${to} : ${LETTERS[symbol]}${output ? `/${output()}` : ""}`)
      .join("\n")
  );
}

/** The verdict after each prefix of a word, by following sets of states. */
export function verdicts({ moves, accepting }, word) {
  let active = new Set([0]);
  return [...word].map((letter) => {
    active = new Set(
      moves.filter(([from, symbol]) => LETTERS[symbol] === letter && active.has(from)).map(([, , to]) => to),
    );
    return [...active].some((state) => accepting[state]);
  });
}
