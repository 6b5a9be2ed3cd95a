// The symbols and terms that explain themselves on hover or tap.
/** @import { Session } from "../session.js" */
import { html, nothing } from "lit";

const TERMS = {
  H: "The gain H is the size of every weight. The higher it is, the more sharply a unit goes to 0 or to 1.",
  χ: "The fan-in χ (chi) is the most inputs that any one unit adds up on one symbol. More inputs gather more leaks.",
  η: "η (eta) is the least gain that is enough for every automaton with this fan-in. Yours may do with less.",
  ε: "A unit that is off is never quite 0: it leaks. ε (epsilon) is the most that it can leak, however long the word.",
  g: "The sigmoid g squeezes any number into the range from 0 to 1. Negative numbers give less than ½.",
  y: "The output y is one more unit. It adds up the states that lead to an accepting state, and above ½ the word is accepted.",
  DFA: "A deterministic automaton (DFA) is in just one state at a time. It may need far more states than one that can be in several.",
  hidden:
    "The hidden state is all that a network remembers of the symbols so far: one number for each of its units.",
  "second-order": "In a second-order network, each input symbol has its own weights between the units.",
  rnn: "An Elman RNN is the plainest recurrent network: each unit squeezes a weighted sum of the input and of all units.",
  gru: "A gated recurrent unit (GRU) network has gates, which decide how much of its old value each unit keeps.",
  lstm: "In a long short-term memory (LSTM) network each unit has a memory, and gates that write, erase and read it.",
  "won-park": "It has one small network for the next hidden state, and another for the output.",
  counterexample: "A counterexample is a word on which the network and the automaton give different answers.",
  proved:
    "The proof bounds every hidden state that any word can lead to, with room for rounding in 32-bit arithmetic, and finds the right answer in all of them.",
  output: "The output y runs from 0 to 1. Above ½, the network accepts the word so far.",
  epoch: "An epoch is one pass over the examples, which ends in one change of the weights.",
  penalty:
    "The penalty is a cost for hidden units that are not at −1 or +1. It herds the hidden states into a few corners.",
};

/** @typedef {keyof typeof TERMS} Term */

/**
 * @param {Session} session
 * @param {Term} term
 * @param {string} [text]
 * @param {string} [detail] What it comes to here.
 */
export function term({ ui }, term, text = term, detail = "") {
  const meaning = `${TERMS[term]} ${detail}`.trim();
  const explain = (/** @type {Event} */ event) =>
    ui.show({ explained: { meaning, ...placeOf(/** @type {Element} */ (event.target)) } });
  const hide = () => ui.show({ explained: undefined });
  const leave = (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && hide();
  return html`<button class="term" aria-description=${meaning}
    @click=${explain} @pointerenter=${explain} @focus=${explain} @pointerleave=${leave} @blur=${hide}>${text}</button>`;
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
  return html`<p class="tooltip explanation ${isAbove ? "" : "below"}" role="tooltip" .style=${place}>${meaning}</p>`;
}
