// What dist/neuromata.js loads together with the full core: all that the first view does without.
/** @import { FullEngine } from "../engine/engine.js" */
import { unsafeCSS } from "lit";
import { Analyses } from "../engine/analyses.js";
import { Training } from "../features/learn/training.js";
import css from "./features.css";

export * as core from "../../../pkg/neuromata.js";
export * as editing from "../features/editor/editing.js";
export { selectionBar } from "../features/editor/selection-bar.js";
export { applyEdit, withPinned } from "../features/editor/source-edits.js";
export { checkPanels } from "../features/encode/checks.js";
export { dialog, openExport, openShare } from "../features/files/dialog.js";
export { isDocument, isForOpening, openFile, openText } from "../features/files/opening.js";
export { learnView } from "../features/learn/view.js";
export { stabilityPlots } from "../features/stability/plots.js";
export { proofStrip } from "../features/stability/proof.js";

export const styles = unsafeCSS(css);

/**
 * @param {FullEngine} engine
 * @param {() => void} changed
 */
export const createJobs = (engine, changed) => ({
  analyses: new Analyses(engine, changed),
  training: new Training(engine, changed),
});
