// What a step means for the DFA. What is said of the units comes from the network's own values.
/** @import { FullSession } from "../../../session.js" */
/** @import { Moment } from "../../../engine/tape.js" */
/** @import { Position } from "./view.js" */
import { html, nothing } from "lit";
import { isOn } from "../../../ui/neuron.js";
import { judgement, stepSentence } from "../../../ui/tape.js";
import { shortened, visible } from "../../../ui/phrases.js";
import { sourcesOf } from "../../encode/equation.js";
import { unitsInWords } from "../../encode/narration.js";
import { tapeStateOf } from "../../encode/word.js";
import { LONGEST_FOLLOWED } from "./construction.js";

const LONGEST_NAME = 30;
/** With more members than this, a step is not spelled out state by state. */
const MOST_SPELLED_OUT = 4;

/**
 * A set with its states' full names. One that is too long for a sentence is called by its row in the table.
 * @param {FullSession["model"]} model
 * @param {Position["built"]} built
 * @param {number} set
 */
export function setName({ states }, { names, sets }, set) {
  const name = sets[set].length ? `{${sets[set].map((state) => states[state]).join(", ")}}` : names[set];
  return name.length > LONGEST_NAME ? `no. ${set + 1}` : html`<span class="set">${name}</span>`;
}

/**
 * @param {FullSession} session
 * @param {Moment} moment
 * @param {Position} position
 */
export function narration(session, moment, { built, members, now }) {
  const { model } = session;
  const high = [...model.states.keys()].filter((unit) => isOn(moment.now.values[unit]));
  const pattern = high.length
    ? `${unitsInWords(model, high, MOST_SPELLED_OUT)} ${high.length === 1 ? "is" : "are"} on`
    : "no unit is on";
  const state =
    now === undefined ? "a state of the DFA" : html`the DFA’s state ${setName(model, built, now)}`;
  const expected = now === undefined ? "the DFA’s state" : state;
  const meaning =
    high.join() === members.join()
      ? html`${pattern}, which is ${state}`
      : html`<b class="failing">${pattern}, which at this gain is not ${expected}</b>`;
  if (moment.step) return stepSentence(tapeStateOf(session), meaning, judgement(moment));
  if (session.playback.last === 0)
    return html`The word is empty, so ${meaning}. At the end, ${judgement(moment)}`;
  const growth = built.nextWord ? ", and the DFA grows with it" : "";
  return html`<b>Press Play</b> to read the word${growth}. At the start, ${meaning}.`;
}

/**
 * How the last transition is worked out from the NFA.
 * @param {FullSession} session
 * @param {Moment} moment
 * @param {Position} position
 */
export function derivation({ model }, { symbol }, { built, members, now, before }) {
  if (now === undefined)
    return (
      `The DFA grows only over a word’s first ${LONGEST_FOLLOWED.toLocaleString("en")} symbols, ` +
      "and the present set is not among those."
    );
  if (symbol === undefined || before === undefined) {
    const dashed = model.hasEmptyMoves ? " Dashed states are left out, as their units need not be on." : "";
    return html`The DFA starts in the set of the NFA’s start states, ${setName(model, built, now)}.${dashed}`;
  }
  const weights = model.weights(symbol);
  const names = model.namesWithin(12);
  const goes = (/** @type {number} */ from) => {
    const targets = members.filter((to) => sourcesOf(weights, to).includes(from)).map((to) => names[to]);
    const where = targets.length ? `to ${shortened(targets.join(" and "), LONGEST_NAME)}` : "nowhere";
    return `${names[from]} goes ${where}`;
  };
  const from = built.sets[before];
  const read = shortened(visible(model.alphabet[symbol]), 14);
  const moves = from.length && from.length <= MOST_SPELLED_OUT ? `, ${from.map(goes).join("; ")}. So ` : ", ";
  const kind = now >= built.knownBefore ? html`<b>a new set</b>` : "a set that it has already";
  const empty = members.length ? nothing : " It is the empty set: no state is active.";
  const [source, target] = [before, now].map((set) => setName(model, built, set));
  return html`On <b>${read}</b>${moves}the DFA goes from ${source} to ${target}, ${kind}.${empty}`;
}
