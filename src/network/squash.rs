//! The activations of networks that compute in f32, four units at a time.

use wide::{f32x4, u32x4};

/// A bound on |computed − exact| for tanh and the logistic function, which the proofs allow for.
/// Ours stay within a quarter of it, which leaves room for those of other libraries.
pub(crate) const SQUASH_ERROR: f64 = 2e-6;

/// (1 − 2ᵗ) / (1 + 2ᵗ) with t = −2z·log₂e = k + r, and 2ʳ by its Padé approximant of order 3.
/// It uses only the four basic operations, so that every browser computes the same bits.
#[inline(always)]
pub(crate) fn tanh(z: f32x4) -> f32x4 {
    use std::f32::consts::{LN_2, LOG2_E};
    /// tanh is ±1 in f32 long before this, and 2ᵗ stays finite.
    const LARGEST_EXPONENT: f32 = 40.0;
    // Adding this rounds t to the integer k, which is left in the lowest bits of the sum.
    let rounder = f32x4::splat(1.5 * (1 << 23) as f32);
    let t = (z * (-2.0 * LOG2_E))
        .fast_max(f32x4::splat(-LARGEST_EXPONENT))
        .fast_min(f32x4::splat(LARGEST_EXPONENT));
    let shifted = t + rounder;
    let r = (t - (shifted - rounder)) * LN_2;
    let (even, odd) = (r * r * 12.0 + 120.0, r * (r * r + 60.0));
    // Adding k to the exponent's bits multiplies by 2ᵏ.
    let exponent = bytemuck::cast::<f32x4, u32x4>(shifted) << 23u32;
    let scaled: f32x4 = bytemuck::cast(bytemuck::cast::<f32x4, u32x4>(even + odd) + exponent);
    (even - odd - scaled) / (even - odd + scaled)
}

#[inline(always)]
pub(crate) fn logistic(z: f32x4) -> f32x4 {
    tanh(z * f32x4::HALF) * f32x4::HALF + f32x4::HALF
}

/// Copies values to or from the f64 in which all kinds of network show their state.
pub(crate) fn widen(values: &[f32], into: &mut Vec<f64>) {
    into.extend(values.iter().map(|&value| f64::from(value)));
}

pub(crate) fn narrow(values: &[f64], into: &mut [f32]) {
    for (narrow, &wide) in into.iter_mut().zip(values) {
        *narrow = wide as f32;
    }
}

pub(crate) fn scalars(vectors: &[f32x4]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

pub(crate) fn scalars_mut(vectors: &mut [f32x4]) -> &mut [f32] {
    bytemuck::cast_slice_mut(vectors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tanh_is_within_its_stated_error_and_range() {
        for z in (-400_000..=400_000).map(|step| step as f32 / 20_000.0).chain([1e30, -1e30]) {
            let value = tanh(f32x4::splat(z)).to_array()[0];
            assert!(
                (f64::from(value) - f64::from(z).tanh()).abs() < SQUASH_ERROR / 4.0
                    && value.abs() <= 1.0,
                "{z}"
            );
        }
    }
}
