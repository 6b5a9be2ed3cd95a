/** @import { Learning } from "../../document/document.js" */
/** @import { Recipe } from "../../engine/recipe.js" */
/** @import { Identified, Network, Progress, Snapshot, Suspect } from "#core" */
import { Automaton, Learner, Samples, Target } from "#core";
import { messageOf } from "../../engine/errors.js";
import { using } from "../../engine/derived.js";
import { depicted } from "../../engine/machine.js";
import { withAutomaton } from "../../engine/analysis-jobs.js";
import { choicesOf } from "../../engine/recipe.js";
import { METHODS } from "./methods.js";

/** @typedef {Progress & { snapshot?: Snapshot }} Frame */
/** @typedef {Learning & Pick<Recipe, "plus" | "alphabet"> & { recipe: Recipe }} Setup */
/** @typedef {{ samples: Samples, target?: Target, heldOut?: Samples }} Data */

const HELD_OUT_SHARE = 0.2;
/** A run that takes longer than this shows its best machine so far, this often. */
const INTERIM_MS = 500;
/** In a comparison, each method is stopped after this long. */
const COMPARISON_SECONDS = 5;
/** Enough operations to find the usual counterexample in a moment. */
const BREAKING_OPERATIONS = 3e9;

/**
 * A worker serves one run, and ends with it.
 * @type {Data & { learner: Learner, elapsed: number, reportedAt: number, fitted?: Network }}
 */
let run;

/** @param {Setup} setup */
function targetOf(setup) {
  if (setup.data === "examples") return undefined;
  if (setup.data === "automaton")
    return withAutomaton(setup.recipe, (automaton) => Target.fromAutomaton(automaton));
  return Target.fromSource(setup.target, { ...choicesOf(setup), start: setup.start });
}

/**
 * The examples, and their two classes if the user has to say which accepts. That answer is
 * kept while the text is edited, so it counts only while the text still has that class.
 * @param {Pick<Learning, "examples" | "accept">} learning
 */
function samplesOf({ examples, accept }) {
  const samples = Samples.parse(examples);
  const { outputs, summary } = samples;
  const classes = summary?.kind === "classes" && outputs.length === 2 ? outputs : [];
  if (!classes.includes(accept)) return { samples, classes };
  samples.free();
  return { samples: Samples.parse(examples, { accept }), classes };
}

/**
 * @param {Setup} setup
 * @returns {Data}
 */
function dataOf(setup) {
  const { scale, seed, traces, noise } = setup;
  const target = targetOf(setup);
  const all = target?.samples({ scale, seed, traces, noise }) ?? samplesOf(setup).samples;
  const [samples, heldOut] = !target && setup.holdOut ? all.split(HELD_OUT_SHARE, seed) : [all];
  return { samples, target, heldOut };
}

/**
 * Why nothing can be learned from some examples, if that is so.
 * @param {Samples} samples
 */
function obstacleTo(samples) {
  try {
    new Learner(samples).free();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** @param {Identified} result */
function release({ automaton, machine, network, stages }) {
  for (const object of [automaton, machine, network, ...stages.map((stage) => stage.network)]) object.free();
}

/**
 * What a result says, apart from its networks, in a form that a worker can send.
 * @param {Identified} result
 * @param {Learner} learner
 * @param {Data} data
 */
function findingsOf(result, learner, { target, heldOut }) {
  const { machine, architecture, fits, proved, merged, thin, support, stages } = result;
  return {
    ...{ architecture, fits, proved, merged, thin, support },
    states: machine.states.length,
    stage: stages[stages.length - 1].stage,
    difference: target?.difference(machine),
    heldOut: heldOut && { count: heldOut.labels, machine: learner.machineScore(heldOut) },
  };
}

/**
 * A Mealy machine is drawn as one, even where its outputs are verdicts.
 * @param {Identified} result
 */
const pictureOf = ({ automaton, machine }) => depicted(machine.form === "moore" ? automaton : machine);

/**
 * The automata that Encode can take: the learned one, or one for each of two classes.
 * @param {Identified} result
 * @param {string[]} classes
 */
function acceptorsOf({ automaton, machine }, classes) {
  if (automaton instanceof Automaton) return [{ label: "", text: automaton.export("text") }];
  const given = (/** @type {string} */ label) => ({
    label,
    text: using(machine.accepting(label), (acceptor) => acceptor.export("text")),
  });
  return classes.length === 2 ? classes.map(given) : [];
}

/**
 * Tests the network against the best reference that there is.
 * @param {Learner} learner
 * @param {Data} data
 */
function evaluationOf(learner, { target, heldOut }) {
  if (target) return learner.evaluateAgainst(target);
  return heldOut ? learner.evaluateOn(heldOut) : learner.evaluate();
}

/** @param {Suspect[]} suspects */
const linesOf = (suspects) => suspects.map(({ line }) => line).join();

export const learningJobs = {
  /** @param {Pick<Learning, "examples" | "accept">} learning */
  readExamples(learning) {
    const { samples, classes } = samplesOf(learning);
    const { summary, alphabet, notices } = samples;
    return { summary, alphabet, notices, classes, obstacle: using(samples, obstacleTo) };
  },

  /** @param {Setup} setup */
  prepare(setup) {
    const { seed, form, method, architecture, units } = setup;
    const data = dataOf(setup);
    const { samples, target } = data;
    const learner = new Learner(samples, { architecture, form, method, units, seed });
    run = { ...data, learner, elapsed: 0, reportedAt: 0 };
    const { labels, alphabet, outputs } = samples;
    const { notices } = target ?? samples;
    return { labels, alphabet, outputs, notices, target: target && using(target.automaton, depicted) };
  },

  /**
   * Trains for about this long, and for one epoch at least.
   * @param {{ milliseconds: number, epoch: number }} slice `epoch` is the last that was shown.
   */
  advance({ milliseconds, epoch }) {
    /** @type {Frame[]} */
    const frames = [];
    const started = performance.now();
    let isOver = false;
    while (!isOver) {
      const progress = run.learner.step();
      const isNew = progress.done || progress.epoch > epoch || progress.phase === "finish";
      if (isNew) frames.push({ ...progress, snapshot: run.learner.snapshot() });
      epoch = progress.epoch;
      isOver = progress.done || (isNew && performance.now() - started >= milliseconds);
    }
    run.elapsed += performance.now() - started;
    const result =
      run.elapsed - run.reportedAt > INTERIM_MS || !milliseconds ? run.learner.result() : undefined;
    if (!result) return { frames };
    run.reportedAt = run.elapsed;
    const best = { learned: pictureOf(result), support: result.support };
    release(result);
    return { frames, best };
  },

  conclude() {
    const { learner, samples, target, heldOut, elapsed } = run;
    const result = learner.result();
    if (!result) return undefined;
    const { suspects, stages } = result;
    run.fitted = stages[0].network;
    const flipped = target?.wrongRows(samples);
    return {
      ...findingsOf(result, learner, run),
      elapsed,
      suspects,
      flipped: flipped && { count: flipped.length, areTheSuspects: linesOf(flipped) === linesOf(suspects) },

      hasVerdicts: result.automaton instanceof Automaton,
      learned: pictureOf(result),
      acceptors: acceptorsOf(result, samples.outputs),
      networks: stages.map(({ stage, network }) => ({ stage, bytes: network.toSafetensors() })),
      networkScore: heldOut && learner.score(heldOut),

      evaluation: evaluationOf(learner, run),
    };
  },

  /** Whether the network at its first stage follows the machine on every word. */
  checkFirstStage: () => run.fitted?.verify(undefined, { operations: BREAKING_OPERATIONS }),

  /**
   * Runs each method on the same examples.
   * @param {Setup} setup
   * @param {(early: object) => void} report
   */
  compareMethods(setup, report) {
    const data = dataOf(setup);
    const rows = [];
    for (const { name, architecture, method } of METHODS.filter((choice) => choice.architecture)) {
      const { form, seed } = setup;
      const started = performance.now();
      const seconds = () => (performance.now() - started) / 1000;
      const learner = new Learner(data.samples, { architecture, method, form, seed });
      let isDone = false;
      while (!isDone && seconds() < COMPARISON_SECONDS) isDone = learner.step().done;
      const time = seconds();
      const result = learner.result();
      rows.push({ name, time, isDone, findings: result && findingsOf(result, learner, data) });
      if (result) release(result);
      learner.free();
      report({ rows });
    }
    return { rows };
  },
};
