//! Makes a network of weights, by settling which input is which symbol and which logit which class.

use super::tensor::check_finite;
use super::{Assumptions, LoadOptions, Metadata};
use crate::automaton::Signature;
use crate::error::{quote, quote_some};
use crate::network::Kind;
use crate::network::stock::{Inputs, Linear, Matrix, Stock, Weights};
use crate::notation::is_one_of;
use crate::{Alphabet, Error, Form, Result, limits};
use std::sync::Arc;

pub(super) const PADDING: &str = "<pad>";
const UNUSED_MARKS: &str = "<pad> [pad] <unk> [unk] <mask> [mask]";
const START_MARKS: &str = "<start> <s> <bos> <sos> [cls] [bos]";
const END_MARKS: &str = "<end> </s> <eos> [sep] [eos]";

fn is_mark(name: &str) -> bool {
    [UNUSED_MARKS, START_MARKS, END_MARKS].iter().any(|marks| is_one_of(name, marks))
}

/// The weights must have at least one recurrent layer, and a head.
pub(super) fn network(
    mut weights: Weights,
    metadata: &Metadata,
    options: &LoadOptions,
    assumptions: &mut Assumptions,
) -> Result<Kind> {
    check_weights(&weights)?;
    let given = options.alphabet.clone().or_else(|| metadata.list("alphabet"));
    if weights.embedding.is_none()
        && weights.rows() == 1
        && given.as_ref().is_none_or(|names| names.len() == 2)
    {
        weights.embedding = Some(Matrix::of(2, 1, |row, _| row as f32));
        assumptions.push(
            "The input is a single number, taken to be 0 for the first symbol and 1 for the \
             second."
                .into(),
        );
    }
    let names = input_names(&weights, metadata, options, assumptions)?;
    let (alphabet, inputs) = inputs_of(names, assumptions)?;
    let classes = class_names(weights.outputs(), metadata, options, assumptions)?;
    let outputs = distinct_alphabet(&classes, "classes")?;
    let logit_of = |class: &String| classes.iter().position(|name| name == class);
    let order: Vec<usize> = outputs.symbols().iter().filter_map(logit_of).collect();
    sort_logits(&mut weights, &order);
    let signature = Signature { form: Form::Moore, inputs: alphabet, outputs };
    Ok(Kind::Stock(Arc::new(Stock::new(signature, weights, inputs))))
}

fn check_weights(weights: &Weights) -> Result<()> {
    let Weights { embedding, layers, head, .. } = weights;
    limits::LAYERS.check(layers.len().max(head.len()))?;
    limits::NETWORK_INPUTS.check(weights.rows())?;
    let widths = layers.iter().flat_map(|layer| [layer.units(), layer.input.weights.columns]);
    for units in widths.chain(head.iter().map(|linear| linear.bias.len())) {
        limits::LAYER_UNITS.check(units)?;
    }
    // Each input's share of the first sums is worked out beforehand.
    let first = &layers[0].input.weights;
    limits::EMBEDDING_WORK.check_wide(
        embedding.as_ref().map_or(0, |table| table.rows as u64 * first.values.len() as u64),
    )?;
    let maps = layers.iter().flat_map(|layer| [&layer.input, &layer.recurrent]).chain(head);
    check_finite("A layer", maps.flat_map(|map| map.weights.values.iter().chain(&map.bias)))?;
    check_finite(
        "The embedding or the initial state",
        layers
            .iter()
            .flat_map(|layer| &layer.initial)
            .chain(embedding.iter().flat_map(|table| &table.values)),
    )
}

/// The first row of the embedding that is all zeros, as PyTorch keeps that of `padding_idx`.
/// Of only two rows, both are taken for symbols.
fn zero_row(weights: &Weights) -> Option<usize> {
    let table = weights.embedding.as_ref()?;
    if weights.rows() <= 2 {
        return None;
    }
    (0..weights.rows()).find(|&row| table.row(row).iter().all(|&value| value == 0.0))
}

/// A symbol or a mark for each input.
fn input_names(
    weights: &Weights,
    metadata: &Metadata,
    options: &LoadOptions,
    assumptions: &mut Assumptions,
) -> Result<Vec<String>> {
    let rows = weights.rows();
    if let Some(names) = &options.alphabet
        && names.len() == rows
    {
        return Ok(names.clone());
    }
    let own = metadata.list("alphabet").filter(|names| names.len() == rows);
    let is_named = own.is_some();
    let mut names = own.unwrap_or_else(|| vec![String::new(); rows]);
    // A vocabulary may call its padding anything, such as "_".
    if let Some(row) = zero_row(weights)
        && !is_mark(&names[row])
        && !(is_named && metadata.is_our_own())
    {
        assumptions
            .push(format!("Row {row} of the embedding is all zeros, so it is taken for padding."));
        names[row] = PADDING.to_owned();
    }
    if is_named && options.alphabet.is_none() {
        return Ok(names);
    }
    let open = names.iter().filter(|name| !is_mark(name)).count();
    let listed = options
        .alphabet
        .clone()
        .or_else(|| metadata.list("alphabet").filter(|names| names.len() == open));
    let symbols = listed.unwrap_or_else(|| {
        let numbers = numbers(open);
        assumptions.push(format!(
            "The file names no symbols, so its inputs are taken to be {}, in this order.",
            quote_some(&numbers)
        ));
        numbers
    });
    if symbols.len() != open {
        return Err(Error::invalid(format!(
            "The network has {rows} inputs, but the alphabet names {}. List a symbol for each \
             input, in order. If one is padding, call it <pad>, and if one begins every word, \
             <start>.",
            symbols.len()
        )));
    }
    for (name, symbol) in names.iter_mut().filter(|name| !is_mark(name)).zip(symbols) {
        *name = symbol;
    }
    Ok(names)
}

pub(super) fn numbers(count: usize) -> Vec<String> {
    (0..count).map(|number| number.to_string()).collect()
}

/// The alphabet of these names, unless one is repeated. `what` names them in the error.
pub(super) fn distinct_alphabet(names: &[String], what: &str) -> Result<Alphabet> {
    let alphabet = Alphabet::from_symbols(names.to_vec())?;
    let mut is_taken = vec![false; alphabet.len()];
    for name in names {
        let Some(symbol) = alphabet.index(name) else { continue };
        if is_taken[symbol] {
            return Err(Error::invalid(format!(
                "Two of the network's {what} are both called {}.",
                quote(name)
            )));
        }
        is_taken[symbol] = true;
    }
    Ok(alphabet)
}

fn inputs_of(names: Vec<String>, assumptions: &mut Assumptions) -> Result<(Alphabet, Inputs)> {
    let symbols: Vec<String> = names.iter().filter(|name| !is_mark(name)).cloned().collect();
    let starts: Vec<usize> =
        (0..names.len()).filter(|&row| is_one_of(&names[row], START_MARKS)).collect();
    if symbols.is_empty() || starts.len() > 1 {
        return Err(Error::invalid(
            "At least one input must be a symbol, and at most one can be the start token.",
        ));
    }
    if let Some(end) = names.iter().find(|name| is_one_of(name, END_MARKS)) {
        assumptions
            .push(format!("The answer is taken right after the word, without {}.", quote(end)));
    }
    let alphabet = distinct_alphabet(&symbols, "inputs")?;
    let rows = alphabet
        .symbols()
        .iter()
        .filter_map(|symbol| names.iter().position(|name| name == symbol))
        .collect();
    Ok((alphabet, Inputs { names, rows, start: starts.first().copied() }))
}

fn class_names(
    logits: usize,
    metadata: &Metadata,
    options: &LoadOptions,
    assumptions: &mut Assumptions,
) -> Result<Vec<String>> {
    let count = logits.max(2);
    let listed = || metadata.list("classes").filter(|names| names.len() == count);
    match options.classes.clone().or_else(listed) {
        Some(names) if names.len() == count => Ok(names),
        Some(names) => Err(Error::invalid(format!(
            "The network tells {count} classes apart, but {} are named.",
            names.len()
        ))),
        None => {
            assumptions.push(match logits {
                1 => "A word is taken as accepted when the logit is above 0.".to_owned(),
                2 => "A word is taken as accepted when the second logit is the larger.".to_owned(),
                _ => format!("The {logits} logits are taken as the classes 0 to {}.", logits - 1),
            });
            Ok(numbers(count))
        }
    }
}

/// Puts the classes in the order of an alphabet. `order` gives the logit of each.
fn sort_logits(weights: &mut Weights, order: &[usize]) {
    let last = weights.head.len() - 1;
    let Linear { weights: matrix, bias } = &mut weights.head[last];
    if bias.len() > 1 {
        *matrix =
            Matrix::of(matrix.rows, matrix.columns, |row, column| matrix.row(order[row])[column]);
        *bias = order.iter().map(|&row| bias[row]).collect();
    } else if order[0] == 1 {
        // A single logit swaps its two classes by changing its sign.
        for value in matrix.values.iter_mut().chain(bias) {
            *value = -*value;
        }
    }
}
