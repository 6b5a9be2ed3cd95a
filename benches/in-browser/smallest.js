// The smallest NFA, sought from minimal DFAs so that the search knows nothing of their origin.
import init, { Automaton, paperExpression, randomExpression } from "../../pkg/neuromata.js";

/** The same DFA as plain data, for the peers. */
function plain(dfa) {
  const accepting = /^accept: (.*)/m.exec(dfa.export("text"))?.[1].split(", ") ?? [];
  return {
    states: dfa.size,
    moves: [...dfa.moves],
    accepting: accepting.map((name) => Number(name.slice(1))),
  };
}

function* languages({ k, states, density, letters }, seed) {
  for (; ; seed++) {
    if (k !== undefined) yield Automaton.fromRegex(paperExpression(k));
    else if (letters) yield Automaton.fromRegex(randomExpression(letters, { seed }));
    else yield Automaton.randomNfa(states, { density, seed });
  }
}

/**
 * Each search is timed once, as a user's is. Languages whose DFA has under `leastDfa` states are passed over.
 */
export async function measure({ runs, seed, leastDfa = 0, ...origin }) {
  await init();
  // Lets the browser compile the code before anything is timed.
  for (let warm = 0; warm < 30; warm++) Automaton.randomNfa(8, { seed: warm }).minimalDfa().smallestNfa();
  const results = [];
  for (const language of languages(origin, seed)) {
    const dfa = language.minimalDfa();
    if (dfa.size < leastDfa) continue;
    const started = performance.now();
    const { automaton, lowerBound } = dfa.smallestNfa();
    const time = performance.now() - started;
    if (automaton.distinguish(dfa)) throw new Error("The smallest NFA has another language.");
    results.push({ time, size: automaton.size, lowerBound, dfa: plain(dfa) });
    if (results.length === runs) return results;
  }
}
