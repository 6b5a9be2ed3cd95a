//! Fooling sets: marked cells of which no two fit in one rectangle, so that each needs a state of
//! its own. A largest one is a largest clique, found by Tomita and Seki's branch and bound.

use super::bit_sets::full_set;
use super::budget::{Budget, Budgeted, WORD_BITS};
use super::table::{Cell, Table};
use fixedbitset::FixedBitSet;

/// The largest fooling set that the budget finds, as indices of essential cells. The search ends at
/// one of `enough` cells.
pub(super) fn fooling_set(table: &Table, enough: usize, budget: &mut Budget) -> Vec<usize> {
    let conflicts = conflicts(table);
    let all = full_set(conflicts.len());
    let mut search =
        Search { best: greedy(&conflicts, all.clone()), conflicts, chosen: Vec::new(), enough };
    // A search that is cut short still leaves its best.
    let _ = search.extend(all, budget);
    search.best
}

/// For each essential cell, those that cannot share a rectangle with it.
fn conflicts(table: &Table) -> Vec<FixedBitSet> {
    let cells = &table.essential;
    let conflicts_of = |cell: &Cell| {
        let row = &table.rows[cell.row];
        let column = &table.columns[cell.column];
        let mut conflicts = FixedBitSet::with_capacity(cells.len());
        for (index, other) in cells.iter().enumerate() {
            conflicts.set(index, !(row[other.column] && column[other.row]));
        }
        conflicts
    };
    cells.iter().map(conflicts_of).collect()
}

fn greedy(conflicts: &[FixedBitSet], mut candidates: FixedBitSet) -> Vec<usize> {
    let mut chosen = Vec::new();
    while let Some(cell) = candidates.minimum() {
        chosen.push(cell);
        candidates.intersect_with(&conflicts[cell]);
    }
    chosen
}

/// A cell, and the number from 1 of the rectangle that it was packed into: its colour, in the terms
/// of clique search.
struct Packed {
    cell: usize,
    rectangle: usize,
}

/// In `chosen` and in `best`, every two cells conflict.
struct Search {
    conflicts: Vec<FixedBitSet>,
    chosen: Vec<usize>,
    best: Vec<usize>,
    enough: usize,
}

impl Search {
    /// Tries to add to `chosen` from the cells that conflict with all of it.
    fn extend(&mut self, mut candidates: FixedBitSet, budget: &mut Budget) -> Budgeted<()> {
        if self.chosen.len() > self.best.len() {
            self.best = self.chosen.clone();
        }
        if self.best.len() >= self.enough {
            return Ok(());
        }
        let cost_per_cell = 8 + candidates.len() / WORD_BITS;
        budget.spend(candidates.count_ones(..) * cost_per_cell + 32)?;
        for Packed { cell, rectangle } in self.pack(&candidates).into_iter().rev() {
            if self.chosen.len() + rectangle <= self.best.len() || self.best.len() >= self.enough {
                break;
            }
            self.chosen.push(cell);
            self.extend(&candidates & &self.conflicts[cell], budget)?;
            self.chosen.pop();
            candidates.remove(cell);
        }
        Ok(())
    }

    /// Packs cells greedily into one rectangle after another. A fooling set takes at most one cell
    /// from each, which bounds the search.
    fn pack(&self, cells: &FixedBitSet) -> Vec<Packed> {
        let mut left = cells.clone();
        let mut packed = Vec::new();
        let mut rectangles = 0;
        while !left.is_clear() {
            rectangles += 1;
            let mut fitting = left.clone();
            while let Some(cell) = fitting.minimum() {
                packed.push(Packed { cell, rectangle: rectangles });
                left.remove(cell);
                fitting.remove(cell);
                fitting.difference_with(&self.conflicts[cell]);
            }
        }
        packed
    }
}
