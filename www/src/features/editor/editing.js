// What the user can do on the diagram. A derived form can only be laid out: its states and
// transitions follow from the source, and changing them would replace that.
/** @import { FullSession } from "../../session.js" */
/** @import { Selection } from "../../ui/diagram.js" */
/** @import { Edit, Point } from "#core" */
import { withKind } from "../../engine/errors.js";
import { focusOn, reveal } from "../../ui/settle.js";
import { shortened } from "../../ui/phrases.js";
import { selectionAt, stateOf } from "./canvas.js";
import { applyEdit, drawnPositions, replacingSource, withLayout, withPinned } from "./source-edits.js";

const NUDGE = 10;
const FIRST_STATE = { name: "q0", x: 90, y: 130 };

/** @param {FullSession} session */
export const isDerived = ({ document }) => document.variant !== "typed";

/** @param {FullSession} session */
export const focusField = (session) => focusOn(session, ".editor-bar input");

/**
 * @param {FullSession} session
 * @param {number} state
 */
export const focusState = (session, state) => focusOn(session, `.state[data-from="${state}"]`);

/**
 * Returns whether the edit was made.
 * @param {FullSession} session
 * @param {Edit} edit
 * @param {string} [text] What the user typed for it, which stays in its field if it is refused.
 */
export function apply(session, edit, text) {
  const { ui } = session;
  if (isDerived(session)) {
    ui.show({
      message: { text: "This form is computed from your automaton. Press “Edit this form” to change it." },
    });
    return false;
  }
  try {
    applyEdit(session, edit);
    ui.show({ refusal: undefined });
    return true;
  } catch (error) {
    if (text === undefined) ui.fail(error);
    else ui.show({ refusal: { text, reason: withKind(error).reason } });
    return false;
  }
}

/**
 * @param {FullSession} session
 * @param {Point | null} point
 * @param {boolean} [isByPointer]
 */
export function addState(session, point, isByPointer = true) {
  const { model, store, ui } = session;
  if (ui.refusal) return;
  if (model.isBlank) {
    const { name, x, y } = { ...FIRST_STATE, ...point };
    const source = `states: ${name}\nstart: ${name}`;
    store.edit({ source, variant: "typed", positions: [[name, x, y]], positionsFor: undefined });
  } else if (!apply(session, { add: point })) return;
  ui.show({ selection: model.diagram && { from: model.states.length - 1, isByPointer } });
  focusState(session, model.states.length - 1);
}

/**
 * @param {FullSession} session
 * @param {number} state
 * @param {Point} point
 */
export function moveState(session, state, { x, y }) {
  const { document, model, store } = session;
  if (!model.automaton) return;
  const moved = model.states[state];
  const positions = drawnPositions(session);
  positions[positions.findIndex(([name]) => name === moved)] = [moved, x, y];
  followFocus(session, state);
  store.edit(withLayout(document, model.automaton, positions), `move ${state}`);
}

/** @param {FullSession} session */
export function tidy(session) {
  const { document, model, store, ui } = session;
  const { automaton } = model;
  if (!automaton) return;
  const isInSource =
    !isDerived(session) && automaton.positions.some((coordinate) => !Number.isNaN(coordinate));
  ui.forgetAutomaton();
  store.edit({
    ...(isInSource && replacingSource(session, automaton)),
    ...withLayout(document, automaton, []),
  });
}

/**
 * Makes the derived form on screen the source, so that it can be edited.
 * @param {FullSession} session
 */
export function adoptForm(session) {
  session.store.edit({
    ...withPinned(session, (pinned) => replacingSource(session, pinned)),
    variant: "typed",
  });
  session.ui.show({ message: { text: "This form is now the source. Undo brings back what you had." } });
}

/**
 * Selects the arrow between two states, drawing it first if there is none.
 * @param {FullSession} session
 * @param {number} from
 * @param {number} to
 */
export function connect(session, from, to) {
  const { model, ui } = session;
  if (ui.refusal) return;
  const exists = model.diagram?.arrows.some((arrow) => arrow.from === from && arrow.to === to);
  const symbol = model.alphabet[0] ?? session.jobs.exercising.symbols?.[0] ?? "a";
  if (!exists && !apply(session, { toggleMove: [from, to, symbol] })) return;
  ui.show({ selection: { from, to }, isConnecting: false });
  // On a phone the keyboard would cover the symbols that can be tapped.
  if (!matchMedia("(pointer: coarse)").matches) focusField(session);
}

/**
 * @param {FullSession} session
 * @param {Selection | undefined} target
 */
export function choose(session, target) {
  const { ui } = session;
  const state = stateOf(target);
  // A refused text stays until it is corrected or given up.
  if (ui.refusal) focusField(session);
  else if (ui.isConnecting && ui.selection && state !== undefined) connect(session, ui.selection.from, state);
  else ui.show({ selection: target, isConnecting: false });
  if (target) reveal(session, ".editor-bar");
}

/**
 * The selection goes with the state in hand, so that keys never act on another than the one that is marked.
 * @param {FullSession} session
 * @param {number} state
 */
export function followFocus({ ui }, state) {
  const isElsewhere = ui.selection && stateOf(ui.selection) !== state;
  if (isElsewhere && !ui.refusal && !ui.isConnecting) ui.show({ selection: { from: state } });
}

/**
 * @param {FullSession} session
 * @param {Selection} selection
 */
export function remove(session, { from, to }) {
  const { model, store, ui } = session;
  const name = shortened(model.states[from], 24);
  const isLast = to === undefined && model.states.length === 1 && !isDerived(session);
  if (isLast) store.edit({ source: "" });
  else if (!apply(session, to === undefined ? { delete: from } : { label: [from, to, ""] })) return;
  const message =
    to === undefined
      ? { text: `Deleted the state ${name} and its transitions. Undo brings them back.` }
      : undefined;
  ui.show({ selection: undefined, pointed: undefined, message });
  focusOn(session, ".canvas");
}

/**
 * Returns whether the key meant something.
 * @param {FullSession} session
 * @param {KeyboardEvent} event
 */
export function onKey(session, event) {
  const { ui } = session;
  if (event.ctrlKey || event.metaKey || event.altKey || ui.refusal) return false;
  // Someone who has clicked a thing and then types means its field, and no shortcut.
  const field = session.host.shadowRoot?.querySelector(".editor-bar input");
  if (ui.selection?.isByPointer && /^\S$/u.test(event.key) && field instanceof HTMLInputElement) {
    field.focus();
    field.select();
    return false;
  }
  if (event.shiftKey) return false;
  const focused = selectionAt(event.target);
  const target = ui.isConnecting ? focused : (ui.selection ?? focused);
  const state = stateOf(target);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    n: () => addState(session, null, false),
    ...(state !== undefined && stateKeys(session, state)),
  };
  if (ui.selection) actions.Escape = () => ui.show({ selection: undefined, isConnecting: false });
  if (target && !ui.isConnecting) actions.Delete = actions.Backspace = () => remove(session, target);
  actions[event.key]?.();
  return event.key in actions;
}

/**
 * @param {FullSession} session
 * @param {number} state
 */
function stateKeys(session, state) {
  const { ui, model } = session;
  const isSelected = stateOf(ui.selection) === state && !ui.isConnecting;
  const { x, y } = model.diagram?.states[state].center ?? FIRST_STATE;
  const nudge = (/** @type {number} */ right, /** @type {number} */ down) => () =>
    moveState(session, state, { x: x + NUDGE * right, y: y + NUDGE * down });
  const nudges = {
    ArrowLeft: nudge(-1, 0),
    ArrowRight: nudge(1, 0),
    ArrowUp: nudge(0, -1),
    ArrowDown: nudge(0, 1),
  };
  return {
    Enter: () => (isSelected ? focusField(session) : choose(session, { from: state })),
    s: () => apply(session, { toggleStart: state }),
    a: () => apply(session, { toggleAccepting: state }),
    m: () => ui.show({ selection: { from: state }, isConnecting: true }),
    ...(isSelected && nudges),
  };
}
