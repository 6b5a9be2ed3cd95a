// What stays on screen at any size: Play, the word, what just happened, and the verdict.
/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
import { html, nothing } from "lit";
import { term } from "../../ui/terms.js";
import { transport } from "../../ui/transport.js";
import { level, shortened, verdictWord, visible } from "../../ui/words.js";
import { narration } from "./narration.js";
import { neuron } from "./neuron.js";

/** Cells on each side of the head; the strip clips those that do not fit. */
const REACH = 40;
/** Above this many steps a second, a screen reader could not keep up. */
const FASTEST_SPOKEN = 2;

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 */
export function tape(session, moment) {
  const { model, playback } = session;
  const current = model.recipe && moment;
  const isHurried = playback.playing && playback.speed > FASTEST_SPOKEN;
  return html`<div class="panel tape" role="group" aria-label="Tape">
    ${transport(playback)} ${cells(session)}
    <div class="verdict-box">${current ? verdict(session, current) : nothing}</div>
    <p class="narration" id="narration" aria-live=${isHurried ? "off" : "polite"} aria-atomic="true">${narration(session, current)}</p>
  </div>`;
}

/** @param {Session} session */
function cells({ model, playback }) {
  const { step } = playback;
  const { symbols, word } = model.tape;
  const [stray, wrong] = [word?.reading.strayStep, word?.reading.wrongStep];
  const cell = (/** @type {number} */ at) => {
    const kind = `${at === step ? "head" : at < step ? "read" : ""} ${at === wrong ? "wrong" : at === stray ? "stray" : ""}`;
    const text = at ? shortened(visible(model.alphabet[symbols[at - 1]]), 12) : "start";
    return html`<span class="cell ${kind} ${at ? "" : "origin"}" @click=${() => playback.seek(at)}>${text}</span>`;
  };
  const stretch = (/** @type {number} */ from, /** @type {number} */ to) =>
    Array.from({ length: to - from }, (_, index) => cell(from + index));
  const unreadable =
    word?.foreign &&
    html`<span class="cell foreign">${shortened(word.foreign, 12)}</span><span class="unread">${shortened(word.rest ?? "", REACH)}</span>`;
  return html`<div class="cells ${model.isStale ? "stale" : ""}" aria-hidden="true">
    <span class="before">${stretch(Math.max(0, step - REACH), step)}</span>${cell(step)}
    <span class="after">${stretch(step + 1, Math.min(symbols.length, step + REACH) + 1)}${unreadable}</span>
  </div>`;
}

/**
 * @param {Session} session
 * @param {Moment} moment
 */
function verdict(session, moment) {
  if (session.model.tape.word?.problem) return html`<span class="chip none">no verdict</span>`;
  return html`<svg class="output-lamp" viewBox="-11 -11 22 22" aria-hidden="true">${neuron(moment.output, 10)}</svg>
    <span class="output-value">${term(session, "y")} = <b>${level(moment.output)}</b></span>
    ${chip(moment, session.playback.last)}`;
}

/**
 * Only at the end is it a verdict on the word.
 * @param {Moment} moment
 * @param {number} length
 */
function chip({ step, accepted, automatonAccepts }, length) {
  if (step === 0 && length > 0) return html`<span class="chip none">nothing read yet</span>`;
  const kind = `${verdictWord(accepted)} ${accepted === automatonAccepts ? "agrees" : "disagrees"}`;
  const mistake = accepted === automatonAccepts ? "" : "✗ ";
  if (step < length)
    return html`<span class="chip prefix ${kind}">${mistake}so far: ${verdictWord(accepted)}</span>`;
  return html`<span class="chip final ${kind}">${mistake}word ${verdictWord(accepted)}ed</span>`;
}
