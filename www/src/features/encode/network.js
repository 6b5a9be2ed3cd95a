/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
import { html, nothing } from "lit";
import { MOST_DRAWN_STATES } from "../../document/limits.js";
import { select } from "../../ui/controls.js";
import { drawing } from "../../ui/drawing.js";
import { emptyFigure, figure, modeOf } from "../../ui/figure.js";
import { grid } from "../../ui/grid.js";
import { counted, shortened, visible } from "../../ui/phrases.js";
import { architectureChoice } from "./architecture.js";
import { drawBands } from "./bands.js";
import { dfaComparison } from "./dfa-size.js";
import { equation } from "./equation.js";
import { weightMatrix } from "./matrices.js";
import { networkDrawing } from "./network-drawing.js";

/** With more weights on one symbol, the wires give way to a matrix. */
const MOST_DRAWN_WEIGHTS = 600;
const MOST_LISTED_SYMBOLS = 256;

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 * @param {{ isCompact?: boolean }} [options] A compact figure has no bands and no equation.
 */
export function networkFigure(session, moment, { isCompact = false } = {}) {
  const { model } = session;
  if (!moment)
    return emptyFigure(
      session,
      "network",
      "Network",
      "The network appears once there is an automaton with a start state.",
    );
  const hasBands = !isCompact && !session.omits("bands");
  const isDrawable =
    model.states.length <= MOST_DRAWN_STATES && model.weights(moment.symbol).length <= 2 * MOST_DRAWN_WEIGHTS;
  const modes = {
    ...(isDrawable && { Neurons: () => neurons(session, moment, hasBands) }),
    Weights: () => weights(session, moment),
    Table: () => session.engine.features?.tables.unitTable(session, moment),
  };
  const mode = modeOf(session, { id: "network", modes });
  return figure(session, {
    id: "network",
    title: "Network",
    subtitle: html`${counted(model.states.length + 1, "unit")} ${dfaComparison(session, "network")}`,
    isStale: model.isStale,
    tools: [mode === "Weights" ? symbolChoice(session) : nothing, architectureChoice(session)],
    modes,
    picture: () =>
      mode === "Weights" || !isDrawable
        ? { grid: weightMatrix(session, moment) }
        : { network: { session, moment } },
    footer: mode === "Table" || isCompact ? nothing : equation(session, moment),
  });
}

/**
 * @param {Session} session
 * @param {Moment} moment
 * @param {boolean} hasBands
 */
function neurons(session, moment, hasBands) {
  const { ui, model } = session;
  const units = model.states.length + 1;
  const walkUnits = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowDown: 1, ArrowUp: units - 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    ui.show({ pointed: ((ui.pointed ?? units - 1) + step) % units });
  };
  const neuronsDrawing = networkDrawing(session, moment, hasBands);
  return html`<div class="neurons" tabindex="0" role="group"
    aria-label="Network. The up and down keys read each unit’s equation."
    @keydown=${walkUnits} @blur=${() => ui.show({ pointed: undefined })}>${neuronsDrawing}</div>`;
}

/**
 * @param {Session} session
 * @param {Moment} moment
 */
function weights(session, moment) {
  const matrix = weightMatrix(session, moment);
  const bands = drawing({
    label: "The units’ values against the bands",
    draw: ({ width }) => drawBands(session, moment, width),
  });
  return html`<p class="caption">${matrix.label}: H from a column’s unit to a row’s, 0 elsewhere.</p>
    ${grid(matrix)}${session.omits("bands") ? nothing : html`<div class="bands-alone">${bands}</div>`}`;
}

/** @param {Session} session */
function symbolChoice({ model, ui }) {
  const symbols = model.alphabet
    .slice(0, MOST_LISTED_SYMBOLS)
    .map((symbol) => /** @type {const} */ ([symbol, shortened(visible(symbol), 12)]));
  return select("Symbol", [[undefined, "on the tape"], ...symbols], ui.weightsSymbol, (weightsSymbol) =>
    ui.show({ weightsSymbol }),
  );
}
