//! The subset construction, one set at a time, for those who need only part of it.

use super::Nfa;
use crate::{Result, limits};
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::BuildHasher;

/// Numbers sets of states of an automaton without empty moves, in the order they are met.
pub(crate) struct Subsets<'a> {
    nfa: &'a Nfa,
    /// Set `s` is `members[ends[s]..ends[s + 1]]`, sorted.
    members: Vec<u32>,
    ends: Vec<u32>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    targets_by_symbol: Vec<Vec<u32>>,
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

    pub fn members(&self, set: u32) -> &[u32] {
        members_of(&self.members, &self.ends, set)
    }

    pub fn accepts(&self, set: u32) -> bool {
        self.nfa.accepts_any(self.members(set))
    }

    /// The number of a set, given sorted and without repeats.
    pub fn number(&mut self, states: &[u32]) -> u32 {
        let Subsets { members, ends, numbers, hasher, .. } = self;
        let hash = hasher.hash_one(states);
        if let Some(&set) = numbers.find(hash, |&set| members_of(members, ends, set) == states) {
            return set;
        }
        let set = ends.len() as u32 - 1;
        members.extend_from_slice(states);
        ends.push(members.len() as u32);
        numbers.insert_unique(hash, set, |&set| hasher.hash_one(members_of(members, ends, set)));
        set
    }

    /// Appends to `successors` the set that each symbol leads to.
    pub fn expand(&mut self, set: u32, successors: &mut Vec<u32>) -> Result<()> {
        let mut by_symbol = std::mem::take(&mut self.targets_by_symbol);
        for &state in members_of(&self.members, &self.ends, set) {
            let moves = self.nfa.moves_from(state);
            self.work += moves.len();
            moves.iter().for_each(|m| by_symbol[m.symbol as usize].push(m.to));
        }
        self.work += by_symbol.len();
        for targets in &mut by_symbol {
            targets.sort_unstable();
            targets.dedup();
            successors.push(self.number(targets));
            targets.clear();
        }
        self.targets_by_symbol = by_symbol;
        limits::SUBSETS.check(self.len())?;
        limits::SET_WORK.check(self.work)
    }
}

#[inline]
fn members_of<'m>(members: &'m [u32], ends: &[u32], set: u32) -> &'m [u32] {
    &members[ends[set as usize] as usize..ends[set as usize + 1] as usize]
}
