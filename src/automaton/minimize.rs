//! The minimal complete DFA.

use super::{Automaton, Move, Nfa, Subsets, bisimulation};
use crate::{Result, limits};

impl Automaton {
    /// The smallest complete DFA of the same language. Its states are `q0`, `q1`, … in
    /// breadth-first order.
    pub fn minimal_dfa(&self) -> Result<Automaton> {
        let dfa = determinized(&self.nfa.reachable_without_empty_moves()?, self.alphabet.len())?;
        let classes = bisimulation::classes(&dfa);
        let already_minimal = classes.last() == Some(&Some(dfa.len() as u32 - 1));
        Ok(Automaton::numbered(
            if already_minimal { dfa } else { dfa.mapped(&classes) },
            self.alphabet.clone(),
        ))
    }
}

fn determinized(nfa: &Nfa, symbols: usize) -> Result<Nfa> {
    let mut subsets = Subsets::new(nfa, symbols);
    let start = subsets.number(&nfa.start);
    let (mut accepting, mut table) = (Vec::new(), Vec::new());
    while accepting.len() < subsets.len() {
        let set = accepting.len() as u32;
        accepting.push(subsets.accepts(set));
        subsets.expand(set, &mut table)?;
        limits::MOVES.check(table.len())?;
    }
    let moves = (0..).zip(table).map(|(cell, to)| Move {
        from: cell / symbols as u32,
        symbol: cell % symbols as u32,
        to,
    });
    Ok(Nfa::new(vec![start], accepting, moves.collect()))
}
