//! The second-order network as the paper's tensors, and back. Its weights spell out its automaton.

use super::tensor::{Tensor, Tensors, expect};
use super::{LoadOptions, Metadata};
use crate::network::Kind;
use crate::network::is_on;
use crate::{Builder, Error, Result, SecondOrder, State, Symbol, limits};
use hashbrown::HashSet;

/// The place of a non-zero weight: on `symbol`, the state unit `source` feeds `unit`.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    pub symbol: usize,
    /// The output unit comes after the states.
    pub unit: usize,
    pub source: usize,
}

pub(super) fn initial_state(network: &SecondOrder) -> Vec<f32> {
    let automaton = network.automaton();
    automaton.nfa.states().map(|state| if automaton.is_start(state) { 1.0 } else { 0.0 }).collect()
}

pub(super) fn tensors(network: &SecondOrder) -> Result<Tensors> {
    let states = network.weights().states;
    let symbols = network.weights().symbols;
    let gain = network.gain() as f32;
    limits::TABLE.check_wide(network.units() as u64 * states as u64 * symbols as u64)?;
    let mut recurrent = vec![0.0; network.units() * states * symbols];
    for Weight { symbol, unit, source } in weights_of(network) {
        recurrent[(unit * states + source) * symbols + symbol] = gain;
    }
    let output = recurrent.split_off(states * states * symbols);
    let tensors = [
        ("W_xxu", vec![states, states, symbols], recurrent),
        ("W_yxu", vec![states, symbols], output),
        ("W_x", vec![states], vec![-gain / 2.0; states]),
        ("W_y", vec![], vec![-gain / 2.0]),
        ("x0", vec![states], initial_state(network)),
    ];
    Ok(tensors
        .into_iter()
        .map(|(name, shape, values)| (name.to_owned(), Tensor { shape, values }))
        .collect())
}

/// In the order of their symbols.
pub(super) fn weights_of(network: &SecondOrder) -> impl Iterator<Item = Weight> {
    Symbol::all(network.weights().symbols).flat_map(|symbol| {
        network.weights().entries(symbol).map(move |[unit, source]| Weight {
            symbol: symbol.index(),
            unit: unit as usize,
            source: source as usize,
        })
    })
}

pub(super) fn recognizes(tensors: &Tensors) -> bool {
    tensors.contains_key("W_xxu")
}

pub(super) fn changed() -> Error {
    Error::unsupported(
        "This second-order network is not as Neuromata exported it: its weights or metadata have \
         changed. To fine-tune a network and open it again, encode it as an RNN, GRU or LSTM.",
    )
}

/// # Panics
///
/// If [`recognizes`] does not hold for the tensors.
pub(super) fn read_dense(
    tensors: &Tensors,
    metadata: &Metadata,
    options: &LoadOptions,
) -> Result<Kind> {
    let &[states, _, symbols] = &tensors["W_xxu"].shape[..] else { return Err(changed()) };
    let recurrent = expect(tensors, "W_xxu", &[states, states, symbols])?;
    let output = expect(tensors, "W_yxu", &[states, symbols])?;
    let nonzero = recurrent.iter().chain(output).enumerate().filter(|&(_, &value)| value != 0.0);
    let weight_at = |at: usize| Weight {
        symbol: at % symbols,
        unit: at / symbols / states,
        source: at / symbols % states,
    };
    // A move gives at most two weights: one into its target, and one into the output.
    let most = 2 * limits::MOVES.most as usize;
    let weights: Vec<Weight> = nonzero.map(|(at, _)| weight_at(at)).take(most).collect();
    read(&weights, expect(tensors, "x0", &[states])?, metadata, options, |network| {
        Ok(self::tensors(network)? == *tensors)
    })
}

/// The network of these weights. `is_unchanged` checks that it would be exported as it was found.
pub(super) fn read(
    weights: &[Weight],
    initial: &[f32],
    metadata: &Metadata,
    options: &LoadOptions,
    is_unchanged: impl Fn(&SecondOrder) -> Result<bool>,
) -> Result<Kind> {
    let names = metadata.list("states").ok_or_else(changed)?;
    let own = metadata.list("alphabet").ok_or_else(changed)?;
    let gain = metadata.get("gain").and_then(|gain| gain.parse().ok()).ok_or_else(changed)?;
    let sigmoid = metadata.get("sigmoid").ok_or_else(changed)?.parse()?;
    let is_in_range = |&Weight { symbol, unit, source }: &Weight| {
        symbol < own.len() && unit <= names.len() && source < names.len()
    };
    if initial.len() != names.len() || !weights.iter().all(is_in_range) {
        return Err(changed());
    }
    let accepting = accepting_states(weights, initial, &names, metadata);
    let with_symbols = |symbols: &[String]| {
        let mut builder = Builder::default();
        for symbol in symbols {
            builder.add_symbol(symbol)?;
        }
        for (index, name) in names.iter().enumerate() {
            let state = builder.new_state(name)?;
            if initial[index] != 0.0 {
                builder.set_start(state)?;
            }
            if accepting[index] {
                builder.set_accepting(state)?;
            }
        }
        for &Weight { symbol, unit, source } in
            weights.iter().filter(|weight| weight.unit < names.len())
        {
            builder.add_move(State::new(source), Some(&symbols[symbol]), State::new(unit))?;
        }
        builder.build().encode(Some(gain), sigmoid)
    };
    let network = with_symbols(&own)?;
    if !is_unchanged(&network)? {
        return Err(changed());
    }
    match &options.alphabet {
        None => Ok(Kind::SecondOrder(network)),
        Some(symbols) if super::stock::distinct_alphabet(symbols, "inputs")?.len() == own.len() => {
            with_symbols(symbols).map(Kind::SecondOrder)
        }
        Some(symbols) => Err(Error::invalid(format!(
            "The network has {} inputs, but the alphabet names {}.",
            own.len(),
            symbols.len()
        ))),
    }
}

/// Where the metadata do not list them, a state accepts if every way into it feeds the output.
fn accepting_states(
    weights: &[Weight],
    initial: &[f32],
    names: &[String],
    metadata: &Metadata,
) -> Vec<bool> {
    if let Some(listed) = metadata.list("accepting").map(HashSet::<String>::from_iter) {
        return names.iter().map(|name| listed.contains(name)).collect();
    }
    let accepts_empty =
        metadata.get("empty_word_output").and_then(|y| y.parse().ok()).is_some_and(is_on);
    let (moves, outputs): (Vec<Weight>, Vec<Weight>) =
        weights.iter().partition(|weight| weight.unit < names.len());
    let outputs: HashSet<[usize; 2]> =
        outputs.iter().map(|weight| [weight.symbol, weight.source]).collect();
    let mut accepting: Vec<bool> =
        initial.iter().map(|&value| value == 0.0 || accepts_empty).collect();
    for Weight { symbol, unit, source } in moves {
        accepting[unit] &= outputs.contains(&[symbol, source]);
    }
    accepting
}
