/** @import { Journey, Network, Portrait } from "#core" */
/** @import { NeuromataError } from "../../engine/engine.js" */
/** @import { Playback } from "../../ui/playback.js" */
import { Derived, using } from "../../engine/derived.js";
import { withKind } from "../../engine/errors.js";
import { parseDepicted } from "../../engine/machine.js";
import { wordTooLong } from "../../engine/tape.js";

const SUGGESTED_LENGTH = 10;
/** The page reads the word again at every keystroke: so many symbols, and so many operations. */
const LONGEST_WORD = 25_000;
const MOST_READING_WORK = 1e9;

/** @typedef {Journey & { problem?: NeuromataError, foreign?: string, rest?: string }} ReadWord */
/** @typedef {{ alphabet: string[], classes: string[], isAcceptor: boolean }} Symbols */

/** A network beside a machine: its hidden states in a plane, and its way through the word on a tape. */
export class Portrayal {
  /** @type {Derived<Portrait>} */ #portrait = new Derived();
  /** @type {Derived<Float64Array>} */ #dots = new Derived();
  /** @type {Derived<ReadWord>} */ #word = new Derived();
  /** @type {Symbols | undefined} What the network reads and gives out. */
  symbols;
  /** The word that was asked for, or else one that suits the machine. */
  text = "";

  /**
   * @param {Playback} playback
   * @param {(word: string, step?: number) => void} setWord Puts a word on the tape.
   */
  constructor(playback, setWord) {
    this.playback = playback;
    this.setWord = setWord;
  }

  /**
   * @param {object} subject
   * @param {Network} [subject.network]
   * @param {Symbols} [subject.symbols]
   * @param {{ text: string, isAcceptor: boolean }} [subject.machine]
   * @param {string} [subject.word]
   * @param {number} subject.step
   */
  update({ network, symbols, machine, word, step }) {
    this.symbols = symbols;
    const portrait = this.#portrait.update(
      [network, machine?.text],
      () => machine && using(parseDepicted(machine), (parsed) => network?.portrait(parsed)),
    );
    this.#dots.update([portrait], () => portrait?.dots);
    this.text = word ?? portrait?.randomWord(SUGGESTED_LENGTH, 1) ?? "";
    this.#word.update(
      [portrait, this.text],
      () => network && portrait && readWord(portrait, this.text, network.stepSize),
    );
    this.playback.resize(this.word?.symbols.length ?? 0, step);
  }

  get portrait() {
    return this.#portrait.value;
  }
  get dots() {
    return this.#dots.value;
  }
  get word() {
    return this.#word.value;
  }

  /** The answers at the tape's position, if the network is an acceptor and has any. */
  get answers() {
    const { word, symbols, playback } = this;
    const output = word?.outputs[playback.step] ?? NaN;
    if (!word || word.problem || !symbols?.isAcceptor || Number.isNaN(output)) return undefined;
    return {
      output,
      accepted: word.labels[playback.step] === 1,
      automatonAccepts: word.expected[playback.step] === 1,
    };
  }

  /** Frees the core's memory. */
  clear() {
    this.playback.pause();
    this.#portrait.clear();
  }
}

/**
 * @param {Portrait} portrait
 * @param {string} text
 * @param {number} stepSize
 * @returns {ReadWord}
 */
function readWord(portrait, text, stepSize) {
  const longest = Math.min(LONGEST_WORD, Math.floor(MOST_READING_WORK / stepSize));
  if (text.length > longest) return { ...portrait.journey(""), problem: wordTooLong(text.length, longest) };
  try {
    return portrait.journey(text);
  } catch (error) {
    const [readable, foreign, rest] = portrait.splitWord(text);
    return { ...portrait.journey(foreign ? readable : ""), problem: withKind(error), foreign, rest };
  }
}
