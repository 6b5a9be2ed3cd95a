// Opens whatever the user brings: an automaton, a machine, examples, a network, or a saved document.
/** @import { FullSession } from "../../session.js" */
/** @import { Contents } from "./reading.js" */
import { parseDocument } from "../../document/document.js";
import { LONGEST_EDITABLE, MOST_DOCUMENT_BYTES } from "../../document/limits.js";
import { readFragment } from "../../document/link.js";
import { failure, withKind } from "../../engine/errors.js";
import { Runner } from "../../engine/runner.js";
import { showsSource } from "../../ui/panels.js";
import { counted } from "../../ui/phrases.js";
import { notAnAnswer, openAnswer, openSaved } from "../exercise/student/opening.js";
import { isNetworkFile, openNetwork } from "../inspect/file.js";
import { kindOf, readFile } from "./reading.js";

/** @param {string} text */
function knownKind(text) {
  try {
    return kindOf(text);
  } catch {
    // Whoever reads it next will say what is wrong with it.
    return "unknown";
  }
}

/** @param {string} text */
export const isDocument = (text) => knownKind(text) === "document";

/**
 * Whether a text that is pasted into the source box should be opened, and not inserted.
 * @param {string} text
 */
export const isForOpening = (text) => ["jff", "dot", "document", "link", "page"].includes(knownKind(text));

/** @param {File} file */
export function textOf(file) {
  if (file.size <= MOST_DOCUMENT_BYTES) return file.text();
  const limits = `16,000,000, or ${MOST_DOCUMENT_BYTES.toLocaleString("en")} for a saved document`;
  throw failure("limit", `${file.name} has ${counted(file.size, "byte")}; the limit is ${limits}.`);
}

/**
 * @param {FullSession} session
 * @param {File} file
 */
export async function openFile(session, file) {
  if (!(await isNetworkFile(file))) return openText(session, await textOf(file), file.name);
  const exercise = exerciseOnScreen(session);
  if (exercise) throw notAnAnswer(exercise);
  await openNetwork(session, file);
}

/** @param {FullSession} session */
function exerciseOnScreen({ document }) {
  return document.view === "exercise" ? document.exercise : undefined;
}

/**
 * @param {FullSession} session
 * @param {string} text
 * @param {string} name
 */
export async function openText(session, text, name) {
  try {
    const contents =
      text.length > LONGEST_EDITABLE ? await readInWorker(session, text, name) : readFile(text);
    await place(session, text, contents);
    if ("notices" in contents) tellNotices(session, name, contents);
  } catch (error) {
    const { kind, message } = withKind(error);
    throw failure(kind, `Could not open ${name}. ${message}`);
  }
}

/**
 * @param {FullSession} session
 * @param {string} text
 * @param {string} name
 */
function readInWorker({ engine, ui }, text, name) {
  const runner = new Runner(engine);
  ui.show({ message: { text: `Opening ${name}…` } });
  return runner.run("readFile", text).finally(() => runner.stop());
}

/**
 * @param {FullSession} session
 * @param {string} text
 * @param {Contents} contents
 */
async function place(session, text, contents) {
  const { document, store, jobs } = session;
  const saved = await savedDocument(text, contents.kind);
  const exercise = exerciseOnScreen(session);
  if (saved) return exercise ? openSaved(session, exercise, saved) : session.goTo(saved);
  if (exercise) return openAnswer(session, exercise, text, contents);
  switch (contents.kind) {
    case "automaton":
      return session.goTo({ ...contents.fields, view: showsSource(document) ? document.view : "encode" });
    case "machine":
      return store.edit({
        view: "learn",
        learning: { ...document.learning, data: "target", target: contents.target, start: "" },
      });
    case "examples":
      return jobs.training.stage(session, { data: "examples", examples: text, accept: "" });
  }
}

/**
 * The document in a saved file, a saved page or a link, if the text is one of these.
 * @param {string} text
 * @param {string} [kind] What the text is, if that has been found out already.
 */
export async function savedDocument(text, kind = knownKind(text)) {
  switch (kind) {
    case "document":
      return parseDocument(text);
    case "link":
      return readFragment(text);
    case "page":
      return parseDocument(documentIn(text));
    default:
      return undefined;
  }
}

/** @param {string} page */
function documentIn(page) {
  // A parsed page runs no script and loads nothing.
  const parsed = new DOMParser().parseFromString(page, "text/html");
  const json = parsed.querySelector('neuromata-lab > script[type="application/json"]')?.textContent;
  if (!json) throw failure("unsupported", "This page shows Neuromata, but has no saved document in it.");
  return json;
}

/**
 * The file is now held as text, which no longer raises the notices about how it was read.
 * @param {FullSession} session
 * @param {string} name
 * @param {{ states?: number, notices?: string[] }} contents
 */
function tellNotices({ document, model, ui }, name, { states = 0, notices = [] }) {
  const shown = document.view === "learn" ? [] : model.notices;
  const details = notices.filter((notice) => !shown.includes(notice));
  if (details.length) ui.show({ message: { text: `Opened ${name}: ${counted(states, "state")}.`, details } });
}
