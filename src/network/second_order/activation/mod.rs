//! From a unit's sum s to its value g(H(s − ½)), two units at a time.
//!
//! These forms are built for speed, and are exact to within [`SIGMOID_ERROR`]. The plain
//! definitions, which they are tested against, are in `sigmoid.rs`.

mod logistic;
mod tabulated;

use super::Sigmoid;
use logistic::Logistic;
use tabulated::{Arctan, Gaussian};

use wide::f64x2;

/// A bound on |computed − exact| for every sigmoid, gain and sum. The proofs allow for it.
pub const SIGMOID_ERROR: f64 = 1e-13;

/// The activation of a network's units.
#[derive(Clone, Debug)]
pub(crate) struct Activation {
    pub gain: f64,
    pub sigmoid: Sigmoid,
    logistic: Logistic,
    /// The value of a unit whose sum is zero.
    pub rest: f64,
}

/// Work that applies the activation many times. It is compiled once for each sigmoid, so that
/// the choice among them is made outside its loops.
pub(super) trait Activated {
    type Output;

    fn run(self, activate: impl Fn(f64x2) -> f64x2) -> Self::Output;
}

/// The sum of a single unit.
impl Activated for f64 {
    type Output = f64;

    #[inline]
    fn run(self, activate: impl Fn(f64x2) -> f64x2) -> f64 {
        activate(f64x2::splat(self)).to_array()[0]
    }
}

impl Activation {
    /// `fan_in` is the most values, each from 0 to 1, that a sum can have.
    pub fn new(gain: f64, sigmoid: Sigmoid, fan_in: usize) -> Activation {
        let logistic = Logistic::new(gain, fan_in);
        let mut activation = Activation { gain, sigmoid, logistic, rest: 0.0 };
        activation.rest = activation.of(0.0);
        activation
    }

    pub fn of(&self, sum: f64) -> f64 {
        self.apply(sum)
    }

    #[inline]
    pub(super) fn apply<Work: Activated>(&self, work: Work) -> Work::Output {
        let logistic = &self.logistic;
        let gain = f64x2::splat(self.gain);
        let argument = |sums: f64x2| gain * (sums - f64x2::HALF);
        match self.sigmoid {
            Sigmoid::Logistic if logistic.can_overflow => work.run(|sums| logistic.clamped(sums)),
            Sigmoid::Logistic => work.run(|sums| logistic.unclamped(sums)),
            Sigmoid::Arctan => {
                let arctan = Arctan::shared();
                work.run(|sums| arctan.of(argument(sums)))
            }
            Sigmoid::Softsign => work.run(|sums| softsign(argument(sums))),
            Sigmoid::Gaussian => {
                let gaussian = Gaussian::shared();
                work.run(|sums| gaussian.of(argument(sums)))
            }
        }
    }
}

#[inline(always)]
fn softsign(z: f64x2) -> f64x2 {
    f64x2::HALF + f64x2::HALF * z / (f64x2::ONE + z.abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fast_sigmoid_is_well_within_its_stated_error_and_inside_the_unit_interval() {
        let mut random = crate::random::Random::new(7);
        for sigmoid in Sigmoid::ALL {
            for gain in [1e-3, 0.7, 4.0, 7.177_988, 40.0, 3e3, 1e8] {
                for fan_in in [3, 200_000] {
                    let activation = Activation::new(gain, sigmoid, fan_in);
                    assert_eq!(activation.of(0.5), 0.5);
                    for _ in 0..50_000 {
                        let spread = [2.0, 20.0, 80.0, 3000.0, 1e14][random.below(5)];
                        let z = (f64::from(random.unit()) - 0.5) * spread;
                        let sum = (0.5 + z / gain).clamp(0.0, fan_in as f64);
                        let value = activation.of(sum);
                        let error = (value - sigmoid.value(gain * (sum - 0.5))).abs();
                        assert!(
                            error < SIGMOID_ERROR / 10.0 && (0.0..=1.0).contains(&value),
                            "{sigmoid:?} gives {value}, off by {error}, at gain {gain}, sum {sum}"
                        );
                    }
                }
            }
        }
    }
}
