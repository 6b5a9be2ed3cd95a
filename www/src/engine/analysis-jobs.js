// What a worker finds out about the automaton on screen.
/** @import { EncodeOptions, GainMap, Network } from "#core" */
/** @import { Recipe } from "./recipe.js" */
import { Automaton } from "#core";
import { using } from "./derived.js";
import { choicesOf } from "./recipe.js";

/** Each partial result redraws the plots, so a quick search sends none and a slow one a few each second. */
const REDRAW_PAUSE_MS = 100;

/** @param {Omit<Recipe, "variant">} text */
export const readSource = (text) => Automaton.fromSource(text.source, choicesOf(text));

/**
 * @template T
 * @param {Recipe} recipe
 * @param {(automaton: Automaton) => T} use
 */
export function withAutomaton({ variant, ...text }, use) {
  return using(readSource(text), (typed) =>
    variant === "typed" ? use(typed) : using(typed.inForm(variant), use),
  );
}

/**
 * @template T
 * @param {Recipe & EncodeOptions} input
 * @param {(network: Network, automaton: Automaton) => T} use
 */
function withNetwork(input, use) {
  const { gain, sigmoid } = input;
  return withAutomaton(input, (automaton) =>
    using(automaton.encode({ gain, sigmoid }), (network) => use(network, automaton)),
  );
}

/**
 * @param {Automaton} automaton
 * @param {number} gain
 * @param {string[]} symbols
 */
const counterexample = (automaton, gain, symbols) => ({
  gain,
  length: symbols.length,
  word: automaton.writeWord(symbols),
});

export const analysisJobs = {
  /** @param {Recipe} input */
  dfaSize: (input) => withAutomaton({ ...input, variant: "dfa" }, (dfa) => dfa.size),

  /**
   * @param {Recipe & EncodeOptions} input
   * @param {(news: number | GainMap) => void} report
   */
  gainMap: (input, report) =>
    withNetwork(input, (network) => {
      let reportedAt = performance.now();
      return network.gainMap((share, soFar) => {
        report(share);
        if (performance.now() - reportedAt < REDRAW_PAUSE_MS) return;
        reportedAt = performance.now();
        report(soFar);
      });
    }),

  /** @param {Recipe & EncodeOptions} input */
  verify: (input) =>
    withNetwork(input, (network, automaton) => {
      const { verdict, word } = network.verify();
      return { verdict, counterexample: word && counterexample(automaton, network.gain, word) };
    }),

  /** @param {Recipe & EncodeOptions} input Its gain is one that is known to fail. */
  visibleFailure: (input) =>
    withNetwork(input, (network, automaton) => {
      const failure = network.visibleFailure(network.gain);
      return failure && counterexample(automaton, failure.gain, failure.word);
    }),

  /** @param {Recipe & { other: string }} input */
  compare: (input) =>
    withAutomaton(input, (first) =>
      withAutomaton({ ...input, source: input.other, variant: "typed" }, (second) => ({
        difference: first.compare(second),
        notices: second.notices,
      })),
    ),
};
