//! The exact search: can a partial NFA be completed to an NFA of the language?
//!
//! Every essential cell needs a state, and every word of the language needs a path. The search
//! takes the need with the fewest ways to meet it, and tries one way: first as chosen, then as
//! ruled out.

use super::budget::{Budget, Budgeted};
use super::language::Language;
use super::partial::{Choice, PartialNfa};
use super::small_nfa::{Fact, Mask, SmallNfa, members};
use crate::Symbol;

/// Missed words that are compared at each step. From 2 to 32, as many random NFAs were decided.
const WORDS_COMPARED: usize = 4;

/// An NFA of the language with at most `states` states that has the `given` choices, or `None` if
/// there is none.
pub(super) fn nfa_within(
    language: &Language,
    states: usize,
    given: &[Choice],
    budget: &mut Budget,
) -> Budgeted<Option<SmallNfa>> {
    let mut first = PartialNfa::new(language, states);
    if !first.choose(given, budget)? {
        return Ok(None);
    }
    let mut pending = vec![first];
    while let Some(mut partial) = pending.pop() {
        let Some(need) = tightest_need(&partial, language, budget)? else {
            return Ok(Some(partial.chosen));
        };
        let Some(choice) = need.first_way else { continue };
        if need.ways > 1 {
            // A copy has two tables of targets, the chosen and the possible.
            let bytes = 2 * size_of::<Mask>() * states * language.symbols;
            budget.spend(64 + bytes)?;
            budget.check_memory(pending.len() * (bytes + language.dfa.len()))?;
            let mut without = partial.clone();
            without.rule_out(choice);
            pending.push(without);
        }
        if partial.choose(&[choice], budget)? {
            pending.push(partial);
        }
    }
    Ok(None)
}

/// Something that the NFA lacks. Every completion of it makes one of `ways` choices.
#[derive(Clone, Copy)]
struct Need {
    ways: usize,
    /// `None` exactly if there are no ways.
    first_way: Option<Choice>,
}

impl Need {
    const HOPELESS: Need = Need { ways: 0, first_way: None };

    fn of(mut ways: impl Iterator<Item = Choice>) -> Need {
        match ways.next() {
            Some(first) => Need { ways: 1 + ways.count(), first_way: Some(first) },
            None => Need::HOPELESS,
        }
    }

    /// Whether the search does not branch on it.
    fn is_forced(&self) -> bool {
        self.ways <= 1
    }
}

/// The need with the fewest ways, or `None` if the NFA accepts the whole language. The cheaper
/// tests come first.
fn tightest_need(
    partial: &PartialNfa,
    language: &Language,
    budget: &mut Budget,
) -> Budgeted<Option<Need>> {
    let states = partial.chosen.states;
    let mut needs = Vec::new();
    for cell in partial.uncovered.ones() {
        budget.spend(2 * states)?;
        let need = Need::of(
            partial.states_that_can_cover(cell).map(|state| Choice::Cover { state, cell }),
        );
        if need.is_forced() {
            return Ok(Some(need));
        }
        needs.push(need);
    }
    let words = partial.chosen.missed_words(language.dfa, WORDS_COMPARED, budget)?;
    if words.is_empty() {
        return Ok(None);
    }
    for word in words {
        budget.spend(64 + 4 * word.len() * states)?;
        let need = need_of_word(partial, &word);
        if need.is_forced() {
            return Ok(Some(need));
        }
        needs.push(need);
    }
    if !partial.possible.missed_words(language.dfa, 1, budget)?.is_empty() {
        return Ok(Some(Need::HOPELESS));
    }
    Ok(needs.into_iter().min_by_key(|need| need.ways))
}

/// A path for a missed word has to leave the chosen facts somewhere. The ways are the possible
/// facts by which it can first do so and still accept, the latest in the word first.
fn need_of_word(partial: &PartialNfa, word: &[Symbol]) -> Need {
    let PartialNfa { chosen, possible, .. } = partial;
    let distinct = partial.distinct_states();
    let mut can_accept: Vec<Mask> = vec![possible.accepting; word.len() + 1];
    for (position, &symbol) in word.iter().enumerate().rev() {
        can_accept[position] = possible.step_back(can_accept[position + 1], symbol);
    }

    let mut reached = chosen.start;
    let new_starts = possible.start & can_accept[0] & distinct & !reached;
    let mut ways: Vec<Fact> = members(new_starts).map(Fact::Start).collect();
    for (position, &symbol) in word.iter().enumerate() {
        let next = chosen.step(reached, symbol);
        let new_targets = can_accept[position + 1] & distinct & !next;
        for from in members(reached) {
            for to in members(possible.targets(from, symbol) & new_targets) {
                let fact = Fact::Move { from, symbol, to };
                if !ways.contains(&fact) {
                    ways.push(fact);
                }
            }
        }
        reached = next;
    }
    ways.extend(members(reached & possible.accepting).map(Fact::Accepting));
    Need::of(ways.into_iter().rev().map(Choice::Fact))
}
