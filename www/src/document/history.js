/** @import { LabDocument } from "./document.js" */

/** Each step may hold a text of its own, so this bounds the memory that undo takes. */
const MOST_STEPS = 200;
/** Changes of one kind that come faster than this, like keystrokes, undo as one. */
const UNDO_GROUP_MS = 900;

/** Undo and redo over whole documents, which share all that did not change. */
export class History {
  /** @type {LabDocument[]} */
  past = [];
  /** @type {LabDocument[]} */
  future = [];
  #last = { undoGroup: "", time: 0 };

  /**
   * @param {LabDocument} before
   * @param {string} undoGroup The kind of change, or "" for one that always stands alone.
   */
  record(before, undoGroup) {
    const time = performance.now();
    if (!undoGroup || undoGroup !== this.#last.undoGroup || time - this.#last.time > UNDO_GROUP_MS)
      this.past = [...this.past.slice(1 - MOST_STEPS), before];
    this.#last = { undoGroup, time };
    this.future = [];
  }

  /**
   * @param {"undo" | "redo"} direction
   * @param {LabDocument} current
   */
  travel(direction, current) {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    const document = from.pop();
    if (document) to.push(current);
    this.#last.undoGroup = "";
    return document;
  }
}
