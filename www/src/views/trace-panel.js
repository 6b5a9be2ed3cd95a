/** @import { Session } from "../state/session.js" */
/** @import { Moment } from "../state/model.js" */
import { html } from "lit";
import "../figures/grid.js";
import { panel, table } from "./controls.js";
import { level, visible } from "./words.js";

const MOST_TABLE_UNITS = 24;

/**
 * The heat map of all units over the steps around this one.
 * @param {Session} session
 * @param {Moment} moment
 */
export function tracePanel(session, { window, step }) {
  const { model, playback, ui } = session;
  const units = model.states.length + 1;
  const steps = window.values.length / units;
  const symbolAt = (/** @type {number} */ column) =>
    window.first + column ? visible(model.alphabet[model.word[window.first + column - 1]]) : "▸";
  const range =
    steps <= playback.last
      ? `steps ${window.first.toLocaleString("en")}–${(window.first + steps - 1).toLocaleString("en")}`
      : "";
  /** @type {import("../figures/grid.js").GridSpec} */
  const spec = {
    label: "Heat map of the units over time",
    keys: [window],
    rows: units,
    columns: steps,
    rowName: (unit) => model.unitName(unit),
    columnName: symbolAt,
    cells: (put) =>
      window.values.forEach((value, index) =>
        put(index % units, Math.floor(index / units), value, value > 0.5 !== (window.expected[index] === 1)),
      ),
    row: ui.pointed,
    column: step - window.first,
    onPoint: (pointed) => session.show({ pointed }),
    onPick: (column) => playback.seek(window.first + column),
  };
  const shown = [...Array(Math.min(units - 1, MOST_TABLE_UNITS)).keys(), units - 1];
  return panel(
    session,
    {
      id: "trace",
      title: html`Units × time <small>${range}</small>`,
      tools: html`<span class="scale" aria-hidden="true">0<i></i>1</span>`,
    },
    {
      Figure: () =>
        html`<neuromata-grid data-figure="trace" .spec=${spec} .dark=${session.host.dark}></neuromata-grid>`,
      Table: () =>
        table(
          "Units over time",
          ["Step", "Symbol", ...shown.map((unit) => model.unitName(unit))],
          steps,
          (column) => [
            window.first + column,
            symbolAt(column),
            ...shown.map((unit) => level(window.values[column * units + unit])),
          ],
        ),
    },
  );
}
