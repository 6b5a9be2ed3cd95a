// Where the parts of the network's drawing stand. It has two rows of neurons, the state before a
// symbol above the state after it, with the weights between them and the input at their left.
/** @import { Size } from "../../ui/sized.js" */
import { textWidth } from "../../ui/phrases.js";
import { BANDS_HEIGHT } from "./bands.js";

export const NAME_FONT = 13;
/** Room at the left for the feedback loop and the input, and at the right for the output unit. */
export const GUTTER = 72;
export const OUTPUT_ROOM = 72;
const LINE = 16;
const [SMALLEST_RADIUS, LARGEST_RADIUS] = [2, 24];
const WIDEST_CELL = 120;
/** A value such as 0.98 needs this much width. */
const LEAST_CELL_FOR_VALUES = 33;
/** With less room than this for a name, only some units are named. */
const FEWEST_LETTERS = 5;
export const SYMBOL_LENGTH = 5;
const LAMP_ROW = 20;
const MOST_LAMPS = 6;

/**
 * @param {Size} size
 * @param {number} states
 * @param {number} [widestCell] More than the usual where names must be whole.
 * @param {number} [symbolLength] The same for symbols.
 */
export function layOut({ width, height }, states, widestCell = WIDEST_CELL, symbolLength = SYMBOL_LENGTH) {
  const cell = Math.min(widestCell, (width - GUTTER - OUTPUT_ROOM) / states);
  const margin = (width - GUTTER - OUTPUT_ROOM - cell * states) / 2;
  const [left, right] = [margin + GUTTER, margin + GUTTER + cell * states];
  // Two headings, two rows of names and one of values leave the rest to the neurons and the weights.
  const rest = height - BANDS_HEIGHT - 5 * LINE - 12;
  const radius = Math.max(SMALLEST_RADIUS, Math.min(LARGEST_RADIUS, cell / 2 - 2, rest / 9));
  const outputRadius = Math.max(radius, Math.min(15, rest / 9));
  const upper = 2 * LINE + 4 + radius;
  const lower = height - BANDS_HEIGHT - 3 * LINE - 6 - outputRadius;
  const [wiresFrom, wiresTo] = [upper + radius + 6, lower - outputRadius - 6];
  // Longer symbols push the input and the feedback loop to the left.
  const inputWidth = 54 + textWidth("m", NAME_FONT) * (symbolLength - SYMBOL_LENGTH);
  return {
    cell,
    symbolLength,
    inputAt: left - inputWidth / 2,
    feedbackAt: left - inputWidth,
    left,
    right,
    radius,
    outputRadius,
    /** The heights of the two rows' centres. */
    upper,
    lower,
    wiresFrom,
    wiresTo,
    lamps: Math.max(1, Math.min(MOST_LAMPS, Math.floor((wiresTo - wiresFrom) / LAMP_ROW))),
    letters: Math.max(FEWEST_LETTERS, Math.floor((cell - 6) / textWidth("m", NAME_FONT))),
    showsValues: cell >= LEAST_CELL_FOR_VALUES,
    x: (/** @type {number} */ unit) =>
      unit < states ? left + (unit + 0.5) * cell : right + OUTPUT_ROOM / 2 + 1,
  };
}

/** @typedef {ReturnType<typeof layOut>} Layout */

/**
 * The units whose names have room side by side, of those that come first in `wanted`.
 * @param {number[]} wanted
 * @param {string[]} names
 * @param {Layout} layout
 */
export function namedUnits(wanted, names, { x }) {
  const reach = (/** @type {number} */ unit) => textWidth(names[unit], NAME_FONT) / 2 + 1.5;
  /** @type {number[]} */
  const named = [];
  for (const unit of wanted)
    if (named.every((other) => Math.abs(x(unit) - x(other)) >= reach(unit) + reach(other))) named.push(unit);
  return new Set(named);
}
