// What a step means for the DFA. What is said of the units comes from the network's own values.
/** @import { FullSession } from "../../../session.js" */
/** @import { Moment } from "../../../engine/tape.js" */
/** @import { Position } from "./view.js" */
import { html, nothing } from "lit";
import { judgement, stepSentence } from "../../../ui/tape.js";
import { shortened, visible } from "../../../ui/words.js";
import { sourcesOf } from "../../encode/equation.js";
import { unitsInWords } from "../../encode/narration.js";
import { reelOf } from "../../encode/word.js";
import { LONGEST_FOLLOWED } from "./construction.js";

const LONGEST_NAME = 30;
/** With more members than this, a step is not spelled out state by state. */
const MOST_SPELLED_OUT = 4;

/**
 * A set that is too long for a sentence is called by its row in the table.
 * @param {Position["built"]} built
 * @param {number} set
 */
const setName = ({ names }, set) =>
  names[set].length > LONGEST_NAME ? `no. ${set + 1}` : html`<code>${names[set]}</code>`;

/**
 * @param {FullSession} session
 * @param {Moment} moment
 * @param {Position} position
 */
export function narration(session, moment, { built, members, now }) {
  const { model } = session;
  const high = [...model.states.keys()].filter((unit) => moment.now.values[unit] > 0.5);
  const pattern = high.length
    ? `${unitsInWords(model, high, MOST_SPELLED_OUT)} ${high.length === 1 ? "is" : "are"} on`
    : "no unit is on";
  const state = now === undefined ? "a state of the DFA" : html`the DFA’s state ${setName(built, now)}`;
  const meaning =
    high.join() === members.join()
      ? html`${pattern}, which is ${state}`
      : html`<b class="failing">${pattern}, which at this gain is not ${now === undefined ? "the DFA’s state" : state}</b>`;
  if (moment.step) return stepSentence(reelOf(session), meaning, judgement(moment));
  return html`<b>Press Play</b>, and the DFA grows as the word is read. At the start, ${meaning}.`;
}

/**
 * How the last transition is worked out from the NFA.
 * @param {FullSession} session
 * @param {Moment} moment
 * @param {Position} position
 */
export function derivation({ model }, { symbol }, { built, members, now, before }) {
  if (now === undefined)
    return `The DFA grows only over a word’s first ${LONGEST_FOLLOWED.toLocaleString("en")} symbols, and the present set is not among those.`;
  if (symbol === undefined || before === undefined) {
    const isShort = members.length && !built.names[now].includes(model.states[members[0]]);
    const long = `{${members.map((state) => model.states[state]).join(", ")}}`;
    return html`The DFA starts in the set of the NFA’s start states, ${setName(built, now)}${isShort ? html`, which is short for <code>${shortened(long, LONGEST_NAME)}</code>` : nothing}.`;
  }
  const weights = model.weights(symbol);
  const names = model.namesWithin(12);
  const goes = (/** @type {number} */ from) => {
    const targets = members.filter((to) => sourcesOf(weights, to).includes(from)).map((to) => names[to]);
    return `${names[from]} goes ${targets.length ? `to ${shortened(targets.join(" and "), LONGEST_NAME)}` : "nowhere"}`;
  };
  const from = built.sets[before];
  const read = shortened(visible(model.alphabet[symbol]), 14);
  const moves = from.length && from.length <= MOST_SPELLED_OUT ? `, ${from.map(goes).join("; ")}. So ` : ", ";
  const kind = now >= built.knownBefore ? html`<b>a new set</b>` : "a set that it has already";
  const empty = members.length ? nothing : " It is the empty set: no state is active.";
  return html`On <b>${read}</b>${moves}the DFA goes from ${setName(built, before)} to ${setName(built, now)}, ${kind}.${empty}`;
}
