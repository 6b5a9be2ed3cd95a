/** @import { LabDocument } from "./document.js" */
import { History } from "./history.js";

/** The document, and its past and future. */
export class Store {
  history = new History();

  /**
   * @param {LabDocument} document
   * @param {() => void} changed
   */
  constructor(document, changed) {
    this.document = document;
    this.changed = changed;
  }

  /**
   * Changes the document in a way that can be undone.
   * @param {Partial<LabDocument>} change
   * @param {string} [burst] Changes of the same burst in quick succession undo as one.
   */
  edit(change, burst = "") {
    this.history.record(this.document, burst);
    this.set(change);
  }

  /** @param {Partial<LabDocument>} change */
  set(change) {
    this.document = { ...this.document, ...change };
    this.changed();
  }

  /**
   * Moves along the tape, which is no change of the work.
   * @param {Partial<LabDocument>} position
   */
  place(position) {
    this.document = { ...this.document, ...position };
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const document = this.history.travel(direction, this.document);
    if (document) this.set(document);
  }
}
