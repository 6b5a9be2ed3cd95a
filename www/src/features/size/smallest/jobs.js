// The search for the smallest NFA, in a worker.
/** @import { Recipe } from "../../../engine/recipe.js" */
import { withAutomaton } from "../../../engine/analysis-jobs.js";
import { using } from "../../../engine/derived.js";

/** More pairs than this are listed, and not crossed with each other. */
const MOST_CROSSED_PAIRS = 16;

export const smallestJobs = {
  /** @param {Omit<Recipe, "variant">} input */
  smallestNfa: (input) =>
    withAutomaton({ ...input, variant: "typed" }, (given) => {
      const { automaton, lowerBound, foolingSet } = given.smallestNfa();
      return using(automaton, () => {
        const crossed = (/** @type {string[]} */ prefix) =>
          foolingSet.map(({ suffix }) => automaton.accepts([...prefix, ...suffix]));
        return {
          text: automaton.export("text"),
          size: automaton.size,
          lowerBound,
          foolingSet,
          /** Whether each prefix with each suffix is accepted. */
          crossings:
            foolingSet.length <= MOST_CROSSED_PAIRS
              ? foolingSet.map(({ prefix }) => crossed(prefix))
              : undefined,
        };
      });
    }),
};

/** @typedef {ReturnType<typeof smallestJobs.smallestNfa>} Smallest */
