// What a text leaves open: the meaning of "+", the alphabet, and the start state.
/** @import { Session } from "../../session.js" */
/** @import { NeuromataError } from "../../engine/engine.js" */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { LONGEST_EDITABLE } from "../../document/limits.js";
import { menuSelect, valueOf } from "../../ui/controls.js";
import { retype } from "./retype.js";

const PLUS_NAMES = { union: "union", repeat: "repetition" };
const USUAL_ALPHABETS = ["0, 1", "a, b"];
/** A menu of more states than this is slow to open. */
const MOST_LISTED_STATES = 500;

/**
 * Whether `questions` asks about this error, so that it needs no message of its own.
 * @param {NeuromataError} error
 */
export const isQuestion = ({ kind }) => kind === "ambiguous-plus" || kind === "no-alphabet";

/**
 * Asks what an expression leaves open, and shows the answers that it relies on.
 * @param {Session} session
 * @param {string} text
 * @param {NeuromataError | undefined} error What reading the text failed with.
 */
export function questions(session, text, error) {
  const { plus, alphabet } = session.document;
  return guard([session.engine, session.host.readonly, text, plus, alphabet, error?.kind], () => {
    const open = text.length > LONGEST_EDITABLE ? undefined : openChoices(session, text);
    const asksPlus = error?.kind === "ambiguous-plus";
    const asksAlphabet = error?.kind === "no-alphabet";
    const plusNote = open?.plus ? plusAnswer(session) : nothing;
    return html`<div class="questions">
      ${asksPlus ? plusQuestion(session) : plusNote}
      ${asksAlphabet || open?.alphabet ? alphabetField(session, text, error) : nothing}
    </div>`;
  });
}

/**
 * Until the full core is there, a text can only be an expression.
 * @param {Session} session
 * @param {string} text
 */
const openChoices = ({ engine }, text) =>
  engine.features?.core.Automaton.openChoices(text) ?? engine.core.Automaton.choicesOfExpression(text);

/**
 * @param {Session} session
 * @param {Partial<Pick<Session["document"], "plus" | "alphabet">>} change
 */
const answer = (session, change) => retype(session, change, "answer");

/** @param {Session} session */
const plusQuestion = (session) =>
  html`<p class="question problem">
    <span>What does “+” mean here?</span>
    <button @click=${() => answer(session, { plus: "union" })}>Union: a+b is a or b</button>
    <button @click=${() => answer(session, { plus: "repeat" })}>Repetition: a+b is ab, aab, …</button>
  </p>`;

/** @param {Session} session */
function plusAnswer(session) {
  if (session.host.readonly) return nothing;
  const { plus = "repeat" } = session.document;
  const other = plus === "union" ? "repeat" : "union";
  return html`<p class="note">
    Between two parts, “+” is read as ${PLUS_NAMES[plus]}.
    <button @click=${() => answer(session, { plus: other })}>Read it as ${PLUS_NAMES[other]}</button>
  </p>`;
}

/**
 * @param {Session} session
 * @param {string} text
 * @param {NeuromataError | undefined} error
 */
function alphabetField(session, text, error) {
  const isMissing = error?.kind === "no-alphabet";
  const aboutDots = text.includes(".")
    ? "A dot stands for any symbol; to join two parts, leave it out."
    : "Σ stands for any symbol, and [^a] for any but a.";
  const typed = (/** @type {Event} */ event) => answer(session, { alphabet: valueOf(event) });
  const shortcut = (/** @type {string} */ alphabet) =>
    html`<button @click=${() => answer(session, { alphabet })}>Use ${alphabet}</button>`;
  return html`<p class="question ${isMissing ? "problem" : "note"}">
    <span>${isMissing ? "Which symbols are there?" : nothing} ${aboutDots}</span>
    <label class="field">Alphabet
      <input type="text" spellcheck="false" autocapitalize="off" autocomplete="off" placeholder="such as a-z"
        ?readonly=${session.host.readonly && !isMissing} .value=${live(session.document.alphabet)}
        @input=${typed} />
    </label>
    ${error && !session.host.readonly ? USUAL_ALPHABETS.map(shortcut) : nothing}
  </p>`;
}

/**
 * @param {string[]} states
 * @param {(state: number) => void} choose
 */
export const startChoice = (states, choose) =>
  menuSelect("Start state", [...states.slice(0, MOST_LISTED_STATES).entries()], choose);
