// The kinds of exercise, and where the document holds the answer to each.
/** @import { ExerciseSettings, LabDocument } from "../../../element.js" */

/** @typedef {ExerciseSettings["kind"]} Kind */

/** @type {Record<Kind, { label: string, answer: "automaton" | "word" | "gain" | "examples" }>} */
export const KINDS = {
  language: { label: "an automaton or expression for its language", answer: "automaton" },
  accepted: { label: "a word that it accepts", answer: "word" },
  rejected: { label: "a word that it rejects", answer: "word" },
  counterexample: { label: "a word that breaks its network", answer: "word" },
  "least-gain": { label: "the least gain that works", answer: "gain" },
  "late-failure": { label: "a gain that passes tests and is wrong", answer: "gain" },
  examples: { label: "examples to learn it from", answer: "examples" },
};

/**
 * Whether it is up to the teacher to show the network. The other kinds are about it, or have none.
 * @param {Kind} kind
 */
export const isNetworkOptional = (kind) => ["language", "accepted", "rejected"].includes(kind);

/**
 * Whether the exercise is about a trained network, which Inspect's figures show.
 * @param {ExerciseSettings} exercise
 */
export const isInspected = ({ kind, network }) => kind === "counterexample" && network === "inspected";

/**
 * @param {ExerciseSettings} exercise
 * @param {LabDocument} document A student's, which may have been made for another exercise.
 */
export function answerIn(exercise, document) {
  switch (KINDS[exercise.kind].answer) {
    case "automaton":
      return document.source;
    case "word":
      return isInspected(exercise) ? (document.inspection.word ?? "") : document.word;
    case "gain":
      return String(document.gain ?? "");
    case "examples":
      return document.learning.examples;
  }
}

/**
 * The fields that hold a document's automaton, with how it is read and drawn.
 * @param {LabDocument} document
 */
export function automatonIn({ source, plus, alphabet, positions, positionsFor }) {
  return { source, plus, alphabet, positions, positionsFor };
}

/**
 * The parts of the figures that a student does not get, as they would give the answer away or
 * change the question.
 * @param {ExerciseSettings} exercise
 */
export function withheldParts({ kind, showsNetwork }) {
  const { answer } = KINDS[kind];
  const parts = ["form", "dfa-size"];
  if (answer !== "automaton") parts.push("editing");
  if (answer === "word") parts.push("random");
  // The low band narrows towards η.
  if (answer === "gain") parts.push("bands");
  if (isNetworkOptional(kind) ? !showsNetwork : kind === "examples") parts.push("network");
  return parts;
}
