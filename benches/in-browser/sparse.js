/**
 * The peer: the same network in JavaScript, with typed arrays in compressed rows. Like the core, it
 * computes y only at the end, and the value of a unit without inputs only once.
 */
export function sparseNetwork({ states, symbols, moves, accepting }, gain) {
  const starts = new Int32Array(symbols * states + 1);
  for (const [, symbol, to] of moves) starts[symbol * states + to + 1]++;
  for (let row = 1; row < starts.length; row++) starts[row] += starts[row - 1];
  const [sources, filled] = [new Int32Array(moves.length), starts.slice()];
  for (const [from, symbol, to] of moves) sources[filled[symbol * states + to]++] = from;
  const outputRows = Array.from({ length: symbols }, (_, symbol) =>
    Int32Array.from(
      new Set(moves.filter((move) => move[1] === symbol && accepting[move[2]]).map(([from]) => from)),
    ),
  );
  const rest = 1 / (1 + Math.exp(gain / 2));
  const buffers = [new Float64Array(states), new Float64Array(states)];

  return (word) => {
    let now = buffers[0].fill(0);
    let next = buffers[1];
    now[0] = 1;
    for (let step = 0; step < word.length; step++) {
      const firstRow = (word.charCodeAt(step) - 97) * states;
      let at = starts[firstRow];
      for (let unit = 0; unit < states; unit++) {
        const end = starts[firstRow + unit + 1];
        if (at === end) {
          next[unit] = rest;
          continue;
        }
        let sum = 0;
        for (; at < end; at++) sum += now[sources[at]];
        next[unit] = 1 / (1 + Math.exp(gain * (0.5 - sum)));
      }
      const before = now;
      now = next;
      next = before;
    }
    const row = outputRows[word.charCodeAt(word.length - 1) - 97];
    let sum = 0;
    for (let at = 0; at < row.length; at++) sum += next[row[at]];
    const output = 1 / (1 + Math.exp(gain * (0.5 - sum)));
    return { accepted: output > 0.5, output };
  };
}
