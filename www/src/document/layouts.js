// Where states are drawn. Each form of the automaton has a layout of its own, and no change of the
// text deletes one: a layout that does not fit the present automaton just waits.
/** @import { Automaton } from "../engine/engine.js" */
/** @import { LabDocument } from "./document.js" */

/**
 * The positions that apply. Unless they are the whole layout, they override those in the source.
 * @param {LabDocument} document
 * @param {Automaton} typed
 * @param {Automaton | undefined} form The derived form on screen, if any.
 * @param {() => boolean} hasOwnNames Whether the source names its states. An expression numbers them afresh.
 * @returns {{ positions: LabDocument["positions"], isWhole?: boolean }}
 */
export function layoutFor({ variant, positions, positionsFor, layouts }, typed, form, hasOwnNames) {
  if (form && variant !== "typed") {
    const own = layouts[variant];
    if (own?.positionsFor === form.fingerprint) return { positions: own.positions, isWhole: true };
    // These forms have new states, whatever their names.
    if (variant === "dfa" || variant === "smallest") return { positions: [] };
  }
  const fits = positionsFor === undefined || positionsFor === typed.fingerprint || hasOwnNames();
  return { positions: fits ? positions : [] };
}
