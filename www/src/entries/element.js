// pkg/element.js, which works under any bundler because it refers to no other file.
import { defineLab } from "../lab.js";
import { inlineAssets } from "./inline.js";

defineLab(inlineAssets);
