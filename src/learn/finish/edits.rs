//! The edits that finishing tries. Each gives the edited machine, unless it is plainly no better.

use super::trial::Trials;
use super::{Evidence, Fit, Table};
use crate::{Form, State};

/// A state is merged in earnest only with the few that did best in a quick trial.
const SURVIVORS: usize = 2;
/// After a split, so many of the transitions out of the old state and into it are redirected too.
const NEIGHBOURS: usize = 5;
/// Work is counted in entries read. Sorting an entry costs several, and copying a cell a fraction.
const SORTING_WORK: u64 = 4;
const CELLS_COPIED_PER_ENTRY: u64 = 8;

/// Sends a cell to the state that leaves the fewest errors.
pub(super) fn redirected(trials: &mut Trials, cell: usize, evidence: &Evidence) -> Option<Fit> {
    if trials.errors_after(cell, evidence) == 0 {
        return None;
    }
    let best = trials.best_other_target(cell, evidence)?;
    if best.added_errors >= 0 {
        return None;
    }
    let mut table = trials.fit.table.clone();
    table.next[cell] = best.target;
    Some(trials.refitted(table, evidence))
}

/// Long words say little about the start, and a network often spends a state on it that is not
/// needed.
pub(super) fn started_in(trials: &mut Trials, state: State, evidence: &Evidence) -> Fit {
    let mut table = trials.fit.table.clone();
    table.swap(State(0), state);
    trials.refitted(table, evidence)
}

/// Merges a state into one like it, or else sends each transition into it to its own best.
pub(super) fn without_state(trials: &mut Trials, state: State, evidence: &Evidence) -> Option<Fit> {
    for survivor in likeliest_survivors(trials, state, evidence) {
        let fit = merged(trials, state, survivor, evidence);
        if fit.score < trials.fit.score {
            return Some(fit);
        }
    }
    let mut table = trials.fit.table.clone();
    for cell in table.cells_into(state) {
        if trials.is_spent(evidence) {
            return None;
        }
        if !trials.uses(cell).is_empty() && !table.cells_of(state).contains(&cell) {
            table.next[cell] = trials.best_other_target(cell, evidence)?.target;
        }
    }
    Some(trials.refitted(table, evidence))
}

/// Two copies of a state each get half its examples, and each may then have a transition that is
/// wrong but fits its own half. Merging them shows up such transitions, and they are redirected.
pub(super) fn absorbed(trials: &mut Trials, state: State, evidence: &Evidence) -> Option<Fit> {
    for survivor in likeliest_survivors(trials, state, evidence) {
        let mut after = Trials::new(merged(trials, state, survivor, evidence), evidence);
        let cells = 0..after.fit.table.next.len();
        let is_harmed = |&cell: &usize| {
            after.errors_after(cell, evidence) > trials.errors_after(cell, evidence)
        };
        let mut harmed = Vec::from_iter(cells.filter(is_harmed));
        harmed.sort_by_key(|&cell| after.uses(cell).len());

        let fit = repaired(trials, &mut after, harmed, evidence);
        if fit.score < trials.fit.score {
            return Some(fit);
        }
    }
    None
}

/// Sends a cell to a new copy of its state, and fits the two to the examples that come to each.
pub(super) fn split(trials: &mut Trials, cell: usize, evidence: &Evidence) -> Option<Fit> {
    let Fit { errors, score, .. } = trials.fit;
    let fewest_errors = errors.saturating_sub(trials.errors_after(cell, evidence));
    if evidence.score(trials.fit.size() + 1, fewest_errors) >= score {
        return None;
    }
    let mut table = trials.fit.table.clone();
    let original = table.next[cell];
    let copy = table.add_copy(original);
    table.next[cell] = copy;
    let neighbours = table.cells_of(original).chain(table.cells_into(original));
    let cells = table.cells_of(copy).chain(neighbours.take(NEIGHBOURS));
    let mut after = Trials::new(trials.refitted(table, evidence), evidence);
    Some(repaired(trials, &mut after, cells, evidence))
}

/// Redirects some cells of an edited machine, and charges the work to the one that it came from.
fn repaired(
    trials: &mut Trials,
    edited: &mut Trials,
    cells: impl IntoIterator<Item = usize>,
    evidence: &Evidence,
) -> Fit {
    edited.work += trials.work;
    for cell in cells {
        if edited.is_spent(evidence) {
            break;
        }
        if let Some(fit) = redirected(edited, cell, evidence) {
            edited.adopt(fit, evidence);
        }
    }
    trials.work = edited.work;
    edited.fit.clone()
}

/// The states that could take over from one with the fewest new errors.
fn likeliest_survivors(trials: &mut Trials, state: State, evidence: &Evidence) -> Vec<State> {
    if !trials.fit.is_reached[state] {
        return Vec::new();
    }
    let cells = trials.fit.table.cells_into(state);
    let mut starts: Vec<u32> = cells.iter().flat_map(|&cell| trials.uses(cell)).copied().collect();
    starts.sort_unstable();
    trials.work += SORTING_WORK * starts.len() as u64;
    let mut ranked = Vec::new();
    for survivor in Vec::from_iter(trials.fit.reached().filter(|&survivor| survivor != state)) {
        if trials.is_spent(evidence) {
            break;
        }
        let table = merged_table(trials, state, survivor);
        trials.work += table.next.len() as u64 / CELLS_COPIED_PER_ENTRY;
        if let Some(added) = trials.added_errors(&table, &starts, evidence) {
            ranked.push((added, survivor));
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().take(SURVIVORS).map(|(_, survivor)| survivor).collect()
}

fn merged(trials: &mut Trials, state: State, survivor: State, evidence: &Evidence) -> Fit {
    let mut table = merged_table(trials, state, survivor);
    if state == State(0) {
        table.swap(state, survivor);
    }
    trials.refitted(table, evidence)
}

/// On each symbol, the survivor takes the transition of whichever of the two states has more
/// examples for it.
fn merged_table(trials: &Trials, state: State, survivor: State) -> Table {
    let mut table = trials.fit.table.clone();
    for (own, survivors) in table.cells_of(state).zip(table.cells_of(survivor)) {
        if trials.uses(own).len() > trials.uses(survivors).len() {
            table.next[survivors] = table.next[own];
            if table.form == Form::Mealy {
                table.outputs[survivors] = table.outputs[own];
            }
        }
    }
    for next in table.next.iter_mut().filter(|next| **next == state) {
        *next = survivor;
    }
    table
}
