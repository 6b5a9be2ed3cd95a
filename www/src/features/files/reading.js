// Works out what a text holds, and in which field of the document it goes. A long one is read in a worker.
import { Automaton, Machine, Samples, contentOf, parseFile } from "#core";
import { LONGEST_EDITABLE } from "../../document/limits.js";
import { using } from "../../engine/derived.js";
import { withKind } from "../../engine/errors.js";
import { asSource } from "../editor/source-edits.js";

/** In characters. A document may be larger than the core takes, and its beginning tells enough. */
const LONGEST_LOOKED_AT = 4e6;

/**
 * @typedef {{ kind: "document" } | { kind: "link" } | { kind: "page" } | { kind: "examples" }
 *   | { kind: "machine", target: string, states?: number, notices?: string[] }
 *   | { kind: "automaton", fields: Partial<ReturnType<typeof asSource>>, states?: number,
 *       notices?: string[] }} Contents
 */

/** @param {string} text */
export const kindOf = (text) => contentOf(text.slice(0, LONGEST_LOOKED_AT));

/**
 * @param {string} text
 * @returns {Contents}
 */
export function readFile(text) {
  const kind = kindOf(text);
  if (kind === "document" || kind === "link" || kind === "page") return { kind };
  if (kind === "examples") return readExamples(text);
  if (kind === "expression") return readExpression(text);
  return readAutomaton(text, kind === "text");
}

/**
 * @param {string} text
 * @returns {Contents}
 */
function readExpression(text) {
  try {
    Automaton.fromSource(text).free();
  } catch (error) {
    // The page asks about these.
    if (!["ambiguous-plus", "no-alphabet"].includes(withKind(error).kind)) throw error;
  }
  return { kind: "automaton", fields: { source: text.trim() } };
}

/**
 * @param {string} text
 * @param {boolean} isTextFormat
 * @returns {Contents}
 */
function readAutomaton(text, isTextFormat) {
  /** @type {Automaton | Machine} */
  let parsed;
  try {
    parsed = parseFile(text);
  } catch (error) {
    // Only a machine fails so, and Learn asks for its start.
    if (withKind(error).kind !== "no-start") throw error;
    return { kind: "machine", target: text };
  }
  return using(parsed, () => {
    const { notices } = parsed;
    if (parsed instanceof Machine)
      return { kind: "machine", target: parsed.export("text"), states: parsed.states.length, notices };
    const staysAsItIs = isTextFormat && parsed.positions.every(Number.isNaN);
    const fields = staysAsItIs ? { source: text } : using(parsed.withClearLayout(), asSource);
    return { kind: "automaton", fields, states: parsed.size, notices };
  });
}

/**
 * @param {string} text
 * @returns {Contents}
 */
function readExamples(text) {
  try {
    Samples.parse(text).free();
  } catch (error) {
    // An error in one line is best corrected in the page, which shows it beside the text.
    const { kind, line } = withKind(error);
    if (kind !== "invalid" || !line || text.length > LONGEST_EDITABLE) throw error;
  }
  return { kind: "examples" };
}
