//! A second-order network with softmax rows as named tensors, and back.

use super::naming::Naming;
use super::tensor::{Tensor, Tensors, expect};
use super::{Assumptions, LoadOptions, Metadata};
use crate::network::Kind;
use crate::network::softmax::{Rows, Softmax};
use crate::{Error, Form, Result, State, Symbol, limits};
use std::sync::Arc;

/// `[symbol, from, to]`.
pub(super) const TRANSITIONS: &str = "transition_shares";
/// `[class, unit]`, or in a Mealy network `[symbol, class, unit]`.
pub(super) const EMISSIONS: &str = "emission_shares";
/// How far from 1 shares may add up to, after rounding to 16 bits.
const TOLERANCE: f32 = 0.01;

fn flat(rows: &Rows) -> Vec<f32> {
    (0..rows.len()).flat_map(|row| rows.numbers(row)).copied().collect()
}

fn emission_shape(form: Form, symbols: usize, classes: usize, units: usize) -> Vec<usize> {
    match form {
        Form::Moore => vec![classes, units],
        Form::Mealy => vec![symbols, classes, units],
    }
}

pub(super) fn tensors(network: &Softmax) -> Tensors {
    let Softmax { signature, transitions, emissions, .. } = network;
    let symbols = signature.inputs.len();
    let units = network.units();
    let shape = emission_shape(signature.form, symbols, signature.outputs.len(), units);
    Tensors::from([
        (
            TRANSITIONS.to_owned(),
            Tensor { shape: vec![symbols, units, units], values: flat(transitions) },
        ),
        (EMISSIONS.to_owned(), Tensor { shape, values: flat(emissions) }),
    ])
}

pub(super) fn recognizes(tensors: &Tensors) -> bool {
    tensors.contains_key(TRANSITIONS)
}

pub(super) fn read(
    tensors: &Tensors,
    metadata: &Metadata,
    options: &LoadOptions,
    assumptions: &mut Assumptions,
) -> Result<Kind> {
    let shape = |name: &str| tensors.get(name).map_or(&[][..], |tensor| &tensor.shape);
    let misfit = || {
        Error::invalid(
            "These tensors are named like those of a softmax network, but are not of its shapes.",
        )
    };
    let &[symbols @ (1..), units @ (1..), _] = shape(TRANSITIONS) else { return Err(misfit()) };
    let (form, classes) = match *shape(EMISSIONS) {
        [classes @ (2..), _] => (Form::Moore, classes),
        [_, classes @ (2..), _] => (Form::Mealy, classes),
        _ => return Err(misfit()),
    };
    limits::SAMPLE_ALPHABET.check(symbols.max(classes))?;
    let transitions = expect(tensors, TRANSITIONS, &[symbols, units, units])?;
    let emissions = expect(tensors, EMISSIONS, &emission_shape(form, symbols, classes, units))?;
    for row in transitions.chunks(units) {
        check_shares(TRANSITIONS, row.iter())?;
    }
    for matrix in emissions.chunks(classes * units) {
        for unit in 0..units {
            check_shares(EMISSIONS, matrix[unit..].iter().step_by(units))?;
        }
    }
    let Naming { signature, symbol_of_input, first_output } =
        Naming::read(form, symbols, classes, metadata, options, assumptions)?;
    let mut network = Softmax { first_output, ..Softmax::new(signature, units) };
    for (index, shares) in transitions.chunks(units).enumerate() {
        let row = network.transition_row(State::new(index % units), symbol_of_input[index / units]);
        network.transitions.numbers_mut(row).copy_from_slice(shares);
    }
    for (index, shares) in emissions.chunks(units).enumerate() {
        let row =
            network.emission_row(symbol_of_input[index / classes], Symbol::new(index % classes));
        network.emissions.numbers_mut(row).copy_from_slice(shares);
    }
    Ok(Kind::Softmax(Arc::new(network)))
}

fn check_shares<'s>(name: &str, shares: impl Iterator<Item = &'s f32> + Clone) -> Result<()> {
    let sum: f32 = shares.clone().sum();
    if shares.into_iter().all(|&share| share >= 0.0) && (sum - 1.0).abs() <= TOLERANCE {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "Each unit's shares in “{name}” must be 0 or more and add up to 1, as a softmax makes them."
    )))
}
