// Small pieces that many views share.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";

const ICONS = {
  play: "M6 3l12 7-12 7z",
  pause: "M5 3h4v14H5zM11 3h4v14h-4z",
  first: "M4 4h2v12H4zM17 4v12l-5-3v3l-6-6 6-6v3z",
  back: "M15 4v12l-9-6z",
  forward: "M5 4v12l9-6z",
  last: "M14 4h2v12h-2zM3 4v12l5-3v3l6-6-6-6v3z",
  undo: "M8 3L2 8l6 5V9.5h4a3 3 0 010 6H9V18h3a5.5 5.5 0 000-11H8z",
  redo: "M12 3l6 5-6 5V9.5H8a3 3 0 000 6h3V18H8A5.5 5.5 0 018 7h4z",
  plus: "M9 4h2v5h5v2h-5v5H9v-5H4V9h5z",
  minus: "M4 9h12v2H4z",
  fit: "M3 3h5v2H5v3H3zM12 3h5v5h-2V5h-3zM3 12h2v3h3v2H3zM15 12h2v5h-5v-2h3z",
  close: "M5 3.5L10 8.5l5-5L16.5 5l-5 5 5 5-1.5 1.5-5-5-5 5L3.5 15l5-5-5-5z",
  more: "M2 8.5h3v3H2zM8.5 8.5h3v3h-3zM15 8.5h3v3h-3z",
  erase: "M7 5h11v10H7l-5-5zM9 8l2 2-2 2 1 1 2-2 2 2 1-1-2-2 2-2-1-1-2 2-2-2z",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/**
 * A button that cannot act stays focusable, so that the keyboard does not lose its place.
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} action
 * @param {{ disabled?: boolean, tabIndex?: number }} [options]
 */
export const iconButton = (name, label, action, { disabled = false, tabIndex } = {}) =>
  html`<button class="square ${name}" aria-label=${label} title=${label} aria-disabled=${disabled}
    tabindex=${tabIndex ?? nothing} @click=${disabled ? nothing : () => action()}>${icon(name)}</button>`;

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {{ disabled?: boolean, kind?: string, title?: string }} [options]
 */
export const button = (label, action, { disabled = false, kind, title } = {}) =>
  html`<button class=${kind ?? nothing} title=${title ?? nothing} aria-disabled=${disabled}
    @click=${disabled ? nothing : () => action()}>${label}</button>`;

/**
 * @param {string} label
 * @param {boolean} pressed
 * @param {(pressed: boolean) => void} action
 */
export const toggle = (label, pressed, action) =>
  html`<button aria-pressed=${pressed} @click=${() => action(!pressed)}>${label}</button>`;

/**
 * @param {string} text
 * @param {string} label What a screen reader says.
 * @param {(file: File) => unknown} use
 * @param {number} [tabIndex]
 */
export function fileButton(text, label, use, tabIndex) {
  const chosen = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    if (file) await use(file);
    // Otherwise the same file could not be chosen again.
    input.value = "";
  };
  return html`<label class="button">${text}<input class="unseen" type="file" tabindex=${tabIndex ?? nothing}
    aria-label=${label} @change=${chosen} /></label>`;
}

/** @param {Event} event */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * The listener of a `<select>` whose values are the indices of its options.
 * @template T
 * @param {readonly (readonly [T, string])[]} options
 * @param {(value: T) => void} choose
 */
const onChoice = (options, choose) => (/** @type {Event} */ event) =>
  choose(options[Number(valueOf(event))][0]);

/**
 * A choice, with its label beside it.
 * @template {string | number | undefined} T
 * @param {string} label
 * @param {readonly (readonly [T, string])[]} options
 * @param {T} current
 * @param {(value: T) => void} choose
 */
export function select(label, options, current, choose) {
  const items = options.map(
    ([value, text], index) =>
      html`<option value=${index} .selected=${live(value === current)}>${text}</option>`,
  );
  return html`<label class="field">${label}
    <select aria-label=${label} @change=${onChoice(options, choose)}>${items}</select>
  </label>`;
}

/**
 * A list of things to do, which always shows its title.
 * @template T
 * @param {string} title
 * @param {readonly (readonly [T, string])[]} options
 * @param {(value: T) => void} choose
 * @param {number} [tabIndex]
 */
export function menuSelect(title, options, choose, tabIndex) {
  return html`<select aria-label=${title} tabindex=${tabIndex ?? nothing}
    @change=${onChoice(options, choose)}>
    <option disabled .selected=${live(true)}>${title}</option>
    ${options.map(([, text], index) => html`<option value=${index}>${text}</option>`)}
  </select>`;
}

/**
 * What a reader interpreted.
 * @param {string[]} notices
 */
export const notes = (notices) => notices.map((notice) => html`<p class="note">${notice}</p>`);
