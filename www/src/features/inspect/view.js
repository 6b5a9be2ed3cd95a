/** @import { FullSession } from "../../session.js" */
/** @import { Agreement } from "#core" */
import { html, nothing } from "lit";
import { smallestOffer } from "../size/smallest/offer.js";
import { Chart } from "#core";
import { button } from "../../ui/controls.js";

import { emptyFigure, figure } from "../../ui/figure.js";
import { machineFigure } from "../../ui/machine.js";
import { panelsOf } from "../../ui/panels.js";
import { plotFigure } from "../../ui/plot.js";

import { counted, shortened } from "../../ui/phrases.js";

import { setup } from "./setup.js";
import { lightsOf, statesFigure } from "./states.js";
import { reader } from "./tape.js";
import { verdict } from "./verdict.js";
import { weightsDrawing, weightsKey, weightsPicture, weightsTable } from "./weights.js";

const LEAD = html`<p class="lead"><b>What has a trained network really learned?</b>
  <span>See the automaton that it follows, and whether it follows it on every word.</span></p>`;

/** @param {FullSession} session */
export function inspectView(session) {
  const part = panelsOf(session);
  return html`
    ${part("header", () => LEAD)}
    ${part("model", () => setup(session))} ${part("verdict", () => verdict(session))}
    <div class="deck">${part("tape", () => reader(session, session.jobs.inspection.portrayal))}</div>
    <div class="row stage inspecting">
      ${part("states", () => hiddenStates(session))} ${part("automaton", () => automatonFigure(session))}
    </div>
    <div class="row plots tall">
      ${part("agreement", () => agreementFigure(session))} ${part("weights", () => weightsFigure(session))}
    </div>`;
}

/**
 * A table needs no key to a picture.
 * @param {FullSession} session
 * @param {string} id
 */
const isTable = ({ ui }, id) => ui.modes[id] === "Table";

/**
 * Stands in for a figure that needs the automaton.
 * @param {FullSession} session
 * @param {string} id
 * @param {string} title
 */
function awaited(session, id, title) {
  const { network, task } = session.jobs.inspection;
  return emptyFigure(
    session,
    id,
    title,
    network && task.status === "running" ? "Working…" : "Nothing to show yet.",
  );
}

/** @param {FullSession} session */
function hiddenStates(session) {
  const { portrayal, machine } = session.jobs.inspection;
  return portrayal.dots && machine
    ? statesFigure(session, portrayal, machine.size)
    : awaited(session, "states", "Hidden states");
}

/** @param {FullSession} session */
function sourceName({ document }) {
  const source = document.source.trim();
  return source.includes("\n") ? "the automaton that you gave" : html`<code>${shortened(source, 40)}</code>`;
}

/** @param {FullSession} session */
function automatonFigure(session) {
  const { host, jobs } = session;
  const { machine, isExtracted, portrayal } = jobs.inspection;
  const title = isExtracted
    ? `Extracted ${machine?.isAcceptor === false ? "machine" : "automaton"}`
    : "Automaton from Encode";
  if (!machine) return awaited(session, "extracted", title);

  const canSend = isExtracted && machine.isAcceptor && !host.readonly && host.shows("header");
  const send = () => session.goTo({ source: machine.text.trimEnd(), view: "encode" });
  const origin = isExtracted
    ? "Worked out from the network’s answers, mainly on words of up to 16 symbols."
    : html`The smallest DFA of ${sourceName(session)}, which you can change in Encode.`;
  const key = `The present state is filled${machine.isAcceptor ? ", and a double ring accepts" : ""}.`;
  const head = {
    id: "extracted",
    title,
    caption: html`${origin} ${machine.diagram && !isTable(session, "extracted") ? key : nothing}
      ${canSend ? smallestOffer(session, machine.size) : nothing}`,
    tools: canSend ? button("Send to Encode", send) : nothing,
  };
  return machineFigure(session, head, machine, lightsOf(portrayal));
}

/**
 * @param {Agreement} agreement
 * @param {number | undefined} failing The length of the counterexample.
 */
function conclusion({ lengths, random, lively = random }, failing) {
  const first = lengths.find((_, index) => Math.min(random[index], lively[index]) < 1);
  if (first !== undefined) {
    const shorter = failing !== undefined && failing < first ? `; the search found one of ${failing}` : "";
    return `The first to disagree had ${counted(first, "symbol")}${shorter}.`;
  }
  return failing === undefined
    ? "All agreed."
    : "All agreed, so testing alone would have missed the counterexample.";
}

/** @param {FullSession} session */
function agreementFigure(session) {
  const { agreement, task, machine } = session.jobs.inspection;
  const title = "Agreement by word length";
  const { result } = agreement;
  if (!machine) return awaited(session, "agreement", title);
  if (!result)
    return emptyFigure(session, "agreement", title, agreement.error?.message ?? "Trying random words…");
  const failing = task.result?.word?.length;
  const [lengths, random, lively] = [result.lengths, result.random, result.lively ?? []].map((values) =>
    Float64Array.from(values),
  );
  const deadEnds = result.lively ? ", and as many that avoid dead ends (states with no way out)" : "";
  const caption =
    `At each length, ${counted(result.words, "random word")} were tried${deadEnds}. ` +
    `${conclusion(result, failing)}`;
  // The axis is logarithmic, and has no place for the empty word.
  return plotFigure(
    session,
    { id: "agreement", title, caption },
    { keys: [result, failing], make: () => Chart.agreement(lengths, random, lively, failing || undefined) },
  );
}

/** @param {FullSession} session */
function weightsFigure(session) {
  const { network } = session.jobs.inspection;
  if (!network) return emptyFigure(session, "weights", "Weights");

  return figure(session, {
    id: "weights",
    title: "Weights",
    modes: { "Heat maps": () => weightsDrawing(network), Table: () => weightsTable(network) },
    picture: () => weightsPicture(network),
    caption: isTable(session, "weights") ? nothing : weightsKey(network),
  });
}
