/** @import { Session } from "../session.js" */
/** @import { LabDocument } from "../document/document.js" */
import { html, nothing } from "lit";
import { exampleFields } from "../document/attributes.js";
import { ANY_WORD, VERSION, readDocument } from "../document/document.js";
import { button, fileButton, iconButton, menuSelect } from "./controls.js";
import { showsSource } from "./panels.js";
import { focusFrame } from "./settle.js";

const VIEWS = /** @type {const} */ ([
  ["encode", "Encode"],
  ["stability", "Stability"],
  ["learn", "Learn"],
  ["inspect", "Inspect"],
]);

/** @param {Session} session */
export function header(session) {
  const { assets, readonly } = session.host;
  const { site } = assets;
  const views = [...VIEWS, /** @type {const} */ ([session.ui.sizePage, "Size"])].map(([view, label]) =>
    viewButton(session, view, label),
  );
  const open = (/** @type {"openExport" | "openShare" | "openTeacherView"} */ action) => () =>
    session.act((full, features) => features[action](full));
  const exerciseButton = html`<button class="exercise-button" tabindex="-1"
    aria-pressed=${session.document.view === "teacher"} @click=${open("openTeacherView")}>Exercise</button>`;
  return html`<div class="header">
    <span class="brand">Neuromata</span>
    <div class="views" role="group" aria-label="View">${views}</div>
    <div class="actions" role="toolbar" aria-label="Document" @keydown=${walkToolbar}>
      ${readonly ? nothing : editingActions(session)}
      <button tabindex=${readonly ? 0 : -1} @click=${open("openExport")}>Export</button>
      <button tabindex="-1" @click=${open("openShare")}>Share</button>
      ${readonly ? nothing : exerciseButton}
      ${site ? html`<a tabindex="-1" href=${new URL("lesson.html", site).href}>Lesson</a>` : nothing}
    </div>
  </div>`;
}

/**
 * Without a header, a reader who can change the figure still needs a way back.
 * @param {Session} session
 */
export function embedBar(session) {
  const { host, document, full } = session;
  if (document.view === "exercise") return full?.engine.features.studentBar(full);
  const editable = document.view === "inspect" ? ["model"] : ["source", "automaton", "tests"];
  const canEdit =
    ["learn", "experiment"].includes(document.view) || editable.some((panel) => host.shows(panel));
  if (host.readonly || !canEdit) return nothing;
  const reset = button("Reset", () => host.reset());
  return html`<div class="embed-bar">${historyButtons(session, 0)} ${reset}</div>`;
}

/**
 * @param {Session} session
 * @param {LabDocument["view"]} view
 * @param {string} label
 */
function viewButton(session, view, label) {
  const switchTo = (/** @type {MouseEvent} */ event) => {
    session.wordPlayback.pause();
    session.store.set({ view });
    // After a click, Space should play the new view, and not press this button again.
    if (event.detail) focusFrame(session);
  };

  return html`<button aria-pressed=${view === session.document.view} @click=${switchTo}>${label}</button>`;
}

/**
 * The toolbar is one Tab stop, so that Play is near. The arrow keys go along it.
 * @param {KeyboardEvent} event
 */
function walkToolbar(event) {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction || event.altKey) return;
  event.preventDefault();
  const toolbar = /** @type {Element} */ (event.currentTarget);
  const controls = [...toolbar.querySelectorAll("button, select, input, a")];
  const next = controls.at(
    (controls.indexOf(/** @type {Element} */ (event.target)) + direction) % controls.length,
  );
  if (next instanceof HTMLElement) next.focus();
}

/**
 * @param {Session} session
 * @param {number} tabIndex
 */
export function historyButtons(session, tabIndex) {
  const { past, future } = session.store.history;
  return [
    iconButton("undo", "Undo", () => session.travel("undo"), { disabled: !past.length, tabIndex }),
    iconButton("redo", "Redo", () => session.travel("redo"), { disabled: !future.length, tabIndex }),
  ];
}

/** @param {Session} session */
function editingActions(session) {
  const blank = () => {
    session.goTo(readDocument({ neuromata: VERSION, source: "", ...ANY_WORD }));
    session.ui.show({ isDrawing: true });
  };
  const chooseExample = (/** @type {string} */ id) => {
    const { view, learning } = session.document;
    const target = view === "learn" && {
      learning: { ...learning, data: /** @type {const} */ ("automaton") },
    };
    const staysInView = view === "learn" || showsSource(session.document);
    session.goTo({
      ...exampleFields(session.engine.core, id),
      ...target,
      view: staysInView ? view : "encode",
    });
  };
  const open = async (/** @type {File} */ file) => {
    await session.act((full, features) => features.openFile(full, file));
    focusFrame(session);
  };
  return html`${historyButtons(session, -1)}
    <button @click=${blank}>New</button>
    ${menuSelect(
      "Examples",
      session.examples.map(({ id, title }) => [id, title]),
      chooseExample,
      -1,
    )}
    ${fileButton("Open", "Open a file", open, -1)}`;
}
