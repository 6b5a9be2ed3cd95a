// The script inside dist/neuromata.html. It unpacks and starts standalone.js.
import { decompress } from "lzma1";

/**
 * What standalone.js finds on its element.
 * @typedef {{ page: string, wasm: Uint8Array<ArrayBuffer> }} Unpacked
 */

// Taken before anything changes the page, so that it can save a copy of itself.
const page = document.documentElement.outerHTML;

const text = atob(PACKED);
const packed = new Uint8Array(text.length);
for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
const bytes = decompress(packed);

const script = document.createElement("script");
script.textContent = new TextDecoder().decode(bytes.subarray(0, SCRIPT_BYTES));
Object.assign(script, { page, wasm: bytes.slice(SCRIPT_BYTES) });
document.head.append(script);
script.remove();
