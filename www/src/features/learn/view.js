/** @import { FullSession } from "../../session.js" */
/** @import { Training } from "./training.js" */
/** @import { Frame } from "./jobs.js" */
import { html, nothing } from "lit";
import { Chart } from "../../../../pkg/neuromata.js";
import { button } from "../../ui/controls.js";
import { drawing } from "../../ui/drawing.js";
import { emptyFigure, figure } from "../../ui/figure.js";
import { COLORS, colorOf, machineFigure } from "../../ui/machine.js";
import { panelsOf } from "../../ui/panels.js";
import { plotFigure } from "../../ui/plot.js";
import { term } from "../../ui/network-terms.js";
import { scrubber, speedChoice, transport } from "../../ui/transport.js";
import { counted } from "../../ui/words.js";
import { inspectedFields, showNetwork } from "../inspect/file.js";
import { evaluationFigures } from "./evaluation.js";
import { layerTable, learnerDrawing, stateDrawing, stateTable } from "./figures.js";
import { outcome } from "./outcome.js";
import { learnSetup } from "./setup.js";

const PHASES = {
  fit: "Fitting the examples",
  regulate: "Adding the penalty",
  anchor: "Training on its own machine",
};

/** @typedef {NonNullable<Training["result"]>} Result */

/** @param {FullSession} session */
export function learnView(session) {
  const { result, data, frames, replay } = session.jobs.training;
  const frame = frames[replay.step];
  const part = panelsOf(session);
  const isRoomy = Math.max(result?.learned.size ?? 0, data?.target?.size ?? 0) > 8;
  return html`
    ${part("header", () => html`<p class="lead"><b>The way back.</b> <span>A network is trained on labelled words alone, and then an automaton is read out of it.</span></p>`)}
    ${learnSetup(session)} ${outcome(session)}
    <div class="deck">${part("training", () => frame && replayBar(session, frame))}</div>
    <div class="row stage learning ${isRoomy ? "roomy" : ""}">
      ${part("training", () => learnerFigure(session, frame))} ${part("machines", () => extractedFigure(session))}
    </div>
    <div class="row plots tall">
      ${part("training", () => frame && [statesFigure(session, frame), costsFigure(session, frame)])}
      ${part("machines", () => data?.target && machineFigure(session, TARGET, data.target))}
    </div>
    ${part("evaluation", () => result?.evaluation && evaluationFigures(session, result.evaluation))}`;
}

/**
 * @param {FullSession} session
 * @param {Frame} frame
 */
function replayBar(session, { phase, done, iteration, restart, mistakes, labels }) {
  const { replay } = session.jobs.training;
  const stage = done ? "Finished" : PHASES[phase];
  const rest = labels < (session.jobs.training.data?.labels ?? 0) ? " (the others only check it)" : "";
  const attempt = restart > 1 ? `, in try ${restart} from new random weights` : "";
  const score = `the network errs on ${mistakes} of the ${counted(labels, "label")} that it trains on${rest}`;
  return html`<div class="reader"><div class="panel tape replay" role="group" aria-label="Replay">
    ${transport(replay)}
    <div class="controls">${scrubber(replay, `${stage}, epoch ${iteration}`)} ${speedChoice(replay)}</div>
    <p class="narration"><b>${stage}.</b> After ${term(session, "epoch")} ${iteration}${attempt}, ${score}. Play shows the training again.</p>
  </div></div>`;
}

/**
 * @param {FullSession} session
 * @param {Frame | undefined} frame
 */
function learnerFigure(session, frame) {
  const snapshot = frame?.snapshot;
  if (!snapshot)
    return emptyFigure(
      session,
      "learner",
      "Network in training",
      "The network appears when training starts.",
    );
  const { host } = session;
  const files = session.jobs.training.result?.files;
  const draw = learnerDrawing(snapshot, session.jobs.training.data?.alphabet ?? []);
  return figure(session, {
    id: "learner",
    title: "Network in training",
    subtitle: counted(snapshot.layers[1], "state unit"),
    tools:
      files && !host.readonly && host.shows("header")
        ? button("Send to Inspect", () =>
            showNetwork(session, inspectedFields(files.safetensors, "the network from Learn")),
          )
        : nothing,
    modes: {
      Figure: () =>
        drawing({ label: "The network and its weights. Its menu sums them up in a table.", draw }),
      Table: () => layerTable(snapshot),
    },
    picture: () => ({ content: draw({ width: 620, height: 380 }, Infinity) }),
    caption:
      "The filled units hold the hidden state. Each symbol changes it, and the output is read from it. Solid weights are positive, dashed ones negative.",
  });
}

/**
 * @param {FullSession} session
 * @param {Frame} frame
 */
function statesFigure(session, { snapshot }) {
  if (!snapshot) return nothing;
  const machineStates = session.jobs.training.result?.evaluation?.probeStates ?? [];
  const draw = stateDrawing(snapshot, machineStates);
  const repeat = machineStates.some((state) => state >= COLORS) ? ` (there are only ${COLORS})` : "";
  const colors = machineStates.length
    ? `Words that gather in the same corners become one state, of one colour${repeat}.`
    : "";
  return figure(session, {
    id: "states",
    title: "Hidden states: what it remembers",
    modes: {
      Figure: () => drawing({ label: "Hidden states. Its menu lists them in a table.", draw }),
      Table: () => stateTable(snapshot, machineStates),
    },
    picture: () => ({ content: draw({ width: 620, height: 380 }) }),
    caption: `All that the network remembers of a word is ${snapshot.layers[1]} numbers from −1 to 1. A square plots two of them, with a dot for each word. ${colors}`,
  });
}

/**
 * @param {FullSession} session
 * @param {Frame} frame
 */
function costsFigure(session, frame) {
  const { frames } = session.jobs.training;
  const column = (/** @type {"iteration" | "outputCost" | "penaltyCost"} */ name) =>
    Float64Array.from(frames, (frame) => frame[name]);
  const caption = html`Each ${term(session, "epoch")} is a round of training. It lowers the error on the labels, and a ${term(session, "penalty")} for units that are not at −1 or 1.
    The error jumps when the task gets harder or starts anew. At epoch ${frame.iteration} it is ${Number(frame.outputCost.toPrecision(2))}.`;
  const make = () =>
    Chart.costs(column("iteration"), column("outputCost"), column("penaltyCost"), frame.iteration);
  return plotFigure(
    session,
    { id: "costs", title: "What training lowers", caption },
    { keys: [frames, frame], make },
  );
}

const TARGET = {
  id: "target",
  title: "Target",
  caption:
    "The machine that labelled the words, with the fewest states that a deterministic one can have. The network never sees it.",
};

/** @param {FullSession} session */
function extractedFigure(session) {
  const { host, jobs } = session;
  const { result } = jobs.training;
  if (!result)
    return emptyFigure(session, "learned", "Extracted machine", "The machine appears when training ends.");
  const { learned } = result;
  const canSend = learned.isAcceptor && !host.readonly && host.shows("header");
  const send = () => session.goTo({ source: learned.text.trimEnd(), view: "encode" });
  const repeat = learned.size > COLORS ? ` (colours repeat after ${COLORS})` : "";
  const colors = learned.hasMachineStates ? `, in their colour${repeat}` : "";
  const head = {
    id: "learned",
    title: "Extracted machine",
    caption: `Read out of the trained network: hidden states that behave alike became one state${colors}.`,
    tools: canSend ? button("Send to Encode", send) : nothing,
  };
  return machineFigure(session, head, learned, learned.hasMachineStates ? { colorOf } : {});
}
