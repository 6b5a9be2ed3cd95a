//! Intervals, whose ends may be infinite.

/// `low` is at most `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::verify) struct Interval {
    pub low: f64,
    pub high: f64,
}

/// A product in which 0 times an infinite bound is 0, as the bounded value itself is finite.
pub(super) fn product(a: f64, b: f64) -> f64 {
    if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
}

impl Interval {
    /// The range of tanh.
    pub const UNIT: Interval = Interval { low: -1.0, high: 1.0 };

    pub fn point(value: f64) -> Interval {
        Interval { low: value, high: value }
    }

    pub fn radius(self) -> f64 {
        0.5 * (self.high - self.low)
    }

    /// The largest absolute value in it.
    pub fn size(self) -> f64 {
        self.high.max(-self.low)
    }

    pub fn holds(self, other: Interval) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn hull(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// What both hold, where both are known to hold the same value.
    pub fn within(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn grown(self, margin: f64) -> Interval {
        Interval { low: self.low - margin, high: self.high + margin }
    }

    /// Grown by a share of each end's own size, so that an infinite end leaves the other alone.
    pub fn grown_by_share(self, share: f64) -> Interval {
        Interval {
            low: self.low - share * self.low.abs(),
            high: self.high + share * self.high.abs(),
        }
    }

    pub fn plus(self, other: Interval) -> Interval {
        Interval { low: self.low + other.low, high: self.high + other.high }
    }

    pub fn scaled(self, factor: f64) -> Interval {
        Interval::point(product(self.low, factor)).hull(Interval::point(product(self.high, factor)))
    }

    pub fn times(self, other: Interval) -> Interval {
        self.scaled(other.low).hull(self.scaled(other.high))
    }
}
