// Turns the files and links that a teacher brings into one entry for each answer.
/** @import { LabDocument } from "../../../../element.js" */
import { readFragment } from "../../../document/link.js";
import { failure, messageOf } from "../../../engine/errors.js";
import { counted } from "../../../ui/phrases.js";
import { savedDocument, textOf } from "../../files/opening.js";

/** In characters. All of a class's answers are in memory together. */
const LONGEST_ANSWER = 500_000;
const MOST_ANSWERS = 2000;
/** In characters. More than this beside a link is no name. */
const LONGEST_LABEL = 200;
/** No document deflates to less than this many characters, so a comment such as "#v1.2" is no link. */
const FRAGMENT = /#v\d+\.[\w-]{24,}/;

/**
 * An answer as it came. It has a saved document, or a text, or a problem.
 * @typedef {object} Submission
 * @property {string} file Where it came from.
 * @property {string} name
 * @property {LabDocument} [document]
 * @property {string} [text]
 * @property {string} [problem]
 */

/** @typedef {{ path: string, file: File }} Found */

/**
 * The files of a drop, with those in its folders. It must be called while the event lasts.
 * @param {DataTransfer} transfer
 * @returns {Promise<Found[]>}
 */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(items)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Found[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A reader gives a large folder in batches, and then an empty one.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found;
    // What a system leaves in folders, such as .DS_Store, is nobody's answer.
    const visible = batch.filter(({ name }) => !name.startsWith("."));
    found.push(...(await Promise.all(visible.map(filesUnder))).flat());
  }
}

/**
 * @param {Found} found
 * @returns {Promise<Submission[]>}
 */
export async function submissionsIn({ path, file }) {
  const origin = { file: path, name: nameOfPath(path) };
  try {
    const text = await textOf(file);
    const document = await savedDocument(text);
    if (document) return [{ ...origin, name: document.student.trim() || origin.name, document }];
    if (FRAGMENT.test(text)) return await linksIn(text, origin);
    if (text.length > LONGEST_ANSWER)
      throw failure(
        "limit",
        `It has ${counted(text.length, "character")}; ` +
          `the limit for an answer is ${LONGEST_ANSWER.toLocaleString("en")}.`,
      );
    return [{ ...origin, text }];
  } catch (error) {
    return [{ ...origin, problem: messageOf(error) }];
  }
}

/**
 * A course platform gives each student a folder, inside the one that was dropped.
 * @param {string} path
 */
function nameOfPath(path) {
  const parts = path.split("/");
  return parts.length > 2 ? parts[parts.length - 2] : parts[parts.length - 1].replace(/(?<=.)\.\w+$/, "");
}

/**
 * One answer for each link. What stands beside it in its line names an answer that has no name of its own.
 * @param {string} text
 * @param {{ file: string, name: string }} origin
 * @returns {Promise<Submission[]>}
 */
export function linksIn(text, origin) {
  const links = text.split(/\r\n?|\n/).flatMap((line, index) => {
    // The parts are text, a link, text, and so on.
    const parts = line.split(new RegExp(`(${FRAGMENT.source})`));
    const fragments = parts.filter((_, at) => at % 2 === 1);
    const place = (/** @type {number} */ at) => `line ${index + 1}${at ? `, link ${at + 1}` : ""}`;
    // In HTML a link is there twice, as its target and as its text.
    return [...new Set(fragments)].map((fragment, at) => ({
      fragment,
      label: labelIn(parts[parts.indexOf(fragment) - 1]) || (fragments.length === 1 ? labelIn(parts[2]) : ""),
      file: `${origin.file}, ${place(at)}`,
    }));
  });
  checkCount(links.length);
  return Promise.all(
    links.map(async ({ fragment, label, file }) => {
      try {
        const document = await readFragment(fragment);
        return { file, name: document.student.trim() || label || origin.name, document };
      } catch (error) {
        return { file, name: label || origin.name, problem: messageOf(error) };
      }
    }),
  );
}

/** @param {string} text What stands beside a link's fragment, and may end in its address. */
function labelIn(text) {
  const [label] = text.split(/https?:|file:/, 1);
  if (label.includes("<")) return "";
  return label
    .slice(0, LONGEST_LABEL)
    .replace(/[\s,;:"]+/g, " ")
    .trim();
}

/** @param {number} count */
export function checkCount(count) {
  if (count > MOST_ANSWERS)
    throw failure(
      "limit",
      `These are ${counted(count, "answer")}; the limit is ${MOST_ANSWERS.toLocaleString("en")} at a time.`,
    );
}
