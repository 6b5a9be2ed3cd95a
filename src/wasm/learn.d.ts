export interface LearnerOptions { form?: Form; method?: Method; seed?: number }
export interface SampleOptions { scale?: number; seed?: number; traces?: boolean }
/** `accept` is the label of the accepted words; all others are then rejected. */
export interface SamplesOptions { accept?: string }

/** What was read from a file of examples. */
export interface Summary {
  kind: "verdicts" | "classes" | "traces";
  /** The rows that have a word and a label. */
  rows: number;
  /** The symbols of the shortest word and of the longest. */
  lengths: [number, number];
  /** Each label, with the number of rows that give it, or for traces of steps. */
  counts: [label: string, count: number][];
  /** `word` holds the first of `length` symbols, and `labels` one label or an output for each of those. */
  firstRows: { line: number; length: number; word: string[]; labels: string[] }[];
}

export interface Progress {
  done: boolean;
  phase: "fit" | "regulate" | "anchor";
  iteration: number;
  /** Which network this is, from 1. */
  restart: number;
  /** The labels in training at present, and how many of them the network gets wrong. */
  labels: number;
  mistakes: number;
  outputCost: number;
  penaltyCost: number;
  penaltyWeight: number;
  /** The states of the best machine so far. */
  states?: number;
  /** What to try, if the run has ended without a machine that fits. */
  advice?: string;
}

export interface Identified {
  /** A minimal DFA if the examples are accepted and rejected words, and otherwise the machine. */
  automaton: Automaton | Machine;
  machine: Machine;
  /** The network that it was extracted from. */
  network: Network;
  /** It gives every label in the examples. */
  fits: boolean;
  /** The network equals it on words of every length. This says nothing about a target. */
  proved: boolean;
  /** The network was trained on the extracted machine to get the proof. */
  anchored: boolean;
  /** No network gave a machine that fits, so the examples' prefix tree was merged under a network's guidance. */
  merged: boolean;
  /** The labels are too few to vouch for a machine of this size. */
  thin: boolean;
}

export interface Snapshot {
  /** The units of the four layers: hidden and state, then hidden and output. */
  layers: [number, number, number, number];
  /** For each layer and unit: the weights from its inputs, its bias, and those from the symbols. */
  weights: Float32Array[];
  /** State vectors after a fixed selection of the examples, one after another. */
  states: Float32Array;
}

/** `agreement` runs from −1 (firmly wrong) to 1 (firmly right). */
export interface Comparison { input: string; observed: string; produced: string; agreement: number }
export interface Evaluation {
  training: Comparison[];
  unseen: Comparison[];
  lengths: number[];
  withPenalty?: number[];
  withoutPenalty?: number[];
  /** The extracted machine's state for each vector of a snapshot. */
  probeStates: number[];
}
