//! The last resort for a proof: train each state of the extracted machine towards a corner of its
//! own.

use super::objective::{Anchors, Loss, Objective};
use crate::automaton::TreeBuilder;
use crate::extract::quantization::signs;
use crate::network::Recurrent;
use crate::network::learned::WonParkRnn;
use crate::{State, Symbol, Transducer};

/// tanh 3 is 0.995, which is mostly close enough to a corner for the proof.
const FIRST_MARGIN: f32 = 3.0;
/// Far less than in fitting, as the margin calls for large weights.
const WEIGHT_DECAY: f32 = 1e-3;
/// Flipping this many units reaches more corners than any extracted machine has states.
const FLIPPED_UNITS: usize = 12;

/// Every move of the machine once, with the machine's outputs as labels.
pub(super) fn objective(rnn: &WonParkRnn, machine: &Transducer) -> Objective {
    let access = machine.access_words();
    let mut builder = TreeBuilder::new();
    for state in State::all(machine.size()) {
        let node = builder.add(&access.word(state));
        for symbol in Symbol::all(machine.symbols()) {
            builder.child(node, symbol);
        }
    }
    let mut tree = builder.tree;
    let walk: Vec<_> = machine.walk(&tree).collect();
    for (node, &(_, output)) in tree.nodes.iter_mut().zip(&walk) {
        node.label = output;
    }
    let corners = corners(rnn, machine);
    let anchors = Anchors {
        corners: walk.iter().map(|&(state, _)| corners[state]).collect(),
        margin: FIRST_MARGIN,
    };
    Objective {
        tree,
        loss: Loss::Hinge,
        decay: WEIGHT_DECAY,
        penalty: None,
        anchors: Some(anchors),
    }
}

/// For each state, the free corner that is nearest to where the network puts it.
fn corners(rnn: &WonParkRnn, machine: &Transducer) -> Vec<u64> {
    let access = machine.access_words();
    let mut taken: Vec<u64> = Vec::new();
    for state in State::all(machine.size()) {
        let mut cursor = rnn.cursor();
        cursor.step(&access.word(state));
        let vector = cursor.state();
        let cost = |flips: &u64| {
            (0..vector.len())
                .filter(|unit| flips >> unit & 1 == 1)
                .map(|unit| vector[unit].abs() as f32)
                .sum::<f32>()
        };
        let own = signs(vector);
        let free = (0..1 << vector.len().min(FLIPPED_UNITS))
            .filter(|flips| !taken.contains(&(own ^ flips)));
        let flips = free.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        taken.push(own ^ flips);
    }
    taken
}
