//! ONNX's RNN, GRU and LSTM operators, whose gates are in another order than PyTorch's.

use super::super::bidirectional;
use super::super::tensor::Tensor;
use super::schema::Node;
use crate::network::stock::{Cell, Layer, Linear, Matrix};
use crate::{Activation, Error, Result, limits};

// The places of a recurrent operator's inputs.
const INPUT_WEIGHTS: usize = 1;
const RECURRENT_WEIGHTS: usize = 2;
const BIASES: usize = 3;
pub(super) const INITIAL_HIDDEN: usize = 5;
pub(super) const INITIAL_CELL: usize = 6;
const PEEPHOLES: usize = 7;

/// For each gate in PyTorch's order (r z n, and i f g o), its place in ONNX's (z r h, and i o f c).
pub(super) fn gate_places(cell: Cell) -> &'static [usize] {
    match cell {
        Cell::Elman(_) => &[0],
        Cell::Gru { .. } => &[1, 0, 2],
        Cell::Lstm => &[0, 2, 3, 1],
    }
}

fn cell_of(node: &Node) -> Result<Cell> {
    match node.attribute("direction").and_then(|direction| direction.text.as_deref()) {
        None | Some(b"forward") => {}
        Some(b"bidirectional") => return Err(bidirectional()),
        Some(_) => {
            return Err(Error::unsupported("This network reads a word backwards, from its end."));
        }
    }
    let listed =
        node.attribute("activations").map(|list| list.texts.join(&b' ').to_ascii_lowercase());
    let cell = match (node.op_type.as_str(), listed.as_deref()) {
        _ if node.attribute("clip").is_some() || node.integer("input_forget") == Some(1) => None,
        ("RNN", None | Some(b"tanh" | b"tanh tanh")) => Some(Cell::Elman(Activation::Tanh)),
        ("RNN", Some(b"relu")) => Some(Cell::Elman(Activation::Relu)),
        ("GRU", None | Some(b"sigmoid tanh")) => {
            Some(Cell::Gru { resets_first: node.integer("linear_before_reset").unwrap_or(0) == 0 })
        }
        ("LSTM", None | Some(b"sigmoid tanh tanh")) => Some(Cell::Lstm),
        _ => None,
    };
    cell.ok_or_else(|| {
        Error::unsupported(format!(
            "This {} has clipping, coupled gates or unusual activations, which Neuromata does not \
             read.",
            node.op_type
        ))
    })
}

/// `constant` gives the input at a place of the operator, or `None` where that is all zeros.
pub(super) fn read<'t>(
    node: &Node,
    constant: impl Fn(usize) -> Result<Option<&'t Tensor>>,
) -> Result<Layer> {
    let cell = cell_of(node)?;
    let misfit = || {
        Error::invalid(format!(
            "The weights of the {} operator have shapes that do not fit each other.",
            node.op_type
        ))
    };
    let matrix = |at: usize| constant(at)?.and_then(Tensor::matrix).ok_or_else(misfit);
    let input = matrix(INPUT_WEIGHTS)?;
    let recurrent = matrix(RECURRENT_WEIGHTS)?;
    let Matrix { rows, columns: units, .. } = recurrent;
    limits::LAYER_UNITS.check(units)?;
    let biases = constant(BIASES)?.map_or(vec![0.0; 2 * rows], |biases| biases.values.clone());
    if rows != cell.gates() * units || input.rows != rows || biases.len() != 2 * rows {
        return Err(misfit());
    }
    if constant(PEEPHOLES)?
        .is_some_and(|peepholes| peepholes.values.iter().any(|&weight| weight != 0.0))
    {
        return Err(Error::unsupported("This LSTM has peepholes, which Neuromata does not read."));
    }
    let stored_row = |row: usize| gate_places(cell)[row / units] * units + row % units;
    let reordered = |matrix: &Matrix, bias: &[f32]| Linear {
        weights: Matrix::of(rows, matrix.columns, |row, column| {
            matrix.row(stored_row(row))[column]
        }),
        bias: (0..rows).map(|row| bias[stored_row(row)]).collect(),
    };
    let mut layer = Layer::new(
        cell,
        reordered(&input, &biases[..rows]),
        reordered(&recurrent, &biases[rows..]),
    );
    for (at, initial) in
        [INITIAL_HIDDEN, INITIAL_CELL].into_iter().zip(layer.initial.chunks_mut(units))
    {
        if let Some(Tensor { values, .. }) = constant(at)? {
            if values.is_empty() || (values.len() > 1 && !values.len().is_multiple_of(units)) {
                return Err(misfit());
            }
            for (initial, &value) in initial.iter_mut().zip(values.iter().cycle()) {
                *initial = value;
            }
        }
    }
    Ok(layer)
}
