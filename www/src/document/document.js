// The one serialisable document. Links and saved files hold it, so a field never changes its
// meaning or its default without a new version and a migration.
import { failure } from "../engine/errors.js";
import { MOST_EXPERIMENT_SEED, MOST_GAIN, MOST_TRIALS } from "./limits.js";
import { fromVersion1 } from "./version-1.js";

/** @typedef {import("../../element.js").LabDocument} LabDocument */
/** @typedef {LabDocument["learning"]} Learning */
/** @typedef {LabDocument["inspection"]} Inspected */
/** @typedef {import("../../element.js").ExerciseSettings} ExerciseSettings */
/** @typedef {[fallback: unknown, isValid: (value: any) => boolean]} Field */

export const VERSION = 2;
/** The core takes counts of 32 bits. */
const MOST_COUNT = 2 ** 32 - 1;

/** The views that show the document's own automaton. The others need only its language. */
export const VIEWS_OF_SOURCE = ["encode", "stability", "subsets"];

/** The fields that leave the choice of a word to the page. */
export const ANY_WORD = { word: "", suggestedWord: "" };

/** @type {LabDocument["subsets"]} A subset construction that has not begun. */
export const NO_SUBSETS = { words: [], isWhole: false, ownWord: undefined };

/** @type {(fallback?: string) => Field} */
const text = (fallback = "") => [fallback, (value) => typeof value === "string"];
/** @type {Field} */
const optionalText = [undefined, (value) => typeof value === "string"];
/** @type {Field} */
const optionalGain = [undefined, (value) => typeof value === "number" && value > 0 && value <= MOST_GAIN];
/** @type {Field} */
const flag = [false, (value) => typeof value === "boolean"];
/** @type {(...choices: (string | undefined)[]) => Field} */
const oneOf = (...choices) => [choices[0], (value) => choices.includes(value)];
/** @type {(fallback: number | undefined, least: number, most: number) => Field} */
const whole = (fallback, least, most) => [
  fallback,
  (value) => Number.isInteger(value) && value >= least && value <= most,
];

/** @param {unknown} entry */
const isPosition = (entry) =>
  Array.isArray(entry) &&
  typeof entry[0] === "string" &&
  Number.isFinite(entry[1]) &&
  Number.isFinite(entry[2]);

/** @param {unknown} value */
const isLayout = (value) => Array.isArray(value) && value.every(isPosition);

/** @type {Record<keyof Learning, Field>} */
const LEARNING = {
  data: oneOf("automaton", "target", "examples"),
  target: text(),
  start: text(),
  examples: text(),
  accept: text(),
  scale: whole(1, 1, 64),
  traces: flag,
  holdOut: flag,
  form: oneOf(undefined, "moore", "mealy"),
  method: oneOf("default", "paper", "plain"),
  seed: whole(1, 0, 2 ** 32 - 1),
  architecture: oneOf(undefined, "won-park", "softmax"),
  units: whole(undefined, 2, 128),
  noise: [0, (value) => typeof value === "number" && value >= 0 && value <= 0.5],
};

/** @type {Record<keyof Inspected, Field>} */
const INSPECTION = {
  file: text(),
  name: text(),
  example: oneOf("wrong", "proved"),
  alphabet: text(),
  classes: text(),
  activation: oneOf(undefined, "tanh", "relu"),
  headActivation: oneOf(undefined, "tanh", "relu"),
  against: oneOf("extracted", "automaton"),
  word: optionalText,
  step: whole(0, 0, Infinity),
};

/** @param {unknown} word */
const isSymbolList = (word) => Array.isArray(word) && word.every((symbol) => typeof symbol === "string");

/** @type {Record<keyof LabDocument["subsets"], Field>} */
const SUBSETS = {
  words: [[], (value) => Array.isArray(value) && value.every(isSymbolList)],
  isWhole: flag,
  ownWord: optionalText,
};

/** @type {Record<keyof LabDocument["experiment"], Field>} */
const EXPERIMENT = {
  kind: oneOf("nfa", "dfa", "expression"),
  size: whole(6, 1, 40),
  symbols: whole(2, 1, 4),
  count: whole(100, 1, MOST_TRIALS),
  seed: whole(1, 0, MOST_EXPERIMENT_SEED),
};

/** @type {Field} */
const optionalGroup = [undefined, (value) => typeof value === "object"];

/** @type {Record<keyof ExerciseSettings, Field>} */
const EXERCISE = {
  kind: oneOf("language", "accepted", "rejected", "counterexample", "least-gain", "late-failure", "examples"),
  subject: optionalGroup,
  network: oneOf("encoded", "inspected"),
  task: text(),
  explanation: text(),
  starter: text(),
  showsNetwork: flag,
  mostStates: whole(undefined, 1, MOST_COUNT),
  deterministic: flag,
  leastLength: whole(undefined, 0, MOST_COUNT),
  mostLength: whole(undefined, 0, MOST_COUNT),
  tolerance: optionalGain,
  testedLength: whole(undefined, 0, MOST_COUNT),
  mostExamples: whole(undefined, 1, MOST_COUNT),
};

/** @type {Field} */
const group = [{}, (value) => typeof value === "object"];

/** @type {Record<keyof LabDocument, Field>} */
const FIELDS = {
  neuromata: whole(VERSION, 1, VERSION),
  source: text("λ"),
  plus: oneOf(undefined, "repeat", "union"),
  alphabet: text(),
  variant: oneOf("typed", "closed", "reduced", "smallest", "dfa"),
  positions: [[], isLayout],
  positionsFor: [undefined, Number.isInteger],
  layouts: [
    {},
    (value) => typeof value === "object" && Object.values(value).every((form) => isLayout(form?.positions)),
  ],
  word: text(),
  suggestedWord: optionalText,
  step: whole(0, 0, Infinity),
  gain: optionalGain,
  sigmoid: oneOf("logistic", "arctan", "softsign", "gaussian"),
  architecture: oneOf("second-order", "rnn", "gru", "lstm"),
  view: oneOf("encode", "stability", "learn", "inspect", "subsets", "experiment", "exercise", "teacher"),
  logarithmic: flag,
  allSigmoids: flag,
  tests: text(),
  compare: text(),
  learning: group,
  inspection: group,
  subsets: group,
  experiment: group,
  exercise: optionalGroup,
  student: text(),
  checkedAnswer: optionalText,
};

/**
 * @param {Record<string, Field>} fields
 * @param {Record<string, unknown>} given
 */
function readFields(fields, given) {
  const entries = Object.entries(fields).map(([name, [fallback, isValid]]) => {
    if (given[name] != null && !isValid(given[name]))
      throw failure("invalid", `“${name}” has a value that cannot be used.`);
    return [name, given[name] ?? fallback];
  });
  return Object.fromEntries(entries);
}

/**
 * Checks what Inspect is given, and fills in the rest.
 * @param {Partial<Inspected>} given
 * @returns {Inspected}
 */
export const readInspection = (given) => readFields(INSPECTION, given);

/**
 * The same for an exercise. Its subject is a document without one.
 * @param {Partial<ExerciseSettings>} given
 * @returns {ExerciseSettings}
 */
export function readExercise(given) {
  const exercise = readFields(EXERCISE, given);
  const { subject } = exercise;
  return {
    ...exercise,
    subject: subject && readDocument({ neuromata: VERSION, ...subject, exercise: undefined }),
  };
}

/**
 * Checks a document, fills in what it leaves out, and brings it to the present version.
 * @param {any} given
 * @returns {LabDocument}
 */
export function readDocument(given) {
  if (!Number.isInteger(given?.neuromata)) throw failure("invalid", "This is not a Neuromata document.");
  if (given.neuromata > VERSION) throw newerVersion(given.neuromata);
  const fields = readFields(FIELDS, given);
  const document = {
    ...fields,
    learning: readFields(LEARNING, fields.learning),
    inspection: readInspection(fields.inspection),
    subsets: readFields(SUBSETS, fields.subsets),
    experiment: readFields(EXPERIMENT, fields.experiment),
    exercise: fields.exercise && readExercise(fields.exercise),
  };
  return document.neuromata === 1 ? fromVersion1(document) : document;
}

/** @param {number} version */
export const newerVersion = (version) =>
  failure(
    "unsupported",
    `This was made by a newer Neuromata (format ${version}; this one reads up to ${VERSION}). ` +
      "Open it in the newer one.",
  );

/** @param {string} json */
export function parseDocument(json) {
  try {
    return readDocument(JSON.parse(json));
  } catch (error) {
    throw error instanceof SyntaxError
      ? failure("invalid", `The document is damaged or cut short: ${error.message}`)
      : error;
  }
}
