//! An NFA of at most 64 states, whose sets of states are machine words.

use super::budget::{Budget, Budgeted};
use crate::automaton::{Move, Nfa, Paths, State, Symbol};

pub(super) const MOST_STATES: usize = Mask::BITS as usize;
/// What `missed_words` keeps for a pair: itself, its entry in an antichain and its last symbol.
const BYTES_PER_PAIR: usize = 40;

/// A set of states: bit i stands for state i.
pub(super) type Mask = u64;

/// The set of one state, which must be below [`MOST_STATES`].
pub(super) fn bit(state: usize) -> Mask {
    1 << state
}

/// The states from 0 to `count` − 1, where `count` is at most [`MOST_STATES`].
pub(super) fn first_states(count: usize) -> Mask {
    Mask::MAX.unbounded_shr((MOST_STATES - count) as u32)
}

pub(super) fn members(mut set: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let state = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(state)
    })
}

/// One fact about an NFA. The NFA is the set of its facts, and a further one never loses a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Start(usize),
    Accepting(usize),
    Move { from: usize, symbol: Symbol, to: usize },
}

/// It has no empty moves, and no mask has a bit from `states` on.
#[derive(Clone, Debug)]
pub(super) struct SmallNfa {
    pub states: usize,
    pub symbols: usize,
    pub start: Mask,
    pub accepting: Mask,
    /// By state, then by symbol.
    targets: Vec<Mask>,
}

impl SmallNfa {
    /// The NFA with no start state, no accepting state and no move.
    pub fn empty(states: usize, symbols: usize) -> SmallNfa {
        SmallNfa { states, symbols, start: 0, accepting: 0, targets: vec![0; states * symbols] }
    }

    /// The NFA in which every fact holds.
    pub fn complete(states: usize, symbols: usize) -> SmallNfa {
        let all = first_states(states);
        SmallNfa {
            states,
            symbols,
            start: all,
            accepting: all,
            targets: vec![all; states * symbols],
        }
    }

    /// `None` if it has too many states.
    pub fn of(nfa: &Nfa, symbols: usize) -> Option<SmallNfa> {
        if nfa.len() > MOST_STATES {
            return None;
        }
        let mut small = SmallNfa::empty(nfa.len(), symbols);
        for state in &nfa.start {
            small.add(Fact::Start(state.index()));
        }
        for state in nfa.states().filter(|&state| nfa.accepting[state]) {
            small.add(Fact::Accepting(state.index()));
        }
        for m in nfa.moves() {
            small.add(Fact::Move { from: m.from.index(), symbol: m.symbol, to: m.to.index() });
        }
        Some(small)
    }

    pub fn to_nfa(&self) -> Nfa {
        let mut moves = Vec::new();
        for fact in self.facts() {
            if let Fact::Move { from, symbol, to } = fact {
                moves.push(Move { from: State::new(from), symbol, to: State::new(to) });
            }
        }
        let accepting = (0..self.states).map(|state| self.accepting & bit(state) != 0);
        Nfa::new(members(self.start).map(State::new).collect(), accepting.collect(), moves)
    }

    pub fn facts(&self) -> Vec<Fact> {
        let mut facts: Vec<Fact> = members(self.start).map(Fact::Start).collect();
        facts.extend(members(self.accepting).map(Fact::Accepting));
        for from in 0..self.states {
            for symbol in Symbol::all(self.symbols) {
                let targets = members(self.targets(from, symbol));
                facts.extend(targets.map(|to| Fact::Move { from, symbol, to }));
            }
        }
        facts
    }

    pub fn add(&mut self, fact: Fact) {
        let (set, state) = self.place_of(fact);
        *set |= bit(state);
    }

    pub fn remove(&mut self, fact: Fact) {
        let (set, state) = self.place_of(fact);
        *set &= !bit(state);
    }

    /// The mask that holds a fact, and the state whose bit it is.
    fn place_of(&mut self, fact: Fact) -> (&mut Mask, usize) {
        match fact {
            Fact::Start(state) => (&mut self.start, state),
            Fact::Accepting(state) => (&mut self.accepting, state),
            Fact::Move { from, symbol, to } => {
                (&mut self.targets[from * self.symbols + symbol.index()], to)
            }
        }
    }

    #[inline]
    pub fn targets(&self, state: usize, symbol: Symbol) -> Mask {
        self.targets[state * self.symbols + symbol.index()]
    }

    /// The states that a symbol leads to from a set.
    #[inline]
    pub fn step(&self, set: Mask, symbol: Symbol) -> Mask {
        members(set).fold(0, |next, state| next | self.targets(state, symbol))
    }

    /// The states from which a symbol leads into a set.
    pub fn step_back(&self, set: Mask, symbol: Symbol) -> Mask {
        let sources = (0..self.states).filter(|&state| self.targets(state, symbol) & set != 0);
        sources.fold(0, |before, state| before | bit(state))
    }

    /// Up to `most` words that `reference` accepts and this NFA does not, shortest first. There are
    /// none only if no such word exists.
    ///
    /// This is the antichain method: a pair of a reference state and a set of own states is not
    /// followed if the same state was met with a subset, which fails wherever the larger set does.
    pub fn missed_words(
        &self,
        reference: &Nfa,
        most: usize,
        budget: &mut Budget,
    ) -> Budgeted<Vec<Vec<Symbol>>> {
        let mut met = Antichains::new(reference.len());
        let mut paths = Paths::default();
        let mut missed = Vec::new();
        let first_pair = |&state| Pair { state, set: self.start, path: 0 };
        let mut pairs: Vec<Pair> = reference.start.iter().map(first_pair).collect();
        for &state in &reference.start {
            met.insert(state, self.start, budget)?;
        }
        let mut next = 0;
        while let Some(&Pair { state, set, path }) = pairs.get(next) {
            next += 1;
            budget.check_memory(BYTES_PER_PAIR * pairs.len())?;
            if reference.accepting[state] && set & self.accepting == 0 {
                missed.push(paths.word(path));
                if missed.len() == most {
                    break;
                }
            }
            for m in reference.moves_from(state) {
                let targets = self.step(set, m.symbol);
                budget.spend(4 + set.count_ones() as usize)?;
                if met.insert(m.to, targets, budget)? {
                    let path = paths.extend(path, m.symbol);
                    pairs.push(Pair { state: m.to, set: targets, path });
                }
            }
        }
        Ok(missed)
    }
}

/// A state of the reference and the set of own states that one word leads to.
#[derive(Clone, Copy)]
struct Pair {
    state: State,
    set: Mask,
    /// The word, as a node of [`Paths`].
    path: u32,
}

/// For each state of the reference, the sets that it was met with, as linked lists in one vector.
struct Antichains {
    /// The head of each state's list.
    latest: Vec<Option<u32>>,
    /// A set, and the entry before it in its list.
    entries: Vec<(Mask, Option<u32>)>,
}

impl Antichains {
    fn new(states: usize) -> Antichains {
        Antichains { latest: vec![None; states], entries: Vec::with_capacity(2 * states) }
    }

    /// Returns false, and keeps nothing, if the state has a subset of `set` already.
    #[inline]
    fn insert(&mut self, state: State, set: Mask, budget: &mut Budget) -> Budgeted<bool> {
        let mut entry = self.latest[state];
        while let Some(index) = entry {
            budget.spend(1)?;
            let (earlier, before) = self.entries[index as usize];
            if earlier & !set == 0 {
                return Ok(false);
            }
            entry = before;
        }
        self.entries.push((set, self.latest[state]));
        self.latest[state] = Some(self.entries.len() as u32 - 1);
        Ok(true)
    }
}
