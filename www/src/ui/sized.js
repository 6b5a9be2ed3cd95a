import { html } from "lit";
import { Part } from "./part.js";

/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ x: number, y: number }} Point */

/** Figures are drawn as if the text had this many pixels, and are then scaled with the real text. */
const DRAWN_FONT_SIZE = 15;
/** A figure stops growing with the text where it would have less room than this. */
const LEAST_WIDTH = 290;

/** A figure that knows its size, and where on it the user points. */
export class SizedFigure extends Part {
  /** @type {Size} In the figure's own units. */
  size = { width: 0, height: 0 };
  /** CSS pixels to each of those units. */
  zoom = 1;
  /** @type {Point | undefined} Where the mouse is, or where a finger last tapped. */
  pointer;

  #observer = new ResizeObserver(([{ contentRect }]) => {
    const wanted = parseFloat(getComputedStyle(this).fontSize) / DRAWN_FONT_SIZE || 1;
    this.zoom = Math.min(wanted, Math.max(1, contentRect.width / LEAST_WIDTH));
    this.size = { width: contentRect.width / this.zoom, height: contentRect.height / this.zoom };
    this.requestUpdate();
  });

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#observer.observe(this);
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#observer.disconnect();
  }

  /**
   * Where an event is, in the figure's units. Shares of the box hold even inside a scaled slide.
   * @param {{ clientX: number, clientY: number }} event
   */
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.getBoundingClientRect();
    return {
      x: ((clientX - left) / width) * this.size.width,
      y: ((clientY - top) / height) * this.size.height,
    };
  }

  /** @param {PointerEvent} event */
  track(event) {
    // A finger leaves as soon as it lifts, and its value should stay to be read.
    if (event.type !== "pointerleave") this.pointer = this.pointOf(event);
    else if (event.pointerType === "mouse") this.pointer = undefined;
    this.requestUpdate();
  }

  /**
   * A note beside a point, on whichever side has room.
   * @param {Point} point
   * @param {unknown} content
   */
  tooltip({ x, y }, content) {
    const [left, top] = [(100 * x) / this.size.width, (100 * y) / this.size.height];
    const place = `left:${left}%;top:${top}%`;
    return html`<i class="hover-dot" .style=${place}></i>
      <p class="tooltip ${top < 45 ? "below" : ""}" .style=${`${place};--across:-${left}%`}>${content}</p>`;
  }
}
