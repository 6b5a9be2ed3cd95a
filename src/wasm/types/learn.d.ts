/** `units` are those of the hidden state. What is left out, the learner chooses. */
export interface LearnerOptions { architecture?: Trainable; form?: Form; method?: Method; units?: number; seed?: number }
/** `noise` is the probability that a label is wrong, up to 0.5. */
export interface SampleOptions { scale?: number; seed?: number; traces?: boolean; noise?: number }
/** `accept` is the label of the accepted words; all others are then rejected. */
export interface SamplesOptions { accept?: string }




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

/** @internal */
export type Snapshot = WonParkSnapshot | SoftmaxSnapshot;
/** @internal */
export interface WonParkSnapshot {
  architecture: "won-park";
  /** The units of the four layers: hidden and state, then hidden and output. */
  layers: [number, number, number, number];
  /** For each layer and unit: the weights from its inputs, its bias, and those from the symbols. */
  weights: Float32Array[];
  /** State vectors after a fixed selection of the examples, one after another. */
  states: Float32Array;
}
/** @internal */
export interface SoftmaxSnapshot {
  architecture: "softmax";
  units: number;
  /** For each of the first four symbols, the weights of 0.1 and more, as three numbers each: from, to and value. */
  links: Float32Array[];
}

