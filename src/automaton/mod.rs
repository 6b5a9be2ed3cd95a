//! Finite automata, and the textbook operations on them.

mod alphabet;
pub(crate) mod bisimulation;
mod builder;
mod comment;
mod equivalence;
mod figure;
mod groups;
mod index;
mod matcher;
mod minimize;
mod nfa;
mod partition;
mod paths;
mod reduce;
mod sample;
mod simulation;
#[cfg(feature = "full")]
mod smallest;
#[cfg(feature = "full")]
mod subset_dfa;
mod subsets;
mod transducer;
#[cfg(feature = "full")]
mod tree;
mod walk;
#[cfg(feature = "full")]
mod word_source;

pub use alphabet::Alphabet;
pub use builder::Builder;
pub use equivalence::Difference;
pub use index::{EMPTY, State, Symbol};
pub use nfa::Move;
#[cfg(feature = "full")]
pub use smallest::{FoolingPair, SmallestNfa};
#[cfg(feature = "full")]
pub use subset_dfa::SubsetDfa;
pub use transducer::{Form, Transducer};

pub(crate) use builder::check_name;
pub(crate) use comment::{Comment, Keyword, Statement};
pub(crate) use figure::{Arrow, Figure};
pub(crate) use groups::Groups;
pub(crate) use matcher::Matcher;
pub(crate) use nfa::Nfa;
pub(crate) use paths::Paths;
pub(crate) use reduce::useful_states;
use subsets::Subsets;
pub(crate) use transducer::{Emission, Signature};
#[cfg(feature = "full")]
pub(crate) use tree::{Node, Tree, TreeBuilder, shortest_words};
pub(crate) use walk::Walk;
#[cfg(feature = "full")]
pub(crate) use word_source::WordSource;

use crate::{Error, Point, Result, limits};

/// The states between the symbols of a word on an arrow are named like `q0~1`.
pub(crate) const INNER_STATE_MARK: char = '~';

/// A nondeterministic finite automaton, with empty moves and any number of start states.
/// It never changes: every operation returns a new one. `==` ignores comments and notices.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub(crate) nfa: Nfa,
    pub(crate) names: Vec<String>,
    pub(crate) alphabet: Alphabet,
    pub(crate) positions: Vec<Option<Point>>,
    /// Sorted by state, and empty for most automata.
    pub(crate) state_labels: Vec<(State, String)>,
    pub(crate) comments: Vec<Comment>,
    pub(crate) notices: Vec<String>,
    pub(crate) empty_sign: &'static str,
}

impl PartialEq for Automaton {
    fn eq(&self, other: &Automaton) -> bool {
        self.nfa == other.nfa
            && self.names == other.names
            && self.alphabet == other.alphabet
            && self.positions == other.positions
            && self.state_labels == other.state_labels
    }
}

impl Automaton {
    /// Names the states `q0`, `q1`, ….
    pub(crate) fn numbered(nfa: Nfa, alphabet: Alphabet) -> Automaton {
        let names = nfa.states().map(|state| format!("q{state}")).collect();
        Automaton {
            positions: vec![None; nfa.len()],
            nfa,
            names,
            alphabet,
            state_labels: Vec::new(),
            comments: Vec::new(),
            notices: Vec::new(),
            empty_sign: crate::LAMBDA,
        }
    }

    /// Another graph, whose states take the names, labels and positions of the states `origins`.
    pub(crate) fn with_states(&self, nfa: Nfa, origins: &[State]) -> Automaton {
        let labelled = |(state, &origin)| Some((state, self.state_label(origin)?.to_owned()));
        Automaton {
            nfa,
            state_labels: State::zip(origins).filter_map(labelled).collect(),
            comments: Vec::new(),
            names: origins.iter().map(|&state| self.names[state].clone()).collect(),
            positions: origins.iter().map(|&state| self.positions[state]).collect(),
            alphabet: self.alphabet.clone(),
            notices: Vec::new(),
            empty_sign: self.empty_sign,
        }
    }

    /// The names of the states. Everywhere else a state is a [`State`], its place in this list.
    pub fn states(&self) -> &[String] {
        &self.names
    }

    /// The remark that a state carries beside its name, such as "even so far".
    pub fn state_label(&self, state: State) -> Option<&str> {
        let index = self.state_labels.binary_search_by_key(&state, |&(state, _)| state).ok()?;
        Some(&self.state_labels[index].1)
    }

    /// The input symbols.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// All moves, sorted.
    pub fn moves(&self) -> &[Move] {
        self.nfa.moves()
    }

    /// The symbol that a move reads, or `None` for an empty move.
    pub fn symbol(&self, m: &Move) -> Option<&str> {
        self.alphabet.symbols().get(m.symbol.index()).map(String::as_str)
    }

    /// Whether reading begins in this state.
    pub fn is_start(&self, state: State) -> bool {
        self.nfa.start.binary_search(&state).is_ok()
    }

    /// Whether this state accepts.
    pub fn is_accepting(&self, state: State) -> bool {
        self.nfa.accepting.get(state.index()) == Some(&true)
    }

    /// Where each state is drawn, for the states that were given a place.
    pub fn positions(&self) -> &[Option<Point>] {
        &self.positions
    }

    /// The same automaton with these positions, in the order of the states.
    pub fn with_positions(&self, mut positions: Vec<Option<Point>>) -> Automaton {
        positions.resize(self.names.len(), None);
        let positions =
            positions.into_iter().map(|point| point.filter(Point::is_drawable)).collect();
        Automaton { positions, ..self.clone() }
    }

    /// Where the file was read differently than its own tool would, or may hold a slip.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// How its source wrote the empty word, "λ" or "ε". Diagrams and the text export follow it.
    pub fn empty_sign(&self) -> &'static str {
        // An ε that is a symbol was not meant as the empty word.
        if self.alphabet.index(self.empty_sign).is_some() { crate::LAMBDA } else { self.empty_sign }
    }

    /// A number that tells automata of different shapes apart, whatever their states' names.
    /// Documents store it with a layout, so it must stay the same in every release.
    pub fn fingerprint(&self) -> u32 {
        let accepting = self.nfa.states().filter(|&state| self.is_accepting(state));
        let moves = self.moves().iter().flat_map(|m| [m.from.0, m.symbol.0, m.to.0]);
        let numbers = self.nfa.start.iter().copied().chain(accepting).map(u32::from).chain(moves);
        // FNV-1a, a number at a time.
        numbers.fold(0x811C_9DC5, |hash, number| (hash ^ number).wrapping_mul(0x0100_0193))
    }

    /// Whether any move reads no symbol.
    pub fn has_empty_moves(&self) -> bool {
        self.nfa.has_empty_moves()
    }

    /// Whether some path that reads the word ends in an accepting state.
    pub fn accepts(&self, word: &[Symbol]) -> Result<bool> {
        Matcher::new(self).accepts(word)
    }

    /// These states and all that empty moves lead to from them.
    pub fn closure(&self, states: &[State]) -> Vec<State> {
        let mut known = states.to_vec();
        known.retain(|state| state.index() < self.nfa.len());
        let mut walk = Walk::new(&self.nfa);
        walk.jump_to(&known);
        walk.active().to_vec()
    }

    /// The same states and language, without empty moves.
    pub fn without_empty_moves(&self) -> Result<Automaton> {
        let nfa =
            if self.has_empty_moves() { self.nfa.without_empty_moves()? } else { self.nfa.clone() };
        Ok(self.with_states(nfa, &self.nfa.states().collect::<Vec<_>>()))
    }

    /// The symbols of the alphabet that no move reads.
    pub(crate) fn unused_symbols(&self) -> Vec<&str> {
        let mut unused: Vec<_> =
            self.alphabet.symbols().iter().map(|symbol| Some(symbol.as_str())).collect();
        for m in self.moves() {
            if m.symbol != EMPTY {
                unused[m.symbol] = None;
            }
        }
        unused.into_iter().flatten().collect()
    }

    pub(crate) fn check_start(&self) -> Result<()> {
        self.check_start_of("automaton")
    }

    /// The same for the graph of another kind of thing, such as a "Mealy machine".
    fn check_start_of(&self, what: &str) -> Result<()> {
        if self.nfa.start.is_empty() {
            let message = format!("The {what} has no start state. Choose one state as the start.");
            return Err(Error::no_start(message, &self.names));
        }
        Ok(())
    }

    pub(crate) fn check_run(&self, word: &[Symbol]) -> Result<()> {
        self.alphabet.check(word)?;
        let step = self.names.len() + self.moves().len();
        limits::RUN_WORK.check_wide(word.len() as u64 * step as u64)
    }
}
