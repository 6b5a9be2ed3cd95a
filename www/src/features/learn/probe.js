/** @import { Stage } from "#core" */
/** @import { Result } from "./training.js" */
import { Network } from "#core";
import { Derived } from "../../engine/derived.js";
import { Playback } from "../../ui/playback.js";
import { Portrayal } from "../inspect/portrayal.js";

/** One of a finished run's networks, reading a word beside the machine that was learned. */
export class Probe {
  /** Whether it is on screen, in place of the training's replay. */
  isOpen = false;
  /** @type {Stage | undefined} */
  stage;
  /** @type {Result | undefined} */ #result;
  /** @type {string | undefined} */ #word;
  /** @type {Derived<Network>} */ #network = new Derived();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.portrayal = new Portrayal(new Playback(changed), (word, step) => {
      this.#word = word;
      this.#update(step);
    });
  }

  /**
   * @param {Result} result
   * @param {Stage} [stage] By default the one that was shown last, or else the last one.
   */
  open(result, stage = this.stage ?? result.stage) {
    Object.assign(this, { isOpen: true, stage });
    this.#result = result;
    this.#update();
  }

  close() {
    this.isOpen = false;
    this.portrayal.playback.pause();
  }

  /** Forgets the run, and frees the core's memory. */
  clear() {
    this.close();
    this.stage = this.#result = this.#word = undefined;
    this.portrayal.clear();
    this.#network.clear();
  }

  #update(step = this.portrayal.playback.step) {
    const result = this.#result;
    const bytes = result?.networks.find(({ stage }) => stage === this.stage)?.bytes;
    const network = this.#network.update([bytes], () => bytes && Network.load(bytes));
    if (!result || !network) return;
    const symbols = { alphabet: network.alphabet, classes: network.classes, isAcceptor: result.hasVerdicts };
    this.portrayal.playback.pause();
    this.portrayal.update({ network, symbols, machine: result.learned, word: this.#word, step });
    this.changed();
  }
}
