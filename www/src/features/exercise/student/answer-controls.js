// The control in which each kind of answer is given. An automaton has the source box and the diagram.
/** @import { ExerciseSettings } from "../../../../element.js" */
/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { iconButton } from "../../../ui/controls.js";
import { gainField, gainRangeInput } from "../../encode/gain.js";
import { wordControls } from "../../encode/word.js";
import { textBox } from "../../files/text-box.js";
import { portrayedWord } from "../../inspect/tape.js";
import { KINDS, isInspected } from "../kinds.js";

/** A finger on the slider cannot move it by less than a few of these. */
const FINE_STEP = 0.01;

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
export function answerControl(session, exercise) {
  switch (KINDS[exercise.kind].answer) {
    case "automaton":
      return nothing;
    case "word":
      return isInspected(exercise)
        ? portrayedWord(session, session.jobs.inspection.portrayal)
        : wordControls(session);
    case "gain":
      return gainControl(session);
    case "examples":
      return examplesBox(session);
  }
}

/**
 * Unlike Encode's, it has no marks for η or for the gains that work.
 * @param {FullSession} session
 */
function gainControl(session) {
  const { network } = session.model;
  if (!network) return nothing;
  const [low, high] = network.gainRange;
  const nudge = (/** @type {number} */ step) => {
    const gain = Number((network.gain + step).toPrecision(10));
    if (gain > 0) session.store.edit({ gain }, "gain");
  };
  const slider = gainRangeInput(session, network);
  return html`<div class="controls gain-answer">
    ${gainField(session, network)}
    <span class="field">
      ${iconButton("minus", `Lower the gain by ${FINE_STEP}`, () => nudge(-FINE_STEP))}
      ${iconButton("plus", `Raise the gain by ${FINE_STEP}`, () => nudge(FINE_STEP))}
    </span>
    <span class="field plain-slider"><small>${low}</small>${slider}<small>${high}</small></span>
  </div>`;
}

/** @param {FullSession} session */
function examplesBox(session) {
  const { document, store, model } = session;
  const [symbol = "a"] = model.alphabet;
  return textBox(session, {
    label: "Your examples",
    placeholder:
      "One on each line: a word, a comma, and accept or reject.\nWrite λ for the empty word, as in:\n" +
      `λ, …\n${symbol}, …`,
    value: document.learning.examples,
    change: (examples) => store.edit({ learning: { ...document.learning, examples } }, "learning"),
  }).content;
}
