/** @import { Session } from "../state/session.js" */
/** @import { Moment } from "../state/model.js" */
import { html } from "lit";
import { visible } from "../views/words.js";
import "./grid.js";

/**
 * The network's weights on one symbol, or all moves of the automaton. Each entry is as bright as
 * the signal that it carries.
 * @param {Session} session
 * @param {Moment | undefined} moment
 * @param {"network" | "automaton"} of
 */
export function matrixFigure(session, moment, of) {
  const { model, ui } = session;
  const isNetwork = of === "network";
  const symbol = ui.symbol ?? moment?.symbol ?? model.word[0] ?? 0;
  const before = (moment?.before ?? moment?.now)?.[isNetwork ? "values" : "expected"];
  /** @type {import("./grid.js").GridSpec} */
  const spec = {
    label: isNetwork
      ? `Weights on the symbol ${visible(model.alphabet[symbol] ?? "")}`
      : "Moves of the automaton",
    keys: [model.automaton, moment?.window, moment?.step, symbol],
    rows: model.states.length + Number(isNetwork),
    columns: model.states.length,
    rowName: (unit) => model.unitName(unit),
    columnName: (state) => model.states[state],
    mark: isNetwork ? "H" : "•",
    cells(put) {
      const [weights, moves] = isNetwork ? [model.weights(symbol), []] : [[], model.moves];
      for (let at = 0; at < weights.length; at += 2)
        put(weights[at], weights[at + 1], before?.[weights[at + 1]] ?? 0);
      for (let at = 0; at < moves.length; at += 3)
        put(moves[at + 2], moves[at], moves[at + 1] === moment?.symbol ? (before?.[moves[at]] ?? 0) : 0);
    },
    row: ui.pointed,
    onPoint: (pointed) => session.show({ pointed }),
  };
  const grid = html`<neuromata-grid data-figure=${of} .spec=${spec} .dark=${session.host.dark}></neuromata-grid>`;
  return isNetwork
    ? html`<p class="hint">${spec.label}: H from a column’s unit to a row’s, 0 elsewhere. Every bias is −H/2.</p>${grid}`
    : grid;
}
