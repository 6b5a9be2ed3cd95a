//! The invariant for a softmax network that has been rounded: its whole state is on one unit.
//!
//! Such a state picks out a single row of weights, with no rounding error. If that row is again all
//! on one unit, the network never leaves a finite set of states. A network whose rows are spread
//! leaks a little at every step, with no sigmoid to restore it, and is not proved.

use super::induction::{self, Admission, Invariant};
use crate::network::softmax::Softmax;
use crate::network::{Recurrent, class_of};
use crate::{State, Symbol, Transducer};
use hashbrown::HashSet;

/// The operations of one step, for each unit.
const WORK_PER_UNIT: u64 = 20;

struct Vertices<C> {
    cursor: C,
    /// Each pair of a machine's state and a unit that occur together, and the units in that order.
    pairs: HashSet<(State, usize)>,
    units: Vec<usize>,
    work: u64,
}

impl<C: Recurrent> Vertices<C> {
    /// The unit that has the whole state, if one has and the output is as wanted.
    fn vertex(&mut self, output: Option<Symbol>) -> Option<usize> {
        let is_right = output.is_none_or(|output| output == class_of(self.cursor.logits()));
        let state = self.cursor.state();
        let unit = state.iter().position(|&share| share == 1.0)?;
        let others = state.iter().filter(|&&share| share != 0.0).count() - 1;
        (is_right && others == 0).then_some(unit)
    }
}

impl<C: Recurrent> Invariant for Vertices<C> {
    type Set = usize;

    fn start(&mut self, output: Option<Symbol>) -> Option<usize> {
        self.cursor.start();
        self.vertex(output)
    }

    fn image(&mut self, &unit: &usize, symbol: Symbol, output: Symbol) -> Option<usize> {
        let mut state = vec![0.0; self.cursor.state().len()];
        state[unit] = 1.0;
        self.work += WORK_PER_UNIT * state.len() as u64;
        self.cursor.set_state(&state);
        self.cursor.step(&[symbol]);
        self.vertex(Some(output))
    }

    fn admit(&mut self, state: State, unit: usize) -> Admission<usize> {
        if !self.pairs.insert((state, unit)) {
            return Admission::Held;
        }
        self.units.push(unit);
        Admission::Grown(self.units.len() - 1)
    }

    fn region(&self, number: usize) -> usize {
        self.units[number]
    }

    fn work(&self) -> u64 {
        self.work
    }
}

impl Softmax {
    /// Whether it is shown to give the outputs of a complete machine on words of every length.
    pub(crate) fn is_proved(&self, machine: &Transducer) -> bool {
        /// Far more than a network needs that has a unit for each of the machine's states.
        const BUDGET: u64 = 1_000_000_000;
        let mut vertices =
            Vertices { cursor: self.cursor(), pairs: HashSet::new(), units: Vec::new(), work: 0 };
        induction::proves(&mut vertices, machine, BUDGET)
    }
}
