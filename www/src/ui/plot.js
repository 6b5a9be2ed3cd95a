/** @import { ChartPoint } from "#small-core" */
/** @import { Chart } from "../engine/engine.js" */
/** @import { Session } from "../session.js" */
/** @import { Figure } from "./figure.js" */
import { html, nothing } from "lit";
import { Derived } from "../engine/derived.js";
import { figure } from "./figure.js";
import { define } from "./part.js";
import { SizedFigure } from "./sized.js";

import { significant } from "./phrases.js";

/** The colours that a chart takes, in its order. */
const PALETTE = ["surface", "ink", "grid", "series-0", "series-1", "series-2", "series-3"];

/** A plot that nobody sees waits for a pause, so that dragging the gain stays smooth. */
const OFF_SCREEN_DELAY_MS = 150;

/**
 * @typedef {object} PlotSpec
 * @property {unknown[]} keys The chart is made again when one of these changes.
 * @property {() => Chart} make
 * @property {(point: ChartPoint) => string} [remark] More about the point under the pointer.
 * @property {(point: ChartPoint) => string} [describe] What to say of that point in place of its values.
 * @property {(point: ChartPoint) => void} [onPick]
 */

/**
 * The chart colours of the theme that an element is in, as red, green and blue.
 * @param {Element} element
 */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  const channels = PALETTE.flatMap((name) => {
    const hex = style.getPropertyValue(`--${name}`).trim().slice(1);
    const digits = hex.length === 3 ? hex.replace(/./g, "$&$&") : hex;
    return [0, 2, 4].map((at) => parseInt(digits.slice(at, at + 2), 16));
  });
  return Uint8Array.from(channels);
}

/** A chart of the core on a canvas, with its values under the pointer. */
class Plot extends SizedFigure {
  /** @override */
  static properties = { spec: {}, dark: {} };

  /** @type {Derived<Chart>} */
  #chart = new Derived();
  #painting = new Derived();
  /** @type {Derived<Uint8Array>} Read once for each theme, as that makes the browser compute all styles. */
  #palette = new Derived();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isInView = true;
  #watcher = new IntersectionObserver((entries) => {
    this.#isInView = entries[entries.length - 1].isIntersecting;
    this.requestUpdate();
  });

  constructor() {
    super();
    this.label = "";
    this.dark = false;
    this.spec = /** @type {PlotSpec} */ ({});
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#watcher.observe(this);
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#watcher.disconnect();
    this.#chart.clear();
  }

  /** @override */
  render() {
    return html`<canvas role="img" aria-label="Plot: ${this.label}. Its menu gives the values as a table."
        @pointermove=${this.track} @pointerdown=${this.track} @pointerleave=${this.track}
        @click=${this.#pick}></canvas>
      ${this.#nearestValue()}`;
  }

  /** @param {import("./sized.js").Point} place */
  #nearest({ x, y }) {
    return this.#chart.value?.nearest(x / this.size.width, y / this.size.height);
  }

  /** @param {MouseEvent} event */
  #pick(event) {
    const point = this.#nearest(this.pointOf(event));
    if (point) this.spec.onPick?.(point);
  }

  #nearestValue() {
    const { pointer, size } = this;
    const point = pointer && this.#nearest(pointer);
    if (!point) return nothing;
    const coordinates = `${significant(point.y)} at ${significant(point.x)}`;
    const value = html`<b>${point.series}</b> ${coordinates}<br />${this.spec.remark?.(point)}`;
    return this.tooltip(
      { x: point.left * size.width, y: point.top * size.height },
      this.spec.describe?.(point) ?? value,
    );
  }

  /** @override */
  updated() {
    clearTimeout(this.#timer);
    if (this.#isInView) this.#paint();
    else this.#timer = setTimeout(() => this.#paint(), OFF_SCREEN_DELAY_MS);
  }

  #paint() {
    // The lab has moved on and is about to give a new spec. This one may hold objects that are freed.
    if (/** @type {{ host?: import("lit").LitElement }} */ (this.getRootNode()).host?.isUpdatePending) return;
    const chart = this.isConnected ? this.#chart.update(this.spec.keys, this.spec.make) : undefined;
    const canvas = this.querySelector("canvas");
    if (this.#chart.error) throw this.#chart.error;
    if (!chart || !canvas || !this.size.width) return;
    this.#painting.update([chart, this.size, this.dark, devicePixelRatio], () => {
      // plotters draws at whole pixels, so curves are smooth only from two pixels per CSS pixel on.
      const scale = Math.min(16, this.zoom * Math.max(2, Math.min(4, Math.ceil(devicePixelRatio))));
      canvas.width = Math.round(this.size.width * scale);
      canvas.height = Math.round(this.size.height * scale);
      chart.draw(canvas, this.#palette.update([this.dark], () => paletteOf(this)) ?? new Uint8Array(), scale);
      // The value that is shown came from the chart before this one.
      if (this.pointer) this.requestUpdate();
    });
    if (this.#painting.error) throw this.#painting.error;
  }
}

define("neuromata-plot", Plot);

/**
 * A plot with its table.
 * @param {Session} session
 * @param {Omit<Figure, "modes">} head
 * @param {PlotSpec} plot
 */
export function plotFigure(session, head, plot) {
  const spec = { ...plot, keys: [session.engine, ...plot.keys] };
  const modes = {
    Plot: () =>
      html`<neuromata-plot .label=${head.title} .spec=${spec} .dark=${session.host.dark}></neuromata-plot>`,
    Table: () => session.engine.features?.tables.plotTable(head.title, plot.make),
  };
  return figure(session, { ...head, modes, picture: () => ({ chart: plot.make }) });
}
