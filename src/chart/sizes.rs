//! The size of the least NFA against that of the minimal DFA, for the trials of an experiment.

use super::{Axis, Chart, Series, Stroke};
use crate::experiment::{Outcome, Trial};
use std::collections::BTreeMap;

/// In pixels. A larger mark would cover its neighbours, and a smaller one could not be tapped.
const LARGEST_RADIUS: f64 = 11.0;
const SMALLEST_RADIUS: f64 = 2.5;
/// The radius of a single case, unless larger marks would then outgrow the largest radius.
const USUAL_RADIUS: f64 = 3.5;
/// Past this, a few large DFAs would squeeze all others against the axis.
const LONGEST_LINEAR_AXIS: f64 = 120.0;

impl Chart {
    /// A mark for each pair of sizes, whose area grows with the trials that have it. Two hairlines
    /// cross at the `chosen` pair.
    pub fn sizes(trials: &[Trial], chosen: Option<(f64, f64)>) -> Chart {
        let marks = |outcome: Outcome, name: &str, stroke: Stroke, color: usize| {
            let mut counts: BTreeMap<(usize, usize), u32> = BTreeMap::new();
            for trial in trials.iter().filter(|trial| trial.outcome == outcome) {
                *counts.entry((trial.dfa_states, trial.nfa_states)).or_default() += 1;
            }
            let points = counts.keys().map(|&(dfa, nfa)| (dfa as f64, nfa as f64)).collect();
            Series {
                counts: counts.into_values().collect(),
                ..Series::new(name, stroke, Some(color), points)
            }
        };
        let end =
            |states: fn(&Trial) -> usize| trials.iter().map(states).max().unwrap_or(1) as f64 + 1.0;
        let width = end(|trial| trial.dfa_states);
        let height = end(|trial| trial.nfa_states);
        let x = if width <= LONGEST_LINEAR_AXIS {
            Axis::counting("states of the minimal DFA", 1.02 * width)
        } else {
            Axis::new("states of the minimal DFA (log scale)", 0.8, 1.2 * width, true)
        };
        let y = Axis::counting("states of the smallest NFA", height);
        let equal_sizes =
            (1..=width.min(height) as u32).map(|states| (f64::from(states), f64::from(states)));
        let mut series = vec![Series::new("", Stroke::Dashed(4), None, equal_sizes.collect())];
        if let Some((dfa, nfa)) = chosen {
            series.push(Series::rule("", Stroke::Thin, dfa, &y));
            series.push(Series::new("", Stroke::Thin, None, vec![(x.low, nfa), (x.high, nfa)]));
        }
        series.extend([
            marks(Outcome::Smaller, "NFA smaller", Stroke::Dots, 0),
            marks(Outcome::Same, "same size", Stroke::Dots, 1),
            marks(Outcome::Undecided, "undecided: best found", Stroke::Rings, 3),
        ]);
        Chart { x, y, series }
    }

    /// The radius of a mark that stands for so many cases.
    pub(super) fn radius_for(&self, count: u32) -> f64 {
        let most = self.series.iter().flat_map(|series| &series.counts).max().unwrap_or(&1);
        let single = USUAL_RADIUS.min(LARGEST_RADIUS / f64::from(*most).sqrt());
        (single * f64::from(count).sqrt()).max(SMALLEST_RADIUS)
    }
}
