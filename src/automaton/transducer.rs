//! Moore and Mealy machines.

use super::{Alphabet, Automaton, Move, check_name};
use crate::error::quote;
use crate::{Error, Result, limits};
use serde::{Deserialize, Serialize};

/// Where a machine's outputs sit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// On the states.
    #[default]
    Moore,
    /// On the moves.
    Mealy,
}

/// A deterministic machine that gives an output at each step. Moves may be missing.
#[derive(Clone, Debug, PartialEq)]
pub struct Transducer {
    pub(crate) graph: Automaton,
    pub(crate) form: Form,
    pub(crate) output_alphabet: Alphabet,
    /// An index into the output alphabet for each state (Moore) or each move (Mealy).
    pub(crate) outputs: Vec<u32>,
}

/// A Mealy move as a reader found it.
pub(crate) struct Emission {
    pub from: u32,
    pub input: String,
    pub output: String,
}

impl Transducer {
    pub(crate) fn moore(graph: Automaton, outputs: Vec<String>) -> Result<Transducer> {
        check_deterministic(&graph)?;
        Transducer::new(graph, Form::Moore, outputs)
    }

    pub(crate) fn mealy(graph: Automaton, emissions: Vec<Emission>) -> Result<Transducer> {
        check_deterministic(&graph)?;
        let mut outputs: Vec<Option<String>> = vec![None; graph.moves().len()];
        for Emission { from, input, output } in emissions {
            // JFLAP 8 keeps the outputs of moves that have been deleted.
            let Some(index) =
                graph.alphabet.index(&input).and_then(|symbol| move_index(&graph, from, symbol))
            else {
                continue;
            };
            if outputs[index].as_ref().is_some_and(|earlier| *earlier != output) {
                return Err(not_deterministic(&graph, &graph.moves()[index], "two outputs"));
            }
            outputs[index] = Some(output);
        }
        if let Some(index) = outputs.iter().position(Option::is_none) {
            let m = &graph.moves()[index];
            let (state, symbol) =
                (quote(&graph.names[m.from as usize]), quote(graph.symbol(m).unwrap_or_default()));
            return Err(Error::invalid(format!(
                "The move from {state} on {symbol} has no output, though other moves have one, as in a Mealy machine."
            )));
        }
        Transducer::new(graph, Form::Mealy, outputs.into_iter().flatten().collect())
    }

    fn new(graph: Automaton, form: Form, outputs: Vec<String>) -> Result<Transducer> {
        let output_alphabet = Alphabet::new(outputs.clone());
        limits::SYMBOLS.check(output_alphabet.len())?;
        output_alphabet.symbols().iter().try_for_each(|output| check_name(output))?;
        Ok(Transducer { graph, form, outputs: output_alphabet.indices(&outputs)?, output_alphabet })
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
    pub fn run(&self, word: &[u32]) -> Result<Vec<u32>> {
        self.graph.alphabet.check(word)?;
        let mut state = self.graph.nfa.start[0];
        let step = |&symbol: &u32| {
            let Some((next, output)) = self.step(state, symbol) else {
                let (name, symbol) = (
                    &self.graph.names[state as usize],
                    &self.graph.alphabet.symbols()[symbol as usize],
                );
                return Err(Error::invalid(format!(
                    "State {} has no move on {}.",
                    quote(name),
                    quote(symbol)
                )));
            };
            state = next;
            Ok(output)
        };
        word.iter().map(step).collect()
    }

    /// The next state and the output that comes with it.
    pub(crate) fn step(&self, state: u32, symbol: u32) -> Option<(u32, u32)> {
        let index = move_index(&self.graph, state, symbol)?;
        let next = self.graph.moves()[index].to;
        Some((next, self.outputs[if self.form == Form::Moore { next as usize } else { index }]))
    }

    /// The output of a state or a move, if this machine is of that form.
    pub(crate) fn output(&self, form: Form, index: usize) -> Option<&str> {
        (self.form == form)
            .then(|| self.output_alphabet.symbols()[self.outputs[index] as usize].as_str())
    }
}

fn move_index(graph: &Automaton, state: u32, symbol: u32) -> Option<usize> {
    graph.moves().binary_search_by_key(&(state, symbol), |m| (m.from, m.symbol)).ok()
}

fn check_deterministic(graph: &Automaton) -> Result<()> {
    graph.check_start()?;
    if graph.nfa.start.len() > 1 {
        return Err(Error::unsupported(
            "A Mealy or Moore machine needs a single start state; this one has several.",
        ));
    }
    if let Some(m) = graph.moves().iter().find(|m| graph.symbol(m).is_none()) {
        return Err(not_deterministic(graph, m, "an empty move"));
    }
    match graph
        .moves()
        .windows(2)
        .find(|pair| (pair[0].from, pair[0].symbol) == (pair[1].from, pair[1].symbol))
    {
        Some(pair) => Err(not_deterministic(graph, &pair[0], "two moves")),
        None => Ok(()),
    }
}

fn not_deterministic(graph: &Automaton, m: &Move, what: &str) -> Error {
    let on = graph.symbol(m).map(|symbol| format!(" on {}", quote(symbol))).unwrap_or_default();
    let state = quote(&graph.names[m.from as usize]);
    Error::unsupported(format!(
        "This is a Mealy or Moore machine, and not a deterministic one: state {state} has {what}{on}."
    ))
}
