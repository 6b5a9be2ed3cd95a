// The student's name, and the answer as a file or a link.
/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { writeFragment } from "../../../document/link.js";
import { button, valueOf } from "../../../ui/controls.js";
import { focusOn } from "../../../ui/settle.js";
import { save } from "../../files/saving.js";
import { copyText, pageAddress } from "../../share/snippets.js";

/** @param {FullSession} session */
export function handIn(session) {
  const { document, store, ui } = session;
  const name = document.student.trim();
  const saveFile = () => {
    // A file system may refuse the other characters.
    const stem = ["answer", ...(name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("-").slice(0, 80);
    save(`${stem}.json`, JSON.stringify(session.snapshot, null, 2));
    ui.show({ handedIn: { text: "Saved. Send the file to your teacher." } });
  };
  const copyLink = async () => {
    const link = `${pageAddress(session) ?? ""}#${await writeFragment(session.snapshot)}`;
    const isCopied = await copyText(link);
    const text = isCopied
      ? "Copied. Send the link to your teacher."
      : "Copy this link, and send it to your teacher.";
    ui.show({ handedIn: { text, link } });
    if (!isCopied) focusOn(session, ".hand-in [readonly]");
  };
  const { text, link } = ui.handedIn ?? {};
  const copyButton = button("Copy as a link", () => session.act(copyLink));
  const status = text ?? "This page sends nothing to anyone: pass the file or the link on yourself.";
  return html`<div class="panel hand-in" role="group" aria-label="Hand in">
    <div class="controls">
      <b>Hand in</b>
      <label class="field">Your name
        <input type="text" autocomplete="name" maxlength="200" .value=${live(document.student)}
          @input=${(/** @type {Event} */ event) => store.edit({ student: valueOf(event) }, "student")} />
      </label>
      <span class="field">${button("Save as a file", saveFile)} ${copyButton}</span>
      ${link ? html`<input type="text" readonly aria-label="Link to your answer" .value=${link} />` : nothing}
    </div>
    <p class="hint" role="status">${status}
      ${text ? html`<b class="doubtful">${doubts(session)}</b>` : nothing}</p>
  </div>`;
}

/**
 * What a student may want to correct before the answer goes.
 * @param {FullSession} session
 */
function doubts({ document, jobs }) {
  const remarks = [];
  if (!document.student.trim()) remarks.push("It has no name in it.");
  const verdict = jobs.exercising.checking.task.result?.verdict;
  if (!verdict) remarks.push("You have not checked this answer.");
  else if (verdict !== "right") remarks.push(`Check found this answer ${verdict}.`);
  return remarks.join(" ");
}
