// The weights of a second-order network in training, as a matrix for each symbol.
/** @import { SoftmaxSnapshot } from "#core" */
/** @import { Size } from "../../ui/sized.js" */
import { nothing, svg } from "lit";
import { table } from "../../ui/table.js";
import { shortened, textWidth, visible } from "../../ui/phrases.js";
import { packSquares } from "./squares.js";

/** The room around each matrix, for its name and its axes. */
const MARGIN = { left: 20, right: 10, top: 24, bottom: 20 };
/** Weights are drawn in this many shades, each as one path, which keeps the replay smooth. */
const SHADES = 5;
const SMALLEST_CELL = 2.5;

/** @param {Float32Array} links */
function* linksOf(links) {
  for (let at = 0; at < links.length; at += 3)
    yield { from: links[at], to: links[at + 1], weight: links[at + 2] };
}

/**
 * @param {SoftmaxSnapshot} snapshot
 * @param {string[]} alphabet
 * @returns {(size: Size) => unknown}
 */
export const matrixDrawing =
  ({ units, links }, alphabet) =>
  ({ width, height }) => {
    const [beside, around] = [MARGIN.left + MARGIN.right, MARGIN.top + MARGIN.bottom];
    const { across, side } = packSquares(links.length, { width, height }, { width: beside, height: around });
    if (side <= 0) return nothing;
    const spacing = side / units;
    const cell = Math.max(SMALLEST_CELL, spacing).toFixed(1);
    const left = (width - across * (side + beside)) / 2 + MARGIN.left;
    const top = (height - Math.ceil(links.length / across) * (side + around)) / 2 + MARGIN.top;
    const matrix = (/** @type {Float32Array} */ own, /** @type {number} */ symbol) => {
      const paths = Array(SHADES).fill("");
      for (const { from, to, weight } of linksOf(own))
        paths[Math.min(SHADES - 1, Math.floor(weight * SHADES))] +=
          `M${(to * spacing).toFixed(1)} ${(from * spacing).toFixed(1)}h${cell}v${cell}h-${cell}z`;
      const name = shortened(visible(alphabet[symbol] ?? ""), Math.floor(side / textWidth("m", 13)) - 3);
      const x = left + (symbol % across) * (side + beside);
      const y = top + Math.floor(symbol / across) * (side + around);
      const shapes = paths.map(
        (path, shade) => svg`<path class="above-zero" opacity=${(shade + 1) / SHADES} d=${path} />`,
      );
      return svg`<g transform="translate(${x} ${y})">
        <text class="mono middle" font-size="13" x=${side / 2} y="-11">on ${name}</text>
        ${shapes}
        <path class="map-edge" d="M0 0h${side}v${side}H0z" />
        <text class="heading middle" x=${side / 2} y=${side + 10}>to unit</text>
        <text class="heading middle" transform="translate(-10 ${side / 2}) rotate(-90)">from unit</text>
      </g>`;
    };
    return svg`<g>${links.map(matrix)}</g>`;
  };

/**
 * @param {SoftmaxSnapshot} snapshot
 * @param {string[]} alphabet
 */
export function linkTable({ links }, alphabet) {
  const rows = links.flatMap((own, symbol) =>
    Array.from(linksOf(own), ({ from, to, weight }) => [alphabet[symbol], from, to, weight.toFixed(2)]),
  );
  return table(
    "Weights of 0.1 and more",
    ["Symbol", "From unit", "To unit", "Weight"],
    rows.length,
    (index) => rows[index],
  );
}
