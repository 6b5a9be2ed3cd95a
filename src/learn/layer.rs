//! One layer of units, four to a vector, as a view into the network's flat list of weights.

use wide::{f32x4, u32x4};

/// A bound on |computed − exact| for [`tanh`]. The proof allows for it.
pub(super) const TANH_ERROR: f64 = 1e-6;
/// No layer has more inputs or units than this.
pub(super) const WIDEST: usize = 64;

/// (1 − 2ᵗ) / (1 + 2ᵗ) with t = −2z·log₂e = k + r, and 2ʳ by its Padé approximant of order 3.
/// It uses only the four basic operations, so that every browser computes the same bits.
#[inline(always)]
pub(super) fn tanh(z: f32x4) -> f32x4 {
    use std::f32::consts::{LN_2, LOG2_E};
    let rounder = f32x4::splat(1.5 * (1 << 23) as f32);
    let t = (z * (-2.0 * LOG2_E)).fast_max(f32x4::splat(-40.0)).fast_min(f32x4::splat(40.0));
    let shifted = t + rounder;
    let r = (t - (shifted - rounder)) * LN_2;
    let (even, odd) = (r * r * 12.0 + 120.0, r * (r * r + 60.0));
    let exponent = bytemuck::cast::<f32x4, u32x4>(shifted) << 23u32;
    let scaled: f32x4 = bytemuck::cast(bytemuck::cast::<f32x4, u32x4>(even + odd) + exponent);
    (even - odd - scaled) / (even - odd + scaled)
}

pub(super) fn scalars(vectors: &[f32x4]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

pub(super) fn scalars_mut(vectors: &mut [f32x4]) -> &mut [f32] {
    bytemuck::cast_slice_mut(vectors)
}

/// Each block of four units has a vector of weights per input, then a bias, then one per symbol.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    pub first: usize,
    pub inputs: usize,
    pub symbols: usize,
    pub units: usize,
}

impl Layer {
    pub fn blocks(&self) -> usize {
        self.units.div_ceil(4)
    }

    pub fn stride(&self) -> usize {
        self.inputs + 1 + self.symbols
    }

    /// Where the next layer's weights begin.
    pub fn end(&self) -> usize {
        self.first + self.blocks() * self.stride()
    }

    /// The place of one weight among the scalars. After the inputs, `column` counts the bias and the symbols.
    pub fn index(&self, unit: usize, column: usize) -> usize {
        4 * (self.first + unit / 4 * self.stride() + column) + unit % 4
    }

    /// The units' values: `activation` of their weighted sums.
    #[inline(always)]
    pub fn forward(
        &self,
        weights: &[f32x4],
        input: &[f32x4],
        symbol: u32,
        out: &mut [f32x4],
        activation: impl Fn(f32x4) -> f32x4,
    ) {
        let input = scalars(input).as_chunks::<4>().0;
        for (block, out) in weights[self.first..].chunks(self.stride()).zip(out) {
            let (columns, rest) = block.split_at(self.inputs);
            let mut sum =
                if self.symbols > 0 { rest[0] + rest[1 + symbol as usize] } else { rest[0] };
            for (w, x) in columns.as_chunks::<4>().0.iter().zip(input) {
                sum += (w[0] * x[0] + w[1] * x[1]) + (w[2] * x[2] + w[3] * x[3]);
            }
            *out = activation(sum);
        }
    }

    /// Given a quantity's derivatives by this layer's sums, adds those by the weights to
    /// `gradient`, and sets `by_input` to those by the sums of the tanh units that feed it.
    #[inline(always)]
    pub fn backward(
        &self,
        weights: &[f32x4],
        input: &[f32x4],
        symbol: u32,
        by_sum: &[f32x4],
        gradient: &mut [f32x4],
        by_input: &mut [f32x4],
    ) {
        let (weights, gradient) =
            (&weights[self.first..self.end()], &mut gradient[self.first..self.end()]);
        for (group, (x, by_input)) in input.iter().zip(by_input).enumerate() {
            let splats = x.to_array().map(f32x4::splat);
            let mut products = [f32x4::ZERO; 4];
            for (block, &delta) in by_sum.iter().enumerate() {
                let at = block * self.stride() + 4 * group;
                let (w, g) = (&weights[at..at + 4], &mut gradient[at..at + 4]);
                for lane in 0..4 {
                    products[lane] += w[lane] * delta;
                    g[lane] += delta * splats[lane];
                }
            }
            let [a, b, c, d] = f32x4::transpose(products);
            *by_input = ((a + b) + (c + d)) * (f32x4::ONE - *x * *x);
        }
        for (block, &delta) in by_sum.iter().enumerate() {
            let bias = block * self.stride() + self.inputs;
            gradient[bias] += delta;
            if self.symbols > 0 {
                gradient[bias + 1 + symbol as usize] += delta;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tanh_is_within_its_stated_error_and_range() {
        for z in (-400_000..=400_000).map(|step| step as f32 / 20_000.0).chain([1e30, -1e30]) {
            let value = tanh(f32x4::splat(z)).to_array()[0];
            assert!(
                (f64::from(value) - f64::from(z).tanh()).abs() < TANH_ERROR / 2.0
                    && value.abs() <= 1.0,
                "{z}"
            );
        }
    }
}
