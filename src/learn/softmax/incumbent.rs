//! The best machine so far, and whether to believe that there is no better one.

use crate::Transducer;
use crate::learn::finish::{Assessment, Evidence, Fit};
use crate::network::softmax::Softmax;
use std::sync::Arc;

/// Labels are not called wrong on the word of one network before this many multiplications, about 3
/// s.
const WORK_BEFORE_BLAMING: u64 = 20_000_000_000;

/// A machine has lasted once this many more networks have not beaten it, and more again for each
/// confirmation that it should have. More would miss fewer machines, and make every run longer.
const RESTARTS_TO_LAST: usize = 2;
const RESTARTS_PER_CONFIRMATION: usize = 2;

/// How far a search has come.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub restart: usize,
    pub work: u64,
}

pub(super) struct Incumbent {
    pub machine: Transducer,
    pub fit: Fit,
    /// The network that it came from, before rounding; if it was merged, the one that did best.
    pub network: Arc<Softmax>,
    pub merged: bool,
    assessment: Assessment,
    found_at: Moment,
    /// Other networks, or merging, that came to the same score.
    confirmations: usize,
    /// The restart that last did, so that no network confirms itself.
    last_seen: usize,
}

impl Incumbent {
    pub fn new(
        fit: Fit,
        network: Arc<Softmax>,
        merged: bool,
        now: Moment,
        evidence: &Evidence,
    ) -> Incumbent {
        let machine = fit.table.machine(evidence);
        let assessment = Assessment::of(&fit, evidence);
        Incumbent {
            machine,
            fit,
            network,
            merged,
            assessment,
            found_at: now,
            confirmations: 0,
            last_seen: now.restart,
        }
    }

    /// Keeps the better of the two, and says whether they were equally good.
    pub fn challenge(&mut self, rival: Incumbent) -> bool {
        let is_equal = rival.fit.score == self.fit.score;
        if rival.fit.score < self.fit.score {
            *self = rival;
        } else if is_equal && self.merged {
            *self = Incumbent { confirmations: 1, ..rival };
        } else if is_equal && (rival.merged || rival.last_seen != self.last_seen) {
            self.confirmations += 1;
            self.last_seen = rival.last_seen;
        }
        is_equal
    }

    /// Whether enough other networks have come to the same machine.
    pub fn is_confirmed(&self) -> bool {
        self.fit.score.is_convincing() && self.confirmations >= self.wanted_confirmations()
    }

    /// Whether enough have found no better one.
    pub fn has_lasted(&self, now: Moment) -> bool {
        let least_work = if self.fit.errors > 0 { WORK_BEFORE_BLAMING } else { 0 };
        // The search goes on for at least as long again as it took to find the machine.
        let work = least_work.max(2 * self.found_at.work);
        let restarts = RESTARTS_TO_LAST + RESTARTS_PER_CONFIRMATION * self.wanted_confirmations();
        self.fit.score.is_convincing()
            && now.restart >= self.found_at.restart + restarts
            && now.work >= work
    }

    /// Several networks can overlook the same rare state, and take its labels for noise.
    fn wanted_confirmations(&self) -> usize {
        match self.assessment {
            // A network should have its chance at a merged machine.
            Assessment::Determined => usize::from(self.merged),
            // The less the examples vouch for a machine, the more networks have to.
            Assessment::Fits => 1,
            Assessment::Noise => 3,
            Assessment::Incomplete => 12,
        }
    }
}
