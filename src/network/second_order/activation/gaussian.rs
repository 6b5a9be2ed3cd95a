//! The normal distribution function Φ without a call to `erfc`.

use super::Sigmoid;
use super::logistic::ROUNDER;
use std::sync::OnceLock;
use wide::{f64x2, u64x2};

/// Knots in one unit of z. No z is then more than 1/512 from a knot, and the first term that the
/// series leaves out is below 10⁻¹⁵.
const KNOTS_PER_UNIT: f64 = 256.0;
/// The last knot, at z = 8.5, beyond which Φ is within 10⁻¹⁷ of 1.
const LAST_KNOT: usize = 2176;

/// Φ as four terms of its Taylor series around the nearest knot of a table.
pub(super) struct Gaussian {
    /// Φ and its slope for each knot, from −[`LAST_KNOT`] up.
    knots: Vec<[f64; 2]>,
}

impl Gaussian {
    /// The table takes 70 KB and does not depend on the gain, so all networks share one.
    pub fn shared() -> &'static Gaussian {
        static TABLE: OnceLock<Gaussian> = OnceLock::new();
        TABLE.get_or_init(Gaussian::new)
    }

    fn new() -> Gaussian {
        let knot = |index: usize| {
            let z = (index as f64 - LAST_KNOT as f64) / KNOTS_PER_UNIT;
            [Sigmoid::Gaussian.value(z), Sigmoid::Gaussian.slope(z)]
        };
        let mut knots: Vec<_> = (0..=2 * LAST_KNOT).map(knot).collect();
        // Everything below the table lands here, and 0 is truer of it than Φ(−8.5).
        knots[0] = [0.0, 0.0];
        Gaussian { knots }
    }

    #[inline(always)]
    pub fn of(&self, z: f64x2) -> f64x2 {
        let reach = f64x2::splat(LAST_KNOT as f64 / KNOTS_PER_UNIT);
        let z = z.fast_max(-reach).fast_min(reach);
        // This sum has the knot's index in its low bits.
        let rounder = f64x2::splat((ROUNDER + LAST_KNOT as f64) / KNOTS_PER_UNIT);
        let shifted = z + rounder;
        let [first, second] = bytemuck::cast::<f64x2, u64x2>(shifted).to_array();
        let first = self.knots[first as u32 as usize];
        let second = self.knots[second as u32 as usize];
        let value = f64x2::from_array([first[0], second[0]]);
        let slope = f64x2::from_array([first[1], second[1]]);

        // Φ(knot + d) = Φ + Φ′ d (1 − u/2 + (u² − d²)/6 + u d²/8 − u³/24), where u = knot · d.
        let knot = shifted - rounder;
        let d = z - knot;
        let u = knot * d;
        let (u_squared, d_squared) = (u * u, d * d);
        let even = (u_squared - d_squared) * (1.0 / 6.0) + 1.0;
        let odd = u * (d_squared * 0.125 - (u_squared * (1.0 / 24.0) + 0.5));
        value + slope * d * (even + odd)
    }
}
