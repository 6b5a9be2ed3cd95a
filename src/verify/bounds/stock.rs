//! Bounds for Elman, GRU and LSTM networks.

use super::{AffineForm, Bounded, Interval, StepSize};
use crate::network::stock::{Cell, Layer, Linear, Stock};
use crate::{Activation, Symbol};

fn activated(activation: Activation, sum: &AffineForm) -> AffineForm {
    match activation {
        Activation::Tanh => sum.tanh(),
        Activation::Relu => sum.relu(),
    }
}

fn products<'v>(
    linear: &'v Linear,
    row: usize,
    input: &'v [AffineForm],
) -> impl Iterator<Item = (f32, &'v AffineForm)> + Clone {
    linear.weights.row(row).iter().copied().zip(input)
}

fn mapped(linear: &Linear, input: &[AffineForm]) -> Vec<AffineForm> {
    let sum =
        |(row, &bias): (usize, &f32)| AffineForm::sum(products(linear, row, input), [bias.into()]);
    linear.bias.iter().enumerate().map(sum).collect()
}

/// One unit's h and an LSTM's c after a step. `memory` is its h before, or an LSTM's c. `whole`
/// gives a gate's sum, and `parts` gives it apart as from the input and from h.
pub(in crate::verify) fn updated_unit(
    cell: Cell,
    memory: &AffineForm,
    whole: &dyn Fn(usize) -> AffineForm,
    parts: &dyn Fn(usize) -> [AffineForm; 2],
) -> (AffineForm, Option<AffineForm>) {
    match cell {
        Cell::Elman(activation) => (activated(activation, &whole(0)), None),
        Cell::Gru { resets_first } => {
            let [x, u] = parts(2);
            let u = if resets_first { u } else { whole(0).logistic().times(&u) };
            (whole(1).logistic().mix(&x.plus(&u).tanh(), memory), None)
        }
        Cell::Lstm => {
            let kept = whole(1).logistic().times(memory);
            let c = kept.plus(&whole(0).logistic().times(&whole(2).tanh()));
            (whole(3).logistic().times(&c.tanh()), Some(c))
        }
    }
}

/// A layer's next h and c. `below` is the h of the layer under it, and `input_terms` gives what
/// the first layer's input adds to a sum.
fn updated_layer<T: Iterator<Item = f64>>(
    layer: &Layer,
    state: &[AffineForm],
    below: &[AffineForm],
    input_terms: impl Fn(usize) -> T,
) -> Vec<AffineForm> {
    let Layer { cell, input, recurrent, .. } = layer;
    let units = layer.units();
    let h = &state[..units];
    // An LSTM's c comes after its h. In other cells, this is h again.
    let memory = &state[state.len() - units..];
    let constants = |row: usize| input_terms(row).chain([input.bias[row].into()]);
    let whole = |row: usize| {
        let products = products(input, row, below).chain(products(recurrent, row, h));
        AffineForm::sum(products, constants(row).chain([recurrent.bias[row].into()]))
    };
    let reset: Option<Vec<AffineForm>> = (*cell == Cell::Gru { resets_first: true })
        .then(|| (0..units).map(|unit| whole(unit).logistic().times(&h[unit])).collect());
    let parts = |row: usize| {
        let from_h = products(recurrent, row, reset.as_deref().unwrap_or(h));
        [
            AffineForm::sum(products(input, row, below), constants(row)),
            AffineForm::sum(from_h, [recurrent.bias[row].into()]),
        ]
    };
    let mut next = Vec::with_capacity(state.len());
    let mut next_c = Vec::new();
    for (unit, memory) in memory.iter().enumerate() {
        let row = |gate: usize| gate * units + unit;
        let (h, c) =
            updated_unit(*cell, memory, &|gate| whole(row(gate)), &|gate| parts(row(gate)));
        next.push(h);
        if let Some(c) = c {
            next_c.push(c);
        }
    }
    next.append(&mut next_c);
    next
}

impl Stock {
    fn bounded_step(&self, set: &[AffineForm], row: usize) -> Vec<AffineForm> {
        let mut next: Vec<AffineForm> = Vec::with_capacity(set.len());
        let (lowest, higher) = (&self.weights.layers[0], &self.weights.layers[1..]);
        let input_terms = |sum| self.weights.input_terms(row, sum);
        next.extend(updated_layer(lowest, &set[..lowest.initial.len()], &[], input_terms));
        let mut below = 0..lowest.units();
        for layer in higher {
            let first = next.len();
            let state = &set[first..][..layer.initial.len()];
            next.extend(updated_layer(layer, state, &next[below], |_| std::iter::empty()));
            below = first..first + layer.units();
        }
        next
    }
}

impl Bounded for Stock {
    fn start(&self) -> Vec<AffineForm> {
        let initial = self.weights.layers.iter().flat_map(|layer| &layer.initial);
        let set: Vec<AffineForm> = initial
            .map(|&value| Interval::point(value.into()).grown_by_share(super::ROUNDING).into())
            .collect();
        match self.inputs.start {
            Some(row) => self.bounded_step(&set, row),
            None => set,
        }
    }

    fn step(&self, set: &[AffineForm], symbol: Symbol) -> Vec<AffineForm> {
        self.bounded_step(set, self.inputs.rows[symbol])
    }

    fn logits(
        &self,
        _before: &[AffineForm],
        _symbol: Symbol,
        after: &[AffineForm],
    ) -> Vec<AffineForm> {
        let head = &self.weights.head;
        let last = &self.weights.layers[self.weights.layers.len() - 1];
        let sums = mapped(&head[0], &after[after.len() - last.initial.len()..][..last.units()]);
        head[1..].iter().fold(sums, |sums, linear| {
            let hidden: Vec<AffineForm> =
                sums.iter().map(|sum| activated(self.weights.head_activation, sum)).collect();
            mapped(linear, &hidden)
        })
    }

    fn size(&self) -> StepSize {
        let layers = self.weights.layers.iter().flat_map(|layer| [&layer.input, &layer.recurrent]);
        let maps = layers.chain(&self.weights.head);
        StepSize {
            weights: maps.clone().map(|map| map.weights.values.len()).sum(),
            activations: maps.map(|map| map.bias.len()).sum(),
        }
    }
}
