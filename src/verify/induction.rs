//! Proof by induction on the word.
//!
//! An invariant gives each state of the machine some regions of hidden states. If the start lies
//! in a region, and every word leads from a region into another with the right outputs on the way,
//! the network is right on all words. The regions grow until that holds, or an output is in doubt.

use crate::{State, Symbol, Transducer};
use std::collections::VecDeque;

/// What became of a set of hidden states that was offered to an invariant.
pub(super) enum Admission<Set> {
    /// A region held it already.
    Held,
    /// The region of this number was added or has grown to hold it.
    Grown(usize),
    /// No region holds it, so the words that go on from it have to be followed.
    #[cfg_attr(not(feature = "full"), expect(dead_code, reason = "only covers follow sets"))]
    Open(Set),
}

/// The regions, with the bounds by which one kind of network maps sets of hidden states.
pub(super) trait Invariant {
    type Set;

    /// The initial state, unless the output there could be other than `output`.
    fn start(&mut self, output: Option<Symbol>) -> Option<Self::Set>;

    /// All that one step can lead to, unless its output could be other than `output`.
    fn image(&mut self, set: &Self::Set, symbol: Symbol, output: Symbol) -> Option<Self::Set>;

    /// Offers the start or an image, straight after it was made.
    fn admit(&mut self, state: State, set: Self::Set) -> Admission<Self::Set>;

    fn region(&self, number: usize) -> Self::Set;

    /// The operations so far.
    fn work(&self) -> u64;
}

/// What has yet to be mapped.
struct Agenda<Set> {
    regions: VecDeque<(State, usize)>,
    is_queued: Vec<bool>,
    /// Taken first and last in first out, so that few are held at once.
    open: Vec<(State, Set)>,
}

impl<Set> Agenda<Set> {
    fn add(&mut self, state: State, admission: Admission<Set>) {
        match admission {
            Admission::Held => {}
            Admission::Open(set) => self.open.push((state, set)),
            Admission::Grown(number) => {
                self.is_queued.resize(self.is_queued.len().max(number + 1), false);
                if !self.is_queued[number] {
                    self.is_queued[number] = true;
                    self.regions.push_back((state, number));
                }
            }
        }
    }

    fn next(&mut self, invariant: &impl Invariant<Set = Set>) -> Option<(State, Set)> {
        if let Some(open) = self.open.pop() {
            return Some(open);
        }
        let (state, number) = self.regions.pop_front()?;
        self.is_queued[number] = false;
        Some((state, invariant.region(number)))
    }
}

/// When the agenda runs empty, every region has been mapped since it last grew, and regions never
/// shrink: that is the induction step. The machine starts in state 0.
pub(super) fn proves(invariant: &mut impl Invariant, machine: &Transducer, budget: u64) -> bool {
    if !machine.is_complete() {
        return false;
    }
    let Some(start) = invariant.start(machine.first_output()) else { return false };
    let mut agenda = Agenda { regions: VecDeque::new(), is_queued: Vec::new(), open: Vec::new() };
    agenda.add(State(0), invariant.admit(State(0), start));
    while let Some((state, set)) = agenda.next(invariant) {
        for (symbol, next, output) in machine.row(state) {
            let Some(image) = invariant.image(&set, symbol, output) else { return false };
            if invariant.work() > budget {
                return false;
            }
            agenda.add(next, invariant.admit(next, image));
        }
    }
    true
}
