// From a document's exercise to the core's, in the page and in a worker.
/** @import { ExerciseSettings, LabDocument } from "../../../element.js" */
/** @import { Automaton } from "#core" */
import { Exercise } from "#core";
import { readSource } from "../../engine/analysis-jobs.js";
import { sameKeys, using } from "../../engine/derived.js";
import { failure } from "../../engine/errors.js";
import { loadNetwork, sourceOf } from "../inspect/file.js";
import { KINDS, isInspected, isNetworkOptional } from "./kinds.js";

/** @typedef {ReturnType<typeof questionOf>} Question */

/**
 * All that decides a mark, and nothing that a student changes in answering.
 * @param {LabDocument} document
 * @param {ExerciseSettings} exercise
 */
export function questionOf(document, exercise) {
  const { kind } = exercise;
  // Where the source is the answer, it must never stand in for the question.
  const subject = exercise.subject ?? (kind === "language" ? { ...document, source: "" } : document);
  const isEncoded = !isNetworkOptional(kind) && kind !== "examples" && !isInspected(exercise);
  return {
    kind,
    options: optionsOf(exercise),
    text: { source: subject.source, plus: subject.plus, alphabet: subject.alphabet },
    sigmoid: isEncoded ? subject.sigmoid : undefined,
    gain: isEncoded && kind === "counterexample" ? subject.gain : undefined,
    inspected: isInspected(exercise) ? sourceOf(subject.inspection) : undefined,
  };
}

/**
 * The settings that apply to the exercise's kind. It keeps the others in case the teacher goes back.
 * @param {ExerciseSettings} exercise
 */
function optionsOf(exercise) {
  const { kind, mostStates, deterministic, leastLength, mostLength } = exercise;
  if (kind === "language") return { mostStates, deterministic };
  if (KINDS[kind].answer === "word") return { leastLength, mostLength };
  if (kind === "least-gain") return { tolerance: exercise.tolerance };
  if (kind === "late-failure") return { testedLength: exercise.testedLength };
  return { mostExamples: exercise.mostExamples };
}

/**
 * Two questions are the same if their keys are.
 * @param {Question} question
 */
export const keysOf = ({ options, text, inspected, ...rest }) =>
  [rest, options, text, inspected ?? {}].flatMap((part) => Object.values(part));

/**
 * Whether a document has an exercise with this very question.
 * @param {LabDocument} document
 * @param {Question} question
 */
export function asks(document, question) {
  const { exercise } = document;
  return Boolean(exercise && sameKeys(keysOf(questionOf(document, exercise)), keysOf(question)));
}

/** @param {Question} question */
export function exerciseOf(question) {
  if (!question.text.source.trim())
    throw failure("invalid", "It needs a subject, which is the automaton that it asks about.");
  return using(readSource(question.text), (automaton) => exerciseAbout(automaton, question));
}

/**
 * @param {Automaton} automaton
 * @param {Question} question
 */
function exerciseAbout(automaton, { kind, options, sigmoid, gain, inspected }) {
  switch (kind) {
    case "language":
      return Exercise.language(automaton, options);
    case "accepted":
    case "rejected":
      return Exercise.word(automaton, { ...options, accepted: kind === "accepted" });
    case "counterexample":
      return using(inspected ? loadNetwork(inspected) : automaton.encode({ gain, sigmoid }), (network) =>
        Exercise.counterexample(network, automaton, options),
      );
    case "least-gain":
      return Exercise.leastGain(automaton, { ...options, sigmoid });
    case "late-failure":
      return Exercise.lateFailure(automaton, { ...options, sigmoid });
    case "examples":
      return Exercise.examples(automaton, options);
  }
}
