//! Upper and lower bounds that stay true in spite of rounding.

use crate::{SIGMOID_ERROR, SecondOrder};

/// A bound that has to grow overshoots by this share of itself, so that it comes to rest after
/// finitely many steps. A last step of 10⁻⁴ in the gain moves a leak about ten times as much.
const RELATIVE_WIDENING: f64 = 2e-6;
/// The same for a bound near 0. It must exceed what [`Rounding::safe`] adds.
const ABSOLUTE_WIDENING: f64 = 10.0 * SIGMOID_ERROR;

/// Which way a bound points.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    /// It keeps off units down, and so answers for the rejected words.
    Upper,
    /// It keeps on units up, and so answers for the accepted words.
    Lower,
}

impl Side {
    /// Multiplying by this makes "further out" mean "larger" on both sides.
    #[inline]
    pub fn sign(self) -> f64 {
        match self {
            Side::Upper => 1.0,
            Side::Lower => -1.0,
        }
    }

    /// Whether `value` lies outside `bound`.
    #[inline]
    pub fn exceeds(self, value: f64, bound: f64) -> bool {
        self.sign() * (value - bound) > 0.0
    }

    /// How far `values` reach beyond `bounds` in any unit, or 0 if they do not.
    #[inline]
    pub fn excess(self, values: &[f64], bounds: &[f64]) -> f64 {
        let mut most = 0.0;
        for (value, bound) in values.iter().zip(bounds) {
            let excess = self.sign() * (value - bound);
            // `f64::max` would be slower, as it looks out for NaN.
            most = if excess > most { excess } else { most };
        }
        most
    }

    /// Moves each bound out to its value, if that lies outside it.
    #[inline]
    pub fn extend(self, bounds: &mut [f64], values: &[f64]) {
        for (bound, &value) in bounds.iter_mut().zip(values) {
            *bound = if self.exceeds(value, *bound) { value } else { *bound };
        }
    }

    /// A little further out than `value`.
    #[inline]
    pub fn widened(self, value: f64) -> f64 {
        (value + self.sign() * (value * RELATIVE_WIDENING + ABSOLUTE_WIDENING)).clamp(0.0, 1.0)
    }
}

/// How far a computed bound must move outwards to be a true one.
#[derive(Clone, Copy)]
pub(super) struct Rounding {
    /// Covers the sum that the bound will next be part of: χ additions, and the few operations
    /// that lead from the sum to the sigmoid, once in the bound and once in the value.
    relative: f64,
}

impl Rounding {
    pub fn of(network: &SecondOrder) -> Rounding {
        Rounding { relative: (network.chi() + 4) as f64 * 2.0 * f64::EPSILON }
    }

    /// The sigmoid's error counts twice: once in the bound, and once in the value that it bounds.
    #[inline]
    pub fn safe(self, side: Side, value: f64) -> f64 {
        (value + side.sign() * (value * self.relative + 2.0 * SIGMOID_ERROR)).clamp(0.0, 1.0)
    }

    /// Whether a computed bound on y gives the verdict that this side answers for.
    #[inline]
    pub fn decides(self, side: Side, output: f64) -> bool {
        side.exceeds(0.5, self.safe(side, output))
    }
}
