/** @import { Automaton } from "../../../pkg/neuromata.js" */
/** @import { LabDocument } from "./document.js" */
import { using } from "./derived.js";

/**
 * All that decides which automaton is shown, in a form that can be sent to a worker.
 * @typedef {Pick<LabDocument, "source" | "plus" | "variant">} Recipe
 */

/** @type {Record<Recipe["variant"], { label: string, derive?: (typed: Automaton) => Automaton }>} */
export const VARIANTS = {
  typed: { label: "As given" },
  closed: { label: "Without empty moves", derive: (typed) => typed.withoutEmptyMoves() },
  reduced: { label: "Reduced", derive: (typed) => typed.reduce() },
  dfa: { label: "Minimal DFA", derive: (typed) => typed.minimalDfa() },
};

/**
 * @template T
 * @param {import("../engine.js").Core["Automaton"]} Automaton
 * @param {Recipe} recipe
 * @param {(automaton: Automaton) => T} use
 */
export function withAutomaton(Automaton, recipe, use) {
  const { derive } = VARIANTS[recipe.variant];
  return using(Automaton.fromSource(recipe.source, recipe), (typed) =>
    derive ? using(derive(typed), use) : use(typed),
  );
}
