//! The tighter proof: for each reachable set of states, a few vectors such that every state that
//! the network can be in there lies within one of them. Units may drift as long as y does not.

use super::{BUDGET, Cursor, Recurrent, Rounding, SecondOrder, Side, step_cost};
use crate::verify::induction::{self, Admission, Invariant};
use crate::{State, Symbol, Transducer};

/// Two bounds that one could replace at a loss below this are merged even if there is room.
const NEGLIGIBLE_LOSS: f64 = 2e-4;

pub(super) fn proves(network: &SecondOrder, sets: &Transducer, most_per_set: usize) -> bool {
    Side::BOTH.into_iter().all(|side| {
        let (cursor, by_set) = (Cursor::new(network), vec![Vec::new(); sets.size()]);
        let mut bounds = SideBounds { network, cursor, side, most_per_set, by_set, work: 0 };
        induction::proves(&mut bounds, sets, BUDGET as u64)
    })
}

/// A region is all that lies below one vector, or on the other side all above it. Each side
/// answers for one verdict.
struct SideBounds<'n> {
    network: &'n SecondOrder,
    cursor: Cursor<'n>,
    side: Side,
    most_per_set: usize,
    by_set: Vec<Vec<Vec<f64>>>,
    work: usize,
}

impl SideBounds<'_> {
    fn gives(&self, output: Symbol) -> bool {
        let is_at_stake = output == Symbol::of_verdict(self.side == Side::Lower);
        !is_at_stake || Rounding::of(self.network).decides(self.side, self.cursor.output())
    }
}

impl Invariant for SideBounds<'_> {
    type Set = Vec<f64>;

    fn start(&mut self, output: Option<Symbol>) -> Option<Vec<f64>> {
        self.gives(output?).then(|| self.cursor.state().to_vec())
    }

    fn image(&mut self, bound: &Vec<f64>, symbol: Symbol, output: Symbol) -> Option<Vec<f64>> {
        self.cursor.set_state(bound);
        self.cursor.step(&[symbol]);
        self.work += step_cost(self.network);
        let (rounding, side) = (Rounding::of(self.network), self.side);
        self.gives(output)
            .then(|| self.cursor.state().iter().map(|&value| rounding.safe(side, value)).collect())
    }

    fn admit(&mut self, set: State, reached: Vec<f64>) -> Admission<Vec<f64>> {
        self.work += self.by_set[set].len() * self.network.units() / 4;
        match cover(&mut self.by_set[set], &reached, self.most_per_set, self.side) {
            Some(slot) => Admission::Grown(set.index() * self.most_per_set + slot),
            None => Admission::Held,
        }
    }

    fn region(&self, number: usize) -> Vec<f64> {
        self.by_set[number / self.most_per_set][number % self.most_per_set].clone()
    }

    fn work(&self) -> u64 {
        self.work as u64
    }
}

/// How far `a` reaches beyond `b` in any unit; at most 0 if `b` bounds it.
pub(super) fn excess(side: Side, a: &[f64], b: &[f64]) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| side.sign() * (a - b))
        .fold(0.0, |most, excess| if excess > most { excess } else { most })
}

/// Makes one of the bounds hold `reached`, and returns the one that had to grow or be added.
fn cover(bounds: &mut Vec<Vec<f64>>, reached: &[f64], most: usize, side: Side) -> Option<usize> {
    let mut closest = (f64::INFINITY, 0);
    for (slot, bound) in bounds.iter().enumerate() {
        let beyond = excess(side, reached, bound);
        if beyond <= 0.0 {
            return None;
        }
        let loss = beyond.min(excess(side, bound, reached));
        if loss < closest.0 {
            closest = (loss, slot);
        }
    }
    if closest.0 > NEGLIGIBLE_LOSS && bounds.len() < most {
        bounds.push(reached.iter().map(|&value| Rounding::widened(side, value)).collect());
        return Some(bounds.len() - 1);
    }
    for (bound, &value) in bounds[closest.1].iter_mut().zip(reached) {
        if side.sign() * (value - *bound) > 0.0 {
            *bound = Rounding::widened(side, value);
        }
    }
    Some(closest.1)
}
