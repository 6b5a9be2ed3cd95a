// The subset construction as far as the document has taken it: the words that were read before,
// and the word on the tape up to its present step.
/** @import { FullSession, Session } from "../../../session.js" */
/** @import { Automaton, Point, SubsetDfa } from "#core" */
import { Derived, using } from "../../../engine/derived.js";
import { failure } from "../../../engine/errors.js";

/** It is built anew at each step of the tape, which these keep quick. */
const [MOST_STATES, MOST_SYMBOLS] = [500, 64];
export const LONGEST_FOLLOWED = 1000;
const MOST_KEPT_WORDS = 500;
/** Past this many sets, or this many transitions, there is only the table. */
const [MOST_DRAWN_SETS, MOST_DRAWN_MOVES] = [40, 400];

/** @typedef {ReturnType<typeof described>} Built */

/**
 * What the figure needs of a construction, copied out of the core.
 * @param {() => SubsetDfa} build
 * @param {Map<string, Point>} [places] Where sets are drawn, by their names. Without it there is no diagram.
 */
function described(build, places) {
  const { automaton, sets, accepting, nextWord } = build();
  return using(automaton, () => {
    const { states: names, moves } = automaton;
    const coordinates = Float64Array.from(
      names.flatMap((name) => [places?.get(name)?.x ?? NaN, places?.get(name)?.y ?? NaN]),
    );
    const isDrawable = places && names.length <= MOST_DRAWN_SETS && moves.length <= 3 * MOST_DRAWN_MOVES;
    const diagram = isDrawable
      ? using(automaton.withPositions(coordinates), (placed) => placed.diagram())
      : undefined;
    const unabridgedDiagram = () =>
      using(build().automaton, (again) =>
        using(again.withPositions(coordinates), (placed) => placed.unabridgedDiagram()),
      );
    return { names, sets, accepting, moves, nextWord, diagram, unabridgedDiagram };
  });
}

/**
 * @param {Session["model"]} model
 * @param {number} step
 */
function readSoFar({ tape, alphabet }, step) {
  return Array.from(tape.symbols.subarray(0, Math.min(step, LONGEST_FOLLOWED)), (symbol) => alphabet[symbol]);
}

/** The DFA of sets that is on screen, kept from one render to the next. */
export class Construction {
  /** @type {Derived<Built>} */ #whole = new Derived();
  /** @type {Derived<string[][]>} */ #earlier = new Derived();
  /** @type {Derived<Built>} */ #plan = new Derived();
  /** @type {Derived<Built & { knownBefore: number }>} */ #grown = new Derived();

  /**
   * The construction at the tape's position. `plan` is what it will grow into. It is laid out once, so
   * that no state moves when another comes.
   * @param {FullSession} session
   * @param {Automaton} automaton
   */
  at({ model, document, playback }, automaton) {
    if (automaton.size > MOST_STATES || model.alphabet.length > MOST_SYMBOLS) {
      const limits = `${MOST_STATES} states and ${MOST_SYMBOLS} symbols`;
      const size = `${automaton.size.toLocaleString("en")} and ${model.alphabet.length.toLocaleString("en")}`;
      return {
        error: failure("limit", `The construction is shown for up to ${limits}. This automaton has ${size}.`),
      };
    }
    const whole = this.#whole.update([automaton], () => described(() => automaton.subsetDfa(), new Map()));
    const wholeError = this.#whole.error;
    if (whole && document.subsets.isWhole)
      return {
        plan: whole,
        built: { ...whole, knownBefore: whole.names.length },
        wholeSize: whole.names.length,
      };

    const { words } = document.subsets;
    const isReadable = (/** @type {string[]} */ word) =>
      word.every((symbol) => model.alphabet.includes(symbol));
    const earlier = this.#earlier.update([automaton, words], () => words.filter(isReadable)) ?? [];
    const upTo = (/** @type {number} */ step) => automaton.subsetDfa([...earlier, readSoFar(model, step)]);
    const plan = whole?.diagram
      ? whole
      : this.#plan.update([earlier, model.tape.text], () => described(() => upTo(Infinity), new Map()));

    const step = Math.min(playback.step, LONGEST_FOLLOWED + 1);
    const built = this.#grown.update([earlier, model.tape.text, step], () => {
      const places = plan?.diagram && new Map(plan.diagram.states.map(({ name, center }) => [name, center]));
      const knownBefore = using(upTo(Math.max(0, step - 1)).automaton, (before) => before.size);
      return { ...described(() => upTo(step), places), knownBefore };
    });
    return { plan, built, error: this.#grown.error, wholeSize: whole?.names.length, wholeError };
  }

  /**
   * The change that keeps what the tape has read, when another word is about to take its place.
   * @param {Session} session
   * @returns {Partial<Session["document"]>}
   */
  keepingWord({ document, model, playback }) {
    const { words, isWhole } = document.subsets;
    if (document.view !== "subsets") return {};
    const read = readSoFar(model, playback.step);
    const begins = (/** @type {string[]} */ word) => read.every((symbol, at) => word[at] === symbol);
    const isKept = isWhole || !read.length || words.some(begins);
    const kept = isKept ? words : [...words.slice(1 - MOST_KEPT_WORDS), read];
    return { subsets: { words: kept, isWhole, ownWord: undefined } };
  }
}
