//! The minimal complete DFA.

use super::{Automaton, State, bisimulation};
use crate::Result;

impl Automaton {
    /// The smallest complete DFA of the same language. Its states are `q0`, `q1`, … in
    /// breadth-first order.
    pub fn minimal_dfa(&self) -> Result<Automaton> {
        let nfa = self.nfa.reachable_without_empty_moves()?;
        let dfa = nfa.determinized(self.alphabet.len(), |_, _| true)?;
        let classes = bisimulation::classes(&dfa);
        // Classes are numbered by their first members, so the last state keeps its number only if
        // no states merge.
        let already_minimal = classes.last() == Some(&Some(State::new(dfa.len() - 1)));
        let minimal = if already_minimal { dfa } else { dfa.mapped(&classes) };
        Ok(Automaton::numbered(minimal, self.alphabet.clone()))
    }
}
