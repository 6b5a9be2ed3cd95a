//! The weights laid out for stepping fast, and the step itself.
//!
//! A symbol's units are sorted by fan-in and paired, one to each lane of a vector. Units of
//! like fan-in pad each other little, and loops of like length keep branches predictable.

use super::Sigmoid;
use super::activation::Activation;
use super::weights::Weights;
use crate::Symbol;
use crate::automaton::Groups;
use wide::f64x2;

/// While it adds at most this many cells, every symbol is padded to one shape, so that no branch
/// depends on the word. That is worth more to a small network than the cells cost.
const FREE_PADDING: usize = 48;

#[derive(Debug)]
pub(crate) struct Kernel {
    states: usize,
    widest: usize,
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

impl Kernel {
    pub fn new(weights: &Weights) -> Kernel {
        let symbols = Symbol::all(weights.symbols);
        let sorted_rows = |symbol| {
            let rows: Vec<_> = weights.rows(symbol).collect();
            let longest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
            Groups::new(longest + 1, rows.iter().map(|row| ((longest - row.len()) as u32, *row)))
                .all()
                .to_vec()
        };
        let rows: Vec<_> = symbols.clone().map(sorted_rows).collect();
        let mut shapes: Vec<Vec<u32>> = rows
            .iter()
            .map(|rows| rows.chunks(2).map(|pair| pair[0].len() as u32).collect())
            .collect();
        pad_to_one_shape(&mut shapes);

        let (zero, spare) = (weights.states as u32, weights.states as u32 + 1);
        let mut cells = Vec::new();
        for (symbol, (rows, shape)) in symbols.clone().zip(rows.iter().zip(&shapes)) {
            for (pair, &fan_in) in shape.iter().enumerate() {
                let lanes =
                    [0, 1].map(|lane| rows.get(2 * pair + lane).copied().unwrap_or_default());
                cells.extend((0..fan_in as usize).map(|index| {
                    (symbol, lanes.map(|row| row.get(index).map_or(zero, |m| m.from.0)))
                }));
                cells.push((symbol, lanes.map(|row| row.first().map_or(spare, |m| m.to.0))));
            }
        }
        let fan_ins = symbols
            .zip(&shapes)
            .flat_map(|(symbol, shape)| shape.iter().map(move |&fan_in| (symbol, fan_in)));
        Kernel {
            states: weights.states,
            widest: shapes.iter().flatten().max().map_or(0, |&fan_in| fan_in as usize),
            fan_ins: Groups::new(weights.symbols, fan_ins),
            cells: Groups::new(weights.symbols, cells.iter().copied()),
        }
    }

    pub fn zeros(&self) -> Values {
        Values(vec![f64x2::ZERO; (self.states + 2).div_ceil(2)])
    }

    /// The units and cells that the dearest symbol visits.
    pub fn step_size(&self, symbols: usize) -> usize {
        self.states
            + 2 * Symbol::all(symbols).map(|symbol| self.cells.get(symbol).len()).max().unwrap_or(0)
    }

    /// Reads a word. Afterwards `state` is x[t] and `previous` is x[t−1].
    pub fn read(
        &self,
        activation: &Activation,
        word: &[Symbol],
        state: &mut Values,
        previous: &mut Values,
    ) {
        match activation.sigmoid {
            Sigmoid::Logistic if activation.logistic.needs_no_clamp(self.widest) => self.read_with(
                activation.rest,
                |sums| activation.logistic.of::<false>(sums),
                word,
                state,
                previous,
            ),
            Sigmoid::Logistic => self.read_with(
                activation.rest,
                |sums| activation.logistic.of::<true>(sums),
                word,
                state,
                previous,
            ),
            _ => self.read_with(
                activation.rest,
                |sums| f64x2::from_array(sums.to_array().map(|sum| activation.of(sum))),
                word,
                state,
                previous,
            ),
        }
    }

    #[inline(always)]
    fn read_with(
        &self,
        rest: f64,
        activate: impl Fn(f64x2) -> f64x2,
        word: &[Symbol],
        state: &mut Values,
        previous: &mut Values,
    ) {
        let slots = self.states + 2;
        let (mut current, mut next) =
            (&mut state.values_mut()[..slots], &mut previous.values_mut()[..slots]);
        for &symbol in word {
            next[..self.states].fill(rest);
            let mut cell = self.cells.get(symbol).as_ptr();
            for &fan_in in self.fan_ins.get(symbol) {
                // SAFETY: `new` wrote `fan_in + 1` cells for each pair, with `fan_in` at least 1,
                // and every index in them is below `slots`, the length of both slices.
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
            std::mem::swap(&mut current, &mut next);
        }
        if word.len() % 2 == 1 {
            std::mem::swap(state, previous);
        }
    }
}

fn pad_to_one_shape(shapes: &mut [Vec<u32>]) {
    let mut common = vec![0; shapes.iter().map(Vec::len).max().unwrap_or(0)];
    for shape in shapes.iter() {
        common.iter_mut().zip(shape).for_each(|(widest, &fan_in)| *widest = fan_in.max(*widest));
    }
    let cells = |shape: &[u32]| shape.iter().map(|&fan_in| fan_in as usize + 1).sum::<usize>();
    let padded = cells(&common);
    if shapes.iter().all(|shape| padded - cells(shape) <= FREE_PADDING) {
        shapes.fill(common);
    }
}
