import init, { Automaton } from "../../pkg/neuromata.js";
import { paper } from "../inputs.js";
import { timed } from "./timing.js";

/** For each k, the milliseconds for the minimal DFA of Lₖ and for comparing that with the NFA. */
export async function measure(ks) {
  await init();
  const rows = [];
  for (const k of ks) {
    const nfa = Automaton.fromRegex(paper(k));
    const dfa = nfa.minimalDfa();
    // Written another way and reduced no further, so that the two have little in common.
    const other = Automaton.fromRegex(`0(0|1)*0(0|1){${k}}|1(0*1)+(0|1){${k}}`);
    if (nfa.distinguish(other)) throw new Error("The two expressions differ.");
    const plain = (automaton) => ({
      states: automaton.size,
      moves: [...automaton.moves],
      accepting: automaton.states.map((_, state) => automaton.acceptingStates.includes(state)),
    });
    rows.push({
      size: dfa.size,
      nfas: [nfa, other].map(plain),
      times: [await timed(() => nfa.minimalDfa()), await timed(() => nfa.distinguish(other))],
    });
  }
  return rows;
}
