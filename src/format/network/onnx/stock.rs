//! A stock network as a graph with the standard RNN, GRU and LSTM operators.

use super::build::{floats, integers, main_graph, node, shaped};
use super::layer::gate_places;
use super::schema::{Attribute, Graph, Node, Tensor};
use crate::Activation;
use crate::network::stock::{Cell, Layer, Matrix, Weights};

fn operator_of(activation: Activation) -> &'static str {
    match activation {
        Activation::Tanh => "Tanh",
        Activation::Relu => "Relu",
    }
}

#[derive(Default)]
struct Parts {
    nodes: Vec<Node>,
    tensors: Vec<Tensor>,
}

pub(super) fn graph(weights: &Weights) -> Graph {
    let one_hot =
        || Matrix::of(weights.rows(), weights.rows(), |row, column| u8::from(row == column).into());
    let table = weights.embedding.clone().unwrap_or_else(one_hot);
    let mut parts = Parts {
        nodes: vec![
            node("Gather", &["embedding", "symbols"], &["embedded"]),
            node("Unsqueeze", &["embedded", "one"], &["x0"]),
        ],
        tensors: vec![
            shaped("embedding", &[table.rows, table.columns], &table.values),
            integers("one", &[1], &[1]),
        ],
    };
    for (index, layer) in weights.layers.iter().enumerate() {
        parts.add_layer(index, layer);
    }
    parts.nodes.push(node("Squeeze", &[&format!("x{}", weights.layers.len()), "one"], &["states"]));
    parts.add_head(weights);
    main_graph(
        parts.nodes,
        parts.tensors,
        weights.layers[weights.layers.len() - 1].units(),
        weights.outputs(),
    )
}

impl Parts {
    /// From `x{index}` to the next x, both of the shape [T, 1, width].
    fn add_layer(&mut self, index: usize, layer: &Layer) {
        let Layer { cell, input, recurrent, initial } = layer;
        let units = layer.units();
        let [x, w, r, b, h, c, y] =
            ["x", "W", "R", "B", "h", "c", "y"].map(|name| format!("{name}{index}"));
        let reordered = |values: &[f32]| {
            let mut gates: Vec<_> =
                gate_places(*cell).iter().zip(values.chunks(values.len() / cell.gates())).collect();
            gates.sort_by_key(|&(place, _)| place);
            Vec::from_iter(gates.into_iter().flat_map(|(_, gate)| gate).copied())
        };
        for (name, Matrix { rows, columns, values }) in
            [(&w, &input.weights), (&r, &recurrent.weights)]
        {
            self.tensors.push(shaped(name, &[1, *rows, *columns], &reordered(values)));
        }
        let biases = [reordered(&input.bias), reordered(&recurrent.bias)].concat();
        self.tensors.push(shaped(&b, &[1, biases.len()], &biases));
        // The empty name leaves out the optional lengths of the sequences.
        let mut inputs = vec![&*x, &w, &r, &b, ""];
        for (name, values) in [&h, &c].into_iter().zip(initial.chunks(units)) {
            self.tensors.push(shaped(name, &[1, 1, units], values));
            inputs.push(name);
        }
        let operator =
            |name| node(name, &inputs, &[&y]).with(Attribute::with_integer("hidden_size", units));
        self.nodes.push(match *cell {
            Cell::Elman(activation) => {
                operator("RNN").with(Attribute::with_texts("activations", operator_of(activation)))
            }
            Cell::Gru { resets_first } => operator("GRU")
                .with(Attribute::with_integer("linear_before_reset", (!resets_first).into())),
            Cell::Lstm => operator("LSTM"),
        });
        self.nodes.push(node("Squeeze", &[&y, "one"], &[&format!("x{}", index + 1)]));
    }

    /// From `states` to `output`: y, or the probability of each class if there are more than two.
    fn add_head(&mut self, weights: &Weights) {
        let mut latest = "states".to_owned();
        for (index, linear) in weights.head.iter().enumerate() {
            let [weight, bias, hidden, sums] =
                ["fc_weight", "fc_bias", "hidden", "sums"].map(|name| format!("{name}{index}"));
            if index > 0 {
                self.nodes.push(node(operator_of(weights.head_activation), &[&latest], &[&hidden]));
                latest = hidden;
            }
            let Matrix { rows, columns, values } = &linear.weights;
            self.tensors
                .extend([shaped(&weight, &[*rows, *columns], values), floats(&bias, &linear.bias)]);
            self.nodes.push(
                node("Gemm", &[&latest, &weight, &bias], &[&sums])
                    .with(Attribute::with_integer("transB", 1)),
            );
            latest = sums;
        }
        let to_probabilities = if weights.outputs() == 1 { "Sigmoid" } else { "Softmax" };
        if weights.outputs() > 2 {
            self.nodes.push(node(to_probabilities, &[&latest], &["output"]));
            return;
        }
        self.tensors.push(integers("last", &[], &[-1]));
        self.nodes.extend([
            node(to_probabilities, &[&latest], &["shares"]),
            node("Gather", &["shares", "last"], &["output"])
                .with(Attribute::with_integer("axis", 1)),
        ]);
    }
}
