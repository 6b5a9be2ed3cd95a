// The seeded inputs that the native and the wasm benchmark both get, at three sizes.
import { LETTERS, asText, randomAutomaton, randomWord, seeded } from "../tests/support/random.js";
import { randomStock } from "../tests/support/stock.js";

const STATES = [20, 200, 2000];
/** The weights of a GRU grow with the square of these. */
const UNITS = [16, 50, 160];
/** Lₖ for these k has a minimal DFA of 65, 513 and 8,193 states. */
const PAPER_K = [4, 7, 11];

export const paper = (k) => `0(0|1)*0(0|1){${k}}|1(0|1)*1(0|1){${k}}`;

/** AT&T text. The source of the first line is the start state, so the moves of state 0 come first. */
function asAtt({ moves, accepting }) {
  const bySource = moves.toSorted(([one], [other]) => one - other);
  const arcs = bySource.map(([from, symbol, to]) => `${from}\t${to}\t${LETTERS[symbol]}`);
  const finals = [...accepting.keys()].filter((state) => accepting[state]);
  return [...arcs, ...finals].join("\n");
}

/** A transition table over a and b, with a set of states in each cell. */
function asTable({ states, moves, accepting }) {
  const targets = Array.from({ length: states }, () => [[], []]);
  for (const [from, symbol, to] of moves) targets[from][symbol].push(`q${to}`);
  const rows = targets.map((cells, state) => {
    const marks = (state === 0 ? "→" : "") + (accepting[state] ? "*" : "");
    return [`${marks}q${state}`, ...cells.map((cell) => `{${cell.join(", ")}}`)].join("\t");
  });
  return ["State\ta\tb", ...rows].join("\n");
}

export function inputsFor(seed) {
  const below = seeded(seed);
  return STATES.map((states, size) => {
    const examples = Array.from({ length: 15 * states }, () => randomWord(below, below(17)));
    const terms = Array.from(
      { length: states / 4 },
      () => `${randomWord(below, 3, 4)}(${randomWord(below, 2, 4)})*`,
    );
    const automaton = randomAutomaton(below, states);
    const labelled = examples.map((word) => ({
      word,
      label: Number(word.split("a").length % 3 === 0),
    }));
    return {
      text: asText(automaton),
      att: asAtt(automaton),
      table: asTable(automaton),
      expression: `(${terms.join("|")})d`,
      paper: paper(PAPER_K[size]),
      csv: labelled.map(({ word, label }) => `${word},${label}`).join("\n"),
      jsonLines: labelled.map((example) => JSON.stringify(example)).join("\n"),
      word: randomWord(below, 1000),
      words: Array.from({ length: 1000 }, () => randomWord(below, 10 + below(21))),
      chi: 2 * 1000 ** size,
      gru: [...randomStock(below, { cell: "gru", units: UNITS[size], scale: 3 })],
    };
  });
}
