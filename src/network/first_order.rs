//! A stock network that encodes an automaton, with what each of its units stands for.

use super::stock::Stock;
use super::{Kind, run};
use crate::{Automaton, Network, Result, State, Symbol};

/// A unit that is on when the automaton has just entered a state on a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// The state.
    pub state: State,
    /// The symbol.
    pub symbol: Symbol,
}

/// Minsky's construction: a unit for each [`Entry`] that some transition makes, and after them a
/// clock unit, which is 0 before the first symbol and on ever after.
#[derive(Debug)]
pub struct FirstOrder {
    pub(crate) stock: Stock,
    pub(crate) wiring: Wiring,
    pub(crate) gain: f64,
    pub(crate) gate_bias: Option<f64>,
    /// The h of a unit that is fully on, and that of the clock.
    pub(crate) full_value: f64,
    pub(crate) clock_value: f64,
}

/// What does not depend on the cell or the gain.
#[derive(Clone, Debug)]
pub(crate) struct Wiring {
    /// It has no empty moves.
    pub automaton: Automaton,
    /// Sorted.
    pub entries: Vec<Entry>,
    /// For each entry, and then for the output.
    pub causes: Vec<Cause>,
}

/// What turns a unit on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cause {
    /// Any of these units.
    pub sources: Vec<usize>,
    /// Whether a start state does, before any unit is on.
    pub at_start: bool,
}

impl FirstOrder {
    /// What each unit but the clock stands for.
    pub fn entries(&self) -> &[Entry] {
        &self.wiring.entries
    }

    /// The units that a unit adds up. The output unit is given as the one after the last entry.
    pub fn sources(&self, unit: usize) -> &[usize] {
        self.wiring.causes.get(unit).map_or(&[], |cause| &cause.sources)
    }

    /// H: with h scaled to x from 0 to 1, a unit tends to the logistic of H(Σx − ½).
    pub fn gain(&self) -> f64 {
        self.gain
    }

    /// The size of the biases that hold a GRU's or an LSTM's gates open or shut.
    pub fn gate_bias(&self) -> Option<f64> {
        self.gate_bias
    }

    /// At each step: every unit's h scaled to x from 0 to 1, the clock last, and then y.
    pub fn levels(&self, word: &[Symbol]) -> Result<Vec<f64>> {
        let trace = run::trace(&mut self.stock.cursor(), word)?;
        let states = trace.states.chunks(trace.states.len() / trace.outputs.len());
        let mut levels = Vec::new();
        for (state, &output) in states.zip(&trace.outputs) {
            let units = &state[..self.entries().len()];
            let clock = state[self.entries().len()];
            levels.extend(units.iter().map(|h| 0.5 + 0.5 * h / self.full_value));
            levels.extend([clock / self.clock_value, output]);
        }
        Ok(levels)
    }
}

impl Network {
    /// The first-order encoding, with what its units stand for, if that is what this is.
    pub fn first_order(&self) -> Option<&FirstOrder> {
        match &self.kind {
            Kind::FirstOrder(network) => Some(network),
            _ => None,
        }
    }

    /// The automaton that was encoded, without its empty moves.
    pub fn automaton(&self) -> Option<&Automaton> {
        match self.second_order() {
            Some(network) => Some(network.automaton()),
            None => self.first_order().map(|network| &network.wiring.automaton),
        }
    }
}
