// The table of a class's answers.
/** @import { FullSession } from "../../../session.js" */
/** @import { Mark } from "#core" */
/** @import { Found, Submission } from "./submissions.js" */
import { html, nothing } from "lit";
import { marksCsv } from "#core";
import { failure } from "../../../engine/errors.js";
import { button, notes } from "../../../ui/controls.js";
import { table } from "../../../ui/table.js";
import { counted, shortened } from "../../../ui/phrases.js";
import { readFile } from "../../files/reading.js";
import { save } from "../../files/saving.js";
import { KINDS, answerIn, automatonIn } from "../kinds.js";
import { studentDocument } from "../teacher/assignment.js";
import { VERDICTS, verdictLabel } from "../verdict.js";
import { FOR_ANOTHER } from "./marking.js";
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
 * @param {string} text
 */
function takeLinks(session, text) {
  session.act(async ({ jobs }) => {
    const submissions = await linksIn(text, {
      file: `paste ${++jobs.exercising.marking.pastes}`,
      name: "no name",
    });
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
  // The field would lose the line breaks of a pasted text, which say whose link is whose.
  const pasted = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    takeLinks(session, event.clipboardData?.getData("text") ?? "");
  };
  // A phone's keyboard, or a link that is dragged in, puts text there without a paste.
  const entered = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.value.trim()) takeLinks(session, input.value);
    input.value = "";
  };
  return html`<div class="panel marking" role="group" aria-label="Marking"
    @drop=${(/** @type {DragEvent} */ event) => takeAnswers(session, event)}>
    <p><b>Marking against:</b> ${shortened(session.document.exercise?.task.trim() ?? "", 160)}
      <span class="requirement">${requirement}</span></p>
    <div class="drop-zone">
      <p>Drop the answers here, or a folder of them:
        saved answers, JFLAP files, or any text that answers the task.
        Unpack a zip first. They stay on your computer.</p>
      <div class="controls">
        <label class="button">Choose files<input class="unseen" type="file" multiple
          aria-label="Choose answers" @change=${chosen} /></label>
        <label class="field">Links
          <input type="text" placeholder="Paste one or many"
            @paste=${pasted} @change=${entered} />
        </label>
      </div>
    </div>
    ${marking.submissions.length ? results(session) : bringBack(session)}
  </div>`;
}

/** @param {FullSession} session */
function bringBack({ jobs }) {
  const { marking } = jobs.exercising;
  const { cleared } = marking;
  if (!cleared.length) return nothing;
  const restore = button(`Bring back the ${counted(cleared.length, "cleared answer")}`, () =>
    marking.add(cleared),
  );
  return html`<p>${restore}</p>`;
}

/** @param {FullSession} session */
function strayWarning({ jobs }) {
  const marks = [...jobs.exercising.marking.marks.values()];
  const count = marks.filter(({ notices }) => notices.includes(FOR_ANOTHER)).length;
  if (!count) return nothing;
  const subject = `${counted(count, "answer")} ${count === 1 ? "was" : "were"}`;
  return html`<p class="proposal"><b>${subject} made for another exercise</b>,
    or for this one before it changed.
    All are marked against the one above. If that is not the one that you set,
    open the link that you gave out, and look under “For teachers”.</p>`;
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
    const rows = submissions.map(({ name, file }, index) => ({
      name,
      file,
      mark: marking.markAt(index) ?? stopped,
    }));
    save("marks.csv", marksCsv(rows));
  };
  const row = (/** @type {number} */ index) => tableRow(session, submissions[index], marking.markAt(index));
  const resume = waiting ? button("Mark the rest", () => marking.start()) : nothing;
  const caption = "Marks, by name. They are not kept when the page is left, so save the CSV.";
  return html`<div class="controls">
      <p class="mark-count" role="status"
        aria-busy=${marking.isBusy}><b>${counted(submissions.length, "answer")}:</b> ${tally.join(", ")}</p>
      ${marking.isBusy ? button("Stop", () => marking.stop()) : resume}
      ${button("Save CSV", () => session.act(saveCsv), { kind: "primary", disabled: marking.isBusy })}
      ${button("Clear", () => marking.clear())}
    </div>
    ${strayWarning(session)}
    ${table(caption, ["Name", "Verdict", "Counterexample", "Feedback"], submissions.length, row)}`;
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
function showButton({ document, ui }, submission, { verdict, counterexample }) {
  const { exercise } = document;
  const kind = exercise && KINDS[exercise.kind].answer;
  const isShowable = !submission.problem && verdict !== "undecided";
  if (!exercise || !isShowable || (kind !== "automaton" && kind !== "examples")) return nothing;
  const { name, document: theirs, text = "" } = submission;
  const show = () => {
    const blank = studentDocument(document, exercise);
    const examples = theirs?.learning.examples ?? text;
    const work =
      kind === "automaton" ? automatonOf(submission) : { learning: { ...blank.learning, examples } };
    const word = { word: counterexample ?? "", suggestedWord: counterexample === undefined ? "" : undefined };
    const shown = { ...blank, ...work, ...word };
    const checked = { ...shown, checkedAnswer: answerIn(exercise, shown) };
    ui.show({ message: undefined, dialog: { kind: "answer", name, document: checked } });
  };
  return html`<button class="link" aria-label="Show the answer of ${name}" @click=${show}>Show</button>`;
}

/**
 * The fields that show an answer's automaton. A file of another tool is shown in the text format.
 * @param {Submission} submission
 */
function automatonOf({ document, text = "" }) {
  if (document) return automatonIn(document);
  try {
    const contents = readFile(text);
    return contents.kind === "automaton" ? contents.fields : { source: text };
  } catch {
    // The teacher sees it as it came, with the error's place.
    return { source: text };
  }
}
