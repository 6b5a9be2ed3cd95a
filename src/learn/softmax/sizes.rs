//! Which size of network to try next. The machine's size is not known, so the sizes share the work.

use crate::learn::finish::Fit;
use crate::learn::trainer::Task;

pub(in crate::learn) const MOST_UNITS: usize = 128;
/// A network learns best with somewhat more units than the machine has states.
const SIZES: [usize; 5] = [16, 32, 64, 96, MOST_UNITS];
/// A size's share of the work grows with its units up to this many.
const FULL_SHARE: usize = 64;
/// A size's first network is trained briefly, so that all sizes soon have a turn. Each later one gets
/// twice the cycles, up to the second number.
const CYCLES: [usize; 2] = [2, 64];

struct Size {
    units: usize,
    work: u64,
    next_cycles: usize,
}

pub(super) struct Sizes(Vec<Size>);

impl Sizes {
    pub fn new(task: &Task) -> Sizes {
        let useful = SIZES[1].max(2 * task.samples.supported_states());
        let units = match task.units {
            Some(units) => vec![units],
            None => SIZES.into_iter().filter(|&units| units <= useful).collect(),
        };
        Sizes(
            units
                .into_iter()
                .map(|units| Size { units, work: 0, next_cycles: CYCLES[0] })
                .collect(),
        )
    }

    pub fn work(&self) -> u64 {
        self.0.iter().map(|size| size.work).sum()
    }

    pub fn charge(&mut self, units: usize, work: u64) {
        if let Some(size) = self.0.iter_mut().find(|size| size.units == units) {
            size.work += work;
        }
    }

    /// The units and cycles of the size that has had least of its share, among those that suit the best
    /// machine so far.
    pub fn next(&mut self, best: Option<&Fit>) -> (usize, usize) {
        let (least, most) = match best.filter(|fit| fit.score.is_convincing()) {
            Some(fit) if fit.errors == 0 => (5 * fit.size() / 4, 3 * fit.size()),
            // A machine with exceptions may be a part of a much larger one.
            Some(fit) => (5 * fit.size() / 4, 3 * fit.size() + 24),
            None => (0, MOST_UNITS),
        };
        let place = |size: &Size| {
            let misfit = least.saturating_sub(size.units).max(size.units.saturating_sub(most));
            (misfit, size.work / size.units.min(FULL_SHARE) as u64)
        };
        let index = (0..self.0.len()).min_by_key(|&index| place(&self.0[index])).unwrap_or(0);
        let size = &mut self.0[index];
        let cycles = size.next_cycles;
        size.next_cycles = CYCLES[1].min(2 * cycles);
        (size.units, cycles)
    }
}
