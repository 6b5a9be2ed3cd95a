/** @import { Chart, ChartPoint } from "../../../pkg/neuromata.js" */
import { html, nothing } from "lit";
import { Derived } from "../state/derived.js";
import { significant } from "../views/words.js";
import { SizedFigure, define } from "./sized.js";

/** A chart of the core on a canvas, with its values under the pointer. */
class Plot extends SizedFigure {
  /** @override */
  static properties = { keys: {}, dark: {}, point: {} };

  /** @type {Derived<Chart>} */
  #chart = new Derived();
  #drawing = new Derived();

  constructor() {
    super();
    this.label = "";
    this.dark = false;
    /** @type {unknown[]} */
    this.keys = [];
    /** @type {() => Chart | undefined} */
    this.make = () => undefined;
    /** @type {((point: ChartPoint) => string) | undefined} */
    this.remark = undefined;
    /** @type {ChartPoint | undefined} */
    this.point = undefined;
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#chart.clear();
  }

  /** @param {PointerEvent} event */
  #hover({ offsetX, offsetY }) {
    this.point = this.#chart.value?.nearest(offsetX / this.width, offsetY / this.height);
  }

  /** @override */
  render() {
    const { point } = this;
    const place = point && `left:${100 * point.left}%;top:${100 * point.top}%`;
    return html`<canvas role="img" aria-label="Plot: ${this.label}. The Table button gives its values." @pointermove=${this.#hover} @pointerdown=${this.#hover}
        @pointerleave=${() => (this.point = undefined)}></canvas>
      ${
        point
          ? html`<i class="hover-dot" .style=${place}></i>
            <p class="tooltip ${point.left > 0.55 ? "leftwards" : ""} ${point.top < 0.4 ? "below" : ""}" .style=${place}>
              <b>${point.series}</b> ${significant(point.y)} at ${significant(point.x)}<br />${this.remark?.(point)}
            </p>`
          : nothing
      }`;
  }

  /** @override */
  updated() {
    const chart = this.isConnected ? this.#chart.update(this.keys, this.make) : undefined;
    const canvas = this.querySelector("canvas");
    if (!chart || !canvas || !this.width) return;
    this.#drawing.update([chart, this.width, this.height, this.dark, devicePixelRatio], () => {
      const colors = this.colors(["surface", "ink", "grid", "series-0", "series-1", "series-2", "series-3"]);
      chart.draw(canvas, Uint8Array.from(colors.flat()), this.fitCanvas(canvas));
    });
    const error = this.#chart.error ?? this.#drawing.error;
    if (error) throw error;
  }
}

define("neuromata-plot", Plot);
