//! From a network to the machine that it behaves like. Only the network is asked what a state
//! does; the data decide no more than when there are enough states.

use super::layer::scalars;
use super::machine::Machine;
use super::rnn::{BUFFER, Rnn, class_of};
use super::tree::{Tree, shortest_words};
use crate::Form;
use wide::f32x4;

/// A state is described by its outputs on this many suffixes, which with two symbols is all up to length 4.
const SUFFIXES: usize = 31;
/// An output counts this much less for each symbol that it lies ahead.
const DISCOUNT: f32 = 0.6;
/// States that differ by less are one state, whatever the data say.
const LEAST_DISTANCE: f32 = 1e-4;

#[derive(Clone)]
struct Described {
    state: Vec<f32x4>,
    behaviour: Vec<f32x4>,
}

/// Where a move of the machine so far leads in the network, and the state that is nearest to that.
struct Successor {
    point: Described,
    output: u32,
    nearest: (f32, u32),
}

struct Describer<'r> {
    rnn: &'r Rnn,
    suffixes: Tree,
    states: Vec<f32x4>,
}

impl Describer<'_> {
    fn describe(&mut self, state: Vec<f32x4>) -> Described {
        let (rnn, width) = (self.rnn, self.rnn.width());
        let (mut buffers, mut behaviour) = ([BUFFER; 2], Vec::new());
        self.states[..width].copy_from_slice(&state);
        for (index, node) in
            self.suffixes.nodes.iter().enumerate().skip(usize::from(rnn.shape.form == Form::Mealy))
        {
            let (earlier, later) = self.states.split_at_mut(index.max(1) * width);
            let (before, after) =
                (&earlier[node.parent as usize * width..][..width], &mut later[..width]);
            if index > 0 {
                rnn.step(before, node.symbol, &mut buffers[0], after);
            }
            let sums = rnn.output(
                [before, if index > 0 { after } else { before }],
                node.symbol,
                &mut buffers,
            );
            behaviour.extend(
                sums.iter().map(|sum| sum.clamp(-1.0, 1.0) * DISCOUNT.powi(node.depth as i32)),
            );
        }
        behaviour.resize(behaviour.len().next_multiple_of(4), 0.0);
        Described {
            state,
            behaviour: behaviour
                .as_chunks()
                .0
                .iter()
                .map(|&four| f32x4::from_array(four))
                .collect(),
        }
    }
}

fn distance(a: &Described, b: &Described) -> f32 {
    a.behaviour
        .iter()
        .zip(&b.behaviour)
        .fold(f32x4::ZERO, |sum, (&a, &b)| sum + (a - b) * (a - b))
        .to_array()
        .iter()
        .sum()
}

/// The next state and the class that the network gives with it.
pub(super) fn step(rnn: &Rnn, state: &[f32x4], symbol: u32) -> (Vec<f32x4>, u32) {
    let (mut buffers, mut next) = ([BUFFER; 2], state.to_vec());
    rnn.step(state, symbol, &mut buffers[0], &mut next);
    let class = class_of(rnn.output([state, &next], symbol, &mut buffers));
    (next, class)
}

pub(super) fn first_output(rnn: &Rnn) -> u32 {
    let start = rnn.initial_state();
    class_of(rnn.output([&start, &start], 0, &mut [BUFFER; 2]))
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
                nearer(successor.nearest, (distance(&successor.point, &state), number));
        }
        self.states.push((state, output));
        for symbol in 0..self.symbols as u32 {
            let (next, output) = step(describer.rnn, &self.states[number as usize].0.state, symbol);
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
        kept.map(|(number, (state, _))| (distance(point, state), number))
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
    /// moves can be sent to their next nearest states without spoiling the fit.
    fn pruned(&self, mut machine: Machine, data: &Tree) -> Machine {
        let mut kept = vec![true; self.states.len()];
        for dropped in (1..self.states.len() as u32).rev() {
            let mut trial = machine.clone();
            for (next, successor) in
                trial.next.iter_mut().zip(&self.successors).filter(|(next, _)| **next == dropped)
            {
                *next = self
                    .nearest(&successor.point, |state| kept[state as usize] && state != dropped)
                    .1;
            }
            if trial.fits(data) {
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
/// machine fits the data. Also returns the multiplications spent.
pub(super) fn by_behaviour(rnn: &Rnn, data: &Tree, most_states: usize) -> (Option<Machine>, u64) {
    let (form, symbols) = (rnn.shape.form, rnn.shape.symbols);
    let suffixes = shortest_words(symbols, SUFFIXES.max(symbols + 1), u32::MAX);
    let per_state = (symbols * suffixes.nodes.len() * rnn.weights.len() * 24) as u64;
    let mut describer =
        Describer { rnn, states: vec![f32x4::ZERO; suffixes.nodes.len() * rnn.width()], suffixes };
    let mut sketch = Sketch { form, symbols, states: Vec::new(), successors: Vec::new() };
    let mut newest = Some((describer.describe(rnn.initial_state()), first_output(rnn)));
    while let Some((state, output)) = newest.filter(|_| sketch.states.len() < most_states) {
        sketch.add_state(&mut describer, state, output);
        let machine = sketch.machine();
        if machine.fits(data) {
            return (
                Some(sketch.pruned(machine, data).minimized()),
                sketch.states.len() as u64 * per_state,
            );
        }
        let farthest = sketch.successors.iter().max_by(|a, b| a.nearest.0.total_cmp(&b.nearest.0));
        newest = farthest
            .filter(|successor| successor.nearest.0 > LEAST_DISTANCE)
            .map(|successor| (successor.point.clone(), successor.output));
    }
    (None, sketch.states.len() as u64 * per_state)
}

/// One bit for each state unit: whether it is above 0.
pub(super) fn signs(state: &[f32]) -> u64 {
    state.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value > 0.0))
}

/// The plain reading of the paper: each pattern of signs is a state.
pub(super) fn by_signs(rnn: &Rnn) -> Machine {
    let start = (rnn.initial_state(), first_output(rnn));
    Machine::explore(
        rnn.shape.form,
        rnn.shape.symbols,
        start,
        |state| signs(scalars(state)),
        |state, symbol| step(rnn, state, symbol),
    )
    .minimized()
}
