//! The subset construction, one set at a time, as many callers need only part of it.

use super::{Nfa, State};
use crate::sort::sort;
use crate::{Result, limits};
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::BuildHasher;

impl Nfa {
    /// The DFA of this automaton, which has no empty moves, numbered breadth first.
    /// `should_expand` gets each set and its members. Once it returns false, that set and all
    /// later ones get no moves.
    pub fn determinized(
        &self,
        symbols: usize,
        mut should_expand: impl FnMut(State, &[State]) -> bool,
    ) -> Result<Nfa> {
        let mut subsets = Subsets::new(self, symbols);
        let mut set = subsets.number(&self.start);
        let mut table = Vec::new();
        while set.index() < subsets.len() && should_expand(set, subsets.members(set)) {
            subsets.expand(set, &mut table)?;
            limits::MOVES.check(table.len())?;
            set = State(set.0 + 1);
        }
        let accepting = State::all(subsets.len()).map(|set| subsets.accepts(set)).collect();
        Ok(Nfa::of_table(&table, symbols, accepting))
    }
}

/// Numbers sets of states of an automaton without empty moves, in the order they are met.
pub(super) struct Subsets<'a> {
    nfa: &'a Nfa,
    /// Set `s` is `members[ends[s]..ends[s + 1]]`, sorted.
    members: Vec<State>,
    ends: Vec<u32>,
    numbers: HashTable<State>,
    hasher: DefaultHashBuilder,
    /// Scratch space of `expand`. Each list is empty between calls.
    targets_by_symbol: Vec<Vec<State>>,
    work: usize,
}

impl<'a> Subsets<'a> {
    pub fn new(nfa: &'a Nfa, symbols: usize) -> Subsets<'a> {
        Subsets {
            nfa,
            members: Vec::new(),
            ends: vec![0],
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            targets_by_symbol: vec![Vec::new(); symbols],
            work: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len() - 1
    }

    pub fn members(&self, set: State) -> &[State] {
        members_of(&self.members, &self.ends, set)
    }

    pub fn accepts(&self, set: State) -> bool {
        self.nfa.accepts_any(self.members(set))
    }

    /// The number of a set, given sorted and without repeats.
    pub fn number(&mut self, states: &[State]) -> State {
        let Subsets { members, ends, numbers, hasher, .. } = self;
        let hash = hasher.hash_one(states);
        if let Some(&set) = numbers.find(hash, |&set| members_of(members, ends, set) == states) {
            return set;
        }
        let set = State::new(ends.len() - 1);
        members.extend_from_slice(states);
        ends.push(members.len() as u32);
        numbers.insert_unique(hash, set, |&set| hasher.hash_one(members_of(members, ends, set)));
        set
    }

    /// Appends to `successors` the set that each symbol leads to.
    pub fn expand(&mut self, set: State, successors: &mut Vec<State>) -> Result<()> {
        let mut by_symbol = std::mem::take(&mut self.targets_by_symbol);
        for &state in members_of(&self.members, &self.ends, set) {
            let moves = self.nfa.moves_from(state);
            self.work += moves.len();
            for m in moves {
                by_symbol[m.symbol].push(m.to);
            }
        }
        self.work += by_symbol.len();
        for targets in &mut by_symbol {
            sort(targets);
            targets.dedup();
            successors.push(self.number(targets));
            targets.clear();
        }
        self.targets_by_symbol = by_symbol;
        limits::SUBSETS.check(self.len())?;
        limits::SET_WORK.check(self.work)
    }
}

/// Apart from `Subsets::members`, so that it can be called while other fields are borrowed.
#[inline]
fn members_of<'m>(members: &'m [State], ends: &[u32], set: State) -> &'m [State] {
    &members[ends[set] as usize..ends[set.index() + 1] as usize]
}
