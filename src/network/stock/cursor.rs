//! A stock network as it reads.

use super::matrix::{Packed, padded_place};
use super::{Activation, Cell, Layer, Stock, Weights};
use crate::Symbol;
use crate::automaton::Signature;
use crate::network::Recurrent;
use crate::network::squash::{logistic, narrow, scalars, scalars_mut, tanh, widen};
use wide::f32x4;

/// What an activation counts as, in multiplications.
const ACTIVATION_SIZE: usize = 24;

/// The weights, laid out for running.
#[derive(Debug)]
pub(super) struct Kernel {
    /// For each input, what it adds to the first layer's sums.
    table: Vec<Vec<f32x4>>,
    /// The input maps of the layers after the first.
    inputs: Vec<Packed>,
    recurrent: Vec<Packed>,
    head: Vec<Packed>,
    step_size: usize,
}

impl Kernel {
    pub fn new(weights: &Weights) -> Kernel {
        let Weights { layers, head, .. } = weights;
        let recurrent: Vec<_> =
            layers.iter().map(|layer| Packed::new(&layer.recurrent, layer.units())).collect();
        let inputs: Vec<_> =
            layers[1..].iter().map(|layer| Packed::new(&layer.input, layer.units())).collect();
        let head: Vec<_> =
            head.iter().map(|linear| Packed::new(linear, linear.bias.len())).collect();
        let first_sums = |row: usize| {
            let mut sums = vec![f32x4::ZERO; recurrent[0].len()];
            for (sum, &bias) in layers[0].input.bias.iter().enumerate() {
                let total = f64::from(bias) + weights.input_terms(row, sum).sum::<f64>();
                scalars_mut(&mut sums)[padded_place(sum, layers[0].units())] = total as f32;
            }
            sums
        };
        let table = (0..weights.rows()).map(first_sums).collect();
        let products: usize = recurrent.iter().chain(&inputs).chain(&head).map(Packed::size).sum();
        let activations: usize = layers.iter().map(|layer| layer.recurrent.bias.len()).sum();
        Kernel {
            table,
            inputs,
            recurrent,
            head,
            step_size: products + ACTIVATION_SIZE * activations,
        }
    }
}

/// One layer's h and c, padded to whole vectors. Only an LSTM uses c.
struct Memory {
    h: Vec<f32x4>,
    c: Vec<f32x4>,
}

pub(crate) struct Cursor<'s> {
    stock: &'s Stock,
    memories: Vec<Memory>,
    /// Room for the sums from a layer's input, and for those from its own h.
    sums: [Vec<f32x4>; 2],
    /// Room for the state or the logits in f64, whichever was last asked for.
    shown: Vec<f64>,
}

impl Stock {
    pub fn cursor(&self) -> Cursor<'_> {
        let zeros = |vectors: usize| vec![f32x4::ZERO; vectors];
        let memory = |layer: &Layer| Memory {
            h: zeros(layer.units().div_ceil(4)),
            c: zeros(layer.units().div_ceil(4)),
        };
        let widest = self.kernel.recurrent.iter().chain(&self.kernel.head).map(Packed::len).max();
        let mut cursor = Cursor {
            stock: self,
            memories: self.weights.layers.iter().map(memory).collect(),
            sums: std::array::from_fn(|_| zeros(widest.unwrap_or(0))),
            shown: Vec::new(),
        };
        cursor.start();
        cursor
    }
}

impl Activation {
    #[inline(always)]
    fn of(self, sums: f32x4) -> f32x4 {
        match self {
            Activation::Tanh => tanh(sums),
            // Unlike a maximum, this keeps the NaN of an overflow on every platform.
            Activation::Relu => sums.simd_lt(f32x4::ZERO).select(f32x4::ZERO, sums),
        }
    }
}

/// The equations at the head of the parent module. `x` and `u` are the sums from the input and from
/// h.
#[inline(always)]
fn update(
    cell: Cell,
    recurrent: &Packed,
    x: &[f32x4],
    u: &mut [f32x4],
    Memory { h, c }: &mut Memory,
) {
    let width = h.len();
    recurrent.apply(scalars(h), u);
    let sum = |gate: usize, at: usize| x[gate * width + at] + u[gate * width + at];
    match cell {
        Cell::Elman(activation) => {
            for (at, unit) in h.iter_mut().enumerate() {
                *unit = activation.of(sum(0, at));
            }
        }
        Cell::Gru { resets_first: false } => {
            for at in 0..width {
                let (r, z) = (logistic(sum(0, at)), logistic(sum(1, at)));
                let n = tanh(x[2 * width + at] + r * u[2 * width + at]);
                h[at] = (f32x4::ONE - z) * n + z * h[at];
            }
        }
        Cell::Gru { resets_first: true } => {
            let reset: Vec<f32x4> = (0..width).map(|at| logistic(sum(0, at)) * h[at]).collect();
            let z: Vec<f32x4> = (0..width).map(|at| logistic(sum(1, at))).collect();
            recurrent.apply(scalars(&reset), u);
            for at in 0..width {
                let n = tanh(x[2 * width + at] + u[2 * width + at]);
                h[at] = (f32x4::ONE - z[at]) * n + z[at] * h[at];
            }
        }
        Cell::Lstm => {
            for at in 0..width {
                let (i, f, o) = (logistic(sum(0, at)), logistic(sum(1, at)), logistic(sum(3, at)));
                c[at] = f * c[at] + i * tanh(sum(2, at));
                h[at] = o * tanh(c[at]);
            }
        }
    }
}

impl Cursor<'_> {
    #[inline(always)]
    fn read_row(&mut self, row: usize) {
        let Stock { kernel, weights, .. } = self.stock;
        let [x, u] = &mut self.sums;
        for (index, layer) in weights.layers.iter().enumerate() {
            let from_input = match index.checked_sub(1) {
                None => &kernel.table[row],
                Some(below) => {
                    kernel.inputs[below].apply(scalars(&self.memories[below].h), x);
                    &*x
                }
            };
            update(layer.cell, &kernel.recurrent[index], from_input, u, &mut self.memories[index]);
        }
    }
}

impl Recurrent for Cursor<'_> {
    fn signature(&self) -> &Signature {
        &self.stock.signature
    }

    fn step_size(&self) -> usize {
        self.stock.kernel.step_size
    }

    fn start(&mut self) {
        for (layer, memory) in self.stock.weights.layers.iter().zip(&mut self.memories) {
            let (h, c) = layer.initial.split_at(layer.units());
            scalars_mut(&mut memory.h)[..h.len()].copy_from_slice(h);
            scalars_mut(&mut memory.c)[..c.len()].copy_from_slice(c);
        }
        if let Some(row) = self.stock.inputs.start {
            self.read_row(row);
        }
    }

    fn step(&mut self, word: &[Symbol]) {
        for &symbol in word {
            self.read_row(self.stock.inputs.rows[symbol]);
        }
    }

    fn logits(&mut self) -> &[f64] {
        let Stock { kernel, weights, .. } = self.stock;
        let [sums, hidden] = &mut self.sums;
        kernel.head[0].apply(scalars(&self.memories[self.memories.len() - 1].h), sums);
        for linear in &kernel.head[1..] {
            for (unit, &sum) in hidden.iter_mut().zip(&*sums) {
                *unit = weights.head_activation.of(sum);
            }
            linear.apply(scalars(hidden), sums);
        }
        self.shown.clear();
        match scalars(sums)[..weights.outputs()] {
            // Of two logits, only the difference counts.
            [reject, accept] => self.shown.push(f64::from(accept) - f64::from(reject)),
            ref logits => widen(logits, &mut self.shown),
        }
        &self.shown
    }

    fn state(&mut self) -> &[f64] {
        self.shown.clear();
        for (layer, Memory { h, c }) in self.stock.weights.layers.iter().zip(&self.memories) {
            widen(&scalars(h)[..layer.units()], &mut self.shown);
            widen(&scalars(c)[..layer.initial.len() - layer.units()], &mut self.shown);
        }
        &self.shown
    }

    fn set_state(&mut self, mut state: &[f64]) {
        for (layer, memory) in self.stock.weights.layers.iter().zip(&mut self.memories) {
            let (own, rest) = state.split_at(layer.initial.len());
            state = rest;
            let (h, c) = own.split_at(layer.units());
            narrow(h, scalars_mut(&mut memory.h));
            narrow(c, scalars_mut(&mut memory.c));
        }
    }
}
