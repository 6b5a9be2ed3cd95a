//! The sigmoids g: ℝ → (0, 1) that a unit can use.

use crate::error::quote;
use crate::{Error, Result};
use std::f64::consts::{FRAC_1_PI, FRAC_1_SQRT_2, TAU};

/// A bounded increasing function with g(0) = ½ and g(−z) = 1 − g(z).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sigmoid {
    /// 1 / (1 + e⁻ᶻ), the paper's choice.
    #[default]
    Logistic,
    /// ½ + atan(z) / π.
    Arctan,
    /// ½ + z / (2 (1 + |z|)).
    Softsign,
    /// Φ(z), the normal distribution function.
    Gaussian,
}

impl Sigmoid {
    /// All of them.
    pub const ALL: [Sigmoid; 4] =
        [Sigmoid::Logistic, Sigmoid::Arctan, Sigmoid::Softsign, Sigmoid::Gaussian];

    /// The name that [`FromStr`](std::str::FromStr) reads.
    pub fn name(self) -> &'static str {
        match self {
            Sigmoid::Logistic => "logistic",
            Sigmoid::Arctan => "arctan",
            Sigmoid::Softsign => "softsign",
            Sigmoid::Gaussian => "gaussian",
        }
    }

    /// g(z), with full relative precision in the lower tail.
    pub fn value(self, z: f64) -> f64 {
        match self {
            Sigmoid::Logistic => 1.0 / (1.0 + libm::exp(-z)),
            Sigmoid::Gaussian => 0.5 * libm::erfc(-z * FRAC_1_SQRT_2),
            Sigmoid::Arctan if z < -1.0 => libm::atan(-1.0 / z) * FRAC_1_PI,
            Sigmoid::Softsign if z < -1.0 => 0.5 / (1.0 - z),
            Sigmoid::Arctan | Sigmoid::Softsign => 0.5 + self.centered(z),
        }
    }

    /// g(z) − ½, with full relative precision near 0.
    pub(crate) fn centered(self, z: f64) -> f64 {
        match self {
            Sigmoid::Logistic => 0.5 * libm::tanh(0.5 * z),
            Sigmoid::Arctan => libm::atan(z) * FRAC_1_PI,
            Sigmoid::Softsign => 0.5 * z / (1.0 + z.abs()),
            Sigmoid::Gaussian => 0.5 * libm::erf(z * FRAC_1_SQRT_2),
        }
    }

    /// g′(z).
    pub(crate) fn slope(self, z: f64) -> f64 {
        match self {
            Sigmoid::Logistic => self.value(z) * self.value(-z),
            Sigmoid::Arctan => FRAC_1_PI / (1.0 + z * z),
            Sigmoid::Softsign => 0.5 / ((1.0 + z.abs()) * (1.0 + z.abs())),
            Sigmoid::Gaussian => libm::exp(-0.5 * z * z) / TAU.sqrt(),
        }
    }
}

impl std::str::FromStr for Sigmoid {
    type Err = Error;

    fn from_str(name: &str) -> Result<Sigmoid> {
        let unknown = || {
            Error::invalid(format!(
                "{} is not a sigmoid. Choose logistic, arctan, softsign or gaussian.",
                quote(name)
            ))
        };
        Sigmoid::ALL.into_iter().find(|sigmoid| sigmoid.name() == name).ok_or_else(unknown)
    }
}
