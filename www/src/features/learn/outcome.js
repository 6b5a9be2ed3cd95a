// How a run stands, or why there is none.
/** @import { FullSession } from "../../session.js" */
/** @import { NeuromataError } from "../../engine/engine.js" */
import { html, nothing } from "lit";
import { notes } from "../../ui/controls.js";
import { counted } from "../../ui/phrases.js";
import { isQuestion, startChoice } from "../encode/questions.js";
import { explained, report } from "./report.js";
import { configure } from "./training.js";

/** The most states that the core's learner finds. */
const MOST_STATES = 200;

/**
 * Whether the set-up shows what was read from the examples, with their notices and errors.
 * @param {FullSession} session
 */
const hasReview = ({ document, host }) => document.learning.data === "examples" && !host.readonly;

/** @param {FullSession} session */
export function outcome(session) {
  const { data, status } = session.jobs.training;
  const notices = hasReview(session) ? [] : (data?.notices ?? []);
  // A screen reader could not keep up with a run, and hears only how it ends.
  return html`<div class="panel outcome" role="status"
    aria-busy=${status === "running"}>${obstacle(session) ?? progress(session)} ${notes(notices)}</div>`;
}

/** @param {FullSession} session */
function obstacle(session) {
  const { document, model, jobs, host } = session;
  if (document.learning.data === "automaton" && !model.recipe) {
    if (model.problem && isQuestion(model.problem) && !host.readonly)
      return html`<p>Answer the question above to train.</p>`;
    const what = model.problem
      ? `has a problem, so there is nothing to learn. ${model.problem.message}`
      : "is still blank.";
    return html`<p class="problem">The automaton in Encode ${what}</p>`;
  }
  const review = hasReview(session) ? jobs.analyses.readExamples : undefined;
  if (review?.error) return html`<p>Correct the examples to train.</p>`;
  if (review?.result?.obstacle) return html`<p class="problem">${review.result.obstacle}</p>`;
  return jobs.training.error && problem(session, jobs.training.error);
}

/**
 * @param {FullSession} session
 * @param {NeuromataError} error
 */
function problem(session, error) {
  const isOwnTarget = session.document.learning.data === "target" && !session.host.readonly;
  if (isOwnTarget && isQuestion(error)) return html`<p>Answer the question above to train.</p>`;
  const { states = [] } = error;
  const choice = () => startChoice(states, (state) => configure(session, { start: states[state] }));
  const question = isOwnTarget && error.kind === "no-start" ? choice() : nothing;
  return html`<p class="problem">${error.message} ${question}</p>`;
}

/** @param {FullSession} session */
function progress(session) {
  const { status, result, frames, data, best, isConcluding } = session.jobs.training;
  const last = frames.at(-1);
  if (status === "idle" && hasReview(session)) return html`<p>Check what was read, then press Train.</p>`;
  if (status === "idle") return html`<p>Press Train when the text is ready.</p>`;
  if (result) return report(session, result);
  if (isConcluding) return html`<p>Testing the network…</p>`;
  if (status === "cancelled")
    return html`<p>Cancelled after ${counted(last?.epoch ?? 0, "epoch")}, before there was a machine.</p>`;
  if (status === "done") return html`<p><strong>No machine found.</strong> ${last?.advice}</p>`;
  const on = data ? ` on ${counted(data.labels, "labelled word")}` : "";
  const found = best
    ? `The best machine so far has ${counted(best.learned.size, "state")}, ` +
      `and ${explained(best.support)}. Cancel keeps the best.`
    : "";
  const targetSize = data?.target?.size ?? 0;
  const tooLarge = `The target has ${targetSize} states, and the learner finds up to ${MOST_STATES}.`;
  return html`<p>${status === "paused" ? "Paused" : "Training"}${on}… ${found}</p>
    <label class="field">Share of the longest search <progress .value=${last?.spent ?? 0}></progress></label>
    ${notes(targetSize > MOST_STATES ? [tooLarge] : [])}`;
}
