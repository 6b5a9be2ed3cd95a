/** @import { FullEngine } from "../../engine/engine.js" */
/** @import { FullSession, Session } from "../../session.js" */
/** @import { Question } from "./question.js" */
import { TYPING_PAUSE_MS } from "../../engine/analyses.js";
import { readSource } from "../../engine/analysis-jobs.js";
import { Derived, using } from "../../engine/derived.js";
import { Task } from "../../engine/task.js";
import { Marking } from "./marking/marking.js";
import { exerciseOf, keysOf, questionOf } from "./question.js";
import { Checking } from "./student/checking.js";
import { Memory } from "./student/memory.js";
import { Assignment } from "./teacher/assignment.js";

/**
 * What the page says of a question, copied out of the core once.
 * @param {Question} question
 */
const posed = (question) => ({
  question,
  requirement: using(exerciseOf(question), (exercise) => exercise.requirement),
  symbols: using(readSource(question.text), (automaton) => automaton.alphabet),
});

/** All that follows from the document's exercise, for the student and for the teacher. */
export class Exercising {
  /** @type {Derived<ReturnType<typeof posed>>} */
  #posed = new Derived();
  #memory = new Memory();
  assignment = new Assignment();

  /**
   * @param {FullEngine} engine
   * @param {Session} session
   */
  constructor(engine, session) {
    this.checking = new Checking(engine, session);
    this.marking = new Marking(engine, session.refresh);
    this.solution = new Task("solveExercise", engine, session.refresh, TYPING_PAUSE_MS);
  }

  /** @param {FullSession} session */
  follow(session) {
    const { document } = session;
    const { view } = document;
    const exercise = view === "exercise" || view === "teacher" ? document.exercise : undefined;
    const asked = exercise && questionOf(document, exercise);
    const question = this.#posed.update(asked ? keysOf(asked) : [], () => asked && posed(asked))?.question;

    this.checking.follow(session, view === "exercise" ? question : undefined);
    this.solution.ask(view === "teacher" && question ? { question } : undefined);
    this.assignment.follow(view === "teacher" ? document : undefined);
    this.marking.follow(exercise, question);
    if (view === "exercise") this.#memory.follow(session);
  }

  /** What a right answer has to be. */
  get requirement() {
    return this.#posed.value?.requirement;
  }

  /** The symbols of the exercise on screen, if there is one. */
  get symbols() {
    return this.#posed.value?.symbols;
  }

  /** Why the exercise cannot be set. */
  get problem() {
    return this.#posed.error;
  }

  /** Frees the workers and the core's memory. */
  suspend() {
    this.checking.suspend();
    this.solution.ask(undefined);
    this.marking.follow(undefined, undefined);
  }
}
