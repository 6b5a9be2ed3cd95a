//! The invariant for networks in general: for each state of the machine, a cover of boxes.
//!
//! A set joins the nearest box, or starts a new one if none is near. Boxes lose all ties between
//! units, so a set may first be followed for some symbols, as affine forms, until the network has
//! shrunk it.

use super::bounds::{AffineForm, Bounded, Interval, always_give, count_terms, with_named_errors};
use super::induction::{self, Admission, Invariant};
use crate::{State, Symbol, Transducer};

/// The numbers that the boxes, or the forms of one set, may take up.
const MOST_NUMBERS: usize = 4_000_000;
/// A bound that grows past this becomes infinite, as an LSTM's c may.
const LARGEST_BOUND: f64 = 1e3;
/// Widening: a box grows this many times by little more than it must, and then by leaps. Early
/// leaps would lose precision, and without any a box could creep outwards for ever.
const PATIENT_GROWTHS: u32 = 4;
const LEAP_PER_RADIUS: f64 = 1.25;
/// Every growth leaves this share of the radius to spare, up to a limit, so that bounds come to
/// rest.
const SLACK_PER_RADIUS: f64 = 0.02;
const MOST_SLACK: f64 = 2e-3;
/// The operations of bounding a weight and an activation, and of comparing a set with a box.
const WEIGHT_WORK: u64 = 16;
const ACTIVATION_WORK: u64 = 400;
const BOX_WORK: u64 = 40;
/// What each ε adds to the first two of those.
const WORK_PER_TWO_WEIGHT_TERMS: u64 = 3;
const WORK_PER_ACTIVATION_TERM: u64 = 20;
/// A set keeps as many ε as this many steps bring.
const KEPT_STEPS: usize = 4;

/// How fine a cover is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Precision {
    /// How far from its first member a box takes in others.
    pub radius: f64,
    /// The most symbols that a set is followed for. At 0, plain intervals do.
    pub depth: usize,
}

pub(super) struct Attempt {
    pub is_proved: bool,
    /// The operations that it took.
    pub work: u64,
}

/// Tries to prove that the network gives the machine's outputs on every word.
pub(super) fn attempt(
    network: &dyn Bounded,
    machine: &Transducer,
    precision: Precision,
    budget: u64,
) -> Attempt {
    let by_state = vec![Vec::new(); machine.size()];
    let mut cover = Cover { network, precision, budget, boxes: Vec::new(), by_state, work: 0 };
    let is_proved = induction::proves(&mut cover, machine, budget);
    Attempt { is_proved, work: cover.work }
}

/// A scale on which large values, which saturate whatever they feed, lie close together. It runs
/// from −3 to 3.
pub(crate) fn position(value: f64) -> f64 {
    if value.abs() <= 1.0 { value } else { value.signum() * (3.0 - 4.0 / (1.0 + value.abs())) }
}

/// A box, which only ever grows.
struct Region {
    /// The middle of its first member, on the scale of [`position`].
    anchor: Vec<f64>,
    bounds: Vec<Interval>,
    growths: u32,
}

struct Set {
    values: Vec<AffineForm>,
    /// The symbols since it was a box.
    depth: usize,
}

struct Cover<'n> {
    network: &'n dyn Bounded,
    precision: Precision,
    budget: u64,
    boxes: Vec<Region>,
    by_state: Vec<Vec<usize>>,
    work: u64,
}

impl Cover<'_> {
    /// The box whose anchor is nearest in every unit, unless none is within the radius.
    fn nearest(&self, state: State, middle: &[f64]) -> Option<usize> {
        let mut nearest = None;
        let mut least = self.precision.radius;
        for &number in &self.by_state[state] {
            let mut gaps = self.boxes[number].anchor.iter().zip(middle).map(|(a, b)| (a - b).abs());
            if let Some(gap) = gaps.try_fold(0.0, |most, gap| (gap < least).then(|| gap.max(most)))
            {
                nearest = Some(number);
                least = gap;
            }
        }
        nearest
    }
}

/// An upper bound that has to reach `needed`, with room to spare so that it comes to rest. The
/// coarser the cover and the more often a box has grown, the further it leaps.
fn raised(bound: f64, needed: f64, radius: f64, growths: u32) -> f64 {
    if needed <= bound {
        return bound;
    }
    let slack = (SLACK_PER_RADIUS * radius).min(MOST_SLACK) * needed.abs().max(1.0);
    let leap = match growths.saturating_sub(PATIENT_GROWTHS) {
        0 => 0.0,
        late => LEAP_PER_RADIUS * radius * f64::from(late) * (needed - bound),
    };
    let raised = needed + slack + leap;
    match [0.0, 1.0].into_iter().find(|&stop| needed <= stop) {
        // Activations end at these, and going past them would only lose precision.
        Some(stop) => raised.min(stop),
        None if raised > LARGEST_BOUND => f64::INFINITY,
        None => raised,
    }
}

impl Invariant for Cover<'_> {
    type Set = Set;

    fn start(&mut self, output: Option<Symbol>) -> Option<Set> {
        let values = self.network.start();
        let gives = |class| always_give(&self.network.logits(&values, Symbol(0), &values), class);
        output.is_none_or(gives).then_some(Set { values, depth: 0 })
    }

    fn image(&mut self, set: &Set, symbol: Symbol, output: Symbol) -> Option<Set> {
        let width = set.values.len();
        let kept = width * set.depth.min(KEPT_STEPS);
        if width * (kept + width).max(self.boxes.len()) > MOST_NUMBERS {
            return None;
        }
        let named = (self.precision.depth > 0).then(|| with_named_errors(&set.values, kept));
        let terms = named.as_ref().map_or(0, count_terms) as u64;
        let size = self.network.size();
        self.work += size.weights as u64 * (WEIGHT_WORK + WORK_PER_TWO_WEIGHT_TERMS * terms / 2);
        self.work += size.activations as u64 * (ACTIVATION_WORK + WORK_PER_ACTIVATION_TERM * terms);
        if self.work > self.budget {
            return None;
        }
        let before = named.as_ref().unwrap_or(&set.values);
        let values = self.network.step(before, symbol);
        always_give(&self.network.logits(before, symbol, &values), output)
            .then_some(Set { values, depth: set.depth + 1 })
    }

    fn admit(&mut self, state: State, set: Set) -> Admission<Set> {
        let Precision { radius, depth } = self.precision;
        self.work += BOX_WORK * self.by_state[state].len() as u64;
        let holds = |&number: &usize| {
            self.boxes[number]
                .bounds
                .iter()
                .zip(&set.values)
                .all(|(bound, value)| bound.holds(value.range))
        };
        if self.by_state[state].iter().any(holds) {
            return Admission::Held;
        }
        let ends = |value: &AffineForm| [value.range.low, value.range.high].map(position);
        let is_wide = set.values.iter().map(ends).any(|[low, high]| high - low > radius);
        if is_wide && set.depth < depth {
            return Admission::Open(set);
        }
        let middle: Vec<f64> =
            set.values.iter().map(ends).map(|[low, high]| 0.5 * (low + high)).collect();
        let Some(number) = self.nearest(state, &middle) else {
            let bounds = set.values.iter().map(|value| value.range).collect();
            self.by_state[state].push(self.boxes.len());
            self.boxes.push(Region { anchor: middle, bounds, growths: 0 });
            return Admission::Grown(self.boxes.len() - 1);
        };
        let Region { bounds, growths, .. } = &mut self.boxes[number];
        for (bound, value) in bounds.iter_mut().zip(&set.values) {
            bound.low = -raised(-bound.low, -value.range.low, radius, *growths);
            bound.high = raised(bound.high, value.range.high, radius, *growths);
        }
        *growths += 1;
        Admission::Grown(number)
    }

    fn region(&self, number: usize) -> Set {
        Set {
            values: self.boxes[number].bounds.iter().map(|&bound| bound.into()).collect(),
            depth: 0,
        }
    }

    fn work(&self) -> u64 {
        self.work
    }
}
