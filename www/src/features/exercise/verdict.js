/** @import { Mark } from "#core" */
import { html } from "lit";

/** Each verdict's label and class. */
export const VERDICTS = {
  right: ["✓ Right.", "holds"],
  wrong: ["✗ Wrong.", "failing"],
  unreadable: ["! Unreadable.", "failing"],
  undecided: ["? Undecided.", "doubtful"],
};

/** @param {Mark["verdict"]} verdict */
export function verdictLabel(verdict) {
  const [label, kind] = VERDICTS[verdict];
  return html`<strong class="verdict-label ${kind}">${label}</strong>`;
}
