// Encode, and Stability, which is the same stage with the proof and its reasons added.
/** @import { Session } from "../../session.js" */
import { html, nothing } from "lit";
import { panelsOf } from "../../ui/panels.js";
import { automatonFigure } from "./automaton.js";
import { boundsPlots } from "./bounds.js";
import { gainControl, standingOf } from "./gain.js";
import { networkFigure } from "./network.js";
import { sourceBox, sourceStatus } from "./source.js";
import { tape } from "./tape.js";
import { traceFigure } from "./trace.js";
import { wordControls } from "./word.js";

/** Diagrams of more states than this get all the height that the screen has. */
const MOST_STATES_IN_LITTLE_ROOM = 12;

const CLAIMS = {
  proved: "This network is exactly this automaton, on words of any length.",
  refuted: "At this gain the network is not this automaton: it errs.",
  unknown: "At this gain it is not known whether the two are equal.",
  checking: "Checking whether the two are still equal at this gain…",
};

/** @param {Session} session */
export function encodeView(session) {
  const { host, model, document, full } = session;
  const moment = model.tape.at(session.playback.step);
  const isStability = document.view === "stability";
  const part = panelsOf(session);
  const isRoomy = (model.diagram?.states.length ?? 0) > MOST_STATES_IN_LITTLE_ROOM;
  const network =
    full && session.isFirstOrder
      ? full.engine.features.firstOrderParts(full, moment)
      : secondOrderParts(session, moment);
  // The tape comes before the stage, so that Play is a few Tab stops away. The style sheet puts it under.
  const smallest = () =>
    document.variant === "smallest" && !isStability ? full?.engine.features.smallestProof(full) : nothing;
  const why = () => (isStability ? full?.engine.features.stabilityPlots(full) : nothing);
  return html`
    ${part("header", () => html`<p class="lead">${network.lead()}</p>`)}
    ${part("source", () => sourceBox(session))}
    ${host.shows("source") || model.problem ? sourceStatus(session) : nothing}
    ${part("proof", () => (isStability ? full?.engine.features.proofStrip(full) : nothing))}
    <div class="deck">
      ${part("tape", () => html`<div class="reader">${network.tape()} ${wordControls(session)}</div>`)}
      ${part("gain", network.gain)}
    </div>
    <div class="row stage ${isRoomy ? "roomy" : ""}">
      ${part("automaton", () => automatonFigure(session, moment))}
      ${part("network", network.figure)}
    </div>
    ${part("smallest", smallest)}
    <div class="row plots">${part("why", why)}</div>
    <div class="row plots">
      ${part("trace", network.trace)}
      ${part("plots", network.plots)}
    </div>
    ${part("tests", () => (isStability ? nothing : checks(session)))}
  `;
}

/**
 * The parts of the view that depend on the kind of network.
 * @param {Session} session
 * @param {import("../../engine/tape.js").Moment | undefined} moment
 */
const secondOrderParts = (session, moment) => ({
  lead: () => lead(session),
  tape: () => tape(session, moment),
  gain: () => gainControl(session),
  figure: () => networkFigure(session, moment),
  trace: () => traceFigure(session, moment),
  plots: () => boundsPlots(session),
});

/** @param {Session} session */
function lead(session) {
  if (session.document.view === "stability")
    return html`<b>A unit that is off still leaks a little.</b>
      <span>Lower the gain, and the leaks add up until the network is wrong.</span>`;
  const claim = session.model.recipe
    ? CLAIMS[standingOf(session)]
    : "Any finite automaton can be made into a recurrent network.";
  return html`<b>${claim}</b>
    <span>Each state has a neuron, or unit, that is on when the state is active.</span>`;
}

/** @param {Session} session */
function checks({ document, ui, host, full }) {
  const isOpen = ui.showsChecks ?? (Boolean(document.tests || document.compare) || !host.shows("header"));
  const toggled = (/** @type {Event} */ event) =>
    ui.show({ showsChecks: /** @type {HTMLDetailsElement} */ (event.target).open });
  return html`<details class="checks" ?open=${isOpen} @toggle=${toggled}>
    <summary>Test many words, or compare with another automaton</summary>
    ${isOpen ? full?.engine.features.checkPanels(full) : nothing}
  </details>`;
}
