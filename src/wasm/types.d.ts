/** Characters if every symbol is one character, otherwise symbols between spaces; or a list of symbols. */
export type Word = string | readonly string[];
export type Sigmoid = "logistic" | "arctan" | "softsign" | "gaussian";
export type Plus = "repeat" | "union";
export type Format = "text" | "jff" | "dot" | "tikz";
export type Form = "moore" | "mealy";
export type Method = "default" | "paper" | "plain";

/** What every failure throws. `line` and `column` count from 1, and columns count code points. */
export interface NeuromataError extends Error {
  kind: "invalid" | "ambiguous-plus" | "no-start" | "unsupported" | "limit";
  line?: number;
  column?: number;
}

export interface Bounds { eta: number; eps0: number; eps1: number }
export interface EncodeOptions { gain?: number; sigmoid?: Sigmoid }
export interface Example { id: string; title: string; source: string; word: string; gain?: number }

/** The output unit y after a word, and whether it is above ½. */
export interface Answer { accepted: boolean; output: number }
/** `state` holds the state units, in the order of the automaton's states. */
export interface Step extends Answer { state: Float64Array }
/** `word` is one that the network misjudges. */
export type Verification = { verdict: "proved" | "unknown"; word?: undefined } | { verdict: "refuted"; word: string[] };
/** The least gain that was proved, and the gains below it that were refuted, with the failing word's length. */
export interface GainMap { smallest: number; refuted: { gain: number; length: number }[] }
/** `units` entries per step, the output unit last. `expected` is 1 where the automaton has that state on. */
export interface Steps { values: Float64Array; expected: Uint8Array }
/** One line of a test list: either `error`, or both verdicts and y. */
export interface TestResult { text: string; expected?: boolean; error?: string; automaton?: boolean; output?: number }

export interface Point { x: number; y: number }
export interface Rectangle { min: Point; max: Point }
/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];
export interface DrawnState {
  name: string;
  text: string;
  center: Point;
  halfWidth: number;
  halfHeight: number;
  accepting: boolean;
  start?: { angle: number; curve: Curve };
}
/** `symbols` are indices into the alphabet; one past its end or more stands for an empty move. */
export interface DrawnArrow { from: number; to: number; symbols: number[]; label: string; text: string; textBox: Rectangle; curve: Curve }
/** Sized for a monospaced font of 17 px. */
export interface Diagram { states: DrawnState[]; arrows: DrawnArrow[]; bounds: Rectangle }
/** States are given by index. An empty label deletes the moves. */
export type Edit =
  | { add: Point | null }
  | { delete: number }
  | { rename: [state: number, name: string] }
  | { toggleStart: number }
  | { toggleAccepting: number }
  | { label: [from: number, to: number, label: string] };

/** A point of a chart, with its place on the canvas as shares of the width and height. */
export interface ChartPoint { series: string; x: number; y: number; left: number; top: number }
export interface ChartData { x: string; y: string; series: [name: string, points: [number, number][]][] }
