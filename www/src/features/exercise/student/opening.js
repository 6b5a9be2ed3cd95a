/** @import { ExerciseSettings } from "../../../../element.js" */
/** @import { FullSession } from "../../../session.js" */
/** @import { Contents } from "../../files/reading.js" */
import { failure } from "../../../engine/errors.js";
import { KINDS, automatonIn } from "../kinds.js";
import { asks, questionOf } from "../question.js";

const WANTED = { automaton: "an automaton", word: "a word", gain: "a gain", examples: "labelled words" };

/** @param {ExerciseSettings} exercise */
export const notAnAnswer = ({ kind }) =>
  failure("unsupported", `It is no answer to this exercise, which asks for ${WANTED[KINDS[kind].answer]}.`);

/**
 * What a student opens becomes the answer, and never takes the place of the question.
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 * @param {string} text
 * @param {Contents} contents
 */
export function openAnswer(session, exercise, text, contents) {
  const { answer } = KINDS[exercise.kind];
  const { document, store } = session;
  if (answer === "automaton" && contents.kind === "automaton") return session.open(contents.fields);
  if (answer === "examples" && contents.kind === "examples")
    return store.edit({ learning: { ...document.learning, examples: text } });
  throw notAnAnswer(exercise);
}

/**
 * A saved answer to this exercise opens whole. Of other work, only an automaton can be an answer.
 * @param {FullSession} session
 * @param {ExerciseSettings} exercise
 * @param {FullSession["document"]} saved
 */
export function openSaved(session, exercise, saved) {
  if (asks(saved, questionOf(session.document, exercise))) return session.goTo(saved);
  if (saved.view === "exercise")
    throw failure("unsupported", "It belongs to another exercise. Open it in a tab of its own.");
  if (exercise.kind !== "language") throw notAnAnswer(exercise);
  session.open(automatonIn(saved));
}
