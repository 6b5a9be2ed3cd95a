// The seeded inputs that the native and the wasm benchmark both get, at three sizes.
import { asText, randomAutomaton, randomWord, seeded } from "../tests/support/random.js";

const STATES = [20, 200, 2000];
/** Lₖ for these k has a minimal DFA of 65, 513 and 8,193 states. */
const PAPER_K = [4, 7, 11];

export const paper = (k) => `0(0|1)*0(0|1){${k}}|1(0|1)*1(0|1){${k}}`;

export function inputsFor(seed) {
  const below = seeded(seed);
  return STATES.map((states, size) => {
    const examples = Array.from({ length: 15 * states }, () => randomWord(below, below(17)));
    const terms = Array.from(
      { length: states / 4 },
      () => `${randomWord(below, 3, 4)}(${randomWord(below, 2, 4)})*`,
    );
    return {
      text: asText(randomAutomaton(below, states)),
      expression: `(${terms.join("|")})d`,
      paper: paper(PAPER_K[size]),
      csv: examples.map((word) => `${word},${Number(word.split("a").length % 3 === 0)}`).join("\n"),
      word: randomWord(below, 1000),
      words: Array.from({ length: 1000 }, () => randomWord(below, 10 + below(21))),
      chi: 2 * 1000 ** size,
    };
  });
}
