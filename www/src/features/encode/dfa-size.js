/** @import { Session } from "../../session.js" */
import { html, nothing } from "lit";
import { term } from "../../ui/terms.js";
import { counted } from "../../ui/phrases.js";

/**
 * The first paper's point: what the minimal DFA would need in place of this automaton or network.
 * @param {Session} session
 * @param {"automaton" | "network"} figure
 */
export function dfaComparison(session, figure) {
  const { model, jobs, document } = session;
  // The subset construction has the DFA itself beside them.
  if (!model.recipe || document.view === "subsets" || session.omits("dfa-size")) return nothing;
  const withOutput = (/** @type {number} */ states) =>
    (states + Number(figure === "network")).toLocaleString("en");
  if (document.variant === "dfa") return `(as given, ${withOutput(model.typed?.size ?? 0)})`;
  const { result, error } = jobs?.analyses.dfaSize ?? {};
  const states = model.smallDfaSize ?? result;
  if (error?.kind === "limit")
    return html`(its ${term(session, "DFA", "DFA", error.message)} is too large to build)`;
  if (!states) return nothing;
  const detail =
    `The smallest one for these words has ${counted(states, "state")}, ` +
    `which take ${counted(states + 1, "unit")} in a network like this one. ` +
    "Choose it under Form, and a first-order network under Kind, to compare their sizes.";
  const noun = figure === "network" ? " units" : "";
  return html`(a ${term(session, "DFA", "DFA", detail)} needs ${withOutput(states)}${noun})`;
}
