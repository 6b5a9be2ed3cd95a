/** Characters if every symbol is one character, otherwise symbols between spaces; or a list of symbols. */
export type Word = string | readonly string[];
export type Sigmoid = "logistic" | "arctan" | "softsign" | "gaussian";
export type Plus = "repeat" | "union";
export type Format = "text" | "jff" | "dot" | "tikz";

/** What every failure throws. `line` and `column` count from 1, and columns count code points. */
export interface NeuromataError extends Error {
  kind: "invalid" | "ambiguous-plus" | "no-alphabet" | "no-start" | "unsupported" | "limit" | "freed" | "internal";
  /** The message without its place. */
  reason: string;
  /** With `no-start`, the states to choose from. */
  states?: string[];
  line?: number;
  column?: number;
}

/** @internal */
export type Content = "expression" | "text" | "jff" | "dot" | "att" | "table" | "examples" | "document" | "link" | "page";
export interface RegexOptions {
  /** What `+` means between two operands. */
  plus?: Plus;
  /** What `Σ`, `.` and `[^a]` range over: the symbols, or a text such as "01", "a, b" or "a-z". */
  alphabet?: string | readonly string[];
}
/** `start` names the state to start in, whichever the file marks. */
export interface ParseOptions { start?: string }

/** Won and Park's network, or the second-order network with softmax rows. */
export type Trainable = "won-park" | "softmax";
export type Architecture = "second-order" | "rnn" | "gru" | "lstm";
export interface GainOptions { gain?: number; sigmoid?: Sigmoid }
/** `sigmoid` is for the second-order network alone. */
export interface EncodeOptions extends GainOptions { architecture?: Architecture }

/**
 * The output y after a word, from 0 to 1, and whether it is above ½. A network that is no acceptor adds its class as
 * `label`. With more than two classes, y is that class's probability, and there is no `accepted`.
 */
export interface Answer { accepted: boolean; output: number; label?: string }
/** `state` holds the hidden state: a unit for each state of the automaton, or each layer's h and then its c. */
export interface Step extends Answer { state: Float64Array }
/** `word` is one that the network misjudges. */
export type Verification = { verdict: "proved" | "unknown"; word?: undefined } | { verdict: "refuted"; word: string[] };
/**
 * `units` entries per step, the output unit last. `expected` is 1 where the automaton has that state on. A standing
 * is 0 in the low band, 1 in the high band, 2 outside the unit's band, and 3 on the wrong side of ½.
 * @internal
 */
export interface Steps { values: Float64Array; expected: Uint8Array; standings: Uint8Array }
/** `failing` counts the lines that did not pass, and `unchecked` those that gave no verdict to check. */
export type TestReport = TestResult[] & { notices: string[]; failing: number; unchecked: number };
/** One line of a test list. */
export interface TestResult {
  line: number;
  text: string;
  expected?: boolean;
  /** The automaton's verdict, unless the line has an `error`. */
  automaton?: boolean;
  /** The network's y. It has none for a word with a `foreignSymbol`, which the automaton rejects. */
  output?: number;
  accepted?: boolean;
  foreignSymbol?: string;
  /** Whether the automaton, the network and the line all agree. */
  passed: boolean;
  /** Why the line cannot be judged, with its place and without. */
  error?: string;
  reason?: string;
}

/**
 * A cubic Bézier curve.
 * @internal
 */
export type Curve = [Point, Point, Point, Point];

/**
 * A point of a chart, with its place on the canvas as shares of the width and height.
 * @internal
 */
export interface ChartPoint { series: string; x: number; y: number; left: number; top: number }
/** @internal */
export interface ChartData { x: string; y: string; series: [name: string, points: [number, number][]][] }

/** Hears the share of the work that is done, and what has been found so far. */
export type GainListener = (share: number, soFar: GainMap) => void;
/** @internal */
export interface VisibleFailure { gain: number; word: string[] }
/** @internal */
export interface OpenChoices { plus: boolean; alphabet: boolean }
/** @internal */
export type SplitWord = [readable: string, foreign: string, rest: string];
