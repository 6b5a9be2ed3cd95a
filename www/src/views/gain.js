/** @import { Session } from "../state/session.js" */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { select, valueOf } from "./controls.js";

const SIGMOIDS = /** @type {const} */ (["logistic", "arctan", "softsign", "gaussian"]);
const REGIONS = { refuted: "refuted", unknown: "unknown", proved: "proved here", guaranteed: "guaranteed" };
const EXPLANATIONS = {
  refuted: "some word is misjudged",
  unknown: "neither proved nor refuted",
  proved: "proved for this automaton",
  guaranteed: "guaranteed by the paper",
};

/** @param {Session} session */
export function gainControl(session) {
  const { network } = session.model;
  if (!network) return nothing;
  const { gain, eta } = network;
  const [low, high] = network.gainRange;
  const map = session.gainMap()?.result;
  const proved = Math.min(map?.smallest ?? eta, eta);
  const refuted = Math.min(map?.refuted.at(-1)?.gain ?? 0, proved);
  const region =
    gain >= eta ? "guaranteed" : gain >= proved ? "proved" : gain <= refuted ? "refuted" : "unknown";
  const share = (/** @type {number} */ value) =>
    Math.max(0, Math.min(100, (100 * (value - low)) / (high - low)));
  const edges = [low, refuted, proved, eta, high].map(share);
  const setGain = (/** @type {number | undefined} */ gain) => session.edit({ gain }, "gain");
  const typed = (/** @type {Event} */ event) => {
    const value = Number(valueOf(event));
    setGain(value > 0 && value <= 1e8 ? value : session.document.gain);
    /** @type {HTMLInputElement} */ (event.target).value = String(session.model.network?.gain);
  };
  return html`<div class="panel gain" role="group" aria-label="Gain">
    <div class="tape-row">
      <label class="field">Gain H <input type="number" min="0" step="any" .value=${String(Number(gain.toPrecision(7)))} @change=${typed} /></label>
      <button title="Set the gain to η = ${eta}" @click=${() => setGain(eta)}>η</button>
      <button aria-pressed=${session.document.gain === undefined} @click=${() => setGain(undefined)}>Default</button>
      ${select(
        "Sigmoid",
        SIGMOIDS.map((name) => [name, name]),
        network.sigmoid,
        (sigmoid) => session.edit({ sigmoid, gain: undefined }),
      )}
    </div>
    <div class="gain-slider">
      <div class="gain-track" aria-hidden="true">
        ${Object.keys(REGIONS).map((name, index) => html`<span class=${name} .style=${`width:${edges[index + 1] - edges[index]}%`}></span>`)}
        <i .style=${`left:${edges[3]}%`}>η = ${eta.toFixed(3)}</i>
      </div>
      <input type="range" aria-label="Gain" aria-valuetext="${gain.toFixed(2)}, ${EXPLANATIONS[region]}" .min=${String(low)} .max=${String(high)}
        .step=${high > 100 ? "0.1" : "0.01"} .value=${live(String(gain))} @input=${(/** @type {Event} */ event) => setGain(Number(valueOf(event)))} />
    </div>
    <p class="gain-key">
      ${Object.entries(REGIONS).map(
        ([name, label]) =>
          html`<span class=${name === region ? "current" : ""} title=${EXPLANATIONS[/** @type {typeof region} */ (name)]}><i class=${name}></i>${label}</span>`,
      )}
    </p>
  </div>`;
}
