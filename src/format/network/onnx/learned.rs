//! A network of Won and Park as a loop. Its state passes through two layers, which no standard
//! recurrent operator does.

use super::super::learned::{INITIAL, LAYERS, tensors};
use super::build::{integers, main_graph, node, shaped, symbol_loop};
use super::schema::{Attribute, Graph};
use crate::Form;
use crate::network::learned::WonParkRnn;

pub(super) fn graph(rnn: &WonParkRnn) -> Graph {
    let output_source = if rnn.signature.form == Form::Mealy { "x" } else { "next_x" };
    let ends = [("x", "hidden"), ("hidden", "next_x"), (output_source, "head"), ("head", "y")];
    let mut step = Vec::new();
    for ((name, layer), (input, output)) in LAYERS.iter().zip(rnn.layers()).zip(ends) {
        let [weight, bias, table, product, column, partial, sums] =
            ["weight", "bias", "symbol_weight", "product", "column", "partial", "sums"]
                .map(|part| format!("{name}.{part}"));
        step.extend([
            node("MatMul", &[&weight, input], &[&product]),
            node("Add", &[&product, &bias], &[&partial]),
        ]);
        if layer.symbols > 0 {
            step.push(
                node("Gather", &[&table, "symbol"], &[&column])
                    .with(Attribute::with_integer("axis", 1)),
            );
            step.push(node("Add", &[&partial, &column], &[&sums]));
        }
        let activation = if output == "y" { "Identity" } else { "Tanh" };
        let total = if layer.symbols > 0 { &sums } else { &partial };
        step.push(node(activation, &[total], &[output]));
    }
    let logits = rnn.output_map[1].units;
    let (steps, always) = symbol_loop(step, Vec::new(), rnn.shape.state, &[Some(logits)]);
    let mut nodes = [vec![node("Tanh", &[INITIAL], &["x0"])], steps].concat();
    let mut initializer: Vec<_> = tensors(rnn)
        .iter()
        .map(|(name, tensor)| shaped(name, &tensor.shape, &tensor.values))
        .collect();
    initializer.push(always);
    if logits == 1 {
        initializer.push(integers("flat", &[1], &[-1]));
        nodes.extend([
            node("Reshape", &["ys", "flat"], &["logits"]),
            node("Sigmoid", &["logits"], &["output"]),
        ]);
    } else {
        nodes.push(node("Softmax", &["ys"], &["output"]));
    }
    main_graph(nodes, initializer, rnn.shape.state, logits)
}
