//! Bounds for the networks of Won and Park.

use super::{AffineForm, Bounded, Interval, StepSize};
use crate::network::learned::{Layer, WonParkRnn};
use crate::{Form, Symbol};

fn sums(rnn: &WonParkRnn, layer: &Layer, input: &[AffineForm], symbol: Symbol) -> Vec<AffineForm> {
    let sum = |unit: usize| {
        let weight = |column: usize| rnn.weight(layer, unit, column);
        let products = (0..layer.inputs).map(weight).zip(input);
        let bias = f64::from(weight(layer.inputs));
        if layer.symbols > 0 {
            let from_symbol = f64::from(weight(layer.inputs + 1 + symbol.index()));
            AffineForm::sum(products, [bias, from_symbol])
        } else {
            AffineForm::sum(products, [bias])
        }
    };
    (0..layer.units).map(sum).collect()
}

/// The sums of the second of two layers.
fn through(
    rnn: &WonParkRnn,
    [first, second]: &[Layer; 2],
    input: &[AffineForm],
    symbol: Symbol,
) -> Vec<AffineForm> {
    let hidden: Vec<AffineForm> =
        sums(rnn, first, input, symbol).iter().map(AffineForm::tanh).collect();
    sums(rnn, second, &hidden, symbol)
}

impl Bounded for WonParkRnn {
    fn start(&self) -> Vec<AffineForm> {
        let sums = self.state_units(&self.weights).iter();
        sums.map(|&sum| AffineForm::from(Interval::point(sum.into())).tanh()).collect()
    }

    fn step(&self, set: &[AffineForm], symbol: Symbol) -> Vec<AffineForm> {
        through(self, &self.state_map, set, symbol).iter().map(AffineForm::tanh).collect()
    }

    fn logits(
        &self,
        before: &[AffineForm],
        symbol: Symbol,
        after: &[AffineForm],
    ) -> Vec<AffineForm> {
        let input = if self.signature.form == Form::Mealy { before } else { after };
        through(self, &self.output_map, input, symbol)
    }

    fn size(&self) -> StepSize {
        StepSize {
            weights: 4 * self.weights.len(),
            activations: self.layers().iter().map(|layer| layer.units).sum(),
        }
    }
}
