// The trials of an experiment, in a worker.
/** @import { Trial } from "#core" */
/** @import { LabDocument } from "../../../document/document.js" */
import { runTrial } from "#core";
import { MOST_TRIALS } from "../../../document/limits.js";

const REPORT_EVERY_MS = 100;

export const experimentJobs = {
  /**
   * @param {LabDocument["experiment"]} settings
   * @param {(early: { trials: Trial[] }) => void} report
   */
  experiment({ kind, size, symbols, count, seed }, report) {
    /** @type {Trial[]} */
    const trials = [];
    let reported = -Infinity;
    for (let index = 0; index < count; index++) {
      // No two seeds of an experiment share a trial.
      trials.push(runTrial(kind, size, { symbols, seed: seed * MOST_TRIALS + index }));
      if (performance.now() - reported < REPORT_EVERY_MS) continue;
      report({ trials });
      reported = performance.now();
    }
    return { trials };
  },
};
