// The seeded jobs of benches/features.js. Each is plain data, which all three interfaces can run.
import { asText, randomAutomaton, randomWord, seeded, verdicts } from "../tests/support/random.js";
import { randomStock } from "../tests/support/stock.js";
import { paper } from "./inputs.js";

const nfaText = (below, states) => asText(randomAutomaton(below, states));

/** Every state stays active: each leads to the next on no symbol, and the last back to the first on any. */
function emptyChain(states) {
  const chain = Array.from({ length: states }, (_, state) => `q${state} -> q${state + 1} : λ`);
  return ["start: q0", `accept: q${states}`, ...chain, `q${states} -> q0 : a, b`].join("\n");
}

/** Words of a random DFA of 6 states, with one label in twenty wrong. */
function noisyExamples(below, count) {
  const target = randomAutomaton(below, 6, { branching: 1 });
  target.accepting = target.accepting.map((_, state) => state % 2 === 0);
  const row = () => {
    const word = randomWord(below, 1 + below(14));
    const isFlipped = below(20) === 0;
    return `${word},${Number(verdicts(target, word).at(-1) !== isFlipped)}`;
  };
  return Array.from({ length: count }, row).join("\n");
}

/** Half the class has the target, and half has one transition wrong. */
function homework(below, students) {
  const target = randomAutomaton(below, 8);
  const answer = (_, student) => {
    const moves = target.moves.map((move) => [...move]);
    if (student % 2) moves[below(moves.length)][2] = below(target.states);
    return asText({ ...target, moves });
  };
  return { source: asText(target), answers: Array.from({ length: students }, answer) };
}

const running = (sigmoid) => ({
  sizes: [20, 200, 2000],
  job: (below, units) => ({
    call: "run",
    source: nfaText(below, units - 1),
    sigmoid,
    word: randomWord(below, 10_000),
  }),
});

/** The name says what the sizes count. `inputs` is the number of jobs at each size, by default 10. */
export const FEATURES = {
  "`run` on 10⁴ symbols, logistic; units": running("logistic"),
  "The same, arctan": running("arctan"),
  "The same, softsign": running("softsign"),
  "The same, gaussian": running("gaussian"),
  "`accepts` on 10⁵ symbols; ε-transitions in a chain": {
    sizes: [200, 2000, 20_000],
    job: (below, states) => ({ call: "accepts", source: emptyChain(states), word: randomWord(below, 1e5) }),
  },
  "`verify` of (a?){n} at a gain from 5 to 6; n": {
    sizes: [20, 200, 2000],
    job: (below, n) => ({ call: "verify", source: `(a?){${n}}`, gain: 5 + below(100) / 100 }),
  },
  "`smallestGain` of a random NFA; states": {
    sizes: [10, 100, 1000],
    inputs: 100,
    job: (below, states) => ({ call: "smallestGain", source: nfaText(below, states) }),
  },
  "The gain ranges of a random NFA; states": {
    sizes: [10, 100, 1000],
    job: (below, states) => ({ call: "gainMap", source: nfaText(below, states) }),
  },
  "The gain ranges of Lₖ; k": {
    sizes: [2, 12, 120],
    job: (_, k) => ({ call: "gainMap", source: paper(k) }),
  },
  "`smallestNfa` of a random NFA; states": {
    sizes: [8, 80, 800],
    job: (below, states) => ({ call: "smallestNfa", source: nfaText(below, states) }),
  },
  "`subsetDfa` along a word, of a DFA of 2³¹ states; symbols": {
    sizes: [10, 100, 1000],
    job: (below, length) => ({
      call: "subsetDfa",
      source: "(a|b)*a(a|b){30}",
      word: randomWord(below, length),
    }),
  },
  "The experiment on NFAs of 6 states; trials": {
    sizes: [10, 100, 1000],
    job: (below, count) => ({ call: "trials", count, seed: below(10_000) }),
  },
  "Learning with 5% wrong labels; examples": {
    sizes: [300, 3000, 30_000],
    job: (below, count) => ({ call: "learn", examples: noisyExamples(below, count) }),
  },
  "`extract` from a random GRU; units": {
    sizes: [8, 25, 80],
    inputs: 3,
    job: (below, units) => ({
      call: "extract",
      file: [...randomStock(below, { cell: "gru", units, scale: 3 })],
    }),
  },
  "Marking NFAs of 8 states; answers": {
    sizes: [20, 200, 2000],
    job: (below, students) => ({ call: "mark", ...homework(below, students) }),
  },
};

export function jobsFor(name, size, seed) {
  const { job, inputs = 10 } = FEATURES[name];
  const below = seeded(seed + size);
  return Array.from({ length: inputs }, () => job(below, size));
}
