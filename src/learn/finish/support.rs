//! How far the examples bear a machine out.

use super::trial::Trials;
use super::{Evidence, Fit, Table};
use crate::Transducer;
use serde::Serialize;

/// Past this share of wrong labels, a machine is more likely to be a part of the true one.
const HIGH_NOISE: f64 = 0.15;
/// With fewer labels than this, errors that gather do not show.
const LABELS_PER_TRANSITION: u64 = 25;
/// If any transitions are open, the least used are, and trying them all would make a long step.
const MOST_CELLS_TRIED: usize = 128;
/// Errors gather if noise would put so many behind any one transition less than once in e² times.
const SURPRISE: f64 = 2.0;

/// Counts by which to judge a machine, as nothing can prove that it is what produced the examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Support {
    /// All labels. A word counts each time that it is given, and a trace once per step.
    pub labels: u64,
    /// The labels that the machine gives.
    pub explained: u64,
    /// The machine's transitions.
    pub transitions: usize,
    /// Those of them that could lead to another state, and explain as many labels.
    pub open: usize,
}

impl Support {
    pub(in crate::learn) fn of(machine: &Transducer, evidence: &Evidence) -> Support {
        let fit = Fit::as_it_is(Table::of_machine(machine), evidence);
        let transitions = fit.table.next.len();
        let labels = evidence.labels();
        let explained = labels - evidence.wrong_labels(fit.errors);
        let mut trials = Trials::new(fit, evidence);
        let open = (0..transitions).filter(|&cell| is_open(&mut trials, cell, evidence)).count();
        Support { labels, explained, transitions, open }
    }
}

/// Whether a cell could lead to another state with no more errors. Each cell gets a fresh budget.
fn is_open(trials: &mut Trials, cell: usize, evidence: &Evidence) -> bool {
    trials.work = 0;
    trials.best_other_target(cell, evidence).is_some_and(|best| best.added_errors <= 0)
}

/// What the examples say of a machine that has been finished, for deciding when to stop searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::learn) enum Assessment {
    /// It has no errors, and even its least used transitions have to be as they are.
    Determined,
    /// It has no errors.
    Fits,
    /// Its errors are scattered, as wrong labels are.
    Noise,
    /// Its errors are many, or may gather behind a transition, as they do where a state is missing.
    Incomplete,
}

impl Assessment {
    pub fn of(fit: &Fit, evidence: &Evidence) -> Assessment {
        let mut trials = Trials::new(fit.clone(), evidence);
        let mut cells = Vec::from_iter(0..fit.table.next.len());
        cells.sort_by_key(|&cell| trials.uses(cell).len());
        if fit.errors == 0 {
            let mut rarest = cells.into_iter().take(MOST_CELLS_TRIED);
            let has_open = rarest.any(|cell| is_open(&mut trials, cell, evidence));
            return if has_open { Assessment::Fits } else { Assessment::Determined };
        }
        let mut totals = vec![0];
        for entry in &evidence.entries {
            totals.push(totals[totals.len() - 1] + u64::from(entry.weight));
        }
        let rate = fit.errors as f64 / totals[totals.len() - 1] as f64;
        let threshold = libm::log(cells.len() as f64) + SURPRISE;
        let gathers_errors = |&cell: &usize| {
            let errors = trials.errors_after(cell, evidence) as f64;
            let expected = rate * trials.sum_after(cell, &totals, evidence) as f64;
            // Chernoff's bound on the chance of so many, as a negative logarithm.
            errors > expected
                && errors * libm::log(errors / expected) - (errors - expected) > threshold
        };
        let is_thin = evidence.labels() < LABELS_PER_TRANSITION * cells.len() as u64;
        if rate > HIGH_NOISE || is_thin || cells.iter().any(gathers_errors) {
            Assessment::Incomplete
        } else {
            Assessment::Noise
        }
    }
}
