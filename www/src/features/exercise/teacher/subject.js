// Makes an exercise of what is on screen.
/** @import { ExerciseSettings, LabDocument } from "../../../../element.js" */
/** @import { FullSession } from "../../../session.js" */
import { VERSION, readDocument, readExercise } from "../../../document/document.js";
import { failure } from "../../../engine/errors.js";
import { asSource, withPinned } from "../../editor/source-edits.js";

/** @typedef {Pick<ExerciseSettings, "kind" | "network"> & { subject: LabDocument }} Proposal */

/**
 * @param {Partial<LabDocument>} fields
 * @returns {LabDocument}
 */
const subjectWith = (fields) => readDocument({ neuromata: VERSION, ...fields });

/**
 * The automaton of Encode, in the form that is shown, with its network.
 * @param {FullSession} session
 */
function encodedSubject(session) {
  const { document, model } = session;
  if (!model.recipe) return undefined;
  const { source, plus, alphabet, positions, positionsFor, gain, sigmoid, architecture } = document;
  const automaton =
    document.variant === "typed" ? { source, positions, positionsFor } : withPinned(session, asSource);
  return subjectWith({ ...automaton, plus, alphabet, gain, sigmoid, architecture });
}

/**
 * @param {FullSession} session
 * @returns {Proposal | undefined}
 */
function proposalOf(session) {
  const { view, inspection, learning } = session.document;
  if (view === "inspect") {
    const { machine } = session.jobs.inspection;
    if (!machine?.isAcceptor) return undefined;
    const subject = subjectWith({
      source: machine.text.trimEnd(),
      inspection: { ...inspection, against: "automaton", word: "", step: 0 },
    });
    return { kind: "counterexample", network: "inspected", subject };
  }
  if (view === "learn" && learning.data !== "automaton") {
    const { result } = session.jobs.training;
    if (!result?.hasVerdicts) return undefined;
    const subject = subjectWith({ source: result.acceptors[0].text.trimEnd() });
    return { kind: "examples", network: "encoded", subject };
  }
  const subject = encodedSubject(session);
  return subject && { kind: usualKind(session.document), network: "encoded", subject };
}

/**
 * The kind of exercise that suits what the teacher was looking at.
 * @param {LabDocument} document
 * @returns {ExerciseSettings["kind"]}
 */
function usualKind({ view, gain }) {
  if (view === "learn") return "examples";
  if (view !== "stability") return "language";
  return gain === undefined ? "least-gain" : "counterexample";
}

/**
 * Goes to the teacher's view. An exercise that is there already keeps its automaton, unless the
 * teacher then asks for the new one.
 * @param {FullSession} session
 */
export function openTeacherView(session) {
  const { document, store, ui } = session;
  if (document.view === "teacher") return;
  const proposal = proposalOf(session);
  const { exercise } = document;
  if (!exercise && !proposal)
    throw failure("invalid", "An exercise is made from the automaton on screen, and there is none yet.");
  session.wordPlayback.pause();
  if (exercise) store.set({ view: "teacher" });
  else store.edit({ view: "teacher", exercise: readExercise({ ...proposal }) });
  const isOther = exercise && JSON.stringify(exercise.subject) !== JSON.stringify(proposal?.subject);
  ui.show({ proposal: isOther ? proposal : undefined, isMarking: false });
}
