/** @import { Assets, Core } from "../engine/engine.js" */
/** @import { LabDocument } from "./document.js" */
import { download } from "../engine/engine.js";
import { failure } from "../engine/errors.js";
import { ANY_WORD, VERSION, parseDocument, readDocument } from "./document.js";
import { readFragment } from "./link.js";

/** The attributes that say which document an element opens with. */
export const SOURCE_ATTRIBUTES = ["automaton", "example", "src", "link"];
/** Those that override one field of it. */
export const SETTING_ATTRIBUTES = ["word", "gain", "sigmoid", "plus", "alphabet", "architecture", "view"];

/**
 * @param {Core} core
 * @param {string} id
 */
export function exampleFields(core, id) {
  const [examples] = core.gallery();
  const example = examples.find((example) => example.id === id);
  if (!example) {
    const known = examples.map(({ id }) => id).join(", ");
    throw failure("invalid", `There is no example “${id}”. There are ${known}.`);
  }
  const { source, word, gain } = example;
  /** @type {Partial<LabDocument>} An example's gain was chosen for this sigmoid. */
  const network = gain ? { gain, sigmoid: "logistic" } : {};
  return { source, word, suggestedWord: word, ...network };
}

/**
 * The fields that an attribute sets. A word that the author gives is never replaced.
 * @param {string} name
 * @param {string | null} value
 */
export function settingFields(name, value) {
  if (name === "word") return { word: value, suggestedWord: undefined };
  return { [name]: name === "gain" && value !== null ? Number(value) : value };
}

/**
 * @param {Element} element
 * @param {Assets} assets
 * @returns {Promise<Partial<LabDocument>>}
 */
async function sourceFields(element, assets) {
  const [automaton, example, src, link] = SOURCE_ATTRIBUTES.map((name) => element.getAttribute(name));
  const json = element.querySelector(':scope > script[type="application/json"]')?.textContent;
  if (automaton !== null) return { source: automaton, ...ANY_WORD };
  if (link !== null) return readFragment(link);
  if (src !== null) {
    const [response, { features }] = await Promise.all([
      download(new URL(src, document.baseURI)),
      assets.full(),
    ]);
    const file = new File([await response.blob()], src.split(/[?#]/)[0].split("/").at(-1) ?? src);
    if (await features.isNetworkFile(file))
      return {
        ...exampleFields((await assets.first()).core, "paper"),
        ...(await features.networkFields(file)),
      };
    const text = await file.text();
    return features.isDocument(text) ? parseDocument(text) : { source: text, ...ANY_WORD };
  }
  return json ? parseDocument(json) : exampleFields((await assets.first()).core, example ?? "paper");
}

/**
 * The document that an element's attributes and content describe.
 * @param {Element} element
 * @param {Assets} assets
 */
export async function describedDocument(element, assets) {
  const fields = { neuromata: VERSION, ...(await sourceFields(element, assets)) };
  for (const name of SETTING_ATTRIBUTES)
    if (element.hasAttribute(name)) Object.assign(fields, settingFields(name, element.getAttribute(name)));
  return readDocument(fields);
}
