// A strip from 0 to 1 with a dot for each unit, and the bands that keep off and on apart.
/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
import { nothing, svg } from "lit";
import { STANDINGS } from "../../engine/tape.js";
import { atLeast, atMost } from "../../ui/phrases.js";

export const BANDS_HEIGHT = 58;
const [TOP, THICKNESS, LEFT, RIGHT] = [17, 24, 72, 12];
const TICKS = [0, 0.01, 0.1, 0.5, 0.9, 0.99, 1];
/** The widths that the two optional labels need. */
const ROOM_FOR_FORBIDDEN = 70;
const ROOM_FOR_NOTE = 420;
/** Units take turns among this many heights, so that those of one value do not hide each other. */
const LANES = 7;

/**
 * Where a value lies on the strip, from 0 to 1. A cube root stretches both ends, where the leaks are.
 * @param {number} value
 */
const stretched = (value) => (value <= 0.5 ? Math.cbrt(2 * value) / 2 : 1 - Math.cbrt(2 - 2 * value) / 2);

/**
 * @param {Session} session
 * @param {Moment} moment
 * @param {number} width
 */
export function drawBands({ model, ui }, moment, width) {
  const [low, high] = model.network?.bands ?? [0, 1];
  const x = (/** @type {number} */ value) => LEFT + stretched(value) * (width - LEFT - RIGHT);
  if (x(1) <= x(0)) return nothing;
  const zone = (/** @type {string} */ kind, /** @type {number} */ from, /** @type {number} */ to) =>
    svg`<rect class="zone ${kind}" x=${x(from)} y=${TOP} width=${x(to) - x(from)} height=${THICKNESS} />`;
  const tick = (/** @type {number} */ value) =>
    svg`<path class="tick" d="M${x(value)} ${TOP + THICKNESS}v3" />
      <text class="heading middle" x=${x(value)}
        y=${TOP + THICKNESS + 10}>${value === 0.5 ? "½" : value}</text>`;
  const forbidden = svg`<text class="middle" x=${(x(low) + x(high)) / 2}
    y=${TOP + THICKNESS / 2}>forbidden</text>`;
  const note = svg`<text class="heading middle" x=${x(0.5)} y="8">the ends of the scale are stretched</text>`;
  return svg`<g class="bands">
    <text class="heading" x="6" y=${TOP + 5}>a dot for</text>
    <text class="heading" x="6" y=${TOP + 19}>each unit</text>
    ${zone("forbidden", low, high)} ${zone("allowed", 0, low)} ${zone("allowed", high, 1)}
    <text x=${x(0)} y="8">off: ≤ ${atMost(low)}</text>
    ${x(high) - x(low) > ROOM_FOR_FORBIDDEN ? forbidden : nothing}
    ${x(1) - x(0) > ROOM_FOR_NOTE ? note : nothing}
    <text class="end" x=${x(1)} y="8">on: ≥ ${atLeast(high)}</text>
    ${TICKS.map(tick)} ${dots(moment, x, ui.pointed)}
  </g>`;
}

/**
 * @param {Moment} moment
 * @param {(value: number) => number} x
 * @param {number | undefined} pointed
 */
function dots({ now: { values, standings } }, x, pointed) {
  const lanes = Math.min(LANES, values.length);
  /** @type {Map<number, number>} For each spot, the unit that stands for all there. */
  const spots = new Map();
  values.forEach((value, unit) => {
    const spot = Math.round(x(value)) * lanes + (unit % lanes);
    const other = spots.get(spot);
    if (other === undefined || unit === pointed || (other !== pointed && standings[unit] > standings[other]))
      spots.set(spot, unit);
  });
  return [...spots.values()].map((unit) => {
    const y = TOP + 4 + (((unit % lanes) + 0.5) / lanes) * (THICKNESS - 8);
    const kind = `dot ${STANDINGS[standings[unit]]} ${unit === pointed ? "pointed" : ""}`;
    return svg`<circle class=${kind} cx=${x(values[unit])} cy=${y} r=${unit === pointed ? 5.5 : 3.6} />`;
  });
}
