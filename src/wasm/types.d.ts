/** Characters if every symbol is one character, otherwise symbols between spaces; or a list of symbols. */
export type Word = string | readonly string[];
export type Sigmoid = "logistic" | "arctan" | "softsign" | "gaussian";
export type Plus = "repeat" | "union";
export type Format = "text" | "jff" | "dot" | "tikz";
export type Form = "moore" | "mealy";
export type Method = "default" | "paper" | "plain";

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

export type Content = "expression" | "text" | "jff" | "dot" | "att" | "table" | "examples" | "document" | "link" | "page";
export interface RegexOptions {
  /** What `+` means between two operands. */
  plus?: Plus;
  /** What `Σ`, `.` and `[^a]` range over: the symbols, or a text such as "01", "a, b" or "a-z". */
  alphabet?: string | readonly string[];
}
/** `start` names the state to start in, whichever the file marks. */
export interface ParseOptions { start?: string }

export interface Bounds { eta: number; eps0: number; eps1: number }
export type Architecture = "second-order" | "rnn" | "gru" | "lstm";
export interface GainOptions { gain?: number; sigmoid?: Sigmoid }
/** `sigmoid` is for the second-order network alone. */
export interface EncodeOptions extends GainOptions { architecture?: Architecture }
export interface Example { id: string; title: string; source: string; word: string; gain?: number }

/**
 * The output y after a word, from 0 to 1, and whether it is above ½. A network that is no acceptor adds its class as
 * `label`. With more than two classes, y is that class's probability, and there is no `accepted`.
 */
export interface Answer { accepted: boolean; output: number; label?: string }
/** `state` holds the hidden state: a unit for each state of the automaton, or each layer's h and then its c. */
export interface Step extends Answer { state: Float64Array }
/** `word` is one that the network misjudges. */
export type Verification = { verdict: "proved" | "unknown"; word?: undefined } | { verdict: "refuted"; word: string[] };
/** The least gain that was proved, and the gains below it that were refuted, with the failing word's length. */
export interface GainMap { smallest: number; refuted: { gain: number; length: number }[] }
/**
 * `units` entries per step, the output unit last. `expected` is 1 where the automaton has that state on. A standing
 * is 0 in the low band, 1 in the high band, 2 outside the unit's band, and 3 on the wrong side of ½.
 */
export interface Steps { values: Float64Array; expected: Uint8Array; standings: Uint8Array }
/** A shortest word on which two automata disagree. */
export interface Difference { word: string; firstAccepts: boolean; firstCanRead: boolean }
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

export interface Point { x: number; y: number }
export interface Rectangle { min: Point; max: Point }
/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];
export interface DrawnState {
  name: string;
  /** The remark that it carries beside its name. */
  label?: string;
  text: string;
  center: Point;
  halfWidth: number;
  halfHeight: number;
  accepting: boolean;
  start?: { angle: number; curve: Curve };
  /** Whether it lies inside a word label, and is only a point on that label's arrow. */
  isInner: boolean;
}
/** `symbols` are indices into the alphabet; one past its end or more stands for an empty move. */
export interface DrawnArrow { from: number; to: number; symbols: number[]; label: string; text: string; textBox: Rectangle; curve: Curve; innerStates: number[] }
/** Sized for a monospaced font of 17 px. */
export interface Diagram { states: DrawnState[]; arrows: DrawnArrow[]; bounds: Rectangle }
/** States are given by index. An empty label deletes the moves. */
export type Edit =
  | { add: Point | null }
  | { delete: number }
  | { rename: [state: number, name: string] }
  | { toggleStart: number }
  | { toggleAccepting: number }
  | { label: [from: number, to: number, label: string] }
  | { toggleMove: [from: number, to: number, symbol: string | null] };

/** A point of a chart, with its place on the canvas as shares of the width and height. */
export interface ChartPoint { series: string; x: number; y: number; left: number; top: number }
export interface ChartData { x: string; y: string; series: [name: string, points: [number, number][]][] }
