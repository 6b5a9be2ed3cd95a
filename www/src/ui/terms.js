// The symbols and terms that explain themselves on hover or tap.
/** @import { Session } from "../session.js" */
import { html, nothing } from "lit";

const TERMS = {
  H: "The gain H is the size of every weight. The higher it is, the more sharply a unit goes to 0 or to 1.",
  χ:
    "The fan-in χ (chi) is the most inputs that any one unit adds up on one symbol. " +
    "More inputs gather more leaks.",
  η: "η (eta) is the least gain that is enough for every automaton with this fan-in. Yours may do with less.",
  ε:
    "A unit that is off is never quite 0: it leaks. " +
    "ε (epsilon) is the most that it can leak, however long the word.",
  g: "The sigmoid g squeezes any number into the range from 0 to 1. Negative numbers give less than ½.",
  y:
    "The output y is one more unit. " +
    "It adds up the states that lead to an accepting state, and above ½ the word is accepted.",
  DFA:
    "A deterministic automaton (DFA) is in just one state at a time. " +
    "It may need far more states than one that can be in several.",
};

/**
 * Gives the function that shows a term of a glossary. Its `detail` is what the term comes to here.
 * @template {string} Term
 * @param {Record<Term, string>} glossary
 * @returns {(session: Session, term: Term, text?: string, detail?: string) => unknown}
 */
export const termsOf =
  (glossary) =>
  (session, term, text = term, detail = "") =>
    explained(session, text, `${glossary[term]} ${detail}`.trim());

export const term = termsOf(TERMS);

/**
 * @param {Session} session
 * @param {string} text
 * @param {string} meaning
 */
function explained({ ui }, text, meaning) {
  const explain = (/** @type {Event} */ event) =>
    ui.show({ explained: { meaning, ...placeOf(/** @type {Element} */ (event.target)) } });
  const hide = () => ui.show({ explained: undefined });
  const leave = (/** @type {PointerEvent} */ event) => {
    if (event.pointerType === "mouse") hide();
  };
  return html`<button class="term" aria-description=${meaning}
    @click=${explain} @pointerenter=${explain} @focus=${explain}
    @pointerleave=${leave} @blur=${hide}>${text}</button>`;
}

/**
 * Where to put the note on a term, in per cent of the frame, which hold in a scaled slide too.
 * @param {Element} element
 */
function placeOf(element) {
  const box = element.getBoundingClientRect();
  const frame = element.closest(".frame")?.getBoundingClientRect() ?? box;
  const isAbove = box.top > innerHeight / 2 && box.top - frame.top > frame.height / 4;
  return {
    left: (100 * (box.left - frame.left)) / frame.width,
    top: (100 * ((isAbove ? box.top : box.bottom) - frame.top)) / frame.height,
    isAbove,
  };
}

/** @param {Session} session */
export function explanation({ ui }) {
  if (!ui.explained) return nothing;
  const { meaning, left, top, isAbove } = ui.explained;
  const place = `left:${left}%;top:${top}%;--across:-${left}%`;
  return html`<p class="tooltip explanation ${isAbove ? "" : "below"}" role="tooltip"
    .style=${place}>${meaning}</p>`;
}
