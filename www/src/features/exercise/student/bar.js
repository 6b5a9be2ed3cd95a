/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { button, fileButton } from "../../../ui/controls.js";
import { historyButtons } from "../../../ui/header.js";
import { openFile } from "../../files/opening.js";

/**
 * Takes the header's place, whose views would give the answer away.
 * @param {FullSession} session
 */
export function studentBar(session) {
  const { host } = session;
  const isWhole = host.shows("header");
  const open = (/** @type {File} */ file) => session.act(() => openFile(session, file));
  return html`<div class="embed-bar student-bar">
    ${isWhole ? html`<span class="brand">Neuromata</span>` : nothing} ${historyButtons(session, 0)}
    ${host.shows("hand-in") ? fileButton("Open an answer", "Open a file", open) : nothing}
    ${host.isPage ? nothing : button("Reset", () => host.reset())}
  </div>`;
}
