//! A local search for NFAs that are too large for the exact one: it takes a few states out, and has
//! the exact search build that part anew with one state fewer.

use super::budget::{Budget, Budgeted};
use super::exact_search::nfa_within;
use super::language::Language;
use super::partial::Choice;
use super::prune::{pruned, trimmed};
use super::small_nfa::SmallNfa;
use crate::automaton::{Nfa, State};
use crate::random::Random;

// On random NFAs of 12 to 22 states, taking up to 2 or 8 states gave larger results than these did,
// and so did a third of the operations, or three times as many.
const MOST_TAKEN: usize = 4;
const OPERATIONS_PER_TRY: u64 = 1_000_000;

/// Makes `best` smaller until it has `enough` states or the budget ends.
pub(super) fn shrink(
    best: &mut Nfa,
    language: &Language,
    enough: usize,
    budget: &mut Budget,
) -> Budgeted<()> {
    let mut random = Random::new(1);
    // The exact search keeps the moves that it is given, so needless ones would constrain it.
    let mut lean = trimmed(&pruned(best, language.symbols, budget));
    loop {
        if lean.len() < best.len() {
            *best = lean.clone();
        }
        if best.len() <= enough || lean.len() > super::MOST_STATES {
            return Ok(());
        }
        budget.spend(cost_of_preparing(&lean))?;
        let rest = without_some_states(&lean, 1 + random.below(MOST_TAKEN), &mut random);
        let Some(rest) = SmallNfa::of(&rest, language.symbols) else { return Ok(()) };
        let given: Vec<Choice> = rest.facts().into_iter().map(Choice::Fact).collect();
        let search = |part: &mut Budget| nfa_within(language, lean.len() - 1, &given, part);
        if let Ok(Some(found)) = budget.with_at_most(OPERATIONS_PER_TRY, search) {
            lean = trimmed(&pruned(&found.to_nfa(), language.symbols, budget));
        }
    }
}

/// The operations that a try takes before its search begins.
fn cost_of_preparing(nfa: &Nfa) -> usize {
    1_000 + 64 * nfa.moves().len()
}

fn without_some_states(nfa: &Nfa, count: usize, random: &mut Random) -> Nfa {
    let mut kept: Vec<State> = nfa.states().collect();
    for _ in 0..count.min(kept.len()) {
        kept.swap_remove(random.below(kept.len()));
    }
    let mut image = vec![None; nfa.len()];
    for (new, old) in State::zip(kept) {
        image[old] = Some(new);
    }
    nfa.mapped(&image)
}
