/** @import { ExerciseSettings, LabDocument } from "../../../../element.js" */
/** @import { FullSession } from "../../../session.js" */
import { readDocument } from "../../../document/document.js";
import { KINDS, answerIn, automatonIn, isInspected } from "../kinds.js";
import { studentDocument } from "../teacher/assignment.js";

const LONGEST_KEY_PART = 1000;

/**
 * The fields that hold the student's work. The rest stays the author's, who may change it.
 * @param {LabDocument} document
 * @param {ExerciseSettings} exercise
 */
function workIn(document, exercise) {
  const { student, checkedAnswer, word, gain, learning } = document;
  const answers = {
    automaton: automatonIn(document),
    word: isInspected(exercise) ? {} : { word },
    gain: { gain },
    examples: { learning },
  };
  return { student, checkedAnswer, ...answers[KINDS[exercise.kind].answer] };
}

/**
 * Whether the exercise is as the teacher gave it out.
 * @param {LabDocument} document
 * @param {ExerciseSettings} exercise
 */
const isUntouched = (document, exercise) =>
  !document.student &&
  answerIn(exercise, document) === answerIn(exercise, studentDocument(document, exercise));

/**
 * Keeps an answer in the browser's storage. An embed does so under the name in its `remember`
 * attribute, and a page of its own by the task, for a student who opens the same link again.
 */
export class Memory {
  /** @type {ExerciseSettings | string | undefined} The occasion for which the answer was last looked up. */
  #recalled;

  /** @param {FullSession} session */
  follow(session) {
    const { document, host } = session;
    const { exercise } = document;
    const ownName = host.getAttribute("remember");
    if (!exercise || !(ownName || host.isPage)) return;
    const key = `neuromata-answer:${ownName || nameOf(document, exercise)}`;
    // An embed looks once. A page looks whenever a link has brought the exercise anew.
    const occasion = ownName || exercise;
    if (occasion === this.#recalled) return store(key, document, exercise);
    // The session is in the middle of an update, and a stored answer would start another.
    queueMicrotask(() => {
      if (occasion === this.#recalled) return;
      this.#recalled = occasion;
      this.#recall(session, key);
    });
  }

  /**
   * @param {FullSession} session
   * @param {string} key
   */
  #recall({ document, store, host, ui }, key) {
    const { exercise, inspection } = document;
    const stored = load(key);
    if (!stored || !exercise) return;
    const work = { ...workIn(stored, exercise), inspection: { ...inspection, word: stored.inspection.word } };
    if (host.getAttribute("remember")) return store.set(work);
    // A link that brings an answer of its own outranks the stored one.
    if (!isUntouched(document, exercise) || isUntouched({ ...document, ...work }, exercise)) return;
    store.edit(work);
    ui.show({
      message: { text: "This browser had an earlier answer to this exercise. Undo takes it away." },
    });
  }
}

/**
 * @param {LabDocument} document
 * @param {ExerciseSettings} exercise
 */
const nameOf = (document, { kind, task, subject = document }) =>
  JSON.stringify([kind, task, subject.source].map((text) => text.slice(0, LONGEST_KEY_PART)));

/**
 * It is stored as a document, and so has a version and is migrated like one.
 * @param {string} key
 * @param {LabDocument} document
 * @param {ExerciseSettings} exercise
 */
function store(key, document, exercise) {
  const { neuromata, inspection } = document;
  const work = { neuromata, ...workIn(document, exercise), inspection: { word: inspection.word } };
  try {
    localStorage.setItem(key, JSON.stringify(work));
  } catch {
    // Storage may be full or forbidden. The exercise works all the same, until the page is left.
  }
}

/** @param {string} key */
function load(key) {
  try {
    const json = localStorage.getItem(key);
    return json ? readDocument(JSON.parse(json)) : undefined;
  } catch {
    // Without a stored answer, the student begins anew.
    return undefined;
  }
}
