// Learning from wrong labels, large machines and protocols, beside a hill climber and RPNI.
import { readFileSync, readdirSync } from "node:fs";
import { inBrowser, median, printTable, python, seed } from "./harness.js";

/** The peers get the first so many problems of each case. */
const PEER_RUNS = 10;
const CONTEST = { words: 5000, noises: [0.1], isApproximate: true };
const LONG = { states: 8, words: 1000, lengths: [10, 30], minimal: true, runs: 30, limit: 30_000 };
const CASES = {
  "Tomita 3–7, 1,000 words, 1–5% wrong": {
    tomita: true,
    words: 1000,
    lengths: [0, 15],
    noises: [0.01, 0.02, 0.03, 0.04, 0.05],
    runs: 50,
    limit: 1000,
  },
  "Contest, 30 states": { ...CONTEST, states: 30, runs: 10, limit: 10_000 },
  "Contest, 50 states": { ...CONTEST, states: 50, runs: 10, limit: 60_000 },
  "Clean, 32 states, 2,000 words": { states: 32, words: 2000, isApproximate: true, runs: 10, limit: 5000 },
  "Clean, 64 states, 4,500 words": { states: 64, words: 4500, isApproximate: true, runs: 10, limit: 60_000 },
  "8 states, words of 10–30": LONG,
  "The same, recurrent": { ...LONG, recurrent: true },
};

function protocolCases() {
  if (!process.env.NEUROMATA_CORPUS) return [];
  const folder = `${process.env.NEUROMATA_CORPUS}/protocols`;
  const caseOf = (name) => [
    name,
    { protocol: readFileSync(`${folder}/${name}`, "utf8"), runs: 5, limit: 60_000 },
  ];
  return readdirSync(folder).map(caseOf);
}

/** NEUROMATA_ONLY picks cases by a part of their names, and NEUROMATA_PEER_SECONDS=0 leaves out the peers. */
export async function real() {
  const { NEUROMATA_ONLY = "", NEUROMATA_PEER_SECONDS = 10 } = process.env;
  const rows = [];
  for (const [index, [name, settings]] of [...Object.entries(CASES), ...protocolCases()].entries()) {
    if (!new RegExp(NEUROMATA_ONLY).test(name)) continue;
    const peerLimit = Math.min(2 * settings.limit, 1000 * NEUROMATA_PEER_SECONDS);
    const runs = await inBrowser("real-data", {
      ...settings,
      peerLimit,
      peerRuns: PEER_RUNS,
      seed: seed + index,
    });
    const rpni = peerLimit
      ? python(
          "rpni-tested",
          runs.slice(0, PEER_RUNS).map((run) => run.peerInput),
        )
      : [];
    const count = (holds, among = runs) => among.filter(holds).length;
    const seconds = (times) => median(times.map((time) => time ?? Infinity)) / 1000;
    rows.push({
      Data: name,
      "Limit, s": settings.limit / 1000,
      Solved: `${count((run) => run.solved)}/${runs.length}`,
      "And ended": count((run) => run.solved && run.isDone),
      "Suspects right": count((run) => run.namesTheFlipped),
      Ambiguous: count((run) => run.ambiguous),
      Merged: count((run) => run.solved && run.merged),
      "Solved at, s": seconds(runs.map((run) => run.solvedAt)),
      "Ended at, s": seconds(runs.map((run) => run.time)),
      "Slowest step, ms": Math.max(...runs.map((run) => run.slowestStep)),
      "Peers' limit, s": peerLimit / 1000,
      Climber: settings.protocol ? undefined : count((run) => run.climbedAt !== undefined),
      "Climber, s": settings.protocol
        ? undefined
        : seconds(runs.slice(0, PEER_RUNS).map((run) => run.climbedAt)),
      RPNI: count((run) => run.solved, rpni),
      "RPNI, s": rpni.length ? seconds(rpni.map((run) => run.milliseconds)) : undefined,
    });
  }
  printTable("Learning from real data", rows);
}
