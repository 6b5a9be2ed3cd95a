//! The second-order encoding against its own automaton. `docs/mathematics.md` has the arguments.
//!
//! No weight is negative, so a step is monotone: a state that is higher in every unit stays so.
//! Upper and lower bounds can therefore be stepped like states, each by itself. Upper bounds show
//! that no word is wrongly accepted, and lower bounds that none is wrongly rejected. The second
//! cannot happen in exact arithmetic, so the searches look only for wrong acceptance.

mod bands;
#[cfg(feature = "full")]
mod failure;
mod gains;
mod per_set;
mod per_unit;
mod pump;
mod rounding;
mod search;
mod state_sets;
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
use crate::{SecondOrder, Symbol};
use rounding::{Rounding, Side};
use state_sets::StateSets;
use std::cell::{Cell, OnceCell};

/// The operations that each stage may spend, which take some tens of milliseconds. Counting work,
/// not time, keeps verdicts the same on every machine.
const BUDGET: usize = 12_000_000;
/// What a stage may spend on a network so large that [`BUDGET`] would buy only a few steps. It
/// takes a few tenths of a second, so all stages together end within two.
const LARGEST_BUDGET: usize = 100_000_000;
/// What a step costs a search beside its arithmetic, which for a small network is the lesser part.
const BOOKKEEPING: usize = 60;

/// y must be this far on the wrong side, so that any other implementation finds it there too.
const MARGIN: f64 = 1e-9;

fn misjudges(output: f64, accepted: bool) -> bool {
    if accepted { output < 0.5 - MARGIN } else { output > 0.5 + MARGIN }
}

/// What one step of a search counts against the budget.
fn step_cost(network: &SecondOrder) -> usize {
    network.step_size() + BOOKKEEPING
}

/// The budget of a stage that is of little use with fewer than `steps` steps of this cost.
fn budget_for(steps: usize, cost: usize) -> usize {
    steps.saturating_mul(cost).clamp(BUDGET, LARGEST_BUDGET)
}

/// A kind of invariant. Each is tighter than the one before, and costs more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Proof {
    /// One band for all units, as in the paper.
    Bands,
    /// One bound for each unit.
    PerUnit,
    /// One vector of bounds for each set of states.
    PerSet,
    /// Several vectors for each set of states.
    SeveralPerSet,
}

impl Proof {
    const QUICK: [Proof; 3] = [Proof::Bands, Proof::PerUnit, Proof::PerSet];
    const ALL: [Proof; 4] = [Proof::Bands, Proof::PerUnit, Proof::PerSet, Proof::SeveralPerSet];
}

/// The vectors kept for each set of states by the finest proof and the widest search. More would
/// prove slightly lower gains, but every step is compared with all of them.
const VECTORS_PER_SET: usize = 24;

impl SecondOrder {
    /// Proves the network right at its gain, or finds a word that it misjudges.
    pub fn verify(&self) -> Verdict {
        Verifier::default().verify(self)
    }
}

/// Keeps what networks of the same weights can share. It must not be given other weights.
#[derive(Default)]
struct Verifier {
    sets: OnceCell<Option<StateSets>>,
    /// The operations of all stages so far.
    spent: Cell<u64>,
}

impl Verifier {
    fn sets(&self, network: &SecondOrder) -> Option<&StateSets> {
        self.sets.get_or_init(|| StateSets::of(network)).as_ref()
    }

    fn spend(&self, work: usize) {
        self.spent.set(self.spent.get() + work as u64);
    }

    fn proves(&self, network: &SecondOrder, side: Side, proof: Proof) -> bool {
        if !decides_empty_word(network) {
            return false;
        }
        match proof {
            Proof::Bands => bands::proves(network, side),
            Proof::PerUnit => per_unit::proves(self, network, side),
            Proof::PerSet => per_set::proves(self, network, side, 1),
            // Without sums of several units, the extremes of each unit tell all.
            Proof::SeveralPerSet if network.chi() <= 1 => false,
            Proof::SeveralPerSet => per_set::proves(self, network, side, VECTORS_PER_SET),
        }
    }

    fn verify(&self, network: &SecondOrder) -> Verdict {
        let proves_quickly =
            |side| Proof::QUICK.iter().any(|&proof| self.proves(network, side, proof));
        let mut never_accepts_wrongly = proves_quickly(Side::Upper);
        if !never_accepts_wrongly {
            // A short counterexample is found sooner than the finest proof gives up.
            if let Some(word) = search::misjudged_word(self, network, 0) {
                return Verdict::Refuted(self.shortened(network, word));
            }
            never_accepts_wrongly = self.proves(network, Side::Upper, Proof::SeveralPerSet);
        }
        if never_accepts_wrongly {
            let is_proved =
                Proof::ALL.iter().any(|&proof| self.proves(network, Side::Lower, proof));
            return if is_proved { Verdict::Proved } else { Verdict::Unknown };
        }
        let word = pump::misjudged_word(self, network)
            .or_else(|| search::misjudged_word(self, network, VECTORS_PER_SET));
        match word {
            Some(word) => Verdict::Refuted(self.shortened(network, word)),
            None => Verdict::Unknown,
        }
    }

    fn shortened(&self, network: &SecondOrder, word: Vec<Symbol>) -> Vec<Symbol> {
        // The searches find short words already, so polishing them gets only a part of a budget.
        let most_steps = BUDGET / 8 / step_cost(network);
        shorten::shortened(word, most_steps, &mut |word| {
            self.spend(word.len() * step_cost(network));
            misjudged_prefix(network, word)
        })
    }
}

/// The length of the shortest prefix that the network misjudges.
fn misjudged_prefix(network: &SecondOrder, word: &[Symbol]) -> Option<usize> {
    let mut cursor = Cursor::new(network);
    let mut walk = Walk::new(&network.automaton().nfa);
    for (index, &symbol) in word.iter().enumerate() {
        cursor.step(&[symbol]);
        walk.step(symbol);
        if misjudges(cursor.output(), walk.accepts()) {
            return Some(index + 1);
        }
    }
    None
}

fn decides_empty_word(network: &SecondOrder) -> bool {
    let nfa = &network.automaton().nfa;
    let side = if nfa.accepts_any(&nfa.start) { Side::Lower } else { Side::Upper };
    Rounding::of(network).decides(side, Cursor::new(network).output())
}
