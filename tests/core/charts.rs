use crate::oracle::*;
use neuromata::chart::Cost;
use neuromata::chart::{Chart, Palette};
use neuromata::learn::{Curve, Phase, Stage};
use neuromata::{GainMap, Sigmoid};
use plotters::drawing::IntoDrawingArea;

fn svg(chart: &Chart, size: (u32, u32)) -> String {
    let mut text = String::new();
    let palette =
        Palette { background: [255; 3], text: [0; 3], grid: [200; 3], series: [[0, 0, 255]; 4] };
    chart
        .draw(
            &plotters_svg::SVGBackend::with_string(&mut text, size).into_drawing_area(),
            &palette,
            1.0,
        )
        .unwrap();
    text
}

fn points<'c>(chart: &'c Chart, name: &str) -> &'c [(f64, f64)] {
    &chart.data().find(|series| series.name == name).unwrap().points
}

#[test]
fn the_papers_figures_have_their_axes_comparisons_and_mark() {
    let network = example("paper").encode(None, Sigmoid::Logistic).unwrap();
    let (eta, epsilon) = (Chart::eta(&network, false, false), Chart::epsilon(&network, true, true));
    assert!(
        ["fan-in χ", "least gain η", "scaled log χ"]
            .iter()
            .all(|label| svg(&eta, (400, 240)).contains(label))
    );
    assert!(
        ["1/χ", "10⁶", "softsign"].iter().all(|label| svg(&epsilon, (400, 240)).contains(label))
    );
    assert!((points(&eta, "here χ = 2")[0].1 - 7.177_988).abs() < 1e-6);
    assert!((eta.nearest(1.0, 0.75).unwrap().1.1 - 11.466_419).abs() < 1e-6);
}

#[test]
fn the_low_fixed_points_vanish_below_eta() {
    let low_map =
        |gain| Chart::low_cobweb(&example("drift").encode(Some(gain), Sigmoid::Logistic).unwrap());
    let low_points = |gain| {
        ["stable", "unstable"]
            .map(|name| points(&low_map(gain), name).iter().filter(|point| point.0 < 0.25).count())
    };
    assert_eq!([7.17, 7.18].map(low_points), [[0, 0], [1, 1]]);
    assert!((points(&low_map(7.177_988_4), "stable")[0].0 - 0.075_332).abs() < 1e-4);
}

#[test]
fn a_least_gain_that_is_not_known_yet_gives_no_data() {
    let network = example("paper").encode(None, Sigmoid::Logistic).unwrap();
    let chart =
        Chart::failure_lengths(&network, &GainMap { smallest: f64::NAN, refuted: Vec::new() });
    assert!(chart.data().all(|series| series.points.is_empty()));
    assert!(svg(&chart, (300, 200)).contains("word length"));
}

#[test]
fn no_value_or_size_makes_a_chart_hang_or_panic() {
    let mut charts = vec![
        Chart::costs(&[], 0),
        Chart::costs(&[cost(0, f64::NAN), cost(usize::MAX, 1e300), cost(3, -1.0)], 0),
        Chart::accuracy(&[0], &[Curve { stage: Stage::Fitted, accuracy: vec![2.0, f64::NAN] }]),
    ];
    for (pattern, gain, sigmoid) in [
        ("λ", 1e-9, Sigmoid::Gaussian),
        ("a*", 4.0, Sigmoid::Logistic),
        ("(a?){300}", 1e8, Sigmoid::Softsign),
    ] {
        let network = regex(pattern).encode(Some(gain), sigmoid).unwrap();
        charts.extend([
            Chart::low_cobweb(&network),
            Chart::high_cobweb(&network),
            Chart::fixed_points(&network),
            Chart::eta(&network, true, true),
        ]);
    }
    for chart in &charts {
        assert!(svg(chart, (300, 200)).contains(chart.x.label) && !svg(chart, (3, 2)).is_empty());
    }
}

#[test]
fn the_papers_figures_mark_the_present_gain() {
    let at = |gain| example("paper").encode(Some(gain), Sigmoid::Logistic).unwrap();
    let palette = Palette { background: [1; 3], text: [0; 3], grid: [9; 3], series: [[5; 3]; 4] };
    let file = Chart::eta(&at(30.0), false, false).to_svg([600, 400], &palette).unwrap();
    assert!(file.contains("H = 30") && !file.contains("#010101"), "marked, on no background");
    let band = points(&Chart::epsilon(&at(9.0), false, false), "leak at H = 9")[0];
    assert!((band.1 - 1.0 / (1.0 + (-9.0 * (2.0 * band.1 - 0.5)).exp())).abs() < 1e-12);
    assert!(points(&Chart::epsilon(&at(7.0), false, false), "leak at H = 7").is_empty());
}

fn cost(epoch: usize, output_cost: f64) -> Cost {
    Cost { epoch, restart: 1, phase: Phase::Fit, output_cost, penalty_cost: Some(output_cost) }
}

#[test]
fn the_cost_plot_marks_restarts_and_phases() {
    let later = |epoch, phase| Cost { restart: 2, phase, ..cost(epoch, 0.5) };
    let costs =
        [cost(1, 1.0), later(2, Phase::Fit), later(3, Phase::Regulate), later(4, Phase::Regulate)];
    let chart = Chart::costs(&costs, 4);
    let marks = Vec::from_iter(
        chart.data().skip(2).map(|series| (series.name.as_str(), series.points.clone())),
    );
    assert_eq!(marks, [("new weights", vec![(2.0, 0.5)]), ("penalty on", vec![(3.0, 0.5)])]);
}
