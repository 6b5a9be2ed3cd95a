//! The paper's least gain η(χ), and the low and high bands. `docs/mathematics.md` derives them.

use super::Sigmoid;
use crate::{Error, Result};
use serde::Serialize;

/// The largest fan-in that the solver takes.
const MOST_CHI: f64 = 1e12;
/// The default gain over η, which is a tangency and leaves no room for rounding.
const DEFAULT_MARGIN: f64 = 1.05;

/// A root near 1 is exact after 53 halvings. These also give one near 10⁻²⁰ all its digits.
const MOST_BISECTIONS: usize = 120;

/// The least gain that works for every automaton of a fan-in, and the bands at that gain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bounds {
    /// η(χ).
    pub eta: f64,
    /// ε(χ): units that are off stay at or below it.
    pub eps0: f64,
    /// Units that are on stay at or above it.
    pub eps1: f64,
}

/// Solves for a fan-in χ, which may be fractional. A fan-in below 1 counts as 1.
pub fn bounds(chi: f64, sigmoid: Sigmoid) -> Result<Bounds> {
    if !(0.0..=MOST_CHI).contains(&chi) {
        return Err(Error::invalid(format!(
            "The fan-in χ must be a number from 0 to 10¹², not {chi}."
        )));
    }
    Ok(solve(chi, sigmoid))
}

pub(crate) fn solve(chi: f64, sigmoid: Sigmoid) -> Bounds {
    if chi <= 1.0 {
        return Bounds { eta: 1.0 / sigmoid.slope(0.0), eps0: 0.5, eps1: 0.5 };
    }
    // With ε = g(−d), the gain is least where g(−d) + d·g′(d) = 1/2χ, and the left side falls
    // with d. Near χ = 1 both sides are close to ½, so there they are measured from ½.
    let too_shallow = |d: f64| {
        let tangent = d * sigmoid.slope(d);
        if chi < 2.0 {
            sigmoid.centered(d) - tangent < 0.5 * (chi - 1.0) / chi
        } else {
            sigmoid.value(-d) + tangent > 0.5 / chi
        }
    };
    let mut deep = 1.0;
    while too_shallow(deep) {
        deep *= 2.0;
    }
    let d = bisect(0.0, deep, too_shallow);
    let eta = 1.0 / (chi * sigmoid.slope(d));
    Bounds { eta, eps0: sigmoid.value(-d), eps1: high_fixed_point(eta, sigmoid).unwrap_or(0.5) }
}

/// A gain with a real gap between the bands. η(1) is only a limit, at which both close on ½,
/// so fan-ins below 2 get the gain of 2.
pub(crate) fn default_gain(chi: usize, sigmoid: Sigmoid) -> f64 {
    (DEFAULT_MARGIN * solve(chi.max(2) as f64, sigmoid).eta * 100.0).round() / 100.0
}

/// ε₀ at this gain: the stable low solution of x = g(H(χx − ½)), which exists from η on.
pub(crate) fn low_fixed_point(chi: f64, gain: f64, sigmoid: Sigmoid) -> Option<f64> {
    let at_eta = solve(chi, sigmoid);
    if gain < at_eta.eta {
        return None;
    }
    Some(low_fixed_points(chi, gain, sigmoid, at_eta.eps0).stable)
}

/// The two low solutions of x = g(H(χx − ½)).
pub(crate) struct LowFixedPoints {
    pub stable: f64,
    /// From above this, a leak grows without return.
    pub unstable: f64,
}

/// The gain must be at least η, at which both solutions are `tangency`. They part from there.
pub(crate) fn low_fixed_points(
    chi: f64,
    gain: f64,
    sigmoid: Sigmoid,
    tangency: f64,
) -> LowFixedPoints {
    let chi = chi.max(1.0);
    let rises = |x: f64| sigmoid.value(gain * (chi * x - 0.5)) > x;
    LowFixedPoints {
        stable: bisect(0.0, tangency, rises),
        unstable: bisect(tangency, 0.5 / chi, |x| !rises(x)),
    }
}

/// ε₁ at this gain: the stable high solution of x = g(H(x − ½)), which exists from η(1) on.
pub(crate) fn high_fixed_point(gain: f64, sigmoid: Sigmoid) -> Option<f64> {
    if gain * sigmoid.slope(0.0) < 1.0 {
        return None;
    }
    Some(0.5 + bisect(0.0, 0.5, |offset| sigmoid.centered(gain * offset) > offset))
}

/// Bisects for the point where `holds`, true from `low` on, stops being true.
pub(crate) fn bisect(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..MOST_BISECTIONS {
        let middle = 0.5 * (low + high);
        if middle <= low || middle >= high {
            break;
        }
        if holds(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    0.5 * (low + high)
}
