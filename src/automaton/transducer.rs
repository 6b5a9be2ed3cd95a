//! Moore and Mealy machines.

use super::{Alphabet, Automaton, Move};
use crate::error::quote;
use crate::{Error, Result};
use hashbrown::HashSet;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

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
    pub(crate) graph: Automaton,
    pub(crate) form: Form,
    pub(crate) output_alphabet: Alphabet,
    /// An index into the output alphabet for each state (Moore) or each move (Mealy).
    pub(crate) outputs: Vec<u32>,
}

/// A Mealy move as a reader found it. One label can make millions, so they share their texts.
pub(crate) struct Emission {
    pub from: u32,
    pub input: Rc<str>,
    pub output: Rc<str>,
}

impl Transducer {
    pub(crate) fn moore(graph: Automaton, outputs: Vec<Rc<str>>) -> Result<Transducer> {
        check_deterministic(&graph, Form::Moore)?;
        Transducer::new(graph, Form::Moore, outputs)
    }

    pub(crate) fn mealy(graph: Automaton, emissions: Vec<Emission>) -> Result<Transducer> {
        check_deterministic(&graph, Form::Mealy)?;
        let mut outputs: Vec<Option<Rc<str>>> = vec![None; graph.moves().len()];
        for Emission { from, input, output } in emissions {
            // JFLAP 8 keeps the outputs of moves that have been deleted.
            let Some(index) =
                graph.alphabet.index(&input).and_then(|symbol| move_index(&graph, from, symbol))
            else {
                continue;
            };
            if outputs[index].as_ref().is_some_and(|earlier| *earlier != output) {
                return Err(not_deterministic(
                    &graph,
                    Form::Mealy,
                    &graph.moves()[index],
                    "two outputs",
                ));
            }
            outputs[index] = Some(output);
        }
        if let Some(index) = outputs.iter().position(Option::is_none) {
            let m = &graph.moves()[index];
            let (state, symbol) =
                (quote(&graph.names[m.from as usize]), quote(graph.symbol(m).unwrap_or_default()));
            return Err(Error::invalid(format!(
                "The transition from {state} on {symbol} has no output, though other transitions have one, as in a Mealy machine."
            )));
        }
        Transducer::new(graph, Form::Mealy, outputs.into_iter().flatten().collect())
    }

    fn new(graph: Automaton, form: Form, outputs: Vec<Rc<str>>) -> Result<Transducer> {
        let distinct: HashSet<&str> = outputs.iter().map(|output| &**output).collect();
        let output_alphabet =
            Alphabet::from_symbols(distinct.into_iter().map(str::to_owned).collect())?;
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
                    "State {} has no transition on {}.",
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

fn check_deterministic(graph: &Automaton, form: Form) -> Result<()> {
    graph.check_start_of(form.name()).map_err(|error| error.about_machine(form))?;
    if graph.nfa.start.len() > 1 {
        let message =
            format!("A {} needs a single start state; this one has several.", form.name());
        return Err(Error::no_start(message, &graph.names).about_machine(form));
    }
    if let Some(m) = graph.moves().iter().find(|m| graph.symbol(m).is_none()) {
        return Err(not_deterministic(graph, form, m, "an empty transition"));
    }
    match graph
        .moves()
        .windows(2)
        .find(|pair| (pair[0].from, pair[0].symbol) == (pair[1].from, pair[1].symbol))
    {
        Some(pair) => Err(not_deterministic(graph, form, &pair[0], "two transitions")),
        None => Ok(()),
    }
}

fn not_deterministic(graph: &Automaton, form: Form, m: &Move, what: &str) -> Error {
    let on = graph.symbol(m).map(|symbol| format!(" on {}", quote(symbol))).unwrap_or_default();
    let state = quote(&graph.names[m.from as usize]);
    Error::unsupported(format!(
        "This is a {}, and not a deterministic one: state {state} has {what}{on}.",
        form.name()
    ))
}
