//! The network at one moment of training, to be drawn.

use super::{Learner, Samples};
use crate::automaton::Tree;
use crate::network::Kind;
use crate::network::learned::{Activations, WonParkRnn};
use crate::network::softmax::Softmax;
use crate::{State, Symbol};

/// States are watched on a few words, spread over the shortest examples, and on their prefixes.
/// More would crowd the picture and slow down every frame.
const PROBE_WORDS: usize = 100;
const PROBE_CANDIDATES: usize = 800;
const MOST_PROBES: usize = 400;
/// A softmax network can have a million weights, of which a picture needs few.
const SHOWN_SYMBOLS: usize = 4;
const LEAST_SHOWN_WEIGHT: f32 = 0.1;

/// The network at one moment of training.
#[derive(Clone, Debug)]
pub enum Snapshot {
    /// A network of Won and Park.
    WonPark {
        /// The units of the four layers: hidden and state, then hidden and output.
        layers: [usize; 4],
        /// For each layer and unit, the weights from its inputs, then its bias, then those from the
        /// symbols.
        weights: [Vec<f32>; 4],
        /// The state vectors after a fixed selection of the examples, one after another.
        states: Vec<f32>,
    },
    /// A second-order network with softmax rows.
    Softmax {
        /// Its state units.
        units: usize,
        /// For each of the first four symbols, the weights of 0.1 and more, as the unit that they
        /// come from, the one that they go to, and their value.
        links: Vec<Vec<[f32; 3]>>,
    },
}

/// At most `count` items, spread evenly over a list.
///
/// # Panics
///
/// If `count` is 0.
pub(super) fn spread(items: &[u32], count: usize) -> Vec<u32> {
    items.iter().copied().step_by(items.len().div_ceil(count).max(1)).collect()
}

/// Prefixes of examples, to watch the states on.
pub(super) fn probes(samples: &Samples) -> Tree {
    let labelled = samples.tree.labelled();
    let shortest = &labelled[..labelled.len().min(PROBE_CANDIDATES)];
    let mut tree = samples.tree.restricted(&spread(shortest, PROBE_WORDS));
    tree.nodes.truncate(MOST_PROBES);
    tree
}

impl Learner {
    /// The network in training, or `None` before the first step.
    pub fn snapshot(&self) -> Option<Snapshot> {
        match self.trainer.network() {
            Kind::Learned(rnn) if self.steps > 0 => Some(of_won_park(&rnn, &self.probes)),
            Kind::Softmax(network) if self.steps > 0 => Some(of_softmax(&network)),
            _ => None,
        }
    }
}

fn of_won_park(rnn: &WonParkRnn, probes: &Tree) -> Snapshot {
    let layers = rnn.layers();
    let weights = layers.map(|layer| {
        let of_unit =
            |unit| (0..layer.columns()).map(move |column| rnn.weight(&layer, unit, column));
        (0..layer.units).flat_map(of_unit).collect()
    });
    let mut activations = Activations::default();
    rnn.read(probes, &mut activations);
    let states = (0..probes.nodes.len()).flat_map(|node| rnn.state_units(activations.state(node)));
    Snapshot::WonPark {
        layers: layers.map(|layer| layer.units),
        weights,
        states: states.copied().collect(),
    }
}

fn of_softmax(network: &Softmax) -> Snapshot {
    let links_of = |symbol: Symbol| {
        let mut links = Vec::new();
        for from in State::all(network.units()) {
            let row = network.transitions.numbers(network.transition_row(from, symbol));
            let strong = State::zip(row).filter(|&(_, &weight)| weight >= LEAST_SHOWN_WEIGHT);
            links.extend(strong.map(|(to, &weight)| [from.0 as f32, to.0 as f32, weight]));
        }
        links
    };
    let symbols = Symbol::all(network.signature.inputs.len().min(SHOWN_SYMBOLS));
    Snapshot::Softmax { units: network.units(), links: symbols.map(links_of).collect() }
}
