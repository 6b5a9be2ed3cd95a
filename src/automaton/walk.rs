//! Step-by-step simulation of an automaton.

use super::{EMPTY, Nfa};

/// The set of states that an automaton is in while it reads a word.
pub(crate) struct Walk<'a> {
    nfa: &'a Nfa,
    follows_empty_moves: bool,
    active: Vec<u32>,
    next: Vec<u32>,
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

    pub fn jump_to(&mut self, states: &[u32]) {
        states.iter().for_each(|&state| self.enter(state));
        self.settle();
    }

    pub fn step(&mut self, symbol: u32) {
        for index in 0..self.active.len() {
            self.follow(self.active[index], symbol);
        }
        self.settle();
    }

    /// The active states, in no particular order.
    pub fn active(&self) -> &[u32] {
        &self.active
    }

    pub fn accepts(&self) -> bool {
        self.nfa.accepts_any(&self.active)
    }

    #[inline]
    fn follow(&mut self, state: u32, symbol: u32) {
        let nfa = self.nfa;
        nfa.moves_on(state, symbol).for_each(|m| self.enter(m.to));
    }

    #[inline]
    fn enter(&mut self, state: u32) {
        if !std::mem::replace(&mut self.in_next[state as usize], true) {
            self.next.push(state);
        }
    }

    fn settle(&mut self) {
        let mut index = 0;
        while self.follows_empty_moves && index < self.next.len() {
            self.follow(self.next[index], EMPTY);
            index += 1;
        }
        self.next.iter().for_each(|&state| self.in_next[state as usize] = false);
        std::mem::swap(&mut self.active, &mut self.next);
        self.next.clear();
    }
}
