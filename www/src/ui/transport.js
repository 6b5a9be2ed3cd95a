/** @import { Playback } from "./playback.js" */
import { html } from "lit";
import { live } from "lit/directives/live.js";
import { icon, iconButton, select, valueOf } from "./controls.js";
import { SPEEDS } from "./playback.js";

/**
 * Play, and the buttons that step.
 * @param {Playback} playback
 */
export function transport(playback) {
  const { step, last, playing } = playback;
  return html`<div class="transport">
    <button class="primary play" aria-disabled=${last === 0} @click=${() => playback.toggle()}>
      ${icon(playing ? "pause" : "play")}${playing ? "Pause" : "Play"}
    </button>
    ${iconButton("first", "To the start", () => playback.seek(0), { disabled: step === 0 })}
    ${iconButton("back", "Step back", () => playback.seek(step - 1), { disabled: step === 0 })}
    ${iconButton("forward", "Step forward", () => playback.seek(step + 1), { disabled: step === last })}
    ${iconButton("last", "To the end", () => playback.seek(last), { disabled: step === last })}
  </div>`;
}

/**
 * @param {Playback} playback
 * @param {string} position What a screen reader says.
 */
export const scrubber = (playback, position) =>
  html`<label class="field scrubber">Position
    <input type="range" aria-valuetext=${position} min="0" .max=${String(playback.last)}
      .value=${live(String(playback.step))}
      @input=${(/** @type {Event} */ event) => playback.seek(Number(valueOf(event)))} />
  </label>`;

/** @param {Playback} playback */
export function speedChoice(playback) {
  const speeds = SPEEDS.map((speed) => /** @type {const} */ ([speed, `${speed}/s`]));
  return select("Speed", speeds, playback.speed, (speed) => playback.setSpeed(speed));
}
