// dist/neuromata.js: loads its parts from beside itself, the full core only once it is needed.
import * as firstGlue from "../../../target/first-view/neuromata.js";
import { blobWorkers, download, once, startEngine } from "../engine.js";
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
  first: once(async () => startEngine(firstGlue, await bytesOf("first.wasm"), workers("first-worker.js"))),
  full: once(async () => {
    const [extras, bytes] = await Promise.all([import("../extras/index.js"), bytesOf("full.wasm")]);
    return { ...(await startEngine(extras.glue, bytes, workers("full-worker.js"))), extras };
  }),
  standalone: async () => (await download(new URL("neuromata.html", site))).text(),
});
