// The names that the `panels` attribute takes.
/** @import { LabDocument } from "../document/document.js" */
/** @import { Session } from "../session.js" */
import { nothing } from "lit";
import { VIEWS_OF_SOURCE } from "../document/document.js";

const STAGE = ["automaton", "network", "tape", "gain"];

/**
 * For each view, the panels that make it whole, and the others.
 * @type {Record<LabDocument["view"], { usual: string[], others: string[] }>}
 */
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
  exercise: { usual: ["automaton", "network", "tape", "hand-in"], others: ["header"] },
  teacher: { usual: [], others: ["header"] },
};

export const NETWORK_PANELS = ["network", "gain", "trace", "plots", "proof", "why", "tests"];

/** @param {string | null} attribute */
export const namesIn = (attribute) => attribute?.split(/[\s,]+/) ?? [];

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
  return namesIn(attribute).includes(panel) || (view !== openingView && PANELS[view].usual.includes(panel));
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

/**
 * Whether the view shows the document's source, so that a new one can be seen there.
 * @param {LabDocument} document
 */
export const showsSource = ({ view, inspection }) =>
  view === "inspect" ? inspection.against === "automaton" : VIEWS_OF_SOURCE.includes(view);
