/** @import { Size } from "../../ui/sized.js" */

/**
 * How many squares to put in a row so that they come out largest, and their side then.
 * @param {number} count
 * @param {Size} room
 * @param {Size} margins What each square needs besides its own width and height.
 */
export function packSquares(count, room, margins) {
  const sideWith = (/** @type {number} */ across) =>
    Math.min(room.width / across - margins.width, room.height / Math.ceil(count / across) - margins.height);
  const choices = Array.from({ length: count }, (_, index) => index + 1);
  const across = choices.reduce((best, next) => (sideWith(next) > sideWith(best) ? next : best));
  return { across, side: sideWith(across) };
}
