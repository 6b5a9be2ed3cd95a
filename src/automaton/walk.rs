//! Step-by-step simulation of an automaton.

use super::{EMPTY, Nfa, State, Symbol};

/// The set of states that an automaton is in while it reads a word.
pub(crate) struct Walk<'a> {
    nfa: &'a Nfa,
    follows_empty_moves: bool,
    active: Vec<State>,
    /// The states that the step under way has entered, as a list and as a flag for each state.
    /// Both are clear between calls.
    next: Vec<State>,
    in_next: Vec<bool>,
    /// The moves that the last step followed.
    followed: usize,
}

impl<'a> Walk<'a> {
    pub fn new(nfa: &'a Nfa) -> Walk<'a> {
        let mut walk = Walk {
            nfa,
            follows_empty_moves: nfa.has_empty_moves(),
            active: Vec::new(),
            next: Vec::new(),
            in_next: vec![false; nfa.len()],
            followed: 0,
        };
        walk.jump_to(&nfa.start);
        walk
    }

    /// Makes these states active, with their ε-closure.
    pub fn jump_to(&mut self, states: &[State]) {
        for &state in states {
            self.enter(state);
        }
        self.close_and_activate();
    }

    pub fn step(&mut self, symbol: Symbol) {
        let active = std::mem::take(&mut self.active);
        self.step_from(&active, symbol);
        // The list is kept for its memory.
        self.next = active;
        self.next.clear();
    }

    /// Steps from these states in place of the active ones, and counts the moves that it follows.
    pub fn step_from(&mut self, states: &[State], symbol: Symbol) -> usize {
        self.followed = 0;
        for &state in states {
            self.follow(state, symbol);
        }
        self.close_and_activate();
        self.followed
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
        for m in self.nfa.moves_on(state, symbol) {
            self.followed += 1;
            self.enter(m.to);
        }
    }

    #[inline]
    fn enter(&mut self, state: State) {
        if !self.in_next[state] {
            self.in_next[state] = true;
            self.next.push(state);
        }
    }

    fn close_and_activate(&mut self) {
        let mut index = 0;
        while self.follows_empty_moves && index < self.next.len() {
            self.follow(self.next[index], EMPTY);
            index += 1;
        }
        for &state in &self.next {
            self.in_next[state] = false;
        }
        std::mem::swap(&mut self.active, &mut self.next);
        self.next.clear();
    }
}
