/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
/** @import { GridSpec } from "../../ui/grid.js" */
import { html, nothing } from "lit";
import { STANDINGS } from "../../engine/tape.js";
import { emptyFigure, figure } from "../../ui/figure.js";
import { grid } from "../../ui/grid.js";
import { shortened, visible } from "../../ui/phrases.js";
import { unitName } from "./matrices.js";

/**
 * The heat map of all units over the steps around this one.
 * @param {Session} session
 * @param {Moment | undefined} moment
 */
export function traceFigure(session, moment) {
  if (!moment) return emptyFigure(session, "trace", "Units over time");
  const spec = heatMap(session, moment);
  const { first } = moment.window;
  const [from, to] = [first, first + spec.columns - 1].map((step) => step.toLocaleString("en"));
  return figure(session, {
    id: "trace",
    title: "Units over time",
    subtitle: spec.columns <= session.playback.last ? `steps ${from}–${to}` : "",
    tools: html`<span class="scale" aria-hidden="true">0<i></i>1</span>`,
    isStale: session.model.isStale,
    modes: {
      "Heat map": () => grid(spec),
      Table: () => session.engine.features?.tables.traceTable(spec, moment),
    },
    picture: () => ({ grid: spec }),
    caption: html`A row for each unit, a column for each symbol. ${conclusion(session)}`,
  });
}

/** @param {Session} session */
function conclusion({ model, playback }) {
  const { strayStep, strayUnit = 0, wrongStep } = model.tape.word?.reading ?? {};
  if (!model.recipe || model.tape.word?.problem) return nothing;
  if (strayStep === undefined) return "On this word none is ever in the forbidden band.";
  const link = (/** @type {number} */ step, /** @type {string} */ text) =>
    html`<button class="link"
      @click=${() => playback.seek(step)}>${text} at step ${step.toLocaleString("en")}</button>`;
  const stray = link(strayStep, `${unitName(model, strayUnit, 20)} leaves its band`);
  return wrongStep === undefined
    ? html`${stray}.`
    : html`${stray}, and ${link(wrongStep, "the verdict goes wrong")} (✗).`;
}

/**
 * @param {Session} session
 * @param {Moment} moment
 * @returns {GridSpec}
 */
function heatMap({ model, playback, ui }, { window, step }) {
  const { first, values, standings } = window;
  const units = model.states.length + 1;
  const symbolAt = (/** @type {number} */ column) =>
    first + column ? visible(model.alphabet[model.tape.symbols[first + column - 1]]) : "▸";
  return {
    label: "Heat map of the units over time",
    keys: [window],
    rows: units,
    columns: values.length / units,
    rowName: (unit, length) => unitName(model, unit, length),
    columnName: (column, length) => shortened(symbolAt(column), length),
    cells: (put) =>
      values.forEach((value, index) =>
        put(index % units, Math.floor(index / units), value, STANDINGS[standings[index]] === "wrong"),
      ),
    row: ui.pointed,
    column: step - first,
    describe(unit, column) {
      const value = values[column * units + unit].toFixed(3);
      return html`<b>${unitName(model, unit, 24)}</b> is ${value} at step ${first + column}`;
    },
    onPoint: (pointed) => ui.point(pointed),
    onPick: (column) => playback.seek(first + column),
  };
}
