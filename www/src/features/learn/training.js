/** @import { FullSession } from "../../session.js" */
/** @import { FullEngine } from "../../engine/engine.js" */
/** @import { Learning } from "../../document/document.js" */
/** @import { Frame, learningJobs } from "./jobs.js" */
import { withKind } from "../../engine/errors.js";
import { sameKeys } from "../../engine/derived.js";
import { Playback } from "../../ui/playback.js";
import { Runner } from "../../engine/runner.js";

const SLICE_MS = 60;
const MOST_FRAMES = 400;
const REPLAY_SECONDS = 14;

/**
 * Changes the set-up, which starts a new run.
 * @param {FullSession} session
 * @param {Partial<Learning>} change
 * @param {string} [burst] As for `Store.edit`.
 */
export const configure = ({ store, document }, change, burst) =>
  store.edit({ view: "learn", learning: { ...document.learning, ...change } }, burst);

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

/** A run of the learner in a worker, recorded so that it can be replayed. */
export class Training {
  /** @type {"idle" | "running" | "paused" | "done" | "cancelled" | "failed"} */
  status = "idle";
  /** @type {import("../../../../pkg/neuromata.js").NeuromataError | undefined} */
  error;
  /** @type {Frame[]} */
  frames = [];
  /** @type {ReturnType<typeof learningJobs.prepare> | undefined} */
  data;
  /** @type {ReturnType<typeof learningJobs.conclude>} */
  result;

  /** @type {Runner | undefined} */
  #runner;
  /** @type {unknown[]} */
  #setupKeys = [];
  #busy = false;
  #isStaging = false;
  /** @type {(result: NonNullable<Training["result"]>) => void} */
  #announce = () => {};

  /**
   * @param {FullEngine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.engine = engine;
    this.changed = changed;
    this.replay = new Playback(changed);
  }

  /**
   * Drops a run whose set-up has changed, and starts the new one unless it was staged.
   * @param {FullSession} session
   */
  follow(session) {
    if (session.document.view !== "learn") return this.replay.pause();
    if (sameKeys(this.#setupKeys, keysOf(session))) return;
    if (this.#isStaging) this.#clear(session, "idle");
    else this.start(session);
  }

  /**
   * Changes the data, and waits for the user to look them over and start the run.
   * @param {FullSession} session
   * @param {Partial<Learning>} change
   * @param {string} [burst]
   */
  stage(session, change, burst) {
    this.#isStaging = true;
    configure(session, change, burst);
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
    this.#busy = false;
    this.#setupKeys = keysOf(session);
    Object.assign(this, { status, error: undefined, frames: [], data: undefined, result: undefined });
  }

  /**
   * @param {FullSession} session
   * @param {"running" | "paused"} [status]
   */
  start(session, status = "running") {
    const { document, model, host } = session;
    const { learning, source, plus, alphabet, variant } = document;
    if (learning.data === "automaton" && !model.recipe) return this.#clear(session, "idle");
    this.#clear(session, status);
    this.#announce = ({ learned, fits, proved }) =>
      host.emit("learned", { text: learned.text, states: learned.size, fits, proved });
    const runner = (this.#runner = new Runner(this.engine));
    const setup = { ...learning, plus, alphabet, recipe: { source, plus, alphabet, variant } };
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

  cancel() {
    if (this.status !== "running" && this.status !== "paused") return;
    this.#runner?.stop();
    this.#busy = false;
    this.status = "cancelled";
    this.changed();
  }

  /**
   * Trains for as long as the run is running, and for one step if it is paused.
   * @param {() => Promise<unknown>} [first]
   */
  async #work(first) {
    const runner = this.#runner;
    if (!runner || this.#busy) return;
    this.#busy = true;
    try {
      await first?.();
      do
        this.#record(await runner.run("advance", { milliseconds: this.status === "running" ? SLICE_MS : 0 }));
      while (this.status === "running" && !this.frames.at(-1)?.done);
      if (this.frames.at(-1)?.done) this.#finish(await runner.run("conclude", undefined));
    } catch (error) {
      Object.assign(this, { status: "failed", error: withKind(error) });
    }
    if (this.status === "done" || this.status === "failed") runner.stop();
    this.#busy = false;
    this.changed();
  }

  /** @param {Frame[]} frames */
  #record(frames) {
    const all = [...this.frames, ...frames];
    // A long search is thinned evenly. The few frames after it are what the user came to see.
    const stride = all[all.length - 1].iteration / (MOST_FRAMES / 2);
    const opensStride = (/** @type {number} */ index) =>
      Math.floor(all[index].iteration / stride) > Math.floor(all[index - 1].iteration / stride);
    this.frames =
      all.length <= MOST_FRAMES
        ? all
        : all.filter(
            ({ phase }, index) =>
              index === 0 || index === all.length - 1 || phase !== "fit" || opensStride(index),
          );
    this.replay.resize(this.frames.length - 1, Infinity);
    this.replay.pause();
  }

  /** @param {typeof this.result} result */
  #finish(result) {
    Object.assign(this, { status: "done", result });
    this.replay.fitInto(REPLAY_SECONDS);
    if (result) this.#announce(result);
  }
}
