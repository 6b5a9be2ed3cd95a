//! Making a machine of its parts, and checking that it is deterministic.

use super::{Form, Transducer};
use crate::error::quote;
use crate::{Alphabet, Automaton, Builder, Error, Move, Result, State};
use hashbrown::HashSet;
use std::rc::Rc;

/// A Mealy move as a reader found it. One label can make millions, so they share their texts.
pub(crate) struct Emission {
    pub from: State,
    pub input: Rc<str>,
    pub output: Rc<str>,
}

impl Transducer {
    /// A Moore machine from each state with its output, and each transition as
    /// `(from, input, to)`. It starts in the first state.
    ///
    /// ```
    /// let states = [("even", "E"), ("odd", "O")];
    /// let transitions = [("even", "a", "odd"), ("odd", "a", "even")];
    /// let parity = neuromata::Transducer::moore(states, transitions)?;
    /// let outputs = parity.run(&parity.graph().alphabet().read("aaa")?)?;
    /// assert_eq!(parity.output_alphabet().write(&outputs), "OEO");
    /// # Ok::<(), neuromata::Error>(())
    /// ```
    pub fn moore<'t>(
        states: impl IntoIterator<Item = (&'t str, &'t str)>,
        transitions: impl IntoIterator<Item = (&'t str, &'t str, &'t str)>,
    ) -> Result<Transducer> {
        let mut builder = Builder::default();
        let mut outputs = Vec::new();
        for (name, output) in states {
            if builder.state(name)?.index() < outputs.len() {
                return Err(Error::invalid(format!("State {} is listed twice.", quote(name))));
            }
            outputs.push(output.into());
        }
        for (from, input, to) in transitions {
            let [from, to] = [from, to].map(|name| {
                let unlisted = || Error::invalid(format!("State {} has no output.", quote(name)));
                builder.find_state(name).ok_or_else(unlisted)
            });
            builder.add_move(from?, Some(input), to?)?;
        }
        Transducer::with_state_outputs(build_with_first_as_start(builder)?, outputs)
    }

    /// A Mealy machine from each transition as `(from, input, output, to)`. It starts in the
    /// state that the first one leaves.
    pub fn mealy<'t>(
        transitions: impl IntoIterator<Item = (&'t str, &'t str, &'t str, &'t str)>,
    ) -> Result<Transducer> {
        let mut builder = Builder::default();
        let mut emissions = Vec::new();
        for (from, input, output, to) in transitions {
            let (from, to) = (builder.state(from)?, builder.state(to)?);
            builder.add_move(from, Some(input), to)?;
            emissions.push(Emission { from, input: input.into(), output: output.into() });
        }
        Transducer::with_emissions(build_with_first_as_start(builder)?, emissions)
    }

    /// A Moore machine. `outputs` must have an entry for each state.
    pub(crate) fn with_state_outputs(
        graph: Automaton,
        outputs: Vec<Rc<str>>,
    ) -> Result<Transducer> {
        check_deterministic(&graph, Form::Moore)?;
        Transducer::new(graph, Form::Moore, outputs)
    }

    /// A Mealy machine, if the emissions give each move exactly one output.
    pub(crate) fn with_emissions(graph: Automaton, emissions: Vec<Emission>) -> Result<Transducer> {
        check_deterministic(&graph, Form::Mealy)?;
        let mut outputs: Vec<Option<Rc<str>>> = vec![None; graph.moves().len()];
        for Emission { from, input, output } in emissions {
            // JFLAP 8 keeps the outputs of moves that have been deleted.
            let Some(index) =
                graph.alphabet.index(&input).and_then(|symbol| graph.nfa.move_index(from, symbol))
            else {
                continue;
            };
            if outputs[index].as_ref().is_some_and(|earlier| *earlier != output) {
                let m = &graph.moves()[index];
                return Err(not_deterministic(&graph, Form::Mealy, m, "two outputs"));
            }
            outputs[index] = Some(output);
        }
        if let Some(index) = outputs.iter().position(Option::is_none) {
            let m = &graph.moves()[index];
            let state = quote(&graph.names[m.from]);
            let symbol = quote(graph.symbol(m).unwrap_or_default());
            return Err(Error::invalid(format!(
                "The transition from {state} on {symbol} has no output, though other transitions \
                 have one, as in a Mealy machine."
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
}

fn build_with_first_as_start(mut builder: Builder) -> Result<Automaton> {
    builder
        .set_start(State(0))
        .map_err(|_| Error::invalid("A machine needs at least one state."))?;
    Ok(builder.build())
}

fn check_deterministic(graph: &Automaton, form: Form) -> Result<()> {
    graph.check_start_of(form.name()).map_err(|error| error.about_machine(form.name()))?;
    if graph.nfa.start.len() > 1 {
        let message =
            format!("A {} needs a single start state; this one has several.", form.name());
        return Err(Error::no_start(message, &graph.names).about_machine(form.name()));
    }
    if let Some(m) = graph.moves().iter().find(|m| graph.symbol(m).is_none()) {
        return Err(not_deterministic(graph, form, m, "an empty transition"));
    }
    match graph.nfa.first_nondeterministic_move() {
        Some(m) => Err(not_deterministic(graph, form, m, "two transitions")),
        None => Ok(()),
    }
}

fn not_deterministic(graph: &Automaton, form: Form, m: &Move, what: &str) -> Error {
    let on = graph.symbol(m).map(|symbol| format!(" on {}", quote(symbol))).unwrap_or_default();
    let state = quote(&graph.names[m.from]);
    Error::unsupported(format!(
        "This is a {}, and not a deterministic one: state {state} has {what}{on}.",
        form.name()
    ))
}
