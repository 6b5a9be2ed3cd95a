//! Weights as files have them, and laid out for multiplying fast.

use crate::network::squash::scalars_mut;
use wide::f32x4;

/// `values` holds all `rows` × `columns` numbers, row after row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    pub rows: usize,
    pub columns: usize,
    pub values: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Matrix {
        Matrix { rows, columns, values: vec![0.0; rows * columns] }
    }

    pub fn of(rows: usize, columns: usize, value: impl Fn(usize, usize) -> f32) -> Matrix {
        let values = (0..rows * columns).map(|at| value(at / columns, at % columns)).collect();
        Matrix { rows, columns, values }
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    pub fn transposed(&self) -> Matrix {
        Matrix::of(self.columns, self.rows, |row, column| self.row(column)[row])
    }
}

/// x ↦ Wx + b.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Linear {
    pub weights: Matrix,
    pub bias: Vec<f32>,
}

impl Linear {
    pub fn without_bias(weights: Matrix) -> Linear {
        Linear { bias: vec![0.0; weights.rows], weights }
    }

    /// What it gives for each one-hot input, as the rows of an embedding.
    pub fn on_one_hot(&self) -> Matrix {
        let Matrix { rows, columns, .. } = self.weights;
        Matrix::of(columns, rows, |input, unit| self.weights.row(unit)[input] + self.bias[unit])
    }
}

/// The vectors of sums that stay in registers while the columns go by.
const TILE: usize = 8;

/// The place of a row among sums in which each gate is padded to whole vectors.
pub(super) fn padded_place(row: usize, units: usize) -> usize {
    row / units * units.next_multiple_of(4) + row % units
}

/// A linear map in tiles of rows. Within a tile the weights go column by column, and so are read
/// in the order in which they lie.
#[derive(Debug)]
pub(super) struct Packed {
    columns: usize,
    weights: Vec<f32x4>,
    bias: Vec<f32x4>,
}

impl Packed {
    /// `units` is the number of rows in each gate.
    pub fn new(linear: &Linear, units: usize) -> Packed {
        let Matrix { rows, columns, .. } = linear.weights;
        let vectors = (rows / units * units.div_ceil(4)).next_multiple_of(TILE / 2);
        let mut weights = vec![f32x4::ZERO; vectors * columns];
        let mut bias = vec![f32x4::ZERO; vectors];
        for row in 0..rows {
            let place = padded_place(row, units);
            // The first vector of the row's tile, and the vectors in that tile. The last may have
            // half.
            let first = place / 4 / TILE * TILE;
            let height = TILE.min(vectors - first);
            scalars_mut(&mut bias)[place] = linear.bias[row];
            for (column, &weight) in linear.weights.row(row).iter().enumerate() {
                let column_start = 4 * (first * columns + column * height);
                scalars_mut(&mut weights)[column_start + place - 4 * first] = weight;
            }
        }
        Packed { columns, weights, bias }
    }

    /// The vectors of sums that it gives.
    pub fn len(&self) -> usize {
        self.bias.len()
    }

    pub fn size(&self) -> usize {
        4 * self.weights.len()
    }

    /// Sets the first [`Packed::len`] of `sums` to Wx + b.
    ///
    /// # Panics
    ///
    /// If `input` or `sums` is too short.
    #[inline]
    pub fn apply(&self, input: &[f32], sums: &mut [f32x4]) {
        let (input, sums) = (&input[..self.columns], &mut sums[..self.len()]);
        sums.copy_from_slice(&self.bias);
        let (tiles, rest) = sums.as_chunks_mut::<TILE>();
        let mut weights = &self.weights[..];
        for tile in tiles {
            add_products(weights, input, tile);
            weights = &weights[TILE * self.columns..];
        }
        for half_tile in rest.as_chunks_mut::<{ TILE / 2 }>().0 {
            add_products(weights, input, half_tile);
        }
    }
}

#[inline(always)]
fn add_products<const HEIGHT: usize>(weights: &[f32x4], input: &[f32], sums: &mut [f32x4; HEIGHT]) {
    let mut tile = *sums;
    for (column, &value) in weights.as_chunks::<HEIGHT>().0.iter().zip(input) {
        let value = f32x4::splat(value);
        for (sum, &weight) in tile.iter_mut().zip(column) {
            *sum += weight * value;
        }
    }
    *sums = tile;
}
