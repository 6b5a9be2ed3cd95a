//! A count of operations, so that a search ends at the same point on every machine.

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

    /// Sets one of `parts` equal parts aside for later.
    pub fn split_off(&mut self, parts: u64) -> Budget {
        let part = Budget::new(self.left / parts);
        self.left -= part.left;
        part
    }

    /// Does some work with one of `parts` equal parts of what is left. What it does not use stays.
    pub fn with_part<T>(&mut self, parts: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        self.with_at_most(self.left / parts, work)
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
