/** @import { Session } from "../state/session.js" */
/** @import { Moment } from "../state/model.js" */
import { html, nothing } from "lit";
import { matrixFigure } from "../figures/matrix.js";
import "../figures/network.js";
import { MOST_DRAWN_STATES } from "../state/limits.js";
import { panel, select, table } from "./controls.js";
import { counted, level, shortened, significant, standing, visible } from "./words.js";

const MOST_TERMS = 6;
const MOST_DRAWN_WEIGHTS = 600;

/**
 * Leaks are tiny where the fan-in is large, and still add up.
 * @param {number} value
 */
const precise = (value) => (value > 0 && value < 0.001 ? value.toExponential(1) : value.toFixed(3));

/**
 * @param {Session} session
 * @param {Moment} moment
 */
export function networkPanel(session, moment) {
  const { model, ui } = session;
  const { network, alphabet } = model;
  if (!network) return nothing;
  const title = html`Network <small>χ = ${network.chi}</small>`;
  const withEquation = (/** @type {unknown} */ figure) =>
    html`${figure}<p class="equation" aria-live=${ui.pointed === undefined ? "off" : "polite"}>${equation(session, moment)}</p>`;
  const isDrawable =
    model.states.length <= MOST_DRAWN_STATES && model.weights(moment.symbol).length <= 2 * MOST_DRAWN_WEIGHTS;
  const symbols = alphabet
    .slice(0, 256)
    .map((symbol, index) => /** @type {const} */ ([index, `Symbol ${shortened(visible(symbol), 12)}`]));
  const showsMatrix = ui.modes.network === "Weights" || (!isDrawable && ui.modes.network !== "Table");
  const tools = showsMatrix
    ? select("Weights for", [[undefined, "Symbol being read"], ...symbols], ui.symbol, (symbol) =>
        session.show({ symbol }),
      )
    : nothing;
  return panel(
    session,
    { id: "network", title, tools },
    {
      ...(isDrawable && {
        Figure: () =>
          withEquation(html`<neuromata-network .session=${session} .moment=${moment}></neuromata-network>`),
      }),
      Weights: () => withEquation(matrixFigure(session, moment, "network")),
      Table: () => unitTable(session, moment),
    },
  );
}

/**
 * @param {Uint32Array} weights
 * @param {number} unit
 */
function sourcesOf(weights, unit) {
  const sources = [];
  for (let at = 0; at < weights.length && weights[at] <= unit; at += 2)
    if (weights[at] === unit) sources.push(weights[at + 1]);
  return sources;
}

/**
 * The pointed unit's equation, or else the output's, with the numbers of this step.
 * @param {Session} session
 * @param {Moment} moment
 */
function equation({ model, ui }, { symbol, now, before }) {
  const unit = Math.min(ui.pointed ?? Infinity, model.states.length);
  const name = html`<b>${shortened(model.unitName(unit), 16)}</b>`;
  const result = html`<b>${precise(now.values[unit])}</b>`;
  const gain = significant(model.network?.gain ?? 0);
  if (!before) {
    if (unit < model.states.length)
      return html`${name} starts at ${result}, as it is ${now.expected[unit] ? "a" : "no"} start state`;
    return html`${name} = g(${gain} · (accepting start states − ½)) = ${result}`;
  }
  const sources = sourcesOf(model.weights(symbol), unit);
  // The largest terms are the ones that explain the result.
  const terms = sources
    .toSorted((a, b) => before.values[b] - before.values[a])
    .slice(0, MOST_TERMS)
    .sort((a, b) => a - b)
    .map(
      (source, index) =>
        html`${index ? " + " : ""}${precise(before.values[source])}<sub>${shortened(model.states[source], 8)}</sub>`,
    );
  const rest = sources.length > MOST_TERMS ? ` + ${counted(sources.length - MOST_TERMS, "other")}` : "";
  return html`${name} = g(${gain} · (${sources.length ? terms : "0"}${rest} − ½)) = ${result}`;
}

/**
 * @param {Session} session
 * @param {Moment} moment
 */
function unitTable({ model }, { step, symbol, now, before }) {
  const bands = model.network?.bands ?? [];
  const caption = `Units at step ${step}. Low is up to ${significant(bands[0])}, high from ${significant(bands[1])}.`;
  return table(caption, ["Unit", "Before", "Fed by", "Now", "Band"], now.values.length, (unit) => [
    model.unitName(unit),
    before ? level(before.values[unit]) : "",
    sourcesOf(model.weights(symbol), unit)
      .slice(0, 40)
      .map((source) => model.states[source])
      .join(", "),
    level(now.values[unit]),
    standing(now.values[unit], now.expected[unit], bands).replace("wrong", "wrong side"),
  ]);
}
