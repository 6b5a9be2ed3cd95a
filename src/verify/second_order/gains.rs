//! Verdicts across gains: the least one that can be proved, and what happens below it.
//!
//! A word that is judged rightly at one gain is judged rightly at every higher one, so a proof
//! holds upwards and a counterexample downwards. `docs/mathematics.md` has the argument.

use super::{SecondOrder, Verdict, Verifier};
use serde::Serialize;

/// Gains are searched in steps of one over this.
const STEPS_PER_UNIT: f64 = 10_000.0;
const SAMPLES: usize = 24;
const BISECTIONS: usize = 8;

/// The verdict at one gain below the least provable one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GainSample {
    /// The gain.
    pub gain: f64,
    /// The length of the misjudged word that was found.
    pub length: usize,
}

/// Where a network fails and where it is proved, over its gain.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GainMap {
    /// The least gain that was proved.
    pub smallest: f64,
    /// The gains that were refuted, in rising order.
    pub refuted: Vec<GainSample>,
}

impl SecondOrder {
    /// The least gain, to four decimals, at which bisection finds a proof for these weights.
    pub fn smallest_gain(&self) -> f64 {
        self.smallest_with(&Verifier::default(), &mut |_| {})
    }

    fn smallest_with(&self, verifier: &Verifier, progress: &mut dyn FnMut(f64)) -> f64 {
        // The default gain holds by the paper's theorem, so it needs no proof here.
        let (mut fails, mut holds) = (0.0, (self.default_gain() * STEPS_PER_UNIT).round());
        let rounds = libm::log2(holds);
        while holds - fails > 1.0 {
            let middle = (0.5 * (fails + holds)).floor();
            *(if verifier.proves(&self.at(middle / STEPS_PER_UNIT)) {
                &mut holds
            } else {
                &mut fails
            }) = middle;
            progress(1.0 - libm::log2(holds - fails) / rounds);
        }
        holds / STEPS_PER_UNIT
    }

    /// Finds the least provable gain and refutes gains below it, ever closer to it.
    /// `progress` hears the share of the work that is done.
    pub fn gain_map(&self, progress: &mut dyn FnMut(f64)) -> GainMap {
        let verifier = Verifier::default();
        let smallest = self.smallest_with(&verifier, &mut |share| progress(0.5 * share));
        let lowest = self.gain_range()[0].min(0.5 * smallest);
        let mut refuted = Vec::new();
        let mut refutes = |gain: f64, round: usize| {
            let gain = (gain * STEPS_PER_UNIT).floor().max(1.0) / STEPS_PER_UNIT;
            progress(0.5 + 0.5 * round as f64 / (SAMPLES + BISECTIONS) as f64);
            let Verdict::Refuted(word) = verifier.verify(&self.at(gain)) else { return false };
            if refuted.last().is_none_or(|last: &GainSample| last.gain < gain) {
                refuted.push(GainSample { gain, length: word.len() });
            }
            true
        };
        // Failing words lengthen fastest just under the least gain, so the samples crowd there.
        let sample = |index: usize| {
            smallest - (smallest - lowest) * (1.0 - index as f64 / SAMPLES as f64).powi(3)
        };
        if let Some(last) = (0..SAMPLES).filter(|&index| refutes(sample(index), index)).max() {
            let (mut fails, mut open) = (sample(last), sample(last + 1));
            for round in SAMPLES..SAMPLES + BISECTIONS {
                let middle = 0.5 * (fails + open);
                if open - fails > 1e-3 {
                    *(if refutes(middle, round) { &mut fails } else { &mut open }) = middle;
                }
            }
        }
        GainMap { smallest, refuted }
    }
}
