// Where the teacher writes the exercise.
/** @import { ExerciseSettings } from "../../../../element.js" */
/** @import { FullSession } from "../../../session.js" */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { readExercise } from "../../../document/document.js";
import { button, select, toggle, valueOf } from "../../../ui/controls.js";
import { shortened } from "../../../ui/phrases.js";
import { KINDS, isInspected, isNetworkOptional } from "../kinds.js";

const CHOICES = Object.entries(KINDS).map(
  ([kind, { label }]) => /** @type {[ExerciseSettings["kind"], string]} */ ([kind, label]),
);
const LONGEST_SHOWN_SOURCE = 2000;

/**
 * @param {FullSession} session
 * @param {Partial<ExerciseSettings>} change
 * @param {string} [undoGroup] As for `Store.edit`.
 */
function revise({ store, document }, change, undoGroup) {
  const { exercise } = document;
  if (exercise) store.edit({ exercise: { ...exercise, ...change } }, undoGroup);
}

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
export function exerciseForm(session, exercise) {
  const { kind, showsNetwork } = exercise;
  const { answer } = KINDS[kind];
  const typed = (/** @type {string} */ name) => (/** @type {Event} */ event) =>
    revise(session, { [name]: valueOf(event) }, name);
  /** @type {(name: "task" | "explanation" | "starter", label: string, placeholder: string) => unknown} */
  const text = (name, label, placeholder) =>
    html`<label class="stacked ${name}-field">${label}
      <textarea rows="3" placeholder=${placeholder} spellcheck=${name !== "starter"}
        .value=${live(exercise[name])} @input=${typed(name)}></textarea>
    </label>`;
  const taskHint =
    answer === "automaton"
      ? "Describe the language, as students do not see your automaton: " +
        "“The words over a and b that end in abb.”"
      : "Say what to do, or give a hint. The page adds the exact requirement.";
  const starterHint =
    answer === "automaton" ? "An automaton to correct, or to make smaller" : "Such as: ab, accept";
  const networkToggle = isNetworkOptional(kind)
    ? toggle("Show the network too", showsNetwork, (showsNetwork) => revise(session, { showsNetwork }))
    : nothing;
  const starter =
    answer === "automaton" || answer === "examples"
      ? text("starter", "Students begin with (optional)", starterHint)
      : nothing;
  return html`<div class="panel exercise-form" role="group" aria-label="The exercise">
    ${subject(session, exercise)}
    <div class="controls">
      ${select("Ask for", CHOICES, kind, (kind) => revise(session, { kind }))} ${rules(session, exercise)}
      ${networkToggle}
    </div>
    <div class="texts">
      ${text("task", "Task", taskHint)}
      ${text("explanation", "Shown after a right answer (optional)", "What the student should take from it")}
      ${starter}
    </div>
    <div role="status">${solvability(session, exercise)}</div>
  </div>`;
}

/**
 * A text in a line, or folded away if it has several.
 * @param {string} source
 * @param {string} name What to call it then.
 */
function folded(source, name) {
  const text = shortened(source.trim(), LONGEST_SHOWN_SOURCE);
  if (!text.includes("\n")) return html`<code>${shortened(text, 80) || "λ"}</code>`;
  return html`<details class="folded"><summary>${name}</summary><pre>${text}</pre></details>`;
}

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
function subject(session, exercise) {
  const { ui, document, store } = session;
  const { source, inspection } = exercise.subject ?? document;
  const { proposal } = ui;
  const adopt = () => {
    revise(session, { subject: proposal?.subject, network: proposal?.network });
    ui.show({ proposal: undefined });
  };
  const startAnew = () => {
    store.edit({ exercise: readExercise({ ...proposal }) });
    ui.show({ proposal: undefined });
  };
  const network = isInspected(exercise) ? `, and the network ${inspection.name || "from Inspect"}` : "";
  const about = html`<div class="subject">
    <b>It is about</b> ${folded(source, "this automaton")}${network}
  </div>`;
  const offer =
    proposal &&
    html`<div class="subject proposal">
      The view that you came from shows something else:
      ${folded(proposal.subject.source, "another automaton")}
      ${button("Use that instead", adopt)} ${button("Start a new exercise with it", startAnew)}
    </div>`;
  return html`${about} ${offer ?? nothing}`;
}

/**
 * A number that may be left blank.
 * @param {FullSession} session
 * @param {{ label: string, value: number | undefined, blank: string, step?: string }} field
 * @param {(value: number | undefined) => Partial<ExerciseSettings>} changeTo
 */
function numberField(session, { label, value, blank, step = "1" }, changeTo) {
  const saved = String(value ?? "");
  const changed = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    try {
      if (input.validity.badInput) throw new RangeError();
      const change = changeTo(input.value ? Number(input.value) : undefined);
      readExercise({ ...session.document.exercise, ...change });
      revise(session, change);
    } catch {
      const wanted = step === "1" ? "a whole number that makes sense here" : "a number above 0";
      session.ui.fail(`“${label}” must be ${wanted}, or blank. It stays as it was.`);
      input.value = saved;
    }
  };
  return html`<label class="field">${label}
    <input type="number" min="0" step=${step} placeholder=${blank} data-saved=${saved}
      .value=${saved} @change=${changed} />
  </label>`;
}

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
function rules(session, exercise) {
  /**
   * @param {"mostStates" | "leastLength" | "mostLength" | "tolerance" | "testedLength" | "mostExamples"} name
   * @param {string} label
   * @param {string} blank
   * @param {string} [step]
   */
  const number = (name, label, blank, step) =>
    numberField(session, { label, value: exercise[name], blank, step }, (value) => ({ [name]: value }));
  const lengths = () => [
    number("leastLength", "Least length", "any"),
    number("mostLength", "Most length", "any"),
  ];
  switch (exercise.kind) {
    case "language":
      return [
        number("mostStates", "Most states", "any"),
        toggle("Must be a DFA", exercise.deterministic, (deterministic) =>
          revise(session, { deterministic }),
        ),
      ];
    case "accepted":
    case "rejected":
      return lengths();
    case "counterexample":
      return [isInspected(exercise) ? nothing : gainField(session, exercise), lengths()];
    case "least-gain":
      return number("tolerance", "May be too high by", "0.05", "any");
    case "late-failure":
      return number("testedLength", "Longest test", "20");
    case "examples":
      return number("mostExamples", "Most examples", "any");
  }
}

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
function gainField(session, exercise) {
  const subject = exercise.subject ?? { ...session.document, exercise: undefined };
  const field = { label: "Gain H", value: subject.gain, blank: "default", step: "any" };
  return numberField(session, field, (gain) => ({ subject: { ...subject, gain } }));
}

/**
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 */
function solvability({ jobs }, { kind, task }) {
  const { problem, solution } = jobs.exercising;
  if (problem) return html`<p class="problem">This cannot be set. ${problem.message}</p>`;
  if (solution.error)
    return html`<p class="problem">No student can solve this. ${solution.error.message}</p>`;
  if (!solution.result) return html`<p class="hint">Looking for a solution…</p>`;
  const { answer } = solution.result;
  if (answer === undefined)
    return html`<p class="doubtful">? No solution was found.
      Make sure that there is one, by solving the preview.</p>`;
  const blankTask = html`<p class="doubtful">The task is still blank,
    so students cannot know which language is meant.</p>`;
  return html`<div class="subject"><span class="holds">✓ It can be solved.</span>
    Students do not see this solution: ${folded(answer, "show it")}</div>
    ${kind === "language" && !task.trim() ? blankTask : nothing}`;
}
