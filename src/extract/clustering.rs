//! Merges a network's vectors by their behaviour. The data decide no more than when there are
//! enough states.

use super::{HankelOracle, HankelRow};
use crate::automaton::{Signature, Tree};
use crate::network::{Recurrent, class_of};
use crate::{Form, State, Symbol, Transducer};

/// States that differ by less are one state, whatever the data say.
const LEAST_DISTANCE: f32 = 1e-4;

/// Where a move of the machine so far leads in the network, and the state that is nearest to that.
struct Successor {
    point: HankelRow,
    nearest: (f32, State),
}

/// The network's states that stand for machine states, and where their moves lead.
struct StateClustering {
    signature: Signature,
    states: Vec<HankelRow>,
    /// By state and symbol.
    successors: Vec<Successor>,
}

impl StateClustering {
    fn add_state(&mut self, oracle: &mut HankelOracle, state: HankelRow) {
        let number = State::new(self.states.len());
        for successor in &mut self.successors {
            successor.nearest =
                nearer(successor.nearest, (successor.point.distance(&state), number));
        }
        self.states.push(state);
        for symbol in Symbol::all(self.signature.inputs.len()) {
            let point = oracle.successor(&self.states[number], symbol);
            self.successors.push(Successor { nearest: self.nearest(&point, |_| true), point });
        }
    }

    fn nearest(&self, point: &HankelRow, is_kept: impl Fn(State) -> bool) -> (f32, State) {
        let kept = State::zip(&self.states).filter(|&(number, _)| is_kept(number));
        kept.map(|(number, state)| (point.distance(state), number))
            .fold((f32::INFINITY, State(0)), nearer)
    }

    /// Whether the data fit if the moves lead to `next`.
    fn fits(&self, next: &[State], data: &Tree) -> bool {
        let is_moore = self.signature.form == Form::Moore;
        let step = |state: State, symbol: Symbol| {
            let cell = state.index() * self.signature.inputs.len() + symbol.index();
            let emitter =
                if is_moore { &self.states[next[cell]] } else { &self.successors[cell].point };
            (next[cell], emitter.output)
        };
        data.mistakes(data.walk(is_moore.then_some(self.states[0].output), step)).next().is_none()
    }

    fn machine(&self, next: &[State]) -> Transducer {
        let outputs = match self.signature.form {
            Form::Moore => self.states.iter().map(|state| state.output).collect(),
            Form::Mealy => self.successors.iter().map(|successor| successor.point.output).collect(),
        };
        Transducer::of_table(&self.signature, next, outputs).minimized()
    }

    /// Some states were added for a difference that turned out not to matter. Each one goes whose
    /// moves can be sent to their next nearest states, or all to one other, without spoiling the fit.
    fn pruned(&self, mut next: Vec<State>, data: &Tree) -> Vec<State> {
        let mut kept = vec![true; self.states.len()];
        for dropped in State::all(self.states.len()).skip(1).rev() {
            let is_other = |state: State| kept[state] && state != dropped;
            let redirected = |heir: Option<State>| {
                let mut trial = next.clone();
                for (next, successor) in
                    trial.iter_mut().zip(&self.successors).filter(|(next, _)| **next == dropped)
                {
                    *next = heir.unwrap_or_else(|| self.nearest(&successor.point, is_other).1);
                }
                trial
            };
            let heirs = State::all(self.states.len()).filter(|&state| is_other(state)).map(Some);
            if let Some(trial) =
                [None].into_iter().chain(heirs).map(redirected).find(|trial| self.fits(trial, data))
            {
                (next, kept[dropped]) = (trial, false);
            }
        }
        next
    }
}

fn nearer(a: (f32, State), b: (f32, State)) -> (f32, State) {
    if b.0 < a.0 { b } else { a }
}

/// Keeps making a state of the successor that behaves least like any state so far, until the
/// machine fits the data.
pub(crate) fn farthest_first(
    oracle: &mut HankelOracle,
    data: &Tree,
    most_states: usize,
) -> Option<Transducer> {
    let signature = oracle.signature().clone();
    let mut clustering = StateClustering { signature, states: Vec::new(), successors: Vec::new() };
    let mut newest = Some(oracle.start());
    while let Some(state) = newest.filter(|_| clustering.states.len() < most_states) {
        clustering.add_state(oracle, state);
        let next: Vec<State> =
            clustering.successors.iter().map(|successor| successor.nearest.1).collect();
        if clustering.fits(&next, data) {
            return Some(clustering.machine(&clustering.pruned(next, data)));
        }
        let farthest =
            clustering.successors.iter().max_by(|a, b| a.nearest.0.total_cmp(&b.nearest.0));
        newest = farthest
            .filter(|successor| successor.nearest.0 > LEAST_DISTANCE)
            .map(|successor| successor.point.clone());
    }
    None
}

/// One bit for each state unit: whether it is above 0.
pub(crate) fn signs(state: &[f64]) -> u64 {
    state.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value > 0.0))
}

/// The plain reading of Won and Park: each pattern of signs is a state.
pub(crate) fn by_signs(network: &mut dyn Recurrent) -> Transducer {
    network.start();
    let (signature, start) =
        (network.signature().clone(), (network.state().to_vec(), class_of(network.logits())));
    let step = |state: &Vec<f64>, symbol| {
        let output = network.step_from(state, symbol);
        (network.state().to_vec(), output)
    };
    Transducer::explore(&signature, start, |state| signs(state), step).minimized()
}
