//! Assembles an automaton from names, checking them and the limits on the way.

use super::{Alphabet, Automaton, EMPTY, Move, Nfa, Point, State, Symbol};
use crate::error::quote;
use crate::{Error, Result, limits};
use hashbrown::HashMap;

/// Collects states and moves by name.
///
/// ```
/// let mut builder = neuromata::Builder::default();
/// let (even, odd) = (builder.state("even")?, builder.state("odd")?);
/// builder.set_start(even)?;
/// builder.set_accepting(odd)?;
/// builder.add_move(even, Some("a"), odd)?;
/// builder.add_move(odd, Some("a"), even)?;
/// let automaton = builder.build();
/// assert!(automaton.accepts(&automaton.alphabet().read("aaa")?)?);
/// # Ok::<(), neuromata::Error>(())
/// ```
#[derive(Default)]
pub struct Builder {
    states: Names,
    symbols: Names,
    start: Vec<State>,
    /// This, `positions` and `labels` have an entry for each state.
    accepting: Vec<bool>,
    positions: Vec<Option<Point>>,
    /// Their symbols are numbered as in `symbols`, until `build` sorts the alphabet.
    moves: Vec<Move>,
    labels: Vec<Option<String>>,
    /// For each name that `new_state` found taken, the last number that it tried after it.
    suffixes: HashMap<String, usize>,
}

impl Builder {
    /// The state of this name, added if it is new.
    pub fn state(&mut self, name: &str) -> Result<State> {
        let state = State(self.states.number(name)?);
        if state.index() == self.accepting.len() {
            limits::STATES.check(self.accepting.len() + 1)?;
            self.accepting.push(false);
            self.positions.push(None);
            self.labels.push(None);
        }
        Ok(state)
    }

    /// A new state, named `preferred` if that is free and otherwise with a number after it.
    pub fn new_state(&mut self, preferred: &str) -> Result<State> {
        let mut name = preferred.to_owned();
        while self.states.numbers.contains_key(&name) {
            let suffix = self.suffixes.entry_ref(preferred).or_insert(1);
            *suffix += 1;
            name = format!("{preferred}_{suffix}");
        }
        self.state(&name)
    }

    pub(crate) fn name(&self, state: State) -> &str {
        &self.states.list[state]
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.states.list
    }

    pub(crate) fn find_state(&self, name: &str) -> Option<State> {
        self.states.numbers.get(name).copied().map(State)
    }

    /// The symbols so far, in the order in which they were added.
    pub(crate) fn symbols(&self) -> &[String] {
        &self.symbols.list
    }

    /// Refuses a number that this builder has not given out.
    fn check_state(&self, state: State) -> Result<()> {
        if state.index() >= self.accepting.len() {
            return Err(Error::invalid(format!("There is no state number {state}.")));
        }
        Ok(())
    }

    /// Adds a symbol to the alphabet, whether or not a move reads it.
    pub fn add_symbol(&mut self, symbol: &str) -> Result<()> {
        self.symbol(symbol).map(drop)
    }

    fn symbol(&mut self, symbol: &str) -> Result<Symbol> {
        let number = Symbol(self.symbols.number(symbol)?);
        limits::SYMBOLS.check(self.symbols.list.len())?;
        Ok(number)
    }

    /// Adds a move between two states of this builder. `None` makes it an empty move.
    pub fn add_move(&mut self, from: State, symbol: Option<&str>, to: State) -> Result<()> {
        self.check_state(from.max(to))?;
        let symbol = match symbol {
            Some(symbol) => self.symbol(symbol)?,
            None => EMPTY,
        };
        limits::MOVES.check(self.moves.len() + 1)?;
        self.moves.push(Move { from, symbol, to });
        Ok(())
    }

    /// Makes a state of this builder a start state.
    pub fn set_start(&mut self, state: State) -> Result<()> {
        self.check_state(state)?;
        self.start.push(state);
        Ok(())
    }

    /// Forgets the start states so far.
    pub(crate) fn clear_start(&mut self) {
        self.start.clear();
    }

    /// Makes a state of this builder accepting.
    pub fn set_accepting(&mut self, state: State) -> Result<()> {
        self.check_state(state)?;
        self.accepting[state] = true;
        Ok(())
    }

    /// Fixes where a state of this builder is drawn. A point that no screen could show is ignored.
    pub fn place(&mut self, state: State, point: Point) -> Result<()> {
        self.check_state(state)?;
        self.positions[state] = point.is_drawable().then_some(point);
        Ok(())
    }

    /// Gives a state of this builder a remark beside its name.
    pub fn set_label(&mut self, state: State, label: &str) -> Result<()> {
        self.check_state(state)?;
        check_name(label)?;
        self.labels[state] = Some(label.to_owned());
        Ok(())
    }

    /// The automaton.
    pub fn build(mut self) -> Automaton {
        let alphabet = Alphabet::new(self.symbols.list.clone());
        let sorted: Vec<Symbol> =
            self.symbols.list.iter().filter_map(|symbol| alphabet.index(symbol)).collect();
        for m in self.moves.iter_mut().filter(|m| m.symbol != EMPTY) {
            m.symbol = sorted[m.symbol];
        }
        let labelled = |(state, label): (State, Option<String>)| Some((state, label?));
        Automaton {
            nfa: Nfa::new(self.start, self.accepting, self.moves),
            names: self.states.list,
            alphabet,
            positions: self.positions,
            state_labels: State::zip(self.labels).filter_map(labelled).collect(),
            comments: Vec::new(),
            notices: Vec::new(),
            empty_sign: crate::LAMBDA,
        }
    }
}

/// Interned names: `numbers` is the inverse of `list`.
#[derive(Default)]
struct Names {
    list: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Names {
    /// The number of a name, which is checked and added if it is new.
    fn number(&mut self, name: &str) -> Result<u32> {
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        }
        check_name(name)?;
        let number = self.list.len() as u32;
        self.numbers.insert(name.to_owned(), number);
        self.list.push(name.to_owned());
        Ok(number)
    }
}

/// Refuses names and symbols that could not be written to every format.
pub(crate) fn check_name(name: &str) -> Result<()> {
    limits::NAME.check(name.chars().count())?;
    let unwritable = |c: char| {
        (c.is_control() && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{FFFE}' | '\u{FFFF}')
    };
    if name.is_empty() {
        Err(Error::invalid("A name or symbol cannot be empty. For an empty transition, write λ."))
    } else if name.contains('\u{FFFD}') {
        Err(Error::invalid(format!(
            "{} holds a character that was lost in decoding. Save the file as UTF-8.",
            quote(name)
        )))
    } else if let Some(character) = name.chars().find(|&c| unwritable(c)) {
        Err(Error::invalid(format!(
            "A name or symbol cannot hold the control character U+{:04X}.",
            character as u32
        )))
    } else {
        Ok(())
    }
}
