//! The lines of a table, its rows or its columns, are the sets of states that words lead to,
//! forwards or backwards. Small sets are followed first: they give the lines with few marks, which
//! matter most if the table is cut.

use super::bit_sets::set_where;
use super::budget::Budget;
use crate::automaton::{Nfa, Paths, State, Subsets, Symbol};
use fixedbitset::FixedBitSet;
use hashbrown::HashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// With a large alphabet, the sets that wait could take far more memory than those that are kept.
const MOST_MET_PER_KEPT: usize = 8;

/// Sets of states, none of them empty, each with a word that leads to it.
pub(super) struct Lines<Set> {
    pub sets: Vec<Set>,
    /// Node i is the word of set i.
    pub words: Paths,
    /// Whether these are all the sets that words lead to.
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
        let number = subsets.number(set);
        let mut successors = Vec::new();
        subsets.expand(number, &mut successors).ok()?;
        Some(successors.iter().map(|&next| subsets.members(next).to_vec()).collect())
    })
}

/// The operations that it takes to find where each symbol leads from a set.
pub(super) fn cost_of_expanding(nfa: &Nfa, set: &[State], symbols: usize) -> usize {
    let moves: usize = set.iter().map(|&state| nfa.moves_from(state).len()).sum();
    32 * symbols + 4 * (set.len() + moves)
}

/// For suffixes, the states of a DFA that accept them. Such a set often holds half of all states,
/// and so is kept as bits. The words are written backwards.
pub(super) fn accepting_sets(
    dfa: &Nfa,
    symbols: usize,
    most: usize,
    budget: &mut Budget,
) -> Lines<FixedBitSet> {
    let accepting = set_where(dfa.len(), |state| dfa.accepting[state]);
    let cost_per_set = dfa.moves().len() + symbols * (64 + dfa.len() / 16);
    let predecessors = |set: &FixedBitSet| {
        budget.spend(cost_per_set).ok()?;
        let mut before = vec![FixedBitSet::with_capacity(dfa.len()); symbols];
        for m in dfa.moves() {
            before[m.symbol].set(m.from.index(), set[m.to.index()]);
        }
        Some(before)
    };
    smallest_first(accepting, |set| set.count_ones(..), most, predecessors)
}

/// A set in the queue. They are ordered by size, and then by when they were met, which keeps the
/// words short.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting<Set> {
    size: usize,
    /// No two sets share it, so the later fields are never compared.
    met_at: usize,
    /// The node of its word's prefix, and the last symbol. `None` for the empty word.
    last_step: Option<(u32, Symbol)>,
    set: Set,
}

/// Keeps up to `most` sets. `successors` gives the set for each symbol, or `None` to stop.
fn smallest_first<Set: Clone + Ord + std::hash::Hash>(
    first: Set,
    size_of: impl Fn(&Set) -> usize,
    most: usize,
    mut successors: impl FnMut(&Set) -> Option<Vec<Set>>,
) -> Lines<Set> {
    let mut lines = Lines { sets: Vec::new(), words: Paths::default(), is_whole: false };
    let mut met: HashSet<Set> = HashSet::from([first.clone()]);
    let first = Waiting { size: size_of(&first), met_at: 0, last_step: None, set: first };
    let mut waiting = BinaryHeap::from([Reverse(first)]);
    while let Some(Reverse(Waiting { last_step, set, .. })) = waiting.pop() {
        if lines.sets.len() == most {
            return lines;
        }
        let word = match last_step {
            Some((prefix, symbol)) => lines.words.extend(prefix, symbol),
            None => 0,
        };
        let next_sets = successors(&set);
        lines.sets.push(set);
        let Some(next_sets) = next_sets else { return lines };
        for (symbol, next) in Symbol::zip(next_sets) {
            let size = size_of(&next);
            if size > 0 && met.len() < MOST_MET_PER_KEPT * most && met.insert(next.clone()) {
                let last_step = Some((word, symbol));
                waiting.push(Reverse(Waiting { size, met_at: met.len(), last_step, set: next }));
            }
        }
    }
    // Had any set been turned away, there would have been more than `most` to keep.
    lines.is_whole = true;
    lines
}
