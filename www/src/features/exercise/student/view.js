// What a student sees. It is put together from the parts that are safe to show, and has no way to the
// other views.
/** @import { ExerciseSettings } from "../../../../element.js" */
/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { emptyFigure } from "../../../ui/figure.js";
import { machineFigure } from "../../../ui/machine.js";
import { panelsOf } from "../../../ui/panels.js";
import { reveal } from "../../../ui/settle.js";
import { automatonFigure } from "../../encode/automaton.js";
import { firstOrderParts } from "../../encode/first-order/view.js";
import { networkFigure } from "../../encode/network.js";
import { sourceBox, sourceStatus } from "../../encode/source.js";
import { tape } from "../../encode/tape.js";
import { wordControls } from "../../encode/word.js";
import { lightsOf, statesFigure } from "../../inspect/states.js";
import { portrayedTape } from "../../inspect/tape.js";
import { KINDS, isInspected, isNetworkOptional } from "../kinds.js";
import { markingPanel } from "../marking/view.js";
import { answerControl } from "./answer-controls.js";
import { feedback } from "./feedback.js";
import { handIn } from "./hand-in.js";

/** @param {FullSession} session */
export function exerciseView(session) {
  const { exercise } = session.document;
  const { requirement, problem } = session.jobs.exercising;
  if (!exercise || problem)
    return html`<p class="problem" role="alert">This exercise cannot be shown.
      ${problem?.message ?? "The document has none."}</p>`;
  if (session.isFirstOrder && !isNetworkOptional(exercise.kind))
    return html`<p class="problem" role="alert">This kind of exercise cannot have
      a first-order “architecture”.</p>`;
  const part = panelsOf(session);
  const { answer } = KINDS[exercise.kind];
  const control = answerControl(session, exercise);
  const source =
    answer === "automaton"
      ? [sourceBox(session, "Your answer: type it here, or draw it"), sourceStatus(session)]
      : nothing;
  return html`
    <div class="panel task" role="group" aria-label="Exercise">
      <p class="task-text"><b>Exercise.</b> ${exercise.task.trim()}</p>
      <p class="requirement">${requirement}</p>
    </div>
    ${source}
    <div class="panel answering" role="group" aria-label="Answer">
      ${control} ${feedback(session, exercise)}
    </div>
    ${isInspected(exercise) ? inspectedStage(session) : encodedStage(session, exercise)}
    ${part("hand-in", () => handIn(session))} ${part("header", () => forTeachers(session))}`;
}

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
function encodedStage(session, { kind }) {
  const part = panelsOf(session);
  const moment = session.model.tape.at(session.playback.step);
  const network =
    session.isFirstOrder && session.showsNetwork
      ? firstOrderParts(session, moment)
      : { tape: () => tape(session, moment), figure: () => networkFigure(session, moment) };
  // Where the word is the answer, its field is beside the task.
  const words = KINDS[kind].answer === "word" ? nothing : wordControls(session);
  const reader = part("tape", () => html`<div class="reader">${network.tape()} ${words}</div>`);
  return html`<div class="deck">${reader}</div>
    <div class="row stage">
      ${part("automaton", () => automatonFigure(session, moment))}
      ${kind === "examples" ? learnedFigure(session) : part("network", network.figure)}
    </div>`;
}

/** @param {FullSession} session */
function learnedFigure(session) {
  const { learned, learnedTape } = session.jobs.exercising.checking;
  const head = { id: "learned", title: "What the learner found" };
  if (!learned)
    return emptyFigure(session, head.id, head.title, "Its machine appears when your examples are checked.");
  const { step } = session.playback;
  const expected = step <= learnedTape.symbols.length ? learnedTape.at(step)?.now.expected : undefined;
  const active = new Set([...Array(learned.size).keys()].filter((state) => expected?.[state]));
  const caption = "It was read out of a network that was trained on your examples alone.";
  return machineFigure(session, { ...head, caption }, learned, { active });
}

/** @param {FullSession} session */
function inspectedStage(session) {
  const part = panelsOf(session);
  const { portrayal, machine, task } = session.jobs.inspection;
  if (!machine || !portrayal.dots)
    return html`<p class="loading" role="status">${task.error?.message ?? "Loading the network…"}</p>`;
  const head = { id: "automaton", title: "Automaton", caption: "The present state is filled." };
  const reader = part("tape", () => html`<div class="reader">${portrayedTape(session, portrayal)}</div>`);
  return html`<div class="deck">${reader}</div>
    <div class="row stage inspecting">
      ${part("network", () => statesFigure(session, portrayal, machine.size))}
      ${part("automaton", () => machineFigure(session, head, machine, lightsOf(portrayal)))}
    </div>`;
}

/**
 * A teacher may have kept nothing but the students' link. Marking shows no more than Check does.
 * @param {FullSession} session
 */
function forTeachers(session) {
  const { ui } = session;
  const toggled = (/** @type {Event} */ event) => {
    ui.show({ isMarking: /** @type {HTMLDetailsElement} */ (event.target).open });
    reveal(session, ".marking");
  };
  return html`<details class="checks" ?open=${ui.isMarking} @toggle=${toggled}>
    <summary>For teachers: mark a class’s answers</summary>
    ${ui.isMarking ? markingPanel(session) : nothing}
  </details>`;
}
