//! State merging (Oncina and García's RPNI), for clean examples on which no network finds the
//! machine.
//!
//! Gradients cannot find a needle, such as the one word that a language accepts. Merging can, and
//! it is certain to on the examples that a target gives. It cannot bear a single wrong label.

use super::{Evidence, Table};
use crate::{Form, State, Symbol};

const NONE: u32 = u32::MAX;
/// The size of the prefix tree as a table, past which merging is not tried.
const MOST_CELLS: usize = 8_000_000;
/// A visit to a cell takes about as long as this many multiplications.
const CELL_WORK: u64 = 20;

pub(in crate::learn) enum RpniStep {
    /// It has spent so many multiplications on one more transition.
    GoesOn(u64),
    Done(Table),
    TooLarge,
}

/// The prefix tree acceptor as a partial machine, whose nodes are merged in order of their words'
/// length. Red nodes are states for good, and blue nodes are their other children.
pub(in crate::learn) struct Rpni {
    form: Form,
    symbols: usize,
    /// For each node, its children, then its label (Moore) or those on the way to its children
    /// (Mealy).
    cells: Vec<u32>,
    /// The cells that the merge under trial has changed, with what they held.
    log: Vec<(usize, u32)>,
    /// The red nodes, by state.
    states: Vec<u32>,
    /// By node, the state that it stands for.
    numbers: Vec<Option<State>>,
    work: u64,
}

impl Rpni {
    pub fn new(evidence: &Evidence) -> Option<Rpni> {
        let form = evidence.signature.form;
        let symbols = evidence.signature.inputs.len();
        let size = evidence.entries.len() * 2 * symbols;
        if size > MOST_CELLS {
            return None;
        }
        let cells = vec![NONE; size];
        let mut numbers = vec![None; evidence.entries.len()];
        numbers[0] = Some(State(0));
        let mut rpni =
            Rpni { form, symbols, cells, log: Vec::new(), states: vec![0], numbers, work: 0 };
        for (node, entry) in evidence.entries.iter().enumerate() {
            let node = node as u32;
            let link = rpni.row(entry.parent) + entry.symbol.index();
            if node > 0 {
                rpni.cells[link] = node;
            }
            if entry.weight > 0 {
                let place = if form == Form::Moore { rpni.row(node) } else { link };
                rpni.cells[place + symbols] = entry.label.0;
            }
        }
        Some(rpni)
    }

    fn row(&self, node: u32) -> usize {
        node as usize * 2 * self.symbols
    }

    /// Settles one transition: it leads to the first state that the labels allow, or to a new one.
    pub fn step(&mut self, most_states: usize) -> RpniStep {
        let Some(link) = self.first_blue_link() else { return RpniStep::Done(self.table()) };
        if !self.merge_into_any_red(link) {
            if self.states.len() == most_states {
                return RpniStep::TooLarge;
            }
            self.numbers[self.cells[link] as usize] = Some(State::new(self.states.len()));
            self.states.push(self.cells[link]);
        }
        self.work += (self.states.len() * self.symbols) as u64;
        RpniStep::GoesOn(CELL_WORK * std::mem::take(&mut self.work))
    }

    /// Says whether any state could take the node that a link leads to.
    fn merge_into_any_red(&mut self, link: usize) -> bool {
        for state in 0..self.states.len() {
            if self.try_merge(link, self.states[state]) {
                return true;
            }
        }
        false
    }

    fn links_of(&self, node: u32) -> std::ops::Range<usize> {
        self.row(node)..self.row(node) + self.symbols
    }

    fn first_blue_link(&self) -> Option<usize> {
        let mut links = self.states.iter().flat_map(|&node| self.links_of(node));
        links.find(|&link| {
            self.cells[link] != NONE && self.numbers[self.cells[link] as usize].is_none()
        })
    }

    /// Points a link at `kept`, and folds the subtree that it led to into that, unless two labels
    /// clash.
    fn try_merge(&mut self, link: usize, kept: u32) -> bool {
        let mut pairs = vec![(kept, self.cells[link])];
        self.log.clear();
        self.set(link, kept);
        while let Some((kept, folded)) = pairs.pop() {
            let (kept, folded) = (self.row(kept), self.row(folded));
            self.work += 2 * self.symbols as u64;
            for column in 0..2 * self.symbols {
                match (self.cells[kept + column], self.cells[folded + column]) {
                    (_, NONE) => {}
                    (NONE, value) => self.set(kept + column, value),
                    children if column < self.symbols => pairs.push(children),
                    (mine, theirs) if mine == theirs => {}
                    _ => {
                        self.undo();
                        return false;
                    }
                }
            }
        }
        true
    }

    fn set(&mut self, cell: usize, value: u32) {
        self.log.push((cell, std::mem::replace(&mut self.cells[cell], value)));
    }

    fn undo(&mut self) {
        while let Some((cell, old)) = self.log.pop() {
            self.cells[cell] = old;
        }
    }

    /// A transition that no example takes becomes a loop. The outputs are left for the examples to
    /// fill in.
    fn table(&self) -> Table {
        let mut next = Vec::new();
        for (state, &node) in State::zip(&self.states) {
            // `NONE` is past the end of `numbers`.
            let target = |link: usize| *self.numbers.get(self.cells[link] as usize)?;
            next.extend(self.links_of(node).map(|link| target(link).unwrap_or(state)));
        }
        let emitters = if self.form == Form::Mealy { next.len() } else { self.states.len() };
        Table { form: self.form, symbols: self.symbols, next, outputs: vec![Symbol(0); emitters] }
    }
}
