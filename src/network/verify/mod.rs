//! Whether a network is right on words of every length. `docs/mathematics.md` has the argument.
//!
//! No weight is negative, so a step is monotone: a state that is higher in every unit stays so.
//! Upper and lower bounds can therefore be stepped like states, each by itself.

#[cfg(feature = "full")]
mod failure;
mod gains;
mod per_set;
mod per_unit;
mod pump;
mod search;
mod set_graph;
mod witness;

#[cfg(feature = "full")]
pub use failure::Failure;
pub use gains::{GainMap, GainSample};

use super::run::Cursor;
use super::{Network, SIGMOID_ERROR};
use set_graph::SetGraph;
use std::cell::OnceCell;

/// What is known of a network on words of every length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It agrees with its automaton on every word, in exact arithmetic and as computed here.
    Proved,
    /// It misjudges this word.
    Refuted(Vec<u32>),
    /// Neither a proof nor a misjudged word was found within the budget.
    Unknown,
}

/// The unit updates that each stage may spend. Counting work, not time, keeps verdicts the same
/// on every machine.
const BUDGET: usize = 12_000_000;
/// Bounds kept for each set of states by the finest proof.
const FINE_BOUNDS: usize = 24;

/// What one step of a search counts against the budget. Bookkeeping outweighs a small network's arithmetic.
fn step_cost(network: &Network) -> usize {
    network.step_size() + 60
}

/// Which way a bound points.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Upper,
    Lower,
}

impl Side {
    const BOTH: [Side; 2] = [Side::Upper, Side::Lower];

    /// Multiplying by this makes "further out" mean "larger" on both sides.
    fn sign(self) -> f64 {
        if self == Side::Upper { 1.0 } else { -1.0 }
    }
}

/// How far a computed bound must move outwards to be a true one.
#[derive(Clone, Copy)]
struct Rounding {
    /// Covers the sum that the bound will next be part of.
    relative: f64,
}

impl Rounding {
    fn of(network: &Network) -> Rounding {
        Rounding { relative: (network.chi() + 4) as f64 * 2.0 * f64::EPSILON }
    }

    /// The sigmoid's error counts twice: once in the bound, and once in the value that it bounds.
    #[inline]
    fn safe(self, side: Side, value: f64) -> f64 {
        (value + side.sign() * (value * self.relative + 2.0 * SIGMOID_ERROR)).clamp(0.0, 1.0)
    }

    /// A little further out, so that growing bounds come to rest after finitely many steps.
    #[inline]
    fn widened(side: Side, value: f64) -> f64 {
        (value + side.sign() * (value * 2e-7 + 1e-12)).clamp(0.0, 1.0)
    }

    /// Whether a computed bound on y gives the verdict that this side answers for.
    fn decides(self, side: Side, output: f64) -> bool {
        side.sign() * self.safe(side, output) < side.sign() * 0.5
    }
}

impl Network {
    /// Proves the network right at its gain, or finds a word that it misjudges.
    pub fn verify(&self) -> Verdict {
        Verifier::default().verify(self)
    }
}

/// Keeps what networks of the same weights can share.
#[derive(Default)]
struct Verifier {
    sets: OnceCell<SetGraph>,
}

impl Verifier {
    fn sets(&self, network: &Network) -> &SetGraph {
        self.sets.get_or_init(|| SetGraph::new(network))
    }

    fn proves_quickly(&self, network: &Network) -> bool {
        decides_empty_word(network)
            && (per_unit::proves(network) || per_set::proves(network, self.sets(network), 1))
    }

    fn proves_finely(&self, network: &Network) -> bool {
        network.chi() > 1
            && decides_empty_word(network)
            && per_set::proves(network, self.sets(network), FINE_BOUNDS)
    }

    fn proves(&self, network: &Network) -> bool {
        self.proves_quickly(network) || self.proves_finely(network)
    }

    fn verify(&self, network: &Network) -> Verdict {
        if self.proves_quickly(network) {
            return Verdict::Proved;
        }
        // With one input, a unit keeps that input's side of ½ exactly; only rounding could lose it.
        if network.chi() <= 1 {
            return Verdict::Unknown;
        }
        let sets = self.sets(network);
        let mut word = search::misjudged_word(network, sets, 0);
        if word.is_none() && self.proves_finely(network) {
            return Verdict::Proved;
        }
        word = word
            .or_else(|| pump::misjudged_word(network, sets))
            .or_else(|| search::misjudged_word(network, sets, FINE_BOUNDS));
        word.map_or(Verdict::Unknown, |word| Verdict::Refuted(witness::shortened(network, word)))
    }
}

fn decides_empty_word(network: &Network) -> bool {
    let nfa = &network.automaton().nfa;
    let side = if nfa.accepts_any(&nfa.start) { Side::Lower } else { Side::Upper };
    Rounding::of(network).decides(side, Cursor::new(network).output())
}
