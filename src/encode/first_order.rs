//! An automaton as a stock Elman, GRU or LSTM network. `docs/mathematics.md` derives the weights.

use crate::automaton::Signature;
use crate::network::Kind;
use crate::network::first_order::{Cause, Entry, FirstOrder, Wiring};
use crate::network::second_order::bounds::default_gain;
use crate::network::second_order::check_gain;
use crate::network::stock::{Cell, Inputs, Layer, Linear, Matrix, Stock, Weights};
use crate::{Activation, Architecture, Automaton, Error, Network, Result, Sigmoid, State, limits};
use std::sync::Arc;

/// The clock's sums. It has nothing to learn, so it may as well be exact.
const CLOCK_SUM: f32 = 20.0;
/// Gate biases are tried in steps of this size, up to so many steps.
const BIAS_STEP: f64 = 0.25;
const BIAS_STEPS: usize = 64;
/// Rounding grows with the fan-in, and a gain that cannot be proved is raised by this factor.
const GAIN_STEP: f64 = 1.25;
const GAIN_STEPS: usize = 8;
/// A gated cell takes the gain of a fan-in this many times as wide. That leaves most of the room
/// for leaks to the gates.
const GATED_FAN_IN_FACTOR: usize = 4;

impl Automaton {
    /// The network of this automaton in any of [`Architecture::ENCODINGS`]. Without a gain it is
    /// proved right on words of every length. Gates get the smallest biases that can be proved,
    /// so that gradients still flow through them.
    pub fn encode_as(&self, architecture: Architecture, gain: Option<f64>) -> Result<Network> {
        let Some(cell) = cell_of(architecture)? else {
            return Ok(self.encode(gain, Sigmoid::Logistic)?.into());
        };
        self.check_start()?;
        if let Some(gain) = gain {
            check_gain(gain)?;
        }
        let wiring = wiring(self.without_empty_moves()?)?;
        let proved = proved_network(&wiring, cell)?;
        let network = match gain {
            Some(gain) => network(&wiring, cell, gain, proved.gate_bias.unwrap_or(0.0)),
            None => proved,
        };
        Ok(Kind::FirstOrder(Arc::new(network)).into())
    }

    /// How large the network would be, whether or not that is within the limits.
    pub fn network_size(&self, architecture: Architecture) -> Result<Size> {
        let automaton = self.without_empty_moves()?;
        let symbols = automaton.alphabet.len() as u64;
        let Some(cell) = cell_of(architecture)? else {
            let states = automaton.names.len() as u64;
            return Ok(Size { units: states + 1, weights: (states + 1) * (states * symbols + 1) });
        };
        // The extra hidden unit is the clock.
        let hidden = entries(&automaton).len() as u64 + 1;
        // Each sum has a bias on the input side, and another on the recurrent side.
        let layer_weights = cell.gates() as u64 * hidden * (symbols + hidden + 2);
        let head_weights = hidden + 1;
        Ok(Size { units: hidden + 1, weights: layer_weights + head_weights })
    }
}

/// The size of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NetworkSize"))]
pub struct Size {
    /// The hidden units and the output unit.
    pub units: u64,
    /// Its weights and biases, zeros included.
    pub weights: u64,
}

/// `None` for the second-order network.
fn cell_of(architecture: Architecture) -> Result<Option<Cell>> {
    match architecture {
        Architecture::SecondOrder => Ok(None),
        Architecture::Rnn => Ok(Some(Cell::Elman(Activation::Tanh))),
        Architecture::Gru => Ok(Some(Cell::Gru { resets_first: false })),
        Architecture::Lstm => Ok(Some(Cell::Lstm)),
        Architecture::WonPark | Architecture::Softmax => {
            Err(Error::unsupported("A Won–Park network is trained, and not encoded."))
        }
    }
}

/// Each pair of a state and a symbol that some move enters it on, sorted. Each gets a unit.
fn entries(automaton: &Automaton) -> Vec<Entry> {
    let mut entries: Vec<Entry> =
        automaton.moves().iter().map(|m| Entry { state: m.to, symbol: m.symbol }).collect();
    entries.sort_unstable();
    entries.dedup();
    entries
}

/// Which units turn which on, for an automaton without empty moves.
fn wiring(automaton: Automaton) -> Result<Wiring> {
    let nfa = &automaton.nfa;
    let entries = entries(&automaton);
    limits::LAYER_UNITS.check(entries.len() + 1)?;
    limits::NETWORK_INPUTS.check(automaton.alphabet.len())?;
    if automaton.alphabet.len() == 0 {
        return Err(Error::invalid(
            "This automaton reads no symbols, and a stock network needs at least one input.",
        ));
    }
    let mut causes = vec![Cause::default(); entries.len() + 1];
    // Has a unit listen to all the units of a state.
    let mut connect = |unit: usize, state: State| {
        let first = entries.partition_point(|entry| entry.state < state);
        let count = entries[first..].partition_point(|entry| entry.state == state);
        causes[unit].sources.extend(first..first + count);
        causes[unit].at_start |= automaton.is_start(state);
    };
    for m in nfa.moves() {
        let entered = Entry { state: m.to, symbol: m.symbol };
        connect(entries.partition_point(|&entry| entry < entered), m.from);
    }
    let output_unit = entries.len();
    for state in nfa.states().filter(|&state| nfa.accepting[state]) {
        connect(output_unit, state);
    }
    Ok(Wiring { automaton, entries, causes })
}

/// The network with the first gain that can be proved, and the smallest gate biases for that gain.
fn proved_network(wiring: &Wiring, cell: Cell) -> Result<FirstOrder> {
    let fan_in = wiring.causes.iter().map(|cause| cause.sources.len()).max().unwrap_or(0);
    let is_gated = cell.gates() > 1;
    let allowed_fan_in = if is_gated { GATED_FAN_IN_FACTOR * fan_in.max(2) } else { fan_in };
    let mut gain = default_gain(allowed_fan_in, Sigmoid::Logistic);
    for _ in 0..GAIN_STEPS {
        let with_bias = |steps: usize| network(wiring, cell, gain, steps as f64 * BIAS_STEP);
        if with_bias(BIAS_STEPS).is_proved_unit_by_unit() {
            if !is_gated {
                return Ok(with_bias(0));
            }
            // A binary search, as a larger bias only leaks less.
            let steps: Vec<usize> = (0..BIAS_STEPS).collect();
            let fewest = steps.partition_point(|&steps| !with_bias(steps).is_proved_unit_by_unit());
            return Ok(with_bias(fewest));
        }
        // Gains are shown with two decimals.
        gain = (gain * GAIN_STEP * 100.0).round() / 100.0;
    }
    Err(Error::unsupported(format!(
        "A unit would add up {fan_in} others, which is too many to prove right in f32. Encode \
         a smaller automaton, or use the second-order network."
    )))
}

/// The h of a unit that is fully on, and of the clock.
#[derive(Clone, Copy)]
struct OnValues {
    full: f64,
    clock: f64,
}

/// What one of a cell's gates does in the encoding.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Open,
    Shut,
    /// It is the sum that does the work.
    Threshold,
}

/// The roles of a cell's gates, in PyTorch's order.
fn roles(cell: Cell) -> &'static [Role] {
    match cell {
        Cell::Elman(_) => &[Role::Threshold],
        // Reset, update and new.
        Cell::Gru { .. } => &[Role::Open, Role::Shut, Role::Threshold],
        // Input, forget, cell and output.
        Cell::Lstm => &[Role::Open, Role::Shut, Role::Threshold, Role::Open],
    }
}

/// Writes the weights from h into `row`, and returns the bias, that give `scale` × (Σx − ½), where
/// x = (h/full + 1)/2. At the first step every h is 0 and the bias stands for the start states.
/// Later the clock, which is the last unit, cancels it.
fn threshold(cause: &Cause, scale: f64, on: OnValues, row: &mut [f32]) -> f32 {
    let at_start = if cause.at_start { 1.0 } else { 0.0 };
    for &source in &cause.sources {
        row[source] = (scale / (2.0 * on.full)) as f32;
    }
    row[row.len() - 1] = (scale * (cause.sources.len() as f64 / 2.0 - at_start) / on.clock) as f32;
    (scale * (at_start - 0.5)) as f32
}

fn network(wiring: &Wiring, cell: Cell, gain: f64, gate_bias: f64) -> FirstOrder {
    let units = wiring.entries.len() + 1;
    let clock = units - 1;
    let alphabet = &wiring.automaton.alphabet;
    let gates = roles(cell);
    let open = Sigmoid::Logistic.value(gate_bias);
    let on = match cell {
        Cell::Elman(_) | Cell::Gru { .. } => OnValues { full: 1.0, clock: 1.0 },
        Cell::Lstm => OnValues { full: open * libm::tanh(1.0), clock: libm::tanh(1.0) },
    };
    // A GRU's sum sees h only through the reset gate.
    let seen = match cell {
        Cell::Gru { .. } => OnValues { full: on.full * open, clock: on.clock * open },
        Cell::Elman(_) | Cell::Lstm => on,
    };
    let mut input = Linear::without_bias(Matrix::zeros(gates.len() * units, alphabet.len()));
    let mut recurrent = Linear::without_bias(Matrix::zeros(gates.len() * units, units));
    for (gate, &role) in gates.iter().enumerate() {
        for (unit, (entry, cause)) in wiring.entries.iter().zip(&wiring.causes).enumerate() {
            let row = gate * units + unit;
            match role {
                Role::Open => input.bias[row] = gate_bias as f32,
                Role::Shut => input.bias[row] = -gate_bias as f32,
                Role::Threshold => {
                    // tanh(z/2) is the logistic of z, stretched to run from −1 to 1.
                    let scale = gain / 2.0;
                    input.bias[row] = threshold(cause, scale, seen, recurrent.weights.row_mut(row));
                    let inhibitions = input.weights.row_mut(row);
                    inhibitions.fill((-scale * (cause.sources.len() + 1) as f64) as f32);
                    inhibitions[entry.symbol] = 0.0;
                }
            }
        }
        input.bias[gate * units + clock] = if role == Role::Shut { -CLOCK_SUM } else { CLOCK_SUM };
    }
    let mut head = Linear::without_bias(Matrix::zeros(1, units));
    let acceptance = &wiring.causes[wiring.entries.len()];
    head.bias[0] = threshold(acceptance, gain, on, head.weights.row_mut(0));

    let layers = vec![Layer::new(cell, input, recurrent)];
    let weights =
        Weights { embedding: None, layers, head: vec![head], head_activation: Activation::Relu };
    let inputs = Inputs {
        names: alphabet.symbols().to_vec(),
        rows: (0..alphabet.len()).collect(),
        start: None,
    };
    FirstOrder {
        stock: Stock::new(Signature::of_acceptor(alphabet.clone()), weights, inputs),
        wiring: wiring.clone(),
        gain,
        gate_bias: (gates.len() > 1).then_some(gate_bias),
        full_value: on.full,
        clock_value: on.clock,
    }
}
