// A grid as a picture for a file, which the first view does without.
/** @import { GridSpec } from "./grid.js" */
import { nothing, svg } from "lit";
import { HEAD, SHADES, drawGrid, measure } from "./grid.js";

/**
 * The grid at a size where each name of a drawable automaton has room.
 * @param {GridSpec} spec
 */
export function gridPicture(spec) {
  const height = HEAD + 4 + Math.min(1200, 20 * spec.rows);
  const { left } = measure(spec, { width: 0, height }, Infinity);
  const size = { width: left + 10 + Math.min(1600, 26 * spec.columns), height };
  const cells = drawGrid({ ...spec, row: undefined, column: undefined }, size, Infinity);
  return { content: svg`${cells}${spec.mark ? nothing : scaleKey(left, height + 8)}` };
}

/**
 * @param {number} x
 * @param {number} y
 */
function scaleKey(x, y) {
  const swatch = (/** @type {unknown} */ _, /** @type {number} */ shade) =>
    svg`<rect class="lit" x=${12 + 4 * shade} width="4" height="10" opacity=${shade / SHADES} />`;
  return svg`<g transform="translate(${x} ${y})">
    <text y="5">0</text><rect class="unlit" x="12" width=${4 * (SHADES + 1)} height="10" />
    ${Array.from({ length: SHADES + 1 }, swatch)}<text x=${20 + 4 * SHADES} y="5">1</text>
  </g>`;
}
