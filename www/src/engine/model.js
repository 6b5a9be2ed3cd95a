/** @import { Diagram } from "#small-core" */
/** @import { Automaton, FullEngine, Network, SmallEngine } from "./engine.js" */
/** @import { LabDocument } from "../document/document.js" */
/** @import { Recipe } from "./recipe.js" */
import { layoutFor } from "../document/layouts.js";
import { MOST_DRAWN_STATES } from "../document/limits.js";
import { Derived, using } from "./derived.js";
import { Tape } from "./tape.js";

/** Up to this many states, the subset construction is too quick to be worth a worker. */
const MOST_STATES_DETERMINISED_AT_ONCE = 10;
const MOST_SYMBOLS_DETERMINISED_AT_ONCE = 16;

/**
 * The smallest form, which a worker finds. Until it is final, the text is that of an earlier source, if any.
 * @typedef {{ text?: string, error?: Error, isFinal?: boolean }} FoundForm
 */

/** Everything that follows from a document, computed only when what it depends on has changed. */
export class Model {
  /** @type {Derived<Automaton>} */ #attempt = new Derived();
  /** @type {Derived<Automaton>} */ #lastGood = new Derived();
  /** @type {Derived<Automaton>} */ #form = new Derived();
  /** @type {Derived<ReturnType<typeof factsOf>>} */ #facts = new Derived();
  /** @type {Derived<Automaton>} */ #placed = new Derived();
  /** @type {Derived<Diagram>} */ #diagram = new Derived();
  /** @type {Derived<Uint32Array>} */ #moves = new Derived();
  /** @type {Derived<number>} */ #smallDfaSize = new Derived();
  /** @type {Derived<Network>} */ #encoded = new Derived();
  /** @type {Derived<Network>} */ #network = new Derived();
  /** @type {Derived<Uint32Array[]>} By symbol. */ #weights = new Derived();
  /** @type {Derived<string[][]>} By length. */ #shortNames = new Derived();
  /** @type {Omit<Recipe, "variant"> | undefined} The last source that could be read. */
  #goodSource;

  tape = new Tape();
  /** Whether the form that the document asks for is still being sought. */
  isSearching = false;
  /** @type {Automaton | undefined} As it was given. */
  typed;
  /** @type {Automaton | undefined} In the chosen form. */
  automaton;
  /**
   * Present only while the document gives a network, so no job can be about an older one.
   * @type {Recipe | undefined}
   */
  recipe;

  /**
   * @param {SmallEngine | FullEngine} engine
   * @param {LabDocument} document
   * @param {FoundForm} [smallest]
   */
  derive(engine, document, smallest) {
    const { source, plus, alphabet, variant, gain, sigmoid } = document;
    const typed = (this.typed = this.#read(engine, { source, plus, alphabet }));
    const found = variant === "smallest" && typed ? (smallest ?? {}) : undefined;
    this.isSearching = Boolean(found && !found.isFinal && !this.#attempt.error);
    const form = this.#form.update([typed, variant, found?.text, found?.error], () => {
      if (found?.error) throw found.error;
      if (found?.text) return engine.features?.readSource({ source: found.text, alphabet: "" });
      return variant === "typed" || variant === "smallest" ? undefined : typed?.inForm(variant);
    });
    const automaton = (this.automaton = form ?? typed);
    this.#facts.update([automaton], () => factsOf(automaton, typed));
    this.#draw(engine, document, form);

    const encoded = this.#encoded.update([automaton], () => automaton?.encode());
    const network = this.#network.update([encoded, gain, sigmoid], () => encoded?.with({ gain, sigmoid }));
    // Other jobs get the form that was found, and need not search for it again.
    const given =
      variant === "smallest"
        ? { source: found?.text ?? source, variant: /** @type {const} */ ("typed") }
        : { source, variant };
    this.recipe = network && !this.isStale ? { plus, alphabet, ...given } : undefined;
    this.tape.derive(automaton, network, document);
  }

  /**
   * While the text is wrong, the last automaton that could be read stands in.
   * @param {SmallEngine | FullEngine} engine
   * @param {Omit<Recipe, "variant">} wanted
   */
  #read(engine, wanted) {
    const read = (/** @type {typeof wanted} */ text) =>
      engine.features?.readSource(text) ?? engine.core.Automaton.fromPlainExpression(text.source, text.plus);
    const attempt = this.#attempt.update([engine.core, ...Object.values(wanted)], () =>
      wanted.source.trim() ? read(wanted) : undefined,
    );
    if (!this.#attempt.error) this.#goodSource = attempt && wanted;
    const fallback = this.#attempt.error && this.#goodSource;
    return this.#lastGood.update([engine.core, fallback], () => fallback && read(fallback)) ?? attempt;
  }

  /**
   * @param {SmallEngine | FullEngine} engine
   * @param {LabDocument} document
   * @param {Automaton | undefined} form
   */
  #draw(engine, document, form) {
    const { typed, automaton } = this;
    const keys = [automaton, document.positions, document.positionsFor, document.layouts];
    const placed = this.#placed.update(keys, () => {
      if (!typed || !automaton) return undefined;
      const hasOwnNames = () =>
        Boolean(engine.features?.core.Automaton.formatOf(this.#goodSource?.source ?? ""));
      const { positions, isWhole } = layoutFor(document, typed, form, hasOwnNames);
      const coordinates = isWhole ? automaton.positions.fill(NaN) : automaton.positions;
      const byName = new Map(positions.map(([name, ...point]) => [name, point]));
      if (byName.size)
        this.states.forEach((name, state) => coordinates.set(byName.get(name) ?? [], 2 * state));
      return automaton.withPositions(coordinates);
    });
    this.#diagram.update([placed], () =>
      placed && placed.drawnSize <= MOST_DRAWN_STATES ? placed.diagram() : undefined,
    );
  }

  /** What keeps the document from giving a network, unless its source is just blank. */
  get problem() {
    return this.#attempt.error ?? this.#form.error ?? this.#encoded.error;
  }
  /** Whether it is the text that is wrong, and not just the chosen form that cannot be made. */
  get isUnreadable() {
    return Boolean(this.#attempt.error);
  }
  /** Whether the automaton on screen is another one than the document asks for. */
  get isStale() {
    return this.isSearching || Boolean(this.#attempt.error ?? this.#form.error);
  }
  get isBlank() {
    return !this.typed && !this.problem;
  }
  get states() {
    return this.#facts.value?.states ?? [];
  }
  get alphabet() {
    return this.#facts.value?.alphabet ?? [];
  }
  get notices() {
    return this.#facts.value?.notices ?? [];
  }
  get emptySign() {
    return this.#facts.value?.emptySign ?? "λ";
  }
  get hasEmptyMoves() {
    return this.#facts.value?.hasEmptyMoves ?? false;
  }
  get moves() {
    return this.#moves.update([this.automaton], () => this.automaton?.moves) ?? new Uint32Array();
  }
  get diagram() {
    return this.#diagram.value;
  }
  get network() {
    return this.#network.value;
  }

  /** The states of the minimal DFA, if the automaton is small enough to tell at once. */
  get smallDfaSize() {
    const { typed, alphabet } = this;
    const isSmall =
      typed &&
      typed.size <= MOST_STATES_DETERMINISED_AT_ONCE &&
      alphabet.length <= MOST_SYMBOLS_DETERMINISED_AT_ONCE;
    return this.#smallDfaSize.update([typed], () =>
      isSmall ? using(typed.inForm("dfa"), (dfa) => dfa.size) : undefined,
    );
  }

  /**
   * The states' names in about this many characters at most.
   * @param {number} length
   */
  namesWithin(length) {
    const { automaton } = this;
    if (!automaton || length >= (this.#facts.value?.longestName ?? 0)) return this.states;
    const byLength = this.#shortNames.update([automaton], () => []) ?? [];
    return (byLength[length] ??= automaton.shortNames(length));
  }

  /**
   * The non-zero weights on a symbol, as pairs of unit and source.
   * @param {number | undefined} symbol
   */
  weights(symbol) {
    const encoded = this.#encoded.value;
    if (!encoded || symbol === undefined || symbol >= this.alphabet.length) return new Uint32Array();
    const bySymbol = this.#weights.update([encoded], () => []) ?? [];
    return (bySymbol[symbol] ??= encoded.weights(symbol));
  }

  /** Makes sure that the automaton of one document never stands in for that of the next. */
  forgetLastGood() {
    this.#goodSource = undefined;
  }

  /** Frees the core's memory. */
  clear() {
    const parts = [this.#attempt, this.#lastGood, this.#form, this.#placed, this.#encoded, this.#network];
    for (const part of [...parts, this.tape]) part.clear();
    this.typed = this.automaton = this.recipe = undefined;
  }
}

/**
 * What the views ask about often, copied out of the core once.
 * @param {Automaton | undefined} automaton
 * @param {Automaton | undefined} typed
 */
function factsOf(automaton, typed) {
  if (!automaton || !typed) return undefined;
  const { states, alphabet, hasEmptyMoves } = automaton;
  const longestName = states.reduce((longest, name) => Math.max(longest, name.length), 0);
  return { states, alphabet, hasEmptyMoves, longestName, notices: typed.notices, emptySign: typed.emptySign };
}
