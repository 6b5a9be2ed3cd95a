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

impl Automaton {
    /// The network of this automaton in any of [`Architecture::ENCODINGS`]. Without a gain it is
    /// proved right on words of every length. Gates get the smallest biases that can be proved,
    /// so that gradients still flow through them.
    pub fn encode_as(&self, architecture: Architecture, gain: Option<f64>) -> Result<Network> {
        let Some(cell) = cell_of(architecture)? else {
            return Ok(self.encode(gain, Sigmoid::Logistic)?.into());
        };
        self.check_start()?;
        gain.map_or(Ok(()), check_gain)?;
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
        let hidden = entries(&automaton).len() as u64 + 1;
        Ok(Size {
            units: hidden + 1,
            weights: cell.gates() as u64 * hidden * (symbols + hidden + 2) + hidden + 1,
        })
    }
}

/// The size of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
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

fn entries(automaton: &Automaton) -> Vec<Entry> {
    let mut entries: Vec<Entry> =
        automaton.moves().iter().map(|m| Entry { state: m.to, symbol: m.symbol }).collect();
    entries.sort_unstable();
    entries.dedup();
    entries
}

fn wiring(automaton: Automaton) -> Result<Wiring> {
    let (nfa, entries) = (&automaton.nfa, entries(&automaton));
    limits::LAYER_UNITS.check(entries.len() + 1)?;
    limits::NETWORK_INPUTS.check(automaton.alphabet.len())?;
    if automaton.alphabet.len() == 0 {
        return Err(Error::invalid(
            "This automaton reads no symbols, and a stock network needs at least one input.",
        ));
    }
    let mut causes = vec![Cause::default(); entries.len() + 1];
    let mut add = |unit: usize, state: State| {
        let first = entries.partition_point(|entry| entry.state < state);
        let count = entries[first..].partition_point(|entry| entry.state == state);
        causes[unit].sources.extend(first..first + count);
        causes[unit].at_start |= automaton.is_start(state);
    };
    for m in nfa.moves() {
        add(
            entries.partition_point(|&entry| entry < Entry { state: m.to, symbol: m.symbol }),
            m.from,
        );
    }
    nfa.states().filter(|&state| nfa.accepting[state]).for_each(|state| add(entries.len(), state));
    Ok(Wiring { automaton, entries, causes })
}

fn proved_network(wiring: &Wiring, cell: Cell) -> Result<FirstOrder> {
    let fan_in = wiring.causes.iter().map(|cause| cause.sources.len()).max().unwrap_or(0);
    let is_gated = cell.gates() > 1;
    // With the gain of a wider fan-in, most of the room for leaks is left to the gates.
    let mut gain =
        default_gain(if is_gated { 4 * fan_in.max(2) } else { fan_in }, Sigmoid::Logistic);
    for _ in 0..GAIN_STEPS {
        let with_bias = |steps: usize| network(wiring, cell, gain, steps as f64 * BIAS_STEP);
        if with_bias(BIAS_STEPS).is_proved_unit_by_unit() {
            let steps: Vec<usize> = (0..if is_gated { BIAS_STEPS } else { 0 }).collect();
            return Ok(with_bias(
                steps.partition_point(|&steps| !with_bias(steps).is_proved_unit_by_unit()),
            ));
        }
        gain = (gain * GAIN_STEP * 100.0).round() / 100.0;
    }
    Err(Error::unsupported(format!(
        "A unit would add up {fan_in} others, which is too many to prove right in f32. Encode a smaller automaton, or use the second-order network."
    )))
}

/// The weights from h and the bias that give `scale` × (Σx − ½), where x = (h/full + 1)/2. At the
/// first step every h is 0 and the bias stands for the start states. Later the clock cancels it.
fn threshold(cause: &Cause, scale: f64, [full, clock]: [f64; 2], row: &mut [f32]) -> f32 {
    let at_start = f64::from(u8::from(cause.at_start));
    cause.sources.iter().for_each(|&source| row[source] = (scale / (2.0 * full)) as f32);
    row[row.len() - 1] = (scale * (cause.sources.len() as f64 / 2.0 - at_start) / clock) as f32;
    (scale * (at_start - 0.5)) as f32
}

fn network(wiring: &Wiring, cell: Cell, gain: f64, gate_bias: f64) -> FirstOrder {
    let (units, alphabet) = (wiring.entries.len() + 1, &wiring.automaton.alphabet);
    let open = Sigmoid::Logistic.value(gate_bias);
    // For each gate: 1 if it is open, −1 if it is shut, and 0 for the sum that does the work.
    // Then how much of h reaches that sum, and the h of a unit and of the clock that are fully on.
    let (gates, reach, on): (&[f32], f64, [f64; 2]) = match cell {
        Cell::Elman(_) => (&[0.0], 1.0, [1.0; 2]),
        Cell::Gru { .. } => (&[1.0, -1.0, 0.0], open, [1.0; 2]),
        Cell::Lstm => (&[1.0, -1.0, 0.0, 1.0], 1.0, [open * libm::tanh(1.0), libm::tanh(1.0)]),
    };
    let mut input = Linear::without_bias(Matrix::zeros(gates.len() * units, alphabet.len()));
    let mut recurrent = Linear::without_bias(Matrix::zeros(gates.len() * units, units));
    for (gate, &side) in gates.iter().enumerate() {
        for (unit, (entry, cause)) in wiring.entries.iter().zip(&wiring.causes).enumerate() {
            let row = gate * units + unit;
            if side != 0.0 {
                input.bias[row] = side * gate_bias as f32;
                continue;
            }
            // tanh(z/2) is the logistic of z, stretched to run from −1 to 1.
            input.bias[row] = threshold(
                cause,
                gain / 2.0,
                on.map(|on| on * reach),
                recurrent.weights.row_mut(row),
            );
            let inhibitions = input.weights.row_mut(row);
            inhibitions.fill((-gain / 2.0 * (cause.sources.len() + 1) as f64) as f32);
            inhibitions[entry.symbol] = 0.0;
        }
        input.bias[(gate + 1) * units - 1] = if side < 0.0 { -CLOCK_SUM } else { CLOCK_SUM };
    }
    let mut head = Linear::without_bias(Matrix::zeros(1, units));
    head.bias[0] = threshold(&wiring.causes[units - 1], gain, on, head.weights.row_mut(0));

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
        full_value: on[0],
        clock_value: on[1],
    }
}
