/** @import { FullSession } from "../session.js" */
/** @import { FullEngine } from "./engine.js" */
import { VIEWS_OF_SOURCE } from "../document/document.js";
import { Task } from "./task.js";

/** A long search that nobody has asked for waits for a pause in the typing. */
export const TYPING_PAUSE_MS = 250;

/** The worker jobs about the document. Each has an input only while its answer is on screen. */
export class Analyses {
  /**
   * @param {FullEngine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.dfaSize = new Task("dfaSize", engine, changed);
    this.gainMap = new Task("gainMap", engine, changed, TYPING_PAUSE_MS);
    this.verify = new Task("verify", engine, changed);
    this.compare = new Task("compare", engine, changed);
    this.readExamples = new Task("readExamples", engine, changed);
  }

  /** @param {FullSession} session */
  follow(session) {
    const { document, model, host } = session;
    const { view, sigmoid, gain, compare, learning } = document;
    const recipe = VIEWS_OF_SOURCE.includes(view) ? model.recipe : undefined;
    const hasOwnGain = gain !== undefined && gain < (model.network?.defaultGain ?? 0);
    const showsGains =
      !session.isFirstOrder && ["header", "gain", "proof", "why"].some((panel) => host.shows(panel));
    const { examples, accept } = learning;

    this.dfaSize.ask(recipe && !model.smallDfaSize ? { ...recipe, variant: "typed" } : undefined);
    this.gainMap.ask(recipe && showsGains ? { ...recipe, sigmoid } : undefined);
    this.verify.ask(recipe && showsGains && hasOwnGain ? { ...recipe, sigmoid, gain } : undefined);
    this.compare.ask(recipe && compare.trim() ? { ...recipe, other: compare } : undefined);
    this.readExamples.ask(
      view === "learn" && learning.data === "examples" ? { examples, accept } : undefined,
    );
  }

  stop() {
    for (const task of [this.dfaSize, this.gainMap, this.verify, this.compare, this.readExamples])
      task.ask(undefined);
  }
}
