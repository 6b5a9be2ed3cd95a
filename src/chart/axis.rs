//! Linear and logarithmic axes. plotters' own hang on an empty range and leave short logarithmic
//! ones without ticks.

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use std::ops::Range;

/// A labelled range of values that is never empty or infinite.
#[derive(Clone, Debug)]
pub struct Axis {
    /// What the axis measures.
    pub label: &'static str,
    pub(super) low: f64,
    pub(super) high: f64,
    logarithmic: bool,
    /// Ticks are no closer than this, in powers of ten on a logarithmic axis.
    least_step: f64,
}

impl Axis {
    pub(super) fn new(label: &'static str, low: f64, high: f64, logarithmic: bool) -> Axis {
        // `max` and `min` also turn NaN into their bound.
        let low = f64::max(low, if logarithmic { 1e-15 } else { -1e15 }).min(1e14);
        let high = high.max(low + low.abs() * 1e-3 + 1e-12).min(1e15);
        Axis { label, low, high, logarithmic, least_step: if logarithmic { 1.0 } else { 0.0 } }
    }

    /// An axis from 0 whose ticks are whole numbers.
    #[cfg(feature = "full")]
    pub(super) fn counting(label: &'static str, high: f64) -> Axis {
        Axis { least_step: 1.0, ..Axis::new(label, 0.0, high, false) }
    }

    /// A logarithmic axis over whole powers of ten.
    pub(super) fn decades(label: &'static str, low: f64, high: f64) -> Axis {
        Axis::new(
            label,
            power_of_ten(libm::log10(low).floor()),
            power_of_ten(libm::log10(high).ceil()).max(10.0 * low),
            true,
        )
    }

    fn scaled(&self, value: f64) -> f64 {
        if self.logarithmic { libm::log10(value.max(1e-300)) } else { value }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (self.scaled(value) - self.scaled(self.low))
            / (self.scaled(self.high) - self.scaled(self.low))
    }

    pub(super) fn value(&self, share: f64) -> f64 {
        let scaled =
            self.scaled(self.low) + share * (self.scaled(self.high) - self.scaled(self.low));
        if self.logarithmic { power_of_ten(scaled) } else { scaled }
    }

    pub(super) fn holds(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.share(value))
    }

    /// A curve over this axis.
    pub(super) fn sample(&self, curve: &dyn Fn(f64) -> f64) -> Vec<(f64, f64)> {
        (0..=super::RESOLUTION)
            .map(|index| self.value(index as f64 / super::RESOLUTION as f64))
            .map(|x| (x, curve(x)))
            .collect()
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(*value).clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let low = self.scaled(self.low);
        let high = self.scaled(self.high);
        let least_step = ((high - low) / hint.max_num_points().max(1) as f64).max(self.least_step);
        let magnitude = power_of_ten(libm::log10(least_step).floor());
        // The margins here keep rounding from losing a step or a tick that fits exactly.
        let is_enough = |factor: &f64| factor * magnitude >= 0.999 * least_step;
        let step = magnitude * [1.0, 2.0, 5.0].into_iter().find(is_enough).unwrap_or(10.0);
        let ticks = ((low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64)
            .map(|index| index as f64 * step);
        ticks
            .take(2 * hint.max_num_points())
            .map(|tick| if self.logarithmic { power_of_ten(tick) } else { tick })
            .collect()
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        let exponent = libm::log10(*value).round() as i32;
        if !self.logarithmic || (-2..=3).contains(&exponent) {
            return ((value * 1e6).round() / 1e6).to_string();
        }
        let raised = |digit: char| {
            digit
                .to_digit(10)
                .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
                .unwrap_or('⁻')
        };
        "10".chars().chain(exponent.to_string().chars().map(raised)).collect()
    }
}

fn power_of_ten(exponent: f64) -> f64 {
    libm::exp(exponent * std::f64::consts::LN_10)
}
