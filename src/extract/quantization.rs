//! Extraction by quantizing the state space: each pattern of signs is a state. This is the plain
//! reading of Won and Park.

use crate::Transducer;
use crate::network::{Recurrent, class_of};

/// One bit for each of at most 64 state units: whether it is above 0.
pub(crate) fn signs(state: &[f64]) -> u64 {
    state.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value > 0.0))
}

/// The first hidden state that is met with a pattern of signs stands for all that have it.
pub(crate) fn by_signs(network: &mut dyn Recurrent) -> Transducer {
    network.start();
    let signature = network.signature().clone();
    let start = (network.state().to_vec(), class_of(network.logits()));
    let step = |state: &Vec<f64>, symbol| {
        let output = network.step_from(state, symbol);
        (network.state().to_vec(), output)
    };
    Transducer::explore(&signature, start, |state| signs(state), step).minimized()
}
