//! A language as the search sees it: its minimal DFA, whose states are the rows of its table.

use super::bit_sets::set_where;
use super::table::Table;
use crate::automaton::{Nfa, State, Symbol};
use fixedbitset::FixedBitSet;

/// A set of the DFA's states.
pub(super) type Rows = FixedBitSet;

pub(super) struct Language<'a> {
    /// Without its dead state, and in reading order, so that row 0 is the start.
    pub dfa: &'a Nfa,
    pub table: &'a Table,
    pub symbols: usize,
    pub accepting: Rows,
    /// By symbol, then by row. `None` is the dead state.
    next: Vec<Vec<Option<State>>>,
}

impl<'a> Language<'a> {
    pub fn new(dfa: &'a Nfa, table: &'a Table, symbols: usize) -> Language<'a> {
        let mut next = vec![vec![None; dfa.len()]; symbols];
        for m in dfa.moves() {
            next[m.symbol][m.from] = Some(m.to);
        }
        let accepting = set_where(dfa.len(), |row| dfa.accepting[row]);
        Language { dfa, table, symbols, accepting, next }
    }

    pub fn no_rows(&self) -> Rows {
        Rows::with_capacity(self.dfa.len())
    }

    /// Where a symbol leads from these rows, or `None` if it leads from any to the dead state.
    pub fn after(&self, rows: &Rows, symbol: Symbol) -> Option<Rows> {
        let mut after = self.no_rows();
        for row in rows.ones() {
            after.insert(self.next[symbol][row]?.index());
        }
        Some(after)
    }

    /// Whether a symbol leads from all of `rows` into `targets`.
    pub fn leads_into(&self, rows: &Rows, symbol: Symbol, targets: &Rows) -> bool {
        rows.ones().all(|row| self.next[symbol][row].is_some_and(|to| targets[to.index()]))
    }

    /// Those of `rows` from which a symbol leads into `targets`.
    pub fn leading_into(&self, rows: &Rows, symbol: Symbol, targets: &Rows) -> Rows {
        let mut leading = self.no_rows();
        for row in rows.ones() {
            if self.next[symbol][row].is_some_and(|to| targets[to.index()]) {
                leading.insert(row);
            }
        }
        leading
    }
}
