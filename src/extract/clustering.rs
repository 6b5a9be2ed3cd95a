//! Extraction by clustering hidden states, with centres chosen by farthest-first traversal.
//!
//! Distances are between Hankel rows, so hidden states are close if they behave alike. The data
//! decide only when there are enough clusters.

use super::hankel::{HankelOracle, HankelRow};
use crate::automaton::{Signature, Tree};
use crate::{Form, State, Symbol, Transducer};

/// States that differ by less are one state, whatever the data say.
const LEAST_DISTANCE: f32 = 1e-4;

/// A centre, and how far some row is from it.
#[derive(Clone, Copy)]
struct Nearest {
    distance: f32,
    state: State,
}

impl Nearest {
    /// Moves to another centre if that is nearer. A tie goes to the earlier one.
    fn offer(&mut self, state: State, distance: f32) {
        if distance < self.distance {
            *self = Nearest { distance, state };
        }
    }
}

/// Where a move of the machine so far leads in the network, and the centre that is nearest to that.
struct Successor {
    row: HankelRow,
    nearest: Nearest,
}

/// The clusters so far. Each is a state of the machine, and the first is the start.
struct StateClustering {
    signature: Signature,
    centers: Vec<HankelRow>,
    /// One for every centre and symbol, in that order.
    successors: Vec<Successor>,
}

impl StateClustering {
    fn add_center(&mut self, oracle: &mut HankelOracle, center: HankelRow) {
        let state = State::new(self.centers.len());
        for successor in &mut self.successors {
            successor.nearest.offer(state, successor.row.distance(&center));
        }
        self.centers.push(center);
        for symbol in Symbol::all(self.signature.inputs.len()) {
            let row = oracle.successor(&self.centers[state], symbol);
            self.successors.push(Successor { nearest: self.nearest(&row, |_| true), row });
        }
    }

    fn nearest(&self, row: &HankelRow, is_kept: impl Fn(State) -> bool) -> Nearest {
        let mut nearest = Nearest { distance: f32::INFINITY, state: State(0) };
        for (state, center) in State::zip(&self.centers) {
            if is_kept(state) {
                nearest.offer(state, row.distance(center));
            }
        }
        nearest
    }

    /// The successor that behaves least like any centre, unless all of them are at one.
    fn farthest_successor(&self) -> Option<HankelRow> {
        let farthest = self
            .successors
            .iter()
            .max_by(|a, b| a.nearest.distance.total_cmp(&b.nearest.distance))?;
        (farthest.nearest.distance > LEAST_DISTANCE).then(|| farthest.row.clone())
    }

    /// Whether the data fit if the moves lead to `next`.
    fn fits(&self, next: &[State], data: &Tree) -> bool {
        let is_moore = self.signature.form == Form::Moore;
        let step = |state: State, symbol: Symbol| {
            let cell = state.index() * self.signature.inputs.len() + symbol.index();
            let emitter =
                if is_moore { &self.centers[next[cell]] } else { &self.successors[cell].row };
            (next[cell], emitter.output)
        };
        let first_output = is_moore.then_some(self.centers[0].output);
        data.mistakes(data.walk(first_output, step)).next().is_none()
    }

    fn machine(&self, next: &[State]) -> Transducer {
        let outputs = match self.signature.form {
            Form::Moore => self.centers.iter().map(|center| center.output).collect(),
            Form::Mealy => self.successors.iter().map(|successor| successor.row.output).collect(),
        };
        Transducer::of_table(&self.signature, next, outputs).minimized()
    }

    /// Some states were added for a difference that turned out not to matter. Each one goes whose
    /// moves can be sent to their next nearest states, or all to one other, without spoiling the
    /// fit.
    fn pruned(&self, mut next: Vec<State>, data: &Tree) -> Vec<State> {
        let mut is_kept = vec![true; self.centers.len()];
        for dropped in State::all(self.centers.len()).skip(1).rev() {
            let is_other = |state: State| is_kept[state] && state != dropped;
            let to_nearest =
                self.redirected(&next, dropped, |row| self.nearest(row, is_other).state);
            let to_one_other = State::all(self.centers.len())
                .filter(|&state| is_other(state))
                .map(|other| self.redirected(&next, dropped, |_| other));
            let mut trials = std::iter::once(to_nearest).chain(to_one_other);
            if let Some(trial) = trials.find(|trial| self.fits(trial, data)) {
                next = trial;
                is_kept[dropped] = false;
            }
        }
        next
    }

    /// The same moves, but those into `dropped` go where `target` says for their successor's row.
    fn redirected(
        &self,
        next: &[State],
        dropped: State,
        target: impl Fn(&HankelRow) -> State,
    ) -> Vec<State> {
        let redirect = |(&state, successor): (&State, &Successor)| {
            if state == dropped { target(&successor.row) } else { state }
        };
        next.iter().zip(&self.successors).map(redirect).collect()
    }
}

/// Keeps making a state of the successor that behaves least like any state so far, until the
/// machine fits the data. Gives `None` if no machine of up to `most_states` does.
pub(crate) fn farthest_first(
    oracle: &mut HankelOracle,
    data: &Tree,
    most_states: usize,
) -> Option<Transducer> {
    let signature = oracle.signature().clone();
    let mut clustering = StateClustering { signature, centers: Vec::new(), successors: Vec::new() };
    let mut center = oracle.start();
    while clustering.centers.len() < most_states {
        clustering.add_center(oracle, center);
        let next: Vec<State> =
            clustering.successors.iter().map(|successor| successor.nearest.state).collect();
        if clustering.fits(&next, data) {
            return Some(clustering.machine(&clustering.pruned(next, data)));
        }
        center = clustering.farthest_successor()?;
    }
    None
}
