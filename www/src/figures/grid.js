import { html, nothing } from "lit";
import { Derived } from "../state/derived.js";
import { shortened } from "../views/words.js";
import { SizedFigure, define } from "./sized.js";

/**
 * @typedef {object} GridSpec
 * @property {string} label
 * @property {unknown[]} keys The cells are drawn again when one of these changes.
 * @property {number} rows
 * @property {number} columns
 * @property {(row: number) => string} rowName
 * @property {(column: number) => string} columnName
 * @property {(put: (row: number, column: number, value: number, isWrong?: boolean) => void) => void} cells Gives the cells that are not empty.
 * @property {string} [mark] Text for every cell that is not empty.
 * @property {number} [row] The row to outline.
 * @property {number} [column] The column to outline.
 * @property {(row: number | undefined) => void} onPoint
 * @property {(column: number) => void} [onPick]
 */

const [LEFT, TOP, FONT] = [48, 18, 12];
const LARGEST_CELL = 44;
/** With more rows or columns than this, neighbours share a pixel, which shows the largest of them. */
const MOST_PIXELS = 240;

/** Rows and columns of activations on a canvas: the heat map and the matrices. */
class Grid extends SizedFigure {
  /** @override */
  static properties = { spec: {}, dark: {} };

  #drawing = new Derived();
  #pixels = document.createElement("canvas");

  constructor() {
    super();
    this.dark = false;
    this.spec = /** @type {GridSpec} */ ({});
  }

  get #cell() {
    const { rows, columns } = this.spec;
    return {
      x: Math.min((this.width - LEFT - 8) / columns, 1.5 * LARGEST_CELL),
      y: Math.min((this.height - TOP - 6) / rows, LARGEST_CELL),
    };
  }

  /** @param {MouseEvent} event */
  #under({ offsetX, offsetY }) {
    const [row, column] = [
      Math.floor((offsetY - TOP) / this.#cell.y),
      Math.floor((offsetX - LEFT) / this.#cell.x),
    ];
    return { row: row >= 0 && row < this.spec.rows ? row : undefined, column };
  }

  /** @override */
  render() {
    const { label, row, column, rows, columns, onPoint, onPick } = this.spec;
    const { x, y } = this.#cell;
    /** @type {(...box: number[]) => unknown} */
    const outline = (left, top, width, height) =>
      html`<i class="outline" .style=${`left:${left}px;top:${top}px;width:${width}px;height:${height}px`}></i>`;
    const point = (/** @type {PointerEvent} */ event) =>
      this.#under(event).row !== row && onPoint(this.#under(event).row);
    return html`<canvas role="img" aria-label="${label}. The Table button gives its values." @pointermove=${point} @pointerleave=${() => onPoint(undefined)}
        @click=${(/** @type {MouseEvent} */ event) => onPick?.(this.#under(event).column)}></canvas>
      ${row === undefined || row >= rows ? nothing : outline(LEFT, TOP + row * y, columns * x, y)}
      ${column === undefined ? nothing : outline(LEFT + column * x, TOP, x, rows * y)}`;
  }

  /** @override */
  updated() {
    const canvas = this.querySelector("canvas");
    if (canvas && this.width)
      this.#drawing.update([...this.spec.keys, this.width, this.height, this.dark], () => this.#draw(canvas));
    if (this.#drawing.error) throw this.#drawing.error;
  }

  /** @param {HTMLCanvasElement} canvas */
  #draw(canvas) {
    const scale = this.fitCanvas(canvas);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const { rows, columns, rowName, columnName } = this.spec;
    const { x, y } = this.#cell;
    const [surface, ink, line] = this.colors(["surface", "ink", "grid"]).map((color) => `rgb(${color})`);
    context.scale(scale, scale);
    context.fillStyle = surface;
    context.fillRect(0, 0, this.width, this.height);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#paintPixels(), LEFT, TOP, columns * x, rows * y);

    context.fillStyle = line;
    const ruled = Math.min(x, y) >= 7;
    for (let row = 0; row <= rows; row += ruled ? 1 : rows)
      context.fillRect(LEFT, TOP + row * y - 0.5, columns * x, 1);
    for (let column = 0; column <= columns; column += ruled ? 1 : columns)
      context.fillRect(LEFT + column * x - 0.5, TOP, 1, rows * y);

    Object.assign(context, {
      fillStyle: ink,
      font: `${FONT}px ui-monospace, monospace`,
      textBaseline: "middle",
      textAlign: "right",
    });
    // Counting from the end keeps the output unit's name among those shown.
    for (let row = rows - 1; row >= 0; row -= Math.ceil((FONT + (y < FONT ? 4 : 0)) / y))
      context.fillText(shortened(rowName(row), 6), LEFT - 4, TOP + (row + 0.5) * y);
    context.textAlign = "center";
    const room =
      8 *
        Math.min(6, Math.max(columnName(columns - 1).length, columnName(columns >> 1).length)) *
        (columns > 60 && this.spec.mark ? 1.5 : 1) +
      2;
    const stride = Math.ceil(room / x);
    for (let column = 0; column < columns; column += stride) {
      const name = shortened(columnName(column), Math.max(2, Math.min(7, Math.floor((stride * x) / 7.5))));
      const center = LEFT + (column + 0.5) * x;
      if (center + context.measureText(name).width / 2 <= this.width) context.fillText(name, center, TOP / 2);
    }
    if (Math.min(x, y) < FONT) return;
    this.spec.cells((row, column, value, isWrong) => {
      context.fillStyle = value > 0.5 || isWrong ? surface : ink;
      context.fillText(
        isWrong ? "✗" : (this.spec.mark ?? ""),
        LEFT + (column + 0.5) * x,
        TOP + (row + 0.5) * y + 1,
      );
    });
  }

  /** One pixel per cell, which the canvas then stretches. */
  #paintPixels() {
    const { rows, columns, mark } = this.spec;
    const [width, height] = [
      Math.min(columns, mark ? MOST_PIXELS : Infinity),
      Math.min(rows, mark ? MOST_PIXELS / 2 : MOST_PIXELS),
    ];
    const [off, on, wrong, faint] = this.colors(["off", "on", "bad", this.#cell.y < 5 ? "muted" : "weight"]);
    const low = mark ? faint : off;
    const image = new ImageData(width, height);
    const largest = new Float32Array(width * height).fill(-1);
    this.spec.cells((row, column, value, isWrong) => {
      const pixel = Math.floor((row * height) / rows) * width + Math.floor((column * width) / columns);
      if ((isWrong ? 2 : value) <= largest[pixel]) return;
      largest[pixel] = isWrong ? 2 : value;
      for (let channel = 0; channel < 3; channel++)
        image.data[4 * pixel + channel] = isWrong
          ? wrong[channel]
          : low[channel] + (on[channel] - low[channel]) * value;
      image.data[4 * pixel + 3] = 255;
    });
    Object.assign(this.#pixels, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
    return this.#pixels;
  }
}

define("neuromata-grid", Grid);
