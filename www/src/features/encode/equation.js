// The update equation, with the numbers of one unit at this step.
/** @import { Session } from "../../session.js" */
/** @import { Network } from "../../engine/engine.js" */
/** @import { Moment } from "../../engine/tape.js" */
import { html } from "lit";
import { term } from "../../ui/terms.js";
import { counted, significant } from "../../ui/phrases.js";
import { unitName } from "./matrices.js";

/** The sum shows this many terms, and counts the rest. */
const MOST_TERMS = 3;
const FORMULAS = {
  logistic: html`1 / (1 + e<sup>−s</sup>)`,
  arctan: "½ + arctan(s) / π",
  softsign: "½ + s / (2 + 2|s|)",
  gaussian: "Φ(s), the normal distribution",
};

/**
 * Leaks are tiny where the fan-in is large, and still add up.
 * @param {number} value
 */
const precise = (value) => (value > 0 && value < 0.001 ? value.toExponential(1) : value.toFixed(3));

/**
 * @param {Uint32Array} weights
 * @param {number} unit
 */
export function sourcesOf(weights, unit) {
  const sources = [];
  for (let at = 0; at < weights.length && weights[at] <= unit; at += 2)
    if (weights[at] === unit) sources.push(weights[at + 1]);
  return sources;
}

/**
 * @param {Session} session
 * @param {Moment} moment
 */
export function equation(session, moment) {
  const { model, ui } = session;
  const { network } = model;
  if (!network) return undefined;
  return html`<div class="equation">
    ${sigmoidSketch(network)}
    <div>
      <p class="rule">
        Each unit = ${term(session, "g")}(${term(session, "H", "gain H")} · (sum through open gates − ½)),
        <span>with g(s) = ${FORMULAS[network.sigmoid]}</span>
      </p>
      <p class="instance"
        aria-live=${ui.pointed === undefined ? "off" : "polite"}>${instance(session, moment, network)}</p>
    </div>
  </div>`;
}

/** @param {Network} network */
function sigmoidSketch(network) {
  const points = Array.from(
    { length: 25 },
    (_, index) => `${2 * index},${26 - 24 * network.activation((index - 12) / 2)}`,
  );
  return html`<svg class="sigmoid" viewBox="-1 0 50 28" role="img"
    aria-label="The graph of g, which rises from 0 to 1">
    <path d="M0 26h48M24 1v25" /><polyline points=${points.join(" ")} /><text x="4" y="11">g</text>
  </svg>`;
}

/**
 * The pointed unit's equation, or else the output's.
 * @param {Session} session
 * @param {Moment} moment
 * @param {Network} network
 */
function instance({ model, ui }, { symbol, now, before }, network) {
  const unit = ui.pointed ?? model.states.length;
  const name = html`<b>${unitName(model, unit, 24)}</b>`;
  const result = html`<b>${precise(now.values[unit])}</b>`;
  const gain = significant(network.gain);
  if (!before && unit < model.states.length)
    return html`${name} starts at ${result}, as it is ${now.expected[unit] ? "a" : "not a"} start state`;
  if (!before) return html`${name} starts at ${result}. It is on when an accepting state is.`;

  const sources = sourcesOf(model.weights(symbol), unit);
  // The largest terms are the ones that explain the result.
  const largest = sources.toSorted((a, b) => before.values[b] - before.values[a]).slice(0, MOST_TERMS);
  const summand = (/** @type {number} */ source, /** @type {number} */ index) =>
    html`${index ? " + " : ""}${precise(before.values[source])}<sub>${unitName(model, source, 8)}</sub>`;
  const sum = sources.length ? largest.sort((a, b) => a - b).map(summand) : "0";
  const rest = sources.length > MOST_TERMS ? ` + ${counted(sources.length - MOST_TERMS, "other")}` : "";
  return html`${name} = g(${gain} · (${sum}${rest} − ½)) = ${result}`;
}
