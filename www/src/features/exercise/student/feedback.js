// The Check button, and what it found.
/** @import { ExerciseSettings } from "../../../../element.js" */
/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { button, notes } from "../../../ui/controls.js";
import { reveal } from "../../../ui/settle.js";
import { verdictLabel } from "../verdict.js";
import { playCounterexample } from "./checking.js";

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
export function feedback(session, exercise) {
  const { checking } = session.jobs.exercising;
  return html`<div class="check-row">
    ${button("Check", () => checking.check(), { kind: "primary" })}
    <div class="feedback-text" role="status">${outcome(session, exercise)}</div>
  </div>`;
}

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
function outcome(session, { kind, explanation }) {
  const { task } = session.jobs.exercising.checking;
  const mark = task.result;
  if (task.error) return html`<p class="problem">${task.error.message}</p>`;
  if (task.status === "running") return html`<p>Checking… ${button("Stop", () => task.cancel())}</p>`;
  if (!mark)
    return html`<p class="hint">This answer has not been checked. You can check as often as you like.</p>`;
  const { verdict, counterexample } = mark;
  const watch = () => {
    playCounterexample(session, counterexample ?? "");
    reveal(session, ".stage");
  };
  const canWatch = counterexample !== undefined && session.host.shows("tape");
  const playButton = canWatch ? button("Play that word", watch, { kind: "link" }) : nothing;
  const isExplained = verdict === "right" && explanation.trim();
  return html`<p>${verdictLabel(verdict)} ${mark.feedback} ${playButton}</p>
    ${isExplained ? html`<p class="task-text">${explanation.trim()}</p>` : nothing}
    ${kind === "examples" ? notes(mark.notices) : nothing}`;
}
