//! How often a network and an automaton agree, against the length of the word.

use super::{Axis, Chart, Series, Stroke};

impl Chart {
    /// The shares of an [`Agreement`](crate::Agreement), of which `lively` may be empty, and the
    /// length of a counterexample.
    pub fn agreement(
        lengths: &[f64],
        random: &[f64],
        lively: &[f64],
        counterexample: Option<f64>,
    ) -> Chart {
        let points = |shares: &[f64]| {
            lengths.iter().zip(shares).map(|(&length, share)| (length, 100.0 * share)).collect()
        };
        let y = Axis::new("% agreeing", 0.0, 105.0, false);
        let mut series = vec![Series::new("random words", Stroke::Solid, Some(0), points(random))];
        if !lively.is_empty() {
            series.push(Series::new(
                "avoiding dead ends",
                Stroke::Dashed(6),
                Some(1),
                points(lively),
            ));
        }
        if let Some(length) = counterexample {
            series.push(Series::rule("counterexample", Stroke::Dashed(3), length.max(1.0), &y));
        }
        let longest = lengths.iter().chain(&counterexample).copied().fold(10.0, f64::max);
        Chart { x: Axis::decades("word length", 1.0, longest), y, series }
    }
}
