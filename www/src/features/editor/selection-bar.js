// The controls for the state or arrow that is selected.
/** @import { FullSession } from "../../session.js" */
/** @import { Selection } from "../../ui/diagram.js" */
/** @import { Edit } from "#core" */
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { button, iconButton, menuSelect, toggle, valueOf } from "../../ui/controls.js";
import { shortened, visible } from "../../ui/phrases.js";
import { addState, adoptForm, apply, connect, focusState, isDerived, remove } from "./editing.js";

const MOST_SYMBOL_KEYS = 10;
/** Offered for as long as the automaton uses no others. */
const USUAL_ALPHABETS = [
  ["a", "b", "c"],
  ["0", "1"],
];

/**
 * @param {FullSession} session
 * @param {Selection} selection
 */
export function selectionBar(session, selection) {
  const { ui } = session;
  const { from, to } = selection;
  const close = iconButton("close", ui.refusal || ui.isConnecting ? "Cancel" : "Done", () =>
    finish(session, from),
  );
  if (isDerived(session)) {
    const adopt = button("Edit this form", () => adoptForm(session));
    return html`<p class="hint">This form is computed from your automaton. To edit it is to replace that.</p>
      <div class="controls">${adopt} ${close}</div>`;
  }
  if (ui.isConnecting) {
    return html`<p class="hint" role="status">Click the state that the transition enters.</p>
      <div class="controls">${targetChoice(session, from)} ${close}</div>`;
  }
  const { field, tools } = to === undefined ? stateControls(session, from) : arrowControls(session, from, to);
  const refusal = ui.refusal && html`<p class="problem" role="alert">${ui.refusal.reason}</p>`;
  const removal = button("Delete", () => remove(session, selection));
  return html`<div class="controls">${keyed(`${from} ${to}`, field)} ${removal} ${close}</div>
    ${refusal ?? html`<div class="controls">${tools}</div>`}`;
}

/**
 * @param {FullSession} session
 * @param {number} state Where the keyboard goes on from.
 */
async function finish(session, state) {
  session.ui.show({ selection: undefined, isConnecting: false, refusal: undefined });
  await focusState(session, state);
}

/**
 * @param {FullSession} session
 * @param {number} from
 */
function targetChoice(session, from) {
  const states = [...(session.model.diagram?.states ?? []).entries()].filter(([, { isInner }]) => !isInner);
  const targets = states.map(([state, { text }]) => /** @type {const} */ ([state, text]));
  return menuSelect("Or choose it here", targets, (to) => connect(session, from, to));
}

/**
 * @param {FullSession} session
 * @param {{ label: string, saved: string, from: number, edit: (text: string) => Edit }} field
 */
function textField(session, { label, saved, from, edit }) {
  const { ui } = session;
  // Enter commits, and so does the change event that follows it.
  let committed = saved;
  const commit = (/** @type {Event} */ event) => {
    const text = valueOf(event);
    if (text === committed) ui.show({ refusal: undefined });
    else if (apply(session, edit(text), text)) committed = text;
    return text === committed;
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") /** @type {HTMLInputElement} */ (event.target).value = saved;
    else if (event.key !== "Enter" || !commit(event)) return;
    event.preventDefault();
    finish(session, from);
  };
  return html`<label class="field grow">${label}
    <input type="text" spellcheck="false" autocapitalize="off" data-saved=${saved}
      aria-invalid=${Boolean(ui.refusal)}
      .value=${ui.refusal?.text ?? saved} @change=${commit} @keydown=${key} />
  </label>`;
}

/**
 * @param {FullSession} session
 * @param {number} from
 */
function stateControls(session, from) {
  const { name = "", start, accepting = false } = session.model.diagram?.states[from] ?? {};
  const beginTransition = () => {
    session.ui.show({ isConnecting: true });
    focusState(session, from);
  };
  const field = textField(session, {
    label: "Name",
    saved: name,
    from,
    edit: (text) => ({ rename: [from, text.trim()] }),
  });
  const tools = [
    toggle("Start", Boolean(start), () => apply(session, { toggleStart: from })),
    toggle("Accepting", accepting, () => apply(session, { toggleAccepting: from })),
    button("Transition to…", beginTransition, { title: "M, or drag from the state with Shift" }),
    button("Add state", () => addState(session, null)),
  ];
  return { field, tools };
}

/**
 * @param {FullSession} session
 * @param {number} from
 * @param {number} to
 */
function arrowControls(session, from, to) {
  const { alphabet, diagram, emptySign } = session.model;
  const arrow = diagram?.arrows.find((arrow) => arrow.from === from && arrow.to === to);
  /** @type {Set<string | null>} */
  const onArrow = new Set(arrow?.symbols.map((symbol) => alphabet[symbol] ?? null));
  const usual = USUAL_ALPHABETS.filter((symbols) => alphabet.every((symbol) => symbols.includes(symbol)));
  // One symbol may be just the one that a new arrow began with, so it rules out no alphabet.
  const likely = session.jobs.exercising.symbols ?? (alphabet.length > 1 ? usual : USUAL_ALPHABETS).flat();
  const offered = new Set([...alphabet, ...likely].sort());
  const key = (/** @type {string | null} */ symbol) =>
    toggle(
      symbol === null ? `${emptySign} (empty)` : shortened(visible(symbol), 6),
      onArrow.has(symbol),
      () => apply(session, { toggleMove: [from, to, symbol] }),
    );
  const keys = [...[...offered].slice(0, MOST_SYMBOL_KEYS), null].map(key);
  const field = textField(session, {
    label: "Symbols",
    saved: arrow?.label ?? "",
    from,
    edit: (text) => ({ label: [from, to, text] }),
  });
  const tools = html`<span class="keys" role="group" aria-label="On this arrow">${keys}</span>
    ${arrow?.innerStates.length ? html`<p class="hint">Its words are changed in the text.</p>` : nothing}`;
  return { field, tools };
}
