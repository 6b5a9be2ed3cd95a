/** @import { Session } from "../../session.js" */
/** @import { LabDocument } from "../../document/document.js" */

/**
 * Changes the text, or how it is read. The layout stays in the document, for the automaton that it
 * was made for.
 * @param {Session} session
 * @param {Partial<LabDocument>} change
 * @param {string} undoGroup
 */
export function retype({ store, ui, document, model }, change, undoGroup) {
  const isUnclaimed = document.positions.length > 0 && document.positionsFor === undefined;
  ui.forgetEditing();
  store.edit({ ...change, ...(isUnclaimed && { positionsFor: model.typed?.fingerprint }) }, undoGroup);
}
