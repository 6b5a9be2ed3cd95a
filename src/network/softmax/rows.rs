//! Vectors with a number for each unit, and the two products that reading and training are made of.

use crate::network::squash::{scalars, scalars_mut};
use wide::f32x4;

/// Rows are padded with zeros to this many numbers, so that their sums stay in registers.
const BLOCK: usize = 16;
/// The work that a product with a row takes before its first number, in multiplications.
const PRODUCT_OVERHEAD: usize = 24;

/// A row, by its number, and the factor that it is taken with.
pub(crate) type Term = (u32, f32);

/// A matrix with a column for each unit, of which there is at least one. `vectors` holds whole
/// rows, each of whole blocks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rows {
    pub units: usize,
    /// The vectors in one row.
    pub width: usize,
    pub vectors: Vec<f32x4>,
}

impl Rows {
    pub fn zeros(count: usize, units: usize) -> Rows {
        let width = units.next_multiple_of(BLOCK) / 4;
        Rows { units, width, vectors: vec![f32x4::ZERO; count * width] }
    }

    pub fn len(&self) -> usize {
        self.vectors.len() / self.width
    }

    /// The multiplications that a product with one row counts as.
    pub fn product_work(&self) -> usize {
        4 * self.width + PRODUCT_OVERHEAD
    }

    /// Makes it this many rows of zeros.
    pub fn reset(&mut self, count: usize) {
        self.vectors.clear();
        self.vectors.resize(count * self.width, f32x4::ZERO);
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[f32x4] {
        &self.vectors[index * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, index: usize) -> &mut [f32x4] {
        &mut self.vectors[index * self.width..][..self.width]
    }

    /// A row without its padding.
    #[inline]
    pub fn numbers(&self, index: usize) -> &[f32] {
        &scalars(self.row(index))[..self.units]
    }

    #[inline]
    pub fn numbers_mut(&mut self, index: usize) -> &mut [f32] {
        let units = self.units;
        &mut scalars_mut(self.row_mut(index))[..units]
    }

    /// Two rows at once.
    ///
    /// # Panics
    ///
    /// Unless the first comes before the second.
    #[inline]
    pub fn pair_mut(&mut self, first: usize, second: usize) -> [&mut [f32x4]; 2] {
        let (before, after) = self.vectors.split_at_mut(second * self.width);
        [&mut before[first * self.width..][..self.width], &mut after[..self.width]]
    }

    /// Adds a linear combination of rows to `sum`.
    #[inline]
    pub fn add_combination(&self, terms: &[Term], sum: &mut [f32x4]) {
        let blocks = self.vectors.as_chunks::<4>().0;
        for (column, sum) in sum.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let mut total = *sum;
            for &(row, factor) in terms {
                let block = &blocks[row as usize * (self.width / 4) + column];
                let factor = f32x4::splat(factor);
                for lane in 0..4 {
                    total[lane] += block[lane] * factor;
                }
            }
            *sum = total;
        }
    }
}

/// Both must be padded to whole blocks, as rows are.
#[inline]
pub(crate) fn dot(a: &[f32x4], b: &[f32x4]) -> f32 {
    let mut total = [f32x4::ZERO; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        for lane in 0..4 {
            total[lane] += a[lane] * b[lane];
        }
    }
    let [a, b, c, d] = ((total[0] + total[1]) + (total[2] + total[3])).to_array();
    (a + b) + (c + d)
}

/// Appends a term for each number that is further than `least` from 0, counting rows from
/// `first_row`.
#[inline]
pub(crate) fn push_terms(vector: &[f32x4], least: f32, first_row: usize, terms: &mut Vec<Term>) {
    for (index, four) in vector.iter().enumerate() {
        let mut lanes = four.abs().simd_gt(f32x4::splat(least)).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            terms.push(((first_row + 4 * index + lane) as u32, four.as_array()[lane]));
            lanes &= lanes - 1;
        }
    }
}
