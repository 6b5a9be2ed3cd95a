//! The canonical residual automaton of Denis, Lemay and Terlutte, and its mirror image: one state for
//! each prime row of the table, or for each prime column. Either may be exponentially smaller than the DFA.

use super::budget::{Budget, Budgeted};
use super::language::{Language, Rows};
use super::small_nfa::{MOST_STATES, SmallNfa};
use crate::automaton::{Move, Nfa, State, Symbol};

/// Puts either in place of `best`, if it has fewer states.
pub(super) fn improve(best: &mut Nfa, language: &Language, budget: &mut Budget) -> Budgeted<()> {
    let table = language.table;
    // The primes of a table that was cut may be too few, and only a small NFA can be checked for that.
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
            let mut above = language.no_rows();
            above.extend(
                (0..table.rows.len()).filter(|&row| table.rows[prime].is_subset(&table.rows[row])),
            );
            sets.push(above);
        }
        adopt(best, nfa_of(language, &sets, budget)?, language, budget)?;
    }
    Ok(())
}

fn adopt(best: &mut Nfa, candidate: Nfa, language: &Language, budget: &mut Budget) -> Budgeted<()> {
    let has_every_word = match SmallNfa::of(&candidate, language.symbols) {
        Some(small) if !language.table.is_whole => {
            small.missed_words(language.dfa, 1, budget)?.is_empty()
        }
        _ => language.table.is_whole,
    };
    if has_every_word {
        *best = candidate;
    }
    Ok(())
}

/// The NFA in which each state accepts what all its rows accept, with every move that keeps to that.
fn nfa_of(language: &Language, sets: &[Rows], budget: &mut Budget) -> Budgeted<Nfa> {
    let mut moves = Vec::new();
    for (from, rows) in State::zip(sets) {
        for symbol in Symbol::all(language.symbols) {
            budget.spend(rows.len() + sets.len() * (16 + rows.len() / 64))?;
            let Some(after) = language.after(rows, symbol) else { continue };
            let targets = State::zip(sets).filter(|(_, target)| after.is_subset(target));
            moves.extend(targets.map(|(to, _)| Move { from, symbol, to }));
        }
    }
    let start = State::zip(sets).filter(|(_, rows)| rows[0]).map(|(state, _)| state).collect();
    let accepting = sets.iter().map(|rows| rows.is_subset(&language.accepting)).collect();
    Ok(Nfa::new(start, accepting, moves))
}
