//! The cost as a list of residuals (the paper's equation 4), and their exact Jacobian through
//! time (its equation 5), each row by one pass backwards along its word.

use crate::automaton::Tree;
use crate::network::class_of;
use crate::network::learned::{Activations, BUFFER, WonParkRnn, wanted};
use crate::network::squash::{scalars_mut, tanh};
use crate::{Form, Symbol};
use wide::f32x4;

/// A derivative this small cannot change an f32 sum, and would go on into slow subnormal numbers.
const VANISHED: f32 = 1e-12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Loss {
    /// max(0, 1 − t·s) on the output unit's sum: a word that is safely right costs nothing.
    Hinge,
    /// t − tanh(s), as in the paper.
    Squared,
}

#[derive(Clone)]
pub(super) struct Objective {
    pub tree: Tree,
    pub loss: Loss,
    /// The weight of ‖w‖².
    pub decay: f32,
    pub penalty: Option<Penalty>,
    pub anchors: Option<Anchors>,
}

/// The paper's term ‖1 − x²‖².
#[derive(Clone, Copy)]
pub(super) struct Penalty {
    pub weight: f32,
    /// The Jacobian gets about this many of its rows. The cost always counts them all.
    pub most_rows: usize,
}

/// A corner for each node. Each step then starts from its parent's corner, and is to drive every
/// state unit's sum past the margin, on the side of its own corner.
#[derive(Clone)]
pub(super) struct Anchors {
    /// One bit per state unit.
    pub corners: Vec<u64>,
    pub margin: f32,
}

impl Anchors {
    fn settle(&self, node: usize, sums: &mut [f32], residuals: &mut Vec<Residual>) {
        for (unit, sum) in sums.iter_mut().enumerate() {
            let side = if self.corners[node] >> unit & 1 == 1 { 1.0 } else { -1.0 };
            if side * *sum < self.margin {
                residuals.push(Residual {
                    value: side * self.margin - *sum,
                    slope: -1.0,
                    node: node as u32,
                    unit: unit as u16,
                    is_output: false,
                });
            }
            *sum = side;
        }
    }
}

/// One residual, which depends on the weights through the sum of one unit at one node.
#[derive(Clone, Copy)]
pub(super) struct Residual {
    pub value: f32,
    /// The derivative by that sum.
    slope: f32,
    node: u32,
    unit: u16,
    is_output: bool,
}

/// A network measured against an objective.
#[derive(Default)]
pub(super) struct Measurement {
    activations: Activations,
    pub residuals: Vec<Residual>,
    /// What training minimises.
    pub total: f64,
    /// ‖t − y‖² or the squared hinge, per label.
    pub output_cost: f64,
    /// ‖1 − x²‖² per state unit and node, whatever its weight.
    pub penalty_cost: f64,
    pub labels: usize,
    pub mistakes: usize,
}

/// A sample that stands for many rows. Each is taken with a chance in proportion to its value, and
/// is scaled up for that, so that JᵀJ and Jᵀr come out about the same.
fn importance_sampled(rows: Vec<Residual>, most: usize) -> Vec<Residual> {
    if rows.len() <= most {
        return rows;
    }
    let spacing = rows.iter().map(|row| row.value).sum::<f32>() / most as f32;
    let mut sample = Vec::new();
    // The sampling is systematic: a row is taken whenever the chances add up to one more.
    let mut due = 0.0;
    for row in rows.into_iter().filter(|row| row.value > 0.0) {
        let chance = (row.value / spacing).min(1.0);
        due += chance;
        if due >= 1.0 {
            due -= 1.0;
            let scale = chance.sqrt().recip();
            sample.push(Residual { value: row.value * scale, slope: row.slope * scale, ..row });
        }
    }
    sample
}

impl Objective {
    pub fn measure(&self, rnn: &WonParkRnn, into: &mut Measurement) {
        into.residuals.clear();

        match &self.anchors {
            Some(anchors) => rnn.read_with(&self.tree, &mut into.activations, |node, sums| {
                anchors.settle(node, &mut scalars_mut(sums)[..rnn.shape.state], &mut into.residuals)
            }),
            None => rnn.read(&self.tree, &mut into.activations),
        }
        self.measure_outputs(rnn, into);
        let squares = |residuals: &[Residual]| {
            residuals.iter().map(|residual| f64::from(residual.value * residual.value)).sum::<f64>()
        };
        into.output_cost = squares(&into.residuals) / into.labels.max(1) as f64;
        let first_penalty_row = into.residuals.len();
        self.measure_states(rnn, into);
        let norm = rnn.weights.iter().fold(f32x4::ZERO, |sum, &weights| sum + weights * weights);
        into.total =
            squares(&into.residuals) + f64::from(self.decay * norm.to_array().iter().sum::<f32>());
        if let Some(penalty) = self.penalty {
            let rows = into.residuals.split_off(first_penalty_row);
            into.residuals.extend(importance_sampled(rows, penalty.most_rows));
        }
    }

    fn measure_outputs(&self, rnn: &WonParkRnn, into: &mut Measurement) {
        (into.labels, into.mistakes) = (0, 0);
        let mut buffers = [BUFFER; 2];
        // A Mealy network has no output for the empty word.
        let first_node = if rnn.signature.form == Form::Mealy { 1 } else { 0 };
        for (node, entry) in self.tree.nodes.iter().enumerate().skip(first_node) {
            let Some(label) = entry.label else { continue };
            let sums = rnn.output_at(&self.tree, &into.activations, node, &mut buffers);
            into.labels += 1;
            into.mistakes += usize::from(class_of(sums) != label);
            for (unit, &sum) in sums.iter().enumerate() {
                let wanted = wanted(label, unit, sums.len());
                let (value, slope) = match self.loss {
                    Loss::Hinge if wanted * sum >= 1.0 => continue,
                    Loss::Hinge => (wanted - sum, -1.0),
                    Loss::Squared => {
                        let y = tanh(f32x4::splat(sum)).to_array()[0];
                        (wanted - y, y * y - 1.0)
                    }
                };
                into.residuals.push(Residual {
                    value,
                    slope,
                    node: node as u32,
                    unit: unit as u16,
                    is_output: true,
                });
            }
        }
    }

    fn measure_states(&self, rnn: &WonParkRnn, into: &mut Measurement) {
        let root_weight = self.penalty.map(|penalty| penalty.weight.sqrt());
        let mut total = 0.0;
        for node in 0..self.tree.nodes.len() {
            for (unit, &x) in rnn.state_units(into.activations.state(node)).iter().enumerate() {
                let distance = 1.0 - x * x;
                total += distance * distance;
                if let Some(root_weight) = root_weight {
                    let value = root_weight * distance;
                    into.residuals.push(Residual {
                        value,
                        slope: -2.0 * x * value,
                        node: node as u32,
                        unit: unit as u16,
                        is_output: false,
                    });
                }
            }
        }
        into.penalty_cost = f64::from(total) / (self.tree.nodes.len() * rnn.shape.state) as f64;
    }

    /// Sets `row` to a residual's derivatives by all weights, and returns the steps that it went
    /// back. `at` must be the measurement of this network that the residual comes from.
    pub fn differentiate(
        &self,
        rnn: &WonParkRnn,
        at: &Measurement,
        residual: &Residual,
        row: &mut [f32x4],
    ) -> usize {
        row.fill(f32x4::ZERO);
        let nodes = &self.tree.nodes;
        let activations = &at.activations;
        let weights = &rnn.weights[..];
        let mut by_state = BUFFER;
        let mut by_hidden = BUFFER;
        let by_state = &mut by_state[..rnn.width()];
        let mut node = residual.node as usize;
        if residual.is_output {
            let [head, last] = &rnn.output_map;
            let symbol = nodes[node].symbol;
            let mut buffers = [BUFFER; 2];
            let mut by_output = BUFFER;
            rnn.output_at(&self.tree, activations, node, &mut buffers);
            scalars_mut(&mut by_output)[residual.unit as usize] = residual.slope;
            if rnn.signature.form == Form::Mealy {
                node = nodes[node].parent as usize;
            }
            let hidden = &buffers[0][..head.blocks()];
            let by_sums = &by_output[..last.blocks()];
            last.backward(weights, hidden, Symbol(0), by_sums, row, &mut by_hidden);
            let by_sums = &by_hidden[..head.blocks()];
            head.backward(weights, activations.state(node), symbol, by_sums, row, by_state);
        } else {
            scalars_mut(by_state)[residual.unit as usize] = residual.slope;
        }
        let [first, second] = &rnn.state_map;
        let depth = nodes[node].depth;
        while node > 0 && by_state.iter().any(|by| by.abs().simd_gt(f32x4::splat(VANISHED)).any()) {
            let parent = nodes[node].parent as usize;
            let hidden = activations.hidden(node);
            second.backward(weights, hidden, Symbol(0), by_state, row, &mut by_hidden);
            let before = activations.state(parent);
            let by_sums = &by_hidden[..first.blocks()];
            first.backward(weights, before, nodes[node].symbol, by_sums, row, by_state);
            node = parent;
        }
        // The first weights are the sums of the initial state.
        if node == 0 {
            row[..by_state.len()].copy_from_slice(by_state);
        }
        (depth - nodes[node].depth) as usize + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Alphabet;
    use crate::automaton::{Signature, shortest_words};
    use crate::network::learned::Shape;
    use crate::network::squash::scalars;
    use crate::random::Random;

    #[test]
    fn the_jacobian_matches_finite_differences() {
        let cases = [
            (Form::Moore, 2, Loss::Squared, false),
            (Form::Mealy, 5, Loss::Squared, false),
            (Form::Moore, 3, Loss::Hinge, true),
        ];
        for (form, classes, loss, anchored) in cases {
            let mut random = Random::new(classes as u64);
            let mut tree = shortest_words(2, 20, 9);
            for node in &mut tree.nodes {
                node.label = Some(Symbol::new(random.below(classes)));
            }
            let anchors = anchored.then(|| Anchors {
                corners: (0..20).map(|_| random.below(256) as u64).collect(),
                margin: 4.0,
            });
            let objective = Objective {
                tree,
                loss,
                decay: 0.0,
                penalty: Some(Penalty { weight: 0.7, most_rows: usize::MAX }),
                anchors,
            };
            let [inputs, outputs] = [2, classes]
                .map(|count| Alphabet::new((0..count).map(|name| name.to_string()).collect()));
            let mut rnn = WonParkRnn::random(
                Signature { form, inputs, outputs },
                Shape { state: 6, hidden: 12 },
                &mut random,
            );
            if loss == Loss::Hinge {
                // Small outputs keep every hinge away from its corner.
                let head = rnn.output_map[1].first;
                for weights in &mut rnn.weights[head..] {
                    *weights *= f32x4::splat(0.2);
                }
            }
            let measured = |rnn: &WonParkRnn| {
                let mut measurement = Measurement::default();
                objective.measure(rnn, &mut measurement);
                measurement
            };
            let at = measured(&rnn);
            assert!(
                at.residuals.iter().any(|residual| residual.is_output)
                    && at.residuals.len() > 20 * 6
            );
            let mut rows = vec![rnn.weights.clone(); at.residuals.len()];
            for (residual, row) in at.residuals.iter().zip(&mut rows) {
                objective.differentiate(&rnn, &at, residual, row);
            }
            for weight in 0..4 * rnn.weights.len() {
                let [above, below] = [4e-3, -4e-3].map(|nudge| {
                    let mut nudged = rnn.clone();
                    scalars_mut(&mut nudged.weights)[weight] += nudge;
                    measured(&nudged).residuals
                });
                for (index, row) in rows.iter().enumerate() {
                    let exact = scalars(row)[weight];
                    let estimate = (above[index].value - below[index].value) / 8e-3;
                    assert!(
                        (exact - estimate).abs() < 3e-4,
                        "{form:?}, row {index}, weight {weight}: {exact} against {estimate}"
                    );
                }
            }
        }
    }
}
