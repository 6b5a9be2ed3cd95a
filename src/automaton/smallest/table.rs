//! Kameda and Weiner's table of a language. A row stands for a prefix and a column for a suffix,
//! and a cell is marked if the two together are a word of the language. The prefixes that reach one
//! state of an NFA, with the suffixes that it accepts, are a rectangle of marked cells. So the
//! states of any NFA cover all marked cells with rectangles.

use super::FoolingPair;
use super::budget::Budget;
use crate::automaton::{Groups, Nfa, Paths, State, Subsets, Symbol};
use fixedbitset::FixedBitSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A larger table is cut to this many rows and columns, which takes 2 MB and still gives a bound.
pub(super) const MOST_LINES: usize = 4_096;
/// Without a DFA, each cell costs a comparison of two sets of states.
const MOST_LINES_OF_CORNER: usize = 512;
/// The search for a fooling set keeps a bit for each two cells.
const MOST_CELLS: usize = 2_048;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub row: usize,
    pub column: usize,
}

pub(super) struct Table {
    /// For each row, its marked columns.
    pub rows: Vec<FixedBitSet>,
    /// For each column, its marked rows.
    pub columns: Vec<FixedBitSet>,
    /// The marked cells that are hardest to cover, those with the shortest lines first. Largest
    /// rectangles that cover these cover all the others.
    pub essential: Vec<Cell>,
    /// The rows that are no union of other rows, and the same of columns.
    pub prime_rows: Vec<usize>,
    pub prime_columns: Vec<usize>,
    /// Whether every prefix has its row and every suffix its column.
    pub is_whole: bool,
    prefixes: Reachable,
    mirrored_suffixes: Reachable,
}

impl Table {
    /// The table of a DFA in reading order and without useless states. Row r is state r.
    pub fn of_dfa(dfa: &Nfa, symbols: usize, budget: &mut Budget) -> Table {
        let sets = dfa.states().map(|state| vec![state]).collect();
        let prefixes = Reachable { sets, paths: Paths::to_states(dfa), is_whole: true };
        Table::new(
            dfa,
            prefixes,
            budget.with_part(8, |part| Reachable::of(&dfa.reversed(), symbols, MOST_LINES, part)),
        )
    }

    /// A corner of the table of an NFA without useless states, whose DFA is too large to build.
    pub fn of_nfa(nfa: &Nfa, symbols: usize, budget: &mut Budget) -> Table {
        let mut sets_of = |nfa: &Nfa| {
            budget.with_part(64, |part| Reachable::of(nfa, symbols, MOST_LINES_OF_CORNER, part))
        };
        Table::new(nfa, sets_of(nfa), sets_of(&nfa.reversed()))
    }

    fn new(nfa: &Nfa, prefixes: Reachable, suffixes: Reachable) -> Table {
        let columns = meetings(&suffixes.sets, &prefixes.sets, nfa.len());
        let mut rows = vec![FixedBitSet::with_capacity(columns.len()); prefixes.sets.len()];
        for (column, marked) in columns.iter().enumerate() {
            marked.ones().for_each(|row| rows[row].insert(column));
        }

        let (own_columns, own_rows) = (own_marks(&rows), own_marks(&columns));
        let mut essential = Vec::new();
        for (row, own) in own_columns.iter().enumerate() {
            let columns = own.ones().filter(|&column| own_rows[column][row]);
            essential.extend(columns.map(|column| Cell { row, column }));
        }
        let (row_marks, column_marks) = (counts(&rows), counts(&columns));
        essential.sort_by_key(|cell| row_marks[cell.row] * column_marks[cell.column]);
        essential.truncate(MOST_CELLS);

        let primes =
            |own: &[FixedBitSet]| (0..own.len()).filter(|&line| !own[line].is_clear()).collect();
        Table {
            rows,
            columns,
            essential,
            prime_rows: primes(&own_columns),
            prime_columns: primes(&own_rows),
            is_whole: prefixes.is_whole && suffixes.is_whole,
            prefixes,
            mirrored_suffixes: suffixes,
        }
    }

    /// A prefix and a suffix that a cell stands for.
    pub fn words(&self, cell: Cell) -> FoolingPair {
        let mut suffix = self.mirrored_suffixes.paths.word(cell.column as u32);
        suffix.reverse();
        FoolingPair { prefix: self.prefixes.paths.word(cell.row as u32), suffix }
    }
}

/// Sets of states that words lead to, except the empty one, each with such a word.
struct Reachable {
    sets: Vec<Vec<State>>,
    paths: Paths,
    is_whole: bool,
}

impl Reachable {
    /// Follows small sets first. They give the short lines, which matter most if the table is cut.
    fn of(nfa: &Nfa, symbols: usize, most: usize, budget: &mut Budget) -> Reachable {
        let mut subsets = Subsets::new(nfa, symbols);
        let first = subsets.number(&nfa.start);
        let mut found = Reachable { sets: Vec::new(), paths: Paths::default(), is_whole: false };
        let mut pending = BinaryHeap::from([Reverse((nfa.start.len(), first, None))]);
        let mut successors = Vec::new();
        while let Some(Reverse((size, set, way))) = pending.pop() {
            if found.sets.len() == most {
                return found;
            }
            let path = way.map_or(0, |(path, symbol)| found.paths.extend(path, symbol));
            found.sets.push(subsets.members(set).to_vec());
            let mut known = subsets.len();
            successors.clear();
            let expanded = subsets.expand(set, &mut successors);
            if expanded.is_err() || budget.spend(8 * symbols * (size + 4)).is_err() {
                return found;
            }
            for (symbol, &next) in Symbol::zip(&successors) {
                if next.index() == known {
                    known += 1;
                    let size = subsets.members(next).len();
                    if size > 0 {
                        pending.push(Reverse((size, next, Some((path, symbol)))));
                    }
                }
            }
        }
        found.is_whole = true;
        found
    }
}

/// For each of `sets`, those of `others` with which it has a state in common.
fn meetings(sets: &[Vec<State>], others: &[Vec<State>], states: usize) -> Vec<FixedBitSet> {
    let memberships = others
        .iter()
        .enumerate()
        .flat_map(|(other, set)| set.iter().map(move |&state| (state, other)));
    let holders = Groups::new(states, memberships);
    let meeting = |set: &Vec<State>| {
        let mut met = FixedBitSet::with_capacity(others.len());
        for &state in set {
            holders.get(state).iter().for_each(|&other| met.insert(other));
        }
        met
    };
    sets.iter().map(meeting).collect()
}

fn counts(lines: &[FixedBitSet]) -> Vec<usize> {
    lines.iter().map(|line| line.count_ones(..)).collect()
}

/// For each line, the marks that no other line inside it has. Of equal lines, the first keeps them.
fn own_marks(lines: &[FixedBitSet]) -> Vec<FixedBitSet> {
    let marks = counts(lines);
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by_key(|&line| marks[line]);
    let mut own = lines.to_vec();
    let mut primes: Vec<&FixedBitSet> = Vec::new();
    for line in order {
        for prime in primes.iter().filter(|prime| prime.is_subset(&lines[line])) {
            own[line].difference_with(prime);
        }
        if !own[line].is_clear() {
            primes.push(&lines[line]);
        }
    }
    own
}
