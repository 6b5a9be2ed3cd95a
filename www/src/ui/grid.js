// Rows and columns of activations: the heat map and the matrices.
/** @import { Point, Size } from "./sized.js" */
import { nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { drawing } from "./drawing.js";
import { isOn } from "./neuron.js";
import { textWidth } from "./phrases.js";

/**
 * @typedef {object} GridSpec
 * @property {string} label
 * @property {unknown[]} keys The cells are drawn again when one of these changes.
 * @property {number} rows
 * @property {number} columns
 * @property {(row: number, length: number) => string} rowName In about that many characters.
 * @property {(column: number, length: number) => string} columnName
 * @property {(put: (row: number, column: number, value: number, isWrong?: boolean) => void) => void} cells
 *   Gives those that are not empty.
 * @property {string} [mark] Text for every cell that is not empty.
 * @property {number} [row] The row to outline.
 * @property {number} [column] The column to outline.
 * @property {(row: number, column: number) => unknown} describe
 * @property {(row: number | undefined) => void} onPoint
 * @property {(column: number) => void} [onPick]
 */

const [FONT, NAME_LENGTH] = [12, 8];
export const HEAD = 18;
const LARGEST_CELL = 44;
/** Smaller cells share a patch of this size, which shows the largest of them. */
const SMALLEST_PATCH = 3;
/** Each shade is one path, which keeps a large grid quick. One more stands for the wrong cells. */
export const SHADES = 20;
/** In a matrix, a weight that carries nothing must still show. */
const IDLE_OPACITY = 0.3;
/** In a fine matrix, up to this many entries that carry a signal get a dot that can be found. */
const MOST_DOTS = 200;
/** A cell with a higher value is too dark for dark text. */
const DARK_CELL = 0.6;
/** Smaller cells would be hidden by the lines between them. */
const LEAST_RULED_CELL = 7;
/** The width of the columns' names is estimated from about this many of them. */
const SAMPLED_NAMES = 60;

/**
 * Evenly spread indices, as many as have room, ending with the last: that row is the output unit.
 * @param {number} count
 * @param {number} stride
 */
const spaced = (count, stride) =>
  Array.from({ length: Math.ceil(count / stride) }, (_, index) => count - 1 - index * stride);

/**
 * @param {GridSpec} spec
 * @param {Size} size
 * @param {number} nameLength
 */
export function measure({ rows, columns, rowName }, size, nameLength) {
  const height = Math.min((size.height - HEAD - 4) / rows, LARGEST_CELL);
  const namedRows = spaced(rows, Math.ceil((height < FONT - 1 ? FONT + 3 : FONT - 1) / height));
  const left = 12 + Math.max(...namedRows.map((row) => textWidth(rowName(row, nameLength), FONT)));
  return { left, height, namedRows, width: Math.min((size.width - left - 10) / columns, 1.5 * LARGEST_CELL) };
}

/** @typedef {ReturnType<typeof measure>} Cell */

/**
 * @param {GridSpec} spec
 * @param {Cell} cell
 */
function patches({ rows, columns, cells, mark }, cell) {
  const across = Math.max(1, Math.min(columns, Math.floor((columns * cell.width) / SMALLEST_PATCH)));
  const down = Math.max(1, Math.min(rows, Math.floor((rows * cell.height) / SMALLEST_PATCH)));
  const shades = new Int8Array(across * down).fill(-1);
  cells((row, column, value, isWrong) => {
    const patch = Math.floor((row * down) / rows) * across + Math.floor((column * across) / columns);
    shades[patch] = Math.max(shades[patch], isWrong ? SHADES + 1 : Math.round(value * SHADES));
  });
  const paths = Array(SHADES + 2).fill("");
  shades.forEach((shade, patch) => {
    if (shade >= (mark ? 0 : 1)) paths[shade] += `M${patch % across} ${Math.floor(patch / across)}h1v1h-1z`;
  });
  const least = mark ? IDLE_OPACITY : 0;
  const shape = (/** @type {string} */ path, /** @type {number} */ shade) =>
    svg`<path class=${shade > SHADES ? "misjudged" : "lit"} d=${path}
      opacity=${Math.min(1, least + ((1 - least) * shade) / SHADES)} />`;
  return svg`<g shape-rendering="crispEdges"
    transform="scale(${(columns * cell.width) / across} ${(rows * cell.height) / down})">
    <rect class=${mark ? "blank" : "unlit"} width=${across} height=${down} />
    ${paths.map((path, shade) => (path ? shape(path, shade) : nothing))}
  </g>`;
}

/**
 * @param {GridSpec} spec
 * @param {Cell} cell
 */
function rules({ rows, columns }, { width, height }) {
  const isRuled = Math.min(width, height) >= LEAST_RULED_CELL;
  let path = "";
  for (let row = 0; row <= rows; row += isRuled ? 1 : rows) path += `M0 ${row * height}h${columns * width}`;
  for (let column = 0; column <= columns; column += isRuled ? 1 : columns)
    path += `M${column * width} 0v${rows * height}`;
  return svg`<path class="rules" d=${path} />`;
}

/**
 * @param {GridSpec} spec
 * @param {Cell} cell
 */
function marks({ cells, mark }, { width, height }) {
  /** @type {unknown[]} */
  const texts = [];
  const isFine = Math.min(width, height) < FONT;
  if (isFine && !mark) return texts;
  cells((row, column, value, isWrong) => {
    const [x, y] = [(column + 0.5) * width, (row + 0.5) * height];
    if (isFine && isOn(value) && texts.length < MOST_DOTS)
      texts.push(svg`<circle class="dot high" cx=${x} cy=${y} r="4" />`);
    if (isFine || (!isWrong && !mark)) return;
    const kind = isWrong || value > DARK_CELL ? "middle inverse" : "middle";
    texts.push(svg`<text class=${kind} x=${x} y=${y}>${isWrong ? "✗" : mark}</text>`);
  });
  return texts;
}

/**
 * @param {GridSpec} spec
 * @param {Cell} cell
 * @param {number} nameLength
 */
function names({ columns, rowName, columnName, mark }, { width, height, namedRows }, nameLength) {
  const samples = spaced(columns, Math.ceil(columns / SAMPLED_NAMES));
  const room =
    (mark ? 10 : 3) + Math.max(...samples.map((column) => textWidth(columnName(column, nameLength), FONT)));
  // Whole names stand upright, where any length has room.
  const isUpright = nameLength === Infinity && room > width;
  const columnText = (/** @type {number} */ column) => {
    const x = (column + 0.5) * width;
    if (isUpright)
      return svg`<text transform="translate(${x} -4) rotate(-90)">${columnName(column, nameLength)}</text>`;
    const isCut = x + room / 2 > columns * width + 10;
    return isCut
      ? nothing
      : svg`<text class="middle" x=${x} y=${-HEAD / 2}>${columnName(column, nameLength)}</text>`;
  };
  return [
    namedRows.map(
      (row) => svg`<text class="end" x="-4" y=${(row + 0.5) * height}>${rowName(row, nameLength)}</text>`,
    ),
    spaced(columns, Math.ceil((isUpright ? FONT : room) / width)).map(columnText),
  ];
}

/**
 * @param {GridSpec} spec
 * @param {Size} size
 * @param {number} nameLength
 */
export function drawGrid(spec, size, nameLength) {
  const { rows, columns, row, column } = spec;
  const cell = measure(spec, size, nameLength);
  const { left, width, height } = cell;
  if (width <= 0 || height <= 0) return nothing;
  /** @type {(...box: number[]) => unknown} */
  const outline = (x, y, across, down) =>
    svg`<rect class="outline" x=${x} y=${y} width=${across} height=${down} />`;
  const content = () => [
    patches(spec, cell),
    rules(spec, cell),
    marks(spec, cell),
    names(spec, cell, nameLength),
  ];
  return svg`<g class="grid mono" font-size=${FONT} transform="translate(${left} ${HEAD})">
    ${guard([...spec.keys, size], content)}
    ${row === undefined || row >= rows ? nothing : outline(0, row * height, columns * width, height)}
    ${column === undefined ? nothing : outline(column * width, 0, width, rows * height)}
  </g>`;
}

/**
 * @param {GridSpec} spec
 * @param {Point | undefined} point
 * @param {Size} size
 */
function cellAt(spec, point, size) {
  if (!point) return undefined;
  const { left, width, height } = measure(spec, size, NAME_LENGTH);
  const [row, column] = [Math.floor((point.y - HEAD) / height), Math.floor((point.x - left) / width)];
  return row >= 0 && row < spec.rows && column >= 0 && column < spec.columns ? { row, column } : undefined;
}

/** @param {GridSpec} spec */
export const grid = (spec) =>
  drawing({
    label: `${spec.label}. Its menu gives the values as a table.`,
    draw: (size) => drawGrid(spec, size, NAME_LENGTH),
    onPoint: (point, size) => spec.onPoint(cellAt(spec, point, size)?.row),
    describe(point, size) {
      const cell = cellAt(spec, point, size);
      return cell && spec.describe(cell.row, cell.column);
    },
    onPick(point, size) {
      const cell = cellAt(spec, point, size);
      if (cell) spec.onPick?.(cell.column);
    },
  });
