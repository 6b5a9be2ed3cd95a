// Writes a changed automaton back into the document.
/** @import { FullSession } from "../../session.js" */
/** @import { LabDocument } from "../../document/document.js" */
/** @import { Automaton, Edit } from "#core" */
import { contentOf } from "#core";
import { using } from "../../engine/derived.js";
import { failure } from "../../engine/errors.js";

/**
 * Where the states on screen are drawn. Those inside a word label have no place of their own.
 * @param {FullSession} session
 * @returns {LabDocument["positions"]}
 */
export const drawnPositions = ({ model }) =>
  (model.diagram?.states ?? [])
    .filter(({ isInner }) => !isInner)
    .map(({ name, center }) => [name, center.x, center.y]);

/**
 * The change that gives the automaton on screen these positions, where `layoutFor` finds them.
 * @param {LabDocument} document
 * @param {Automaton} automaton
 * @param {LabDocument["positions"]} positions
 * @returns {Partial<LabDocument>}
 */
export function withLayout({ variant, layouts }, automaton, positions) {
  const layout = { positions, positionsFor: automaton.fingerprint };
  return variant === "typed" ? layout : { layouts: { ...layouts, [variant]: layout } };
}

/**
 * Lends the automaton on screen with every state fixed where it is drawn.
 * @template T
 * @param {FullSession} session
 * @param {(automaton: Automaton) => T} use
 */
export function withPinned({ model: { automaton, diagram } }, use) {
  if (!automaton) throw failure("invalid", "There is no automaton yet.");
  if (!diagram) return use(automaton);
  const centers = diagram.states.flatMap(({ center, isInner }) =>
    isInner ? [NaN, NaN] : [center.x, center.y],
  );
  return using(automaton.withPositions(Float64Array.from(centers)), use);
}

/**
 * An automaton as the document holds it: its text, with the positions kept apart.
 * @param {Automaton} automaton
 */
export function asSource(automaton) {
  const source = using(automaton.withPositions(new Float64Array()), (bare) => bare.export("text").trimEnd());
  const coordinates = automaton.positions;
  /** @type {LabDocument["positions"]} */
  const positions = [];
  automaton.states.forEach((name, state) => {
    if (!Number.isNaN(coordinates[2 * state]))
      positions.push([name, coordinates[2 * state], coordinates[2 * state + 1]]);
  });
  return { source, positions, positionsFor: undefined };
}

/**
 * The change that makes an automaton the source. An expression that it replaces stays as a comment.
 * @param {FullSession} session
 * @param {Automaton} automaton
 */
export function replacingSource({ document }, automaton) {
  const change = asSource(automaton);
  if (contentOf(document.source) !== "expression") return change;
  const expression = document.source.trim().replace(/\s*[\r\n]\s*/g, " ");
  return { ...change, source: `# began as ${expression}\n${change.source}` };
}

/**
 * Applies an edit to the automaton as it was given. Its text is written anew, with its comments.
 * @param {FullSession} session
 * @param {Edit} edit
 */
export function applyEdit(session, edit) {
  const { model, store, ui } = session;
  const apply = (/** @type {Automaton} */ automaton) =>
    using(automaton.edited(edit), (edited) => ({
      change: replacingSource(session, edited),
      notices: edited.notices,
    }));
  const { change, notices } = withPinned(session, apply);
  store.edit(change);
  // A new state has been given a place, which it should keep from now on.
  if ("add" in edit && model.diagram) store.set({ positions: drawnPositions(session) });
  if (notices.length) ui.show({ message: { text: notices.join(" ") } });
}
