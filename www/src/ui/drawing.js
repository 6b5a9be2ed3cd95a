/** @import { Point, Size } from "./sized.js" */
import { html, nothing } from "lit";
import { define } from "./part.js";
import { SizedFigure } from "./sized.js";

/**
 * @typedef {object} DrawingSpec
 * @property {string} label What a screen reader says.
 * @property {(size: Size) => unknown} draw The SVG content.
 * @property {(point: Point, size: Size) => unknown} [describe] The value at a point.
 * @property {(point: Point | undefined, size: Size) => void} [onPoint]
 * @property {(point: Point, size: Size) => void} [onPick]
 */

/** An SVG figure that is drawn for the room that it has. */
class Drawing extends SizedFigure {
  /** @override */
  static properties = { spec: {} };

  constructor() {
    super();
    this.spec = /** @type {DrawingSpec} */ ({});
  }

  /** @param {PointerEvent} event */
  #point(event) {
    this.track(event);
    this.spec.onPoint?.(this.pointer, this.size);
  }

  /** @override */
  render() {
    const { spec, size, pointer } = this;
    if (!size.width || !size.height) return nothing;
    const description = pointer && spec.describe?.(pointer, size);
    const pick = (/** @type {MouseEvent} */ event) => spec.onPick?.(this.pointOf(event), size);
    return html`<svg class="drawing" role="img" aria-label=${spec.label}
      viewBox="0 0 ${size.width} ${size.height}"
        @pointermove=${this.#point} @pointerdown=${this.#point} @pointerleave=${this.#point}
        @click=${pick}>${spec.draw(size)}</svg>
      ${description ? this.tooltip(pointer, description) : nothing}`;
  }
}

define("neuromata-drawing", Drawing);

/** @param {DrawingSpec} spec */
export const drawing = (spec) => html`<neuromata-drawing .spec=${spec}></neuromata-drawing>`;
