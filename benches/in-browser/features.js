// The jobs of benches/features.js through the package. benches/native.rs has the same calls.
import init, { Automaton, Exercise, Learner, Network, Samples, runTrial } from "../../pkg/neuromata.js";
import { jobsFor } from "../feature-inputs.js";

/** Each gets a job and its automaton, and gives the function to be timed. */
const CALLS = {
  run({ sigmoid, word }, automaton) {
    const network = automaton.encode({ sigmoid });
    return () => network.run(word);
  },
  accepts: (job, automaton) => () => automaton.accepts(job.word),
  verify({ gain }, automaton) {
    const network = automaton.encode({ gain });
    return () => network.verify();
  },
  smallestGain: (_, automaton) => () => automaton.smallestGain(),
  gainMap: (_, automaton) => () => automaton.encode().gainMap(),
  smallestNfa: (_, automaton) => () => automaton.smallestNfa(),
  subsetDfa: (job, automaton) => () => automaton.subsetDfa([job.word]),
  trials: (job) => () => {
    for (let trial = 0; trial < job.count; trial++) runTrial("nfa", 6, { seed: job.seed + trial });
  },
  learn: (job) => () => {
    const learner = new Learner(Samples.parse(job.examples));
    while (!learner.step().done);
  },
  extract: (job) => () => Network.load(Uint8Array.from(job.file)).extract(),
  mark: (job, automaton) => () => {
    const exercise = Exercise.language(automaton);
    for (const answer of job.answers) exercise.check(answer);
  },
};

/** The milliseconds of one call, or null if it is past a limit. */
function timeOnce(job) {
  const automaton = job.source && Automaton.fromSource(job.source);
  try {
    const call = CALLS[job.call](job, automaton);
    const started = performance.now();
    call();
    return performance.now() - started;
  } catch (error) {
    if (error.kind === "limit") return null;
    throw error;
  }
}

export async function measure({ name, size, seed }) {
  await init();
  const jobs = jobsFor(name, size, seed);
  // The engine optimises wasm code only once it has run for a while.
  const warmUntil = performance.now() + 300;
  while (performance.now() < warmUntil) timeOnce(jobs[0]);
  return jobs.map(timeOnce);
}
