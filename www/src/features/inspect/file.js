// A network file in the document, which holds it as base64.
/** @import { Inspected } from "../../document/document.js" */
/** @import { FullSession } from "../../session.js" */
import { Network, networkFormat } from "#core";
import { readInspection } from "../../document/document.js";
import { MOST_NETWORK_BYTES } from "../../document/limits.js";
import { failure, withKind } from "../../engine/errors.js";
import { counted } from "../../ui/phrases.js";
import proved from "./trained/proved.safetensors";
import wrong from "./trained/wrong.safetensors";

/** Documents name these, so their weights must never change. `benches/train.py` made them. */
export const EXAMPLES = { wrong, proved };
/** A function takes only so many arguments. */
const CHUNK = 8192;
/** A file's format is told from its beginning, so that a large one need not be read to find out. */
const SNIFFED_BYTES = 4096;

/**
 * @typedef {Pick<Inspected, "file" | "example" | "alphabet" | "classes" | "activation" | "headActivation">}
 *   Source
 */

/**
 * All that decides which network is shown, in a form that can be sent to a worker.
 * @param {Inspected} inspection
 * @returns {Source}
 */
export const sourceOf = ({ file, example, alphabet, classes, activation, headActivation }) => ({
  file,
  example,
  alphabet,
  classes,
  activation,
  headActivation,
});

/** @param {Pick<Source, "file" | "example">} source */
export function bytesOf({ file, example }) {
  try {
    const text = atob(file || EXAMPLES[example]);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  } catch {
    throw failure("invalid", "The network in this document is damaged: it is not in base64.");
  }
}

/** @param {Source} source */
export function loadNetwork(source) {
  const { alphabet, classes, activation, headActivation } = source;
  return Network.load(bytesOf(source), {
    alphabet: alphabet.trim() || undefined,
    classes: classes.trim() || undefined,
    activation,
    headActivation,
  });
}

/**
 * The fields that show a network in Inspect.
 * @param {Uint8Array} bytes
 * @param {string} name
 */
export function inspectedFields(bytes, name) {
  let text = "";
  for (let first = 0; first < bytes.length; first += CHUNK)
    text += String.fromCharCode(...bytes.subarray(first, first + CHUNK));
  return { view: /** @type {const} */ ("inspect"), inspection: readInspection({ file: btoa(text), name }) };
}

/** @param {File} file */
export const isNetworkFile = async (file) =>
  Boolean(networkFormat(await file.slice(0, SNIFFED_BYTES).arrayBuffer()));

/**
 * The same for a file, unless it cannot be read.
 * @param {File} file
 */
export async function networkFields(file) {
  try {
    if (file.size > MOST_NETWORK_BYTES)
      throw failure(
        "limit",
        `It has ${counted(file.size, "byte")}; the page opens networks of up to ` +
          `${MOST_NETWORK_BYTES.toLocaleString("en")}. Save the state_dict without the optimizer.`,
      );
    const bytes = new Uint8Array(await file.arrayBuffer());
    Network.load(bytes).free();
    return inspectedFields(bytes, file.name);
  } catch (error) {
    const { kind, message } = withKind(error);
    throw failure(kind, `Could not open ${file.name}. ${message}`);
  }
}

/**
 * Changes the network and nothing else, so that the work in the other views stays as it is.
 * @param {FullSession} session
 * @param {{ view: "inspect", inspection: Inspected }} fields
 */
export function showNetwork({ host, store, jobs, document }, { view, inspection }) {
  jobs.inspection.playback.pause();
  host.branch();
  // Someone who checks one checkpoint against an automaton will check the next one too.
  store.edit({ view, inspection: { ...inspection, against: document.inspection.against } });
}

/**
 * @param {FullSession} session
 * @param {File} file
 */
export const openNetwork = async (session, file) => showNetwork(session, await networkFields(file));
