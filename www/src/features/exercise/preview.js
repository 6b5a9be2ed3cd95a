/** @import { LabDocument } from "../../../element.js" */
/** @import { Session } from "../../session.js" */
import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { PANELS } from "../../ui/panels.js";
import "../share/inner-lab.js";

/**
 * An exercise as a student gets it, in a lab of its own.
 * @param {Session} session
 * @param {LabDocument} document
 * @param {string[]} [panels]
 */
export const preview = ({ host }, document, panels = PANELS.exercise.usual) =>
  html`<neuromata-inner-lab class="preview">
    <neuromata-lab panels=${panels.join(" ")} theme=${host.dark ? "dark" : "light"}
      .document=${guard([document], () => document)}></neuromata-lab>
  </neuromata-inner-lab>`;
