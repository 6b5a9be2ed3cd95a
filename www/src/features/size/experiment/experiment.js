/** @import { Trial } from "#core" */
/** @import { FullEngine } from "../../../engine/engine.js" */
/** @import { Session } from "../../../session.js" */
import { Task } from "../../../engine/task.js";

/** @type {Trial[]} */
const NO_TRIALS = [];

/** The experiment that the document describes. It runs while it is on screen. */
export class Experiment {
  /** @type {{ x: number, y: number } | undefined} The point of the plot whose trials are listed. */
  picked;
  /** @type {object | undefined} */
  #settings;

  /**
   * @param {FullEngine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.changed = changed;
    this.task = new Task("experiment", engine, changed);
  }

  get trials() {
    return (this.task.result ?? this.task.early)?.trials ?? NO_TRIALS;
  }

  /** @param {Session} session */
  follow({ document }) {
    if (document.experiment !== this.#settings) this.picked = undefined;
    this.#settings = document.experiment;
    if (document.view === "experiment") this.task.ask(document.experiment);
    // A finished one stays, for whoever opens a trial and comes back.
    else if (this.task.status === "running") this.suspend();
  }

  /** @param {Experiment["picked"]} point */
  pick(point) {
    this.picked = point;
    this.changed();
  }

  /** @param {Session} session */
  restart(session) {
    this.suspend();
    this.follow(session);
    this.changed();
  }

  suspend() {
    this.task.ask(undefined);
  }
}
