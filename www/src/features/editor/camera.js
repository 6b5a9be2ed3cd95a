/** @import { Point, Rectangle } from "#small-core" */
/** @import { Size } from "../../ui/sized.js" */

/** @typedef {Point & { scale: number }} View The point of the diagram that is in the middle, and the zoom. */

/** A small diagram is not blown up past this. */
const LARGEST_FIT = 1.45;
const [LEAST_ZOOM, MOST_ZOOM] = [0.1, 5];

/** Which part of a diagram is in view. All of it is, unless the user has zoomed or panned. */
export class Camera {
  /** @type {View | undefined} */
  steered;
  /** @type {View | undefined} While a state is dragged, nothing may move under the pointer. */
  frozen;
  /** @type {Rectangle | undefined} What was in view when the user began to draw, and stays so. */
  #held;

  /**
   * @param {Rectangle} bounds
   * @param {Size} size
   * @returns {View}
   */
  view(bounds, { width, height }) {
    const fixed = this.steered ?? this.frozen;
    if (fixed) return fixed;
    const held = this.#held ?? bounds;
    const [left, top] = [Math.min(bounds.min.x, held.min.x), Math.min(bounds.min.y, held.min.y)];
    const [right, bottom] = [Math.max(bounds.max.x, held.max.x), Math.max(bounds.max.y, held.max.y)];
    const scale = Math.min(LARGEST_FIT, width / (right - left), height / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  /**
   * Keeps the view still for as long as the diagram fits in it.
   * @param {View} view
   * @param {Size} size
   */
  hold(view, size) {
    this.#held = visibleIn(view, size);
  }

  release() {
    this.#held = undefined;
  }

  fit() {
    this.steered = this.#held = undefined;
  }

  /**
   * The middle of the view stays on the diagram, so that it cannot be lost.
   * @param {View} view
   * @param {Point} shift In the figure's units.
   * @param {Rectangle} bounds
   */
  pan({ x, y, scale }, shift, { min, max }) {
    this.steered = {
      x: Math.max(min.x, Math.min(max.x, x - shift.x / scale)),
      y: Math.max(min.y, Math.min(max.y, y - shift.y / scale)),
      scale,
    };
  }

  /**
   * @param {View} view
   * @param {number} factor
   * @param {Point} [anchor] The point of the diagram that stays where it is.
   */
  zoom(view, factor, anchor = view) {
    const scale = Math.max(Math.min(LEAST_ZOOM, view.scale), Math.min(MOST_ZOOM, view.scale * factor));
    const share = view.scale / scale;
    this.steered = {
      x: anchor.x + (view.x - anchor.x) * share,
      y: anchor.y + (view.y - anchor.y) * share,
      scale,
    };
  }
}

/**
 * @param {View} view
 * @param {Size} size
 * @returns {Rectangle}
 */
export function visibleIn({ x, y, scale }, { width, height }) {
  const [across, down] = [width / 2 / scale, height / 2 / scale];
  return { min: { x: x - across, y: y - down }, max: { x: x + across, y: y + down } };
}
