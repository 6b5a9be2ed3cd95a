//! The examples' prefix tree as a partial machine whose states can be merged, and parted again.

use crate::automaton::Tree;
use crate::{Form, Symbol};

const NONE: u32 = u32::MAX;
const MOST_CELLS: usize = 4_000_000;

/// One table holds everything, so that one log can undo it. A node's row has the count of labels
/// below it, its output, its children, and the outputs on the way to them.
pub(super) struct Folding {
    symbols: usize,
    cells: Vec<u32>,
    log: Vec<(usize, u32)>,
    /// Cells visited.
    pub work: u64,
}

impl Folding {
    /// `None` if the table would be too large.
    pub fn new(data: &Tree, form: Form, symbols: usize) -> Option<Folding> {
        let cells = (data.nodes.len() * symbols <= MOST_CELLS)
            .then(|| vec![NONE; data.nodes.len() * (2 + 2 * symbols)])?;
        let mut folding = Folding { symbols, cells, log: Vec::new(), work: 0 };
        let mut counts = vec![0; data.nodes.len()];
        for (index, node) in (0..data.nodes.len() as u32).zip(&data.nodes).rev() {
            counts[index as usize] += u32::from(node.label.is_some());
            let row = folding.row(index);
            folding.cells[row] = counts[index as usize];
            folding.cells[row + 1] =
                node.label.filter(|_| form == Form::Moore).map_or(NONE, u32::from);
            if index > 0 {
                counts[node.parent as usize] += counts[index as usize];
                let child = folding.child_cell(node.parent, node.symbol);
                folding.cells[child] = index;
                folding.cells[child + symbols] =
                    node.label.filter(|_| form == Form::Mealy).map_or(NONE, u32::from);
            }
        }
        Some(folding)
    }

    fn row(&self, node: u32) -> usize {
        node as usize * (2 + 2 * self.symbols)
    }

    fn child_cell(&self, node: u32, symbol: Symbol) -> usize {
        self.row(node) + 2 + symbol.index()
    }

    fn known(&self, cell: usize) -> Option<u32> {
        Some(self.cells[cell]).filter(|&value| value != NONE)
    }

    pub fn labels_below(&self, node: u32) -> u32 {
        self.cells[self.row(node)]
    }

    pub fn state_output(&self, node: u32) -> Option<Symbol> {
        self.known(self.row(node) + 1).map(Symbol)
    }

    pub fn child(&self, node: u32, symbol: Symbol) -> Option<u32> {
        self.known(self.child_cell(node, symbol))
    }

    pub fn move_output(&self, node: u32, symbol: Symbol) -> Option<Symbol> {
        self.known(self.child_cell(node, symbol) + self.symbols).map(Symbol)
    }

    /// A point that [`Folding::undo_to`] can go back to.
    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn undo_to(&mut self, mark: usize) {
        self.log.drain(mark..).rev().for_each(|(cell, old)| self.cells[cell] = old);
    }

    fn set(&mut self, cell: usize, value: u32) {
        self.log.push((cell, std::mem::replace(&mut self.cells[cell], value)));
    }

    /// Points a node's move at `kept`, and folds the subtree that it led to into that. If two
    /// outputs clash, it stops halfway and says so.
    pub fn merge(&mut self, node: u32, symbol: Symbol, kept: u32) -> bool {
        let cell = self.child_cell(node, symbol);
        let mut pairs = vec![(kept, self.cells[cell])];
        self.set(cell, kept);
        while let Some((kept, folded)) = pairs.pop() {
            let (kept, folded) = (self.row(kept), self.row(folded));
            self.work += 2 + 2 * self.symbols as u64;
            self.set(kept, self.cells[kept] + self.cells[folded]);
            for column in 1..2 + 2 * self.symbols {
                match (self.cells[kept + column], self.cells[folded + column]) {
                    (_, NONE) => {}
                    (NONE, value) => self.set(kept + column, value),
                    children if (2..2 + self.symbols).contains(&column) => pairs.push(children),
                    (mine, theirs) if mine != theirs => return false,
                    _ => {}
                }
            }
        }
        true
    }
}
