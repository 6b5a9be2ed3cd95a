//! Local search on a machine: it redirects transitions, removes states and splits them, for as long
//! as the description gets shorter.

use super::edits;
use super::trial::Trials;
use super::{Evidence, Fit, Score};
use crate::State;

/// An entry of the evidence takes about as long to read as this many multiplications.
const ENTRY_WORK: u64 = 50;
/// Every edit counts as this many entries more, so that those that read none use up a step too.
const EDIT_OVERHEAD: u64 = 20;

#[derive(Clone, Copy, Debug)]
enum Edit {
    /// Sends a cell's transition elsewhere.
    Redirect(usize),
    /// Starts in another state.
    Start(State),
    Remove(State),
    /// Gives a cell's transition a state of its own to lead to.
    Split(usize),
    /// Removes a state, and repairs what that breaks.
    Absorb(State),
}

/// The search, an edit at a time.
pub(in crate::learn) struct LocalSearch {
    trials: Trials,
    most_states: usize,
    agenda: Vec<Edit>,
    /// As it was when the agenda was drawn up.
    score_before: Option<Score>,
    /// The rounds since the description last got shorter.
    idle_rounds: usize,
}

impl LocalSearch {
    pub fn new(fit: Fit, most_states: usize, evidence: &Evidence) -> LocalSearch {
        let trials = Trials::new(fit, evidence);
        LocalSearch { trials, most_states, agenda: Vec::new(), score_before: None, idle_rounds: 0 }
    }

    pub fn fit(&self) -> &Fit {
        &self.trials.fit
    }

    /// Tries one edit, and gives the multiplications that this is worth, or `None` when none is
    /// left.
    pub fn step(&mut self, evidence: &Evidence) -> Option<u64> {
        if self.agenda.is_empty() {
            self.plan(evidence);
        }
        let trials = &mut self.trials;
        let edited = match self.agenda.pop()? {
            Edit::Redirect(cell) => edits::redirected(trials, cell, evidence),
            Edit::Start(state) => Some(edits::started_in(trials, state, evidence)),
            Edit::Remove(state) => edits::without_state(trials, state, evidence),
            Edit::Split(_) if trials.fit.size() >= self.most_states => None,
            Edit::Split(cell) => edits::split(trials, cell, evidence),
            Edit::Absorb(state) => edits::absorbed(trials, state, evidence),
        };
        if let Some(fit) = edited
            && fit.score < trials.fit.score
        {
            trials.adopt(fit, evidence);
        }
        Some(ENTRY_WORK * (std::mem::take(&mut trials.work) + EDIT_OVERHEAD))
    }

    /// Tries edits for about so many multiplications, and says whether any are left.
    pub fn work_for(&mut self, most_work: u64, evidence: &Evidence) -> bool {
        let mut spent = 0;
        while spent < most_work {
            let Some(work) = self.step(evidence) else { return false };
            spent += work;
        }
        true
    }

    /// A round tries one kind of edit everywhere. The slower kinds wait until the others find
    /// nothing, and so does removal, which would take apart a machine that redirecting could still
    /// repair.
    fn plan(&mut self, evidence: &Evidence) {
        self.trials.adopt(self.fit().trimmed(evidence), evidence);
        let has_improved = self.score_before.is_none_or(|before| self.fit().score < before);
        self.idle_rounds = if has_improved { 0 } else { self.idle_rounds + 1 };
        self.score_before = Some(self.fit().score);
        // The agenda is taken from its end: the most used cells first, and the least visited
        // states.
        let mut cells = Vec::from_iter(0..self.fit().table.next.len());
        cells.sort_by_key(|&cell| self.trials.uses(cell).len());
        let mut states = Vec::from_iter(self.fit().reached());
        states.sort_by_key(|&state| std::cmp::Reverse(self.trials.visits(state)));
        let (cells, states) = (cells.into_iter(), states.into_iter());
        self.agenda = match self.idle_rounds {
            0 => cells.map(Edit::Redirect).collect(),
            1 => states.clone().map(Edit::Start).chain(states.map(Edit::Remove)).collect(),
            2 => cells.map(Edit::Split).collect(),
            3 if self.fit().score.is_convincing() => states.map(Edit::Absorb).collect(),
            _ => Vec::new(),
        };
    }
}
