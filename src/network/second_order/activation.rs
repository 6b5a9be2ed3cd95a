//! From a unit's sum s to its value g(H(s − ½)), two units at a time.

use super::Sigmoid;
use std::f64::consts::LOG2_E;
use wide::{f64x2, u64x2};

/// A bound on |computed − exact| for every sigmoid, gain and sum. The proofs allow for it.
pub const SIGMOID_ERROR: f64 = 1e-13;

/// The activation of a network's units.
#[derive(Clone, Debug)]
pub(crate) struct Activation {
    pub gain: f64,
    pub sigmoid: Sigmoid,
    pub logistic: Logistic,
    /// The value of a unit whose sum is zero.
    pub rest: f64,
}

impl Activation {
    pub fn new(gain: f64, sigmoid: Sigmoid) -> Activation {
        let mut activation = Activation { gain, sigmoid, logistic: Logistic::new(gain), rest: 0.0 };
        activation.rest = activation.of(0.0);
        activation
    }

    pub fn of(&self, sum: f64) -> f64 {
        match self.sigmoid {
            Sigmoid::Logistic => self.logistic.of::<true>(f64x2::splat(sum)).to_array()[0],
            sigmoid => sigmoid.value(self.gain * (sum - 0.5)),
        }
    }
}

/// Up to this |t|, 2ᵗ fits an f64 with room to spare.
const LARGEST_EXPONENT: f64 = 900.0;

/// The logistic unit as 1 / (1 + 2ᵗ), with t = k + r for a whole k and |r| ≤ ½.
///
/// 2ʳ is (E + O) / (E − O) for an even and an odd polynomial that make it exact at nine Chebyshev
/// nodes and off by less than 2·10⁻¹⁴ between, so one division serves both it and the sigmoid.
/// The constants are fields because engines rebuild a literal vector at every use, but keep a
/// loaded one in a register.
#[derive(Clone, Debug)]
pub(crate) struct Logistic {
    offset: f64x2,
    scale: f64x2,
    /// Adding 1.5·2⁵² rounds to a whole number, and leaves that number in the low bits.
    rounder: f64x2,
    even: [f64x2; 2],
    odd: [f64x2; 2],
}

impl Logistic {
    fn new(gain: f64) -> Logistic {
        Logistic {
            offset: f64x2::splat(0.5),
            scale: f64x2::splat(gain * LOG2_E),
            rounder: f64x2::splat(1.5 * (1u64 << 52) as f64),
            even: [7285.732079648878, 375.02158105727983].map(f64x2::splat),
            odd: [2525.042324661157, 28.87555955535764].map(f64x2::splat),
        }
    }

    /// Whether no sum of this many units can take t out of range.
    pub fn needs_no_clamp(&self, fan_in: usize) -> bool {
        self.scale.to_array()[0] * (fan_in + 1) as f64 <= LARGEST_EXPONENT
    }

    #[inline(always)]
    pub fn of<const CLAMP: bool>(&self, sums: f64x2) -> f64x2 {
        let mut t = (self.offset - sums) * self.scale;
        if CLAMP {
            t = t
                .fast_max(f64x2::splat(-LARGEST_EXPONENT))
                .fast_min(f64x2::splat(LARGEST_EXPONENT));
        }
        let shifted = t + self.rounder;
        let r = t - (shifted - self.rounder);
        let square = r * r;
        let even = self.even[0] + square * (self.even[1] + square);
        let odd = r * self.odd[0] + (r * self.odd[1]) * square;
        let exponent = bytemuck::cast::<f64x2, u64x2>(shifted) << 52u32;
        let scaled: f64x2 = bytemuck::cast(bytemuck::cast::<f64x2, u64x2>(even + odd) + exponent);
        let below = even - odd;
        below / (below + scaled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_logistic_is_well_within_its_stated_error() {
        let mut random = crate::random::Random::new(7);
        for gain in [1e-3, 0.7, 4.0, 7.177_988, 40.0, 3e3, 1e8] {
            let activation = Activation::new(gain, Sigmoid::Logistic);
            for _ in 0..200_000 {
                let z = (f64::from(random.unit()) - 0.5) * [2.0, 80.0, 3000.0][random.below(3)];
                let sum = (0.5 + z / gain).max(0.0);
                let exact = 1.0 / (1.0 + (-gain * (sum - 0.5)).exp());
                let error = (activation.of(sum) - exact).abs();
                assert!(error < SIGMOID_ERROR / 10.0, "off by {error} at gain {gain}, sum {sum}");
            }
        }
    }
}
