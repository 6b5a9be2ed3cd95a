/** @import { Model } from "../engine/model.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Selection } from "./diagram.js" */

import { messageOf } from "../engine/errors.js";

/**
 * @typedef {{ kind: "share" } | { kind: "export", figures: Figure[], withFiles: boolean }
 *   | { kind: "answer", name: string, document: import("../../element.js").LabDocument }} Dialog
 */

/** Where the user is on the screen, which is not worth saving. */
export class Screen {
  /** @type {number | undefined} The unit, and so the state, under the pointer. */
  pointed;
  /** @type {Record<string, string>} For each figure, the way of showing it that the user chose. */
  modes = {};
  /** The figure whose menu is open, and the one that fills the screen. */
  menu = "";
  enlarged = "";
  /** The height that the lab had before, which the page around it keeps meanwhile. */
  heightBefore = 0;
  /** @type {Dialog | undefined} */
  dialog;
  /** @type {{ text: string, details?: string[], isError?: boolean } | undefined} */
  message;
  /** @type {{ meaning: string, left: number, top: number, isAbove: boolean } | undefined} */
  explained;
  /** @type {string | undefined} The symbol whose weights are shown in place of the one being read. */
  weightsSymbol;
  /** @type {boolean | undefined} Whether the user has opened or closed the test list and Compare. */
  showsChecks;
  /** @type {"subsets" | "experiment"} The page of Size that was last on screen. */
  sizePage = "subsets";
  isMarking = false;
  /**
   * What was on screen before the teacher's view, if the exercise is about something else.
   * @type {import("../features/exercise/teacher/subject.js").Proposal | undefined}
   */
  proposal;
  /** @type {{ text: string, link?: string } | undefined} What to say of the answer just saved or copied. */
  handedIn;

  /** After New, the text has its column from the start, so that the first state does not move the canvas. */
  isDrawing = false;
  /** @type {Selection | undefined} */
  selection;
  /** Whether the next state that is chosen is the target of a new transition. */
  isConnecting = false;
  /** @type {{ text: string, reason: string } | undefined} A refused name or label, until it is corrected. */
  refusal;
  /** Counts the times that the diagram should be fitted anew. */
  refits = 0;
  /** Counts the times that it should forget its zoom too. */
  opened = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {Partial<Screen>} change */
  show(change) {
    Object.assign(this, change);
    this.changed();
  }

  /** @param {number | undefined} pointed */
  point(pointed) {
    if (pointed !== this.pointed) this.show({ pointed });
  }

  /** @param {unknown} error */
  fail(error) {
    this.show({ message: { text: messageOf(error), isError: true } });
  }

  /** A message or a dialog is about the document as it was when it appeared. */
  forgetRemarks() {
    this.message = this.dialog = this.explained = this.handedIn = undefined;
  }

  /** For changes that do not come from the diagram, and may renumber its states. */
  forgetEditing() {
    this.show({ selection: undefined, isConnecting: false, refusal: undefined, refits: this.refits + 1 });
  }

  forgetAutomaton() {
    this.forgetEditing();
    this.show({ pointed: undefined, isDrawing: false, opened: this.opened + 1 });
  }

  /** @param {Model} model */
  forgetWhatIsGone({ states, alphabet, diagram, isStale }) {
    const { from = 0, to = 0 } = this.selection ?? {};
    if (this.selection && (!diagram || isStale || Math.max(from, to) >= states.length)) this.forgetEditing();
    if ((this.pointed ?? 0) > states.length) this.pointed = undefined;
    if (!alphabet.includes(this.weightsSymbol ?? "")) this.weightsSymbol = undefined;
  }
}
