// Where a teacher sets an exercise, and marks its answers.
/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { button, toggle } from "../../../ui/controls.js";
import { openShare } from "../../files/dialog.js";
import { save } from "../../files/saving.js";
import { markingPanel, takeAnswers } from "../marking/view.js";
import { preview } from "../preview.js";
import { exerciseForm } from "./form.js";

/** @param {FullSession} session */
export function teacherView(session) {
  const { ui, document } = session;
  const { exercise } = document;
  if (!exercise)
    return html`<p class="placeholder">There is no exercise yet.
      Put an automaton on screen, and press Exercise.</p>`;
  const tab = (/** @type {string} */ label, /** @type {boolean} */ isMarking) =>
    toggle(label, ui.isMarking === isMarking, () => ui.show({ isMarking }));
  return html`<div class="teaching" @drop=${(/** @type {DragEvent} */ event) => takeAnswers(session, event)}>
    <div class="controls" role="group" aria-label="Step">
      ${tab("Set the exercise", false)} ${tab("Mark answers", true)}
      <p class="lead"><span>Students solve it in their browsers, and send you a file or a link.
        There is no server.</span></p>
    </div>
    ${ui.isMarking ? markingPanel(session) : [exerciseForm(session, exercise), giveOut(session)]}
  </div>`;
}

/** @param {FullSession} session */
function giveOut(session) {
  const { assignment, problem, solution } = session.jobs.exercising;
  const saveOwn = () => save("exercise-teacher.json", JSON.stringify(session.snapshot, null, 2));
  const share = button("Share with students", () => openShare(session), {
    kind: "primary",
    disabled: Boolean(problem ?? solution.error),
  });
  const saveCopy = button("Save your own copy", saveOwn, {
    title: "A file that opens here again, to change the exercise or to mark it",
  });
  const studentView =
    assignment.document && !problem
      ? html`<h2>What students see</h2>${preview(session, assignment.document)}`
      : nothing;
  return html`<div class="controls">
      ${share}
      ${saveCopy}
      <p class="note secrecy">Give out what that button makes, and not this page’s address, which shows a
        solution. The students’ page hides whatever would give the answer away, but
        <b>a static page cannot keep a secret</b>: the exercise is in the link, and a determined student can
        read it. Use it for practice and homework, not for exams.</p>
    </div>
    ${studentView}`;
}
