/** @import { FullSession } from "../../session.js" */
/** @import { Figure } from "../../ui/figure.js" */
/** @import { Dialog } from "../../ui/screen.js" */
import { html, nothing } from "lit";
import { iconButton } from "../../ui/controls.js";
import { shortened } from "../../ui/phrases.js";
import { preview } from "../exercise/preview.js";
import "../share/sharing.js";
import "./exporting.js";

/**
 * @param {FullSession} session
 * @param {string} [only] The one figure to save. Otherwise all are offered, with the files.
 */
export function openExport({ host, wordPlayback, jobs, ui }, only) {
  wordPlayback.pause();
  jobs.training.replay.pause();
  const panels = [...(host.shadowRoot?.querySelectorAll(".figure") ?? [])];
  const figures = panels
    .map((panel) => /** @type {Element & { figure: Figure }} */ (panel).figure)
    .filter(({ id, picture, isStale }) => picture && !isStale && (!only || id === only));
  ui.show({ message: undefined, dialog: { kind: "export", figures, withFiles: !only } });
}

/** @param {FullSession} session */
export function openShare({ wordPlayback, ui }) {
  wordPlayback.pause();
  ui.show({ message: undefined, dialog: { kind: "share" } });
}

/**
 * @param {FullSession} session
 * @param {Dialog} dialog
 */
function partsOf(session, dialog) {
  switch (dialog.kind) {
    case "export":
      return {
        title: "Export",
        content: html`<neuromata-export .session=${session} .figures=${dialog.figures}
          .withFiles=${dialog.withFiles}></neuromata-export>`,
      };
    case "share":
      return {
        title: session.document.view === "teacher" ? "Share with students" : "Share and embed",
        content: html`<neuromata-sharing .session=${session}></neuromata-sharing>`,
      };
    case "answer":
      return {
        title: `The answer of ${shortened(dialog.name, 40)}`,
        content: preview(session, dialog.document, ["automaton", "network", "tape"]),
      };
  }
}

/** @param {FullSession} session */
export function dialog(session) {
  const { ui, host } = session;
  const { dialog, message } = ui;
  if (!dialog) return nothing;
  const { title, content } = partsOf(session, dialog);
  // Closing the element itself gives the focus back to where it was.
  const close = () => host.shadowRoot?.querySelector("dialog")?.close();
  return html`<dialog class=${dialog.kind} aria-labelledby="dialog-title"
    @close=${() => ui.show({ dialog: undefined })}>
    <div class="panel-head">
      <h2 id="dialog-title">${title}</h2>
      ${iconButton("close", "Close", close)}
    </div>
    ${message?.isError ? html`<p class="problem" role="alert">${message.text}</p>` : nothing} ${content}
  </dialog>`;
}
