//! The weights laid out for stepping fast, and the step itself.
//!
//! A symbol's units are sorted by fan-in and paired, one to each lane of a vector. Units of
//! like fan-in pad each other little, and loops of like length keep branches predictable.

use super::activation::{Activated, Activation};
use super::weights::Weights;
use crate::Symbol;
use crate::automaton::{Groups, Move};
use wide::f64x2;

/// While it adds at most this many cells, every symbol is padded to one shape, so that no branch
/// depends on the word. A mispredicted branch or two cost about as much as these cells.
const FREE_PADDING: usize = 48;

/// Each pair has a fan-in of at least 1 and one cell more than that, and every index in a cell is
/// below `states + 2`. The unsafe step relies on both.
#[derive(Debug)]
pub(crate) struct Kernel {
    states: usize,
    /// By symbol: the fan-in of each pair.
    fan_ins: Groups<u32>,
    /// By symbol, and pair after pair: that many cells of sources, then the two units.
    cells: Groups<[u32; 2]>,
}

/// The values of the state units, then a zero that padding reads and a slot that padding writes.
#[derive(Clone, Debug)]
pub(crate) struct Values(Vec<f64x2>);

impl Values {
    pub fn values(&self) -> &[f64] {
        bytemuck::cast_slice(&self.0)
    }

    /// Callers keep to the state units, as the step relies on the zero after them.
    pub fn values_mut(&mut self) -> &mut [f64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// The hidden state x[t], and x[t−1], from which the output unit is computed.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub state: Values,
    pub previous: Values,
}

impl Kernel {
    pub fn new(weights: &Weights) -> Kernel {
        let symbols = Symbol::all(weights.symbols);
        let rows: Vec<_> = symbols.clone().map(|symbol| widest_first(weights, symbol)).collect();
        let mut shapes: Vec<Vec<u32>> = rows
            .iter()
            .map(|rows| rows.chunks(2).map(|pair| pair[0].len() as u32).collect())
            .collect();
        pad_to_one_shape(&mut shapes);

        let zero = weights.states as u32;
        let spare = zero + 1;
        let mut fan_ins = Vec::new();
        let mut cells = Vec::new();
        for symbol in symbols {
            for (pair, &fan_in) in shapes[symbol].iter().enumerate() {
                let row_at = |index: usize| rows[symbol].get(index).copied().unwrap_or_default();
                let lanes = [row_at(2 * pair), row_at(2 * pair + 1)];
                for index in 0..fan_in as usize {
                    let sources = lanes.map(|row| row.get(index).map_or(zero, |m| m.from.0));
                    cells.push((symbol, sources));
                }
                let units = lanes.map(|row| row.first().map_or(spare, |m| m.to.0));
                cells.push((symbol, units));
                fan_ins.push((symbol, fan_in));
            }
        }
        Kernel {
            states: weights.states,
            fan_ins: Groups::new(weights.symbols, fan_ins.iter().copied()),
            cells: Groups::new(weights.symbols, cells.iter().copied()),
        }
    }

    /// A track on which every unit is 0.
    pub fn track(&self) -> Track {
        let zeros = Values(vec![f64x2::ZERO; (self.states + 2).div_ceil(2)]);
        Track { state: zeros.clone(), previous: zeros }
    }

    /// The units and cells that a step visits, on the symbol that has the most.
    pub fn step_size(&self, symbols: usize) -> usize {
        let cells = Symbol::all(symbols).map(|symbol| self.cells.get(symbol).len());
        self.states + 2 * cells.max().unwrap_or(0)
    }

    pub fn read(&self, activation: &Activation, word: &[Symbol], track: &mut Track) {
        activation.apply(OneWord { kernel: self, rest: activation.rest, word, track });
    }

    /// Writes x[t] over `next`. Units without an input on this symbol get the value `rest`.
    ///
    /// # Panics
    /// If either slice is not that of a [`Values`] of this kernel.
    #[inline(always)]
    fn step(
        &self,
        activate: &impl Fn(f64x2) -> f64x2,
        rest: f64,
        symbol: Symbol,
        current: &[f64],
        next: &mut [f64],
    ) {
        let current = &current[..self.states + 2];
        let next = &mut next[..self.states + 2];
        next[..self.states].fill(rest);
        let mut cell = self.cells.get(symbol).as_ptr();
        for &fan_in in self.fan_ins.get(symbol) {
            // SAFETY: by the invariants of `Kernel`, `cell` stays within this symbol's cells, and
            // every index is below the length that both slices were just cut to.
            unsafe {
                let gather = |cell: *const [u32; 2]| {
                    f64x2::from_array([
                        *current.get_unchecked((*cell)[0] as usize),
                        *current.get_unchecked((*cell)[1] as usize),
                    ])
                };
                let units = cell.add(fan_in as usize);
                let mut sums = gather(cell);
                cell = cell.add(1);
                while cell != units {
                    sums += gather(cell);
                    cell = cell.add(1);
                }
                let values = activate(sums).to_array();
                *next.get_unchecked_mut((*units)[0] as usize) = values[0];
                *next.get_unchecked_mut((*units)[1] as usize) = values[1];
                cell = cell.add(1);
            }
        }
    }
}

struct OneWord<'a> {
    kernel: &'a Kernel,
    rest: f64,
    word: &'a [Symbol],
    track: &'a mut Track,
}

impl Activated for OneWord<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, activate: impl Fn(f64x2) -> f64x2) {
        let Track { state, previous } = self.track;
        let mut current = state.values_mut();
        let mut next = previous.values_mut();
        for &symbol in self.word {
            self.kernel.step(&activate, self.rest, symbol, current, next);
            std::mem::swap(&mut current, &mut next);
        }
        if self.word.len() % 2 == 1 {
            std::mem::swap(state, previous);
        }
    }
}

/// The rows of a symbol, each the moves into one state, by falling fan-in.
fn widest_first(weights: &Weights, symbol: Symbol) -> Vec<&[Move]> {
    let rows: Vec<_> = weights.rows(symbol).collect();
    let widest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let ranked = rows.iter().map(|&row| ((widest - row.len()) as u32, row));
    Groups::new(widest + 1, ranked).all().to_vec()
}

/// A shape is the fan-in of each pair, on one symbol.
fn pad_to_one_shape(shapes: &mut [Vec<u32>]) {
    let mut common = vec![0; shapes.iter().map(Vec::len).max().unwrap_or(0)];
    for shape in shapes.iter() {
        for (widest, &fan_in) in common.iter_mut().zip(shape) {
            *widest = fan_in.max(*widest);
        }
    }
    let cells = |shape: &[u32]| shape.iter().map(|&fan_in| fan_in as usize + 1).sum::<usize>();
    let padded = cells(&common);
    if shapes.iter().all(|shape| padded - cells(shape) <= FREE_PADDING) {
        shapes.fill(common);
    }
}
