//! Places on a diagram. The y axis points down, as on a screen.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// A place on a diagram, in CSS pixels at normal zoom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub(crate) fn is_drawable(&self) -> bool {
        self.x.abs() <= 1e7 && self.y.abs() <= 1e7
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
        let (along, offset) = (b - a, self - a);
        let share = (offset.dot(along) / along.dot(along).max(1e-9)).clamp(0.0, 1.0);
        let gap = offset - along * share;
        gap.dot(gap)
    }
}
