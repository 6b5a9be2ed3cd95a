//! Plots of a training run.

use super::{Axis, Chart, Series, Stroke};

/// A cost of zero is drawn here.
const LEAST_COST: f64 = 1e-5;

impl Chart {
    /// The two terms of the cost at each recorded iteration, with one iteration marked.
    pub fn costs(iterations: &[f64], output: &[f64], penalty: &[f64], marked: f64) -> Chart {
        let x =
            Axis::new("epoch", 0.0, iterations.last().map_or(0.0, |&last| last).max(10.0), false);
        let y = Axis::decades("cost", LEAST_COST, output.iter().copied().fold(1.0, f64::max));
        let points = |costs: &[f64]| {
            iterations
                .iter()
                .zip(costs)
                .map(|(&iteration, cost)| (iteration, cost.max(LEAST_COST)))
                .collect()
        };
        let series = vec![
            Series::rule("", Stroke::Thin, marked, &y),
            Series::new("output error", Stroke::Solid, Some(0), points(output)),
            Series::new("penalty ‖1 − x²‖²", Stroke::Dashed(6), Some(1), points(penalty)),
        ];
        Chart { x, y, series }
    }

    /// The share of right outputs against the length of the word. Either list may be empty.
    pub fn accuracy(lengths: &[f64], with_penalty: &[f64], without_penalty: &[f64]) -> Chart {
        let points = |shares: &[f64]| {
            lengths.iter().zip(shares).map(|(&length, share)| (length, 100.0 * share)).collect()
        };
        let series = vec![
            Series::new("with the penalty", Stroke::Solid, Some(0), points(with_penalty)),
            Series::new("without", Stroke::Dashed(6), Some(1), points(without_penalty)),
        ];
        Chart {
            x: Axis::decades("word length", 1.0, lengths.last().map_or(10.0, |&last| last)),
            y: Axis::new("% right", 0.0, 105.0, false),
            series,
        }
    }
}
