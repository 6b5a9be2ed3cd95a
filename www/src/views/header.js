/** @import { Session } from "../state/session.js" */
import { html, nothing } from "lit";
import { iconButton, select } from "./controls.js";

const VIEWS = /** @type {const} */ ([
  ["encode", "Encode"],
  ["stability", "Stability"],
  ["learn", "Learn"],
]);

/** @param {Session} session */
export function header(session) {
  const { document, host } = session;
  const openDialog = (/** @type {"export" | "share"} */ dialog) =>
    session.act(() => session.show({ dialog }));
  const switchTo = (/** @type {typeof document.view} */ view) => {
    session.playback.pause();
    session.set({ view });
  };
  return html`<div class="header">
    <span class="brand">Neuromata</span>
    <div class="views" role="group" aria-label="View">
      ${VIEWS.map(([view, label]) => html`<button aria-pressed=${view === document.view} @click=${() => switchTo(view)}>${label}</button>`)}
    </div>
    <div class="actions">
      ${host.readonly ? nothing : editingActions(session)}
      <button @click=${() => openDialog("export")}>Export</button>
      <button @click=${() => openDialog("share")}>Share</button>
      ${host.assets.site ? html`<a href=${new URL("lesson.html", host.assets.site).href}>Lesson</a>` : nothing}
    </div>
  </div>`;
}

/** @param {Session} session */
function editingActions(session) {
  const { examples, history } = session;
  const chooseExample = (/** @type {string} */ id) => {
    const example = examples.find((example) => example.id === id);
    if (example) session.openExample(example);
    if (session.document.view === "learn")
      session.act(() => session.training?.configure({ data: "automaton" }));
  };
  const openChosen = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    if (file) session.act((extras) => extras.openFile(session, file)).then(() => (input.value = ""));
  };
  return html`
    ${iconButton("undo", "Undo", () => session.travel("undo"), { disabled: !history.past.length })}
    ${iconButton("redo", "Redo", () => session.travel("redo"), { disabled: !history.future.length })}
    ${select("Examples", [["", "Examples"], ...examples.map(({ id, title }) => /** @type {const} */ ([id, title]))], "", chooseExample)}
    <label class="button">Open<input class="unseen" type="file" aria-label="Open a file" @change=${openChosen} /></label>
  `;
}
