// Opens whatever the user brings: an automaton, a machine, examples, or a saved document.
/** @import { Session } from "../state/session.js" */
/** @import { NeuromataError } from "../../../pkg/neuromata.js" */
import { Automaton, Machine } from "../../../pkg/neuromata.js";
import { messageOf } from "../engine.js";
import { using } from "../state/derived.js";
import { parseDocument } from "../state/document.js";
import { readFragment } from "../state/link.js";
import { MOST_DOCUMENT_BYTES } from "../state/limits.js";
import { counted } from "../views/words.js";
import { asSource } from "./source-edits.js";
import { trainingOf } from "./training.js";

/**
 * @param {Session} session
 * @param {File} file
 */
export async function openFile(session, file) {
  if (file.size > MOST_DOCUMENT_BYTES)
    throw new Error(
      `${file.name} has ${counted(file.size, "byte")}; the limit is 16,000,000, or ${MOST_DOCUMENT_BYTES.toLocaleString("en")} for a saved document.`,
    );
  await openText(session, await file.text(), file.name);
}

/**
 * @param {Session} session
 * @param {string} text
 * @param {string} name
 */
export async function openText(session, text, name) {
  try {
    if (/^\s*\{\s*"/.test(text)) session.open(parseDocument(text));
    else if (/^\S*#v\d+\.\S*\s*$/.test(text.slice(0, 1e5))) session.open(await readFragment(text));
    else if (Automaton.formatOf(text)) openAutomatonFile(session, text, name);
    else if (/[,;\t ]\S*\s*[\r\n]+\s*\S|\0/.test(text.slice(0, 1e4))) openExamples(session, text);
    else openExpression(session, text.trim());
  } catch (error) {
    throw new Error(`Could not open ${name}. ${messageOf(error)}`, { cause: error });
  }
}

/**
 * @param {Session} session
 * @param {string} text
 * @param {string} name
 */
function openAutomatonFile(session, text, name) {
  /** @type {Automaton} */
  let automaton;
  try {
    automaton = Automaton.fromSource(text);
  } catch (error) {
    const { kind, message } = /** @type {NeuromataError} */ (error);
    if (kind !== "unsupported" || !/Mealy|Moore/.test(message)) throw error;
    return learnFrom(session, {
      data: "target",
      target: using(Machine.parse(text), (machine) => machine.export("text")),
    });
  }
  const isOwnText = Automaton.formatOf(text) === "text" && automaton.positions.every(Number.isNaN);
  const { size, notices } = automaton;
  const view = session.document.view === "learn" ? "encode" : session.document.view;
  session.open({ view, ...using(automaton, () => (isOwnText ? { source: text } : asSource(automaton))) });
  if (!isOwnText && notices.length)
    session.show({ message: { text: `Opened ${name}: ${counted(size, "state")}.`, details: notices } });
}

/**
 * @param {Session} session
 * @param {string} examples
 */
function openExamples(session, examples) {
  session.engine.core.Samples.parse(examples).free();
  learnFrom(session, { data: "examples", examples });
}

/**
 * @param {Session} session
 * @param {string} source
 */
function openExpression(session, source) {
  Automaton.fromSource(source, { plus: "repeat" }).free();
  session.open({ source });
}

/**
 * @param {Session} session
 * @param {Partial<import("../state/document.js").Learning>} learning
 */
function learnFrom(session, learning) {
  session.show({ message: undefined });
  trainingOf(session).configure(learning);
  session.set({ view: "learn" });
}
