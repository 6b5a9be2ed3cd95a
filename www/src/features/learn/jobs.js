/** @import { Learning } from "../../document/document.js" */
/** @import { Recipe } from "../../engine/recipe.js" */
/** @import { Progress, Snapshot } from "../../../../pkg/neuromata.js" */
import { Learner, Machine, Samples, Target } from "../../../../pkg/neuromata.js";
import { messageOf } from "../../engine/errors.js";
import { using } from "../../engine/derived.js";
import { depicted } from "../../engine/machine.js";
import { withAutomaton } from "../../engine/analysis-jobs.js";
import { choicesOf } from "../../engine/recipe.js";

/** @typedef {Progress & { snapshot?: Snapshot }} Frame */

const HELD_OUT_SHARE = 0.2;

/**
 * A worker serves one run, and ends with it.
 * @type {{ learner: Learner, target?: Target, heldOut?: Samples, elapsed: number }}
 */
let run;

/** @typedef {Learning & Pick<Recipe, "plus" | "alphabet"> & { recipe: Recipe }} Setup */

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

export const learningJobs = {
  /** @param {Pick<Learning, "examples" | "accept">} learning */
  readExamples(learning) {
    const { samples, classes } = samplesOf(learning);
    const { summary, alphabet, notices } = samples;
    return { summary, alphabet, notices, classes, obstacle: using(samples, obstacleTo) };
  },

  /** @param {Setup} setup */
  prepare(setup) {
    const { scale, seed, traces, form, method } = setup;
    const target = targetOf(setup);
    const all = target?.samples({ scale, seed, traces }) ?? samplesOf(setup).samples;
    const [samples, heldOut] = !target && setup.holdOut ? all.split(HELD_OUT_SHARE, seed) : [all];
    run = { learner: new Learner(samples, { form, method, seed }), target, heldOut, elapsed: 0 };
    const { labels, alphabet } = samples;
    const { notices } = target ?? samples;
    return { labels, alphabet, notices, target: target && depicted(target.automaton) };
  },

  /**
   * Trains for about this long, and for one step at least.
   * @param {{ milliseconds: number }} slice
   */
  advance({ milliseconds }) {
    /** @type {Frame[]} */
    const frames = [];
    const started = performance.now();
    do frames.push({ ...run.learner.step(), snapshot: run.learner.snapshot() });
    while (!frames[frames.length - 1].done && performance.now() - started < milliseconds);
    run.elapsed += performance.now() - started;
    return frames;
  },

  conclude() {
    const { learner, target, heldOut, elapsed } = run;
    const result = learner.result();
    if (!result) return undefined;
    const { automaton, machine, network, ...known } = result;
    return {
      ...known,
      elapsed,
      form: machine.form,
      files: using(network, () => ({ onnx: network.toOnnx(), safetensors: network.toSafetensors() })),
      // The acceptor of a Mealy machine has states of its own.
      learned: {
        ...using(automaton, depicted),
        hasMachineStates: machine.form === "moore" || automaton instanceof Machine,
      },
      difference: target?.difference(machine),
      heldOut: heldOut && { count: heldOut.labels, right: learner.score(heldOut) },
      evaluation: target
        ? learner.evaluateAgainst(target)
        : heldOut
          ? learner.evaluateOn(heldOut)
          : learner.evaluate(),
    };
  },
};
