// What the page says wherever a smaller NFA would save units.
/** @import { FullSession } from "../../../session.js" */
/** @import { Smallest } from "./jobs.js" */
import { html, nothing } from "lit";
import { button } from "../../../ui/controls.js";
import { reveal } from "../../../ui/settle.js";
import { counted } from "../../../ui/phrases.js";

/** @param {Smallest} smallest */
export function claim({ size, lowerBound }) {
  const enough = `${counted(size, "state")} ${size === 1 ? "is" : "are"} enough`;
  return size === lowerBound
    ? `${enough}, and no NFA has fewer.`
    : `${enough}, and no NFA has fewer than ${lowerBound.toLocaleString("en")}.`;
}

/** @param {FullSession} session */
export function showSmallest({ ui, store }) {
  ui.forgetAutomaton();
  store.edit({ variant: "smallest" });
}

/**
 * The line under the automaton, if there is something to say of its size.
 * @param {FullSession} session
 */
export function smallestRemark(session) {
  const { document, model, host, jobs } = session;
  const { result } = jobs.smallest.ofSource;
  if (!result || !model.recipe) return undefined;
  const isSmallest = result.size === model.states.length;
  if (document.variant === "smallest" || (isSmallest && document.view === "subsets")) {
    const why = () => reveal(session, "[data-panel=smallest]");
    const isExplained = document.view !== "stability" && host.shows("smallest");
    return html`<b>${claim(result)}</b> ${isExplained ? button("Why?", why, { kind: "link" }) : nothing}`;
  }
  if (host.readonly || result.size >= model.states.length) return undefined;
  const show = button("Show that NFA", () => showSmallest(session), { kind: "link" });
  return html`<b>${claim(result)}</b> ${show}`;
}

/**
 * Sends a learned or extracted automaton to Encode in its smallest form, if that has fewer states.
 * @param {FullSession} session
 * @param {number} size The states that it has now.
 */
export function smallestOffer(session, size) {
  const { ofMachine, machineText: source } = session.jobs.smallest;
  const { result } = ofMachine;
  if (!result || result.size >= size) return nothing;
  const send = () => session.goTo({ source, variant: "smallest", view: "encode" });
  const shares = `${result.size} for the states, 1 for the output`;
  const label = `Encode as ${counted(result.size + 1, "unit")} (${shares})`;
  const link = button(label, send, { kind: "link" });
  return html`<span class="offer">As an NFA, ${claim(result)} ${link}</span>`;
}
