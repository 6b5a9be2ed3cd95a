/** @import { FullSession } from "../../session.js" */
/** @import { Agreement } from "../../../../pkg/neuromata.js" */
import { html, nothing } from "lit";
import { Chart } from "../../../../pkg/neuromata.js";
import { button } from "../../ui/controls.js";
import { drawing } from "../../ui/drawing.js";
import { emptyFigure, figure } from "../../ui/figure.js";
import { colorOf, machineFigure } from "../../ui/machine.js";
import { panelsOf } from "../../ui/panels.js";
import { plotFigure } from "../../ui/plot.js";
import { term } from "../../ui/network-terms.js";
import { counted, shortened } from "../../ui/words.js";
import { KINDS_OF_DOT, journeyTable, projection } from "./projection.js";
import { setup } from "./setup.js";
import { reader } from "./tape.js";
import { verdict } from "./verdict.js";
import { weightsDrawing, weightsKey, weightsPicture, weightsTable } from "./weights.js";

/** @param {FullSession} session */
export function inspectView(session) {
  const part = panelsOf(session);
  return html`
    ${part("header", () => html`<p class="lead"><b>What has a trained network really learned?</b> <span>See the automaton that it follows, and whether it follows it on every word.</span></p>`)}
    ${part("model", () => setup(session))} ${part("verdict", () => verdict(session))}
    <div class="deck">${part("tape", () => reader(session))}</div>
    <div class="row stage inspecting">
      ${part("states", () => statesFigure(session))} ${part("automaton", () => automatonFigure(session))}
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
function statesFigure(session) {
  const { inspection } = session.jobs;
  const { dots, machine } = inspection;
  if (!dots || !machine) return awaited(session, "states", "Hidden states");
  const draw = projection(inspection);
  const repeat = machine.size > KINDS_OF_DOT ? ` (both repeat after ${KINDS_OF_DOT})` : "";
  return figure(session, {
    id: "states",
    title: "Hidden states",
    subtitle: "in the two directions that tell states apart best",
    modes: {
      Figure: () =>
        drawing({
          label:
            "The hidden states as dots in a plane, with the word’s way through them. Its menu has a table.",
          draw,
        }),
      Table: () => journeyTable(inspection),
    },
    picture: () => ({ content: draw({ width: 640, height: 440 }) }),
    caption: isTable(session, "states")
      ? nothing
      : html`A dot is the network’s ${term(session, "hidden", "hidden state")} after one short word. Its colour and shape tell the automaton’s state after the same word${repeat}.`,
  });
}

/** @param {FullSession} session */
function sourceName({ document }) {
  const source = document.source.trim();
  return source.includes("\n") ? "the automaton that you gave" : html`<code>${shortened(source, 40)}</code>`;
}

/** @param {FullSession} session */
function automatonFigure(session) {
  const { host, jobs } = session;
  const { machine, isExtracted, word, playback } = jobs.inspection;
  const title = isExtracted
    ? `Extracted ${machine?.isAcceptor === false ? "machine" : "automaton"}`
    : "Automaton from Encode";
  if (!machine) return awaited(session, "extracted", title);
  const { step } = playback;
  const [state, before] = [word?.states[step], word?.states[step - 1]];
  const canSend = isExtracted && machine.isAcceptor && !host.readonly && host.shows("header");
  const send = () => session.goTo({ source: machine.text.trimEnd(), view: "encode" });
  const origin = isExtracted
    ? "Worked out from the network’s answers, mainly on words of up to 16 symbols."
    : html`The smallest DFA of ${sourceName(session)}, which you can change in Encode.`;
  const key = `The present state is filled${machine.isAcceptor ? ", and a double ring accepts" : ""}.`;
  const head = {
    id: "extracted",
    title,
    caption: html`${origin} ${machine.diagram && !isTable(session, "extracted") ? key : nothing}`,
    tools: canSend ? button("Send to Encode", send) : nothing,
  };
  return machineFigure(session, head, machine, {
    colorOf,
    active: new Set(state === undefined ? [] : [state]),
    isTaken: ({ from, to }) => from === before && to === state,
    beat: playback.advanced ? step : undefined,
  });
}

/**
 * @param {Agreement} agreement
 * @param {number | undefined} failing The length of the counterexample.
 */
function conclusion({ lengths, random, lively = random }, failing) {
  const first = lengths.find((_, index) => Math.min(random[index], lively[index]) < 1);

  if (first !== undefined)
    return `The first to disagree had ${counted(first, "symbol")}${failing !== undefined && failing < first ? `; the search found one of ${failing}` : ""}.`;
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
  const caption = `At each length, ${counted(result.words, "random word")} were tried${deadEnds}. ${conclusion(result, failing)}`;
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
