//! Incremental evaluation: what a small edit of a machine would do to its errors, found by reading
//! only the words that it affects.

use super::{Evidence, Fit, Table};
use crate::State;
use crate::automaton::Groups;

/// An edit is given up once it has made this many more labels wrong than right. Good edits rarely
/// fall so far behind, and bad ones do within a few dozen words.
const HOPELESS: i64 = 12;

/// An edit stops looking further once it has read this many entries, so that a step stays short,
/// unless that would be less than reading all examples so many times.
const EDIT_WORK: u64 = 700_000;
const LEAST_READINGS: u64 = 16;

/// Work is counted in entries read. Indexing reads each several times, and a vote is a fraction of
/// one.
const INDEXING_READINGS: u64 = 3;
const VOTES_PER_ENTRY: usize = 4;

/// Another state for a cell to lead to. The fields are in the order that ranks them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Redirection {
    pub added_errors: i64,
    pub target: State,
}

/// An entry's state under an edit. It holds only during the trial that set it, so that nothing has
/// to be cleared between trials.
#[derive(Clone, Copy)]
struct Edited {
    state: State,
    trial: u32,
}

/// A machine, indexed for trying edits on it. `fit` changes only through [`Trials::adopt`], which
/// builds the index again.
pub(super) struct Trials {
    pub fit: Fit,
    /// For each cell, the entries that are reached through it, in order.
    uses: Groups<u32>,
    /// For each entry, the errors among those before it.
    errors_before: Vec<u64>,
    /// By entry.
    edited: Vec<Edited>,
    trial: u32,
    /// Entries read since this was last taken.
    pub work: u64,
}

impl Trials {
    pub fn new(fit: Fit, evidence: &Evidence) -> Trials {
        let (entries, table) = (&evidence.entries, &fit.table);
        let cell_of = |index: usize| {
            table.cell(fit.states[entries[index].parent as usize], entries[index].symbol)
        };
        let cells = (1..entries.len()).map(|index| (cell_of(index) as u32, index as u32));
        let uses = Groups::new(table.next.len(), cells);
        let mut errors_before = vec![0; entries.len() + 1];
        for (index, entry) in entries.iter().enumerate().skip(1) {
            let output = table.outputs[table.emitter(cell_of(index))];
            let errors = if output == entry.label { 0 } else { entry.weight };
            errors_before[index + 1] = errors_before[index] + u64::from(errors);
        }
        let edited = vec![Edited { state: State(0), trial: 0 }; entries.len()];
        let work = INDEXING_READINGS * entries.len() as u64;
        Trials { fit, uses, errors_before, edited, trial: 0, work }
    }

    pub fn is_spent(&self, evidence: &Evidence) -> bool {
        self.work > EDIT_WORK.max(LEAST_READINGS * evidence.entries.len() as u64)
    }

    /// Goes on with another machine.
    pub fn adopt(&mut self, fit: Fit, evidence: &Evidence) {
        let work = self.work;
        *self = Trials::new(fit, evidence);
        self.work += work;
    }

    /// Reads all examples with an edited table.
    pub fn refitted(&mut self, table: Table, evidence: &Evidence) -> Fit {
        let votes = table.outputs.len() * evidence.signature.outputs.len();
        self.work += (evidence.entries.len() + votes / VOTES_PER_ENTRY) as u64;
        Fit::new(table, evidence)
    }

    /// How often the examples leave a state.
    pub fn visits(&self, state: State) -> usize {
        self.fit.table.cells_of(state).map(|cell| self.uses(cell).len()).sum()
    }

    /// The best state for a cell to lead to other than its own, among those that there is time to
    /// try.
    pub fn best_other_target(&mut self, cell: usize, evidence: &Evidence) -> Option<Redirection> {
        let mut table = self.fit.table.clone();
        let starts = self.uses(cell).to_vec();
        let others = Vec::from_iter(self.fit.reached().filter(|&state| state != table.next[cell]));
        let mut tried = Vec::new();
        for target in others {
            if self.is_spent(evidence) {
                break;
            }
            table.next[cell] = target;
            if let Some(added_errors) = self.added_errors(&table, &starts, evidence) {
                tried.push(Redirection { added_errors, target });
            }
        }
        tried.into_iter().min()
    }

    pub fn uses(&self, cell: usize) -> &[u32] {
        self.uses.get(cell as u32)
    }

    fn is_wrong(&self, entry: usize) -> bool {
        self.errors_before[entry + 1] > self.errors_before[entry]
    }

    /// The errors in the words that pass through a cell.
    pub fn errors_after(&self, cell: usize, evidence: &Evidence) -> u64 {
        self.sum_after(cell, &self.errors_before, evidence)
    }

    /// The sum of something over the words that pass through a cell, from its running total over
    /// the entries.
    pub fn sum_after(&self, cell: usize, totals: &[u64], evidence: &Evidence) -> u64 {
        let (mut sum, mut covered) = (0, 0);
        for &entry in self.uses(cell) {
            if entry >= covered {
                covered = evidence.entries[entry as usize].end;
                sum += totals[covered as usize] - totals[entry as usize];
            }
        }
        sum
    }

    /// The errors that `table` has more than the present one, with its outputs as they are, unless
    /// it is hopeless. `starts` holds, in order, the entries that are reached through a cell that
    /// differs.
    pub fn added_errors(
        &mut self,
        table: &Table,
        starts: &[u32],
        evidence: &Evidence,
    ) -> Option<i64> {
        self.trial += 1;
        let mut added = 0;
        // The same count with each word taken once, whatever its weight.
        let mut behind = 0;
        for &start in starts {
            let mut index = start as usize;
            if self.edited[index].trial == self.trial {
                continue;
            }
            let end = evidence.entries[index].end as usize;
            let parent = evidence.entries[index].parent as usize;
            self.edited[parent].state = self.fit.states[parent];
            while index < end {
                let entry = &evidence.entries[index];
                let cell = table.cell(self.edited[entry.parent as usize].state, entry.symbol);
                let is_wrong = table.outputs[table.emitter(cell)] != entry.label;
                let change = i64::from(is_wrong) - i64::from(self.is_wrong(index));
                added += change * i64::from(entry.weight);
                behind += change * i64::from(entry.weight > 0);
                self.work += 1;
                if behind > HOPELESS {
                    return None;
                }
                let state = table.next[cell];
                self.edited[index] = Edited { state, trial: self.trial };
                // Back in the old state, all goes as before until the next of the starts.
                index =
                    if state == self.fit.states[index] { entry.end as usize } else { index + 1 };
            }
        }
        Some(added)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::Samples;
    use crate::random::Random;
    use crate::{Form, Symbol};

    #[test]
    fn a_trial_counts_the_same_errors_as_reading_every_example_again() {
        let (mut random, mut compared) = (Random::new(3), 0);
        for form in [Form::Moore, Form::Mealy].repeat(100) {
            let row = |_| {
                let word =
                    Vec::from_iter((0..1 + random.below(7)).map(|_| ["a", "b"][random.below(2)]));
                (word, ["x", "y", "z"][random.below(3)])
            };
            let evidence = Evidence::new(
                &Samples::from_classes(Vec::from_iter((0..60).map(row))).unwrap(),
                form,
            );
            let next = Vec::from_iter((0..10).map(|_| State::new(random.below(5))));
            let outputs = vec![Symbol(0); if form == Form::Moore { 5 } else { 10 }];
            let fit = Fit::new(Table { form, symbols: 2, next, outputs }, &evidence);
            let mut edited = fit.table.clone();
            let errors = fit.errors as i64;
            let cell = random.below(10);
            edited.next[cell] = State::new(random.below(5));
            let mut trials = Trials::new(fit, &evidence);
            let starts = trials.uses(cell).to_vec();
            if let Some(added) = trials.added_errors(&edited, &starts, &evidence) {
                assert_eq!(errors + added, Fit::as_it_is(edited, &evidence).errors as i64);
                compared += usize::from(added != 0);
            }
        }
        assert!(compared > 50);
    }
}
