//! ONNX models. `dataflow` reads those of other tools, and each kind of network has its writer.

mod build;
mod constant;
mod dataflow;
mod layer;
mod learned;
mod schema;
mod second_order;
mod size;
mod softmax;
mod stock;

use super::tensor::Tensors;
use super::{Assumptions, LoadOptions, Metadata, NetworkFormat, damaged};
use crate::network::Kind;
use crate::{Network, Result, limits};
use prost::Message;
use schema::{Entry, Graph, Model, OperatorSet};

/// The operator set that exports declare, and the version of the file format that goes with it.
const OPSET_VERSION: i64 = 17;
const IR_VERSION: i64 = 8;

pub(super) fn write(network: &Network) -> Vec<u8> {
    let graph = match &network.kind {
        Kind::SecondOrder(network) => second_order::graph(network),
        Kind::FirstOrder(network) => stock::graph(&network.stock.weights),
        Kind::Stock(stock) => stock::graph(&stock.weights),
        Kind::Learned(rnn) => learned::graph(rnn),
        Kind::Softmax(network) => softmax::graph(network),
    };
    let model = Model {
        ir_version: IR_VERSION,
        producer_name: "neuromata".into(),
        graph: Some(graph),
        opset_import: vec![OperatorSet { version: OPSET_VERSION }],
        metadata_props: Metadata::of(network)
            .0
            .into_iter()
            .map(|(key, value)| Entry { key, value })
            .collect(),
    };
    model.encode_to_vec()
}

pub(super) fn read(
    bytes: &[u8],
    options: &LoadOptions,
    assumptions: &mut Assumptions,
) -> Result<Kind> {
    size::check(bytes)?;
    let model = Model::decode(bytes).map_err(|error| damaged(NetworkFormat::Onnx, error))?;
    let graph = model.graph.ok_or_else(|| damaged(NetworkFormat::Onnx, "it has no graph"))?;
    let metadata =
        Metadata::new(model.metadata_props.into_iter().map(|entry| (entry.key, entry.value)))?;
    let tensors = initializers(&graph)?;
    if second_order::recognizes(&tensors) {
        second_order::read(&tensors, &metadata, options)
    } else if super::learned::recognizes(&tensors) {
        super::learned::read(&tensors, &metadata, options, assumptions)
    } else if super::softmax::recognizes(&tensors) {
        super::softmax::read(&tensors, &metadata, options, assumptions)
    } else {
        let weights = dataflow::weights(&graph, tensors, assumptions)?;
        super::stock::network(weights, &metadata, options, assumptions)
    }
}

/// Those of a graph and of its loops.
fn initializers(graph: &Graph) -> Result<Tensors> {
    let bodies = graph.node.iter().filter_map(|node| node.attribute("body")?.graph.as_ref());
    let mut tensors = Tensors::new();
    let mut total = 0;
    for stored in [graph].into_iter().chain(bodies).flat_map(|graph| &graph.initializer) {
        if let Some(tensor) = constant::decoded(stored)? {
            total += tensor.values.len();
            limits::TABLE.check(total)?;
            tensors.insert(stored.name.clone(), tensor);
        }
    }
    Ok(tensors)
}
