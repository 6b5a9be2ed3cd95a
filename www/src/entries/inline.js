// The parts of a build that carries everything inside one script.
import { blobWorkers, once, startCore } from "../engine/engine.js";
import * as features from "./features.js";

/** @param {() => Promise<BufferSource>} wasm Gives the full core, the only one that such a build has. */
export function inlineAssets(wasm) {
  const full = once(async () => {
    const engine = await startCore(features.core, await wasm());
    return { ...engine, features, spawn: blobWorkers(WORKER_SOURCE) };
  });
  return { first: full, full };
}
