/** @import { Network } from "#core" */
/** @import { Inspected } from "../../document/document.js" */
/** @import { FullEngine } from "../../engine/engine.js" */
/** @import { FullSession, Session } from "../../session.js" */
import { networkFormat } from "#core";
import { Derived } from "../../engine/derived.js";

import { Task } from "../../engine/task.js";
import { Playback } from "../../ui/playback.js";
import { bytesOf, loadNetwork, sourceOf } from "./file.js";
import { Portrayal } from "./portrayal.js";

/** Enough base64 to tell a file's format. It must be a multiple of 4 to decode. */
const SNIFFED_CHARACTERS = 8192;

/**
 * @param {FullSession} session
 * @param {Partial<Inspected>} change
 * @param {string} [undoGroup] As for `Store.edit`.
 */
export function adjust({ store, document, jobs }, change, undoGroup) {
  jobs.inspection.playback.pause();
  store.edit({ inspection: { ...document.inspection, ...change } }, undoGroup);
}

/**
 * All that follows from the document's network: what it is, its automaton, the verdict, and its way
 * through a word.
 */
export class Inspection {
  /** @type {Derived<Network>} */ #network = new Derived();
  /** @type {Derived<ReturnType<typeof factsOf>>} */ #facts = new Derived();
  /** @type {(() => void) | undefined} What to do once the tape has its word. */
  #whenReady;
  isExtracted = true;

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
    this.portrayal = new Portrayal(this.playback, (word, step) => {
      // Typing is undone as one change, and a word that is played as one of its own.
      if (session.full && step === undefined) adjust(session.full, { word }, "word");
      else if (session.full) adjust(session.full, { word, step });
    });
  }

  /** @param {FullSession} session */
  follow({ document, model, host, stage }) {
    if (stage !== "inspect") {
      if (this.playback.playing) this.playback.pause();
      return;
    }
    const { inspection } = document;
    const source = sourceOf(inspection);
    const network = this.#network.update(Object.values(source), () => loadNetwork(source));
    this.#facts.update([network], () => network && factsOf(network, inspection));
    // An exercise is always about its own automaton.
    this.isExtracted = inspection.against === "extracted" && document.view === "inspect";
    const { recipe } = model;
    if (this.isExtracted) this.extraction.ask(network && source);
    else this.check.ask(network && recipe && { ...recipe, sourceAlphabet: recipe.alphabet, ...source });

    const { machine } = this;
    const { text = "", isAcceptor = true } = machine ?? {};
    const showsAgreement = document.view === "inspect" && host.shows("agreement");
    this.agreement.ask(machine && showsAgreement ? { ...source, text, isAcceptor } : undefined);
    this.portrayal.update({
      network,
      symbols: this.facts,
      machine,
      word: inspection.word,
      step: inspection.step,
    });
    if (this.portrayal.portrait) this.#runWaiting();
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
    if (this.portrayal.portrait) this.#runWaiting();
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

  /** Frees the workers and the core's memory. */
  suspend() {
    this.portrayal.clear();
    for (const task of [this.extraction, this.check, this.agreement]) task.ask(undefined);
    this.#network.clear();
  }
}

/**
 * What the view asks about often, copied out of the core once.
 * @param {Network} network
 * @param {Inspected} inspection
 */
function factsOf(network, { file, example }) {
  const { architecture, alphabet, classes, assumptions, description } = network;
  const format = networkFormat(bytesOf({ file: file.slice(0, SNIFFED_CHARACTERS), example }));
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
