//! The lines of a table, which are the sets of states that words lead to, forwards or backwards.
//! Small sets are followed first: they give the short lines, which matter most if the table is cut.

use super::budget::Budget;
use crate::automaton::{Nfa, Paths, State, Subsets, Symbol};
use fixedbitset::FixedBitSet;
use hashbrown::HashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Sets of states, none of them empty, each with a word that leads to it.
pub(super) struct Lines<Set> {
    pub sets: Vec<Set>,
    /// Node i is the word of set i.
    pub words: Paths,
    pub is_whole: bool,
}

/// The sets that an NFA reaches, as lists.
pub(super) fn reached_sets(
    nfa: &Nfa,
    symbols: usize,
    most: usize,
    budget: &mut Budget,
) -> Lines<Vec<State>> {
    let mut subsets = Subsets::new(nfa, symbols);
    smallest_first(nfa.start.clone(), Vec::len, most, |set| {
        budget.spend(cost_of_expanding(nfa, set, symbols)).ok()?;
        let (number, mut successors) = (subsets.number(set), Vec::new());
        subsets.expand(number, &mut successors).ok()?;
        Some(successors.iter().map(|&next| subsets.members(next).to_vec()).collect())
    })
}

/// The operations that it takes to find where each symbol leads from a set.
pub(super) fn cost_of_expanding(nfa: &Nfa, set: &[State], symbols: usize) -> usize {
    let moves: usize = set.iter().map(|&state| nfa.moves_from(state).len()).sum();
    32 * symbols + 4 * (set.len() + moves)
}

/// For suffixes, the states of a DFA that accept them. Such a set often holds half of all states, and
/// so is kept as bits. The words are written backwards.
pub(super) fn accepting_sets(
    dfa: &Nfa,
    symbols: usize,
    most: usize,
    budget: &mut Budget,
) -> Lines<FixedBitSet> {
    let mut accepting = FixedBitSet::with_capacity(dfa.len());
    accepting.extend((0..dfa.len()).filter(|&state| dfa.accepting[state]));
    smallest_first(
        accepting,
        |set| set.count_ones(..),
        most,
        |set| {
            budget.spend(dfa.moves().len() + symbols * (64 + dfa.len() / 16)).ok()?;
            let mut before = vec![FixedBitSet::with_capacity(dfa.len()); symbols];
            for m in dfa.moves() {
                before[m.symbol].set(m.from.index(), set[m.to.index()]);
            }
            Some(before)
        },
    )
}

/// `successors` gives the set for each symbol, or `None` to stop.
fn smallest_first<Set: Clone + Ord + std::hash::Hash>(
    first: Set,
    size_of: impl Fn(&Set) -> usize,
    most: usize,
    mut successors: impl FnMut(&Set) -> Option<Vec<Set>>,
) -> Lines<Set> {
    /// With a large alphabet, the sets that wait could take far more memory than those that are kept.
    const MOST_MET_PER_KEPT: usize = 8;
    let mut lines = Lines { sets: Vec::new(), words: Paths::default(), is_whole: false };
    let mut met: HashSet<Set> = HashSet::from([first.clone()]);
    // Of equal sizes, the set that was met first comes first, which keeps the words short.
    let mut waiting = BinaryHeap::from([Reverse((size_of(&first), 0, None, first))]);
    while let Some(Reverse((_, _, last_step, set))) = waiting.pop() {
        if lines.sets.len() == most {
            return lines;
        }
        let word = last_step.map_or(0, |(before, symbol)| lines.words.extend(before, symbol));
        let next_sets = successors(&set);
        lines.sets.push(set);
        let Some(next_sets) = next_sets else { return lines };
        for (symbol, next) in Symbol::zip(next_sets) {
            let size = size_of(&next);
            if size > 0 && met.len() < MOST_MET_PER_KEPT * most && met.insert(next.clone()) {
                waiting.push(Reverse((size, met.len(), Some((word, symbol)), next)));
            }
        }
    }
    // Had any set been turned away, there would have been more than `most` to keep.
    lines.is_whole = true;
    lines
}
