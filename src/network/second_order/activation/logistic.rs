//! The logistic function without a call to `exp`.

use std::f64::consts::LOG2_E;
use wide::{f64x2, u64x2};

/// Up to this |t|, 2ᵗ fits an f64 with room to spare.
const LARGEST_EXPONENT: f64 = 900.0;

/// Adding 1.5·2⁵² rounds to a whole number, and leaves that number in the low bits.
pub(super) const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// The logistic unit as 1 / (1 + 2ᵗ), with t = k + r for a whole k and |r| ≤ ½.
///
/// 2ʳ is (E + O) / (E − O) for an even and an odd polynomial that make it exact at nine Chebyshev
/// nodes and off by less than 2·10⁻¹⁴ between, so one division serves both it and the sigmoid.
/// The constants are fields because engines rebuild a literal vector at every use, but keep a
/// loaded one in a register.
#[derive(Clone, Debug)]
pub(super) struct Logistic {
    /// Whether some sum could take t past [`LARGEST_EXPONENT`].
    pub can_overflow: bool,
    offset: f64x2,
    scale: f64x2,
    rounder: f64x2,
    even: [f64x2; 2],
    odd: [f64x2; 2],
}

impl Logistic {
    pub fn new(gain: f64, fan_in: usize) -> Logistic {
        let scale = gain * LOG2_E;
        Logistic {
            can_overflow: scale * (fan_in + 1) as f64 > LARGEST_EXPONENT,
            offset: f64x2::splat(0.5),
            scale: f64x2::splat(scale),
            rounder: f64x2::splat(ROUNDER),
            even: [7285.732079648878, 375.02158105727983].map(f64x2::splat),
            odd: [2525.042324661157, 28.87555955535764].map(f64x2::splat),
        }
    }

    #[inline(always)]
    pub fn clamped(&self, sums: f64x2) -> f64x2 {
        let largest = f64x2::splat(LARGEST_EXPONENT);
        let t = (self.offset - sums) * self.scale;
        self.of_exponent(t.fast_max(-largest).fast_min(largest))
    }

    /// The same, two instructions sooner, where `can_overflow` is false.
    #[inline(always)]
    pub fn unclamped(&self, sums: f64x2) -> f64x2 {
        self.of_exponent((self.offset - sums) * self.scale)
    }

    #[inline(always)]
    fn of_exponent(&self, t: f64x2) -> f64x2 {
        let shifted = t + self.rounder;
        let r = t - (shifted - self.rounder);
        let square = r * r;
        let even = self.even[0] + square * (self.even[1] + square);
        let odd = r * self.odd[0] + (r * self.odd[1]) * square;
        // Adding k to the exponent field multiplies by 2ᵏ.
        let exponent = bytemuck::cast::<f64x2, u64x2>(shifted) << 52u32;
        let scaled: f64x2 = bytemuck::cast(bytemuck::cast::<f64x2, u64x2>(even + odd) + exponent);
        let below = even - odd;
        below / (below + scaled)
    }
}
