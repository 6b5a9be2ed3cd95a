//! A count of operations, so that a search ends at the same point on every machine.
//!
//! What a step spends is an estimate: a constant for its fixed work, such as allocating, and a term
//! for each loop. No answer's soundness rests on these numbers, but changing one moves the point at
//! which a search stops, and so can change its result.

/// The bits that one operation on a bit set handles. It is the same where words have 32 bits.
pub(super) const WORD_BITS: usize = 64;

/// A fraction of the operations that are left.
#[derive(Clone, Copy)]
pub(super) struct Share {
    divisor: u64,
}

impl Share {
    pub const fn one_in(divisor: u64) -> Share {
        Share { divisor }
    }
}

/// The operations that a piece of work may still use. One is about a machine word read or written.
pub(super) struct Budget {
    left: u64,
}

/// The work stopped before it had an answer.
#[derive(Debug)]
pub(super) struct OutOfBudget;

pub(super) type Budgeted<T> = Result<T, OutOfBudget>;

impl Budget {
    pub fn new(operations: u64) -> Budget {
        Budget { left: operations }
    }

    #[inline]
    pub fn spend(&mut self, operations: usize) -> Budgeted<()> {
        self.left = self.left.saturating_sub(operations as u64);
        if self.left == 0 { Err(OutOfBudget) } else { Ok(()) }
    }

    /// Ends work that holds this many bytes, as a large budget could otherwise fill the memory.
    pub fn check_memory(&self, bytes: usize) -> Budgeted<()> {
        const MOST_BYTES: usize = 128 << 20;
        if bytes > MOST_BYTES { Err(OutOfBudget) } else { Ok(()) }
    }

    /// Sets a share aside for later.
    pub fn split_off(&mut self, share: Share) -> Budget {
        let part = Budget::new(self.left / share.divisor);
        self.left -= part.left;
        part
    }

    /// Does some work with a share of what is left. What it does not use stays.
    pub fn with_share<T>(&mut self, share: Share, work: impl FnOnce(&mut Budget) -> T) -> T {
        self.with_at_most(self.left / share.divisor, work)
    }

    /// The same with a number of operations.
    pub fn with_at_most<T>(&mut self, operations: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut part = Budget::new(self.left.min(operations));
        self.left -= part.left;
        let result = work(&mut part);
        self.left += part.left;
        result
    }
}
