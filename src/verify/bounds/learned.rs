//! Bounds for the networks of Won and Park.

use super::{Bounded, Interval, Value};
use crate::network::learned::{Layer, Rnn};

use crate::{Form, Symbol};

fn sums(rnn: &Rnn, layer: &Layer, input: &[Value], symbol: Symbol) -> Vec<Value> {
    let sum = |unit: usize| {
        let weight = |column: usize| rnn.weight(layer, unit, column);
        let from_symbol = (layer.symbols > 0).then(|| layer.inputs + 1 + symbol.index());
        let biases =
            [layer.inputs].into_iter().chain(from_symbol).map(|column| weight(column).into());
        Value::sum((0..layer.inputs).map(weight).zip(input), biases)
    };
    (0..layer.units).map(sum).collect()
}

/// The sums of the second of two layers.
fn through(rnn: &Rnn, [first, second]: &[Layer; 2], input: &[Value], symbol: Symbol) -> Vec<Value> {
    let hidden: Vec<Value> = sums(rnn, first, input, symbol).iter().map(Value::tanh).collect();
    sums(rnn, second, &hidden, symbol)
}

impl Bounded for Rnn {
    fn start(&self) -> Vec<Value> {
        let sums = self.state_units(&self.weights).iter();
        sums.map(|&sum| Value::from(Interval::point(sum.into())).tanh()).collect()
    }

    fn step(&self, set: &[Value], symbol: Symbol) -> Vec<Value> {
        through(self, &self.state_map, set, symbol).iter().map(Value::tanh).collect()
    }

    fn logits(&self, before: &[Value], symbol: Symbol, after: &[Value]) -> Vec<Value> {
        let input = if self.signature.form == Form::Mealy { before } else { after };
        through(self, &self.output_map, input, symbol)
    }

    fn size(&self) -> [usize; 2] {
        [4 * self.weights.len(), self.layers().iter().map(|layer| layer.units).sum()]
    }
}
