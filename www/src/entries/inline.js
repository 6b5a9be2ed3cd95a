// The parts of a build that carries everything inside one script.
import gzipped from "../../../pkg/neuromata_bg.wasm";
import { blobWorkers, once, startCore } from "../engine/engine.js";
import * as features from "./features.js";

const full = once(async () => {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(stream).arrayBuffer();
  return { ...(await startCore(features.core, bytes)), features, spawn: blobWorkers(WORKER_SOURCE) };
});

export const inlineAssets = { first: full, full };
