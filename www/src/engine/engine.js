// The two cores, and how a build loads them. The small one is enough for the first view.
import { failure } from "./errors.js";

/**
 * The small core's own declarations, so that the first view cannot call what it lacks.
 * @typedef {typeof import("#small-core")} Core
 * @typedef {import("#small-core").Automaton} Automaton
 * @typedef {import("#small-core").Network} Network
 * @typedef {import("#small-core").Reading} Reading
 * @typedef {import("#small-core").Chart} Chart
 * @typedef {import("#small-core").NeuromataError} NeuromataError
 */

/** @typedef {{ core: Core, features?: undefined }} SmallEngine */

/**
 * @typedef {object} FullEngine
 * @property {Core} core
 * @property {typeof import("../entries/features.js")} features
 * @property {WebAssembly.Module} module What a worker needs to run the same core.
 * @property {() => Worker} spawn
 */

/**
 * Where a build finds its parts.
 * @typedef {object} Assets
 * @property {() => Promise<SmallEngine | FullEngine>} first
 * @property {() => Promise<FullEngine>} full
 * @property {URL} [site] The folder that holds index.html and neuromata.js, if they are served.
 * @property {() => Promise<string>} [standalone] The one-file page.
 */

/**
 * @template {{ default: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown> }} Bindings
 * @param {Bindings} core
 * @param {BufferSource} bytes
 */
export async function startCore(core, bytes) {
  const module = await WebAssembly.compile(bytes);
  await core.default({ module_or_path: module });
  return { core, module };
}

/**
 * Classic workers from a blob start where module workers and worker files do not.
 * @param {string} source
 */
export function blobWorkers(source) {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return () => new Worker(url);
}

/**
 * Shares one load between all elements on a page, and tries again after a failure.
 * @template T
 * @param {() => Promise<T>} load
 */
export function once(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
}

/** @param {URL} url */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw failure("invalid", `${url.href} could not be loaded (HTTP ${response.status}).`);
  return response;
}
