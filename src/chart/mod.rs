//! Plots as plain data, drawn by plotters on any of its back ends.

#[cfg(feature = "full")]
mod agreement;
mod axis;
mod bounds;
mod draw;
mod fixed_points;
#[cfg(feature = "full")]
mod learning;
#[cfg(feature = "full")]
mod sizes;
#[cfg(feature = "full")]
mod svg;

pub use axis::Axis;
pub use draw::{Frame, Palette};
#[cfg(feature = "full")]
pub use learning::Cost;

/// Points along a computed curve, which are a few pixels apart in the widest plot.
const RESOLUTION: usize = 90;

/// A plot of one or more series over a common x axis.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// What is drawn, back to front.
    pub series: Vec<Series>,
}

/// One curve or set of marks.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend. A series without one is only a guide.
    pub name: String,
    /// Its values.
    pub points: Vec<(f64, f64)>,
    /// For marks, how many cases each point stands for, which its area shows. Empty for one each.
    pub counts: Vec<u32>,
    /// How it is drawn.
    pub stroke: Stroke,
    /// An index into the palette's series colours, or `None` for the colour of text.
    pub color: Option<usize>,
}

/// The look of a series, so that colour is never the only difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A full line.
    Solid,
    /// A line of dashes this many pixels long.
    Dashed(u8),
    /// A hairline.
    Thin,
    /// A filled dot at each point.
    Dots,
    /// A ring at each point.
    Rings,
}

impl Series {
    fn new(
        name: impl Into<String>,
        stroke: Stroke,
        color: Option<usize>,
        points: Vec<(f64, f64)>,
    ) -> Series {
        Series { name: name.into(), points, counts: Vec::new(), stroke, color }
    }

    /// A vertical line across the whole plot, or none while `x` is not known.
    fn rule(name: impl Into<String>, stroke: Stroke, x: f64, y: &Axis) -> Series {
        let ends = if x.is_nan() { Vec::new() } else { vec![(x, y.low), (x, y.high)] };
        Series::new(name, stroke, None, ends)
    }

    fn is_rule(&self) -> bool {
        matches!(self.points[..], [a, b] if a.0 == b.0 || a.1 == b.1)
            && !matches!(self.stroke, Stroke::Dots | Stroke::Rings)
    }
}

impl Chart {
    /// The named series that hold data, as opposed to guides.
    pub fn data(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| !series.name.is_empty() && !series.is_rule())
    }

    /// The data point nearest to a place, given as shares of the plot's width and height from its
    /// lower left corner. Along a curve, distance in x counts more, as that is what a pointer
    /// sweeps.
    pub fn nearest(&self, across: f64, up: f64) -> Option<(&Series, (f64, f64))> {
        let distance = |&(series, (x, y)): &(&Series, (f64, f64))| {
            let weight = if series.counts.is_empty() { 4.0 } else { 1.0 };
            weight * (self.x.share(x) - across).abs() + (self.y.share(y) - up).abs()
        };
        let points =
            self.data().flat_map(|series| series.points.iter().map(move |&point| (series, point)));
        points
            .filter(|&(_, (x, y))| self.x.holds(x) && self.y.holds(y))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
