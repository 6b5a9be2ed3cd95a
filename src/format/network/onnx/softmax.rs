//! A second-order network with softmax rows as a loop.

use super::super::softmax::{EMISSIONS, TRANSITIONS, tensors};
use super::build::{floats, integers, main_graph, node, shaped, symbol_loop};
use super::schema::{Attribute, Graph};
use crate::Form;
use crate::network::softmax::{LABEL_NOISE, Softmax, with_label_noise};

pub(super) fn graph(network: &Softmax) -> Graph {
    let units = network.units();
    let classes = network.signature.outputs.len();
    let mut step = vec![
        node("Gather", &[TRANSITIONS, "symbol"], &["matrix"]),
        node("MatMul", &["x", "matrix"], &["next_x"]),
    ];
    match network.signature.form {
        Form::Moore => step.push(node("MatMul", &[EMISSIONS, "next_x"], &["shares"])),
        Form::Mealy => step.extend([
            node("Gather", &[EMISSIONS, "symbol"], &["emission"]),
            node("MatMul", &["emission", "x"], &["shares"]),
        ]),
    }
    // Rounding lets the state's sum wander from 1 on long words, so y is divided by its own.
    step.extend([
        node("Mul", &["shares", "trust"], &["trusted"]),
        node("Add", &["trusted", "doubt"], &["unscaled"]),
        node("ReduceSum", &["unscaled"], &["total"]),
        node("Div", &["unscaled", "total"], &["y"]),
    ]);
    let (mut nodes, always) = symbol_loop(step, Vec::new(), units, &[Some(classes)]);
    let mut start = vec![0.0; units];
    start[0] = 1.0;
    let mut initializer = vec![
        always,
        floats("x0", &start),
        floats("trust", &[1.0 - LABEL_NOISE]),
        floats("doubt", &[with_label_noise(0.0, classes)]),
    ];
    initializer.extend(
        tensors(network).iter().map(|(name, tensor)| shaped(name, &tensor.shape, &tensor.values)),
    );
    if classes == 2 {
        initializer.push(integers("second", &[], &[1]));
        nodes.push(
            node("Gather", &["ys", "second"], &["output"]).with(Attribute::with_integer("axis", 1)),
        );
    } else {
        nodes.push(node("Identity", &["ys"], &["output"]));
    }
    main_graph(nodes, initializer, units, classes)
}
