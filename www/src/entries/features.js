// What dist/neuromata.js loads together with the full core: all that the first view does without.
/** @import { FullEngine } from "../engine/engine.js" */
import { unsafeCSS } from "lit";
import { Analyses } from "../engine/analyses.js";
import { Training } from "../features/learn/training.js";
import { FirstOrder } from "../features/encode/first-order/model.js";
import { Inspection } from "../features/inspect/inspection.js";
import { Experiment } from "../features/size/experiment/experiment.js";
import { SmallestSearch } from "../features/size/smallest/search.js";
import { Construction } from "../features/size/subsets/construction.js";
import { Exercising } from "../features/exercise/exercising.js";
import { exerciseView } from "../features/exercise/student/view.js";
import { teacherView } from "../features/exercise/teacher/view.js";
import { inspectView } from "../features/inspect/view.js";
import { learnView } from "../features/learn/view.js";
import { experimentView } from "../features/size/experiment/view.js";
import { subsetsView } from "../features/size/subsets/view.js";
import "../ui/paged-table.js";
import css from "./features.css";

export * as core from "#core";

export { readSource } from "../engine/analysis-jobs.js";
export { firstOrderParts } from "../features/encode/first-order/view.js";
export { isNetworkFile, networkFields } from "../features/inspect/file.js";
export * as editing from "../features/editor/editing.js";
export { selectionBar } from "../features/editor/selection-bar.js";
export { applyEdit, withPinned } from "../features/editor/source-edits.js";
export * as tables from "../features/encode/tables.js";
export { checkPanels } from "../features/encode/checks.js";
export { isInspected, withheldParts } from "../features/exercise/kinds.js";
export { studentBar } from "../features/exercise/student/bar.js";
export { openTeacherView } from "../features/exercise/teacher/subject.js";
export { dialog, openExport, openShare } from "../features/files/dialog.js";
export { isDocument, isForOpening, openFile, openText } from "../features/files/opening.js";
export { smallestRemark } from "../features/size/smallest/offer.js";
export { smallestProof } from "../features/size/smallest/proof.js";
export { stabilityPlots } from "../features/stability/plots.js";
export { proofStrip } from "../features/stability/proof.js";

/** All but Encode and Stability, which the first view has. */
export const VIEWS = {
  learn: learnView,
  inspect: inspectView,
  subsets: subsetsView,
  experiment: experimentView,
  exercise: exerciseView,
  teacher: teacherView,
};

export const styles = unsafeCSS(css);

/**
 * @param {FullEngine} engine
 * @param {import("../session.js").Session} session
 */
export const createJobs = (engine, session) => ({
  analyses: new Analyses(engine, session.refresh),
  training: new Training(engine, () => {
    session.jobs?.smallest.followMachine(session);
    session.refresh();
  }),
  firstOrder: new FirstOrder(),
  inspection: new Inspection(engine, session),
  smallest: new SmallestSearch(engine, session),
  construction: new Construction(),
  experiment: new Experiment(engine, session.refresh),
  exercising: new Exercising(engine, session),
});
