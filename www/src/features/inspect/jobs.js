// What a worker finds out about the network in Inspect.
/** @import { Automaton, Machine, Verification } from "#core" */
/** @import { Recipe } from "../../engine/recipe.js" */
/** @import { Source } from "./file.js" */
import { withAutomaton } from "../../engine/analysis-jobs.js";
import { using } from "../../engine/derived.js";
import { failure } from "../../engine/errors.js";
import { depicted, parseDepicted } from "../../engine/machine.js";
import { loadNetwork } from "./file.js";

/** The page reads the automaton back from its text, between two frames. */
const MOST_STATES = 5000;

/**
 * @typedef {object} Finding
 * @property {ReturnType<typeof depicted>} machine
 * @property {Verification["verdict"]} verdict
 * @property {string[]} [word] A counterexample.
 */
/** @typedef {(early: Partial<Finding>) => void} Report */

/** @param {Automaton | Machine} automaton */
const depictedOnce = (automaton) => using(automaton, depicted);

export const inspectionJobs = {
  /**
   * @param {Source} source
   * @param {Report} report
   * @returns {Finding}
   */
  extract: (source, report) =>
    using(loadNetwork(source), (network) => {
      const { automaton, verdict, word } = network.extract({
        onGuess: (guess) => report({ machine: depictedOnce(guess) }),
      });
      return { machine: depictedOnce(automaton), verdict, word };
    }),

  /**
   * @param {Source & Omit<Recipe, "alphabet"> & { sourceAlphabet: string }} input
   * @param {Report} report
   * @returns {Finding}
   */
  check: (input, report) =>
    using(loadNetwork(input), (network) =>
      withAutomaton({ ...input, alphabet: input.sourceAlphabet, variant: "dfa" }, (dfa) => {
        if (dfa.size > MOST_STATES)
          throw failure(
            "limit",
            `Its smallest DFA has ${dfa.size.toLocaleString("en")} states; ` +
              `the page checks against up to ${MOST_STATES.toLocaleString("en")}.`,
          );
        const machine = using(network.portrait(dfa), (portrait) => depictedOnce(portrait.automaton));
        report({ machine });
        return { machine, ...network.verify(dfa) };
      }),
    ),

  /** @param {Source & { text: string, isAcceptor: boolean }} input */
  agreement: (input) =>
    using(loadNetwork(input), (network) =>
      using(parseDepicted(input), (machine) => network.agreement(machine)),
    ),
};
