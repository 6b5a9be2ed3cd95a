/** @import { FullSession } from "../../session.js" */
import { html } from "lit";
import { live } from "lit/directives/live.js";
import { LONGEST_EDITABLE } from "../../document/limits.js";
import { button, fileButton, valueOf } from "../../ui/controls.js";
import { counted } from "../../ui/phrases.js";
import { textOf } from "./opening.js";

/**
 * A text of the document. A file that is dropped on it, or chosen beside it, goes into it and nowhere else.
 * @param {FullSession} session
 * @param {{ label: string, placeholder: string, value: string, change: (value: string) => void }} box
 */
export function textBox(session, { label, placeholder, value, change }) {
  const load = (/** @type {File} */ file) => session.act(async () => change(await textOf(file)));
  const paste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    change(text);
  };
  const editor = html`<textarea aria-label=${label} placeholder=${placeholder} rows="6"
    spellcheck="false" autocapitalize="off"
    .value=${live(value.length > LONGEST_EDITABLE ? "" : value)}
    @input=${(/** @type {Event} */ event) => change(valueOf(event))} @paste=${paste}></textarea>`;
  const tooLong = html`<p class="hint">${counted(value.length, "character")}, too many to edit here.
    ${button("Clear", () => change(""))}</p>`;
  return {
    onDrop(/** @type {DragEvent} */ event) {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      load(file);
    },
    content: html`<div class="text-box">
      <div class="controls">
        <span>${label}</span>
        ${fileButton("From a file", `From a file: ${label}`, load)}
      </div>
      ${value.length > LONGEST_EDITABLE ? tooLong : editor}
    </div>`,
  };
}
