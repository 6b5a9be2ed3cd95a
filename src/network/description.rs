//! What a network is made of, for a user to check against what they trained.

use super::Kind;
use super::stock::{Cell, Stock};
use crate::{Activation, Network};

/// The parts of a network, from its input to its output.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// The symbol or mark of each input, in the order of the weights.
    pub inputs: Vec<String>,
    /// The width of the embedding, unless the input is one-hot.
    pub embedding: Option<usize>,
    /// The units of each recurrent layer.
    pub layers: Vec<usize>,
    /// That of an Elman network's units.
    pub activation: Option<Activation>,
    /// The units of each layer after those. The last are the logits.
    pub head: Vec<usize>,
    /// That between the layers of a stock network's head, if it has several.
    pub head_activation: Option<Activation>,
}

impl Network {
    pub(crate) fn stock(&self) -> Option<&Stock> {
        match &self.kind {
            Kind::FirstOrder(network) => Some(&network.stock),
            Kind::Stock(stock) => Some(stock),
            Kind::SecondOrder(_) | Kind::Learned(_) | Kind::Softmax(_) => None,
        }
    }

    /// Its parts and their sizes.
    pub fn description(&self) -> Description {
        let inputs = self.alphabet().symbols().to_vec();
        match (self.stock(), &self.kind) {
            (Some(Stock { weights, inputs, .. }), _) => Description {
                inputs: inputs.names.clone(),
                embedding: weights.embedding.as_ref().map(|table| table.columns),
                layers: weights.layers.iter().map(|layer| layer.units()).collect(),
                activation: match weights.layers[0].cell {
                    Cell::Elman(activation) => Some(activation),
                    Cell::Gru { .. } | Cell::Lstm => None,
                },
                head: weights.head.iter().map(|linear| linear.bias.len()).collect(),
                head_activation: (weights.head.len() > 1).then_some(weights.head_activation),
            },
            (None, Kind::Softmax(network)) => Description {
                inputs,
                layers: vec![network.units()],
                head: vec![network.logit_count()],
                ..Description::default()
            },
            (None, Kind::Learned(rnn)) => {
                let layers = rnn.state_map.iter().map(|layer| layer.units).collect();
                let head = rnn.output_map.iter().map(|layer| layer.units).collect();
                Description { inputs, layers, head, ..Description::default() }
            }
            // The second-order encoding, whose last unit is its output.
            (None, _) => Description {
                inputs,
                layers: vec![self.units() - 1],
                head: vec![1],
                ..Description::default()
            },
        }
    }
}
