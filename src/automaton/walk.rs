//! Step-by-step simulation of an automaton.

use super::{EMPTY, Nfa, State, Symbol};

/// The set of states that an automaton is in while it reads a word.
pub(crate) struct Walk<'a> {
    nfa: &'a Nfa,
    follows_empty_moves: bool,
    active: Vec<State>,
    next: Vec<State>,
    in_next: Vec<bool>,
}

impl<'a> Walk<'a> {
    pub fn new(nfa: &'a Nfa) -> Walk<'a> {
        let mut walk = Walk {
            nfa,
            follows_empty_moves: nfa.has_empty_moves(),
            active: Vec::new(),
            next: Vec::new(),
            in_next: vec![false; nfa.len()],
        };
        walk.jump_to(&nfa.start);
        walk
    }

    pub fn jump_to(&mut self, states: &[State]) {
        states.iter().for_each(|&state| self.enter(state));
        self.settle();
    }

    pub fn step(&mut self, symbol: Symbol) {
        for index in 0..self.active.len() {
            self.follow(self.active[index], symbol);
        }
        self.settle();
    }

    /// The active states, in no particular order.
    pub fn active(&self) -> &[State] {
        &self.active
    }

    pub fn accepts(&self) -> bool {
        self.nfa.accepts_any(&self.active)
    }

    #[inline]
    fn follow(&mut self, state: State, symbol: Symbol) {
        let nfa = self.nfa;
        nfa.moves_on(state, symbol).for_each(|m| self.enter(m.to));
    }

    #[inline]
    fn enter(&mut self, state: State) {
        if !std::mem::replace(&mut self.in_next[state], true) {
            self.next.push(state);
        }
    }

    fn settle(&mut self) {
        let mut index = 0;
        while self.follows_empty_moves && index < self.next.len() {
            self.follow(self.next[index], EMPTY);
            index += 1;
        }
        self.next.iter().for_each(|&state| self.in_next[state] = false);
        std::mem::swap(&mut self.active, &mut self.next);
        self.next.clear();
    }
}
