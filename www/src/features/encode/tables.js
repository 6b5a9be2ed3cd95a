// Encode's figures as tables, which the first view does without.
/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
/** @import { GridSpec } from "../../ui/grid.js" */
import { STANDINGS } from "../../engine/tape.js";
import { table } from "../../ui/table.js";
import { atLeast, atMost, counted, level, visible } from "../../ui/phrases.js";
import { sourcesOf } from "./equation.js";
import { unitName } from "./matrices.js";

export { diagramTable } from "../../ui/diagram-table.js";
export { plotTable } from "../../ui/plot-table.js";

const MOST_LISTED_SOURCES = 40;
const MOST_TABLE_UNITS = 24;
const BAND_NAMES = { low: "off", high: "on", forbidden: "outside its band", wrong: "wrong side of ½" };

/** @param {Session} session */
export function transitionTable({ model }) {
  const { moves, states, alphabet, emptySign } = model;
  return table("Transitions", ["From", "Symbol", "To"], moves.length / 3, (index) => {
    const [from, symbol, to] = moves.subarray(3 * index);
    return [states[from], visible(alphabet[symbol] ?? emptySign), states[to]];
  });
}

/**
 * @param {Session} session
 * @param {Moment} moment
 */
export function unitTable(session, { step, symbol, now, before }) {
  const { model } = session;
  const [low, high] = model.network?.bands ?? [];
  const bands = session.omits("bands") ? "" : ` Off is up to ${atMost(low)}, and on from ${atLeast(high)}.`;
  const caption = `Units after ${counted(step, "symbol")}.${bands}`;
  return table(caption, ["Unit", "Before", "Fed by", "Now", "Band"], now.values.length, (unit) => {
    const sources = sourcesOf(model.weights(symbol), unit).slice(0, MOST_LISTED_SOURCES);
    return [
      unitName(model, unit),
      before ? level(before.values[unit]) : "",
      sources.map((source) => model.states[source]).join(", "),
      level(now.values[unit]),
      BAND_NAMES[STANDINGS[now.standings[unit]]],
    ];
  });
}

/**
 * @param {GridSpec} spec
 * @param {Moment} moment
 */
export function traceTable({ rows: units, columns: steps, rowName, columnName }, { window }) {
  const shown = [...Array(Math.min(units - 1, MOST_TABLE_UNITS)).keys(), units - 1];
  const caption = shown.length < units ? `The first ${MOST_TABLE_UNITS} units, and y` : "Units over time";
  return table(
    caption,
    ["Step", "Symbol", ...shown.map((unit) => rowName(unit, Infinity))],
    steps,
    (step) => [
      window.first + step,
      columnName(step, Infinity),
      ...shown.map((unit) => level(window.values[step * units + unit])),
    ],
  );
}
