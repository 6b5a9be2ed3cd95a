/** @import { Journey, Network, Portrait } from "../../../../pkg/neuromata.js" */
/** @import { Inspected } from "../../document/document.js" */
/** @import { FullEngine, NeuromataError } from "../../engine/engine.js" */
/** @import { FullSession, Session } from "../../session.js" */
import { networkFormat } from "../../../../pkg/neuromata.js";
import { Derived, using } from "../../engine/derived.js";
import { failure, withKind } from "../../engine/errors.js";
import { parseDepicted } from "../../engine/machine.js";
import { Task } from "../../engine/task.js";
import { Playback } from "../../ui/playback.js";
import { bytesOf, loadNetwork, sourceOf } from "./file.js";

const SUGGESTED_LENGTH = 10;
/** The page reads the word again at every keystroke: so many symbols, and so many operations. */
const LONGEST_WORD = 25_000;
const MOST_READING_WORK = 1e9;

/** @typedef {Journey & { problem?: NeuromataError, foreign?: string, rest?: string }} ReadWord */

/**
 * @param {FullSession} session
 * @param {Partial<Inspected>} change
 * @param {string} [burst] As for `Store.edit`.
 */
export function adjust({ store, document, jobs }, change, burst) {
  jobs.inspection.playback.pause();
  store.edit({ inspection: { ...document.inspection, ...change } }, burst);
}

/** All that follows from the document's network: what it is, its automaton, the verdict, and its way through a word. */
export class Inspection {
  /** @type {Derived<Network>} */ #network = new Derived();
  /** @type {Derived<ReturnType<typeof factsOf>>} */ #facts = new Derived();
  /** @type {Derived<Portrait>} */ #portrait = new Derived();
  /** @type {Derived<Float64Array>} */ #dots = new Derived();
  /** @type {Derived<ReadWord>} */ #word = new Derived();
  /** @type {(() => void) | undefined} What to do once the tape has its word. */
  #whenReady;
  isExtracted = true;
  /** The document's word, or else one that suits the automaton. */
  text = "";

  /**
   * @param {FullEngine} engine
   * @param {Session} session
   */
  constructor(engine, session) {
    // An automaton that arrives gives the tape its word, so the session has more to do than render.
    const arrived = () => session.sync();
    this.extraction = new Task("extract", engine, arrived);
    this.check = new Task("check", engine, arrived);
    this.agreement = new Task("agreement", engine, session.refresh);
    this.playback = new Playback(session.refresh, (step) =>
      session.place({ inspection: { ...session.document.inspection, step } }),
    );
  }

  /** @param {FullSession} session */
  follow({ document, model, host }) {
    if (document.view !== "inspect") return this.playback.playing && this.playback.pause();
    const { inspection } = document;
    const source = sourceOf(inspection);
    const network = this.#network.update(Object.values(source), () => loadNetwork(source));
    this.#facts.update([network], () => network && factsOf(network, inspection));
    this.isExtracted = inspection.against === "extracted";
    const { recipe } = model;
    if (this.isExtracted) this.extraction.ask(network && source);
    else this.check.ask(network && recipe && { ...recipe, sourceAlphabet: recipe.alphabet, ...source });

    const { machine } = this;
    const { text = "", isAcceptor = true } = machine ?? {};
    this.agreement.ask(machine && host.shows("agreement") ? { ...source, text, isAcceptor } : undefined);
    const portrait = this.#portrait.update(
      [network, text],
      () => machine && using(parseDepicted(machine), (parsed) => network?.portrait(parsed)),
    );
    this.#dots.update([portrait], () => portrait?.dots);
    this.text = inspection.word ?? portrait?.randomWord(SUGGESTED_LENGTH, 1) ?? "";
    this.#word.update(
      [portrait, this.text],
      () => network && portrait && readWord(portrait, this.text, network.stepSize),
    );
    this.playback.resize(this.word?.symbols.length ?? 0, inspection.step);
    if (portrait) this.#runWaiting();
  }

  #runWaiting() {
    const waiting = this.#whenReady;
    this.#whenReady = undefined;
    waiting?.();
  }

  /**
   * Runs an action now, or once the automaton is there.
   * @param {() => void} action
   */
  whenReady(action) {
    this.#whenReady = action;
    if (this.portrait) this.#runWaiting();
  }

  get network() {
    return this.#network.value;
  }
  /** Why the file and its options give no network. */
  get problem() {
    return this.#network.error;
  }
  get facts() {
    return this.#facts.value;
  }
  /** The job that gives the automaton and the verdict. */
  get task() {
    return this.isExtracted ? this.extraction : this.check;
  }
  get machine() {
    return (this.task.result ?? this.task.early)?.machine;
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
    const { word, facts, playback } = this;
    const output = word?.outputs[playback.step] ?? NaN;
    if (!word || word.problem || !facts?.isAcceptor || Number.isNaN(output)) return undefined;
    return {
      output,
      accepted: word.labels[playback.step] === 1,
      automatonAccepts: word.expected[playback.step] === 1,
    };
  }

  /** Frees the workers and the core's memory. */
  rest() {
    this.playback.pause();
    for (const task of [this.extraction, this.check, this.agreement]) task.ask(undefined);
    for (const part of [this.#portrait, this.#network]) part.clear();
  }
}

/**
 * What the view asks about often, copied out of the core once.
 * @param {Network} network
 * @param {Inspected} inspection
 */
function factsOf(network, { file, example }) {
  const { architecture, alphabet, classes, assumptions, description } = network;
  const format = networkFormat(bytesOf({ file: file.slice(0, 8192), example }));
  return {
    ...description,
    format,
    architecture,
    alphabet,
    classes,
    assumptions,
    isAcceptor: classes.join() === "0,1",
  };
}

/**
 * @param {Portrait} portrait
 * @param {string} text
 * @param {number} stepSize
 * @returns {ReadWord}
 */
function readWord(portrait, text, stepSize) {
  const longest = Math.min(LONGEST_WORD, Math.floor(MOST_READING_WORK / stepSize));
  if (text.length > longest) {
    const [length, limit] = [text.length, longest].map((count) => count.toLocaleString("en"));
    return {
      ...portrait.journey(""),
      problem: failure(
        "limit",
        `The word has ${length} characters; with this network the page reads up to ${limit}.`,
      ),
    };
  }
  try {
    return portrait.journey(text);
  } catch (error) {
    const [readable, foreign, rest] = portrait.splitWord(text);
    return { ...portrait.journey(foreign ? readable : ""), problem: withKind(error), foreign, rest };
  }
}
