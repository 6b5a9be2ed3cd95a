//! The forward simulation preorder: `q` simulates `p` if it can answer each of `p`'s moves with a
//! move to a state that simulates the target, and accepts whenever `p` does.

use super::{Nfa, State};
use fixedbitset::FixedBitSet;
use std::collections::VecDeque;

/// The preorder takes n² bits and more than quadratic time; past these it is not attempted.
const MOST_STATES: usize = 4_000;
const MOST_WORK: usize = 100_000_000;

/// For each state, the states that simulate it, or `None` if that is too dear to compute.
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
    let (all, accepting) = (set_of(&|_| true), set_of(&|state| nfa.accepting[state]));
    let mut above: Vec<_> = nfa
        .accepting
        .iter()
        .map(|&accepts| if accepts { &accepting } else { &all }.clone())
        .collect();

    let by_symbol = super::Groups::new(symbols, nfa.moves().iter().map(|m| (m.symbol, *m)));
    let mut pending: VecDeque<State> = reversed.breadth_first().0.into();
    let mut queued = vec![true; states];
    let mut can_answer = FixedBitSet::with_capacity(states);
    let mut work = 0;
    while let Some(target) = pending.pop_front() {
        queued[target] = false;
        for entering in reversed.moves_from(target).chunk_by(|a, b| a.symbol == b.symbol) {
            let answers = by_symbol.get(entering[0].symbol);
            can_answer.clear();
            let at_least_target = &above[target];
            can_answer.extend(
                answers.iter().filter(|m| at_least_target[m.to.index()]).map(|m| m.from.index()),
            );
            for source in entering.iter().map(|m| m.to) {
                if !above[source].is_subset(&can_answer) {
                    above[source].intersect_with(&can_answer);
                    if !std::mem::replace(&mut queued[source], true) {
                        pending.push_back(source);
                    }
                }
            }
            work += answers.len() + entering.len() * (1 + states / 64);
            if work > MOST_WORK {
                return None;
            }
        }
    }
    Some(above)
}
