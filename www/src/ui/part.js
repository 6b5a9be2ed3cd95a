import { LitElement } from "lit";

/** An element that renders into the lab's own tree, so that one style sheet serves all. */
export class Part extends LitElement {
  /** @override */
  createRenderRoot() {
    return this;
  }
}

/**
 * Registers an element, unless another copy of the script already has.
 * @param {string} name
 * @param {CustomElementConstructor} element
 */
export const define = (name, element) => customElements.get(name) ?? customElements.define(name, element);
