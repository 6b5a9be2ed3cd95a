// The smallest NFA, beside the reductions of libmata and FAdo.
import { inBrowser, median, printTable, python, quantile, seed } from "./harness.js";

const CASES = {
  "L₄": { k: 4, runs: 5 },
  "L₈": { k: 8, runs: 5 },
  "NFAs of 8 states": { states: 8, runs: 300 },
  "The same, with DFAs of over 12": { states: 8, leastDfa: 13, runs: 300 },
  "The same at density 1.5": { states: 8, density: 1.5, leastDfa: 13, runs: 300 },
  "The same at density 2": { states: 8, density: 2, leastDfa: 13, runs: 100 },
  "NFAs of 12 states": { states: 12, runs: 100 },
  "NFAs of 20 states": { states: 20, runs: 40 },
  "DFAs of 20 states": { states: 20, density: 1, runs: 100 },
  "Expressions of 30 letters": { letters: 30, runs: 100 },
};

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export async function smallest() {
  const rows = [];
  for (const [index, [name, settings]] of Object.entries(CASES).entries()) {
    const runs = await inBrowser("smallest", { ...settings, seed: seed + 100_000 * index });
    const peers = python(
      "reducers",
      runs.map((run) => run.dfa),
    );
    if (runs.some((run, at) => peers[at].libmata.size < run.lowerBound))
      throw new Error("A peer has beaten the lower bound.");
    const proved = runs.filter((run) => run.size === run.lowerBound && run.time < 1000);
    const times = runs.map((run) => run.time);
    const withFado = peers.filter((peer) => peer.fado).map((peer) => peer.fado);
    rows.push({
      "Minimal DFA of": name,
      "Proved within 1 s": `${proved.length}/${runs.length}`,
      DFA: mean(runs.map((run) => run.dfa.states)),
      Ours: mean(runs.map((run) => run.size)),
      Bound: mean(runs.map((run) => run.lowerBound)),
      "Median, ms": median(times),
      "90%, ms": quantile(times, 0.9),
      "Slowest, ms": Math.max(...times),
      libmata: mean(peers.map((peer) => peer.libmata.size)),
      "Its median, ms": median(peers.map((peer) => peer.libmata.milliseconds)),
      "Ours smaller": runs.filter((run, at) => run.size < peers[at].libmata.size).length,
      "Ours larger": runs.filter((run, at) => run.size > peers[at].libmata.size).length,
      FAdo: withFado.length === runs.length ? mean(withFado.map((peer) => peer.size)) : undefined,
      "FAdo's median, ms":
        withFado.length === runs.length ? median(withFado.map((peer) => peer.milliseconds)) : undefined,
    });
  }
  printTable("The smallest NFA: mean states, and times", rows);
}
