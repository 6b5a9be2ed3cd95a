// The word that an inspected or learned network reads, and a sentence for each step.
/** @import { Session } from "../../session.js" */
/** @import { TapeState } from "../../ui/tape.js" */
/** @import { Portrayal, ReadWord } from "./portrayal.js" */
import { html, nothing } from "lit";
import { button } from "../../ui/controls.js";
import { NO_VERDICT, judgement, stepSentence, tapePanel, verdictBox } from "../../ui/tape.js";
import { term } from "../../ui/network-terms.js";
import { wordPanel } from "../../ui/word.js";
import { shortened } from "../../ui/phrases.js";
import { reveal } from "../../ui/settle.js";

const RANDOM_LENGTH = 12;
/** A counterexample plays in about this time, or slower. */
const PLAYING_SECONDS = 20;

/**
 * @param {Session} session
 * @param {Portrayal} portrayal
 * @param {string} word
 */
export function play(session, { playback, setWord }, word) {
  setWord(word, 0);
  playback.fitWordInto(PLAYING_SECONDS);
  playback.play();
  reveal(session, "[data-panel=states] .panel-body");
}

/**
 * @param {Session} session
 * @param {Portrayal} portrayal
 */
export const reader = (session, portrayal) =>
  html`<div class="reader">${portrayedTape(session, portrayal)} ${portrayedWord(session, portrayal)}</div>`;

/**
 * @param {Portrayal} portrayal
 * @returns {TapeState}
 */
function tapeStateOf({ playback, symbols, word }) {
  const firstWhere = (/** @type {(step: number) => boolean} */ holds) =>
    [...(word?.x.keys() ?? [])].find(holds);
  return {
    playback,
    alphabet: symbols?.alphabet ?? [],
    symbols: word?.symbols ?? new Uint32Array(),
    foreign: word?.foreign,
    rest: word?.rest,
    strayStep: firstWhere((step) => word?.drifted[step] === 1),
    wrongStep: firstWhere((step) => Math.abs((word?.labels[step] ?? 0) - (word?.expected[step] ?? 0)) > 0),
  };
}

/**
 * @param {Session} session
 * @param {Portrayal} portrayal
 */
export function portrayedTape(session, portrayal) {
  const { word } = portrayal;
  const tapeState = tapeStateOf(portrayal);
  return tapePanel(
    tapeState,
    word ? answer(session, portrayal, word) : nothing,
    narration(portrayal, tapeState),
  );
}

/**
 * @param {Session} session
 * @param {Portrayal} portrayal
 */
export function portrayedWord(session, portrayal) {
  const { playback, word, text, portrait } = portrayal;
  const set = (/** @type {string} */ word) => {
    portrayal.setWord(word);
    playback.seek(Infinity);
  };
  const entry = { text, emptySign: "λ", isInvalid: Boolean(word?.problem), speller: portrait, set };
  const random = () => {
    if (portrait) play(session, portrayal, portrait.randomWord(RANDOM_LENGTH, Math.random() * 2 ** 32));
  };
  const suggestion = session.omits("random")
    ? nothing
    : button("Random word", random, { disabled: !portrait });
  return wordPanel(tapeStateOf(portrayal), entry, suggestion);
}

/**
 * The network's class and the machine's, where they are no verdicts.
 * @param {Portrayal} portrayal
 * @param {ReadWord} word
 */
function classesAt({ symbols, playback }, word) {
  const names = [word.labels, word.expected].map((classes) => symbols?.classes[classes[playback.step]]);
  return names.map((name) => name && shortened(name, 14));
}

/**
 * @param {Session} session
 * @param {Portrayal} portrayal
 * @param {ReadWord} word
 */
function answer(session, portrayal, word) {
  const { playback, answers } = portrayal;
  if (answers) return verdictBox(playback, answers, term(session, "output", "y"));
  const [given, expected] = classesAt(portrayal, word);
  if (word.problem || !given) return NO_VERDICT;
  const kind = given === expected ? "" : "disagrees";
  return html`<span class="chip of-class ${kind}">${given === expected ? "" : "✗ "}class ${given}</span>`;
}

/**
 * How a sentence about the present step ends.
 * @param {Portrayal} portrayal
 * @param {ReadWord} word
 */
function outcomeAt(portrayal, word) {
  const { answers, playback } = portrayal;
  if (answers) return judgement(answers);
  if (Number.isNaN(word.outputs[playback.step])) return "the network has no output.";
  const [given, expected] = classesAt(portrayal, word);
  if (given === expected) return `the network gives ${given}, as the machine does.`;
  return html`<b class="failing">the network gives ${given}, but the machine ${expected}.</b>`;
}

/**
 * @param {Portrayal} portrayal
 * @param {TapeState} tapeState
 */
function narration(portrayal, tapeState) {
  const { word, playback } = portrayal;
  if (!word) return "The word can be read once there is an automaton to compare with.";
  if (word.problem) return html`<span class="failing">${word.problem.reason}</span>`;
  const { step, last } = playback;
  const [given, expected] = classesAt(portrayal, word);
  const outcome = outcomeAt(portrayal, word);
  if (!step)
    return last
      ? html`<b>Press Play</b> to read the word, and watch the hidden state move among the dots.`
      : html`The word is empty, and ${outcome}`;
  const state = word.states[step];
  // A wrong answer can come from a direction that is not drawn, so lying at the dots says little then.
  const atDots = given === expected ? `, and the hidden state is at q${state}’s dots` : "";
  const place = word.drifted[step]
    ? html`, <b class="drifting">but the hidden state has drifted from q${state}’s dots</b>`
    : atDots;
  return stepSentence(tapeState, html`the automaton is in q${state}${place}`, outcome);
}
