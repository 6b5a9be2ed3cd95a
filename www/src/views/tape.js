/** @import { Session } from "../state/session.js" */
/** @import { Moment } from "../state/model.js" */
/** @import { Playback } from "../state/playback.js" */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { SPEEDS } from "../state/playback.js";
import { iconButton, select, valueOf } from "./controls.js";
import { level, shortened, standing, verdictWord, visible } from "./words.js";

/** Cells on each side of the head; the strip clips those that do not fit. */
const REACH = 22;
const LONGEST_SHOWN_WORD = 20_000;

/**
 * Play, step and scrub.
 * @param {Playback} playback
 * @param {string} what
 * @param {string} position
 */
export function transport(playback, what, position) {
  const { step, last, playing } = playback;
  return html`<div class="transport">
    ${iconButton("first", "To the start", () => playback.seek(0), { disabled: step === 0 })}
    ${iconButton("back", "Step back", () => playback.seek(step - 1), { disabled: step === 0 })}
    ${iconButton(playing ? "pause" : "play", playing ? "Pause" : "Play", () => playback.toggle(), { kind: "primary" })}
    ${iconButton("forward", "Step forward", () => playback.seek(step + 1), { disabled: step === last })}
    ${iconButton("last", "To the end", () => playback.seek(last), { disabled: step === last })}
    <input type="range" aria-label=${what} aria-valuetext=${position} min="0" .max=${String(last)} .value=${live(String(step))}
      @input=${(/** @type {Event} */ event) => playback.seek(Number(valueOf(event)))} />
    ${select(
      "Speed",
      SPEEDS.map((speed) => [speed, `${speed}/s`]),
      playback.speed,
      (speed) => {
        playback.speed = speed;
        playback.changed();
      },
    )}
  </div>`;
}

/**
 * @param {Session} session
 * @param {Moment} moment
 */
export function tape(session, moment) {
  const { model, playback, document } = session;
  const isLong = document.word.length > LONGEST_SHOWN_WORD;
  return html`<div class="panel tape" role="group" aria-label="Tape">
    <div class="tape-row">${transport(playback, "Position in the word", `${moment.step} of ${playback.last} symbols read`)} ${cells(session, moment)}</div>
    <div class="tape-row">
      <label class="field word">Word
        <input type="text" spellcheck="false" autocapitalize="off" autocomplete="off" aria-describedby="word-problem"
          placeholder=${isLong ? `${document.word.slice(0, 24)}… (${playback.last.toLocaleString("en")} symbols)` : "λ, the empty word"}
          aria-invalid=${Boolean(model.tape.error)} .value=${live(isLong ? "" : document.word)}
          @input=${(/** @type {Event} */ event) => session.loadWord(valueOf(event), "type")}
          @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && playback.play()} />
      </label>
      <span class="field">Random
        <button aria-label="Random accepted word" @click=${() => session.playRandomWord(true)}>accepted</button>
        <button aria-label="Random rejected word" @click=${() => session.playRandomWord(false)}>rejected</button>
      </span>
      ${verdicts(moment)}
    </div>
    <div id="word-problem" aria-live="polite">${model.tape.error ? html`<p class="problem">${model.tape.error.message}</p>` : nothing}</div>
    ${mishaps(session)}
    <p class="unseen" aria-live="polite" aria-atomic="true">${playback.playing && playback.speed > 2 ? "Playing." : narration(session, moment)}</p>
  </div>`;
}

/**
 * @param {Session} session
 * @param {Moment} moment
 */
function cells({ model, playback }, { step }) {
  const { word, alphabet } = model;
  const reading = model.tape.value?.reading;
  const [stray, wrong] = [reading?.strayStep, reading?.wrongStep];
  const cell = (/** @type {number} */ at) => {
    const kind = `${at === step ? "head" : at < step ? "read" : ""} ${at === wrong ? "wrong" : at === stray ? "stray" : ""}`;
    return html`<span class="cell ${kind}" @click=${() => playback.seek(at)}>${at ? shortened(visible(alphabet[word[at - 1]]), 12) : "▸"}</span>`;
  };
  const stretch = (/** @type {number} */ from, /** @type {number} */ to) =>
    Array.from({ length: to - from }, (_, index) => cell(from + index));
  return html`<div class="cells" aria-hidden="true">
    <span class="before">${stretch(Math.max(0, step - REACH), step)}</span>${cell(step)}<span class="after">${stretch(step + 1, Math.min(word.length, step + REACH) + 1)}</span>
  </div>`;
}

/** @param {Moment} moment */
function verdicts({ now, step }) {
  const output = now.values[now.values.length - 1];
  const accepts = now.expected.at(-1) === 1;
  const agree = output > 0.5 === accepts;
  return html`<p class="verdicts ${agree ? "agree" : "disagree"}">
    <span>y[${step.toLocaleString("en")}] = <b>${level(output)}</b> <b class="chip ${verdictWord(output > 0.5)}">${verdictWord(output > 0.5)}</b></span>
    <span><b class=${agree ? "holds" : "failing"}>${agree ? "✓" : "✗"}</b> automaton <b class="chip ${verdictWord(accepts)}">${verdictWord(accepts)}</b></span>
  </p>`;
}

/** @param {Session} session */
function mishaps({ model, playback }) {
  const { strayStep, strayUnit = 0, wrongStep } = model.tape.value?.reading ?? {};
  if (strayStep === undefined && wrongStep === undefined) return nothing;
  /** @type {(step: number | undefined, kind: string, text: string) => unknown} */
  const mark = (step, kind, text) =>
    step === undefined
      ? nothing
      : html`<button class=${kind} @click=${() => playback.seek(step)}>${text} at step ${step}</button>`;
  return html`<p class="mishaps">
    ${mark(strayStep, "stray", `! ${shortened(model.unitName(strayUnit), 20)} leaves its band`)} ${mark(wrongStep, "wrong", "✗ the verdict goes wrong")}
  </p>`;
}

/**
 * What a screen reader says at each step.
 * @param {Session} session
 * @param {Moment} moment
 */
function narration({ model, playback }, { step, symbol, now }) {
  const states = model.states.length;
  const bands = model.network?.bands ?? [];
  const names = (/** @type {(unit: number) => boolean} */ holds) => {
    const found = model.states.filter((_, unit) => holds(unit));
    return found.length > 8 ? `${found.length} states` : found.join(", ");
  };
  const wrong = names((unit) => standing(now.values[unit], now.expected[unit], bands) === "wrong");
  return [
    symbol === undefined
      ? "Start."
      : `Step ${step} of ${playback.last}, read ${visible(model.alphabet[symbol])}.`,
    `Active: ${names((unit) => now.expected[unit] === 1) || "none"}.`,
    wrong && `On the wrong side: ${wrong}.`,
    `y is ${level(now.values[states])}, ${verdictWord(now.values[states] > 0.5)}; the automaton says ${verdictWord(now.expected[states] === 1)}.`,
  ].join(" ");
}
