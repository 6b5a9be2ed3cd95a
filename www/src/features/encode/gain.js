/** @import { Session } from "../../session.js" */
/** @import { Network } from "../../engine/engine.js" */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { MOST_GAIN } from "../../document/limits.js";
import { select, toggle, valueOf } from "../../ui/controls.js";
import { term } from "../../ui/terms.js";
import { gainText } from "../../ui/phrases.js";

const SIGMOIDS = /** @type {const} */ (["logistic", "arctan", "softsign", "gaussian"]);
const STANDING_NAMES = {
  refuted: "wrong on some words",
  unknown: "unknown",
  checking: "not checked yet",
  proved: "proved right",
};

/** @typedef {keyof typeof STANDING_NAMES} GainStanding */

/**
 * What is known over all gains. A network that is right stays right at any higher gain, so one proof
 * holds upwards and one counterexample downwards. The default gain is right by the paper's theorem.
 * @param {Session} session
 * @param {Network} network
 */
export function knownGains({ jobs }, network) {
  const { status = "running", result, early } = jobs?.analyses.gainMap ?? {};
  const found = result ?? early;
  return {
    refutedUpTo: found?.refuted?.at(-1)?.gain ?? 0,
    provedFrom: found?.smallest ?? network.defaultGain,
    /** @type {GainStanding} */
    between: status === "done" ? "unknown" : "checking",
  };
}

/**
 * What is known at the present gain. Every part of the page that speaks of it asks here.
 * @param {Session} session
 * @returns {GainStanding}
 */
export function standingOf(session) {
  const { network, tape } = session.model;
  if (!network) return "unknown";
  const { refutedUpTo, provedFrom } = knownGains(session, network);
  const { verify, gainMap } = session.jobs?.analyses ?? {};
  const verdict = verify?.result?.verdict;
  if (network.gain >= provedFrom || verdict === "proved") return "proved";
  if (network.gain <= refutedUpTo || verdict === "refuted" || tape.word?.reading.wrongStep !== undefined)
    return "refuted";
  return [verify, gainMap].some((task) => !task || task.status === "running") ? "checking" : "unknown";
}

/**
 * Keeps the panel's place while it has nothing to show.
 * @param {string} text
 */
export const gainPlaceholder = (text) =>
  html`<div class="panel gain"><p class="placeholder">${text}</p></div>`;

/** @param {Session} session */
export function gainControl(session) {
  const { document, store, model } = session;
  const { network } = model;
  if (!network) return gainPlaceholder("The gain can be set once there is a network.");
  const setGain = (/** @type {number | undefined} */ gain) => store.edit({ gain }, "gain");
  const sigmoids = SIGMOIDS.map((name) => /** @type {const} */ ([name, name]));
  const options = html`<button title="Set the gain to η" @click=${() => setGain(network.eta)}>η</button>
    ${toggle("Default", document.gain === undefined, () => setGain(undefined))}
    ${select("Sigmoid", sigmoids, network.sigmoid, (sigmoid) => store.edit({ sigmoid, gain: undefined }))}`;
  return html`<div class="panel gain ${model.isStale ? "stale" : ""}" role="group" aria-label="Gain">
    <div class="controls">
      ${gainField(session, network)}
      ${session.omits("gain-options") ? nothing : options}
    </div>
    ${slider(session, network)}
    ${model.isStale ? html`<p class="gain-key">Out of date</p>` : key(session, network)}
  </div>`;
}

/**
 * @param {Session} session
 * @param {Network} network
 */
export function gainField(session, network) {
  const typed = (/** @type {Event} */ event) => {
    const gain = Number(valueOf(event));
    if (gain > 0 && gain <= MOST_GAIN) return session.store.edit({ gain });
    session.ui.fail(
      `The gain must be a number above 0 and at most 10⁸. It stays at ${gainText(network.gain)}.`,
    );
    /** @type {HTMLInputElement} */ (event.target).value = gainText(network.gain);
  };
  return html`<span class="field">${term(session, "H", "Gain H")}
    <input type="number" aria-label="Gain H" min="0" step="any" data-saved=${gainText(network.gain)}
      .value=${gainText(network.gain)} @change=${typed} />
  </span>`;
}

/**
 * @param {Session} session
 * @param {Network} network
 */
function slider(session, network) {
  const { eta } = network;
  const [low, high] = network.gainRange;
  const { refutedUpTo, provedFrom, between } = knownGains(session, network);
  const percent = (/** @type {number} */ value) =>
    Math.max(0, Math.min(100, (100 * (value - low)) / (high - low)));
  /** @type {(kind: string, from: number, to: number) => unknown} */
  const stretch = (kind, from, to) =>
    html`<span class=${kind} .style=${`width:${percent(to) - percent(from)}%`}></span>`;

  return html`<div class="gain-slider">
    <div class="gain-track">
      ${stretch("refuted", low, refutedUpTo)}
      ${stretch(between, refutedUpTo, provedFrom)}
      ${stretch("proved", provedFrom, high)}
      <small class="lowest">${low}</small>
      <small class="highest">${high}</small>
      <small class="eta" .style=${`left:${percent(eta)}%`}>${term(session, "η")} = ${eta.toFixed(3)}</small>
    </div>
    ${gainRangeInput(session, network, STANDING_NAMES[standingOf(session)])}
  </div>`;
}

/**
 * @param {Session} session
 * @param {Network} network
 * @param {string} [standing] What a screen reader says after the number.
 */
export function gainRangeInput(session, { gain, gainRange: [low, high] }, standing) {
  const slid = (/** @type {Event} */ event) => session.store.edit({ gain: Number(valueOf(event)) }, "gain");
  return html`<input type="range" aria-label="Gain"
    aria-valuetext=${standing ? `${gain.toFixed(2)}, ${standing}` : nothing}
    .min=${String(low)} .max=${String(high)} .step=${high > 100 ? "0.1" : "0.01"}
    .value=${live(String(gain))} @input=${slid} />`;
}

/**
 * @param {Session} session
 * @param {Network} network
 */
function key(session, network) {
  const { between } = knownGains(session, network);
  const current = standingOf(session);
  const middle = current === "unknown" || current === "checking" ? current : between;
  const entry = (/** @type {GainStanding} */ standing) => {
    const isCurrent = standing === current ? "true" : nothing;
    return html`<span aria-current=${isCurrent}><i class=${standing}></i>${STANDING_NAMES[standing]}</span>`;
  };
  return html`<p class="gain-key">${entry("refuted")} ${entry(middle)} ${entry("proved")}</p>`;
}
