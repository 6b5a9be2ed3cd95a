//! Which size of network to try next. The machine's size is not known, so the sizes share the work.

use super::attempt::Plan;
use crate::learn::finish::Fit;
use crate::learn::trainer::Task;

/// A step of training takes time in the square of the units.
pub(in crate::learn) const MOST_UNITS: usize = 128;
/// A network learns best with somewhat more units than the machine has states.
const SIZES: [usize; 5] = [16, 32, 64, 96, MOST_UNITS];
/// Sizes up to this are tried however few the labels are.
const ALWAYS_TRIED: usize = SIZES[1];
/// A machine with exceptions may be a part of a much larger one, so it allows this many more units.
const UNITS_FOR_EXCEPTIONS: usize = 24;
/// A size's share of the work grows with its units up to this many.
const FULL_SHARE: usize = 64;
/// A size's first network is trained briefly, so that all sizes soon have a turn. Each later one
/// gets twice the cycles, up to a limit.
const FIRST_CYCLES: usize = 2;
const MOST_CYCLES: usize = 64;

struct Size {
    units: usize,
    work: u64,
    next_cycles: usize,
}

/// There is at least one.
pub(super) struct Sizes(Vec<Size>);

impl Sizes {
    pub fn new(task: &Task) -> Sizes {
        let useful = ALWAYS_TRIED.max(2 * task.samples.supported_states());
        let units = match task.units {
            Some(units) => vec![units],
            None => SIZES.into_iter().filter(|&units| units <= useful).collect(),
        };
        let size = |units| Size { units, work: 0, next_cycles: FIRST_CYCLES };
        Sizes(units.into_iter().map(size).collect())
    }

    pub fn work(&self) -> u64 {
        self.0.iter().map(|size| size.work).sum()
    }

    pub fn charge(&mut self, units: usize, work: u64) {
        if let Some(size) = self.0.iter_mut().find(|size| size.units == units) {
            size.work += work;
        }
    }

    /// A plan for the size that has had least of its share, among those that suit the best machine
    /// so far.
    pub fn next_plan(&mut self, best: Option<&Fit>, most_states: usize) -> Plan {
        let (least, most) = suitable_units(best).into_inner();
        let priority = |size: &Size| {
            let misfit = least.saturating_sub(size.units).max(size.units.saturating_sub(most));
            (misfit, size.work / size.units.min(FULL_SHARE) as u64)
        };
        let index = (0..self.0.len()).min_by_key(|&index| priority(&self.0[index])).unwrap_or(0);
        let size = &mut self.0[index];
        let cycles = size.next_cycles;
        size.next_cycles = MOST_CYCLES.min(2 * cycles);
        Plan { units: size.units, cycles, most_states }
    }
}

/// From a quarter more units than a convincing machine has states, to three times as many. Fewer
/// leave no room to learn in, and more are slow.
fn suitable_units(best: Option<&Fit>) -> std::ops::RangeInclusive<usize> {
    match best {
        Some(fit) if fit.score.is_convincing() => {
            let extra = if fit.errors == 0 { 0 } else { UNITS_FOR_EXCEPTIONS };
            5 * fit.size() / 4..=3 * fit.size() + extra
        }
        _ => 0..=MOST_UNITS,
    }
}
