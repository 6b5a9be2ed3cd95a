//! Affine arithmetic. What is known of one number is an interval, and an affine form that ties it
//! to other numbers. The forms of a hidden state make a zonotope, whose noise symbols are the ε.
//!
//! Every operation holds the exact result and any f32 one. Rounding in f64 is some 10⁸ times
//! smaller than that allowance, and is lost in it.

use super::interval::{Interval, product};
use crate::network::squash::SQUASH_ERROR;

/// Twice the relative error of one f32 operation.
pub(in crate::verify) const ROUNDING: f64 = f32::EPSILON as f64;
/// Covers f32 results too small to have that relative precision.
const UNDERFLOW: f64 = 1e-30;
/// A sum of this size may overflow in f32, after which nothing is known.
const OVERFLOW: f64 = 1e37;
/// The roundings that a term may have met before it is added up, as where weights were converted.
const EXTRA_ROUNDINGS: f64 = 8.0;

/// It lies in `range`, and equals `center` + Σ `terms[k]`·εₖ ± `error`, where each εₖ is from
/// −1 to 1 and is the same in all values of one set.
#[derive(Clone, Debug)]
pub(in crate::verify) struct AffineForm {
    pub range: Interval,
    center: f64,
    pub terms: Vec<f64>,
    pub error: f64,
}

impl From<Interval> for AffineForm {
    fn from(range: Interval) -> AffineForm {
        let center = 0.5 * (range.low + range.high);
        AffineForm {
            range,
            center: if center.is_finite() { center } else { 0.0 },
            terms: Vec::new(),
            error: range.radius(),
        }
    }
}

/// Σ factor·terms.
fn combined<'v>(parts: impl IntoIterator<Item = (f64, &'v AffineForm)>) -> Vec<f64> {
    let mut sums: Vec<f64> = Vec::new();
    for (factor, value) in parts {
        if sums.len() < value.terms.len() {
            sums.resize(value.terms.len(), 0.0);
        }
        for (sum, term) in sums.iter_mut().zip(&value.terms) {
            *sum += factor * term;
        }
    }
    sums
}

impl AffineForm {
    /// Lets the interval and the form tighten each other. A form that says no more is dropped.
    fn new(range: Interval, center: f64, terms: Vec<f64>, error: f64) -> AffineForm {
        if terms.is_empty() || !error.is_finite() {
            return range.into();
        }
        let reach = error + terms.iter().map(|term| term.abs()).sum::<f64>();
        let range = range.within(Interval::point(center).grown(reach));
        if error < range.radius() {
            AffineForm { range, center, terms, error }
        } else {
            range.into()
        }
    }

    /// The same after one rounding.
    fn rounded(range: Interval, center: f64, terms: Vec<f64>, error: f64) -> AffineForm {
        let error = error + ROUNDING * range.size() + UNDERFLOW;
        AffineForm::new(range.grown_by_share(ROUNDING).grown(UNDERFLOW), center, terms, error)
    }

    /// How far it can be from its center.
    fn reach(&self) -> f64 {
        (self.range.high - self.center).max(self.center - self.range.low)
    }

    /// The sum of weighted values and of constants, added up in any order.
    pub fn sum<'v>(
        products: impl Iterator<Item = (f32, &'v AffineForm)> + Clone,
        constants: impl IntoIterator<Item = f64>,
    ) -> AffineForm {
        let products = products
            .filter(|&(weight, _)| weight != 0.0)
            .map(|(weight, value)| (f64::from(weight), value));
        let mut center = 0.0;
        // The sum of the terms' absolute values, and their number.
        let mut size = 0.0;
        let mut count = 0.0;
        for constant in constants {
            center += constant;
            size += constant.abs();
            count += 1.0;
        }
        let mut range = Interval::point(center);
        let mut error = 0.0;
        for (weight, value) in products.clone() {
            let (a, b) = (weight * value.range.low, weight * value.range.high);
            range = range.plus(if weight > 0.0 {
                Interval { low: a, high: b }
            } else {
                Interval { low: b, high: a }
            });
            center += weight * value.center;
            error += weight.abs() * value.error;
            size += weight.abs() * value.range.size();
            count += 1.0;
        }
        if size > OVERFLOW {
            return Interval::point(0.0).grown(f64::INFINITY).into();
        }
        // Each term meets at most `count` roundings in the sum.
        let rounding = 0.5 * ROUNDING * (count + EXTRA_ROUNDINGS) * size + UNDERFLOW;
        AffineForm::new(range.grown(rounding), center, combined(products), error + rounding)
    }

    pub fn plus(&self, other: &AffineForm) -> AffineForm {
        let terms = combined([(1.0, self), (1.0, other)]);
        AffineForm::rounded(
            self.range.plus(other.range),
            self.center + other.center,
            terms,
            self.error + other.error,
        )
    }

    pub fn times(&self, other: &AffineForm) -> AffineForm {
        let terms = combined([(other.center, self), (self.center, other)]);
        let error = product(other.center.abs(), self.error)
            + product(self.center.abs(), other.error)
            + product(self.reach(), other.reach());
        AffineForm::rounded(self.range.times(other.range), self.center * other.center, terms, error)
    }

    /// (1 − z)·a + z·b, where this is z, from 0 to 1.
    pub fn mix(&self, a: &AffineForm, b: &AffineForm) -> AffineForm {
        let z = self.center;
        let gap = b.center - a.center;
        // It is linear in z, so its extremes are at the ends of z.
        let at = |z: f64| a.range.scaled(1.0 - z).plus(b.range.scaled(z));
        let rounding = 2.0 * ROUNDING * (a.range.size() + b.range.size());
        let mut range = at(self.range.low).hull(at(self.range.high)).grown(rounding);
        // 1 is an f32, so rounding never takes a mean of numbers up to 1 past it.
        if Interval::UNIT.holds(a.range.hull(b.range)) {
            range = range.within(Interval::UNIT);
        }
        let error = product((1.0 - z).abs(), a.error)
            + product(z.abs(), b.error)
            + gap.abs() * self.error
            + product(self.reach(), a.reach() + b.reach());
        AffineForm::new(
            range,
            a.center + z * gap,
            combined([(1.0 - z, a), (z, b), (gap, self)]),
            error + rounding,
        )
    }

    /// `slope`·x + `offset` for some offset in an interval, where the result lies in `range`.
    fn along(&self, slope: f64, offset: Interval, range: Interval) -> AffineForm {
        let center = slope * self.center + 0.5 * (offset.low + offset.high);
        AffineForm::new(
            range,
            center,
            combined([(slope, self)]),
            slope * self.error + offset.radius(),
        )
    }

    pub fn tanh(&self) -> AffineForm {
        self.squashed(1.0, 0.0)
    }

    pub fn logistic(&self) -> AffineForm {
        self.squashed(0.5, 0.5)
    }

    /// `shift` + `scale`·tanh(`scale`·x), as its chord and the most that it strays from that.
    fn squashed(&self, scale: f64, shift: f64) -> AffineForm {
        let Interval { low, high } = self.range;
        let [least, most] = [low, high].map(|x| shift + scale * libm::tanh(scale * x));
        let whole = Interval::point(shift).grown(scale);
        let range = Interval { low: least, high: most }.grown(SQUASH_ERROR).within(whole);
        if self.terms.is_empty() || most - least < SQUASH_ERROR {
            return range.into();
        }
        let slope = ((most - least) / (high - low)).min(scale * scale);
        let mut offset =
            Interval::point(least - slope * low).hull(Interval::point(most - slope * high));
        // The curve is parallel to the chord where tanh has this value, or its negative.
        let height = (1.0 - slope / (scale * scale)).sqrt();
        let turn = libm::atanh(height) / scale;
        for side in [-1.0, 1.0].into_iter().filter(|side| (low..=high).contains(&(side * turn))) {
            offset = offset.hull(Interval::point(shift + side * (scale * height - slope * turn)));
        }
        self.along(slope, offset.grown(SQUASH_ERROR), range)
    }

    pub fn relu(&self) -> AffineForm {
        let Interval { low, high } = self.range;
        let range = Interval { low: low.max(0.0), high: high.max(0.0) };
        if low >= 0.0 {
            self.clone()
        } else if high <= 0.0 || self.terms.is_empty() {
            range.into()
        } else {
            let slope = high / (high - low);
            self.along(
                slope,
                Interval { low: 0.0, high: -slope * low }.grown(ROUNDING * high),
                range,
            )
        }
    }
}

/// The ε that some values use.
pub(in crate::verify) fn count_terms<'v>(
    values: impl IntoIterator<Item = &'v AffineForm>,
) -> usize {
    values.into_iter().map(|value| value.terms.len()).max().unwrap_or(0)
}

/// Gives each value's error an ε of its own, after the `count` that are in use. Errors that have
/// names can cancel later.
fn name_errors(values: &mut [AffineForm], mut count: usize) {
    for value in values.iter_mut().filter(|value| value.error.is_finite() && value.error > 0.0) {
        value.terms.resize(count, 0.0);
        value.terms.push(std::mem::take(&mut value.error));
        count += 1;
    }
}

/// The same set with at most `kept` of its ε, the largest, and then with its errors named.
pub(in crate::verify) fn with_named_errors(values: &[AffineForm], kept: usize) -> Vec<AffineForm> {
    let mut weights = vec![0.0; count_terms(values)];
    for value in values {
        for (weight, term) in weights.iter_mut().zip(&value.terms) {
            *weight += term.abs();
        }
    }
    let mut order: Vec<usize> = (0..weights.len()).filter(|&at| weights[at] > 0.0).collect();
    order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    let (kept, dropped) = order.split_at(kept.min(order.len()));
    let reduced = |value: &AffineForm| {
        let term = |at: &usize| value.terms.get(*at).copied().unwrap_or(0.0);
        let error = value.error + dropped.iter().map(|at| term(at).abs()).sum::<f64>();
        AffineForm { terms: kept.iter().map(term).collect(), error, ..*value }
    };
    let mut values: Vec<AffineForm> = values.iter().map(reduced).collect();
    name_errors(&mut values, kept.len());
    values
}
