// The network over one step: the state before, the weights that the input opens, the state after and y.
/** @import { Session } from "../../session.js" */
/** @import { Steps } from "#small-core" */
/** @import { Moment } from "../../engine/tape.js" */
/** @import { Size } from "../../ui/sized.js" */
/** @import { Layout } from "./network-layout.js" */
import { nothing, svg } from "lit";
import { STANDINGS } from "../../engine/tape.js";
import { drawing } from "../../ui/drawing.js";
import { level } from "../../ui/phrases.js";
import { BANDS_HEIGHT, drawBands } from "./bands.js";
import { unitName } from "./matrices.js";
import { NAME_FONT, layOut, namedUnits } from "./network-layout.js";
import { drawWeights } from "./network-weights.js";
import { neuron } from "../../ui/neuron.js";

/** Above this many steps a second there is no time to see a signal travel. */
const FASTEST_ANIMATED = 8;
const MARKS = { low: "", high: "", forbidden: "!", wrong: "✗" };

/**
 * @typedef {object} Scene
 * @property {Session} session
 * @property {Moment} moment
 * @property {Layout} layout
 * @property {string[]} names
 * @property {number} [pointed]
 * @property {boolean} [isAnimated]
 * @property {boolean} hasBands
 */

/**
 * @param {Session} session
 * @param {Moment} moment
 * @param {boolean} hasBands Without the strip of bands at the foot, the rest takes its room.
 */
export function networkDrawing(session, moment, hasBands) {
  const { model, playback, ui } = session;
  const states = model.states.length;
  const withBands = (/** @type {Size} */ size) =>
    hasBands ? size : { ...size, height: size.height + BANDS_HEIGHT };
  const isAnimated = playback.advanced && !(playback.playing && playback.speed > FASTEST_ANIMATED);
  /** @type {(point: { x: number, y: number } | undefined, size: Size) => number | undefined} */
  const unitAt = (point, size) => {
    const { left, right, cell } = layOut(size, states);
    if (!point || point.x < left || point.y > size.height - BANDS_HEIGHT) return undefined;
    return point.x >= right ? states : Math.floor((point.x - left) / cell);
  };
  return drawing({
    label: "The network’s neurons and weights. Its menu gives the values as a table.",
    draw(room) {
      const size = withBands(room);
      const layout = layOut(size, states);
      const names = model.namesWithin(layout.letters);
      return drawNetwork({ session, moment, layout, names, pointed: ui.pointed, isAnimated, hasBands }, size);
    },
    onPoint: (point, size) => ui.point(unitAt(point, withBands(size))),
  });
}

/**
 * @param {Scene} scene
 * @param {Size} size
 */
export function drawNetwork(scene, size) {
  const { session, moment, layout } = scene;
  if (layout.cell <= 0) return nothing;
  const { playing, speed } = session.playback;
  const bands = () => svg`<g transform="translate(0 ${size.height - BANDS_HEIGHT})">
    ${drawBands(session, moment, size.width)}
  </g>`;
  return svg`<g class="network" .style=${`--beat:${Math.min(0.9, playing ? 0.9 / speed : 0.6)}s`}>
    ${layers(scene)} ${feedback(layout)} ${drawWeights(scene)}
    <g class="before">${row(scene, moment.before ?? moment.now, "upper")}</g>
    <g class="now">${row(scene, moment.now, "lower")} ${outputUnit(scene)}</g>
    ${scene.hasBands ? bands() : nothing}
  </g>`;
}

/**
 * The boxes around the two rows, and what they are.
 * @param {{ moment: { step: number }, layout: Layout }} scene
 */
export function layers({ moment: { step }, layout }) {
  const { left, right, upper, lower, radius, outputRadius } = layout;
  const [top, bottom] = [upper - radius - 19, lower + outputRadius + 35];
  const box = (/** @type {number} */ from, /** @type {number} */ to) =>
    svg`<rect class="layer" x=${left - 3} y=${from} width=${right - left + 6} height=${to - from} rx="9" />`;
  const heading = (/** @type {number} */ y, /** @type {string} */ text) =>
    svg`<text class="heading middle" x=${(left + right) / 2} y=${y}>${text}</text>`;
  return [
    box(top, upper + radius + 4),
    box(lower - outputRadius - 4, bottom),
    heading(
      top - 9,
      step ? `hidden state one step ago, x[${step - 1}]` : "x[0], fed back for the first symbol",
    ),
    heading(bottom + 9, `hidden state now, x[${step}]`),
  ];
}

/** @param {Layout} layout */
export function feedback({ left, upper, lower, feedbackAt: far }) {
  const edge = left - 4;
  const loop = `M${edge} ${lower}H${far + 10}q-10 0 -10 -10V${upper + 10}q0 -10 10 -10H${edge - 7}`;
  return svg`<path class="feedback" d=${loop} />
    <path class="feedback-head" d="M${edge} ${upper}l-9 -4.5v9z" />
    <text class="heading middle"
      transform="translate(${far - 8} ${(upper + lower) / 2}) rotate(-90)">feedback</text>`;
}

/**
 * @param {Scene} scene
 * @param {Steps} steps
 * @param {"upper" | "lower"} which
 */
function row({ layout, names, pointed }, { values, standings }, which) {
  const { x, radius, outputRadius, showsValues } = layout;
  const isNow = which === "lower";
  const units = [...names.keys()];
  // Where not all names have room, those of the units that matter now come first.
  const interest = (/** @type {number} */ unit) => (unit === pointed ? STANDINGS.length : standings[unit]);
  const named = namedUnits(
    units.toSorted((a, b) => interest(b) - interest(a)),
    names,
    layout,
  );
  return units.map((unit) => {
    const standing = STANDINGS[standings[unit]];
    const value = `${showsValues ? values[unit].toFixed(2) : ""}${MARKS[standing]}`;
    return svg`<g class="unit ${standing} ${unit === pointed ? "pointed" : ""}"
      transform="translate(${x(unit)} ${layout[which]})">
      ${neuron(values[unit], radius)}
      ${named.has(unit) ? nameLabel(names[unit], layout, isNow) : nothing}
      ${isNow ? svg`<text class="value middle" y=${outputRadius + 26}>${value}</text>` : nothing}
    </g>`;
  });
}

/**
 * A unit's name, which stands above the upper row and below the lower one.
 * @param {string} name
 * @param {Layout} layout
 * @param {boolean} isNow
 */
export const nameLabel = (name, { radius, outputRadius }, isNow) =>
  svg`<text class="name mono middle" font-size=${NAME_FONT}
    y=${isNow ? outputRadius + 10 : -radius - 9}>${name}</text>`;

/** @param {Scene} scene */
function outputUnit({ session, moment, layout, names, pointed }) {
  const { x, lower, outputRadius } = layout;
  const unit = names.length;
  const standing = STANDINGS[moment.now.standings[unit]];
  return svg`<g class="unit output ${standing} ${unit === pointed ? "pointed" : ""}"
    transform="translate(${x(unit)} ${lower})">
    ${neuron(moment.output, outputRadius)}
    <text class="name middle" y=${outputRadius + 10}>${unitName(session.model, unit)}</text>
    <text class="value middle" y=${outputRadius + 26}>${level(moment.output)}${MARKS[standing]}</text>
  </g>`;
}
