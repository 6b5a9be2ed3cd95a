//! Proves that a network gives its machine's outputs on words of every length.
//!
//! For each state of the machine and pattern of signs there is a box of state vectors. If the
//! initial state lies in a box, and every box maps into a box of the right successor with the right
//! output, induction on the word does the rest. Intervals include the rounding of the f32 network.

use super::extract::signs;
use super::layer::{Layer, TANH_ERROR, scalars};
use super::machine::Machine;
use super::rnn::{Rnn, wanted};
use crate::Form;
use hashbrown::HashMap;
use std::collections::VecDeque;

/// A growing box is stretched by this much more, so that it comes to rest.
const WIDENING: f64 = 2e-3;
const BOXES_PER_STATE: usize = 64;
const STEPS_PER_BOX: usize = 30;

type Interval = [f64; 2];

/// Bounds on the sums of a layer's units, as computed in f32.
fn sums(
    rnn: &Rnn,
    layer: &Layer,
    input: &[Interval],
    symbol: u32,
) -> impl Iterator<Item = Interval> {
    (0..layer.units).map(move |unit| {
        let weight = |column: usize| f64::from(scalars(&rnn.weights)[layer.index(unit, column)]);
        let biases = [
            weight(layer.inputs),
            if layer.symbols > 0 { weight(layer.inputs + 1 + symbol as usize) } else { 0.0 },
        ];
        let (mut low, mut high, mut size) =
            (biases[0] + biases[1], biases[0] + biases[1], biases[0].abs() + biases[1].abs());
        for (column, &[least, most]) in input.iter().enumerate() {
            let weight = weight(column);
            low += weight * if weight > 0.0 { least } else { most };
            high += weight * if weight > 0.0 { most } else { least };
            size += weight.abs();
        }
        let rounding = size * (layer.inputs + 4) as f64 * f64::from(f32::EPSILON);
        [low - rounding, high + rounding]
    })
}

fn squashed([low, high]: Interval) -> Interval {
    [(libm::tanh(low) - TANH_ERROR).max(-1.0), (libm::tanh(high) + TANH_ERROR).min(1.0)]
}

/// Bounds on the sums of the second of two layers.
fn through(
    rnn: &Rnn,
    [first, second]: &[Layer; 2],
    input: &[Interval],
    symbol: u32,
) -> Vec<Interval> {
    let hidden: Vec<Interval> = sums(rnn, first, input, symbol).map(squashed).collect();
    sums(rnn, second, &hidden, 0).collect()
}

fn always_gives(rnn: &Rnn, class: u32, input: &[Interval], symbol: u32) -> bool {
    match through(rnn, &rnn.output_map, input, symbol)[..] {
        [[low, high]] => {
            if wanted(class, 0, 1) > 0.0 {
                low > 0.0
            } else {
                high < 0.0
            }
        }
        ref units => units
            .iter()
            .enumerate()
            .all(|(unit, other)| unit == class as usize || other[1] < units[class as usize][0]),
    }
}

struct Region {
    state: u32,
    bounds: Vec<Interval>,
    queued: bool,
}

pub(super) fn proves(rnn: &Rnn, machine: &Machine) -> bool {
    let pattern = |bounds: &[Interval]| {
        signs(&bounds.iter().map(|[low, high]| (low + high) as f32).collect::<Vec<_>>())
    };
    let start: Vec<Interval> =
        scalars(&rnn.weights[..rnn.width()]).iter().map(|&sum| squashed([sum.into(); 2])).collect();
    let mut numbers = HashMap::<_, _>::from_iter([((0, pattern(&start)), 0)]);
    let mut regions = vec![Region { state: 0, bounds: start, queued: true }];
    let mut queue = VecDeque::from([0]);
    for _ in 0..machine.states * BOXES_PER_STATE * STEPS_PER_BOX {
        let Some(number) = queue.pop_front() else { return true };
        regions[number].queued = false;
        let (state, bounds) = (regions[number].state, regions[number].bounds.clone());
        if regions.len() > machine.states * BOXES_PER_STATE
            || (machine.form == Form::Moore
                && !always_gives(rnn, machine.outputs[state as usize], &bounds, 0))
        {
            return false;
        }
        for symbol in 0..machine.symbols as u32 {
            let (next, output) = machine.step(state, symbol);
            if machine.form == Form::Mealy && !always_gives(rnn, output, &bounds, symbol) {
                return false;
            }
            let reached: Vec<Interval> =
                through(rnn, &rnn.state_map, &bounds, symbol).into_iter().map(squashed).collect();
            let number = *numbers.entry((next, pattern(&reached))).or_insert(regions.len());
            if number == regions.len() {
                regions.push(Region {
                    state: next,
                    bounds: vec![[1.0, -1.0]; reached.len()],
                    queued: false,
                });
            }
            if grow(&mut regions[number].bounds, &reached)
                && !std::mem::replace(&mut regions[number].queued, true)
            {
                queue.push_back(number);
            }
        }
    }
    false
}

/// Makes the box hold `reached`, and says whether it did not before.
fn grow(bounds: &mut [Interval], reached: &[Interval]) -> bool {
    let mut grew = false;
    for ([low, high], &[least, most]) in bounds.iter_mut().zip(reached) {
        if least < *low {
            (*low, grew) = ((least - WIDENING).max(-1.0), true);
        }
        if most > *high {
            (*high, grew) = ((most + WIDENING).min(1.0), true);
        }
    }
    grew
}
