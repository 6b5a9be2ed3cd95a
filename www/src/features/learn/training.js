/** @import { FullSession } from "../../session.js" */
/** @import { FullEngine } from "../../engine/engine.js" */
/** @import { Learning } from "../../document/document.js" */
/** @import { Frame, Setup, learningJobs } from "./jobs.js" */
import { withKind } from "../../engine/errors.js";
import { sameKeys } from "../../engine/derived.js";
import { Playback } from "../../ui/playback.js";
import { Task } from "../../engine/task.js";
import { Probe } from "./probe.js";
import { Runner } from "../../engine/runner.js";

/** @typedef {NonNullable<ReturnType<typeof learningJobs.conclude>>} Result */

/** The worker trains this long between reports. Pause and Cancel wait for the slice to end. */
const SLICE_MS = 60;
/** Each frame holds the weights, so a longer run's frames are thinned to bound the memory. */
const MOST_FRAMES = 400;
/** The replay's speed is chosen so that it takes at most about this long. */
const REPLAY_SECONDS = 14;

/**
 * Changes the set-up, which starts a new run.
 * @param {FullSession} session
 * @param {Partial<Learning>} change
 * @param {string} [undoGroup] As for `Store.edit`.
 */
export const configure = ({ store, document }, change, undoGroup) =>
  store.edit({ view: "learn", learning: { ...document.learning, ...change } }, undoGroup);

/**
 * All that a run depends on.
 * @param {FullSession} session
 */
function keysOf({ document: { learning, plus, alphabet }, model }) {
  return [
    ...Object.values(learning),
    ...(learning.data === "automaton" ? Object.values(model.recipe ?? {}) : []),
    ...(learning.data === "target" ? [plus, alphabet] : []),
  ];
}

/**
 * A long search is thinned evenly. The few frames after it are what the user came to see, and all stay.
 * @param {Frame[]} frames
 */
function thinned(frames) {
  if (frames.length <= MOST_FRAMES) return frames;
  const last = frames.length - 1;
  const stride = frames[last].iteration / (MOST_FRAMES / 2);
  const strideOf = (/** @type {number} */ index) => Math.floor(frames[index].iteration / stride);
  return frames.filter(({ phase }, index) => {
    if (index === 0 || index === last || phase === "regulate" || phase === "anchor") return true;
    return strideOf(index) > strideOf(index - 1);
  });
}

/** A run of the learner in a worker, recorded so that it can be replayed. */
export class Training {
  /** @type {"idle" | "running" | "paused" | "done" | "cancelled" | "failed"} */
  status = "idle";
  /** @type {import("#core").NeuromataError | undefined} */
  error;
  /** @type {Frame[]} */
  frames = [];
  /** @type {ReturnType<typeof learningJobs.prepare> | undefined} */
  data;
  /** @type {ReturnType<typeof learningJobs.advance>["best"]} While the run goes on. */
  best;
  /** @type {Result | undefined} */
  result;
  /** @type {ReturnType<typeof learningJobs.checkFirstStage>} */
  firstStage;

  /** Whether the run has ended, and its result is still being worked out. */
  isConcluding = false;

  /** @type {Runner | undefined} */
  #runner;
  /** @type {unknown[]} */
  #setupKeys = [];
  /** @type {Setup | undefined} */
  #setup;
  #busy = false;
  #isStaging = false;
  /** @type {(result: Result) => void} */
  #announce = () => {};

  /**
   * @param {FullEngine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.engine = engine;
    this.changed = changed;
    this.replay = new Playback(changed);
    this.probe = new Probe(changed);
    this.comparison = new Task("compareMethods", engine, changed);
  }

  /** What moves the tape that is on screen. */
  get playback() {
    return this.probe.isOpen ? this.probe.portrayal.playback : this.replay;
  }

  /**
   * Drops a run whose set-up has changed, and starts the new one unless it was staged.
   * @param {FullSession} session
   */
  follow(session) {
    if (session.document.view !== "learn") {
      if (this.playback.playing) this.playback.pause();
      return;
    }
    if (sameKeys(this.#setupKeys, keysOf(session))) return;
    if (this.#isStaging) this.#clear(session, "idle");
    else this.start(session);
  }

  /**
   * Changes the data, and waits for the user to look them over and start the run.
   * @param {FullSession} session
   * @param {Partial<Learning>} change
   * @param {string} [undoGroup]
   */
  stage(session, change, undoGroup) {
    this.#isStaging = true;
    configure(session, change, undoGroup);
    this.#isStaging = false;
  }

  /**
   * @param {FullSession} session
   * @param {typeof this.status} status
   */
  #clear(session, status) {
    this.#runner?.stop();
    this.replay.pause();
    this.replay.resize(0, 0);
    this.probe.clear();
    this.comparison.ask(undefined);
    this.#busy = false;
    this.#setupKeys = keysOf(session);
    Object.assign(this, { status, error: undefined, isConcluding: false, frames: [], data: undefined });
    this.best = this.result = this.firstStage = undefined;
  }

  /**
   * @param {FullSession} session
   * @param {"running" | "paused"} [status]
   */
  start(session, status = "running") {
    const { document, model, host } = session;
    const { learning, source, plus, alphabet } = document;
    if (learning.data === "automaton" && !model.recipe) return this.#clear(session, "idle");
    this.#clear(session, status);
    this.#announce = ({ learned, acceptors, hasVerdicts, fits, proved, suspects }) => {
      const { text } = hasVerdicts ? acceptors[0] : learned;
      host.emit("learned", {
        text,
        states: learned.size,
        fits,
        proved,
        suspects: suspects.map(({ line }) => line),
      });
    };
    const runner = (this.#runner = new Runner(this.engine));
    const setup = (this.#setup = {
      ...learning,
      plus,
      alphabet,
      // Every form has the same language.
      recipe: { source, plus, alphabet, variant: /** @type {const} */ ("typed") },
    });
    this.#work(async () => (this.data = await runner.run("prepare", setup)));
  }

  pause() {
    this.status = "paused";
    this.changed();
  }

  resume() {
    this.status = "running";
    this.#work();
  }

  /** @param {FullSession} session */
  step(session) {
    if (this.status === "paused") this.#work();
    else this.start(session, "paused");
  }

  get isUnderWay() {
    return this.status === "running" || this.status === "paused";
  }

  /** Ends the run with the best machine that it has. */
  cancel() {
    if (!this.isUnderWay) return;
    Object.assign(this, { status: "cancelled", isConcluding: true });
    this.#work();
    this.changed();
  }

  compare() {
    this.comparison.ask(this.#setup);
    this.changed();
  }

  /** Frees the workers and the core's memory. */
  suspend() {
    this.#runner?.stop();
    this.#busy = this.isConcluding = false;
    if (this.isUnderWay) this.status = "cancelled";
    this.comparison.ask(undefined);
    this.probe.clear();
  }

  /**
   * Trains for as long as the run is running, and for one epoch if it is paused.
   * @param {() => Promise<unknown>} [first]
   */
  async #work(first) {
    const runner = this.#runner;
    if (!runner || this.#busy) return;
    this.#busy = true;
    try {
      await first?.();
      if (this.isUnderWay) await this.#advance(runner);
      while (this.status === "running") await this.#advance(runner);
      if (!this.isUnderWay) await this.#conclude(runner);
    } catch (error) {
      Object.assign(this, { status: "failed", error: withKind(error) });
    }
    if (!this.isUnderWay) runner.stop();
    this.#busy = false;
    this.changed();
  }

  /** @param {Runner} runner */
  async #advance(runner) {
    const milliseconds = this.status === "running" ? SLICE_MS : 0;
    const { frames, best } = await runner.run("advance", {
      milliseconds,
      epoch: this.frames.at(-1)?.epoch ?? 0,
    });
    this.best = best ?? this.best;
    if (frames[frames.length - 1].done) Object.assign(this, { status: "done", isConcluding: true });
    this.#record(frames);
  }

  /** @param {Runner} runner */
  async #conclude(runner) {
    this.result = await runner.run("conclude", undefined);
    this.isConcluding = false;
    this.replay.fitInto(REPLAY_SECONDS);
    if (!this.result) return;
    this.#announce(this.result);
    this.firstStage = await runner.run("checkFirstStage", undefined);
  }

  /** @param {Frame[]} frames */
  #record(frames) {
    this.frames = thinned([...this.frames, ...frames]);
    this.replay.resize(this.frames.length - 1, Infinity);
    this.replay.pause();
  }
}
