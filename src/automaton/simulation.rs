//! The forward simulation preorder: `q` simulates `p` if it can answer each of `p`'s moves with a
//! move to a state that simulates the target, and accepts whenever `p` does.

use super::{Groups, Nfa, State};
use fixedbitset::FixedBitSet;
use std::collections::VecDeque;

/// The preorder takes n² bits and more than quadratic time; past these it is not attempted.
const MOST_STATES: usize = 4_000;
const MOST_WORK: usize = 100_000_000;

/// For each state, the states that simulate it, or `None` if that is too expensive to compute.
/// `nfa` has no empty moves and no useless states, and `reversed` is its reversal.
pub(super) fn simulators(nfa: &Nfa, reversed: &Nfa, symbols: usize) -> Option<Vec<FixedBitSet>> {
    let states = nfa.len();
    if states > MOST_STATES {
        return None;
    }
    let set_of = |keep: &dyn Fn(usize) -> bool| {
        let mut set = FixedBitSet::with_capacity(states);
        set.extend((0..states).filter(|&state| keep(state)));
        set
    };
    let all = set_of(&|_| true);
    let accepting = set_of(&|state| nfa.accepting[state]);
    // These begin with all that acceptance allows, and shrink to the greatest fixed point.
    let candidates = |&accepts: &bool| if accepts { accepting.clone() } else { all.clone() };
    let mut simulators: Vec<_> = nfa.accepting.iter().map(candidates).collect();

    let by_symbol = Groups::new(symbols, nfa.moves().iter().map(|m| (m.symbol, *m)));
    let (nearest_acceptance_first, _) = reversed.breadth_first();
    let mut pending: VecDeque<State> = nearest_acceptance_first.into();
    let mut queued = vec![true; states];
    let mut can_answer = FixedBitSet::with_capacity(states);
    let mut work = 0;
    while let Some(target) = pending.pop_front() {
        queued[target] = false;
        for entering in reversed.moves_from(target).chunk_by(|a, b| a.symbol == b.symbol) {
            let answers = by_symbol.get(entering[0].symbol);
            can_answer.clear();
            let simulates_target = &simulators[target];
            for m in answers {
                if simulates_target[m.to.index()] {
                    can_answer.insert(m.from.index());
                }
            }
            for source in entering.iter().map(|m| m.to) {
                if !simulators[source].is_subset(&can_answer) {
                    simulators[source].intersect_with(&can_answer);
                    if !queued[source] {
                        queued[source] = true;
                        pending.push_back(source);
                    }
                }
            }
            let words_per_set = 1 + states / u64::BITS as usize;
            work += answers.len() + entering.len() * words_per_set;
            if work > MOST_WORK {
                return None;
            }
        }
    }
    Some(simulators)
}
