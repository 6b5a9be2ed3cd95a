//! The second-order encoding against its own automaton.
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
#[cfg(feature = "full")]
mod testing;

#[cfg(feature = "full")]
pub use failure::Failure;
pub use gains::{GainMap, GainSample};
#[cfg(feature = "full")]
pub use testing::Tested;

use super::{Verdict, shorten};
use crate::automaton::Walk;
use crate::network::Recurrent;
use crate::network::second_order::Cursor;
use crate::{Automaton, SIGMOID_ERROR, SecondOrder, Symbol, Transducer};
use std::cell::OnceCell;

/// The unit updates that each stage may spend. Counting work, not time, keeps verdicts the same
/// on every machine.
const BUDGET: usize = 12_000_000;
/// Bounds kept for each set of states by the finest proof.
const FINE_BOUNDS: usize = 24;

/// y must be this far on the wrong side, so that any other implementation finds it there too.
const MARGIN: f64 = 1e-9;

fn misjudges(output: f64, accepted: bool) -> bool {
    if accepted { output < 0.5 - MARGIN } else { output > 0.5 + MARGIN }
}

/// What one step of a search counts against the budget. Bookkeeping outweighs a small network's arithmetic.
fn step_cost(network: &SecondOrder) -> usize {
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
    fn of(network: &SecondOrder) -> Rounding {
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

impl SecondOrder {
    /// Proves the network right at its gain, or finds a word that it misjudges.
    pub fn verify(&self) -> Verdict {
        Verifier::default().verify(self)
    }
}

/// Keeps what networks of the same weights can share.
#[derive(Default)]
struct Verifier {
    sets: OnceCell<Option<Transducer>>,
}

impl Verifier {
    /// The sets of states that words lead to, as far as the budget allows.
    fn sets(&self, network: &SecondOrder) -> Option<&Transducer> {
        let determinize = || {
            let Automaton { nfa, alphabet, .. } = network.automaton();
            // A proof visits every set some tens of times, so more sets than this could not be used.
            let most = (BUDGET / 16 / (network.step_size() * alphabet.len().max(1))).max(1);
            let dfa = nfa.determinized(alphabet.len(), |set, _| set.index() < most).ok()?;
            Some(Transducer::of_dfa(Automaton::numbered(dfa, alphabet.clone())))
        };
        self.sets.get_or_init(determinize).as_ref()
    }

    fn proves_by_set(&self, network: &SecondOrder, most_per_set: usize) -> bool {
        self.sets(network).is_some_and(|sets| per_set::proves(network, sets, most_per_set))
    }

    fn proves_quickly(&self, network: &SecondOrder) -> bool {
        decides_empty_word(network) && (per_unit::proves(network) || self.proves_by_set(network, 1))
    }

    fn proves_finely(&self, network: &SecondOrder) -> bool {
        network.chi() > 1 && decides_empty_word(network) && self.proves_by_set(network, FINE_BOUNDS)
    }

    fn proves(&self, network: &SecondOrder) -> bool {
        self.proves_quickly(network) || self.proves_finely(network)
    }

    fn verify(&self, network: &SecondOrder) -> Verdict {
        if self.proves_quickly(network) {
            return Verdict::Proved;
        }
        // With one input, a unit keeps that input's side of ½ exactly; only rounding could lose it.
        let Some(sets) = self.sets(network).filter(|_| network.chi() > 1) else {
            return Verdict::Unknown;
        };
        let mut word = search::misjudged_word(network, sets, 0);
        if word.is_none() && self.proves_finely(network) {
            return Verdict::Proved;
        }
        word = word
            .or_else(|| pump::misjudged_word(network, sets))
            .or_else(|| search::misjudged_word(network, sets, FINE_BOUNDS));
        word.map_or(Verdict::Unknown, |word| Verdict::Refuted(shortened(network, word)))
    }
}

fn shortened(network: &SecondOrder, word: Vec<Symbol>) -> Vec<Symbol> {
    shorten::shortened(word, BUDGET / 8 / step_cost(network), &mut |word| {
        let (mut cursor, mut walk) = (Cursor::new(network), Walk::new(&network.automaton().nfa));
        let fails = |&symbol: &Symbol| {
            cursor.step(&[symbol]);
            walk.step(symbol);
            misjudges(cursor.output(), walk.accepts())
        };
        word.iter().position(fails).map(|index| index + 1)
    })
}

fn decides_empty_word(network: &SecondOrder) -> bool {
    let nfa = &network.automaton().nfa;
    let side = if nfa.accepts_any(&nfa.start) { Side::Lower } else { Side::Upper };
    Rounding::of(network).decides(side, Cursor::new(network).output())
}
