//! Takes from a small NFA what its language does not need. Each change is checked exactly, and
//! needs no DFA. Where the budget runs out, the changes so far stay.

use super::budget::{Budget, Budgeted};
use super::small_nfa::{Fact, SmallNfa, bit};
use crate::automaton::{Nfa, State, useful_states};
use std::cmp::{Ordering, Reverse};

/// Drops the start states, moves and accepting marks that no word needs. Moves into the widest
/// fan-in go first, as that decides the network's gain.
fn drop_needless_facts(nfa: &mut SmallNfa, budget: &mut Budget) -> Budgeted<()> {
    let reference = nfa.to_nfa();
    let mut facts = nfa.facts();
    facts.sort_by_cached_key(|&fact| match fact {
        Fact::Start(_) => Reverse(u32::MAX),
        Fact::Move { symbol, to, .. } => Reverse(nfa.step_back(bit(to), symbol).count_ones()),
        Fact::Accepting(_) => Reverse(0),
    });
    for fact in facts {
        budget.spend(64 + nfa.states * nfa.symbols)?;
        let mut without = nfa.clone();
        without.remove(fact);
        if without.missed_words(&reference, 1, budget)?.is_empty() {
            *nfa = without;
        }
    }
    Ok(())
}

/// Merges any two states whose merging adds no word. Simulation sees only some such pairs.
pub(super) fn merge_states(nfa: &mut Nfa, symbols: usize, budget: &mut Budget) -> Budgeted<()> {
    let Some(original) = SmallNfa::of(nfa, symbols) else { return Ok(()) };
    // From the last state down, so that a merge renumbers none that is still to be tried.
    for gone in nfa.states().rev() {
        for kept in State::all(gone.index()) {
            budget.spend(256 + 32 * nfa.moves().len())?;
            let image = nfa.states().map(|state| match state.cmp(&gone) {
                Ordering::Less => Some(state),
                Ordering::Equal => Some(kept),
                Ordering::Greater => Some(State::new(state.index() - 1)),
            });
            let merged = nfa.mapped(&image.collect::<Vec<_>>());
            if original.missed_words(&merged, 1, budget)?.is_empty() {
                *nfa = merged;
                break;
            }
        }
    }
    Ok(())
}

/// The same states and language, with no fact that is not needed. An NFA too large to check stays
/// as it is.
pub(super) fn pruned(nfa: &Nfa, symbols: usize, budget: &mut Budget) -> Nfa {
    if nfa.is_deterministic() {
        // Each of its moves is the only way for some word.
        return nfa.clone();
    }
    let Some(mut small) = SmallNfa::of(nfa, symbols) else { return nfa.clone() };
    let _ = drop_needless_facts(&mut small, budget);
    small.to_nfa()
}

/// The NFA without its useless states.
pub(super) fn trimmed(nfa: &Nfa) -> Nfa {
    nfa.mapped(&useful_states(nfa))
}
