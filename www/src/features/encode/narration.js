// A sentence for each step. What it says of the units comes from the network's own values.
/** @import { Session } from "../../session.js" */
/** @import { Model } from "../../engine/model.js" */
/** @import { Moment } from "../../engine/tape.js" */
import { html } from "lit";
import { STANDINGS } from "../../engine/tape.js";
import { judgement, stepSentence } from "../../ui/tape.js";
import { counted, verdictWord } from "../../ui/phrases.js";
import { unitName } from "./matrices.js";
import { tapeStateOf } from "./word.js";

/** A sentence names up to this many units, or states, and counts any more. */
const MOST_NAMED = 3;
const MOST_NAMED_STATES = 5;
const NAME_LENGTH = 14;

/** @param {string} start What holds before any symbol is read. */
const invitation = (start) =>
  html`<b>Press Play</b> to read the word a symbol at a time. At the start, ${start}.`;

/** @param {Model} model */
export function obstacleToReading(model) {
  if (model.isBlank) return "There is no automaton yet.";
  if (model.isSearching) return "Searching for the smallest NFA…";
  if (!model.recipe) return "No verdict: the automaton has a problem, which is shown above.";
  const { problem } = model.tape.word ?? {};
  return problem && html`<span class="failing">${problem.reason}</span>`;
}

/**
 * @param {Session} session
 * @param {Moment | undefined} moment Of the present document, if that has one.
 */
export function narration(session, moment) {
  const { model, playback } = session;
  const obstacle = obstacleToReading(model);
  if (obstacle || !moment) return obstacle;
  if (!session.showsNetwork) return ofAutomaton(session, moment);
  if (moment.step) return stepSentence(tapeStateOf(session), changes(session, moment), judgement(moment));
  const on = unitsWhere(model, (unit) => moment.now.expected[unit] === 1);
  const start = `${unitsInWords(model, on)} ${on.length === 1 ? "is" : "are"} on`;
  if (playback.last) return invitation(start);
  return html`The word is empty, so ${start} and no more is read. At the end, ${judgement(moment)}`;
}

/**
 * The same for a figure that has no network in it.
 * @param {Session} session
 * @param {Moment} moment
 */
function ofAutomaton(session, { step, now, automatonAccepts }) {
  const { model, playback } = session;
  const states = unitsWhere(model, (state) => now.expected[state] === 1);
  const active = states.length
    ? `${unitsInWords(model, states, MOST_NAMED_STATES, "state")} ${states.length > 1 ? "are" : "is"} active`
    : "no state is active";
  const verdict = `the automaton ${verdictWord(automatonAccepts)}s.`;
  if (step) return stepSentence(tapeStateOf(session), active, verdict);
  return playback.last ? invitation(active) : `The word is empty, so ${active}, and ${verdict}`;
}

/**
 * @param {Model} model
 * @param {(unit: number) => boolean} holds
 */
function unitsWhere({ states }, holds, withOutput = false) {
  const units = [];
  for (let unit = 0; unit < states.length + Number(withOutput); unit++) if (holds(unit)) units.push(unit);
  return units;
}

/**
 * @param {Model} model
 * @param {number[]} units
 * @param {number} [mostNamed] More units than this are only counted.
 */
export function unitsInWords(model, units, mostNamed = MOST_NAMED, noun = "unit") {
  if (units.length > mostNamed) return counted(units.length, noun);
  const names = units.map((unit) => unitName(model, unit, NAME_LENGTH));
  // "Unit" keeps a state that is called y, or "no", from being misread.
  return `${noun}${units.length > 1 ? "s" : ""} ${new Intl.ListFormat("en").format(names)}`;
}

/**
 * The most telling thing that the step did: a unit gone wrong, else one that strays, else those
 * that switched.
 * @param {Session} session
 * @param {Moment} moment
 */
function changes(session, { now, before = now }) {
  const { model } = session;
  /** @type {(units: number[], one: string, several: string) => string} */
  const clause = (units, one, several) =>
    units.length ? `${unitsInWords(model, units)} ${units.length > 1 ? several : one}` : "";
  const standing = (/** @type {string} */ name) =>
    unitsWhere(model, (unit) => STANDINGS[now.standings[unit]] === name, true);
  const switched = (/** @type {number} */ to) =>
    unitsWhere(model, (unit) => now.standings[unit] === to && before.expected[unit] !== to);
  const astray = session.omits("bands") ? "neither clearly off nor on" : "in the forbidden band";
  const [turnedOff, turnedOn] = [switched(0), switched(1)];
  return (
    clause(standing("wrong"), "is on the wrong side of ½", "are on the wrong side of ½") ||
    clause(standing("forbidden"), `is ${astray}`, `are ${astray}`) ||
    [clause(turnedOn, "turns on", "turn on"), clause(turnedOff, "turns off", "turn off")]
      .filter(Boolean)
      .join(", ") ||
    "no unit switches"
  );
}
