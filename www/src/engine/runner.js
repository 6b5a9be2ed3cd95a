/** @import { FullEngine } from "./engine.js" */
import { failure } from "./errors.js";

/** @typedef {import("../entries/worker.js").Jobs} Jobs */

/** Runs one job at a time in a worker of its own. */
export class Runner {
  /** @type {Worker | undefined} */
  #worker;

  /** @param {FullEngine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /**
   * @template {keyof Jobs} Name
   * @param {Name} job
   * @param {Parameters<Jobs[Name]>[0]} input
   * @param {(progress: number | object) => void} [onProgress] Hears the share that is done, or an early
   *   part of the answer.
   * @returns {Promise<ReturnType<Jobs[Name]>>} Never settles if the runner is stopped first.
   */
  run(job, input, onProgress) {
    return new Promise((resolve, reject) => {
      const worker = (this.#worker ??= this.engine.spawn());
      worker.onerror = () => {
        this.stop();
        reject(
          failure(
            "unsupported",
            "The background worker cannot run here. This page's security policy may forbid it.",
          ),
        );
      };
      worker.onmessage = ({ data }) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("error" in data) reject(Object.assign(new Error(), data.error));
        else resolve(data.result);
      };
      worker.postMessage({ module: this.engine.module, job, input });
    });
  }

  /** Ends the worker, which is the only way to interrupt WebAssembly. */
  stop() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
