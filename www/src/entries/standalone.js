// The whole page as one script, which unpack.js starts.
/** @import { Unpacked } from "./unpack.js" */
import { defineLab } from "../lab.js";
import { inlineAssets } from "./inline.js";

const { page, wasm } = /** @type {HTMLScriptElement & Unpacked} */ (document.currentScript);

defineLab({ ...inlineAssets(async () => wasm), standalone: async () => page });
