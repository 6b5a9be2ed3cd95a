/** @import { Point, Rectangle } from "../../../pkg/neuromata.js" */

/** A small diagram is not blown up past this. */
const LARGEST_FIT = 1.45;

/** Which part of a diagram is in view. It follows the whole diagram until the user takes over. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  follows = true;

  /**
   * @param {Rectangle} bounds
   * @param {number} width
   * @param {number} height
   */
  viewBox({ min, max }, width, height) {
    if (this.follows) {
      this.scale = Math.min(LARGEST_FIT, (width - 8) / (max.x - min.x), (height - 8) / (max.y - min.y));
      this.x = (min.x + max.x) / 2;
      this.y = (min.y + max.y) / 2;
    }
    return `${this.x - width / 2 / this.scale} ${this.y - height / 2 / this.scale} ${width / this.scale} ${height / this.scale}`;
  }

  /**
   * @param {number} right In screen pixels.
   * @param {number} down
   */
  pan(right, down) {
    this.follows = false;
    this.x -= right / this.scale;
    this.y -= down / this.scale;
  }

  /**
   * @param {number} factor
   * @param {Point} [anchor] The point of the diagram that stays where it is.
   */
  zoom(factor, anchor = this) {
    const scale = Math.max(Math.min(0.1, this.scale), Math.min(5, this.scale * factor));
    this.follows = false;
    this.x = anchor.x + ((this.x - anchor.x) * this.scale) / scale;
    this.y = anchor.y + ((this.y - anchor.y) * this.scale) / scale;
    this.scale = scale;
  }
}
