//! Plots of a training run.

use super::{Axis, Chart, Series, Stroke};
use crate::learn::{Curve, Phase, Stage};

/// A cost of zero is drawn here.
const LEAST_COST: f64 = 1e-5;
/// More marks than this would hide the curves.
const MOST_RESTARTS_MARKED: usize = 60;

/// The cost of the network in training at one moment.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Cost {
    /// Updates of the weights so far.
    pub epoch: usize,
    /// Which network it is.
    pub restart: usize,
    /// What was being done to it.
    pub phase: Phase,
    /// The first term of the cost, per label.
    pub output_cost: f64,
    /// ‖1 − x²‖², if the network has a penalty.
    pub penalty_cost: Option<f64>,
}

impl Chart {
    /// The two terms of the cost, with marks where a new network or phase begins, and a line at one
    /// epoch.
    pub fn costs(costs: &[Cost], marked: usize) -> Chart {
        let x = Axis::new(
            "epoch",
            0.0,
            costs.last().map_or(0, |last| last.epoch).max(10) as f64,
            false,
        );
        let point = |cost: &Cost, value: f64| (cost.epoch as f64, value.max(LEAST_COST));
        let output = Vec::from_iter(costs.iter().map(|cost| point(cost, cost.output_cost)));
        let penalty =
            Vec::from_iter(costs.iter().filter_map(|cost| Some(point(cost, cost.penalty_cost?))));
        let values = || output.iter().chain(&penalty).map(|&(_, value)| value);
        let y = Axis::decades("cost", values().fold(0.1, f64::min), values().fold(1.0, f64::max));
        let beginnings = |begins: &dyn Fn(&Cost, &Cost) -> bool| {
            let pairs = costs.windows(2).filter(|pair| begins(&pair[0], &pair[1]));
            Vec::from_iter(pairs.map(|pair| point(&pair[1], pair[1].output_cost)))
        };
        let mut restarts = beginnings(&|before, cost| cost.restart > before.restart);
        restarts.truncate(MOST_RESTARTS_MARKED);
        let of_phase =
            |phase| beginnings(&|before, cost| cost.phase == phase && before.phase != phase);
        let mut series = vec![
            Series::rule("", Stroke::Thin, marked as f64, &y),
            Series::new("output error", Stroke::Solid, Some(0), output),
            Series::new("penalty ‖1 − x²‖²", Stroke::Dashed(6), Some(1), penalty),
            Series::new("new weights", Stroke::Rings, None, restarts),
            Series::new("penalty on", Stroke::Dots, Some(2), of_phase(Phase::Regulate)),
            Series::new("anchoring", Stroke::Rings, Some(3), of_phase(Phase::Anchor)),
        ];

        series.retain(|series| !series.points.is_empty());
        Chart { x, y, series }
    }

    /// The share of right outputs against the length of the word, for the network at each stage.
    pub fn accuracy(lengths: &[usize], curves: &[Curve]) -> Chart {
        let has_penalty = curves.iter().any(|curve| curve.stage == Stage::Regulated);
        let series = |Curve { stage, accuracy }: &Curve| {
            let (name, stroke, color) = match stage {
                Stage::Fitted if has_penalty => ("before the penalty", Stroke::Dashed(6), 1),
                Stage::Fitted => ("as trained", Stroke::Dashed(6), 1),
                Stage::Regulated => ("with the penalty", Stroke::Solid, 0),
                Stage::Anchored => ("after anchoring", Stroke::Rings, 2),
                Stage::Rounded => ("after rounding", Stroke::Solid, 0),
            };
            let points =
                lengths.iter().zip(accuracy).map(|(&length, share)| (length as f64, 100.0 * share));
            Series::new(name, stroke, Some(color), points.collect())
        };
        Chart {
            x: Axis::decades("word length", 1.0, lengths.last().map_or(10.0, |&last| last as f64)),
            y: Axis::new("% right", 0.0, 105.0, false),
            series: curves.iter().map(series).collect(),
        }
    }
}
