// The one-hot input, and the weights that it opens. Each symbol has a line across the weights, with
// a gate on each of its own.
/** @import { Scene } from "./network-drawing.js" */
import { nothing, svg } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { shortened, textWidth, visible } from "../../ui/phrases.js";

/** With more weights than this, those that are shut are left out. */
const MOST_WEIGHTS_WITH_SHUT = 90;
const LAMP_FONT = 13;
/** Low enough for a leak to show. */
const LEAST_DRAWN_SIGNAL = 0.02;
const LEAST_SIGNAL_THAT_PULSES = 0.3;

/** @param {Scene} scene */
export function drawWeights(scene) {
  const { session, moment, layout } = scene;
  const { model } = session;
  const { wiresFrom, wiresTo, inputAt } = layout;
  const lamps = Math.min(layout.lamps, model.alphabet.length);
  // Of a large alphabet, a few symbols around the present one are shown.
  const present = moment.symbol ?? model.tape.symbols[0] ?? 0;
  const first = Math.min(Math.floor(present / lamps) * lamps, model.alphabet.length - lamps);
  const symbols = Array.from({ length: lamps }, (_, index) => first + index);
  const count = symbols.reduce((sum, symbol) => sum + model.weights(symbol).length / 2, 0);
  const gap = Math.min(30, (wiresTo - wiresFrom) / lamps);
  const heightOf = (/** @type {number} */ index) =>
    (wiresFrom + wiresTo) / 2 + (index - (lamps - 1) / 2) * gap;
  const lane = (/** @type {number} */ symbol, /** @type {number} */ index) => {
    const shift = (index - (lamps - 1) / 2) * Math.min(7, layout.radius / Math.max(2, lamps - 1));
    const hasWeights = symbol === present || count <= MOST_WEIGHTS_WITH_SHUT;
    return drawLane(scene, { symbol, y: heightOf(index), shift, hasWeights });
  };
  const lanes = symbols.map(lane);
  // The open weights go on top.
  lanes.push(...lanes.splice(symbols.indexOf(present), 1));
  const hidden = model.alphabet.length - lamps;
  const heading = (/** @type {number} */ y, /** @type {string} */ text) =>
    svg`<text class="heading middle" x=${inputAt} y=${y}>${text}</text>`;
  return [
    hidden ? heading(heightOf(lamps - 1) + 18, `${hidden} more`) : nothing,
    lamps ? heading(heightOf(0) - 18, "input") : nothing,
    lanes,
    gateKey(layout),
  ];
}

/** @param {Scene["layout"]} layout */
function gateKey({ right, upper }) {
  const entry = (/** @type {string} */ state, /** @type {number} */ y) =>
    svg`<g class=${state}><rect class="gate" x=${right + 10} y=${y - 3.5} width="7" height="7" /></g>
      <text class="heading" x=${right + 21} y=${y}>${state}</text>`;
  return svg`<text class="heading" x=${right + 10} y=${upper - 26}>gates</text>
    ${entry("open", upper - 11)}${entry("shut", upper + 4)}`;
}

/**
 * @param {Scene} scene
 * @param {{ symbol: number, y: number, shift: number, hasWeights: boolean }} lane
 */
function drawLane(scene, { symbol, y, shift, hasWeights }) {
  const { session, moment, layout, names, isAnimated } = scene;
  const isOpen = symbol === moment.symbol;
  const wires = hasWeights ? wiresOf(scene, symbol, y, shift) : [];
  const text = shortened(visible(session.model.alphabet[symbol]), layout.symbolLength);
  const width = Math.max(22, textWidth(text, LAMP_FONT) + 4);
  const middle = layout.inputAt;
  const gate = Math.max(2, Math.min(3.5, layout.cell / 7));
  const pulses = wires
    .filter(({ signal }) => isAnimated && signal > LEAST_SIGNAL_THAT_PULSES)
    .map(({ path }) => svg`<path class="pulse" pathLength="1" d=${path} />`);
  const gates = wires.map(
    ({ gateAt }) =>
      svg`<rect class="gate" x=${gateAt - gate} y=${y - gate} width=${2 * gate} height=${2 * gate} />`,
  );
  const closed = moment.step ? "shut" : "waiting";
  return svg`<g class="lane ${isOpen ? "open" : closed}">
    <path class="gate-line" d="M${middle} ${y}H${layout.x(names.length)}" />
    ${wires.map(dimmableWire)} ${gates}
    <rect class="lamp" x=${middle - width / 2} y=${y - 9.5} width=${width} height="19" rx="4" />
    <text class="mono middle" font-size=${LAMP_FONT} x=${middle} y=${y}>${text}</text>
    ${keyed(moment.step, svg`<g>${pulses}</g>`)}
  </g>`;
}

/**
 * @param {Scene} scene
 * @param {number} symbol
 * @param {number} gateHeight
 * @param {number} shift Keeps apart the weights that different symbols have between the same two units.
 */
function wiresOf({ session, moment, layout, names, pointed }, symbol, gateHeight, shift) {
  const weights = session.model.weights(symbol);
  const signals = symbol === moment.symbol ? moment.before?.values : undefined;
  const { x, upper, lower, radius, outputRadius } = layout;
  return Array.from({ length: weights.length / 2 }, (_, index) => {
    const [unit, source] = weights.subarray(2 * index);
    const [from, to] = [x(source) + shift, x(unit) + shift];
    const [top, bottom] = [upper + radius, lower - (unit < names.length ? radius : outputRadius)];
    return {
      path: `M${from} ${top}L${to} ${bottom}`,
      gateAt: from + ((to - from) * (gateHeight - top)) / (bottom - top),
      signal: signals?.[source] ?? 0,
      isDimmed: pointed !== undefined && pointed !== unit,
    };
  });
}

/** @param {ReturnType<typeof wiresOf>[number]} wire */
const dimmableWire = ({ path, signal, isDimmed }) =>
  svg`<g class=${isDimmed ? "dimmed" : ""}>${drawWire(path, signal, LEAST_DRAWN_SIGNAL)}</g>`;

/**
 * A weight, drawn the bolder the stronger the signal that it carries.
 * @param {string} path
 * @param {number} signal
 * @param {number} least No signal up to this is drawn.
 */
export function drawWire(path, signal, least) {
  const lit = svg`<path class="signal" d=${path} stroke-width=${1.5 + 2.5 * signal} opacity=${signal} />`;
  return svg`<path class="weight" d=${path} />${signal > least ? lit : nothing}`;
}
