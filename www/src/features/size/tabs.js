// Size has two pages, each a view of its own so that it can be embedded alone.
/** @import { FullSession } from "../../session.js" */
import { html } from "lit";
import { toggle } from "../../ui/controls.js";

const PAGES = /** @type {const} */ ([
  ["subsets", "The DFA inside"],
  ["experiment", "How often is the NFA smaller?"],
]);

/**
 * The line that opens a page, with the choice between the two.
 * @param {FullSession} session
 * @param {unknown} lead
 */
export function sizeLead(session, lead) {
  const tab = (/** @type {(typeof PAGES)[number]} */ [view, label]) =>
    toggle(label, view === session.document.view, () => {
      session.playback.pause();
      session.store.set({ view });
    });
  return html`<div class="size-lead">
    <p class="lead">${lead}</p>
    <div class="controls" role="group" aria-label="Page">${PAGES.map(tab)}</div>
  </div>`;
}
