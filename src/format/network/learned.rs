//! A network of Won and Park as named tensors, and back.

use super::naming::Naming;
use super::tensor::{Tensor, Tensors, check_finite, expect};
use super::{Assumptions, LoadOptions, Metadata};

use crate::network::Kind;
use crate::network::learned::{Layer, Shape, WIDEST, WonParkRnn};
use crate::network::squash::scalars_mut;
use crate::network::stock::Matrix;
use crate::{Error, Form, Result, limits};
use std::ops::Range;
use std::sync::Arc;

pub(super) const INITIAL: &str = "initial_sums";
pub(super) const LAYERS: [&str; 4] = ["state_hidden", "state", "output_hidden", "output"];

/// The tensors of a layer: each one's suffix, and the columns of the layer that it holds.
fn parts(layer: &Layer) -> impl Iterator<Item = (&'static str, Range<usize>)> {
    let bias = layer.inputs;
    [("weight", 0..bias), ("bias", bias..bias + 1), ("symbol_weight", bias + 1..layer.columns())]
        .into_iter()
        .filter(|(_, columns)| !columns.is_empty())
}

fn shape_of(suffix: &str, layer: &Layer, columns: &Range<usize>) -> Vec<usize> {
    if suffix == "bias" { vec![layer.units] } else { vec![layer.units, columns.len()] }
}

pub(super) fn tensors(rnn: &WonParkRnn) -> Tensors {
    let mut tensors =
        Tensors::from([(INITIAL.to_owned(), Tensor::vector(rnn.state_units(&rnn.weights)))]);
    for (name, layer) in LAYERS.iter().zip(rnn.layers()) {
        for (suffix, columns) in parts(&layer) {
            let matrix = Matrix::of(layer.units, columns.len(), |unit, at| {
                rnn.weight(&layer, unit, columns.start + at)
            });
            tensors.insert(
                format!("{name}.{suffix}"),
                Tensor { shape: shape_of(suffix, &layer, &columns), values: matrix.values },
            );
        }
    }
    tensors
}

pub(super) fn recognizes(tensors: &Tensors) -> bool {
    tensors.contains_key(INITIAL)
}

pub(super) fn read(
    tensors: &Tensors,
    metadata: &Metadata,
    options: &LoadOptions,
    assumptions: &mut Assumptions,
) -> Result<Kind> {
    let length = |name: &str, axis: usize| {
        tensors.get(name).and_then(|tensor| tensor.shape.get(axis)).copied().unwrap_or(0)
    };
    let shape = Shape { state: length(INITIAL, 0), hidden: length("state_hidden.bias", 0) };
    let symbols = length("state_hidden.symbol_weight", 1);
    // A single logit tells two classes apart.
    let classes = length("output.bias", 0).max(2);
    limits::SAMPLE_ALPHABET.check(symbols.max(classes))?;
    // The hidden units are computed in vectors of four.
    let has_usual_sizes = (1..=WIDEST).contains(&shape.state)
        && (4..=WIDEST).contains(&shape.hidden)
        && shape.hidden.is_multiple_of(4);
    if symbols == 0 || !has_usual_sizes {
        return Err(Error::invalid(
            "These tensors are named like those of a learned network, but are not of its sizes.",
        ));
    }
    let form =
        if tensors.contains_key("output_hidden.symbol_weight") { Form::Mealy } else { Form::Moore };
    let Naming { signature, symbol_of_input, first_output } =
        Naming::read(form, symbols, classes, metadata, options, assumptions)?;
    let mut rnn = WonParkRnn { first_output, ..WonParkRnn::new(signature, shape) };
    let layers = rnn.layers();
    let flat = scalars_mut(&mut rnn.weights);
    flat[..shape.state].copy_from_slice(expect(tensors, INITIAL, &[shape.state])?);
    for (name, layer) in LAYERS.iter().zip(layers) {
        for (suffix, columns) in parts(&layer) {
            let values =
                expect(tensors, &format!("{name}.{suffix}"), &shape_of(suffix, &layer, &columns))?;
            for (index, &value) in values.iter().enumerate() {
                let unit = index / columns.len();
                let at = index % columns.len();
                let at = if suffix == "symbol_weight" { symbol_of_input[at].index() } else { at };
                flat[layer.index(unit, columns.start + at)] = value;
            }
        }
    }
    check_finite("This network", &*flat)?;
    Ok(Kind::Learned(Arc::new(rnn)))
}
