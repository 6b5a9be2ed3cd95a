//! Between PyTorch's named tensors and the layers that they make. Prefixes are arbitrary, so
//! tensors are told by suffix and shape, and one that has no part to play is an error.

use super::tensor::{Tensor, Tensors, check_finite, expect, missing};
use super::{Assumptions, bidirectional};
use crate::error::{quote, quote_some};
use crate::network::stock::{Cell, Layer, Linear, Matrix, Weights};
use crate::{Activation, Error, Result, limits};

const RECURRENT: &str = "weight_hh";
/// Parts of names that give away what cannot be read, and what that is.
const REFUSED: [(&[&str], &str); 4] = [
    (
        &["attn", "attention", "in_proj_", "q_proj", "query"],
        "attention, which looks back at the whole word as no automaton can",
    ),
    (&["weight_hr"], "an LSTM with a projection, which Neuromata does not read"),
    (
        &["running_mean", "layernorm", "layer_norm", "batchnorm"],
        "a normalisation layer, which Neuromata does not read",
    ),
    (&["_packed_params"], "quantised weights, which Neuromata does not read"),
];

/// The activation functions, as far as they are known. Weights do not show them.
pub(super) struct Activations {
    /// That of an Elman cell.
    pub cell: Option<Activation>,
    /// That between the layers of the head.
    pub head: Option<Activation>,
}

/// Each `take_` function removes the tensors that it uses, so that none is left at the end.
pub(super) fn read(
    mut tensors: Tensors,
    activations: Activations,
    assumptions: &mut Assumptions,
) -> Result<Weights> {
    check_readable(&tensors)?;
    tensors.retain(|_, tensor| !tensor.shape.is_empty());
    for (name, tensor) in &tensors {
        check_finite(&format!("The tensor {}", quote(name)), &tensor.values)?;
    }
    let mut layers = take_layers(&mut tensors, activations.cell.unwrap_or(Activation::Tanh))?;
    take_initial_states(&mut tensors, &mut layers, assumptions);
    let inputs = layers[0].input.weights.columns;
    let units = layers[layers.len() - 1].units();
    let (embedding, head) = take_embedding_and_head(&mut tensors, inputs, units)?;
    if !tensors.is_empty() {
        let names = quote_some(&Vec::from_iter(tensors.keys()));
        return Err(Error::unsupported(format!(
            "Neuromata cannot tell what part {names} play. It reads an embedding, recurrent \
             layers, an initial state and linear layers after them. An ONNX export says more."
        )));
    }
    if head.is_empty() {
        return Err(Error::unsupported(format!(
            "This has recurrent layers, but no linear layer that turns their {units} units into an \
             answer. Save the whole model's state_dict."
        )));
    }
    if activations.cell.is_none() && matches!(layers[0].cell, Cell::Elman(_)) {
        assumptions.push(
            "The units are taken to be tanh, PyTorch's default. Weights do not say whether they \
             are ReLU."
                .into(),
        );
    }
    if activations.head.is_none() && head.len() > 1 {
        assumptions.push("The layers of the head are taken to have ReLU between them.".into());
    }
    Ok(Weights {
        embedding,
        layers,
        head,
        head_activation: activations.head.unwrap_or(Activation::Relu),
    })
}

fn check_readable(tensors: &Tensors) -> Result<()> {
    for name in tensors.keys() {
        let lower = name.to_ascii_lowercase();
        if name.ends_with("_reverse") {
            return Err(bidirectional());
        } else if let Some((_, what)) =
            REFUSED.iter().find(|(signs, _)| signs.iter().any(|sign| lower.contains(sign)))
        {
            return Err(Error::unsupported(format!("This network has {what}: {}.", quote(name))));
        }
    }
    Ok(())
}

fn take_matrix(tensors: &mut Tensors, name: &str) -> Result<Matrix> {
    let tensor = tensors.remove(name).ok_or_else(|| missing(name))?;
    tensor.matrix().ok_or_else(|| {
        Error::invalid(format!(
            "The tensor {} has the shape {:?}, and is no matrix.",
            quote(name),
            tensor.shape
        ))
    })
}

fn bias_name(weight: &str) -> String {
    weight
        .rsplit_once("weight")
        .map_or(String::new(), |(before, after)| format!("{before}bias{after}"))
}

/// A weight matrix with its bias, which it may lack.
fn take_linear(tensors: &mut Tensors, name: &str) -> Result<Linear> {
    let mut linear = Linear::without_bias(take_matrix(tensors, name)?);
    let bias = bias_name(name);
    if tensors.contains_key(&bias) {
        linear.bias = expect(tensors, &bias, &[linear.weights.rows])?.to_vec();
        tensors.remove(&bias);
    }
    Ok(linear)
}

/// The wanted names, in the order of the numbers in them.
fn names_with(tensors: &Tensors, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let mut names: Vec<String> = tensors.keys().filter(|name| is_wanted(name)).cloned().collect();
    let numbers = |name: &str| {
        Vec::from_iter(
            name.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse::<u64>().ok()),
        )
    };
    names.sort_by_cached_key(|name| numbers(name));
    names
}

/// The recurrent layers from the bottom up. There is at least one.
fn take_layers(tensors: &mut Tensors, activation: Activation) -> Result<Vec<Layer>> {
    let names = names_with(tensors, |name| name.contains(RECURRENT));
    limits::LAYERS.check(names.len())?;
    if names.is_empty() {
        return Err(Error::unsupported(match Vec::from_iter(tensors.keys()) {
            names if names.is_empty() => {
                "This file holds no tensors. Save the model's state_dict().".to_owned()
            }
            names => format!(
                "This holds no nn.RNN, nn.GRU or nn.LSTM: no tensor has “{RECURRENT}” in its name. \
                 It has {}.",
                quote_some(&names)
            ),
        }));
    }
    let mut layers: Vec<Layer> = Vec::new();
    for name in names {
        let recurrent = take_linear(tensors, &name)?;
        let input = take_linear(tensors, &name.replace(RECURRENT, "weight_ih"))?;
        let Matrix { rows, columns: units, .. } = recurrent.weights;
        let cells = [Cell::Elman(activation), Cell::Gru { resets_first: false }, Cell::Lstm];
        let cell = cells
            .into_iter()
            .find(|cell| cell.gates() * units == rows && input.weights.rows == rows);
        let cell = cell.ok_or_else(|| {
            Error::invalid(format!(
                "The shapes of {} and its input weights fit no RNN, GRU or LSTM.",
                quote(&name)
            ))
        })?;
        if layers.last().is_some_and(|below| below.units() != input.weights.columns) {
            return Err(Error::unsupported(format!(
                "The layer of {} does not read the one before it, so the layers are no stack.",
                quote(&name)
            )));
        }
        layers.push(Layer::new(cell, input, recurrent));
    }
    Ok(layers)
}

/// Tensors such as `h0` and `init_c`, with a number for each unit.
fn take_initial_states(tensors: &mut Tensors, layers: &mut [Layer], assumptions: &mut Assumptions) {
    let units: usize = layers.iter().map(Layer::units).sum();
    let has_cells = layers.iter().all(|layer| layer.cell == Cell::Lstm);
    let names = names_with(tensors, |name| !name.contains("weight") && !name.contains("bias"));
    let is_cell = |name: &str| {
        let mut words =
            name.rsplit('.').next().unwrap_or(name).split(|c: char| !c.is_ascii_alphabetic());
        has_cells && words.any(|word| ["c", "cx", "cell"].contains(&word))
    };
    for wants_cell in [false, true] {
        let fits = |name: &&String| {
            is_cell(name) == wants_cell
                && tensors.get(*name).is_some_and(|tensor| tensor.values.len() == units)
        };
        let Some((name, tensor)) =
            names.iter().find(fits).and_then(|name| tensors.remove_entry(name))
        else {
            continue;
        };
        let mut values = tensor.values.into_iter();
        for layer in layers.iter_mut() {
            let units = layer.units();
            // An LSTM's cell state follows its hidden state.
            let offset = if wants_cell { units } else { 0 };
            layer.initial[offset..][..units].fill_with(|| values.next().unwrap_or_default());
        }
        assumptions.push(format!(
            "{} is taken as the initial {}.",
            quote(&name),
            if wants_cell { "cell state" } else { "hidden state" }
        ));
    }
}

/// The embedding before the layers, if there is one, and the head after them.
fn take_embedding_and_head(
    tensors: &mut Tensors,
    inputs: usize,
    mut units: usize,
) -> Result<(Option<Matrix>, Vec<Linear>)> {
    let mut names =
        names_with(tensors, |name| name.ends_with("weight") && tensors[name].shape.len() == 2);
    limits::LAYERS.check(names.len().saturating_sub(1))?;
    // A head can have the shape of an embedding. Then its bias or its name gives it away.
    let is_table = |name: &String| {
        let is_named_so =
            ["emb", "enc", "lookup"].iter().any(|sign| name.to_ascii_lowercase().contains(sign));
        tensors[name].shape[1] == inputs
            && !tensors.contains_key(&bias_name(name))
            && (inputs != units || is_named_so)
    };
    let table = names.iter().position(is_table).map(|at| names.remove(at));
    let mut embedding = table.map(|name| take_matrix(tensors, &name)).transpose()?;
    let mut head = Vec::new();
    // Of two layers that fit, the one that widens most comes first, as the last has few outputs.
    while let Some(at) = (0..names.len())
        .rev()
        .filter(|&at| tensors[&names[at]].shape[1] == units)
        .max_by_key(|&at| tensors[&names[at]].shape[0])
    {
        // Once the head has come down to one or two logits, a layer that fits the recurrent
        // layers' input is taken to stand before them.
        let is_input_layer = embedding.is_none()
            && !head.is_empty()
            && tensors[&names[at]].shape[0] == inputs
            && units <= 2;
        if is_input_layer {
            break;
        }
        let linear = take_linear(tensors, &names.remove(at))?;
        units = linear.weights.rows;
        head.push(linear);
    }
    if let Some(name) =
        names.iter().find(|name| embedding.is_none() && tensors[*name].shape[0] == inputs)
    {
        embedding = Some(take_linear(tensors, name)?.on_one_hot());
    }
    Ok((embedding, head))
}

/// The `state_dict` of a module with the members `embedding`, `rnn` and `fc`.
pub(super) fn of_weights(weights: &Weights) -> Tensors {
    let Weights { embedding, layers, head, .. } = weights;
    let mut tensors = Tensors::new();
    let mut add = |name: String, linear: &Linear| {
        tensors.insert(bias_name(&name), Tensor::vector(&linear.bias));
        tensors.insert(name, (&linear.weights).into());
    };
    for (index, layer) in layers.iter().enumerate() {
        add(format!("rnn.weight_ih_l{index}"), &layer.input);
        add(format!("rnn.weight_hh_l{index}"), &layer.recurrent);
    }
    for (index, linear) in head.iter().enumerate() {
        // In an nn.Sequential, the activations take the odd places.
        let name = if head.len() == 1 {
            "fc.weight".to_owned()
        } else {
            format!("fc.{}.weight", 2 * index)
        };
        add(name, linear);
    }
    if let Some(table) = embedding {
        tensors.insert("embedding.weight".to_owned(), table.into());
    }
    for (part, name) in ["h0", "c0"].into_iter().enumerate() {
        let values: Vec<f32> = layers
            .iter()
            .filter_map(|layer| layer.initial.chunks(layer.units()).nth(part))
            .flatten()
            .copied()
            .collect();
        if values.iter().any(|&value| value != 0.0) {
            tensors.insert(name.to_owned(), Tensor::vector(&values));
        }
    }
    tensors
}
