// What surrounds every view.
/** @import { Session } from "../session.js" */
import { html, nothing } from "lit";
import { encodeView } from "../features/encode/view.js";
import { iconButton } from "./controls.js";
import { embedBar, header } from "./header.js";
import { onDragOver, onDrop, onKey, onPaste } from "./input.js";
import { explanation } from "./terms.js";

/** @param {Session} session */
export function frame(session) {
  const { host, ui, full } = session;
  // Someone who touches the lab will soon want more than the first view.
  const prepare = () => void session.loadFullEngine();
  const pressed = (/** @type {PointerEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (ui.menu && !target.closest(".menu")) ui.show({ menu: "" });
    if (ui.explained && !target.closest(".term")) ui.show({ explained: undefined });
    prepare();
  };
  return html`<div class="frame" tabindex="-1"
    @pointerdown=${pressed}
    @focusin=${prepare}
    @keydown=${(/** @type {KeyboardEvent} */ event) => onKey(session, event)}
    @keypress=${(/** @type {KeyboardEvent} */ event) => event.stopPropagation()}
    @dragover=${(/** @type {DragEvent} */ event) => onDragOver(session, event)}
    @drop=${(/** @type {DragEvent} */ event) => onDrop(session, event)}
    @paste=${(/** @type {ClipboardEvent} */ event) => onPaste(session, event)}
  >
    ${host.shows("header") && session.document.view !== "exercise" ? header(session) : embedBar(session)}
    <div class="messages" role=${ui.message?.isError ? "alert" : "status"}>${message(session)}</div>
    ${view(session)}
    ${explanation(session)}
    ${full?.engine.features.dialog(full)}
  </div>`;
}

/** @param {Session} session */
function view(session) {
  const { full } = session;
  const { view } = session.document;
  const isFirstView = view === "stability" || (view === "encode" && !session.isFirstOrder);
  if (!full && !isFirstView) return html`<p class="loading" role="status">Loading…</p>`;
  if (full && view !== "encode" && view !== "stability") return full.engine.features.VIEWS[view](full);
  return encodeView(session);
}

/** @param {Session} session */
function message({ ui }) {
  if (!ui.message || ui.dialog) return nothing;
  const { text, details, isError } = ui.message;
  return html`<div class="message ${isError ? "problem" : ""}">
    <div>${text}${details?.map((detail) => html`<p class="note">${detail}</p>`)}</div>
    ${iconButton("close", "Dismiss", () => ui.show({ message: undefined }))}
  </div>`;
}
