// Labels beside a network's outputs: as bars if there are two classes, as in the paper, and otherwise
// as names.
/** @import { Comparison } from "#core" */
/** @import { Size } from "../../ui/sized.js" */
import { nothing, svg } from "lit";
import { shortened, textWidth } from "../../ui/phrases.js";

const MARGIN = { left: 58, right: 10, top: 26, bottom: 34 };
const NAME_SIZE = 12;

/**
 * @typedef {object} Strip
 * @property {Comparison[]} rows
 * @property {string[]} outputs The classes.
 * @property {(output: string) => string} named
 * @property {boolean} isTrace
 */

/** @type {(count: number, size: Size) => number} */
const columnWidth = (count, { width }) => (width - MARGIN.left - MARGIN.right) / count;

/** @type {(x: number, count: number, size: Size) => number} */
export const columnAt = (x, count, size) => Math.floor((x - MARGIN.left) / columnWidth(count, size));

/**
 * The width at which no name is cut short.
 * @param {Strip} strip
 */
export function widthFor({ rows, outputs, isTrace }) {
  const names = [...(outputs.length > 2 ? outputs : []), ...(isTrace ? rows.map(({ input }) => input) : [])];
  const widest = Math.max(24, ...names.map((name) => 8 + textWidth(name, NAME_SIZE)));
  return MARGIN.left + MARGIN.right + widest * rows.length;
}

/**
 * A bar goes up for the second class and down for the first. The network's is as long as it is sure.
 * @param {Strip} strip
 * @param {number} column
 * @param {number} bottom
 */
function bars({ rows, outputs, named }, column, bottom) {
  const [middle, reach] = [(MARGIN.top + bottom) / 2, (bottom - MARGIN.top) / 2];
  /** @type {(kind: string, x: number, value: number) => unknown} */
  const bar = (kind, x, value) =>
    svg`<rect class=${kind} x=${x} y=${middle - reach * Math.max(0, value)}
      width=${0.36 * column} height=${Math.max(1, reach * Math.abs(value))} />`;
  const pair = (/** @type {Comparison} */ { observed, agreement }, /** @type {number} */ at) => {
    const side = observed === outputs[1] ? 1 : -1;
    return svg`${bar("label-bar", (at + 0.1) * column, side)}
      ${bar("network-bar", (at + 0.52) * column, side * agreement)}`;
  };
  const [down, up] = outputs.map((output) => shortened(named(output), 7));
  return svg`<path class="map-edge" d="M0 ${middle}h${column * rows.length}" /> ${rows.map(pair)}
    <text class="heading end" x="-6" y=${MARGIN.top + 6}>${up}</text>
    <text class="heading end" x="-6" y=${bottom - 6}>${down}</text>
    <rect class="label-bar" y="6" width="10" height="10" /><text class="heading" x="15" y="11">label</text>
    <rect class="network-bar" x="62" y="6" width="10" height="10" />
    <text class="heading" x="77" y="11">network’s output</text>`;
}

/**
 * Names too long for a column are turned on their side.
 * @param {Strip} strip
 * @param {number} column
 * @param {number} bottom
 */
function cells({ rows, outputs }, column, bottom) {
  const tall = (bottom - 4) / 2;
  const isTurned = outputs.some((output) => textWidth(output, NAME_SIZE) > column - 2) && tall > column;
  const letters = Math.max(2, Math.floor(((isTurned ? tall : column) - 4) / textWidth("m", NAME_SIZE)));
  /** @type {(output: string, x: number, y: number, isWrong: boolean) => unknown} */
  const box = (output, x, y, isWrong) => {
    const transform = `translate(${x + column / 2} ${y + tall / 2 - 1}) rotate(${isTurned ? -90 : 0})`;
    return svg`<rect class="output-cell ${isWrong ? "misjudged" : ""}" x=${x + 0.5} y=${y}
        width=${Math.max(1, column - 1)} height=${Math.max(1, tall - 2)} rx="3" />
      <text class="mono middle ${isWrong ? "inverse" : ""}" font-size=${Math.min(NAME_SIZE, column - 2)}
        transform=${transform}>${shortened(output, letters)}</text>`;
  };
  const pair = (/** @type {Comparison} */ { observed, produced }, /** @type {number} */ at) =>
    svg`${box(observed, at * column, 4, false)}
      ${box(produced, at * column, 4 + tall, observed !== produced)}`;
  return svg`${rows.map(pair)}
    <text class="heading end" x="-4" y=${4 + tall / 2}>label</text>
    <text class="heading end" x="-4" y=${4 + 1.5 * tall}>network</text>`;
}

/**
 * @param {Strip} strip
 * @param {Size} size
 */
export function drawOutputs(strip, size) {
  const { rows, outputs, isTrace } = strip;
  const column = columnWidth(rows.length, size);
  const bottom = size.height - MARGIN.bottom;
  if (!rows.length || column <= 2 || bottom <= MARGIN.top) return nothing;
  const namesInputs = isTrace && rows.every(({ input }) => textWidth(input, NAME_SIZE) < column);
  const under = (/** @type {Comparison} */ { input, observed, produced }, /** @type {number} */ at) =>
    svg`<g transform="translate(${(at + 0.5) * column} ${bottom})">
      ${observed === produced ? nothing : svg`<text class="middle" y="9">✗</text>`}
      ${namesInputs ? svg`<text class="mono middle" font-size=${NAME_SIZE} y="24">${input}</text>` : nothing}
    </g>`;
  const axis = isTrace ? "one step after another" : "words, from shorter to longer";
  const axisLabel = namesInputs
    ? svg`<text class="heading end" x="-6" y=${bottom + 24}>input</text>`
    : svg`<text class="heading middle" x=${(column * rows.length) / 2} y=${bottom + 24}>${axis} →</text>`;
  return svg`<g transform="translate(${MARGIN.left} 0)">
    ${(outputs.length === 2 ? bars : cells)(strip, column, bottom)} ${rows.map(under)}
    ${axisLabel}
  </g>`;
}
