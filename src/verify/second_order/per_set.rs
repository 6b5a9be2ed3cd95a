//! The tighter proof: for each reachable set of states, a few vectors such that every state that
//! the network can be in there lies within one of them. Units may drift as long as y does not.

use super::{BUDGET, Cursor, Recurrent, Rounding, Side, StateSets, Verifier, step_cost};
use crate::verify::induction::{self, Admission, Invariant};
use crate::{SecondOrder, State, Symbol};

/// A vector that one bound could take in at a loss below this is merged into it even if there is
/// room for another. Otherwise a slowly creeping unit would fill all the room with near copies.
const NEGLIGIBLE_LOSS: f64 = 2e-4;

/// A region that has grown this often is probably on a cycle that creeps towards a fixed point.
/// The cycle is looked for then, and again whenever the count has doubled.
const GROWTHS_OF_CREEPING: usize = 4;
/// Longer cycles are rare, and are left to the plain iteration.
const LONGEST_CYCLE: usize = 16;
/// Settling is slowest just above the least gain, where it takes a thousand steps or two.
const MOST_CYCLE_STEPS: usize = 4_000;
/// A cycle that moves no unit further than this has settled to within the widening.
const SETTLED: f64 = 1e-9;

pub(super) fn proves(
    verifier: &Verifier,
    network: &SecondOrder,
    side: Side,
    most_per_set: usize,
) -> bool {
    let Some(sets) = verifier.sets(network).filter(|sets| sets.dfa.is_complete()) else {
        return false;
    };
    let mut bounds = SetBounds {
        network,
        sets,
        cursor: Cursor::new(network),
        rounding: Rounding::of(network),
        side,
        most_per_set,
        by_set: vec![Vec::new(); sets.dfa.size()],
        regions: Vec::new(),
        reached: Vec::new(),
        work: 0,
    };
    let is_proved = induction::proves(&mut bounds, &sets.dfa, BUDGET as u64);
    verifier.spend(bounds.work);
    is_proved
}

/// All that lies below one vector, or on the lower side all above it.
struct Region {
    bounds: Vec<f64>,
    /// For each symbol, the region that last took in this one's image. It mostly will again.
    successors: Vec<Option<usize>>,
    /// The region and the symbol whose image last made this one grow.
    cause: Option<(usize, Symbol)>,
    growths: usize,
}

/// The set of hidden states that the induction is handed: a region, or its image. Only the latest
/// image exists, in [`SetBounds::reached`], as the induction admits each before it makes the next.
#[derive(Clone, Copy)]
enum Handle {
    Start,
    Region(usize),
    Image { region: usize, symbol: Symbol },
}

struct SetBounds<'n> {
    network: &'n SecondOrder,
    sets: &'n StateSets,
    cursor: Cursor<'n>,
    rounding: Rounding,
    side: Side,
    most_per_set: usize,
    /// The numbers of each set's regions.
    by_set: Vec<Vec<usize>>,
    regions: Vec<Region>,
    reached: Vec<f64>,
    work: usize,
}

impl SetBounds<'_> {
    /// Takes the cursor's state as `reached`, unless its output could be other than `output`.
    #[inline]
    fn take_state(&mut self, output: Symbol) -> Option<()> {
        let is_at_stake = output == Symbol::of_verdict(self.side == Side::Lower);
        if is_at_stake && !self.rounding.decides(self.side, self.cursor.output()) {
            return None;
        }
        let safe = |&value: &f64| self.rounding.safe(self.side, value);
        self.reached.clear();
        self.reached.extend(self.cursor.state().iter().map(safe));
        Some(())
    }

    /// The region that should take in `reached`, and how far that reaches beyond it. There is
    /// none if all would lose too much, and there is room for a new one.
    fn home(&mut self, set: State, likely: Option<usize>) -> Option<(usize, f64)> {
        // Growing the likely region is a loss if another holds the vector, so the bar is higher.
        if let Some(region) = likely {
            let excess = self.side.excess(&self.reached, &self.regions[region].bounds);
            if excess <= NEGLIGIBLE_LOSS / 10.0 {
                return Some((region, excess));
            }
        }
        self.work += self.by_set[set].len() * self.network.units() / 4;
        let mut best = None;
        let mut least_loss = f64::INFINITY;
        for &region in &self.by_set[set] {
            let bounds = &self.regions[region].bounds;
            let excess = self.side.excess(&self.reached, bounds);
            if excess == 0.0 {
                return Some((region, excess));
            }
            // Merging loses nothing if either vector bounds the other.
            let loss = excess.min(self.side.excess(bounds, &self.reached));
            if loss < least_loss {
                least_loss = loss;
                best = Some((region, excess));
            }
        }
        let has_room = self.by_set[set].len() < self.most_per_set;
        if least_loss > NEGLIGIBLE_LOSS && has_room { None } else { best }
    }

    fn add_region(&mut self, set: State) -> usize {
        // A region inside the new one need not take up room. It stays part of the invariant.
        let (regions, reached, side) = (&self.regions, &self.reached, self.side);
        self.by_set[set].retain(|&other| side.excess(&regions[other].bounds, reached) > 0.0);
        self.by_set[set].push(self.regions.len());
        self.regions.push(Region {
            bounds: self.reached.iter().map(|&value| self.side.widened(value)).collect(),
            successors: vec![None; self.network.weights().symbols],
            cause: None,
            growths: 0,
        });
        self.regions.len() - 1
    }

    fn grow(&mut self, region: usize) {
        self.regions[region].growths += 1;
        for (bound, &value) in self.regions[region].bounds.iter_mut().zip(&self.reached) {
            let widened = self.side.widened(value);
            *bound = if self.side.exceeds(value, *bound) { widened } else { *bound };
        }
    }

    /// The word along which a region's last growth goes back to the region itself.
    fn cycle_through(&self, region: usize) -> Option<Vec<Symbol>> {
        let mut cycle = Vec::new();
        let mut current = region;
        while cycle.len() < LONGEST_CYCLE {
            let (cause, symbol) = self.regions[current].cause?;
            cycle.insert(0, symbol);
            if cause == region {
                return Some(cycle);
            }
            current = cause;
        }
        None
    }

    /// Near the least gain a cycle takes hundreds of rounds to settle, and each round would send
    /// a small change through all regions. So the cycle is run by itself, and the region grows to
    /// where that ends. Any growth is sound, as the region is mapped again afterwards.
    fn accelerate(&mut self, region: usize) {
        let Some(cycle) = self.cycle_through(region) else { return };
        self.reached.copy_from_slice(&self.regions[region].bounds);
        for _ in 0..MOST_CYCLE_STEPS / cycle.len() {
            self.cursor.set_state(&self.reached);
            self.cursor.step(&cycle);
            self.work += cycle.len() * self.network.step_size();
            let state = self.cursor.state();
            if self.work > BUDGET || self.side.excess(state, &self.reached) < SETTLED {
                break;
            }
            self.side.extend(&mut self.reached, state);
        }
        self.grow(region);
    }
}

impl Invariant for SetBounds<'_> {
    type Set = Handle;

    fn start(&mut self, output: Option<Symbol>) -> Option<Handle> {
        self.take_state(output?)?;
        Some(Handle::Start)
    }

    fn image(&mut self, set: &Handle, symbol: Symbol, output: Symbol) -> Option<Handle> {
        let &Handle::Region(region) = set else { return None };
        self.cursor.set_state(&self.regions[region].bounds);
        self.cursor.step(&[symbol]);
        self.work += step_cost(self.network);
        self.take_state(output)?;
        Some(Handle::Image { region, symbol })
    }

    fn admit(&mut self, set: State, reached: Handle) -> Admission<Handle> {
        if self.side == Side::Upper {
            self.sets.saturate(set, &mut self.reached);
        }
        let likely = match reached {
            Handle::Image { region, symbol } => self.regions[region].successors[symbol],
            _ => None,
        };
        let (home, admission) = match self.home(set, likely) {
            Some((home, 0.0)) => (home, Admission::Held),
            Some((home, _)) => {
                self.grow(home);
                if let Handle::Image { region, symbol } = reached {
                    self.regions[home].cause = Some((region, symbol));
                }
                let growths = self.regions[home].growths;
                if growths >= GROWTHS_OF_CREEPING && growths.is_power_of_two() {
                    self.accelerate(home);
                }
                (home, Admission::Grown(home))
            }
            None => {
                let home = self.add_region(set);
                (home, Admission::Grown(home))
            }
        };
        if let Handle::Image { region, symbol } = reached {
            self.regions[region].successors[symbol] = Some(home);
        }
        admission
    }

    fn region(&self, number: usize) -> Handle {
        Handle::Region(number)
    }

    fn work(&self) -> u64 {
        self.work as u64
    }
}
