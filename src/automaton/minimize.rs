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
        let already_minimal = classes.last() == Some(&Some(State::new(dfa.len() - 1)));
        Ok(Automaton::numbered(
            if already_minimal { dfa } else { dfa.mapped(&classes) },
            self.alphabet.clone(),
        ))
    }
}
