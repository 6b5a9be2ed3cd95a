// The training, a frame at a time: its controls, and the figures that follow it.
/** @import { FullSession } from "../../session.js" */
/** @import { Frame } from "./jobs.js" */
import { html, nothing } from "lit";
import { Chart } from "#core";
import { button } from "../../ui/controls.js";
import { drawing } from "../../ui/drawing.js";
import { emptyFigure, figure } from "../../ui/figure.js";
import { COLORS } from "../../ui/machine.js";
import { term } from "../../ui/network-terms.js";
import { plotFigure } from "../../ui/plot.js";
import { scrubber, speedChoice, transport } from "../../ui/transport.js";
import { counted } from "../../ui/phrases.js";
import { inspectedFields, showNetwork } from "../inspect/file.js";
import { isMealy, layerTable, learnerDrawing } from "./layers.js";
import { linkTable, matrixDrawing } from "./matrices.js";
import { stateDrawing, stateTable } from "./units.js";

const PHASES = {
  fit: "Fitting the examples",
  regulate: "Adding the penalty",
  anchor: "Training on its own machine",
  finish: "Repairing its machine on the examples",
};
const PICTURE_SIZE = { width: 620, height: 380 };

/**
 * @param {FullSession} session
 * @param {Frame} frame
 */
function narration(session, { architecture, phase, iteration, done, epoch, restart, mistakes, labels }) {
  const epochs = html`${term(session, "epoch")} ${epoch.toLocaleString("en")}`;
  if (done) return html`It ended at ${epochs}. Play shows the training again.`;
  if (phase === "finish")
    return html`Training rests at ${epochs}
      while the machine is edited (step ${iteration.toLocaleString("en")}).`;
  const all = session.jobs.training.data?.labels ?? 0;
  const part = architecture === "softmax" ? "a random batch of" : "the shortest";
  const words =
    labels < all
      ? `${part} ${labels.toLocaleString("en")} of the ${counted(all, "word")}`
      : counted(labels, "word");
  const attempt = restart > 1 ? `, in try ${restart} from new random weights` : "";
  return html`After ${epochs}${attempt}, the network errs ${counted(mistakes, "time")} on ${words}.`;
}

/**
 * @param {FullSession} session
 * @param {Frame} frame
 */
export function replayBar(session, frame) {
  const { replay } = session.jobs.training;
  const stage = frame.done ? "Finished" : PHASES[frame.phase];
  return html`<div class="reader"><div class="panel tape replay" role="group" aria-label="Replay">
    ${transport(replay)}
    <div class="controls">${scrubber(replay, `${stage}, epoch ${frame.epoch}`)} ${speedChoice(replay)}</div>
    <p class="narration"><b>${stage}.</b> ${narration(session, frame)}</p>
  </div></div>`;
}

/** @param {FullSession} session */
function inspectButton(session) {
  const { host, jobs } = session;
  const bytes = jobs.training.result?.networks.at(-1)?.bytes;
  if (!bytes || host.readonly || !host.shows("header")) return nothing;
  return button("Send to Inspect", () =>
    showNetwork(session, inspectedFields(bytes, "the network from Learn")),
  );
}

/**
 * @param {FullSession} session
 * @param {Frame | undefined} frame
 * @param {unknown} footer
 */
export function learnerFigure(session, frame, footer) {
  const snapshot = frame?.snapshot;
  if (!snapshot)
    return emptyFigure(session, "learner", "Network", "The network appears when training starts.");
  const alphabet = session.jobs.training.data?.alphabet ?? [];
  const label = "The network’s weights. Its menu has a table.";
  const head = { id: "learner", tools: inspectButton(session), footer };
  if (snapshot.architecture === "softmax") {
    const draw = matrixDrawing(snapshot, alphabet);
    const shown =
      alphabet.length > snapshot.links.length ? ` (the first ${snapshot.links.length} are shown)` : "";
    return figure(session, {
      ...head,
      title: "Second-order network",
      subtitle: counted(snapshot.units, "unit"),
      modes: { Figure: () => drawing({ label, draw }), Table: () => linkTable(snapshot, alphabet) },
      picture: () => ({ content: draw(PICTURE_SIZE) }),
      caption:
        `Each symbol has a table of weights${shown}. ` +
        "A row shows where one unit sends its activity, in a stronger colour for more. " +
        "With one strong cell in each row, it is a transition table.",
    });
  }
  const draw = learnerDrawing(snapshot, alphabet);
  const [letter, source] = isMealy(snapshot) ? ["b", "the old state and the symbol"] : ["a", "the new state"];
  return figure(session, {
    ...head,
    title: "Won and Park’s network",
    subtitle: counted(snapshot.layers[1], "state unit"),
    modes: { Figure: () => drawing({ label, draw }), Table: () => layerTable(snapshot) },
    picture: () => ({ content: draw(PICTURE_SIZE, Infinity) }),
    caption:
      `Their Fig. 1(${letter}). The filled units hold the hidden state, ` +
      `and the output is read from ${source}. Solid weights are positive, dashed ones negative.`,
  });
}

/**
 * @param {FullSession} session
 * @param {Frame} frame
 */
export function unitsFigure(session, { snapshot }) {
  if (snapshot?.architecture !== "won-park") return nothing;
  const machineStates = session.jobs.training.result?.evaluation?.probeStates ?? [];
  const draw = stateDrawing(snapshot, machineStates);
  const repeat = machineStates.some((state) => state >= COLORS) ? ` (there are only ${COLORS})` : "";
  const colors = machineStates.length
    ? `Its colour is that of the word’s state in the machine${repeat}.`
    : "";
  return figure(session, {
    id: "units",
    title: "State units in training",
    modes: {
      Figure: () => drawing({ label: "Hidden states. Its menu lists them in a table.", draw }),
      Table: () => stateTable(snapshot, machineStates),
    },
    picture: () => ({ content: draw(PICTURE_SIZE) }),
    caption:
      `All that the network remembers of a word is ${snapshot.layers[1]} numbers from −1 to 1. ` +
      `A square plots two of them, with a dot for each word. ${colors}`,
  });
}

/**
 * @param {FullSession} session
 * @param {Frame} frame
 */
export function costsFigure(session, frame) {
  const { frames } = session.jobs.training;
  const costOf = (/** @type {Frame} */ { architecture, epoch, restart, phase, outputCost, penaltyCost }) => ({
    ...{ epoch, restart, phase, outputCost },
    penaltyCost: architecture === "won-park" ? penaltyCost : undefined,
  });
  const takeover = frames.findLast(({ architecture }) => architecture === "won-park")?.epoch;
  const handover = takeover
    ? ` It took over from Won and Park’s at epoch ${takeover}, with another measure of error.`
    : "";
  const rest =
    frame.architecture === "won-park"
      ? html`The ${term(session, "penalty")} is drawn throughout, but training lowers it only once it is on.
        Both jump when more words join in, or the weights are reset or shrunk.`
      : "It jumps when the weights are reset or shrunk, and never reaches 0, " +
        `as this network always keeps some doubt.${handover}`;
  const caption = html`The error on the labels, ${term(session, "epoch")} by epoch. ${rest}`;
  return plotFigure(
    session,
    { id: "costs", title: "What training lowers", caption },
    { keys: [frames, frame], make: () => Chart.costs(frames.map(costOf), frame.epoch) },
  );
}
