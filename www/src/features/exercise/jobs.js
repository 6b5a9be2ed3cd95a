// What a worker finds out about an exercise and its answers.
/** @import { Exercise } from "#core" */
/** @import { Recipe } from "../../engine/recipe.js" */
/** @import { Question } from "./question.js" */
import { Derived } from "../../engine/derived.js";
import { choicesOf } from "../../engine/recipe.js";
import { exerciseOf, keysOf } from "./question.js";

/** @type {Derived<Exercise>} A class's answers share one, and so its search for the least gain. */
const latest = new Derived();

/** @param {Question} question */
function exerciseFor(question) {
  const exercise = latest.update(keysOf(question), () => exerciseOf(question));
  if (!exercise) throw latest.error;
  return exercise;
}

export const exerciseJobs = {
  /** @param {{ question: Question, answer: string } & Pick<Recipe, "plus" | "alphabet">} input */
  checkAnswer: (input) => exerciseFor(input.question).check(input.answer, choicesOf(input)),

  /** @param {{ question: Question }} input */
  solveExercise: ({ question }) => ({ answer: exerciseFor(question).solution() }),
};
