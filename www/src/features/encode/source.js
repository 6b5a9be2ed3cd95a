/** @import { Session } from "../../session.js" */
/** @import { NeuromataError } from "../../engine/engine.js" */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { ANY_WORD } from "../../document/document.js";
import { LONGEST_EDITABLE } from "../../document/limits.js";
import { notes, valueOf } from "../../ui/controls.js";
import { isQuestion, questions, startChoice } from "./questions.js";
import { retype } from "./retype.js";

/** The largest k that the field for the paper's language Lₖ takes. */
const MOST_K = 200;
/** No example is longer than this, so a longer text need not be sent to the core to find out. */
const LONGEST_EXAMPLE = 1000;
const SHOWN_OF_HUGE_TEXT = 2000;
/** A longer text scrolls inside its box. */
const MOST_ROWS = 14;

/**
 * An expression is then no answer, and is not suggested.
 * @param {Session["document"]} document
 */
const asksForDfa = ({ view, exercise }) => view === "exercise" && exercise?.deterministic;

/**
 * @param {Session} session
 * @param {string} [label] With a label of its own, the box is always one for several lines.
 */
export function sourceBox(session, label) {
  const { document, model, host } = session;
  const isHuge = document.source.length > LONGEST_EDITABLE;
  const shown = isHuge
    ? `${document.source.slice(0, SHOWN_OF_HUGE_TEXT)}\n# … too long to edit here`
    : document.source;
  const lines = shown.split("\n", MOST_ROWS).length;
  const isText = lines > 1 || session.ui.isDrawing || Boolean(label);
  const alternative = asksForDfa(document) ? "" : "\n\nor an expression, such as (x|y)*z";
  const placeholder = isText ? `start: p\naccept: q\np -> q : a${alternative}` : "Such as (a|b)*abb";
  return html`<div class="source ${isText ? "text" : "expression"}">
    <label for="source">${label ?? (isText ? "Automaton as text" : "Expression")}</label>
    <textarea id="source" rows=${lines} spellcheck="false" autocapitalize="off" autocomplete="off"
      placeholder=${placeholder}
      aria-describedby="source-status"
      aria-invalid=${model.isUnreadable && !session.awaitsFullEngine}
      ?readonly=${host.readonly || isHuge}
      .value=${live(shown)}
      @input=${(/** @type {Event} */ event) => retype(session, { source: valueOf(event) }, "source")}
      @paste=${(/** @type {ClipboardEvent} */ event) => onPaste(session, event)}
    ></textarea>
    ${paperControl(session)}
  </div>`;
}

/**
 * Text and expressions are pasted to be edited. The other files, and whole documents, are for opening.
 * @param {Session} session
 * @param {ClipboardEvent} event
 */
function onPaste(session, event) {
  const text = event.clipboardData?.getData("text") ?? "";
  const opens = text.length > LONGEST_EDITABLE || session.engine.features?.isForOpening(text);
  if (!opens || session.host.readonly) return;
  event.preventDefault();
  session.act((full, features) => features.openText(full, text, "the pasted text"));
}

/** @param {Session} session */
function paperControl(session) {
  const { paperExpression, paperK } = session.engine.core;
  const { source, word, suggestedWord } = session.document;
  const k = source.length < LONGEST_EXAMPLE ? paperK(source) : undefined;
  if (k === undefined || session.host.readonly) return nothing;
  const change = (/** @type {Event} */ event) => {
    if (!valueOf(event)) return;
    const k = Math.max(0, Math.min(MOST_K, Math.round(Number(valueOf(event)))));
    const wantsLongerWord = word === suggestedWord && word.length < k + 2;
    retype(session, { source: paperExpression(k), ...(wantsLongerWord && ANY_WORD) }, "source");
  };
  return html`<label class="field">k
    <input type="number" min="0" max=${MOST_K} .value=${String(k)} @input=${change} /></label>`;
}

/**
 * What the text means, or what is wrong with it, in a place of a fixed size.
 * @param {Session} session
 */
export function sourceStatus(session) {
  const { document, model } = session;
  const error = session.awaitsFullEngine ? undefined : model.problem;
  const remark = error ? problem(session, error) : meaning(session);
  return html`<div class="status" id="source-status" aria-live="polite">
    ${remark} ${questions(session, document.source, error)}
  </div>`;
}

/**
 * How the text was read, or else what it accepts, or else how to write one.
 * @param {Session} session
 */
function meaning({ document, engine, model }) {
  const { source } = document;
  if (model.notices.length) return notes(model.notices);
  const language = source.length < LONGEST_EXAMPLE && engine.core.describeExample(source);
  if (language) return html`<p class="meaning">It accepts <b>${language}</b>.</p>`;
  const what = asksForDfa(document) ? "a DFA" : "an expression or an automaton";
  if (model.isBlank) return html`<p class="meaning hint">Type ${what}, or draw on the canvas.</p>`;
  const help = source.includes("\n")
    ? "A line “p -> q : a” is a transition from p to q on the symbol a."
    : "Here | means or, * any number of times, and {3} three times.";
  return html`<p class="meaning hint">${help}</p>`;
}

/**
 * The line of a text with a mark on the place of an error.
 * @param {string} text
 * @param {NeuromataError} error
 */
function excerpt(text, { line, column }) {
  if (!line || !column) return nothing;
  const characters = [...(text.split(/\r\n?|\n/, line)[line - 1] ?? "").slice(0, 2 * column + 60)];
  const before = characters.slice(Math.max(0, column - 13), column - 1).join("");
  const after = characters.slice(column, column + 8).join("");
  return html`<code aria-hidden="true">${before}<mark>${characters[column - 1] ?? " "}</mark>${after}</code>`;
}

/**
 * @param {Session} session
 * @param {NeuromataError} error
 */
function problem(session, error) {
  if (isQuestion(error)) return nothing;
  const pickStart = (/** @type {number} */ toggleStart) =>
    session.act((full, features) => features.applyEdit(full, { toggleStart }));
  const canPick = error.kind === "no-start" && !session.host.readonly;
  return html`<p class="problem floating">
    ${excerpt(session.document.source, error)} ${error.message}
    ${canPick ? startChoice(error.states ?? [], pickStart) : nothing}
  </p>`;
}
