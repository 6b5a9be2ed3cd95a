// The table of a class's answers.
/** @import { FullSession } from "../../../session.js" */
/** @import { Mark } from "../../../../../pkg/neuromata.js" */
/** @import { Found, Submission } from "./submissions.js" */
import { html, nothing } from "lit";
import { marksCsv } from "../../../../../pkg/neuromata.js";
import { failure } from "../../../engine/errors.js";
import { button, notes } from "../../../ui/controls.js";
import { table } from "../../../ui/table.js";
import { counted, shortened } from "../../../ui/words.js";
import { save } from "../../files/saving.js";
import { KINDS, answerIn } from "../kinds.js";
import { studentDocument } from "../teacher/assignment.js";
import { VERDICTS, verdictLabel } from "../verdict.js";
import { checkCount, droppedFiles, linksIn, submissionsIn } from "./submissions.js";

/**
 * @param {FullSession} session
 * @param {Found[] | Promise<Found[]>} files
 */
function addFiles(session, files) {
  return session.act(async ({ jobs, ui }) => {
    const found = await files;
    checkCount(found.length);
    ui.show({ isMarking: true });
    jobs.exercising.marking.add((await Promise.all(found.map(submissionsIn))).flat());
  });
}

/**
 * @param {FullSession} session
 * @param {DragEvent} event
 */
export function takeAnswers(session, event) {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  addFiles(session, droppedFiles(event.dataTransfer));
}

/**
 * @param {FullSession} session
 * @param {ClipboardEvent} event
 */
function takeLinks(session, event) {
  const text = event.clipboardData?.getData("text") ?? "";
  event.preventDefault();
  session.act(async ({ jobs }) => {
    const submissions = await linksIn(text, { file: "pasted", name: "no name" });
    if (!submissions.length) throw failure("invalid", "There is no link to an answer in what was pasted.");
    jobs.exercising.marking.add(submissions);
  });
}

/** @param {FullSession} session */
export function markingPanel(session) {
  const { requirement, problem, marking } = session.jobs.exercising;
  if (problem) return html`<p class="problem">Nothing can be marked. ${problem.message}</p>`;
  const chosen = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    await addFiles(
      session,
      [...(input.files ?? [])].map((file) => ({ path: file.name, file })),
    );
    input.value = "";
  };
  return html`<div class="panel marking" role="group" aria-label="Marking" @drop=${(/** @type {DragEvent} */ event) => takeAnswers(session, event)}>
    <p><b>Marking against:</b> ${shortened(session.document.exercise?.task.trim() ?? "", 160)} <span class="requirement">${requirement}</span></p>
    <div class="drop-zone">
      <p>Drop the answers here, or a folder of them: saved answers, JFLAP files, or any text that answers the task. Unpack a zip first. They stay on your computer.</p>
      <div class="controls">
        <label class="button">Choose files<input class="unseen" type="file" multiple aria-label="Choose answers" @change=${chosen} /></label>
        <label class="field">Links
          <input type="text" placeholder="Paste one or many" @paste=${(/** @type {ClipboardEvent} */ event) => takeLinks(session, event)} />
        </label>
      </div>
    </div>
    ${marking.submissions.length ? results(session) : nothing}
  </div>`;
}

/** @param {FullSession} session */
function results(session) {
  const { marking } = session.jobs.exercising;
  const { submissions, marks } = marking;
  const waiting = submissions.length - marks.size;
  const tally = Object.keys(VERDICTS)
    .map((verdict) => ({
      verdict,
      count: [...marks.values()].filter((mark) => mark.verdict === verdict).length,
    }))
    .concat({ verdict: "not marked yet", count: waiting })
    .filter(({ count }) => count)
    .map(({ verdict, count }) => `${count} ${verdict}`);
  /** @type {Mark} */
  const stopped = { verdict: "undecided", feedback: "Marking was stopped before this answer.", notices: [] };
  const saveCsv = () => {
    const rows = submissions.map((entry) => ({
      name: entry.name,
      file: entry.file,
      mark: marks.get(entry) ?? stopped,
    }));
    save("marks.csv", marksCsv(rows));
  };
  const row = (/** @type {number} */ index) =>
    tableRow(session, submissions[index], marks.get(submissions[index]));
  return html`<div class="controls">
      <p class="tally" role="status" aria-busy=${marking.isBusy}><b>${counted(submissions.length, "answer")}:</b> ${tally.join(", ")}</p>
      ${marking.isBusy ? button("Stop", () => marking.stop()) : waiting ? button("Mark the rest", () => marking.start()) : nothing}
      ${button("Save CSV", () => session.act(saveCsv), { kind: "primary", disabled: marking.isBusy })}
      ${button("Clear", () => marking.clear())}
    </div>
    ${table("Marks, by name", ["Name", "Verdict", "Counterexample", "Feedback"], submissions.length, row)}`;
}

/**
 * @param {FullSession} session
 * @param {Submission} submission
 * @param {Mark | undefined} mark
 */
function tableRow(session, submission, mark) {
  const name = html`${shortened(submission.name, 60)} <small>${shortened(submission.file, 80)}</small>`;
  if (!mark) return [name, "…", "", ""];
  const { verdict, counterexample, feedback, notices } = mark;
  const word = counterexample === undefined ? "" : html`<code>${shortened(counterexample, 24) || "λ"}</code>`;
  return [
    name,
    verdictLabel(verdict),
    word,
    html`${feedback} ${showButton(session, submission, mark)} ${notes(notices)}`,
  ];
}

/**
 * Opens an automaton or a list of examples as its student would see it, in the teacher's exercise.
 * @param {FullSession} session
 * @param {Submission} submission
 * @param {Mark} mark
 */
function showButton({ document, ui }, { name, document: theirs, text = "" }, { verdict, counterexample }) {
  const { exercise } = document;
  const kind = exercise && KINDS[exercise.kind].answer;
  if (
    !exercise ||
    (kind !== "automaton" && kind !== "examples") ||
    verdict === "unreadable" ||
    verdict === "undecided"
  )
    return nothing;
  const show = () => {
    const blank = studentDocument(document, exercise);
    const answer = theirs ? answerIn(exercise, theirs) : text;
    const { plus, alphabet, positions, positionsFor } = theirs ?? blank;
    const work =
      kind === "automaton"
        ? { source: answer, plus, alphabet, positions, positionsFor }
        : { learning: { ...blank.learning, examples: answer } };
    const word = { word: counterexample ?? "", suggestedWord: counterexample === undefined ? "" : undefined };
    const shown = { ...blank, ...work, ...word, checkedAnswer: answer };
    ui.show({ message: undefined, dialog: { kind: "answer", name, document: shown } });
  };
  return html`<button class="link" aria-label="Show the answer of ${name}" @click=${show}>Show</button>`;
}
