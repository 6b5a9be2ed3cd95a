// The hill climber of Lucas and Reynolds, "Learning Deterministic Finite Automata with a Smart State
// Labeling Evolutionary Algorithm": it changes one transition at a time, and gives each state the
// label that most of its words have. It is told how many states there are.

/** It starts anew after this many changes without a gain. */
const PATIENCE = 10_000;

/**
 * The words as a prefix tree, so that a shared prefix is read once. A vote is 1 to accept and −1 to reject.
 */
function treeOf(rows) {
  const [parents, symbols, votes, children] = [[0], [0], [0], new Map()];
  for (const { word, accepts } of rows) {
    let node = 0;
    for (const letter of word) {
      const key = 2 * node + Number(letter);
      if (!children.has(key)) {
        children.set(key, parents.length);
        parents.push(node);
        symbols.push(Number(letter));
        votes.push(0);
      }
      node = children.get(key);
    }
    votes[node] += accepts ? 1 : -1;
  }
  return [parents, symbols, votes].map((list) => Int32Array.from(list));
}

/** Gives each machine that beats all before it, and undefined now and then so that the caller can stop. */
export function* climb(rows, states, below) {
  const [parents, symbols, votes] = treeOf(rows);
  const [reached, tally] = [new Int32Array(parents.length), new Int32Array(states)];
  const fitnessOf = (next) => {
    tally.fill(0);
    tally[0] = votes[0];
    for (let node = 1; node < parents.length; node++) {
      const state = next[2 * reached[parents[node]] + symbols[node]];
      reached[node] = state;
      tally[state] += votes[node];
    }
    return tally.reduce((sum, votes) => sum + Math.abs(votes), 0);
  };
  for (let record = -1; ;) {
    const next = Int32Array.from({ length: 2 * states }, () => below(states));
    let fitness = -1;
    for (let idle = 0; idle < PATIENCE; idle++) {
      const cell = below(next.length);
      const old = next[cell];
      next[cell] = (old + 1 + below(states - 1)) % states;
      const trial = fitnessOf(next);
      if (trial > fitness) idle = 0;
      if (trial >= fitness) fitness = trial;
      else next[cell] = old;
      if (trial > record) {
        record = trial;
        yield { next: [...next], accepting: Array.from(tally, (votes) => votes > 0) };
      } else if (idle % 500 === 499) yield undefined;
    }
  }
}
