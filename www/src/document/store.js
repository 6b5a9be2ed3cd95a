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
   * @param {string} [undoGroup] Changes of the same group in quick succession undo as one.
   */
  edit(change, undoGroup = "") {
    this.history.record(this.document, undoGroup);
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
