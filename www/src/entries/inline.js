// The parts of a build that carries everything inside one script.
import bytes from "../../../pkg/neuromata_bg.wasm";
import { blobWorkers, once, startEngine } from "../engine.js";
import * as extras from "../extras/index.js";

const full = once(async () => ({
  ...(await startEngine(extras.glue, bytes, blobWorkers(WORKER_SOURCE))),
  extras,
}));

export const inlineAssets = { first: full, full };
