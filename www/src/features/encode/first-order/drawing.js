// A first-order network over one step. The input opens no gates here: it holds off every unit
// but those of its own symbol.
/** @import { FullSession } from "../../../session.js" */
/** @import { Size } from "../../../ui/sized.js" */
/** @import { Layout } from "../network-layout.js" */
import { nothing, svg } from "lit";
import { isOn, neuron } from "../../../ui/neuron.js";
import { level, shortened, visible } from "../../../ui/phrases.js";
import { BANDS_HEIGHT } from "../bands.js";
import { feedback, layers, nameLabel } from "../network-drawing.js";
import { layOut, namedUnits } from "../network-layout.js";
import { drawWire } from "../network-weights.js";

/** A fainter signal than this is a unit that is off, and would only clutter the wires. */
const LEAST_DRAWN_SIGNAL = 0.1;
const LAMP_HEIGHT = 17;
/** A lamp narrower than this has no room for its symbol. */
const LEAST_LETTERED_LAMP = 13;
/** A narrower cell has room only for "clk". */
const ROOM_FOR_CLOCK = 36;

/** @param {number} value An LSTM’s may be just under 0. */
const twoPlaces = (value) => value.toFixed(2).replace("-0.00", "0.00");

/**
 * @param {FullSession} session
 * @param {Size} size
 */
export function drawFirstOrder(session, { width, height }) {
  const { playback, jobs, model } = session;
  const { firstOrder } = jobs;
  const { step } = playback;
  const [now, before] = [firstOrder.levelsAt(step), firstOrder.levelsAt(Math.max(step - 1, 0))];
  const hidden = firstOrder.units - 1;
  // This figure has no bands under it.
  const layout = layOut({ width, height: height + BANDS_HEIGHT }, hidden);
  if (!now || !before || layout.cell <= 0) return nothing;
  const states = model.namesWithin(layout.letters);
  const names = [
    ...firstOrder.wiring.entries.map(([state]) => states[state]),
    layout.cell < ROOM_FOR_CLOCK ? "clk" : "clock",
  ];
  const symbol = model.tape.symbols[step - 1];
  return svg`<g class="network first-order">
    ${layers({ moment: { step }, layout })} ${feedback(layout)}
    ${wires(session, layout, before, symbol)} ${lamps(session, layout, symbol)}
    ${row(layout, before, names, false)} ${row(layout, now, names, true)}
    ${acceptingRings(session, layout)} ${output(layout, now[hidden], hidden)}
  </g>`;
}

/**
 * @param {FullSession} session
 * @param {Layout} layout
 * @param {Float64Array} before
 * @param {number | undefined} symbol
 */
function wires({ jobs }, { x, upper, radius, wiresTo }, before, symbol) {
  const { entries, sources } = jobs.firstOrder.wiring;
  const clock = entries.length;
  return entries.map(([, own], unit) => {
    const wire = (/** @type {number} */ source) => {
      const path = `M${x(source)} ${upper + radius}L${x(unit)} ${wiresTo - LAMP_HEIGHT}`;
      // Before the first symbol every unit is at ½, and it is the biases that act.
      const signal = own === symbol && isOn(before[clock]) ? before[source] : 0;
      return drawWire(path, signal, LEAST_DRAWN_SIGNAL);
    };
    const kind = symbol === undefined || own === symbol ? "" : "shut";
    return svg`<g class=${kind}>${Array.from(sources[unit], wire)}</g>`;
  });
}

/**
 * Each unit's own symbol, which is lit while it is the input.
 * @param {FullSession} session
 * @param {Layout} layout
 * @param {number | undefined} symbol
 */
function lamps({ jobs, model }, { x, cell, wiresTo, inputAt }, symbol) {
  const width = Math.min(cell - 2, 34);
  const middle = wiresTo - LAMP_HEIGHT / 2;
  const letters = Math.max(1, Math.floor(width / 8));
  const lamp = (/** @type {[number, number]} */ [, own], /** @type {number} */ unit) => {
    const text = shortened(visible(model.alphabet[own]), letters);
    const label = svg`<text class="mono middle" font-size="12" x=${x(unit)} y=${middle}>${text}</text>`;
    return svg`<g class=${own === symbol ? "open" : ""}>
      <rect class="lamp" x=${x(unit) - width / 2} y=${wiresTo - LAMP_HEIGHT}
        width=${Math.max(width, 1)} height=${LAMP_HEIGHT} rx="3" />
      ${width < LEAST_LETTERED_LAMP ? nothing : label}
    </g>`;
  };
  return svg`<text class="heading middle" x=${inputAt} y=${middle}>input</text>
    ${jobs.firstOrder.wiring.entries.map(lamp)}`;
}

/**
 * @param {Layout} layout
 * @param {Float64Array} levels
 * @param {string[]} names
 * @param {boolean} isNow
 */
function row(layout, levels, names, isNow) {
  const { x, upper, lower, radius, outputRadius, showsValues } = layout;
  const onFirst = [...names.keys()].sort((a, b) => Number(isOn(levels[b])) - Number(isOn(levels[a])));
  const named = namedUnits(onFirst, names, layout);
  return names.map((name, unit) => {
    const value = svg`<text class="value middle" y=${outputRadius + 26}>${twoPlaces(levels[unit])}</text>`;
    return svg`<g class="unit ${isOn(levels[unit]) ? "high" : ""}"
      transform="translate(${x(unit)} ${isNow ? lower : upper})">
      ${neuron(Math.max(0, levels[unit]), radius)}
      ${named.has(unit) ? nameLabel(name, layout, isNow) : nothing}
      ${isNow && showsValues ? value : nothing}
    </g>`;
  });
}

/**
 * Marks the units that y adds up, as accepting states are marked.
 * @param {FullSession} session
 * @param {Layout} layout
 */
function acceptingRings({ jobs }, { x, lower, radius }) {
  const { entries, sources } = jobs.firstOrder.wiring;
  const ring = (/** @type {number} */ unit) =>
    svg`<circle class="accepting" cx=${x(unit)} cy=${lower} r=${0.72 * radius} />`;
  return Array.from(sources[entries.length], ring);
}

/**
 * @param {Layout} layout
 * @param {number} y
 * @param {number} unit
 */
function output({ x, right, lower, outputRadius }, y, unit) {
  const tip = x(unit) - outputRadius - 1;
  return svg`<path class="feedback" d="M${right + 3} ${lower}H${tip - 6}" />
    <path class="feedback-head" d="M${tip} ${lower}l-9 -4.5v9z" />
    <g class="unit output" transform="translate(${x(unit)} ${lower})">
      ${neuron(y, outputRadius)}
      <text class="name middle" y=${outputRadius + 10}>y</text>
      <text class="value middle" y=${outputRadius + 26}>${level(y)}</text>
    </g>`;
}
