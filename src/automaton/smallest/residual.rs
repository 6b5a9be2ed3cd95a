//! The canonical residual automaton of Denis, Lemay and Terlutte, and its mirror image: one state
//! for each prime row of the table, or for each prime column. Either may be exponentially smaller
//! than the DFA.

use super::bit_sets::set_where;
use super::budget::{Budget, Budgeted, WORD_BITS};
use super::language::{Language, Rows};
use super::small_nfa::{MOST_STATES, SmallNfa};
use crate::automaton::{Move, Nfa, State, Symbol};

/// Puts either in place of `best`, if it has fewer states.
pub(super) fn improve(best: &mut Nfa, language: &Language, budget: &mut Budget) -> Budgeted<()> {
    let table = language.table;
    // A table that was cut may have too few primes, and only a small NFA can be checked for that.
    let can_use = |primes: &[usize], best: &Nfa| {
        primes.len() < best.len() && (table.is_whole || primes.len() <= MOST_STATES)
    };
    if can_use(&table.prime_columns, best) {
        let sets: Vec<Rows> =
            table.prime_columns.iter().map(|&prime| table.columns[prime].clone()).collect();
        adopt(best, nfa_of(language, &sets, budget)?, language, budget)?;
    }
    if can_use(&table.prime_rows, best) {
        let mut sets = Vec::new();
        for &prime in &table.prime_rows {
            budget.spend(4 * table.rows.len())?;
            let includes_prime = |row: usize| table.rows[prime].is_subset(&table.rows[row]);
            sets.push(set_where(table.rows.len(), includes_prime));
        }
        adopt(best, nfa_of(language, &sets, budget)?, language, budget)?;
    }
    Ok(())
}

/// Puts `candidate` in place of `best`, if it is known to accept the whole language.
fn adopt(best: &mut Nfa, candidate: Nfa, language: &Language, budget: &mut Budget) -> Budgeted<()> {
    let has_every_word = if language.table.is_whole {
        true
    } else if let Some(small) = SmallNfa::of(&candidate, language.symbols) {
        small.missed_words(language.dfa, 1, budget)?.is_empty()
    } else {
        false
    };
    if has_every_word {
        *best = candidate;
    }
    Ok(())
}

/// The NFA with a state for each set of rows, which accepts only what all those rows accept. It has
/// every move that keeps to that.
fn nfa_of(language: &Language, sets: &[Rows], budget: &mut Budget) -> Budgeted<Nfa> {
    let mut moves = Vec::new();
    for (from, rows) in State::zip(sets) {
        for symbol in Symbol::all(language.symbols) {
            budget.spend(rows.len() + sets.len() * (16 + rows.len() / WORD_BITS))?;
            let Some(after) = language.after(rows, symbol) else { continue };
            let targets = State::zip(sets).filter(|(_, target)| after.is_subset(target));
            moves.extend(targets.map(|(to, _)| Move { from, symbol, to }));
        }
    }
    let start = State::zip(sets).filter(|(_, rows)| rows[0]).map(|(state, _)| state).collect();
    let accepting = sets.iter().map(|rows| rows.is_subset(&language.accepting)).collect();
    Ok(Nfa::new(start, accepting, moves))
}
