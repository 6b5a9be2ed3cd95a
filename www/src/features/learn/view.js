/** @import { FullSession } from "../../session.js" */
/** @import { Result } from "./training.js" */
import { html, nothing } from "lit";
import { smallestOffer } from "../size/smallest/offer.js";
import { button, select, toggle } from "../../ui/controls.js";
import { emptyFigure } from "../../ui/figure.js";
import { COLORS, colorOf, machineFigure } from "../../ui/machine.js";
import { panelsOf } from "../../ui/panels.js";
import { shortened } from "../../ui/phrases.js";
import { lightsOf, statesFigure } from "../inspect/states.js";
import { reader } from "../inspect/tape.js";
import { evaluationFigures } from "./evaluation.js";
import { nameOfStage } from "./methods.js";
import { outcome } from "./outcome.js";
import { costsFigure, learnerFigure, replayBar, unitsFigure } from "./replay.js";
import { aboutNetwork } from "./report.js";
import { learnSetup } from "./setup.js";
import { comparisonFigure, suspectsFigure } from "./tables.js";

const LEAD = html`<p class="lead"><b>The way back.</b>
  <span>A network is trained on labelled words alone, and then an automaton is read out of it.</span></p>`;
const TARGET = {
  id: "target",
  title: "Target",
  caption:
    "The machine that labelled the words (Won and Park’s Fig. " +
    "2), with the fewest states that a deterministic one can have. The network never sees it.",
};

/** @param {FullSession} session */
export function learnView(session) {
  const { result, data, frames, replay, probe } = session.jobs.training;
  const frame = frames[replay.step];
  const part = panelsOf(session);
  const reading = probe.isOpen ? result : undefined;
  const choice = result ? watchChoice(session, result) : nothing;
  const network = () =>
    reading
      ? statesFigure(session, probe.portrayal, reading.learned.size, choice)
      : learnerFigure(session, frame, choice);
  const deck = () => (reading ? reader(session, probe.portrayal) : frame && replayBar(session, frame));
  return html`
    ${part("header", () => LEAD)}
    ${session.omits("setup") ? nothing : learnSetup(session)} ${outcome(session)}
    ${result && !session.omits("proof") ? aboutNetwork(session, result) : nothing}
    <div class="deck">${part("training", deck)}</div>
    <div class="row stage learning ${reading ? "inspecting" : ""}">
      ${part("machines", () => extractedFigure(session))} ${part("training", network)}
    </div>
    <div class="row plots tall">
      ${part("machines", () => result && suspectsFigure(session, result))}
      ${part("training", () => frame && [unitsFigure(session, frame), costsFigure(session, frame)])}
      ${part("machines", () => data?.target && machineFigure(session, TARGET, data.target))}
    </div>
    ${part("evaluation", () => result?.evaluation && evaluationFigures(session, result, result.evaluation))}
    <div class="row plots comparing">${part("comparison", () => data && comparisonFigure(session))}</div>`;
}

/**
 * Switches between the training's replay and a word, and chooses the network that reads it.
 * @param {FullSession} session
 * @param {Result} result
 */
function watchChoice(session, result) {
  const { probe, replay } = session.jobs.training;
  const stages = result.networks.map(
    ({ stage }) => /** @type {const} */ ([stage, nameOfStage(stage, result.networks)]),
  );
  const read = () => {
    replay.pause();
    probe.open(result);
  };
  const stageChoice = probe.isOpen
    ? select("Network", stages, probe.stage ?? result.stage, (stage) => probe.open(result, stage))
    : nothing;
  return html`<div class="controls watch" role="group" aria-label="What to watch">
    <span class="field">${toggle("Replay the training", !probe.isOpen, () => probe.close())}
      ${toggle("Read a word", probe.isOpen, read)}</span>
    ${stageChoice}
  </div>`;
}

/** @param {FullSession} session */
function extractedFigure(session) {
  const { result, best, probe, isConcluding } = session.jobs.training;
  const head = { id: "learned", title: "Extracted machine" };
  if (!result && best)
    return machineFigure(
      session,
      {
        ...head,
        title: "Best machine so far",
        caption: isConcluding ? "The search has ended." : "The search goes on.",
      },
      best.learned,
    );
  if (!result)
    return emptyFigure(session, head.id, head.title, "The machine appears when training finds one.");
  const lights = probe.isOpen ? lightsOf(probe.portrayal) : { colorOf };
  const tools = sendButtons(session, result);

  const caption = html`${howExtracted(result)} ${smallestOffer(session, result.learned.size)}`;
  return machineFigure(session, { ...head, caption, tools }, result.learned, lights);
}

/** @param {Result} result */
function howExtracted({ architecture, merged, learned }) {
  const repeat = learned.size > COLORS && learned.diagram ? ` Colours repeat after ${COLORS}.` : "";
  if (merged) return `Made by merging the examples’ prefixes, without a network.${repeat}`;
  return architecture === "won-park"
    ? `Read out of the trained network: hidden states that behave alike became one state.${repeat}`
    : "The network’s strongest weights gave a first draft. " +
        `Its states were then merged, split and rewired to suit the examples.${repeat}`;
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function sendButtons(session, { acceptors }) {
  if (session.host.readonly || !session.host.shows("header")) return nothing;
  return acceptors.map(({ label, text }) =>
    button(
      label ? `Send “${shortened(label, 12)}” to Encode` : "Send to Encode",
      () => session.goTo({ source: text.trimEnd(), view: "encode" }),
      { title: label ? "As an automaton that accepts the words of this class" : undefined },
    ),
  );
}
