//! The second-order network, with sparse weights, so that its size is linear in the moves.

use super::super::second_order::{Weight, changed, initial_state, read as network_of, weights_of};
use super::super::tensor::Tensors;
use super::super::{LoadOptions, Metadata};
use super::build::{floats, integers, main_graph, node, symbol_loop};
use super::schema::{Attribute, Graph, Node, Tensor};
use crate::network::Kind;
use crate::{Result, SecondOrder, Sigmoid};
use std::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2};

pub(super) fn graph(network: &SecondOrder) -> Graph {
    let width = network.units() - 1;
    let mut weights = sparse_weights(network);
    let step = step(network, &mut weights);
    let (mut nodes, always) = symbol_loop(step, weights, width, &[]);
    // The reference evaluator stacks scalars into a column.
    nodes.push(node("Reshape", &["ys", "flat"], &["output"]));
    main_graph(
        nodes,
        vec![floats("x0", &initial_state(network)), always, integers("flat", &[1], &[-1])],
        width,
        2,
    )
}

fn step(network: &SecondOrder, initializer: &mut Vec<Tensor>) -> Vec<Node> {
    let mut nodes = vec![
        node("Gather", &["firsts", "symbol"], &["first"]),
        node("Gather", &["ends", "symbol"], &["end"]),
        node("Slice", &["sources", "first", "end"], &["step_sources"]),
        node("Slice", &["targets", "first", "end"], &["step_targets"]),
        node("Gather", &["x", "step_sources"], &["inputs"]),
        node("Mul", &["inputs", "gain"], &["signals"]),
        node("ScatterElements", &["biases", "step_targets", "signals"], &["z"])
            .with(Attribute::with_text("reduction", "add")),
    ];
    // The sigmoid outer · f(inner · z) + ½, where the operator f is an odd function.
    let mut rescaled = |operator: &str, inner: f32, outer: f32| {
        initializer.extend([
            floats("inner", &[inner]),
            floats("outer", &[outer]),
            floats("half", &[0.5]),
        ]);
        vec![
            node("Mul", &["z", "inner"], &["scaled"]),
            node(operator, &["scaled"], &["odd"]),
            node("Mul", &["odd", "outer"], &["centered"]),
            node("Add", &["centered", "half"], &["units"]),
        ]
    };
    nodes.extend(match network.sigmoid() {
        Sigmoid::Logistic => vec![node("Sigmoid", &["z"], &["units"])],
        Sigmoid::Arctan => rescaled("Atan", 1.0, FRAC_1_PI),
        Sigmoid::Softsign => rescaled("Softsign", 1.0, 0.5),
        Sigmoid::Gaussian => rescaled("Erf", FRAC_1_SQRT_2, 0.5),
    });
    nodes.extend([
        node("Slice", &["units", "zero", "state_count"], &["next_x"]),
        node("Gather", &["units", "output_unit"], &["y"]),
    ]);
    nodes
}

/// Symbol k has the weights `firsts[k]..ends[k]` of the lists `sources` and `targets`.
fn sparse_weights(network: &SecondOrder) -> Vec<Tensor> {
    let symbols = network.weights().symbols;
    let states = network.units() as i64 - 1;
    let gain = network.gain() as f32;
    let weights: Vec<Weight> = weights_of(network).collect();
    let targets: Vec<i64> = weights.iter().map(|weight| weight.unit as i64).collect();
    let sources: Vec<i64> = weights.iter().map(|weight| weight.source as i64).collect();
    let offsets: Vec<i64> = (0..=symbols)
        .map(|symbol| weights.partition_point(|weight| weight.symbol < symbol) as i64)
        .collect();
    vec![
        integers("sources", &[sources.len()], &sources),
        integers("targets", &[targets.len()], &targets),
        integers("firsts", &[symbols, 1], &offsets[..symbols]),
        integers("ends", &[symbols, 1], &offsets[1..]),
        integers("zero", &[1], &[0]),
        integers("state_count", &[1], &[states]),
        integers("output_unit", &[], &[states]),
        floats("gain", &[gain]),
        floats("biases", &vec![-gain / 2.0; network.units()]),
    ]
}

pub(super) fn recognizes(tensors: &Tensors) -> bool {
    tensors.contains_key("sources") && tensors.contains_key("x0")
}

pub(super) fn read(tensors: &Tensors, metadata: &Metadata, options: &LoadOptions) -> Result<Kind> {
    let values =
        |name: &str| tensors.get(name).map(|tensor| &tensor.values[..]).ok_or_else(changed);
    let ends = values("ends")?;
    let pairs = values("targets")?.iter().zip(values("sources")?);
    let weight = |(at, (&unit, &source)): (usize, (&f32, &f32))| Weight {
        symbol: ends.partition_point(|&end| end as usize <= at),
        unit: unit as usize,
        source: source as usize,
    };
    let weights: Vec<Weight> = pairs.enumerate().map(weight).collect();
    network_of(&weights, values("x0")?, metadata, options, |network| {
        Ok(super::initializers(&graph(network))? == *tensors)
    })
}
