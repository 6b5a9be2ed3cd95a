// What stays on screen at any size: Play, the word, what just happened, and the verdict.
/** @import { Playback } from "./playback.js" */
import { html, nothing } from "lit";
import { neuron } from "./neuron.js";
import { transport } from "./transport.js";
import { counted, level, shortened, verdictWord, visible } from "./phrases.js";

/** Cells on each side of the head; the strip clips those that do not fit. */
const REACH = 40;
/** Above this many steps a second, a screen reader could not keep up. */
const FASTEST_SPOKEN = 2;

/**
 * A word as far as it can be read, and the position in it.
 * @typedef {object} TapeState
 * @property {Playback} playback
 * @property {string[]} alphabet
 * @property {Uint32Array} symbols
 * @property {string} [foreign] The symbol at which it stops.
 * @property {string} [rest] The text after that symbol.
 * @property {number} [strayStep] The first step at which the network is out of place.
 * @property {number} [wrongStep] The first at which its answer is wrong.
 * @property {boolean} [isStale]
 */

/** @typedef {{ output: number, accepted: boolean, automatonAccepts: boolean }} Answers */

/**
 * @param {TapeState} tapeState
 * @param {unknown} verdict
 * @param {unknown} narration
 */
export function tapePanel(tapeState, verdict, narration) {
  const { playback } = tapeState;
  const isHurried = playback.playing && playback.speed > FASTEST_SPOKEN;
  return html`<div class="panel tape" role="group" aria-label="Tape">
    ${transport(playback)} ${cells(tapeState)}
    <div class="verdict-box">${verdict}</div>
    <p class="narration" id="narration" aria-live=${isHurried ? "off" : "polite"}
      aria-atomic="true">${narration}</p>
  </div>`;
}

/** @param {TapeState} tapeState */
function cells({ playback, alphabet, symbols, foreign, rest = "", strayStep, wrongStep, isStale }) {
  const { step } = playback;
  /** @type {(at: number) => [className: string, remark: unknown]} */
  const faultAt = (at) => {
    if (at === wrongStep) return ["wrong", "The first wrong answer"];
    if (at === strayStep) return ["stray", "Here the network first goes astray"];
    return ["", nothing];
  };
  const cell = (/** @type {number} */ at) => {
    const place = at < step ? "read" : "";
    const [fault, remark] = faultAt(at);
    const text = at ? shortened(visible(alphabet[symbols[at - 1]]), 12) : "start";
    return html`<span class="cell ${at === step ? "head" : place} ${fault} ${at ? "" : "origin"}"
      title=${remark} @click=${() => playback.seek(at)}>${text}</span>`;
  };
  const stretch = (/** @type {number} */ from, /** @type {number} */ to) =>
    Array.from({ length: to - from }, (_, index) => cell(from + index));
  const unreadable = foreign
    ? [
        html`<span class="cell foreign">${shortened(foreign, 12)}</span>`,
        html`<span class="unread">${shortened(rest, REACH)}</span>`,
      ]
    : nothing;
  return html`<div class="cells ${isStale ? "stale" : ""}" aria-hidden="true">
    <span class="before">${stretch(Math.max(0, step - REACH), step)}</span>${cell(step)}
    <span class="after">${stretch(step + 1, Math.min(symbols.length, step + REACH) + 1)}${unreadable}</span>
  </div>`;
}

export const NO_VERDICT = html`<span class="chip none">no verdict</span>`;

/**
 * @param {Playback} playback
 * @param {Answers} answers
 * @param {unknown} name What y is called, which explains itself.
 */
export const verdictBox = (playback, answers, name) =>
  html`<svg class="output-lamp" viewBox="-11 -11 22 22" aria-hidden="true">${neuron(answers.output, 10)}</svg>
    <span class="output-value">${name} = <b>${level(answers.output)}</b></span>
    ${chip(playback, answers)}`;

/**
 * Only at the end is it a verdict on the word.
 * @param {Playback} playback
 * @param {Answers} answers
 */
export function chip({ step, last }, { accepted, automatonAccepts }) {
  if (step === 0 && last > 0) return html`<span class="chip none">nothing read yet</span>`;
  const kind = `${verdictWord(accepted)} ${accepted === automatonAccepts ? "agrees" : "disagrees"}`;
  const mistake = accepted === automatonAccepts ? "" : "✗ ";
  if (step < last)
    return html`<span class="chip prefix ${kind}">${mistake}so far: ${verdictWord(accepted)}</span>`;
  const firstWord = mistake ? "wrongly" : "word";
  return html`<span class="chip final ${kind}">${firstWord} ${verdictWord(accepted)}ed</span>`;
}

/** @param {Answers} answers */
export function judgement({ accepted, automatonAccepts }) {
  const network = `the network ${verdictWord(accepted)}s`;
  if (accepted === automatonAccepts) return `${network}, as the automaton does.`;
  return html`<b class="failing">${network}, but the automaton ${verdictWord(automatonAccepts)}s.</b>`;
}

/**
 * The sentence for a step that has read a symbol.
 * @param {TapeState} tapeState
 * @param {unknown} changes What the symbol did.
 * @param {unknown} outcome
 */
export function stepSentence({ playback: { step, last }, alphabet, symbols }, changes, outcome) {
  const symbol = shortened(visible(alphabet[symbols[step - 1]]), 14);
  const when =
    step < last ? `After ${step.toLocaleString("en")} of ${counted(last, "symbol")}` : "At the end";
  return html`Read <b class="symbol-read">${symbol}</b>: ${changes}. ${when}, ${outcome}`;
}
