//! Moore and Mealy machines.

mod build;
#[cfg(feature = "full")]
mod complete;

pub(crate) use build::Emission;

use super::{Alphabet, Automaton, State, Symbol};
use crate::error::quote;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Where a machine's outputs sit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Form {
    /// On the states.
    #[default]
    Moore,
    /// On the moves.
    Mealy,
}

impl Form {
    /// "Moore machine" or "Mealy machine".
    pub(crate) fn name(self) -> &'static str {
        match self {
            Form::Moore => "Moore machine",
            Form::Mealy => "Mealy machine",
        }
    }
}

/// A deterministic machine that gives an output at each step. Moves may be missing.
#[derive(Clone, Debug, PartialEq)]
pub struct Transducer {
    /// It has one start state, no empty moves, and at most one move for each state and symbol.
    pub(crate) graph: Automaton,
    pub(crate) form: Form,
    pub(crate) output_alphabet: Alphabet,
    /// The output of each state (Moore) or each move (Mealy).
    pub(crate) outputs: Vec<Symbol>,
}

/// What machines and networks that can be compared have in common.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Signature {
    pub form: Form,
    pub inputs: Alphabet,
    pub outputs: Alphabet,
}

impl Signature {
    pub fn of_acceptor(inputs: Alphabet) -> Signature {
        Signature { form: Form::Moore, inputs, outputs: Alphabet::of_verdicts() }
    }
}

impl Transducer {
    /// The Moore machine that gives the verdicts of a DFA.
    pub(crate) fn of_dfa(mut graph: Automaton) -> Transducer {
        let accepting = std::mem::replace(&mut graph.nfa.accepting, vec![false; graph.names.len()]);
        let outputs = accepting.into_iter().map(Symbol::of_verdict).collect();
        Transducer { graph, form: Form::Moore, output_alphabet: Alphabet::of_verdicts(), outputs }
    }

    /// Whether this is a Moore or a Mealy machine.
    pub fn form(&self) -> Form {
        self.form
    }

    /// The states and moves, without the outputs.
    pub fn graph(&self) -> &Automaton {
        &self.graph
    }

    /// The symbols that the machine gives out.
    pub fn output_alphabet(&self) -> &Alphabet {
        &self.output_alphabet
    }

    /// The output after each symbol of a word.
    pub fn run(&self, word: &[Symbol]) -> Result<Vec<Symbol>> {
        self.graph.alphabet.check(word)?;
        let mut state = self.graph.nfa.start[0];
        let mut outputs = Vec::with_capacity(word.len());
        for &symbol in word {
            let Some((next, output)) = self.step(state, symbol) else {
                return Err(Error::invalid(format!(
                    "State {} has no transition on {}.",
                    quote(&self.graph.names[state]),
                    quote(&self.graph.alphabet.symbols()[symbol])
                )));
            };
            outputs.push(output);
            state = next;
        }
        Ok(outputs)
    }

    /// The next state and the output that comes with it.
    pub(crate) fn step(&self, state: State, symbol: Symbol) -> Option<(State, Symbol)> {
        self.graph.nfa.move_index(state, symbol).map(|index| self.take(index))
    }

    /// Each symbol that a state has a move on, with the next state and the output.
    pub(crate) fn row(&self, state: State) -> impl Iterator<Item = (Symbol, State, Symbol)> {
        self.graph.nfa.move_indices(state).map(|index| {
            let (next, output) = self.take(index);
            (self.graph.moves()[index].symbol, next, output)
        })
    }

    /// The target and the output of the move with this index.
    #[inline]
    fn take(&self, index: usize) -> (State, Symbol) {
        let next = self.graph.moves()[index].to;
        let output_index = match self.form {
            Form::Moore => next.index(),
            Form::Mealy => index,
        };
        (next, self.outputs[output_index])
    }

    /// The output before any symbol, which a Mealy machine does not have.
    pub(crate) fn first_output(&self) -> Option<Symbol> {
        (self.form == Form::Moore).then(|| self.outputs[self.graph.nfa.start[0]])
    }

    /// The number of states.
    pub(crate) fn size(&self) -> usize {
        self.graph.names.len()
    }

    /// The number of input symbols.
    pub(crate) fn symbols(&self) -> usize {
        self.graph.alphabet.len()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.graph.moves().len() == self.size() * self.symbols()
    }

    /// The output of a state or a move, if this machine is of that form.
    pub(crate) fn output(&self, form: Form, index: usize) -> Option<&str> {
        (self.form == form).then(|| self.output_alphabet.symbols()[self.outputs[index]].as_str())
    }
}
