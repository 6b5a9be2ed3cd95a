/** @import { Network, Wiring } from "#core" */
/** @import { Moment } from "../../../engine/tape.js" */
/** @import { FullSession } from "../../../session.js" */
import { Derived } from "../../../engine/derived.js";
import { failure } from "../../../engine/errors.js";
import { isOn } from "../../../ui/neuron.js";
import { counted, shortened, visible } from "../../../ui/phrases.js";
import { ARCHITECTURES } from "../architecture.js";

/** The page encodes the automaton again at every keystroke. */
const MOST_UNITS = 200;
/** Symbols times the size of a step. */
const MOST_READING_WORK = 2e8;

/** The first-order network of the automaton on screen, and its steps over the tape's word. */
export class FirstOrder {
  /** @type {Derived<{ units: number, weights: number }[]>} In the order of `ARCHITECTURES`. */
  #sizes = new Derived();
  /** @type {Derived<Network>} */ #network = new Derived();
  /** @type {Derived<Wiring>} */ #wiring = new Derived();
  /** @type {Derived<Float64Array>} */ #levels = new Derived();
  /** @type {string[]} */ #states = [];
  /** @type {string[]} */ #alphabet = [];

  /** @param {FullSession} session */
  follow({ model, document: { architecture }, isFirstOrder }) {
    const automaton = isFirstOrder && model.network ? model.automaton : undefined;
    this.#sizes.update(
      [automaton],
      () => automaton && ARCHITECTURES.map(([kind]) => automaton.networkSize(kind)),
    );
    const network = this.#network.update([automaton, architecture], () => {
      const units = automaton?.networkSize(architecture).units ?? 0;
      if (units <= MOST_UNITS) return automaton?.encode({ architecture });
      throw failure(
        "limit",
        `This network has ${counted(units, "unit")}, and the page runs up to ${MOST_UNITS}. ` +
          "Export can still save it, up to 1,024.",
      );
    });
    this.#wiring.update([network], () => network?.wiring);
    const { symbols } = model.tape;
    this.#states = model.states;
    this.#alphabet = model.alphabet;
    this.#levels.update([network, model.tape.word], () => {
      const longest = Math.floor(MOST_READING_WORK / (network?.stepSize ?? 1));
      if (symbols.length <= longest)
        return network?.levels(Array.from(symbols, (symbol) => model.alphabet[symbol]));
      throw failure(
        "limit",
        `The word has ${counted(symbols.length, "symbol")}; ` +
          `with this network the page reads up to ${longest.toLocaleString("en")}.`,
      );
    });
  }

  get network() {
    return this.#network.value;
  }
  get sizes() {
    return this.#sizes.value;
  }
  get problem() {
    return this.#network.error ?? this.#levels.error;
  }
  get wiring() {
    return this.#wiring.value ?? { entries: [], sources: [] };
  }
  /** The entries, the clock and y. */
  get units() {
    return this.wiring.entries.length + 2;
  }
  /** Every unit's level at every step. */
  get levels() {
    return this.#levels.value;
  }

  /** @param {number} step */
  levelsAt(step) {
    return this.levels?.subarray(step * this.units, (step + 1) * this.units);
  }

  /** @param {Moment} moment */
  answersAt({ step, automatonAccepts }) {
    const output = this.levelsAt(step)?.at(-1);
    return output === undefined ? undefined : { output, accepted: isOn(output), automatonAccepts };
  }

  /**
   * @param {number} unit
   * @param {number} length Of each of its two parts, at most.
   */
  unitName(unit, length) {
    const entry = this.wiring.entries.at(unit);
    if (!entry) return unit === this.units - 1 ? "y" : "clock";
    const [state, symbol] = entry;
    const stateName = shortened(this.#states[state], length);
    return `${stateName}·${shortened(visible(this.#alphabet[symbol]), length)}`;
  }

  clear() {
    this.#network.clear();
  }
}
