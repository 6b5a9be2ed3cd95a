/** @import { LabDocument } from "./document.js" */
import { readDocument } from "./document.js";
import { readFragment, writeFragment } from "./link.js";

/** Browsers limit how often history may be rewritten. */
const SETTLE_MS = 600;
/** A larger document stays in the history entry alone, as browsers cut long addresses. */
const LONGEST_FRAGMENT = 60_000;
/** No text is likely to deflate to less than a twentieth. */
const LONGEST_TEXT_TRIED = 20 * LONGEST_FRAGMENT;

/**
 * The characters of the fields that can be large.
 * @param {LabDocument} document
 * @returns {number}
 */
function sizeOf({ source, learning, inspection, exercise }) {
  const subject = exercise?.subject ? sizeOf(exercise.subject) : 0;
  return source.length + learning.examples.length + inspection.file.length + subject;
}

/** Keeps the document in the page's address and history entry, so that Reload and Back lose nothing. */
export class Address {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {LabDocument | undefined} */
  #unsaved;

  /** @param {() => void} arrived Hears that the user has gone to another entry of the history. */
  constructor(arrived) {
    addEventListener("popstate", () => {
      // What was not saved yet belongs to the entry that was left.
      this.#unsaved = undefined;
      arrived();
    });
    // iOS fires no beforeunload, and Chromium saves nothing that comes as late as pagehide.
    for (const event of ["beforeunload", "pagehide", "visibilitychange", "blur"])
      addEventListener(event, () => {
        if (this.#unsaved) this.keep(this.#unsaved);
      });
  }

  /** The document of the present entry, if it has one. */
  async read() {
    if (history.state?.neuromata) return readDocument(history.state);
    return location.hash.length > 1 ? readFragment(location.hash) : undefined;
  }

  /**
   * Saves the document in the entry now, and leaves the address as it is.
   * @param {LabDocument} document
   */
  keep(document) {
    replaceEntry(document, undefined);
  }

  /**
   * Leaves the document in this entry, and goes on in a new one.
   * @param {LabDocument} document
   */
  branch(document) {
    // A frame shares its history with the page around it, whose Back button it should not take over.
    if (window !== top) return;
    this.keep(document);
    this.#unsaved = undefined;
    history.pushState(null, "");
  }

  /**
   * Saves the document in the entry and the address, once the changes have settled.
   * @param {LabDocument} document
   */
  remember(document) {
    const isSmall = sizeOf(document) < LONGEST_TEXT_TRIED;
    // A single change is safe at once, even if the browser gives no warning before it closes the page.
    if (!this.#unsaved && isSmall) this.keep(document);
    this.#unsaved = document;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const fragment = isSmall ? await writeFragment(document) : "";
      if (this.#unsaved !== document) return;
      replaceEntry(document, fragment.length <= LONGEST_FRAGMENT ? fragment : "");
      this.#unsaved = undefined;
    }, SETTLE_MS);
  }
}

/**
 * @param {LabDocument} document
 * @param {string | undefined} fragment
 */
function replaceEntry(document, fragment) {
  const address = fragment === undefined ? undefined : `${location.href.split("#")[0]}#${fragment}`;
  try {
    history.replaceState(document, "", address);
  } catch {
    // A frame without an address of its own has no reload to survive.
  }
}
