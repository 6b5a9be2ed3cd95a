import { Automaton, Machine } from "#core";
import { MOST_DRAWN_STATES } from "../document/limits.js";

/** With more transitions than this, each with an output, a diagram must be enlarged to be read. */
const MOST_LEGIBLE_OUTPUTS = 60;
/** A machine with more transitions is shown as text, however few its states. */
const MOST_DRAWN_TRANSITIONS = 400;

/**
 * All that a figure shows of a deterministic machine, in a form that a worker can send.
 * @param {Automaton | Machine} machine
 */
export function depicted(machine) {
  const size = machine.states.length;
  const drawable = size <= MOST_DRAWN_STATES && size * machine.alphabet.length <= MOST_DRAWN_TRANSITIONS;
  return {
    size,
    isAcceptor: machine instanceof Automaton,
    isCrowded: machine instanceof Machine && size * machine.alphabet.length > MOST_LEGIBLE_OUTPUTS,
    text: machine.export("text"),
    diagram: drawable ? machine.diagram() : undefined,
    wholeDiagram: drawable ? machine.unabridgedDiagram() : undefined,
  };
}

/** @param {{ text: string, isAcceptor: boolean }} depicted */
export const parseDepicted = ({ text, isAcceptor }) => (isAcceptor ? Automaton : Machine).parse(text);
