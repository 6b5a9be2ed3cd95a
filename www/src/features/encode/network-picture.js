// The network as a picture for a file, which the first view does without.
/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
import { textWidth, visible } from "../../ui/phrases.js";
import { drawNetwork } from "./network-drawing.js";
import { GUTTER, NAME_FONT, OUTPUT_ROOM, SYMBOL_LENGTH, layOut } from "./network-layout.js";

const HEIGHT = 380;
/** A unit has at least this much width, so that its value fits under it. */
const LEAST_CELL = 52;
/** A row of few units is still this wide, so that its heading and the bands have room. */
const LEAST_ROW = 440;

/**
 * The network at a size where each name and symbol has room in full.
 * @param {{ session: Session, moment: Moment }} subject
 */
export function networkPicture({ session, moment }) {
  const { states: names, alphabet } = session.model;
  const nameWidths = names.map((name) => textWidth(name, NAME_FONT) + 10);
  const cell = Math.max(LEAST_CELL, LEAST_ROW / names.length, ...nameWidths);
  const symbolLength = alphabet.reduce(
    (longest, symbol) => Math.max(longest, visible(symbol).length),
    SYMBOL_LENGTH,
  );
  const size = { width: GUTTER + OUTPUT_ROOM + cell * names.length, height: HEIGHT };
  const layout = layOut(size, names.length, cell, symbolLength);
  return {
    content: drawNetwork({ session, moment, layout, names, hasBands: !session.omits("bands") }, size),
  };
}
