// The script inside dist/neuromata.html.
import { defineLab } from "../lab.js";
import { inlineAssets } from "./inline.js";

// Taken before anything changes the page, so that it can save a copy of itself.
const page = document.documentElement.outerHTML;

defineLab({ ...inlineAssets, standalone: async () => page });
