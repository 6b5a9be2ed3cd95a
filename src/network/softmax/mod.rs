//! The second-order network in a form that can be trained, as in Umili and Capobianco's DeepDFA.
//!
//! Each symbol u has a matrix A[u] whose rows add up to 1, so the state x is a distribution over
//! the units. It starts with everything on unit 0.
//!
//! ```text
//! x[t] = x[t−1] · A[u[t]]
//! y[t] = x[t] · B               Moore
//! y[t] = x[t−1] · B[u[t]]       Mealy
//! ```

mod cursor;
mod rows;

pub(crate) use rows::{Rows, Term, dot, push_terms};

use super::class_of;
use crate::automaton::Signature;
use crate::{Form, State, Symbol, Transducer};

/// This share of every output is spread evenly over the classes, as a model of label noise. It
/// bounds what a wrong label can cost in training, and keeps the logits finite.
pub(crate) const LABEL_NOISE: f32 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct Softmax {
    pub signature: Signature,
    /// The rows of A, by symbol and then by unit.
    pub transitions: Rows,
    /// The columns of B, by symbol (only in a Mealy network) and then by class.
    pub emissions: Rows,
    /// The class that a Mealy network gives for the empty word, if any.
    pub first_output: Option<Symbol>,
}

impl Softmax {
    /// A network whose weights are all 0.
    pub fn new(signature: Signature, units: usize) -> Softmax {
        let symbols = signature.inputs.len();
        let matrices = if signature.form == Form::Mealy { symbols } else { 1 };
        Softmax {
            transitions: Rows::zeros(symbols * units, units),
            emissions: Rows::zeros(matrices * signature.outputs.len(), units),
            first_output: None,
            signature,
        }
    }

    /// The network with a unit for each state of a complete machine, and weights of 0 and 1.
    pub fn of_machine(machine: &Transducer) -> Softmax {
        let mut network = Softmax::new(machine.signature(), machine.size());
        for state in State::all(machine.size()) {
            for (symbol, next, output) in machine.row(state) {
                let row = network.transition_row(state, symbol);
                network.transitions.numbers_mut(row)[next] = 1.0;
                if machine.form == Form::Mealy {
                    let row = network.emission_row(symbol, output);
                    network.emissions.numbers_mut(row)[state] = 1.0;
                }
            }
            if machine.form == Form::Moore {
                network.emissions.numbers_mut(machine.outputs[state].index())[state] = 1.0;
            }
        }
        network
    }

    pub fn units(&self) -> usize {
        self.transitions.units
    }

    /// Two classes need one logit, whose sign tells them apart.
    pub fn logit_count(&self) -> usize {
        let classes = self.signature.outputs.len();
        if classes == 2 { 1 } else { classes }
    }

    pub fn transition_row(&self, unit: State, symbol: Symbol) -> usize {
        symbol.index() * self.units() + unit.index()
    }

    /// A Moore network has the same row for every symbol.
    pub fn emission_row(&self, symbol: Symbol, class: Symbol) -> usize {
        match self.signature.form {
            Form::Moore => class.index(),
            Form::Mealy => symbol.index() * self.signature.outputs.len() + class.index(),
        }
    }

    /// The unit that gets most of what is on `unit`.
    pub fn likeliest_successor(&self, unit: State, symbol: Symbol) -> State {
        let row = self.transitions.numbers(self.transition_row(unit, symbol));
        State::all(row.len())
            .fold(State(0), |best, other| if row[other] > row[best] { other } else { best })
    }

    /// The class that a unit stands for most.
    pub fn likeliest_output(&self, unit: State, symbol: Symbol) -> Symbol {
        let share = |class| self.emissions.numbers(self.emission_row(symbol, class))[unit];
        class_of(&Vec::from_iter(Symbol::all(self.signature.outputs.len()).map(share)))
    }
}

/// The probability of a class, from the share of the state that stands for it.
pub(crate) fn with_label_noise(share: f32, classes: usize) -> f32 {
    LABEL_NOISE / classes as f32 + (1.0 - LABEL_NOISE) * share
}
