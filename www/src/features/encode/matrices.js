// The automaton and the weights as matrices. Each entry is as dark as the signal that it carries.
/** @import { Session } from "../../session.js" */
/** @import { Model } from "../../engine/model.js" */
/** @import { Moment } from "../../engine/tape.js" */
/** @import { GridSpec } from "../../ui/grid.js" */
import { shortened, visible } from "../../ui/phrases.js";

/**
 * The output is never just "y", which could be a state's name too.
 * @param {Model} model
 * @param {number} unit
 * @param {number} [length]
 */
export const unitName = (model, unit, length = Infinity) => model.namesWithin(length)[unit] ?? "output y";

/**
 * @param {Session} session
 * @param {number} rows
 */
const statesByStates = ({ model, ui }, rows) => ({
  rows,
  columns: model.states.length,
  rowName: (/** @type {number} */ unit, /** @type {number} */ length) => unitName(model, unit, length),
  columnName: (/** @type {number} */ state, /** @type {number} */ length) => unitName(model, state, length),
  row: ui.pointed,
  onPoint: (/** @type {number | undefined} */ pointed) => ui.point(pointed),
  describe: (/** @type {number} */ row, /** @type {number} */ column) =>
    `From ${unitName(model, column, 24)} to ${unitName(model, row, 24)}`,
});

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 * @returns {GridSpec}
 */
export function transitionMatrix(session, moment) {
  const { model } = session;
  const before = moment?.before?.expected;
  return {
    ...statesByStates(session, model.states.length),
    label: "Transitions of the automaton",
    keys: [model.automaton, moment?.window, moment?.step],
    mark: "•",
    cells(put) {
      const { moves } = model;
      for (let at = 0; at < moves.length; at += 3)
        put(moves[at + 2], moves[at], moves[at + 1] === moment?.symbol ? (before?.[moves[at]] ?? 0) : 0);
    },
  };
}

/**
 * @param {Session} session
 * @param {Moment} moment
 * @returns {GridSpec}
 */
export function weightMatrix(session, moment) {
  const { model, ui } = session;
  const chosen = ui.weightsSymbol === undefined ? undefined : model.alphabet.indexOf(ui.weightsSymbol);
  const symbol = chosen ?? moment.symbol ?? model.tape.symbols[0] ?? 0;
  const signals = symbol === moment.symbol ? moment.before?.values : undefined;
  return {
    ...statesByStates(session, model.states.length + 1),
    label: `Weights for the symbol ${shortened(visible(model.alphabet[symbol] ?? ""), 20)}`,
    keys: [model.automaton, moment.window, moment.step, symbol],
    mark: "H",
    cells(put) {
      const weights = model.weights(symbol);
      for (let at = 0; at < weights.length; at += 2)
        put(weights[at], weights[at + 1], signals?.[weights[at + 1]] ?? 0);
    },
  };
}
