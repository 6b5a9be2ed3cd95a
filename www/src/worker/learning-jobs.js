/** @import { Learning } from "../state/document.js" */
/** @import { Recipe } from "../state/recipe.js" */
/** @import { Progress, Snapshot } from "../../../pkg/neuromata.js" */
import { Automaton, Learner, Machine, Samples, Target } from "../../../pkg/neuromata.js";
import { using } from "../state/derived.js";
import { MOST_DRAWN_STATES } from "../state/limits.js";
import { withAutomaton } from "../state/recipe.js";

/** @typedef {Progress & { snapshot?: Snapshot }} Frame */

const HELD_OUT_SHARE = 0.2;

/**
 * A worker serves one run, and ends with it.
 * @type {{ learner: Learner, target?: Target, heldOut?: Samples, elapsed: number }}
 */
let run;

/** @param {Learning & { recipe: Recipe }} setup */
function targetOf({ data, target, recipe }) {
  if (data === "examples") return undefined;
  if (data === "automaton")
    return withAutomaton(Automaton, recipe, (automaton) => Target.fromAutomaton(automaton));
  try {
    return Target.fromAutomaton(Automaton.fromSource(target, recipe));
  } catch (error) {
    if (/** @type {{ kind?: string }} */ (error).kind !== "unsupported") throw error;
    return Target.fromMachine(Machine.parse(target));
  }
}

/** @param {Automaton | Machine} machine */
function portrait(machine) {
  const size = machine.states.length;
  const drawable = size <= MOST_DRAWN_STATES && size * machine.alphabet.length <= 400;
  return {
    size,
    isAcceptor: machine instanceof Automaton,
    text: machine.export("text"),
    diagram: drawable ? machine.diagram() : undefined,
  };
}

export const learningJobs = {
  /** @param {Learning & { recipe: Recipe }} setup */
  prepare(setup) {
    const target = targetOf(setup);
    const all = target?.samples(setup) ?? Samples.parse(setup.examples);
    const [samples, heldOut] = !target && setup.holdOut ? all.split(HELD_OUT_SHARE, setup.seed) : [all];
    run = { learner: new Learner(samples, setup), target, heldOut, elapsed: 0 };
    const { labels, alphabet, notices } = samples;
    return { labels, alphabet, notices, target: target && portrait(target.automaton) };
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
    const { automaton, machine, ...known } = result;
    const examples = heldOut?.examples();
    return {
      ...known,
      elapsed,
      form: machine.form,
      learned: using(automaton, portrait),
      difference: target?.difference(machine),
      heldOut: examples && {
        count: examples.length,
        right: examples.filter(([word, output]) => learner.predict(word) === output).length,
      },
      evaluation: target
        ? learner.evaluateAgainst(target)
        : heldOut
          ? learner.evaluateOn(heldOut)
          : learner.evaluate(),
    };
  },
};
