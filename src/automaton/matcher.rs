//! Deciding whether an automaton accepts a word, by a lazy subset construction.
//!
//! A step from a set of states is simulated once and then looked up. Most words go through few
//! different sets, so they cost a look-up for each symbol however large those sets are.

use super::subsets::Subsets;
use super::{Automaton, State, Symbol, Walk};
use crate::{Result, limits};
use hashbrown::HashMap;

/// The work that each symbol may take without counting against the limit. A small automaton whose
/// sets never repeat can thus read a word of any length.
const FREE_WORK_PER_SYMBOL: u64 = 200;
/// The cache starts afresh after this much work, which keeps it to some tens of megabytes.
const WORK_PER_CACHE: u64 = 4_000_000;
/// What remembering one step costs, beside its states.
const ENTRY_COST: u64 = 16;

/// Several words share its cache, and its limit.
pub(crate) struct Matcher<'a> {
    automaton: &'a Automaton,
    walk: Walk<'a>,
    /// The start states with their ε-closure, sorted. They are always set 0.
    start: Vec<State>,
    sets: Subsets<'a>,
    steps: HashMap<(State, Symbol), State>,
    work: u64,
    /// `work` when the cache was last empty.
    work_before_cache: u64,
    symbols_read: u64,
}

impl<'a> Matcher<'a> {
    pub fn new(automaton: &'a Automaton) -> Matcher<'a> {
        let walk = Walk::new(&automaton.nfa);
        let mut start = walk.active().to_vec();
        start.sort_unstable();
        let mut sets = Subsets::new(&automaton.nfa, 0);
        sets.number(&start);
        let steps = HashMap::new();
        Matcher {
            automaton,
            walk,
            start,
            sets,
            steps,
            work: 0,
            work_before_cache: 0,
            symbols_read: 0,
        }
    }

    pub fn accepts(&mut self, word: &[Symbol]) -> Result<bool> {
        self.automaton.alphabet.check(word)?;
        let mut set = State(0);
        for &symbol in word {
            self.symbols_read += 1;
            set = match self.steps.get(&(set, symbol)) {
                Some(&next) => next,
                None => self.simulate(set, symbol)?,
            };
        }
        Ok(self.sets.accepts(set))
    }

    /// The set after a step that is not in the cache. Earlier numbers of sets may become void.
    fn simulate(&mut self, set: State, symbol: Symbol) -> Result<State> {
        let members = self.sets.members(set);
        let followed = self.walk.step_from(members, symbol);
        self.work += ENTRY_COST + (members.len() + followed) as u64;
        let free_work = FREE_WORK_PER_SYMBOL * self.symbols_read;
        limits::SET_WORK.check_wide(self.work.saturating_sub(free_work))?;

        let mut reached = self.walk.active().to_vec();
        reached.sort_unstable();
        if self.work - self.work_before_cache > WORK_PER_CACHE {
            self.work_before_cache = self.work;
            self.steps.clear();
            self.sets = Subsets::new(&self.automaton.nfa, 0);
            self.sets.number(&self.start);
            return Ok(self.sets.number(&reached));
        }
        let next = self.sets.number(&reached);
        self.steps.insert((set, symbol), next);
        Ok(next)
    }
}
