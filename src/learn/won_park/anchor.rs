//! The last resort for a proof: train each state of the extracted machine towards a corner of its own.

use super::objective::{Anchors, Loss, Objective};
use crate::automaton::TreeBuilder;
use crate::extract::clustering::signs;
use crate::network::Recurrent;
use crate::network::learned::Rnn;
use crate::{State, Symbol, Transducer};

/// tanh 3 is 0.995, which is mostly close enough to a corner for the proof.
const FIRST_MARGIN: f32 = 3.0;

/// Every move of the machine once, with the machine's outputs as labels.
pub(super) fn objective(rnn: &Rnn, machine: &Transducer) -> Objective {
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
    tree.nodes.iter_mut().zip(&walk).for_each(|(node, &(_, output))| node.label = output);
    let corners = corners(rnn, machine);
    let anchors = Anchors {
        corners: walk.iter().map(|&(state, _)| corners[state]).collect(),
        margin: FIRST_MARGIN,
    };
    Objective { tree, loss: Loss::Hinge, decay: 1e-3, penalty: None, anchors: Some(anchors) }
}

/// For each state, the free corner that is nearest to where the network puts it.
fn corners(rnn: &Rnn, machine: &Transducer) -> Vec<u64> {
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
        // Flipping the first twelve units reaches more corners than any extracted machine has states.
        let free = (0..1 << vector.len().min(12))
            .filter(|flips| !taken.contains(&(signs(vector) ^ flips)));
        taken.push(signs(vector) ^ free.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0));
    }
    taken
}
