/** @import { ExerciseSettings, LabDocument } from "../../../../element.js" */
import { VERSION, readDocument } from "../../../document/document.js";
import { Derived } from "../../../engine/derived.js";
import { KINDS, isInspected, isNetworkOptional } from "../kinds.js";

/** Where the search for a gain begins: too low for most networks, and no hint of the answer. */
const FIRST_GAIN = 3;

/**
 * The document that students get: the question and a blank answer, and none of the teacher's other work.
 * @param {LabDocument} document
 * @param {ExerciseSettings} exercise
 */
export function studentDocument(document, exercise) {
  const { source, plus, alphabet, positions, positionsFor, gain, sigmoid, architecture, inspection } =
    exercise.subject ?? document;
  const { kind, starter } = exercise;
  const { answer } = KINDS[kind];
  const shared = {
    neuromata: VERSION,
    view: "exercise",
    plus,
    alphabet,
    architecture: isNetworkOptional(kind) && exercise.showsNetwork ? architecture : undefined,
  };
  if (answer === "automaton") {
    const subject = { neuromata: VERSION, source, plus, alphabet };
    return readDocument({ ...shared, source: starter, exercise: { ...exercise, subject } });
  }
  const givenGain = kind === "counterexample" ? gain : undefined;
  return readDocument({
    ...shared,
    source,
    positions,
    positionsFor,
    sigmoid,
    gain: answer === "gain" ? FIRST_GAIN : givenGain,
    // Where the word is not the answer, the page chooses one to begin with.
    suggestedWord: answer === "word" ? undefined : "",
    inspection: isInspected(exercise) ? inspection : {},
    learning: { examples: answer === "examples" ? starter : "" },
    exercise: { ...exercise, subject: undefined },
  });
}

/** The students' document, made anew only when the exercise changes, as that restarts the preview. */
export class Assignment {
  /** @type {Derived<LabDocument>} */
  #document = new Derived();

  /** @param {LabDocument | undefined} teachers */
  follow(teachers) {
    const exercise = teachers?.exercise;
    this.#document.update([exercise], () => teachers && exercise && studentDocument(teachers, exercise));
  }

  get document() {
    return this.#document.value;
  }
}
