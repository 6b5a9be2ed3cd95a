//! The canonical residual automaton of Denis, Lemay and Terlutte, and its mirror image: one state for
//! each prime row of the table, or for each prime column. Either may be exponentially smaller than the DFA.

use super::budget::{Budget, Budgeted};
use super::language::{Language, Rows};
use crate::automaton::{Move, Nfa, State, Symbol};

/// The smaller of the two, if the table is whole and it has fewer than `states` states.
pub(super) fn residual_nfa(
    language: &Language,
    states: usize,
    budget: &mut Budget,
) -> Budgeted<Option<Nfa>> {
    let table = language.table;
    let (rows, columns) = (&table.prime_rows, &table.prime_columns);
    if !table.is_whole || rows.len().min(columns.len()) >= states {
        return Ok(None);
    }
    let mut sets: Vec<Rows> = Vec::new();
    if rows.len() <= columns.len() {
        for &prime in rows {
            budget.spend(4 * table.rows.len())?;
            let mut above = language.no_rows();
            above.extend(
                (0..table.rows.len()).filter(|&row| table.rows[prime].is_subset(&table.rows[row])),
            );
            sets.push(above);
        }
    } else {
        sets.extend(columns.iter().map(|&prime| table.columns[prime].clone()));
    }
    nfa_of(language, &sets, budget).map(Some)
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
