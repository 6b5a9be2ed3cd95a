/** @import { ExerciseSettings, LabDocument } from "../../../../element.js" */
/** @import { FullSession } from "../../../session.js" */
import { readDocument } from "../../../document/document.js";
import { KINDS, isInspected } from "../kinds.js";

/**
 * The fields that hold the student's work. The rest stays the author's, who may change it.
 * @param {ExerciseSettings} exercise
 * @returns {(keyof LabDocument)[]}
 */
function workFields(exercise) {
  /** @type {Record<string, (keyof LabDocument)[]>} */
  const answers = {
    automaton: ["source", "plus", "alphabet", "positions", "positionsFor"],
    word: isInspected(exercise) ? [] : ["word"],
    gain: ["gain"],
    examples: ["learning"],
  };
  return ["student", "checkedAnswer", ...answers[KINDS[exercise.kind].answer]];
}

/**
 * @param {LabDocument} document
 * @param {ExerciseSettings} exercise
 */
const workIn = (document, exercise) =>
  Object.fromEntries(workFields(exercise).map((name) => [name, document[name]]));

/** Keeps an answer in the browser's storage, under the name that the element's `remember` attribute gives. */
export class Memory {
  /** @type {string | undefined} The key whose stored answer has been looked up. */
  #recalled;

  /** @param {FullSession} session */
  follow(session) {
    const { document, host } = session;
    const name = host.getAttribute("remember");
    if (!name || !document.exercise) return;
    const key = `neuromata-answer:${name}`;
    // The session is in the middle of an update, and a stored answer would start another.
    if (key !== this.#recalled) queueMicrotask(() => this.#recall(session, key));
    else store(key, document, document.exercise);
  }

  /**
   * @param {FullSession} session
   * @param {string} key
   */
  #recall({ document, store }, key) {
    const { exercise, inspection } = document;
    if (key === this.#recalled || !exercise) return;
    this.#recalled = key;
    const stored = load(key);
    if (stored)
      store.set({ ...workIn(stored, exercise), inspection: { ...inspection, word: stored.inspection.word } });
  }
}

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
