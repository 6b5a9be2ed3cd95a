// What a run has found, or why there is none.
/** @import { FullSession } from "../../session.js" */
/** @import { NeuromataError } from "../../engine/engine.js" */
/** @import { Result } from "./view.js" */
import { html, nothing } from "lit";
import { notes } from "../../ui/controls.js";
import { counted, shortened, significant } from "../../ui/words.js";
import { isQuestion, startChoice } from "../encode/questions.js";
import { configure } from "./training.js";

/**
 * Whether the set-up shows what was read from the examples, with their notices and errors.
 * @param {FullSession} session
 */
const hasReview = ({ document, host }) => document.learning.data === "examples" && !host.readonly;

/** @param {FullSession} session */
export function outcome(session) {
  const notices = hasReview(session) ? [] : (session.jobs.training.data?.notices ?? []);
  return html`<div class="panel outcome" role="status">${obstacle(session) ?? progress(session)} ${notes(notices)}</div>`;
}

/** @param {FullSession} session */
function obstacle(session) {
  const { document, model, jobs } = session;
  if (document.learning.data === "automaton" && !model.recipe) {
    const what = model.problem
      ? `has a problem, so there is nothing to learn. ${model.problem.message}`
      : "is still blank.";
    return html`<p class="problem">The automaton in Encode ${what}</p>`;
  }
  const review = hasReview(session) ? jobs.analyses.readExamples : undefined;
  if (review?.error) return html`<p>Mend the examples to train.</p>`;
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
  return html`<p class="problem">${error.message} ${isOwnTarget && error.kind === "no-start" ? choice() : nothing}</p>`;
}

/** @param {FullSession} session */
function progress(session) {
  const { status, result, frames, data } = session.jobs.training;
  const last = frames.at(-1);
  if (status === "idle")
    return html`<p>${hasReview(session) ? "Check what was read, then press Train." : "Press Train when the text is ready."}</p>`;
  if (status === "cancelled") return html`<p>Cancelled after ${counted(last?.iteration ?? 0, "epoch")}.</p>`;
  if (status === "done")
    return result ? report(session, result) : html`<p><strong>No machine found.</strong> ${last?.advice}</p>`;
  const on = data ? ` on ${counted(data.labels, "label")}` : "";
  const found = last?.states ? `; a machine of ${counted(last.states, "state")} fits so far` : "";
  return html`<p>${status === "paused" ? "Paused" : "Training"}${on}${found}…</p>`;
}

/** @type {(holds: boolean, yes: unknown, no: unknown) => unknown} */
const fact = (holds, yes, no) =>
  html`<li class=${holds ? "holds" : "failing"}>${holds ? "✓" : "✗"} ${holds ? yes : no}</li>`;

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function report(session, result) {
  const { data } = session.jobs.training;
  const { learned, fits, proved, anchored, difference, heldOut, elapsed } = result;
  const separator = difference?.every((symbol) => symbol.length === 1) ? "" : " ";
  const word = difference && (shortened(difference.join(separator), 40) || session.model.emptySign);
  const proof = `the network is proved equal to it${anchored ? " (after training on it)" : ""}`;
  return html`<p><strong>A machine of ${counted(learned.size, "state")}</strong> in ${significant(Math.round(elapsed) / 1000)} s</p>
    <ul class="facts">
      ${fact(fits, `fits all ${counted(data?.labels ?? 0, "label")}`, "does not fit the data")}
      ${fact(proved, proof, "the network is not proved equal to it")}
      ${data?.target ? fact(!difference, "equal to the target", html`differs from the target on <code>${word}</code>`) : nothing}
      ${heldOut ? html`<li>the network is right on ${heldOut.right} of ${counted(heldOut.count, "held-out label")}</li>` : nothing}
    </ul>
    ${notes(cautions(session, result))}`;
}

/**
 * @param {FullSession} session
 * @param {Result} result
 */
function cautions({ jobs }, { fits, merged, thin, difference }) {
  const cautions = [];
  const advice = jobs.training.frames.at(-1)?.advice;
  if (merged)
    cautions.push(
      "No network generalised well enough by itself. This machine comes from merging the examples’ prefixes, in an order that a network suggested.",
    );
  if (advice) cautions.push(advice);
  if (fits && thin)
    cautions.push(
      "These are few labels for so many states, so other machines may fit as well. More examples would help.",
    );
  else if (fits && difference) cautions.push("The data do not tell the two apart. More examples would help.");
  return cautions;
}
