import { termsOf } from "../../ui/terms.js";

export const term = termsOf({
  NFA:
    "A nondeterministic automaton (NFA) may be in several states at once. " +
    "It accepts a word if any of them is accepting at the end.",
  "fooling set":
    "A list of pairs, each a beginning and an ending that make an accepted word. " +
    "Swapping the endings of any two gives at least one rejected word. " +
    "No NFA has fewer states than the list has pairs.",
  "subset construction":
    "It turns an NFA into a DFA. Each state of the DFA is a set of the NFA’s states: " +
    "those that are active together after some word.",
  "dead state":
    "A state from which no word is accepted any more. " +
    "An automaton can leave it out and just get stuck, so it needs no unit.",
});
