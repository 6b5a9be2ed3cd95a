//! Kameda and Weiner's table of a language. A row stands for a prefix and a column for a suffix,
//! and a cell is marked if the two together are a word of the language. The prefixes that reach one
//! state of an NFA, with the suffixes that it accepts, are a rectangle of marked cells. So the
//! states of any NFA cover all marked cells with rectangles.

use super::FoolingPair;
use super::budget::{Budget, Budgeted, Share};
use super::lines::{Lines, accepting_sets, reached_sets};
use crate::automaton::{Groups, Nfa, Paths, State};
use fixedbitset::FixedBitSet;

/// The states of a DFA that can be searched.
pub(super) const MOST_ROWS: usize = 32_768;
/// A table is cut to this many columns, and to fewer where it would take over 2 MB. It still gives
/// a bound.
const MOST_COLUMNS: usize = 4_096;
const MOST_BITS: usize = 1 << 24;
/// Without a DFA, each cell costs a comparison of two sets of states.
const MOST_LINES_OF_CORNER: usize = 512;
/// The search for a fooling set keeps a bit for each two cells.
const MOST_CELLS: usize = 2_048;

// A table that runs out of its share is only cut short, so most of the budget stays for the search.
const COLUMNS_SHARE: Share = Share::one_in(4);
/// For each of the two directions.
const CORNER_SHARE: Share = Share::one_in(16);
/// For the rows, and again for the columns.
const PRIMES_SHARE: Share = Share::one_in(4);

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
    /// Whether every prefix has its row and every suffix its column, and all primes are known.
    pub is_whole: bool,
    /// Node i is a prefix of row i.
    prefixes: Paths,
    /// Node i is a suffix of column i, written backwards.
    mirrored_suffixes: Paths,
}

impl Table {
    /// The table of a DFA in reading order and without useless states. Row r is state r.
    pub fn of_dfa(dfa: &Nfa, symbols: usize, budget: &mut Budget) -> Table {
        let most = MOST_COLUMNS.min(MOST_BITS / dfa.len());
        let columns =
            budget.with_share(COLUMNS_SHARE, |part| accepting_sets(dfa, symbols, most, part));
        Table::new(dfa.len(), Paths::to_states(dfa), columns, budget)
    }

    /// A corner of the table of an NFA without useless states, whose DFA is too large to build.
    pub fn of_nfa(nfa: &Nfa, symbols: usize, budget: &mut Budget) -> Table {
        let mut sets_of = |nfa: &Nfa| {
            budget.with_share(CORNER_SHARE, |part| {
                reached_sets(nfa, symbols, MOST_LINES_OF_CORNER, part)
            })
        };
        let forwards = sets_of(nfa);
        let backwards = sets_of(&nfa.reversed());
        let sets = intersecting_sets(&backwards.sets, &forwards.sets, nfa.len());
        let columns = Lines { sets, words: backwards.words, is_whole: false };
        Table::new(forwards.sets.len(), forwards.words, columns, budget)
    }

    fn new(
        row_count: usize,
        prefixes: Paths,
        columns: Lines<FixedBitSet>,
        budget: &mut Budget,
    ) -> Table {
        let Lines { sets: columns, words: mirrored_suffixes, is_whole } = columns;
        let mut rows = vec![FixedBitSet::with_capacity(columns.len()); row_count];
        for (column, marked) in columns.iter().enumerate() {
            for row in marked.ones() {
                rows[row].insert(column);
            }
        }

        // A mark is a row's own if no row inside it has that mark, and likewise for columns.
        let mut own_columns = rows.clone();
        let mut own_rows = columns.clone();
        let knows_rows =
            budget.with_share(PRIMES_SHARE, |part| keep_own_marks(&mut own_columns, part)).is_ok();
        let knows_columns =
            budget.with_share(PRIMES_SHARE, |part| keep_own_marks(&mut own_rows, part)).is_ok();
        let mut essential = Vec::new();
        for (row, own) in own_columns.iter().enumerate() {
            let columns = own.ones().filter(|&column| own_rows[column][row]);
            essential.extend(columns.map(|column| Cell { row, column }));
        }
        let row_marks = mark_counts(&rows);
        let column_marks = mark_counts(&columns);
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
            is_whole: is_whole && knows_rows && knows_columns,
            prefixes,
            mirrored_suffixes,
        }
    }

    /// A prefix and a suffix that a cell stands for.
    pub fn words(&self, cell: Cell) -> FoolingPair {
        let mut suffix = self.mirrored_suffixes.word(cell.column as u32);
        suffix.reverse();
        FoolingPair { prefix: self.prefixes.word(cell.row as u32), suffix }
    }
}

/// For each of `sets`, those of `others` with which it has a state in common.
fn intersecting_sets(
    sets: &[Vec<State>],
    others: &[Vec<State>],
    states: usize,
) -> Vec<FixedBitSet> {
    let memberships = others
        .iter()
        .enumerate()
        .flat_map(|(other, set)| set.iter().map(move |&state| (state, other)));
    let holders = Groups::new(states, memberships);
    let intersecting = |set: &Vec<State>| {
        let mut found = FixedBitSet::with_capacity(others.len());
        for &state in set {
            for &other in holders.get(state) {
                found.insert(other);
            }
        }
        found
    };
    sets.iter().map(intersecting).collect()
}

fn mark_counts(lines: &[FixedBitSet]) -> Vec<usize> {
    lines.iter().map(|line| line.count_ones(..)).collect()
}

/// Leaves each line the marks that no other line inside it has; of equal lines, the first keeps
/// them. Short lines come first, and those that the budget does not reach are left with none.
fn keep_own_marks(lines: &mut [FixedBitSet], budget: &mut Budget) -> Budgeted<()> {
    let marks = mark_counts(lines);
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by_key(|&line| marks[line]);
    let mut primes: Vec<FixedBitSet> = Vec::new();
    for (done, &line) in order.iter().enumerate() {
        // Far less than a whole pass, as a test for a subset stops at the first word that fails.
        let cost_per_prime = 2 + lines[line].len() / 1024;
        if let Err(spent) = budget.spend(primes.len() * cost_per_prime) {
            for &unreached in &order[done..] {
                lines[unreached].clear();
            }
            return Err(spent);
        }
        let whole = lines[line].clone();
        for prime in primes.iter().filter(|prime| prime.is_subset(&whole)) {
            lines[line].difference_with(prime);
        }
        if !lines[line].is_clear() {
            primes.push(whole);
        }
    }
    Ok(())
}
