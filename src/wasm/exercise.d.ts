export interface Mark {
  /** `undecided` means that the answer is past a limit or a budget, and needs a person. */
  verdict: "right" | "wrong" | "unreadable" | "undecided";
  /** Why, for the student. */
  feedback: string;
  /** The word that the feedback is about, as one would type it. "" is the empty word. */
  counterexample?: string;
  /** The states of the answer, or of the machine that was learned from it. */
  states?: number;
  /** What was assumed in reading the answer. */
  notices: string[];
  /** What the learner made of the examples, in the text format. */
  learned?: string;
}
export interface MarkedAnswer { name: string; file?: string; mark: Mark }
/** How many symbols a word may have. */
export interface Lengths { leastLength?: number; mostLength?: number }
