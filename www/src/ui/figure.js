// The frame of every figure: its title, its one menu and its caption.
/** @import { Chart } from "../engine/engine.js" */
/** @import { Session } from "../session.js" */
import { html, nothing } from "lit";
import { button, icon, iconButton, toggle } from "./controls.js";
import { focusOn } from "./settle.js";

/**
 * A figure for a file: SVG content with no name cut short, a chart, a grid, or the encoded network.
 * @typedef {{ content: unknown } | { chart: () => Chart } | { grid: import("./grid.js").GridSpec }
 *   | { network: { session: Session, moment: import("../engine/tape.js").Moment } }} Picture
 */

/**
 * @typedef {object} Figure
 * @property {string} id
 * @property {string} title
 * @property {unknown} [subtitle]
 * @property {unknown} [tools] Controls beside the title.
 * @property {unknown} [options] More entries for its menu.
 * @property {Record<string, () => unknown>} modes The ways to show it. The first is the usual one.
 * @property {unknown} [caption] What it shows today.
 * @property {unknown} [footer] Controls under it.
 * @property {boolean} [isStale] Whether it is about an input that has since changed.
 * @property {(options: { isLit: boolean }) => Picture} [picture]
 */

/**
 * @param {Session} session
 * @param {Figure} spec
 */
export function figure(session, spec) {
  if (session.omits(spec.id)) return nothing;
  const { ui } = session;
  const { id, title, subtitle, tools, caption, footer, isStale } = spec;
  const classes = `panel figure ${ui.enlarged === id ? "enlarged" : ""} ${isStale ? "stale" : ""}`;
  const shrink = () => ui.show({ enlarged: "" });
  return html`<div class=${classes} data-panel=${id} role="group" aria-labelledby="${id}-title"
    .figure=${spec}>
    <div class="panel-head">
      <h2 id="${id}-title">${title}</h2>
      <span class="subtitle">${isStale ? html`<b class="stale-mark">Out of date</b>` : subtitle}</span>
      ${tools} ${menu(session, spec)}
      ${ui.enlarged === id ? iconButton("close", "Leave the enlarged figure", shrink) : nothing}
    </div>
    <div class="panel-body">${spec.modes[modeOf(session, spec)]()}</div>
    ${caption ? html`<p class="caption">${caption}</p>` : nothing} ${footer}
  </div>`;
}

/**
 * @param {Session} session
 * @param {Pick<Figure, "id" | "modes">} spec
 */
export function modeOf({ ui }, { id, modes }) {
  return ui.modes[id] in modes ? ui.modes[id] : Object.keys(modes)[0];
}

/**
 * @param {Session} session
 * @param {Figure} spec
 */
function menu(session, spec) {
  const { ui } = session;
  const isOpen = ui.menu === spec.id;
  const close = () => {
    ui.show({ menu: "" });
    if (!ui.dialog) focusOn(session, `[data-panel=${spec.id}] .menu > button`);
  };
  return html`<div class="menu">
    <button class="square quiet" aria-label="${spec.title}: menu" title="Enlarge, table, save"
      aria-expanded=${isOpen}
      @click=${() => ui.show({ menu: isOpen ? "" : spec.id })}>${icon("more")}</button>
    ${isOpen ? html`<div class="menu-items" @click=${close}>${menuItems(session, spec)}</div>` : nothing}
  </div>`;
}

/**
 * @param {Session} session
 * @param {Figure} spec
 */
function menuItems(session, spec) {
  const { ui } = session;
  const { id, modes, options, picture, isStale } = spec;
  const names = Object.keys(modes);
  const modeItem = (/** @type {string} */ name) =>
    toggle(name, name === modeOf(session, spec), () => ui.show({ modes: { ...ui.modes, [id]: name } }));
  const enlarge = () => ui.show({ enlarged: id, heightBefore: session.host.offsetHeight });
  const save = () => session.act((full, features) => features.openExport(full, id));
  return html`${ui.enlarged === id ? nothing : button("Enlarge", enlarge)}
    ${names.length > 1 ? names.map(modeItem) : nothing} ${options}
    ${picture && !isStale ? button("Save as a picture…", save) : nothing}`;
}

/**
 * Stands in for a figure that has nothing to show, so that the others keep their places.
 * @param {Session} session
 * @param {string} id
 * @param {string} title
 * @param {string} [text]
 */
export const emptyFigure = (session, id, title, text = "There is no network yet.") =>
  figure(session, { id, title, modes: { Figure: () => html`<p class="placeholder">${text}</p>` } });
