// The diagram that can be edited, and the bar under it.
/** @import { Session } from "../../session.js" */
/** @import { Lights } from "../../ui/diagram.js" */
/** @import { Canvas } from "./canvas.js" */
import { html, nothing } from "lit";
import { button, iconButton } from "../../ui/controls.js";
import { canEdit, isLocked } from "./canvas.js";

const ZOOM_STEP = 1.25;

/**
 * @param {Session} session
 * @param {Lights} lights
 */
export const canvas = (session, lights) =>
  html`<neuromata-diagram .session=${session} .lights=${lights} .refits=${session.ui.refits}
    .opened=${session.ui.opened}></neuromata-diagram>`;

/**
 * @param {Session} session
 * @param {unknown} legend
 */
export function editorBar(session, legend) {
  const { ui, full, host } = session;
  if (ui.selection && full && canEdit(session))
    return html`<div class="editor-bar">${full.engine.features.selectionBar(full, ui.selection)}</div>`;
  const drawn = () =>
    /** @type {Canvas | null | undefined} */ (host.shadowRoot?.querySelector("neuromata-diagram"));
  return html`<div class="editor-bar">
    <p class="hint">${legend}</p>
    <div class="controls">
      ${isLocked(session) ? nothing : editingTools(session)}
      <span class="field zoom">
        ${iconButton("minus", "Zoom out", () => drawn()?.zoomBy(1 / ZOOM_STEP))}
        ${iconButton("plus", "Zoom in", () => drawn()?.zoomBy(ZOOM_STEP))}
        ${iconButton("fit", "Fit to view", () => drawn()?.fit())}
      </span>
    </div>
  </div>`;
}

/** @param {Session} session */
function editingTools(session) {
  const { model, document } = session;
  if (model.isUnreadable) return html`<p class="hint">Correct the text to edit the diagram.</p>`;
  if (model.isSearching) return html`<p class="hint">Searching…</p>`;
  if (model.isStale) return html`<p class="hint">This form cannot be made. Choose another.</p>`;
  const add = () => session.act((full, { editing }) => editing.addState(full, null));
  const adopt = () => session.act((full, { editing }) => editing.adoptForm(full));
  const tidy = () => session.act((full, { editing }) => editing.tidy(full));
  const isDerived = document.variant !== "typed";
  const mainButton = isDerived
    ? button("Edit this form", adopt, { title: "Replaces the source by this form" })
    : button("Add state", add);
  const hint =
    isDerived || model.isBlank ? nothing : html`<p class="hint wide-only">Click to edit, drag to move.</p>`;
  return html`${mainButton}
    ${button("Tidy", tidy, { disabled: model.isBlank, title: "Lays the states out anew" })}
    ${hint}`;
}
