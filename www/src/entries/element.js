// pkg/element.js, which works under any bundler because it refers to no other file.
import gzipped from "../../../pkg/neuromata_bg.wasm";
import { defineLab } from "../lab.js";
import { inlineAssets } from "./inline.js";

function wasm() {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

defineLab(inlineAssets(wasm));
