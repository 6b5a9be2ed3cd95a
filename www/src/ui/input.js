// Keys, pastes and drops that no single control has taken.
/** @import { Session } from "../session.js" */

/** @param {Event} event */
const targetOf = (event) => /** @type {Element} */ (event.composedPath()[0]);

/** @param {Element} element */
const takesText = (element) => element.matches("textarea, input[type=text], input[type=number]");

/**
 * A field that is saved only when the user is done has an undo of its own until then.
 * @param {Element} element
 */
const holdsDraft = (element) =>
  element instanceof HTMLInputElement &&
  "saved" in element.dataset &&
  element.value !== element.dataset.saved;

/**
 * On a page of its own, the lab answers before anything in it has the focus.
 * @param {Session} session
 */
export function listenOnPage(session) {
  /** @type {(handle: (session: Session, event: any) => void) => (event: Event) => void} */
  const outside = (handle) => (event) => {
    if (targetOf(event).matches("html, body, main")) handle(session, event);
  };
  addEventListener("keydown", outside(onKey));
  addEventListener("paste", outside(onPaste));
}

/**
 * @param {Session} session
 * @param {DragEvent} event
 */
export function onDragOver(session, event) {
  // Even where nothing will open, the browser must not leave the page for the file.
  if (!session.host.readonly && event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

/**
 * @param {Session} session
 * @param {DragEvent} event
 */
export function onDrop(session, event) {
  const file = event.dataTransfer?.files[0];
  if (!file || event.defaultPrevented || session.host.readonly) return;
  event.preventDefault();
  if (!session.ui.dialog) session.act((full, features) => features.openFile(full, file));
}

/**
 * A paste into a field belongs to that field. Anywhere else it opens.
 * @param {Session} session
 * @param {ClipboardEvent} event
 */
export function onPaste(session, event) {
  if (event.defaultPrevented || takesText(targetOf(event)) || session.ui.dialog || session.host.readonly)
    return;
  const [text, file] = [event.clipboardData?.getData("text"), event.clipboardData?.files[0]];
  event.preventDefault();
  if (text) session.act((full, features) => features.openText(full, text, "the pasted text"));
  else if (file) session.act((full, features) => features.openFile(full, file));
}

/**
 * Keys pressed inside the lab stay inside it, so that a slide deck does not turn its page.
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
export function onKey(session, event) {
  const isFree = !event.defaultPrevented && !event.altKey && !session.ui.dialog;
  const action = isFree && actionsFor(session, event)[event.key.toLowerCase()];
  if (action || !["Escape", "PageUp", "PageDown"].includes(event.key)) event.stopPropagation();
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * @param {Session} session
 * @param {KeyboardEvent} event
 * @returns {Record<string, (() => void) | false>}
 */
function actionsFor(session, event) {
  const target = targetOf(event);
  if (event.key === "Escape") return { escape: escapeAction(session) };
  if (event.ctrlKey || event.metaKey) {
    if (session.host.readonly || holdsDraft(target)) return {};
    return { z: () => session.travel(event.shiftKey ? "redo" : "undo"), y: () => session.travel("redo") };
  }
  const playback = session.document.view === "learn" ? session.jobs?.training.playback : session.wordPlayback;
  if (
    !playback ||
    ["experiment", "teacher"].includes(session.document.view) ||
    takesText(target) ||
    target.matches("select, .table")
  )
    return {};
  const toggle = !target.matches("button, summary, a, input:not([type=range])") && (() => playback.toggle());
  if (target.matches("[type=range]")) return { " ": toggle };
  return {
    " ": toggle,
    arrowleft: () => playback.seek(playback.step - 1),
    arrowright: () => playback.seek(playback.step + 1),
    home: () => playback.seek(0),
    end: () => playback.seek(Infinity),
  };
}

/**
 * Escape closes whatever was opened last.
 * @param {Session} session
 */
function escapeAction({ ui }) {
  if (ui.explained) return () => ui.show({ explained: undefined });
  if (ui.menu) return () => ui.show({ menu: "" });
  if (ui.enlarged) return () => ui.show({ enlarged: "" });
  return false;
}
