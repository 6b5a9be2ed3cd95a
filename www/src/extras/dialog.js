/** @import { Session } from "../state/session.js" */
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "../views/controls.js";
import { exportChoices } from "./exporting.js";
import "./sharing.js";

/** @param {Element | undefined} element */
function showOnce(element) {
  // The element is not in the document yet when Lit hands it over.
  if (element instanceof HTMLDialogElement)
    queueMicrotask(() => element.isConnected && !element.open && element.showModal());
}

/** @param {Session} session */
export function dialog(session) {
  const isExport = session.ui.dialog === "export";
  const close = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).closest("dialog")?.close();
  const { message } = session.ui;
  return html`<dialog aria-labelledby="dialog-title" ${ref(showOnce)} @close=${() => session.show({ dialog: "" })}>
    <div class="panel-head">
      <h2 id="dialog-title">${isExport ? "Export" : "Share and embed"}</h2>
      <span @click=${close}>${iconButton("close", "Close", () => {})}</span>
    </div>
    ${message?.isError ? html`<p class="problem" role="alert">${message.text}</p>` : nothing}
    ${isExport ? exportChoices(session) : html`<neuromata-sharing .session=${session}></neuromata-sharing>`}
  </dialog>`;
}
