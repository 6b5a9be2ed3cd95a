/** The median time of a call in milliseconds, over five rounds of at least 30 ms each after a warm-up. */
export async function timed(call) {
  const round = async () => {
    const started = performance.now();
    let calls = 0;
    do {
      const result = call();
      if (result instanceof Promise) await result;
      else result?.free?.();
      calls++;
    } while (performance.now() - started < 30);
    return (performance.now() - started) / calls;
  };
  const first = await round();
  if (first > 1500) return first;
  const rounds = [];
  while (rounds.length < (first > 200 ? 3 : 5)) rounds.push(await round());
  return rounds.sort((a, b) => a - b)[rounds.length >> 1];
}

/** Times mean nothing unless both sides did the same work. */
export function checkAgreement(ours, theirs, tolerance) {
  if (!(Math.abs(ours - theirs) < tolerance))
    throw new Error(`The engines disagree: ${ours} against ${theirs}.`);
}
