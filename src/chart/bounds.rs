//! Figures 1 and 2 of Carrasco, Oncina and Forcada: η(χ) and ε(χ).

use super::{Axis, Chart, RESOLUTION, Series, Stroke};
use crate::network::second_order::bounds::solve;
use crate::{Bounds, SecondOrder, Sigmoid};

const STROKES: [Stroke; 4] =
    [Stroke::Solid, Stroke::Dashed(12), Stroke::Dashed(6), Stroke::Dashed(3)];

fn fan_in_axis(network: &SecondOrder, logarithmic: bool) -> Axis {
    Axis::new(
        "fan-in χ: inputs to one unit",
        1.0,
        if logarithmic { 1e6 } else { (1.25 * network.chi() as f64).max(10.0) },
        logarithmic,
    )
}

/// The curve of the network's sigmoid, or of all four.
fn curves(
    network: &SecondOrder,
    all_sigmoids: bool,
    x: &Axis,
    name: &str,
    value: fn(Bounds) -> f64,
) -> Vec<Series> {
    // Both curves are steepest at χ = 1, so the points crowd there.
    let chis = (0..=RESOLUTION).map(|index| x.value((index as f64 / RESOLUTION as f64).powi(2)));
    let curve = |sigmoid: Sigmoid| {
        let points = chis.clone().map(|chi| (chi, value(solve(chi, sigmoid)))).collect();
        let (name, stroke) = if all_sigmoids {
            (sigmoid.name(), STROKES[sigmoid as usize])
        } else {
            (name, Stroke::Solid)
        };
        Series::new(name, stroke, Some(sigmoid as usize), points)
    };
    Sigmoid::ALL
        .into_iter()
        .filter(|&sigmoid| all_sigmoids || sigmoid == network.sigmoid())
        .map(curve)
        .collect()
}

fn this_automaton(network: &SecondOrder, value: f64) -> Series {
    Series::new(
        if network.chi() == 0 {
            "here χ = 0, taken as 1".to_owned()
        } else {
            format!("here χ = {}", network.chi())
        },
        Stroke::Dots,
        None,
        vec![(network.chi().max(1) as f64, value)],
    )
}

fn gain_name(network: &SecondOrder) -> String {
    format!("H = {}", (network.gain() * 1e6).round() / 1e6)
}

fn extremes(series: &[Series]) -> (f64, f64) {
    series
        .iter()
        .flat_map(|series| &series.points)
        .fold((f64::INFINITY, 0.0), |(low, high), point| (low.min(point.1), high.max(point.1)))
}

impl Chart {
    /// η(χ), beside the multiple of log χ that meets it at χ = 2, and the network's gain.
    pub fn eta(network: &SecondOrder, logarithmic: bool, all_sigmoids: bool) -> Chart {
        let x = fan_in_axis(network, logarithmic);
        let mut series = curves(network, all_sigmoids, &x, "η(χ)", |bounds| bounds.eta);
        let highest = extremes(&series).1.max(network.gain());
        let y = if highest > 100.0 && logarithmic {
            Axis::decades("least gain η", 1.0, highest)
        } else {
            Axis::new("least gain η", 0.0, 1.3 * highest, false)
        };
        let at_two = solve(2.0, network.sigmoid()).eta;
        series.push(Series::new(
            "scaled log χ",
            Stroke::Thin,
            None,
            x.sample(&|chi| at_two * libm::log2(chi)),
        ));
        let level = vec![(x.low, network.gain()), (x.high, network.gain())];
        series.push(Series::new(gain_name(network), Stroke::Dashed(6), Some(1), level));
        series.push(this_automaton(network, network.bounds().eta));
        Chart { x, y, series }
    }

    /// ε(χ), beside 1/χ, and the low band at the network's gain if there is one.
    pub fn epsilon(network: &SecondOrder, logarithmic: bool, all_sigmoids: bool) -> Chart {
        let x = fan_in_axis(network, logarithmic);
        let mut series = curves(network, all_sigmoids, &x, "ε(χ)", |bounds| bounds.eps0);
        let y = if logarithmic {
            let lowest = extremes(&series).0.min(network.eps0().unwrap_or(1.0));
            Axis::decades("largest leak ε", lowest, 1.0)
        } else {
            Axis::new("largest leak ε", 0.0, 0.6, false)
        };
        series.push(Series::new("1/χ, to compare", Stroke::Thin, None, x.sample(&|chi| 1.0 / chi)));
        series.push(this_automaton(network, network.bounds().eps0));
        let band = network.eps0().map(|eps0| (network.chi().max(1) as f64, eps0));
        let name = format!("leak at {}", gain_name(network));
        series.push(Series::new(name, Stroke::Rings, Some(1), band.into_iter().collect()));
        Chart { x, y, series }
    }
}
