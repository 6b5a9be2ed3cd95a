// What a template cannot say, and has to be done to the DOM after each render.
/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @param {ShadowRoot} root
 * @param {Element | null | undefined} focused What had the focus before the render.
 */
export function settleDom(session, root, focused) {
  const sheet = session.engine.features?.styles.styleSheet;
  if (sheet && !root.adoptedStyleSheets.includes(sheet))
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];

  const lab = root.querySelector(".lab");
  if (lab instanceof HTMLElement) fillScreen(lab, Boolean(root.querySelector(".enlarged")));

  const dialog = root.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();

  // A control that goes away would take the keyboard with it, and undo with that.
  if (focused && !root.activeElement && !focused.isConnected) focusWithin(root, ".frame");
}

/**
 * Only the top layer can fill the screen from inside a scaled slide.
 * @param {HTMLElement} lab
 * @param {boolean} fills
 */
function fillScreen(lab, fills) {
  lab.popover = fills ? "manual" : null;
  if (fills) lab.togglePopover(true);
}

/** @param {Session} session */
export const focusFrame = (session) => focusOn(session, ".frame");

/**
 * Focuses an element once the pending render has made it.
 * @param {Session} session
 * @param {string} selector
 */
export async function focusOn({ host }, selector) {
  await host.updateComplete;
  // The figures are elements of their own, and render a moment after the lab.
  await Promise.resolve();
  focusWithin(host.shadowRoot, selector);
}

/**
 * @param {ShadowRoot | null} root
 * @param {string} selector
 */
function focusWithin(root, selector) {
  const element = root?.querySelector(selector);
  if (element instanceof HTMLInputElement) element.select();
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus({ preventScroll: true });
}

/**
 * Scrolls a part out from under the pinned tape, if it is there.
 * @param {Session} session
 * @param {string} selector
 */
export async function reveal({ host }, selector) {
  await host.updateComplete;
  host.shadowRoot?.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}
