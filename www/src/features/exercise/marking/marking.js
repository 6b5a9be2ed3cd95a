/** @import { ExerciseSettings } from "../../../../element.js" */
/** @import { Mark } from "#core" */
/** @import { FullEngine } from "../../../engine/engine.js" */
/** @import { Question } from "../question.js" */
/** @import { Submission } from "./submissions.js" */
import { withKind } from "../../../engine/errors.js";
import { Runner } from "../../../engine/runner.js";
import { answerIn } from "../kinds.js";
import { asks } from "../question.js";
import { checkCount } from "./submissions.js";

/** With two at least, one slow answer does not hold up the rest. */
const WORKERS = Math.max(2, Math.min(4, navigator.hardwareConcurrency));
/** Drawing the table after every mark would take longer than marking. */
const REDRAW_MS = 200;

export const FOR_ANOTHER = "It was not made for this exercise as it is now.";
const SAME_NAME = "Another answer has the same name.";

const byName = new Intl.Collator("en", { numeric: true });

/** A class's answers, each marked afresh against the present exercise. No file's own claims are believed. */
export class Marking {
  /** @type {Submission[]} In the order of their names. */
  submissions = [];
  /** @type {Submission[]} Those that Clear took away, which can be brought back. */
  cleared = [];
  /** Numbers the pastes, which have no file names. */
  pastes = 0;
  /** @type {Map<Submission, Mark>} */
  marks = new Map();
  /** @type {{ exercise: ExerciseSettings, question: Question } | undefined} */
  #against;
  /** @type {Runner[]} */
  #runners = [];
  #redrawnAt = 0;

  /**
   * @param {FullEngine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.engine = engine;
    this.changed = changed;
  }

  get isBusy() {
    return this.#runners.length > 0;
  }

  /**
   * @param {ExerciseSettings | undefined} exercise
   * @param {Question | undefined} question
   */
  follow(exercise, question) {
    if (question === this.#against?.question) return;
    this.#against = exercise && question && { exercise, question };
    this.marks.clear();
    this.start();
  }

  /**
   * What has been dropped before is not listed twice.
   * @param {Submission[]} submissions
   */
  add(submissions) {
    const known = new Set(this.submissions.map((submission) => JSON.stringify(submission)));
    const fresh = submissions.filter((submission) => !known.has(JSON.stringify(submission)));
    checkCount(this.submissions.length + fresh.length);
    this.submissions = [...this.submissions, ...fresh].sort((a, b) => byName.compare(a.name, b.name));
    this.start();
  }

  clear() {
    this.cleared = this.submissions;
    this.submissions = [];
    this.marks.clear();
    this.stop();
  }

  /**
   * An answer's mark, if it has one yet.
   * @param {number} index
   * @returns {Mark | undefined}
   */
  markAt(index) {
    const { submissions } = this;
    const mark = this.marks.get(submissions[index]);
    const isTwin = [index - 1, index + 1].some(
      (other) => submissions[other]?.name === submissions[index].name,
    );
    return mark && isTwin ? { ...mark, notices: [SAME_NAME, ...mark.notices] } : mark;
  }

  /** Marks the answers that have no mark yet. */
  start() {
    this.stop();
    const against = this.#against;
    const waiting = this.submissions.filter((submission) => !this.marks.has(submission));
    if (!against) return;
    this.#runners = waiting.slice(0, WORKERS).map(() => new Runner(this.engine));
    for (const runner of this.#runners) this.#work(runner, waiting, against);
  }

  stop() {
    for (const runner of this.#runners.splice(0)) runner.stop();
    this.changed();
  }

  /**
   * @param {Runner} runner
   * @param {Submission[]} waiting Shared by all runners.
   * @param {{ exercise: ExerciseSettings, question: Question }} against
   */
  async #work(runner, waiting, against) {
    for (let submission = waiting.shift(); submission; submission = waiting.shift()) {
      const mark = await markOf(submission, runner, against);
      if (!this.#runners.includes(runner)) return;
      this.marks.set(submission, mark);
      if (performance.now() - this.#redrawnAt < REDRAW_MS) continue;
      this.#redrawnAt = performance.now();
      this.changed();
    }
    runner.stop();
    this.#runners = this.#runners.filter((other) => other !== runner);
    this.changed();
  }
}

/**
 * @param {Submission} submission
 * @param {Runner} runner
 * @param {{ exercise: ExerciseSettings, question: Question }} against
 * @returns {Promise<Mark>}
 */
async function markOf({ document, text = "", problem }, runner, { exercise, question }) {
  if (problem) return { verdict: "unreadable", feedback: problem, notices: [] };
  const answer = document ? answerIn(exercise, document) : text;
  // A bare expression is read as the teacher's was.
  const { plus, alphabet } = document ?? question.text;
  try {
    const mark = await runner.run("checkAnswer", { question, answer, plus, alphabet });

    return !document || asks(document, question)
      ? mark
      : { ...mark, notices: [FOR_ANOTHER, ...mark.notices] };
  } catch (error) {
    // The next answer gets a new worker, in case this one has left the core unusable.
    runner.stop();
    const { kind, message } = withKind(error);
    return { verdict: kind === "invalid" ? "unreadable" : "undecided", feedback: message, notices: [] };
  }
}
