//! One layer of units, four to a vector, as a view into the network's flat list of weights.

use crate::Symbol;
use crate::network::squash::scalars;
use wide::f32x4;

/// No layer has more inputs or units than this.
pub(crate) const WIDEST: usize = 64;

/// Each block of four units has a vector of weights per input, then a bias, then one per symbol.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    /// Where its weights begin, in vectors.
    pub first: usize,
    pub inputs: usize,
    /// 0 if the layer does not see the symbol.
    pub symbols: usize,
    pub units: usize,
}

impl Layer {
    pub fn blocks(&self) -> usize {
        self.units.div_ceil(4)
    }

    /// The weights of one unit: from its inputs, its bias, and from the symbols.
    pub fn columns(&self) -> usize {
        self.inputs + 1 + self.symbols
    }

    /// The inputs are padded to fours. The weights of the padding are 0, and get no derivatives.
    fn bias_place(&self) -> usize {
        self.inputs.next_multiple_of(4)
    }

    fn stride(&self) -> usize {
        self.bias_place() + 1 + self.symbols
    }

    /// Where the next layer's weights begin.
    pub fn end(&self) -> usize {
        self.first + self.blocks() * self.stride()
    }

    /// The place of one weight among the scalars. After the inputs, `column` counts the bias and
    /// the symbols.
    pub fn index(&self, unit: usize, column: usize) -> usize {
        let place =
            if column < self.inputs { column } else { column - self.inputs + self.bias_place() };
        4 * (self.first + unit / 4 * self.stride() + place) + unit % 4
    }

    /// The units' values: `activation` of their weighted sums.
    #[inline(always)]
    pub fn forward(
        &self,
        weights: &[f32x4],
        input: &[f32x4],
        symbol: Symbol,
        out: &mut [f32x4],
        activation: impl Fn(f32x4) -> f32x4,
    ) {
        let input = scalars(input).as_chunks::<4>().0;
        for (block, out) in weights[self.first..].chunks(self.stride()).zip(out) {
            let (columns, rest) = block.split_at(self.bias_place());
            let mut sum =
                if self.symbols > 0 { rest[0] + rest[1 + symbol.index()] } else { rest[0] };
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
        symbol: Symbol,
        by_sum: &[f32x4],
        gradient: &mut [f32x4],
        by_input: &mut [f32x4],
    ) {
        let weights = &weights[self.first..self.end()];
        let gradient = &mut gradient[self.first..self.end()];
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
            let bias = block * self.stride() + self.bias_place();
            gradient[bias] += delta;
            if self.symbols > 0 {
                gradient[bias + 1 + symbol.index()] += delta;
            }
        }
    }
}
