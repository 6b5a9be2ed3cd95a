/** @import { Steps } from "#small-core" */
/** @import { Automaton, Network, NeuromataError, Reading } from "./engine.js" */
/** @import { LabDocument } from "../document/document.js" */
import { Derived } from "./derived.js";
import { failure, withKind } from "./errors.js";

export const RANDOM_WORD_LENGTH = 9;
/** The core's standings, by their numbers. */
export const STANDINGS = /** @type {const} */ (["low", "high", "forbidden", "wrong"]);

/** Symbols times the size of a step. The page reads the word again at every change of gain. */
const MOST_READING_WORK = 2e8;
/** A symbol is counted as at least this much work, so that a tiny network's word has a limit too. */
const LEAST_STEP_WORK = 20;
/** A window holds about this many values, and a number of steps between these two. */
const WINDOW_VALUES = 40_000;
const [FEWEST_WINDOW_STEPS, MOST_WINDOW_STEPS] = [8, 400];

/**
 * The network and the automaton after some symbols.
 * @typedef {object} Moment
 * @property {number} step
 * @property {number | undefined} symbol The one just read.
 * @property {Steps} now
 * @property {Steps | undefined} before
 * @property {Steps & { first: number }} window The stretch of steps around this one.
 * @property {number} output y.
 * @property {boolean} accepted The network's verdict.
 * @property {boolean} automatonAccepts
 */

/**
 * A word as far as it can be read.
 * @typedef {object} ReadWord
 * @property {Reading} reading
 * @property {Uint32Array} symbols
 * @property {NeuromataError} [problem] Why it cannot be read to its end.
 * @property {string} [foreign] The symbol at which it stops.
 * @property {string} [rest] The text after that symbol.
 * @property {() => void} free
 */

/** The word on the tape, and the network's steps over it. */
export class Tape {
  /** @type {Derived<string>} */ #text = new Derived();
  /** @type {Derived<ReadWord>} */ #word = new Derived();
  /** @type {Derived<Moment["window"]>} */ #window = new Derived();
  #units = 0;
  /** The document's word, or else one that suits the automaton. */
  text = "";

  /**
   * @param {Automaton | undefined} automaton
   * @param {Network | undefined} network
   * @param {Pick<LabDocument, "word" | "suggestedWord">} document
   */
  derive(automaton, network, { word, suggestedWord }) {
    const suited = this.#text.update([automaton, word, suggestedWord], () =>
      automaton && network && word === suggestedWord ? suitedWord(automaton, word) : word,
    );
    const text = (this.text = suited ?? word);
    this.#word.update([network, text], () => automaton && network && readWord(automaton, network, text));
    this.#units = network?.units ?? 0;
  }

  get word() {
    return this.#word.value;
  }
  get symbols() {
    return this.word?.symbols ?? new Uint32Array();
  }

  /**
   * @param {number} step
   * @returns {Moment | undefined}
   */
  at(step) {
    const reading = this.word?.reading;
    const units = this.#units;
    if (!reading) return undefined;
    const span = Math.max(
      FEWEST_WINDOW_STEPS,
      Math.min(MOST_WINDOW_STEPS, Math.floor(WINDOW_VALUES / units)),
    );
    const first = Math.floor(Math.max(step - 1, 0) / span) * span;
    const window = this.#window.update([reading, first], () => ({
      first,
      ...reading.steps(first, span + 1),
    }));
    if (!window) return undefined;
    const now = stepOf(window, step - first, units);
    const before = step > 0 ? stepOf(window, step - first - 1, units) : undefined;
    const automatonAccepts = now.expected[units - 1] === 1;
    const agrees = STANDINGS[now.standings[units - 1]] !== "wrong";
    return {
      step,
      symbol: this.symbols[step - 1],
      now,
      before,
      window,
      output: now.values[units - 1],
      accepted: agrees === automatonAccepts,
      automatonAccepts,
    };
  }

  clear() {
    this.#word.clear();
  }
}

/**
 * @param {Steps} steps
 * @param {number} index
 * @param {number} units
 */
function stepOf({ values, expected, standings }, index, units) {
  const [from, to] = [index * units, (index + 1) * units];
  return {
    values: values.subarray(from, to),
    expected: expected.subarray(from, to),
    standings: standings.subarray(from, to),
  };
}

/**
 * A word that the page chose stays for as long as the automaton can read it.
 * @param {Automaton} automaton
 * @param {string} word
 */
function suitedWord(automaton, word) {
  const [, foreign] = automaton.splitWord(word);
  if (word && !foreign) return word;
  const random = (/** @type {boolean} */ accepted) => automaton.randomWord(accepted, RANDOM_WORD_LENGTH, 1);
  return random(true) ?? random(false) ?? "";
}

/**
 * @param {number} length
 * @param {number} longest
 */
export const wordTooLong = (length, longest) =>
  failure(
    "limit",
    `The word has ${length.toLocaleString("en")} characters; ` +
      `with this network the page reads up to ${longest.toLocaleString("en")}.`,
  );

/**
 * @param {Automaton} automaton
 * @param {Network} network
 * @param {string} text
 * @returns {ReadWord}
 */
function readWord(automaton, network, text) {
  const read = (/** @type {string} */ text) => {
    const reading = network.reading(text);
    return { reading, symbols: reading.word, free: () => reading.free() };
  };
  const longest = Math.floor(MOST_READING_WORK / Math.max(network.stepSize, LEAST_STEP_WORK));
  if (text.length > longest) return { ...read(""), problem: wordTooLong(text.length, longest) };
  try {
    return read(text);
  } catch (error) {
    const [readable, foreign, rest] = automaton.splitWord(text);
    return { ...read(foreign ? readable : ""), problem: withKind(error), foreign, rest };
  }
}
