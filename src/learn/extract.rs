//! From a network to the machine that it behaves like. Only the network is asked what a state
//! does; the data decide no more than when there are enough states.

use super::behaviour::{Described, Describer};
use super::layer::scalars;
use super::machine::Machine;
use super::rnn::Rnn;
use super::tree::Tree;
use crate::Form;

/// States that differ by less are one state, whatever the data say.
const LEAST_DISTANCE: f32 = 1e-4;

/// Where a move of the machine so far leads in the network, and the state that is nearest to that.
struct Successor {
    point: Described,
    output: u32,
    nearest: (f32, u32),
}

/// The network's states that stand for machine states, and where their moves lead.
struct Sketch {
    form: Form,
    symbols: usize,
    /// Each with the output on entering it.
    states: Vec<(Described, u32)>,
    /// By state and symbol.
    successors: Vec<Successor>,
}

impl Sketch {
    fn add_state(&mut self, describer: &mut Describer, state: Described, output: u32) {
        let number = self.states.len() as u32;
        for successor in &mut self.successors {
            successor.nearest =
                nearer(successor.nearest, (successor.point.distance(&state), number));
        }
        self.states.push((state, output));
        for symbol in 0..self.symbols as u32 {
            let (next, output) =
                describer.rnn.advance(&self.states[number as usize].0.state, symbol);
            let point = describer.describe(next);
            self.successors.push(Successor {
                nearest: self.nearest(&point, |_| true),
                point,
                output,
            });
        }
    }

    fn nearest(&self, point: &Described, is_kept: impl Fn(u32) -> bool) -> (f32, u32) {
        let kept = (0..).zip(&self.states).filter(|&(number, _)| is_kept(number));
        kept.map(|(number, (state, _))| (point.distance(state), number))
            .fold((f32::INFINITY, 0), nearer)
    }

    fn machine(&self) -> Machine {
        let outputs = match self.form {
            Form::Moore => self.states.iter().map(|&(_, output)| output).collect(),
            Form::Mealy => self.successors.iter().map(|successor| successor.output).collect(),
        };
        let next = self.successors.iter().map(|successor| successor.nearest.1).collect();
        Machine { form: self.form, symbols: self.symbols, states: self.states.len(), next, outputs }
    }

    /// Some states were added for a difference that turned out not to matter. Each one goes whose
    /// moves can be sent to their next nearest states, or all to one other, without spoiling the fit.
    fn pruned(&self, mut machine: Machine, data: &Tree) -> Machine {
        let mut kept = vec![true; self.states.len()];
        for dropped in (1..self.states.len() as u32).rev() {
            let is_other = |state: u32| kept[state as usize] && state != dropped;
            let redirected = |heir: Option<u32>| {
                let mut trial = machine.clone();
                for (next, successor) in trial
                    .next
                    .iter_mut()
                    .zip(&self.successors)
                    .filter(|(next, _)| **next == dropped)
                {
                    *next = heir.unwrap_or_else(|| self.nearest(&successor.point, is_other).1);
                }
                trial
            };
            let heirs = (0..self.states.len() as u32).filter(|&state| is_other(state)).map(Some);
            if let Some(trial) =
                [None].into_iter().chain(heirs).map(redirected).find(|trial| trial.fits(data))
            {
                (machine, kept[dropped as usize]) = (trial, false);
            }
        }
        machine
    }
}

fn nearer(a: (f32, u32), b: (f32, u32)) -> (f32, u32) {
    if b.0 < a.0 { b } else { a }
}

/// Keeps making a state of the successor that behaves least like any state so far, until the
/// machine fits the data.
pub(super) fn by_behaviour(
    describer: &mut Describer,
    data: &Tree,
    most_states: usize,
) -> Option<Machine> {
    let rnn = describer.rnn;
    let (form, symbols) = (rnn.shape.form, rnn.shape.symbols);
    let mut sketch = Sketch { form, symbols, states: Vec::new(), successors: Vec::new() };
    let mut newest = Some((describer.describe(rnn.initial_state()), rnn.first_output()));
    while let Some((state, output)) = newest.filter(|_| sketch.states.len() < most_states) {
        sketch.add_state(describer, state, output);
        let machine = sketch.machine();
        if machine.fits(data) {
            return Some(sketch.pruned(machine, data).minimized());
        }
        let farthest = sketch.successors.iter().max_by(|a, b| a.nearest.0.total_cmp(&b.nearest.0));
        newest = farthest
            .filter(|successor| successor.nearest.0 > LEAST_DISTANCE)
            .map(|successor| (successor.point.clone(), successor.output));
    }
    None
}

/// One bit for each state unit: whether it is above 0.
pub(super) fn signs(state: &[f32]) -> u64 {
    state.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value > 0.0))
}

/// The plain reading of the paper: each pattern of signs is a state.
pub(super) fn by_signs(rnn: &Rnn) -> Machine {
    let start = (rnn.initial_state(), rnn.first_output());
    Machine::explore(
        rnn.shape.form,
        rnn.shape.symbols,
        start,
        |state| signs(scalars(state)),
        |state, symbol| rnn.advance(state, symbol),
    )
    .minimized()
}
