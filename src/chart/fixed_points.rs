//! Why a gain is enough or not: the worst-case maps, their fixed points, and the failing words.

use super::{Axis, Chart, Series, Stroke};
use crate::network::second_order::bounds::{bisect, high_fixed_point, low_fixed_points, solve};
use crate::{GainMap, SecondOrder};

/// Enough to get through the bottleneck at any gain that the slider tells from η.
const COBWEB_STEPS: usize = 150;

fn gain_axis(network: &SecondOrder) -> Axis {
    let [low, high] = network.gain_range();
    Axis::new("gain H", low.min(network.gain()), high.max(network.gain()), false)
}

fn gain_rules(network: &SecondOrder, y: &Axis) -> [Series; 2] {
    [
        Series::rule("η", Stroke::Dashed(3), network.bounds().eta, y),
        Series::rule("this gain", Stroke::Thin, network.gain(), y),
    ]
}

/// The map x ↦ g(H(fan_in · x − ½)) on `0..top`, iterated on the side of `start`.
fn cobweb(network: &SecondOrder, fan_in: f64, name: &str, top: f64, start: f64) -> Chart {
    let sum = |x: f64| network.gain() * (fan_in * x - 0.5);
    let map = |x: f64| network.sigmoid().value(sum(x));
    let (x, y) = (
        Axis::new("value before a step", 0.0, top, false),
        Axis::new("value after it", 0.0, top, false),
    );

    // Between its two points of slope 1 the map crosses the diagonal at most once, and so on each
    // side.
    let slope = |x: f64| network.gain() * fan_in * network.sigmoid().slope(sum(x));
    let middle = 0.5 / fan_in;
    let turns = [
        0.0,
        bisect(0.0, middle, |x| slope(x) < 1.0),
        bisect(middle, 1.0, |x| slope(x) > 1.0),
        1.0,
    ];
    let crossings =
        turns.windows(2).filter(|ends| (map(ends[0]) >= ends[0]) != (map(ends[1]) > ends[1]));
    let fixed = crossings
        .map(|ends| bisect(ends[0], ends[1], |x| (map(x) >= x) == (map(ends[0]) >= ends[0])))
        .filter(|&x| x <= top)
        .map(|x| (x, x));
    let (stable, unstable): (Vec<_>, Vec<_>) = fixed.partition(|&(x, _)| slope(x) < 1.0);
    // Starting next to the unstable point shows the whole way to the stable one.
    let start = unstable.first().map_or(start, |&(edge, _)| edge + 0.08 * (start - edge));
    let orbit = std::iter::successors(Some(start), |&x| Some(map(x))).take(COBWEB_STEPS);
    let web = orbit.flat_map(|x| [(x, x), (x, map(x).min(top))]).collect();
    let series = vec![
        Series::new("", Stroke::Dashed(3), None, vec![(0.0, 0.0), (top, top)]),
        Series::new(name, Stroke::Solid, Some(0), x.sample(&map)),
        Series::new("steps", Stroke::Thin, Some(1), web),
        Series::new("stable", Stroke::Dots, None, stable),
        Series::new("unstable", Stroke::Rings, None, unstable),
    ];
    Chart { x, y, series }
}

impl Chart {
    /// A unit that is off, fed by χ others like it. The plot zooms in on the bottleneck.
    pub fn low_cobweb(network: &SecondOrder) -> Chart {
        let chi = network.chi().max(1) as f64;
        cobweb(
            network,
            chi,
            "g(H(χx − ½))",
            (0.6 / chi).max(1.2 * network.sigmoid().value(-network.gain() / 2.0)),
            0.0,
        )
    }

    /// A unit that is on, fed by one other like it.
    pub fn high_cobweb(network: &SecondOrder) -> Chart {
        cobweb(network, 1.0, "g(H(x − ½))", 1.0, 1.0)
    }

    /// The fixed points of both maps against the gain. The low pair is born in a fold at η.
    pub fn fixed_points(network: &SecondOrder) -> Chart {
        let (x, y) = (gain_axis(network), Axis::new("settled value", 0.0, 1.0, false));
        let (sigmoid, chi) = (network.sigmoid(), network.chi().max(1) as f64);
        // Each branch is followed away from the gain at which it is born, where it turns fastest.
        let branch = |birth: f64, fixed_point: &dyn Fn(f64) -> f64| {
            Axis::new("", 0.0, 1.0, false)
                .sample(&|share| birth + (x.high - birth) * share * share)
                .into_iter()
                .map(|(_, gain)| (gain, fixed_point(gain)))
                .collect()
        };
        let fold = solve(chi, sigmoid);
        let low = |gain: f64| low_fixed_points(chi, gain, sigmoid, fold.eps0);
        let high = |gain: f64| high_fixed_point(gain, sigmoid).unwrap_or(0.5);
        let series = [
            Series::new("on unit", Stroke::Solid, Some(0), branch(solve(1.0, sigmoid).eta, &high)),
            Series::new(
                "off unit",
                Stroke::Solid,
                Some(1),
                branch(fold.eta, &|gain| low(gain).stable),
            ),
            Series::new(
                "no return",
                Stroke::Dashed(6),
                Some(1),
                branch(fold.eta, &|gain| low(gain).unstable),
            ),
            Series::new("", Stroke::Rings, None, vec![(fold.eta, fold.eps0)]),
        ];
        Chart { series: gain_rules(network, &y).into_iter().chain(series).collect(), x, y }
    }

    /// The length of the failing word that was found, against the gain.
    pub fn failure_lengths(network: &SecondOrder, map: &GainMap) -> Chart {
        let points: Vec<_> =
            map.refuted.iter().map(|sample| (sample.gain, sample.length as f64)).collect();
        let y = Axis::decades(
            "word length",
            1.0,
            points.iter().map(|point| point.1).fold(10.0, f64::max),
        );
        let series = [
            Series::rule("least proved", Stroke::Dashed(9), map.smallest, &y),
            Series::new("", Stroke::Thin, Some(1), points.clone()),
            Series::new("counterexample", Stroke::Dots, Some(1), points),
        ];
        Chart {
            x: gain_axis(network),
            series: gain_rules(network, &y).into_iter().chain(series).collect(),
            y,
        }
    }
}
