export type Activation = "tanh" | "relu";
/** What a file does not say, or says wrongly. */
export interface LoadOptions {
  /**
   * The symbol of each input, in the order used in training, as an array or as a text such as "ab".
   * "<pad>" marks an input that is never given, and "<start>" one that is given before every word.
   */
  alphabet?: string | readonly string[];
  /** The name of each class, in the order of the logits. For an acceptor, "1" accepts. */
  classes?: string | readonly string[];
  /** That of an `nn.RNN`'s units, and that between the layers of a head. An ONNX file states both. */
  activation?: Activation;
  headActivation?: Activation;
}
export interface Description {
  /** The symbol or mark of each input, in the order of the weights. */
  inputs: string[];
  /** The width of the embedding, unless the input is one-hot. */
  embedding?: number;
  /** The units of each recurrent layer, and of each layer after them. */
  layers: number[];
  head: number[];
  activation?: Activation;
  headActivation?: Activation;
}
/** The last axis runs fastest. */
export interface Tensor { name: string; shape: number[]; values: Float32Array }
/** @internal */
export interface Wiring {
  /** Each unit is on when the automaton has just entered this state on this symbol. The clock unit follows them. */
  entries: [state: number, symbol: number][];
  /** For each of them and then for the output, the units that it adds up. */
  sources: Uint32Array[];
  /** The size of the biases that hold gates open or shut. */
  gateBias?: number;
}

/** About how many multiplications a job may spend; by default 3·10¹⁰. */
export interface BudgetOptions { operations?: number }
/** `onGuess` hears of the automaton before the long search for a verdict begins. */
export interface ExtractOptions extends BudgetOptions { onGuess?: (automaton: Automaton | Machine) => void }
/** `automaton` is a minimal DFA if the network is an acceptor, and otherwise a machine. */
export type Extraction = Verification & { automaton: Automaton | Machine };
/**
 * Besides the word's `symbols`, an entry for the start and for each symbol: the projected hidden state, the automaton's
 * state and class, and the network's class and y. The last three are NaN at the start of a Mealy machine.
 * @internal
 */
export interface Journey {
  symbols: Uint32Array;
  x: Float64Array;
  y: Float64Array;
  states: Float64Array;
  /** The state of the nearest dot, and 1 where the hidden state lies well outside its own state's dots. */
  nearest: Float64Array;
  drifted: Float64Array;
  expected: Float64Array;
  labels: Float64Array;
  outputs: Float64Array;
}
