import { readFile } from "node:fs/promises";
import init from "../../pkg/neuromata.js";

export * from "../../pkg/neuromata.js";
export const { memory } = await init({
  module_or_path: await readFile(new URL("../../pkg/neuromata_bg.wasm", import.meta.url)),
});
