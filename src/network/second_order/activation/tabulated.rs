//! The gaussian and arctan sigmoids without a call to `erfc` or `atan`: a few terms of a Taylor
//! series around the nearest knot of a table. All networks share the tables.

use super::Sigmoid;
use super::logistic::ROUNDER;
use std::f64::consts::{FRAC_1_PI, PI};
use std::sync::OnceLock;
use wide::{f64x2, u64x2};

/// Knots in one unit of z. No z is then more than 1/512 from a knot, and the first term that
/// either series leaves out is below 2·10⁻¹⁵.
const KNOTS_PER_UNIT: f64 = 256.0;

/// An odd function's value and slope at evenly spaced knots from −`reach` to `reach`.
struct Table {
    knots: Vec<[f64; 2]>,
    reach: f64x2,
    /// Adding this rounds z to a knot, and leaves the knot's index in the low bits.
    rounder: f64x2,
}

/// The knot nearest to some z.
struct Knot {
    place: f64x2,
    /// z minus `place`.
    distance: f64x2,
    value: f64x2,
    slope: f64x2,
}

impl Table {
    /// The table of g − ½. `reach` must be a multiple of the knots' spacing.
    fn new(sigmoid: Sigmoid, reach: f64) -> Table {
        let middle = reach * KNOTS_PER_UNIT;
        let knot = |index: usize| {
            let z = (index as f64 - middle) / KNOTS_PER_UNIT;
            [sigmoid.centered(z), sigmoid.slope(z)]
        };
        Table {
            knots: (0..=2 * middle as usize).map(knot).collect(),
            reach: f64x2::splat(reach),
            rounder: f64x2::splat((ROUNDER + middle) / KNOTS_PER_UNIT),
        }
    }

    /// # Panics
    /// If z is beyond the table's reach.
    #[inline(always)]
    fn nearest(&self, z: f64x2) -> Knot {
        let shifted = z + self.rounder;
        let [first, second] = bytemuck::cast::<f64x2, u64x2>(shifted).to_array();
        let first = self.knots[first as u32 as usize];
        let second = self.knots[second as u32 as usize];
        let place = shifted - self.rounder;
        Knot {
            place,
            distance: z - place,
            value: f64x2::from_array([first[0], second[0]]),
            slope: f64x2::from_array([first[1], second[1]]),
        }
    }
}

/// The normal distribution function Φ.
pub(super) struct Gaussian(Table);

impl Gaussian {
    pub fn shared() -> &'static Gaussian {
        static SHARED: OnceLock<Gaussian> = OnceLock::new();
        // Beyond 8.5, Φ is within 10⁻¹⁷ of 0 or 1.
        SHARED.get_or_init(|| Gaussian(Table::new(Sigmoid::Gaussian, 8.5)))
    }

    #[inline(always)]
    pub fn of(&self, z: f64x2) -> f64x2 {
        let Gaussian(table) = self;
        let knot = table.nearest(z.fast_max(-table.reach).fast_min(table.reach));
        // Φ(k + d) = Φ + Φ′ d (1 − u/2 + (u² − d²)/6 + u d²/8 − u³/24), where u = k d.
        let d = knot.distance;
        let u = knot.place * d;
        let u_squared = u * u;
        let d_squared = d * d;
        let even = (u_squared - d_squared) * (1.0 / 6.0) + 1.0;
        let odd = u * (d_squared * 0.125 - (u_squared * (1.0 / 24.0) + 0.5));
        (knot.value + knot.slope * d * (even + odd)) + f64x2::HALF
    }
}

/// ½ + atan(z) / π.
pub(super) struct Arctan(Table);

impl Arctan {
    pub fn shared() -> &'static Arctan {
        static SHARED: OnceLock<Arctan> = OnceLock::new();
        SHARED.get_or_init(|| Arctan(Table::new(Sigmoid::Arctan, 1.0)))
    }

    #[inline(always)]
    pub fn of(&self, z: f64x2) -> f64x2 {
        let Arctan(table) = self;
        // Beyond 1, atan(z) = ±π/2 + atan(−1/z).
        let is_far = z.abs().simd_gt(f64x2::ONE);
        let base = f64x2::HALF + (is_far & f64x2::HALF.copysign(z));
        let knot = table.nearest(is_far.select(-f64x2::ONE / z, z));
        // atan(k + d) = atan k + w − k w² + (k² − ⅓) w³ + k (1 − k²) w⁴, where w = d / (1 + k²).
        let k = knot.place;
        let k_squared = k * k;
        let w = knot.distance * knot.slope * PI;
        let cubic = (k_squared - 1.0 / 3.0) + w * k * (f64x2::ONE - k_squared);
        let series = w + w * w * (w * cubic - k);
        base + (knot.value + series * FRAC_1_PI)
    }
}
