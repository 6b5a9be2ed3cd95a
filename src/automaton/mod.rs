//! Finite automata, and the textbook operations on them.

mod alphabet;
pub(crate) mod bisimulation;
mod builder;
mod comment;
mod edit;
mod equivalence;
mod figure;
mod groups;
mod minimize;
mod nfa;
mod partition;
mod paths;
mod reduce;
mod sample;
mod simulation;
mod subsets;
mod transducer;
mod walk;

pub use alphabet::Alphabet;
pub use builder::Builder;
pub use edit::Edit;
pub use equivalence::Difference;
pub use nfa::{EMPTY, Move};
pub use transducer::{Form, Transducer};

pub(crate) use builder::check_name;
pub(crate) use comment::{Comment, Keyword, Statement};
pub(crate) use figure::{Arrow, Figure};
pub(crate) use groups::Groups;
pub(crate) use nfa::Nfa;
pub(crate) use paths::Paths;
pub(crate) use reduce::useful_states;
pub(crate) use subsets::Subsets;
pub(crate) use transducer::Emission;
pub(crate) use walk::Walk;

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
    pub(crate) state_labels: Vec<(u32, String)>,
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
    pub(crate) fn with_states(&self, nfa: Nfa, origins: &[u32]) -> Automaton {
        let labelled = |(state, &origin)| Some((state, self.state_label(origin)?.to_owned()));
        Automaton {
            nfa,
            state_labels: (0..).zip(origins).filter_map(labelled).collect(),
            comments: Vec::new(),
            names: origins.iter().map(|&state| self.names[state as usize].clone()).collect(),
            positions: origins.iter().map(|&state| self.positions[state as usize]).collect(),
            alphabet: self.alphabet.clone(),
            notices: Vec::new(),
            empty_sign: self.empty_sign,
        }
    }

    /// The names of the states. Everywhere else a state is an index into this list.
    pub fn states(&self) -> &[String] {
        &self.names
    }

    /// The remark that a state carries beside its name, such as "even so far".
    pub fn state_label(&self, state: u32) -> Option<&str> {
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
        self.alphabet.symbols().get(m.symbol as usize).map(String::as_str)
    }

    /// Whether reading begins in this state.
    pub fn is_start(&self, state: u32) -> bool {
        self.nfa.start.binary_search(&state).is_ok()
    }

    /// Whether this state accepts.
    pub fn is_accepting(&self, state: u32) -> bool {
        self.nfa.accepting.get(state as usize) == Some(&true)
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
        let moves = self.moves().iter().flat_map(|m| [m.from, m.symbol, m.to]);
        let numbers = self.nfa.start.iter().copied().chain(accepting).chain(moves);
        // FNV-1a, a number at a time.
        numbers.fold(0x811C_9DC5, |hash, number| (hash ^ number).wrapping_mul(0x0100_0193))
    }

    /// Whether any move reads no symbol.
    pub fn has_empty_moves(&self) -> bool {
        self.nfa.has_empty_moves()
    }

    /// Whether some path that reads the word ends in an accepting state.
    pub fn accepts(&self, word: &[u32]) -> Result<bool> {
        self.check_run(word)?;
        let mut walk = Walk::new(&self.nfa);
        word.iter().for_each(|&symbol| walk.step(symbol));
        Ok(walk.accepts())
    }

    /// These states and all that empty moves lead to from them.
    pub fn closure(&self, states: &[u32]) -> Vec<u32> {
        let mut walk = Walk::new(&self.nfa);
        walk.jump_to(
            &states
                .iter()
                .copied()
                .filter(|state| self.nfa.states().contains(state))
                .collect::<Vec<_>>(),
        );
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
        self.moves()
            .iter()
            .filter(|m| m.symbol != EMPTY)
            .for_each(|m| unused[m.symbol as usize] = None);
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

    pub(crate) fn check_run(&self, word: &[u32]) -> Result<()> {
        self.alphabet.check(word)?;
        let step = self.names.len() + self.moves().len();
        limits::RUN_WORK.check_wide(word.len() as u64 * step as u64)
    }
}
