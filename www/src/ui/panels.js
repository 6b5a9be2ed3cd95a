// The names that the `panels` attribute takes.
/** @import { LabDocument } from "../document/document.js" */
/** @import { Session } from "../session.js" */
import { nothing } from "lit";

const STAGE = ["automaton", "network", "tape", "gain"];

/** For each view, the panels that make it whole, and the others. */
export const PANELS = {
  encode: { usual: STAGE, others: ["header", "source", "trace", "plots", "smallest", "tests"] },
  stability: { usual: ["proof", ...STAGE], others: ["header", "source", "why", "trace", "plots"] },
  learn: { usual: ["training", "machines"], others: ["header", "evaluation", "comparison"] },
  inspect: {
    usual: ["verdict", "states", "automaton", "tape"],
    others: ["header", "model", "agreement", "weights"],
  },
  subsets: {
    usual: ["automaton", "subsets", "network", "tape"],
    others: ["header", "source", "gain", "smallest"],
  },
  experiment: { usual: ["setup", "tally", "sizes", "trials"], others: ["header"] },
};

/**
 * An author lists the panels of the view that the element opens in. Another view, which the reader
 * reaches through the header, gets its usual ones as well.
 * @param {string} panel
 * @param {string | null} attribute
 * @param {LabDocument["view"]} view
 * @param {LabDocument["view"]} openingView
 */
export function isShown(panel, attribute, view = "encode", openingView = view) {
  if (attribute === null) return true;
  return (
    attribute.split(/[\s,]+/).includes(panel) || (view !== openingView && PANELS[view].usual.includes(panel))
  );
}

/**
 * Gives a function that renders a panel only if the element shows it.
 * @param {Session} session
 * @returns {(panel: string, view: () => unknown) => unknown}
 */
export const panelsOf =
  ({ host }) =>
  (panel, view) =>
    host.shows(panel) ? view() : nothing;
