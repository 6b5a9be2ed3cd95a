//! Verdicts across gains: the least one that can be proved, and what happens below it.
//!
//! A word that is judged rightly at one gain is judged rightly at every higher one, so a proof
//! holds upwards and a counterexample downwards. `docs/mathematics.md` has the argument.

use super::{LARGEST_BUDGET, Proof, Side, VECTORS_PER_SET, Verifier, pump, search};
use crate::{SecondOrder, Symbol};
use serde::Serialize;

/// Gains are searched in steps of one over this, which is as finely as the page shows them.
const STEPS_PER_UNIT: f64 = 10_000.0;
/// The gains at which a counterexample is sought, which are enough for a smooth plot.
const SAMPLES: usize = 24;
/// Further gains, between the last sample that failed and the next.
const BISECTIONS: usize = 8;
/// Gains that are closer than this look the same on the plot.
const PLOT_RESOLUTION: f64 = 1e-3;
/// Once the proofs have spent this much, no further gain is tried; and likewise the searches.
/// With the stage that is under way then, each half ends within two seconds.
const MOST_WORK: u64 = 3 * LARGEST_BUDGET as u64;

/// The verdict at one gain below the least provable one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GainSample {
    /// The gain.
    pub gain: f64,
    /// The length of the misjudged word that was found.
    pub length: usize,
}

/// Where a network fails and where it is proved, over its gain.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GainMap {
    /// The least gain that was proved.
    pub smallest: f64,
    /// The gains that were refuted, in rising order.
    pub refuted: Vec<GainSample>,
}

impl SecondOrder {
    /// The least gain, to four decimals, at which bisection finds a proof for these weights.
    /// On a very large network the budget may end the bisection early, at a gain that is proved.
    pub fn smallest_gain(&self) -> f64 {
        smallest_gain(&Verifier::default(), self, &mut |_, _| {})
    }

    /// Finds the least provable gain and refutes gains below it, ever closer to it.
    /// `progress` hears the share of the work that is done, and what has been found so far.
    pub fn gain_map(&self, progress: &mut dyn FnMut(f64, &GainMap)) -> GainMap {
        let verifier = Verifier::default();
        let smallest = smallest_gain(&verifier, self, &mut |share, smallest| {
            progress(0.5 * share, &GainMap { smallest, refuted: Vec::new() });
        });
        verifier.spent.set(0);
        let mut refuter = Refuter {
            verifier,
            network: self,
            map: GainMap { smallest, refuted: Vec::new() },
            prefers_pumping: false,
        };
        let mut refutes = |gain: f64, round: usize| {
            let is_refuted = refuter.refutes(gain);
            let share = (round + 1) as f64 / (SAMPLES + BISECTIONS) as f64;
            progress(0.5 + 0.5 * share, &refuter.map);
            is_refuted
        };

        // Failing words lengthen fastest just under the least gain, so the samples crowd there.
        let lowest = self.gain_range()[0].min(0.5 * smallest);
        let sample = |index: usize| {
            smallest - (smallest - lowest) * (1.0 - index as f64 / SAMPLES as f64).powi(3)
        };
        let mut last_refuted = None;
        for index in 0..SAMPLES {
            if refutes(sample(index), index) {
                last_refuted = Some(index);
            } else if last_refuted.is_some() {
                // Counterexamples only get rarer from here on, and a miss spends every budget.
                break;
            }
        }
        if let Some(last) = last_refuted {
            let mut fails = sample(last);
            let mut open = sample(last + 1);
            for round in SAMPLES..SAMPLES + BISECTIONS {
                if open - fails <= PLOT_RESOLUTION {
                    break;
                }
                let middle = 0.5 * (fails + open);
                if refutes(middle, round) {
                    fails = middle;
                } else {
                    open = middle;
                }
            }
        }
        refuter.map
    }
}

/// What the last proof that succeeded has cost, and the last that failed.
#[derive(Default)]
struct Costs {
    success: u64,
    failure: u64,
}

impl Costs {
    /// How far up the open range the next gain should lie. A success mostly costs ten times as
    /// much as a failure, and then it pays to make it rarer by trying nearer the lower end. This
    /// is close to the share that gives the most information for the expected cost.
    fn share(&self) -> f64 {
        let failure = self.failure as f64 + 1.0;
        let share = (0.5 * failure / (failure + self.success as f64)).sqrt();
        share.clamp(0.1, 0.5)
    }
}

/// `progress` hears the share of the work that is done, and the least gain proved so far.
fn smallest_gain(
    verifier: &Verifier,
    network: &SecondOrder,
    progress: &mut dyn FnMut(f64, f64),
) -> f64 {
    // Both ends count steps. The default gain holds by the paper's theorem.
    let mut fails = 0.0;
    let mut holds = (network.default_gain() * STEPS_PER_UNIT).round();
    let rounds = libm::log2(holds);
    // A proof that was too coarse at a gain that holds will be so at the lower ones that follow.
    let mut coarsest = Proof::Bands;
    let mut costs = Costs::default();
    while holds - fails > 1.0 && verifier.spent.get() < MOST_WORK {
        let middle = fails + (costs.share() * (holds - fails)).floor().max(1.0);
        let spent_before = verifier.spent.get();
        let network = network.at(middle / STEPS_PER_UNIT);
        let first_proof = |side: Side, coarsest: Proof| {
            let mut proofs = Proof::ALL.into_iter().filter(|&proof| proof >= coarsest);
            proofs.find(|&proof| verifier.proves(&network, side, proof))
        };
        match first_proof(Side::Upper, coarsest) {
            Some(proof) if first_proof(Side::Lower, Proof::Bands).is_some() => {
                holds = middle;
                coarsest = proof;
                costs.success = verifier.spent.get() - spent_before;
            }
            _ => {
                fails = middle;
                costs.failure = verifier.spent.get() - spent_before;
            }
        }
        progress(1.0 - libm::log2(holds - fails) / rounds, holds / STEPS_PER_UNIT);
    }
    holds / STEPS_PER_UNIT
}

/// Looks for counterexamples at rising gains, and enters them in the map.
struct Refuter<'a> {
    verifier: Verifier,
    network: &'a SecondOrder,
    map: GainMap,
    /// Words only get longer as the gain rises. So once the breadth-first search has missed one
    /// that pumping found, it would spend its whole budget in vain at every later gain.
    prefers_pumping: bool,
}

impl Refuter<'_> {
    fn refutes(&mut self, gain: f64) -> bool {
        if self.verifier.spent.get() >= MOST_WORK {
            return false;
        }
        let gain = (gain * STEPS_PER_UNIT).floor().max(1.0) / STEPS_PER_UNIT;
        let network = self.network.at(gain);
        let Some(word) = self.misjudged_word(&network) else { return false };
        if self.map.refuted.last().is_none_or(|last| last.gain < gain) {
            let length = self.verifier.shortened(&network, word).len();
            self.map.refuted.push(GainSample { gain, length });
        }
        true
    }

    fn misjudged_word(&mut self, network: &SecondOrder) -> Option<Vec<Symbol>> {
        let verifier = &self.verifier;
        if !self.prefers_pumping
            && let Some(word) = search::misjudged_word(verifier, network, 0)
        {
            return Some(word);
        }
        if let Some(word) = pump::misjudged_word(verifier, network) {
            self.prefers_pumping = true;
            return Some(word);
        }
        self.prefers_pumping = false;
        search::misjudged_word(verifier, network, VECTORS_PER_SET)
    }
}
