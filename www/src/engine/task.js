/** @import { FullEngine, NeuromataError } from "./engine.js" */
/** @import { Jobs } from "./runner.js" */
import { sameKeys } from "./derived.js";
import { withKind } from "./errors.js";
import { Runner } from "./runner.js";

/** A job that is out of date gets this long to finish, as a new worker costs more than a quick job. */
const GRACE_MS = 120;
/** A worker without a job is kept this long, which trades its memory against starting another. */
const IDLE_MS = 4000;
/** Progress is shown in steps of this size, as each one renders the page again. */
const PROGRESS_STEP = 0.1;

/**
 * The answer of one kind of job for the latest input that was asked about.
 * @template {keyof Jobs} Name
 */
export class Task {
  /** @type {"idle" | "running" | "done" | "failed" | "cancelled"} */
  status = "idle";
  /** @type {ReturnType<Jobs[Name]> | undefined} */
  result;
  /** @type {NeuromataError | undefined} */
  error;
  progress = 0;
  /** @type {Partial<ReturnType<Jobs[Name]>> | undefined} What the job has found before its end. */
  early;

  /** @type {unknown[]} */
  #keys = [];
  /** @type {Runner} */
  #runner;
  /** @type {(() => void) | undefined} */
  #waiting;
  #busy = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Name} job
   * @param {FullEngine} engine
   * @param {() => void} changed
   * @param {number} [debounceMs] How long to wait for the typing to stop, before a long job.
   */
  constructor(job, engine, changed, debounceMs = 0) {
    this.debounceMs = debounceMs;
    this.job = job;
    this.changed = changed;
    this.#runner = new Runner(engine);
  }

  /**
   * Starts the job, unless it has been started for an equal input. Without an input there is no answer.
   * @param {(Parameters<Jobs[Name]>[0] & object) | undefined} input
   */
  ask(input) {
    const keys = Object.values(input ?? {});
    if (sameKeys(keys, this.#keys)) return;
    this.#keys = keys;
    Object.assign(this, {
      status: input ? "running" : "idle",
      result: undefined,
      error: undefined,
      progress: 0,
      early: undefined,
    });
    if (!input) return this.#stopWork();
    const start = () => this.#start(input, keys);
    if (this.debounceMs) {
      this.#interrupt();
      this.#after(this.debounceMs, start);
    } else if (!this.#busy) start();
    else {
      if (!this.#waiting) this.#after(GRACE_MS, () => this.#interrupt()?.());
      this.#waiting = start;
    }
  }

  cancel() {
    if (this.status !== "running") return;
    this.#interrupt();
    this.status = "cancelled";
    this.changed();
  }

  /** Ends a job that is under way. An idle worker stays a while, as half-typed text is soon whole again. */
  #stopWork() {
    if (this.#busy) this.#interrupt();
    else this.#after(IDLE_MS, () => this.#interrupt());
  }

  /**
   * @param {Parameters<Jobs[Name]>[0]} input
   * @param {unknown[]} keys
   */
  async #start(input, keys) {
    clearTimeout(this.#timer);
    this.#waiting = undefined;
    this.#busy = true;
    const publish = (/** @type {object} */ news) => {
      if (keys !== this.#keys) return;
      Object.assign(this, news);
      this.changed();
    };
    const onProgress = (/** @type {number | object} */ progress) => {
      if (typeof progress !== "number") publish({ early: progress });
      else if (progress > this.progress + PROGRESS_STEP) publish({ progress });
    };
    await this.#runner.run(this.job, input, onProgress).then(
      (result) => publish({ status: "done", result }),
      (error) => publish({ status: "failed", error: withKind(error) }),
    );
    this.#busy = false;
    this.#after(IDLE_MS, () => this.#interrupt());
    /** @type {(() => void) | undefined} */ (this.#waiting)?.();
  }

  /** Stops the worker, and returns the job that was waiting for it. */
  #interrupt() {
    const waiting = this.#waiting;
    clearTimeout(this.#timer);
    this.#runner.stop();
    this.#busy = false;
    this.#waiting = undefined;
    return waiting;
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
