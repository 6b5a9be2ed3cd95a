/** @import { NeuromataError } from "./engine.js" */

/**
 * An error like those of the core, so that callers can tell all failures apart by their kinds.
 * @param {NeuromataError["kind"]} kind
 * @param {string} message
 * @returns {NeuromataError}
 */
export const failure = (kind, message) => Object.assign(new Error(message), { kind, reason: message });

/**
 * Whatever was thrown, as an error with a kind.
 * @param {unknown} error
 */
export const withKind = (error) =>
  error instanceof Error && "kind" in error
    ? /** @type {NeuromataError} */ (error)
    : failure("internal", messageOf(error));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
