// dist/neuromata.js: loads its parts from beside itself, the full core only once it is needed.
import * as smallCore from "#small-core";
import { blobWorkers, download, once, startCore } from "../engine/engine.js";
import { defineLab } from "../lab.js";

const site = new URL(".", import.meta.url);

/** @param {string} name */
const bytesOf = async (name) => (await download(new URL(name, site))).arrayBuffer();

/**
 * A worker's file must be of the page's own origin, but what it imports need not be.
 * @param {string} name
 */
function workers(name) {
  const url = new URL(name, site);
  return url.origin === origin
    ? () => new Worker(url)
    : blobWorkers(`importScripts(${JSON.stringify(url.href)})`);
}

defineLab({
  site,
  first: once(async () => startCore(smallCore, await bytesOf("first.wasm"))),
  full: once(async () => {
    const [features, bytes] = await Promise.all([import("./features.js"), bytesOf("full.wasm")]);
    return { ...(await startCore(features.core, bytes)), features, spawn: workers("full-worker.js") };
  }),
  standalone: async () => (await download(new URL("neuromata.html", site))).text(),
});
