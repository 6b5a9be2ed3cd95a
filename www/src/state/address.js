/** @import { LabDocument } from "./document.js" */
import { readDocument } from "./document.js";
import { readFragment, writeFragment } from "./link.js";

/** Browsers limit how often history may be rewritten. */
const SETTLE_MS = 350;
/** A larger document stays in the history entry alone, as browsers cut long addresses. */
const LONGEST_FRAGMENT = 60_000;

/** Keeps the document in the page's address and history entry, so that a reload loses nothing. */
export class Address {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {LabDocument | undefined} */
  #unsaved;

  /** @param {(document: Promise<LabDocument>) => void} open Hears of links that the user follows. */
  constructor(open) {
    addEventListener("hashchange", () => location.hash.length > 1 && open(readFragment(location.hash)));
    addEventListener("beforeunload", () => this.#unsaved && replace(this.#unsaved, undefined));
  }

  /** The document that the page was opened or reloaded with, if any. */
  async restore() {
    if (history.state?.neuromata) return readDocument(history.state);
    return location.hash.length > 1 ? readFragment(location.hash) : undefined;
  }

  /** @param {LabDocument} document */
  remember(document) {
    this.#unsaved = document;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const isSmall = document.source.length + document.learning.examples.length < 20 * LONGEST_FRAGMENT;
      const fragment = isSmall ? await writeFragment(document) : "";
      if (this.#unsaved !== document) return;
      replace(document, fragment.length <= LONGEST_FRAGMENT ? fragment : "");
      this.#unsaved = undefined;
    }, SETTLE_MS);
  }
}

/**
 * @param {LabDocument} document
 * @param {string | undefined} fragment
 */
function replace(document, fragment) {
  try {
    history.replaceState(
      document,
      "",
      fragment === undefined ? undefined : `${location.href.split("#")[0]}#${fragment}`,
    );
  } catch {
    // A frame without an address of its own has no reload to survive.
  }
}
