/** @import { Automaton, EncodeOptions, Network } from "../../../pkg/neuromata.js" */
/** @import { Recipe } from "../state/recipe.js" */
import { using } from "../state/derived.js";
import { withAutomaton } from "../state/recipe.js";

/** @param {import("../engine.js").Core["Automaton"]} Automaton */
export function analysisJobs(Automaton) {
  /**
   * @template T
   * @param {Recipe & EncodeOptions} input
   * @param {(network: Network, automaton: Automaton) => T} use
   */
  const withNetwork = (input, use) =>
    withAutomaton(Automaton, input, (automaton) =>
      using(automaton.encode(input), (network) => use(network, automaton)),
    );

  return {
    /** @param {Recipe} input */
    dfaSize: (input) =>
      withAutomaton(Automaton, input, (automaton) => using(automaton.minimalDfa(), (dfa) => dfa.size)),

    /**
     * @param {Recipe & EncodeOptions} input
     * @param {(share: number) => void} report
     */
    gainMap: (input, report) => withNetwork(input, (network) => network.gainMap(report)),

    /** @param {Recipe & EncodeOptions} input */
    verify: (input) =>
      withNetwork(input, (network, automaton) => {
        const { verdict, word } = network.verify();
        return { verdict, gain: network.gain, length: word?.length, word: word && automaton.writeWord(word) };
      }),

    /** @param {Recipe & { other: string }} input */
    compare: (input) =>
      withAutomaton(Automaton, input, (first) =>
        using(Automaton.fromSource(input.other, input), (second) => {
          const word = first.distinguish(second);
          if (!word) return { equal: true };
          const symbols = new Set(first.alphabet);
          const readable = word.every((symbol) => symbols.has(symbol));
          return {
            equal: false,
            readable,
            inFirst: readable && first.accepts(word),
            word: (readable ? first : second).writeWord(word),
          };
        }),
      ),
  };
}
