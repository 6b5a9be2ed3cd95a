//! The first-order encoding against its own automaton, unit by unit, so that no DFA is needed.
//!
//! After any symbol, a unit is on exactly if the automaton has just made its entry. Each unit has
//! a band for on and a band for off, which grow until the real weights map them into themselves.

use super::bounds::{AffineForm, Interval, always_give, updated_unit};
use crate::Symbol;
use crate::network::first_order::{Cause, FirstOrder};
use crate::network::stock::Linear;

/// Bands that still grow after this many sweeps are left to the general proof.
const MOST_SWEEPS: usize = 100;
/// A growing band is stretched by this much more, so that it comes to rest.
const WIDENING: f64 = 1e-4;

/// What the units were before a step.
#[derive(Clone, Copy)]
enum Case {
    /// No symbol had been read.
    Start,
    /// No source was on.
    AllOff,
    /// Some source was on.
    SomeOn,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Bands {
    /// h while off, and while on. A band that has not been reached yet is `None`.
    off: Option<Interval>,
    on: Option<Interval>,
    /// h or an LSTM's c, at any time after the start.
    memory: Option<Interval>,
}

impl Bands {
    fn either(&self) -> Option<Interval> {
        match (self.off, self.on) {
            (Some(off), Some(on)) => Some(off.hull(on)),
            (off, on) => off.or(on),
        }
    }
}

fn grow(band: &mut Option<Interval>, reached: Interval) {
    if !band.is_some_and(|band| band.holds(reached)) {
        *band = Some(band.unwrap_or(reached).hull(reached.grown(WIDENING)));
    }
}

/// The weights of one sum that are not 0.
struct Row {
    weights: Vec<(usize, f32)>,
    bias: f64,
}

fn sparse_rows(linear: &Linear) -> Vec<Row> {
    let row = |(row, &bias): (usize, &f32)| {
        let weights = linear.weights.row(row).iter().copied().enumerate();
        Row { weights: weights.filter(|&(_, weight)| weight != 0.0).collect(), bias: bias.into() }
    };
    linear.bias.iter().enumerate().map(row).collect()
}

impl Row {
    /// Its sum in a case, or `None` if the bands so far rule that case out. `sources` is sorted.
    fn sum(&self, bands: &[Bands], sources: &[usize], case: Case) -> Option<AffineForm> {
        if matches!(case, Case::Start) {
            return Some(Interval::point(self.bias).into());
        }
        let mut inputs = Vec::with_capacity(self.weights.len());
        // With a source on, the sum is above its least by at least that source's rise.
        let mut least_rise = f64::INFINITY;
        for &(unit, weight) in &self.weights {
            let is_source = sources.binary_search(&unit).is_ok();
            let either = bands[unit].either()?;
            let range =
                if is_source && matches!(case, Case::AllOff) { bands[unit].off? } else { either };
            if is_source && let Some(on) = bands[unit].on {
                least_rise =
                    least_rise.min(on.scaled(weight.into()).low - either.scaled(weight.into()).low);
            }
            inputs.push((weight, AffineForm::from(range)));
        }
        let mut range =
            AffineForm::sum(inputs.iter().map(|(weight, value)| (*weight, value)), [self.bias])
                .range;
        let weighs_all_sources = sources
            .iter()
            .all(|source| self.weights.binary_search_by_key(source, |&(unit, _)| unit).is_ok());
        if matches!(case, Case::SomeOn) && weighs_all_sources {
            if !least_rise.is_finite() {
                return None;
            }
            range.low += least_rise;
        }
        Some(range.into())
    }
}

/// What any one of the symbols that are meant gives in a row of the input map, unless none is
/// meant.
fn input_sum(input: &Linear, row: usize, is_meant: impl Fn(Symbol) -> bool) -> Option<AffineForm> {
    let weights = Symbol::zip(input.weights.row(row)).filter(|&(symbol, _)| is_meant(symbol));
    let range =
        weights.map(|(_, &weight)| Interval::point(weight.into())).reduce(Interval::hull)?;
    Some(AffineForm::sum([(1.0, &range.into())].into_iter(), [input.bias[row].into()]))
}

/// Each case, and whether a unit with this cause is to be on after it.
fn cases(cause: &Cause) -> [(Case, bool); 3] {
    [(Case::Start, cause.at_start), (Case::AllOff, false), (Case::SomeOn, true)]
}

impl FirstOrder {
    pub(crate) fn is_proved_unit_by_unit(&self) -> bool {
        let weights = &self.stock.weights;
        let recurrent = sparse_rows(&weights.layers[0].recurrent);
        let head = &sparse_rows(&weights.head[0])[0];
        let mut bands = vec![Bands::default(); self.entries().len() + 1];
        let output = &self.wiring.causes[self.entries().len()];
        for _ in 0..MOST_SWEEPS {
            let before = bands.clone();
            for (unit, grown) in bands.iter_mut().enumerate() {
                *grown = self.grown_bands(unit, &recurrent, &before);
            }
            let is_right = |(case, accepts)| {
                head.sum(&bands, &output.sources, case)
                    .is_none_or(|logit| always_give(&[logit], Symbol::of_verdict(accepts)))
            };
            if !cases(output).into_iter().all(is_right) {
                return false;
            }
            // A sweep that changes nothing is itself the check that the bands map into themselves.
            if bands == before {
                return true;
            }
        }
        false
    }

    /// A unit's bands, with all that one more step can lead to.
    fn grown_bands(&self, unit: usize, recurrent: &[Row], bands: &[Bands]) -> Bands {
        let layer = &self.stock.weights.layers[0];
        // The clock has no entry.
        let entry = self.entries().get(unit);
        let clock = Cause { sources: Vec::new(), at_start: true };
        let cause = if entry.is_some() { &self.wiring.causes[unit] } else { &clock };
        let rows = || (unit..recurrent.len()).step_by(layer.units());
        let mut grown = bands[unit];
        for (case, is_caused) in cases(cause) {
            let memory = if matches!(case, Case::Start) {
                Some(Interval::point(0.0))
            } else {
                bands[unit].memory
            };
            let from_h: Option<Vec<AffineForm>> =
                rows().map(|row| recurrent[row].sum(bands, &cause.sources, case)).collect();
            let (Some(memory), Some(from_h)) = (memory, from_h) else { continue };
            // The unit's own symbol, and all others at once.
            for is_own in [true, false] {
                let is_meant =
                    |symbol| entry.is_none_or(|entry| (entry.symbol == symbol) == is_own);
                let from_input = |row| input_sum(&layer.input, row, is_meant);
                let Some(from_input) = rows().map(from_input).collect::<Option<Vec<AffineForm>>>()
                else {
                    continue;
                };
                let parts = |gate: usize| [from_input[gate].clone(), from_h[gate].clone()];
                let (h, c) = updated_unit(
                    layer.cell,
                    &memory.into(),
                    &|gate| from_input[gate].plus(&from_h[gate]),
                    &parts,
                );
                if entry.is_none() || (is_own && is_caused) {
                    grow(&mut grown.on, h.range);
                } else {
                    grow(&mut grown.off, h.range);
                }
                grow(&mut grown.memory, c.unwrap_or(h).range);
            }
        }
        grown
    }
}
