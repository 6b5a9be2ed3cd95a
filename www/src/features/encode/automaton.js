/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
/** @import { Lights } from "../../ui/diagram.js" */
import { html, nothing } from "lit";
import { select } from "../../ui/controls.js";
import { drawDiagram } from "../../ui/diagram.js";
import { emptyFigure, figure, modeOf } from "../../ui/figure.js";
import { grid } from "../../ui/grid.js";
import { term } from "../../ui/terms.js";
import { counted } from "../../ui/phrases.js";
import { canvas, editorBar } from "../editor/view.js";
import { dfaComparison } from "./dfa-size.js";
import { transitionMatrix } from "./matrices.js";

const FORMS = /** @type {const} */ ([
  ["typed", "As given"],
  ["closed", "Without empty transitions"],
  ["reduced", "Reduced"],
  ["smallest", "Smallest NFA"],
  ["dfa", "Minimal DFA"],
]);

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 */
export function automatonFigure(session, moment) {
  const { model } = session;
  if (!model.automaton && !model.isBlank)
    return emptyFigure(session, "automaton", "Automaton", "The diagram appears once the text can be read.");
  const head = { id: "automaton", title: "Automaton", tools: formChoice(session), isStale: model.isStale };
  const subtitle = html`${counted(model.states.length, "state")} ${dfaComparison(session, "automaton")}`;
  const content = model.diagram || model.isBlank ? asDiagram(session, moment) : asMatrix(session, moment);
  return figure(session, { ...head, subtitle, ...content });
}

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 */
function asDiagram(session, moment) {
  const { diagram } = session.model;
  const lights = lightsAt(session, moment);
  const modes = {
    Diagram: () => canvas(session, lights),
    ...(diagram && { Table: () => session.engine.features?.tables.diagramTable(diagram, lights.active) }),
  };
  const picture = (/** @type {{ isLit: boolean }} */ { isLit }) => {
    const { full } = session;
    const whole = full?.engine.features.withPinned(full, (pinned) => pinned.unabridgedDiagram());
    return {
      content: whole && drawDiagram(whole, isLit ? { ...lights, pointed: undefined, beat: undefined } : {}),
    };
  };
  const isDrawn = modeOf(session, { id: "automaton", modes }) === "Diagram";
  return {
    modes,
    picture: diagram && picture,
    footer: isDrawn ? editorBar(session, legend(session)) : nothing,
  };
}

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 */
function asMatrix(session, moment) {
  const matrix = transitionMatrix(session, moment);
  return {
    modes: {
      Matrix: () => grid(matrix),
      Table: () => session.engine.features?.tables.transitionTable(session),
    },
    picture: () => ({ grid: matrix }),
    caption: html`Too large to draw. Each mark is a transition from its column’s state to its row’s;
      those just taken stand out. ${sizeRemark(session)}`,
  };
}

/** @param {Session} session */
function formChoice(session) {
  const { model, document, host, ui, store } = session;
  if (host.readonly || model.isBlank || session.omits("form")) return nothing;
  const forms = FORMS.filter(
    ([form]) => form !== "closed" || model.hasEmptyMoves || document.variant === form,
  );
  const choose = (/** @type {typeof document.variant} */ variant) =>
    session.act(() => {
      ui.forgetAutomaton();
      store.edit({ variant });
    });
  return select("Form", forms, document.variant, choose);
}

/** @param {Session} session */
const showsFanIn = ({ document, model }) => document.view === "stability" && (model.network?.chi ?? 0) > 1;

/** @param {Session} session */
const sizeRemark = ({ full }) => full?.engine.features.smallestRemark(full);

/** @param {Session} session */
function legend(session) {
  const { model } = session;
  if (model.isBlank) return "Press Add state, or double-click on the canvas.";
  if (showsFanIn(session))
    return html`On one symbol, a unit adds up at most ${term(session, "χ")} = ${model.network?.chi} inputs.
      The marked states have that many.`;
  const remark = sizeRemark(session);
  if (model.diagram?.states.some(({ isInner }) => isInner))
    return html`A word on an arrow is read a symbol at a time, through states that are not drawn. ${remark}`;
  if (model.hasEmptyMoves)
    return html`Filled states are active, and dashed ones are reached for free along ${model.emptySign}.
      The network skips such steps. ${remark}`;
  return remark ?? "Filled states are active. A double ring is an accepting state.";
}

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 * @returns {Lights}
 */
function lightsAt(session, moment) {
  const { model, ui, playback } = session;
  const { automaton, network, states, alphabet } = model;
  const on = (/** @type {Uint8Array | undefined} */ expected) =>
    [...states.keys()].filter((state) => expected?.[state]);
  const closed = (/** @type {number[]} */ states) =>
    new Set(model.hasEmptyMoves && automaton ? automaton.closure(Uint32Array.from(states)) : states);
  const active = new Set(on(moment?.now.expected));
  const [reached, before] = [closed([...active]), closed(on(moment?.before?.expected))];
  return {
    active,
    reached,
    pointed: ui.pointed,
    widest:
      network && showsFanIn(session) ? { states: new Set(network.widestUnits), chi: network.chi } : undefined,
    isTaken: ({ from, to, symbols, innerStates }) =>
      (before.has(from) && symbols.includes(moment?.symbol ?? -1)) ||
      (reached.has(from) && symbols.some((symbol) => symbol >= alphabet.length)) ||
      innerStates.some((state) => active.has(state) || (before.has(state) && active.has(to))),
    beat: playback.advanced ? playback.step : undefined,
  };
}
