/** Won and Park's network, or the second-order network with softmax rows. */
export type Trainable = "won-park" | "softmax";
/** `units` are those of the hidden state. What is left out, the learner chooses. */
export interface LearnerOptions { architecture?: Trainable; form?: Form; method?: Method; units?: number; seed?: number }
/** `noise` is the probability that a label is wrong, up to 0.5. */
export interface SampleOptions { scale?: number; seed?: number; traces?: boolean; noise?: number }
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
  /** That of the network in training. */
  architecture: Trainable;
  phase: "fit" | "regulate" | "anchor" | "finish";
  /** The steps so far, and the updates of the weights in them. */
  iteration: number;
  epoch: number;
  /** Which network this is, from 1. */
  restart: number;
  /** The labels of the last update, and how many of them the network gets wrong. */
  labels: number;
  mistakes: number;
  outputCost: number;
  /** A softmax network has no penalty, and gives 0. */
  penaltyCost: number;
  penaltyWeight: number;
  /** The share of its budget that the search has spent. Most end long before 1. */
  spent: number;
  /** The states of the best machine so far. */
  states?: number;
  /** What to try, if the run has ended without a machine that explains the examples. */
  advice?: string;
}

/** What has been done to a network: trained with no penalty, with it, on its machine, or set to its machine. */
export type Stage = "fitted" | "regulated" | "anchored" | "rounded";

/** A row with a label that the machine does not give. Of a trace, `word` is the part up to the first such label. */
export interface Suspect {
  /** Its line in the file, or its place among drawn examples, from 1. */
  line: number;
  word: string[];
  /** What the row says after the word, and what the machine says. */
  label: string;
  expected: string;
  /** How many of the row's labels are wrong. Only a trace can have several. */
  wrong: number;
}

export interface Support {
  /** All labels, each time that they are given, and those that the machine gives. */
  labels: number;
  explained: number;
  /** The machine's transitions, and those that could lead elsewhere and explain as many labels. */
  transitions: number;
  open: number;
}

export interface Identified {
  /** A minimal DFA if the examples are accepted and rejected words, and otherwise the machine. */
  automaton: Automaton | Machine;
  machine: Machine;
  /** The network that it was extracted from, at the last of its `stages`. */
  network: Network;
  architecture: Trainable;
  stages: { stage: Stage; network: Network }[];
  /** It gives every label in the examples, so that there are no `suspects`. */
  fits: boolean;
  suspects: Suspect[];
  support: Support;
  /** `network` equals it on words of every length. This says nothing about a target. */
  proved: boolean;
  /** The network was trained on the extracted machine, or set to it, to get the proof. */
  anchored: boolean;
  /** No network led to so good a machine as merging the states of the examples' prefix tree did. */
  merged: boolean;
  /** The labels are too few to vouch for a machine of this size. */
  thin: boolean;
}

export type Snapshot = WonParkSnapshot | SoftmaxSnapshot;
export interface WonParkSnapshot {
  architecture: "won-park";
  /** The units of the four layers: hidden and state, then hidden and output. */
  layers: [number, number, number, number];
  /** For each layer and unit: the weights from its inputs, its bias, and those from the symbols. */
  weights: Float32Array[];
  /** State vectors after a fixed selection of the examples, one after another. */
  states: Float32Array;
}
export interface SoftmaxSnapshot {
  architecture: "softmax";
  units: number;
  /** For each of the first four symbols, the weights of 0.1 and more, as three numbers each: from, to and value. */
  links: Float32Array[];
}

/** `agreement` runs from −1 (firmly against the label) to 1 (firmly for it). */
export interface Comparison { input: string; observed: string; produced: string; agreement: number }
/** The share of right outputs at each length, for the network at one stage. */
export interface AccuracyCurve { stage: Stage; accuracy: number[] }
export interface Evaluation {
  training: Comparison[];
  unseen: Comparison[];
  /** Whether each of those two lists is one trace, a step at a time. */
  areTraces: [boolean, boolean];
  lengths: number[];
  curves: AccuracyCurve[];
  /** The extracted machine's state for each vector of a snapshot. */
  probeStates: number[];
}
export type Cost = Pick<Progress, "epoch" | "restart" | "phase" | "outputCost"> & { penaltyCost?: number };
