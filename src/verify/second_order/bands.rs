//! The paper's proof, checked in the network's own arithmetic: one step maps a band into itself.
//! It takes no time at any size, and succeeds from just above η on.

use super::{Rounding, Side};
use crate::SecondOrder;

pub(super) fn proves(network: &SecondOrder, side: Side) -> bool {
    let (edge, worst_sum) = match side {
        // At η the worst leak maps to itself here, and at any higher gain to less. An off unit
        // adds up at most χ others.
        Side::Upper if network.chi() > 1 => {
            let edge = network.bounds().eps0;
            (edge, network.chi() as f64 * edge)
        }
        // With one source, off units mirror on units.
        Side::Upper => {
            let Some(edge) = high_edge(network) else { return false };
            (1.0 - edge, 1.0 - edge)
        }
        // An on unit has at least one source that is on.
        Side::Lower => {
            let Some(edge) = high_edge(network) else { return false };
            (edge, edge)
        }
    };
    let rounding = Rounding::of(network);
    let image = network.activation.of(worst_sum);
    rounding.decides(side, image) && !side.exceeds(rounding.safe(side, image), edge)
}

/// Every value between ½ and ε₁ rises in a step, and this one with room to spare.
fn high_edge(network: &SecondOrder) -> Option<f64> {
    Some(0.5 * (0.5 + network.eps1()?))
}
