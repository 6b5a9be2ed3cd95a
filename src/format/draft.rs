//! What every reader fills in, and the checks that turn it into an automaton or a machine.

use super::Parsed;
use crate::State;
use crate::automaton::{Comment, Emission, INNER_STATE_MARK};
use crate::error::{quote, quote_some};
use crate::syntax::class::Class;
use crate::syntax::label::{Input, Item, Part, Words, Written, items};
use crate::syntax::notices::Notices;
use crate::syntax::tokens::Line;
use crate::{Automaton, Builder, Error, Form, Result, Transducer, limits};
use hashbrown::{HashMap, HashSet};
use std::rc::Rc;

/// A move on `Σ` or `[^a]`, which has to wait until the whole alphabet is known.
struct Wildcard {
    from: State,
    except: Class,
    output: Option<Rc<str>>,
    to: State,
}

/// An automaton or machine that is being read. Every state in it is one of `builder`'s.
#[derive(Default)]
pub(crate) struct Draft {
    pub builder: Builder,
    pub notices: Notices,
    pub comments: Vec<Comment>,
    /// The kind of machine, where the file states it. Otherwise its outputs tell.
    pub form: Option<Form>,
    emissions: Vec<Emission>,
    state_outputs: HashMap<State, Rc<str>>,
    wildcards: Vec<Wildcard>,
    /// One copy of each input's text, for all the emissions that have it.
    shared_inputs: HashSet<Rc<str>>,
    /// How many symbols were listed, with repeats, which is held to a limit.
    symbols_listed: usize,
    /// How many states were added inside word labels, which numbers their names.
    inner_states: usize,
}

impl Draft {
    /// Adds the moves of one arrow.
    pub fn add_moves(&mut self, from: State, items: &[Item], to: State) -> Result<()> {
        for Item { input, output } in items {
            match input {
                Input::Empty => self.add_move(from, None, output, to)?,
                Input::Sequence(word) => self.add_sequence(from, word, to)?,
                Input::OneOf(class) if class.negated => {
                    self.wildcards.push(Wildcard {
                        from,
                        except: class.clone(),
                        output: output.clone(),
                        to,
                    });
                    self.check_wildcards()?;
                }
                _ => {
                    for_each_symbol(input, |symbol| self.add_move(from, Some(symbol), output, to))?
                }
            }
        }
        Ok(())
    }

    /// Adds the moves of a label that was typed on the diagram of `automaton`.
    pub fn add_typed_label(
        &mut self,
        from: State,
        label: &str,
        to: State,
        automaton: &Automaton,
    ) -> Result<()> {
        if label.trim().is_empty() {
            return Ok(());
        }
        let mut line = Line::new(label, 0..label.len());
        let parts = line.label().map_err(|error| line.place(error))?;
        let items = items(parts, Words::AreSymbols, &mut self.notices)?;
        if items.iter().any(|item| item.output.is_some()) {
            return Err(Error::invalid(
                "This automaton gives no outputs. A symbol with “/” in it needs double quotes.",
            ));
        }
        self.add_moves(from, &items, to)?;
        if !self.wildcards.is_empty() {
            // Σ includes the symbols that only the replaced label had.
            for symbol in automaton.alphabet().symbols() {
                self.builder.add_symbol(symbol)?;
            }
        }
        Ok(())
    }

    /// Adds one entry of a list of symbols, which may be a range, to the alphabet.
    pub fn add_listed_symbols(&mut self, input: Written) -> Result<()> {
        let items =
            items(vec![Part { input, output: None }], Words::AreSymbols, &mut self.notices)?;
        self.add_symbols(&items)
    }

    /// Adds the symbols of a label to the alphabet, without any move.
    pub fn add_symbols(&mut self, items: &[Item]) -> Result<()> {
        for item in items {
            for_each_symbol(&item.input, |symbol| {
                // A range that is listed again and again adds nothing, but still takes time.
                self.symbols_listed += 1;
                limits::MOVES.check(self.symbols_listed)?;
                self.builder.add_symbol(symbol)
            })?;
        }
        Ok(())
    }

    fn add_move(
        &mut self,
        from: State,
        symbol: Option<&str>,
        output: &Option<Rc<str>>,
        to: State,
    ) -> Result<()> {
        self.builder.add_move(from, symbol, to)?;
        if let Some(output) = output {
            self.add_emission(from, symbol.unwrap_or_default(), output.clone());
        }
        Ok(())
    }

    /// Gives an output to the move that leaves a state on a symbol.
    pub fn add_emission(&mut self, from: State, input: &str, output: Rc<str>) {
        let input = self.shared_inputs.get_or_insert_with(input, |input| input.into()).clone();
        self.emissions.push(Emission { from, input, output });
    }

    pub fn set_state_output(&mut self, state: State, output: &str) -> Result<()> {
        match self.state_outputs.insert(state, output.into()) {
            Some(earlier) if *earlier != *output => {
                let name = quote(self.builder.name(state));
                Err(Error::invalid(format!("State {name} already has another output.")))
            }
            _ => Ok(()),
        }
    }

    fn add_sequence(&mut self, mut state: State, word: &str, to: State) -> Result<()> {
        let origin = self.builder.name(state).to_owned();
        let mut characters = word.chars().peekable();
        while let Some(character) = characters.next() {
            let is_last = characters.peek().is_none();
            let next = if is_last { to } else { self.add_inner_state(&origin)? };
            self.builder.add_move(state, Some(character.encode_utf8(&mut [0; 4])), next)?;
            state = next;
        }
        Ok(())
    }

    /// A state inside a word label, with a name by which diagrams know to leave it out.
    fn add_inner_state(&mut self, origin: &str) -> Result<State> {
        self.inner_states += 1;
        self.builder.new_state(&format!("{origin}{INNER_STATE_MARK}{}", self.inner_states))
    }

    fn check_wildcards(&self) -> Result<()> {
        let symbols = self.builder.symbols().len().max(1);
        limits::MOVES.check_wide(self.wildcards.len() as u64 * symbols as u64)
    }

    fn expand_wildcards(&mut self) -> Result<()> {
        if self.wildcards.is_empty() {
            return Ok(());
        }
        self.check_wildcards()?;
        let symbols = self.builder.symbols().to_vec();
        if symbols.is_empty() {
            return Err(Error::invalid(
                "“Σ” stands for any symbol, but there are none. Write the symbols on the arrow, or \
                 list them under “alphabet:”.",
            ));
        }
        self.notices.say(format!(
            "“Σ” and negated classes range over the symbols that are named elsewhere: {}.",
            quote_some(&symbols)
        ));
        for Wildcard { from, except, output, to } in std::mem::take(&mut self.wildcards) {
            for symbol in symbols.iter().filter(|symbol| !except.lists(symbol)) {
                self.add_move(from, Some(symbol), &output, to)?;
            }
        }
        Ok(())
    }

    /// Makes the state of this name the only start state.
    fn start_in(&mut self, name: &str) -> Result<()> {
        let Some(state) = self.builder.find_state(name) else {
            let states = self.builder.names();
            let message = format!(
                "There is no state {} to start in, only {}.",
                quote(name),
                quote_some(states)
            );
            return Err(Error::no_start(message, states));
        };
        self.builder.clear_start();
        self.builder.set_start(state)
    }

    /// The states and moves alone.
    pub fn into_graph(mut self) -> Result<Automaton> {
        self.expand_wildcards()?;
        self.notices.note_lone_e(self.builder.symbols());
        let notices = self.notices.into_sentences();
        Ok(Automaton { notices, comments: self.comments, ..self.builder.build() })
    }

    /// What the file holds. `start` names a state to start in, whichever the file marks.
    pub fn finish(mut self, start: Option<&str>) -> Result<Parsed> {
        if self.builder.names().is_empty() {
            return Err(Error::invalid("The file has no states."));
        }
        if let Some(name) = start {
            self.start_in(name)?;
        }
        self.expand_wildcards()?;
        let emissions = std::mem::take(&mut self.emissions);
        let state_outputs = std::mem::take(&mut self.state_outputs);
        let form = match (emissions.is_empty(), state_outputs.is_empty()) {
            (true, true) => self.form,
            (false, true) => Some(Form::Mealy),
            (true, false) => Some(Form::Moore),
            (false, false) => {
                return Err(Error::invalid(
                    "Outputs belong on the states (Moore) or on the transitions (Mealy), not on \
                     both.",
                ));
            }
        };
        let mut graph = self.into_graph()?;
        let accepts = graph.nfa.accepting.contains(&true);
        match form {
            None => {
                if !accepts {
                    graph.notices.push("No state accepts, so no word is accepted.".to_owned());
                }
                Ok(Parsed::Acceptor(graph))
            }
            Some(_) if accepts => Err(Error::invalid(
                "A Mealy or Moore machine has outputs in place of accepting states, and this has \
                 both. A symbol with “/” in it needs double quotes.",
            )),
            Some(form) => machine(graph, form, emissions, state_outputs).map(Parsed::Transducer),
        }
    }
}

/// Goes through the symbols that an input names one by one.
fn for_each_symbol(input: &Input, mut visit: impl FnMut(&str) -> Result<()>) -> Result<()> {
    match input {
        Input::Symbol(symbol) => visit(symbol),
        Input::OneOf(class) if !class.negated => {
            class.listed().try_for_each(|character| visit(character.encode_utf8(&mut [0; 4])))
        }
        Input::Numbers(numbers) => {
            numbers.clone().try_for_each(|number| visit(&number.to_string()))
        }
        Input::Empty | Input::OneOf(_) | Input::Sequence(_) => Ok(()),
    }
}

fn machine(
    graph: Automaton,
    form: Form,
    emissions: Vec<Emission>,
    mut state_outputs: HashMap<State, Rc<str>>,
) -> Result<Transducer> {
    if form == Form::Mealy {
        return Transducer::with_emissions(graph, emissions);
    }
    let mut outputs = Vec::new();
    for (state, name) in State::zip(&graph.names) {
        let missing = || Error::invalid(format!("State {} has no output.", quote(name)));
        outputs.push(state_outputs.remove(&state).ok_or_else(missing)?);
    }
    Transducer::with_state_outputs(graph, outputs)
}
