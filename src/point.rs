//! Places on a diagram. The y axis points down, as on a screen.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// Far beyond any screen, so a coordinate past this is a fault in a file.
const LARGEST_COORDINATE: f64 = 1e7;

/// A place on a diagram, in CSS pixels at normal zoom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    fn mul(self, factor: f64) -> Point {
        Point { x: self.x * factor, y: self.y * factor }
    }
}

impl Point {
    /// Whether both coordinates are numbers of a sensible size.
    pub(crate) fn is_drawable(&self) -> bool {
        self.x.abs() <= LARGEST_COORDINATE && self.y.abs() <= LARGEST_COORDINATE
    }

    /// The nearest whole pixel.
    pub(crate) fn rounded(self) -> Point {
        Point { x: self.x.round(), y: self.y.round() }
    }

    /// The unit vector at this many degrees, clockwise from the right.
    pub(crate) fn heading(degrees: f64) -> Point {
        let (y, x) = libm::sincosf(degrees.to_radians() as f32);
        Point { x: x.into(), y: y.into() }
    }

    pub(crate) fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The length in units of an ellipse with these radii, so that it is 1 on the rim.
    pub(crate) fn length_in(self, radii: Point) -> f64 {
        Point { x: self.x / radii.x, y: self.y / radii.y }.length()
    }

    /// The unit vector in this direction; a zero vector points right.
    pub(crate) fn direction(self) -> Point {
        if self.length() > 0.0 { self * (1.0 / self.length()) } else { Point { x: 1.0, y: 0.0 } }
    }

    /// Turned by the angle of the unit vector `turn`.
    pub(crate) fn turned(self, turn: Point) -> Point {
        Point { x: self.x * turn.x - self.y * turn.y, y: self.x * turn.y + self.y * turn.x }
    }

    /// The squared distance to the segment from `a` to `b`.
    pub(crate) fn squared_distance(self, a: Point, b: Point) -> f64 {
        /// Keeps a segment of no length from dividing by zero.
        const LEAST_SQUARED_LENGTH: f64 = 1e-9;
        let along = b - a;
        let offset = self - a;
        let squared_length = along.dot(along).max(LEAST_SQUARED_LENGTH);
        let share = (offset.dot(along) / squared_length).clamp(0.0, 1.0);
        let gap = offset - along * share;
        gap.dot(gap)
    }
}
