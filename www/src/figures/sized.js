import { LitElement } from "lit";

/** A figure that knows its size. It renders into the lab's own tree, so that one style sheet serves all. */
export class SizedFigure extends LitElement {
  width = 0;
  height = 0;
  #observer = new ResizeObserver(([{ contentRect }]) => {
    ({ width: this.width, height: this.height } = contentRect);
    this.requestUpdate();
  });

  /** @override */
  createRenderRoot() {
    return this;
  }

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
   * The theme's colours of these names, as red, green and blue.
   * @param {string[]} names
   */
  colors(names) {
    const style = getComputedStyle(this);
    return names.map((name) => {
      const hex = style.getPropertyValue(`--${name}`).trim().slice(1);
      const digits = hex.length === 3 ? hex.replace(/./g, "$&$&") : hex;
      return [0, 2, 4].map((at) => parseInt(digits.slice(at, at + 2), 16));
    });
  }

  /**
   * Gives a canvas the pixels for this figure's size, and returns how many there are to a CSS pixel.
   * @param {HTMLCanvasElement} canvas
   */
  fitCanvas(canvas) {
    // plotters draws at whole pixels, so curves are smooth only from two pixels per CSS pixel on.
    const scale = Math.max(2, Math.min(4, Math.ceil(devicePixelRatio)));
    canvas.width = Math.round(this.width * scale);
    canvas.height = Math.round(this.height * scale);
    return scale;
  }
}

/**
 * Registers an element, unless another copy of the script already has.
 * @param {string} name
 * @param {CustomElementConstructor} element
 */
export const define = (name, element) => customElements.get(name) ?? customElements.define(name, element);
