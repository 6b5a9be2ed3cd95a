//! Boxes and curves.

use crate::Point;
use serde::Serialize;

/// Whether two segments cross each other; touching does not count.
pub(super) fn crosses([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    // Without a branch, as the outcome is unpredictable.
    ((b - a).cross(c - a) * (b - a).cross(d - a) < 0.0)
        & ((d - c).cross(a - c) * (d - c).cross(b - c) < 0.0)
}

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rectangle {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Rectangle {
    pub(super) fn centered(center: Point, half: Point) -> Rectangle {
        Rectangle { min: center - half, max: center + half }
    }

    /// The smallest box that holds these points. Without any, it is the origin.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Rectangle {
        let corners = points.into_iter().map(|point| Rectangle { min: point, max: point });
        corners
            .reduce(Rectangle::joined)
            .unwrap_or(Rectangle { min: Point::default(), max: Point::default() })
    }

    pub(super) fn joined(self, other: Rectangle) -> Rectangle {
        let lower = |a: f64, b: f64| if a < b { a } else { b };
        let upper = |a: f64, b: f64| if a > b { a } else { b };
        Rectangle {
            min: Point { x: lower(self.min.x, other.min.x), y: lower(self.min.y, other.min.y) },
            max: Point { x: upper(self.max.x, other.max.x), y: upper(self.max.y, other.max.y) },
        }
    }

    pub(super) fn grown(self, margin: f64) -> Rectangle {
        let margin = Point { x: margin, y: margin };
        Rectangle { min: self.min - margin, max: self.max + margin }
    }

    pub(super) fn center(&self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// Whether the two boxes share any point.
    pub fn meets(&self, other: &Rectangle) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    fn meets_segment(&self, a: Point, b: Point) -> bool {
        let along = b - a;
        let half = (self.max - self.min) * 0.5;
        // The separating axis test: on the two axes of the box, and then across the segment.
        self.meets(&Rectangle::around([a, b]))
            && along.cross(self.center() - a).abs()
                <= along.x.abs() * half.y + along.y.abs() * half.x
    }
}

/// More segments follow a curve more closely, but a test for a crossing is quadratic in them.
const SEGMENTS: usize = 6;
/// The step of the central difference that gives a curve's direction.
const TANGENT_STEP: f64 = 0.01;

/// A cubic Bézier curve, with a polyline that stands in for it in collision tests.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub controls: [Point; 4],
    pub points: [Point; SEGMENTS + 1],
    /// The box around `points`.
    pub bounds: Rectangle,
}

impl Curve {
    pub fn new(controls: [Point; 4]) -> Curve {
        let points = std::array::from_fn(|index| bezier(controls, index as f64 / SEGMENTS as f64));
        Curve { controls, points, bounds: Rectangle::around(points) }
    }

    /// The point at a parameter from 0 to 1.
    pub fn at(&self, share: f64) -> Point {
        bezier(self.controls, share)
    }

    pub fn direction_at(&self, share: f64) -> Point {
        (self.at(share + TANGENT_STEP) - self.at(share - TANGENT_STEP)).direction()
    }

    fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.points.windows(2).map(|pair| [pair[0], pair[1]])
    }

    pub fn passes_within(&self, distance: f64, point: Point) -> bool {
        self.bounds.grown(distance).meets(&Rectangle { min: point, max: point })
            && self.segments().any(|[a, b]| point.squared_distance(a, b) < distance * distance)
    }

    pub fn crosses(&self, other: &Curve) -> bool {
        let near = |&segment: &[Point; 2]| other.bounds.meets(&Rectangle::around(segment));
        self.segments()
            .filter(near)
            .any(|mine| other.segments().any(|theirs| crosses(mine, theirs)))
    }

    pub fn meets(&self, rectangle: &Rectangle) -> bool {
        self.bounds.meets(rectangle) && self.segments().any(|[a, b]| rectangle.meets_segment(a, b))
    }
}

fn bezier([a, b, c, d]: [Point; 4], t: f64) -> Point {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}
