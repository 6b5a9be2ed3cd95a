import { withKind } from "./errors.js";

/**
 * Answers a `Runner` from inside a worker. Each job takes its input and a way to report progress.
 * @param {(options: { module: WebAssembly.Module }) => unknown} initSync
 * @param {Record<string, (input: any, report: (progress: number | object) => void) => unknown>} jobs
 */
export function serve(initSync, jobs) {
  onmessage = ({ data: { module, job, input } }) => {
    try {
      initSync({ module });
      postMessage({ result: jobs[job](input, (progress) => postMessage({ progress })) });
    } catch (error) {
      // Cloning an Error would drop its kind and place.
      const thrown = withKind(error);
      postMessage({ error: { ...thrown, message: thrown.message } });
    }
  };
}
