//! Gradient descent with Adam on the logits, of which the rows of A and B are the softmax.

use super::batch::Batch;
use super::gradient::{BatchScore, Gradient};
use crate::automaton::Signature;
use crate::network::softmax::{Rows, Softmax, dot};
use crate::network::squash::scalars_mut;
use crate::random::Random;
use wide::f32x4;

/// A logit moves by about this much in a step. Few steps are needed, and their noise shakes off
/// poor minima.
const RATE: f32 = 0.4;
/// Decoupled from the gradient, as in AdamW.
const WEIGHT_DECAY: f32 = 0.005;
/// Derivatives well below this are noise, which Adam would otherwise scale up to whole steps.
const LEAST_SLOPE: f32 = 1e-6;
/// Slopes are kept this far from 0, or the means of an unused unit would decay into slow subnormal
/// numbers.
const SLOPE_OFFSET: f32 = 1e-15;
/// Adam's β₁ and β₂.
const MOMENTUM: f32 = 0.9;
const SQUARES_MOMENTUM: f32 = 0.99;
/// No weight is less than e⁻³⁰ times the largest of its row, which keeps products from going
/// subnormal.
const LOWEST_LOGIT: f32 = -30.0;
/// Units that hold less of the state than this are skipped in training. Most soon do.
const LEAST_SHARE: f32 = 1e-3;
/// Updating a row of logits and taking its softmax costs about as much as this many row products.
const UPDATE_WORK: u64 = 24;

/// Logits, with Adam's running means of their derivatives and of the squares of those.
struct Logits {
    values: Rows,
    means: Vec<f32x4>,
    squares: Vec<f32x4>,
}

impl Logits {
    fn random(like: &Rows, random: &mut Random) -> Logits {
        let mut values = like.clone();

        for row in 0..values.len() {
            values.numbers_mut(row).fill_with(|| random.normal());
        }
        let zeros = vec![f32x4::ZERO; values.vectors.len()];
        Logits { values, means: zeros.clone(), squares: zeros }
    }

    fn descend(&mut self, slopes: &Rows, rate: f32) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        let places = self.values.vectors.iter_mut().zip(moments);
        for ((value, (mean, square)), &slope) in places.zip(&slopes.vectors) {
            let slope = slope + SLOPE_OFFSET;
            *mean = *mean * MOMENTUM + slope * (1.0 - MOMENTUM);
            *square = *square * SQUARES_MOMENTUM + slope * slope * (1.0 - SQUARES_MOMENTUM);
            *value =
                *value * (1.0 - RATE * WEIGHT_DECAY) - *mean * rate / (square.sqrt() + LEAST_SLOPE);
        }
    }
}

pub(super) struct Descent {
    pub network: Softmax,
    pub steps: usize,
    transitions: Logits,
    emissions: Logits,
    gradient: Gradient,
}

impl Descent {
    pub fn new(signature: Signature, units: usize, random: &mut Random) -> Descent {
        let network = Softmax::new(signature, units);
        let mut descent = Descent {
            transitions: Logits::random(&network.transitions, random),
            emissions: Logits::random(&network.emissions, random),
            gradient: Gradient::new(&network, LEAST_SHARE),
            steps: 0,
            network,
        };
        descent.set_weights();
        descent
    }

    /// One step on a batch. Gives the score before it, and the multiplications that it took.
    pub fn step(&mut self, batch: &Batch) -> (BatchScore, u64) {
        let score = self.gradient.measure(&self.network, batch);
        self.differentiate_softmax();
        self.steps += 1;
        let bias_correction = |momentum: f32| 1.0 - libm::powf(momentum, self.steps as f32);
        let rate = RATE * bias_correction(SQUARES_MOMENTUM).sqrt() / bias_correction(MOMENTUM);

        self.transitions.descend(&self.gradient.transitions, rate);
        self.emissions.descend(&self.gradient.emissions, rate);
        self.set_weights();
        let rows = (self.network.transitions.len() + self.network.emissions.len()) as u64;
        let row_products = std::mem::take(&mut self.gradient.row_products) + UPDATE_WORK * rows;
        (score, row_products * self.network.transitions.product_work() as u64)
    }

    /// Multiplies all logits by a factor.
    pub fn shrink(&mut self, factor: f32) {
        for logits in [&mut self.transitions, &mut self.emissions] {
            for four in &mut logits.values.vectors {
                *four *= f32x4::splat(factor);
            }
        }
        self.set_weights();
    }

    /// Turns the derivatives by the weights into those by the logits.
    fn differentiate_softmax(&mut self) {
        let Descent { network, gradient, .. } = self;
        for row in 0..network.transitions.len() {
            let weights = network.transitions.row(row);
            let slopes = gradient.transitions.row_mut(row);
            let mean = dot(weights, slopes);
            for (slope, &weight) in slopes.iter_mut().zip(weights) {
                *slope = weight * (*slope - mean);
            }
        }
        let (weights, slopes) = (&network.emissions.vectors, &mut gradient.emissions.vectors);
        for group in class_groups(network) {
            let mean: f32x4 = group.clone().map(|at| weights[at] * slopes[at]).sum();
            for at in group {
                slopes[at] = weights[at] * (slopes[at] - mean);
            }
        }
    }

    fn set_weights(&mut self) {
        let groups = class_groups(&self.network);
        let Softmax { transitions, emissions, .. } = &mut self.network;
        let units = transitions.units;
        let exponential =
            |logit: f32x4, top: f32x4| (logit - top).fast_max(LOWEST_LOGIT.into()).exp();
        for row in 0..transitions.len() {
            let (logits, weights) = (self.transitions.values.row(row), transitions.row_mut(row));
            let tops = logits.iter().fold(logits[0], |top, &four| top.fast_max(four));
            let top = tops.to_array().into_iter().fold(f32::MIN, f32::max);
            for (weight, &logit) in weights.iter_mut().zip(logits) {
                *weight = exponential(logit, top.into());
            }
            scalars_mut(weights)[units..].fill(0.0);
            let [a, b, c, d] = weights.iter().sum::<f32x4>().to_array();
            let scale = f32x4::splat(1.0 / ((a + b) + (c + d)));
            for weight in weights {
                *weight *= scale;
            }
        }
        let (logits, weights) = (&self.emissions.values.vectors, &mut emissions.vectors);
        for group in groups {
            let top =
                group.clone().fold(f32x4::splat(f32::MIN), |top, at| top.fast_max(logits[at]));
            for at in group.clone() {
                weights[at] = exponential(logits[at], top);
            }
            let total: f32x4 = group.clone().map(|at| weights[at]).sum();
            for at in group {
                weights[at] /= total;
            }
        }
    }
}

/// B is stored by columns, so one softmax runs down the vectors that hold four units' shares in
/// each class.
fn class_groups(
    network: &Softmax,
) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone + use<>> + use<> {
    let (classes, width) = (network.signature.outputs.len(), network.emissions.width);
    (0..network.emissions.len() / classes * width).map(move |group| {
        let first = group / width * classes * width + group % width;
        (0..classes).map(move |class| first + class * width)
    })
}

#[cfg(test)]
mod tests {
    use super::super::batch::Pool;
    use super::*;
    use crate::learn::Samples;
    use crate::network::{Recurrent, probability};
    use crate::{Form, Symbol};

    fn random_samples(classes: usize, are_traces: bool, random: &mut Random) -> Samples {
        let mut names = |count: usize, kinds: usize| {
            Vec::from_iter((0..count).map(|_| random.below(kinds).to_string()))
        };
        let rows = Vec::from_iter(
            (0..120).map(|row| (names(1 + row % 9, 2), names(1 + row % 9, classes))),
        );
        if are_traces {
            Samples::from_traces(rows).unwrap()
        } else {
            Samples::from_classes(rows.into_iter().map(|(word, labels)| (word, labels[0].clone())))
                .unwrap()
        }
    }

    /// The cost as the plain equations give it, with every word read from its start.
    fn plain_cost(network: &Softmax, samples: &Samples) -> f64 {
        let cost = |(word, label): (Vec<Symbol>, Symbol)| {
            let mut cursor = network.cursor();
            cursor.step(&word);
            -probability(cursor.logits(), label).ln()
        };
        samples.examples().map(cost).sum()
    }

    #[test]
    fn the_gradient_matches_finite_differences_of_the_plain_equations() {
        let mut random = Random::new(5);
        for (form, classes, are_traces) in [
            (Form::Moore, 2, false),
            (Form::Moore, 3, false),
            (Form::Mealy, 2, false),
            (Form::Mealy, 3, true),
        ] {
            let samples = random_samples(classes, are_traces, &mut random);
            let batch = Pool::new(&samples, form).draw(20_000, usize::MAX, &mut random);
            let mut descent = Descent::new(samples.signature(form), 5, &mut random);
            descent.gradient = Gradient::new(&descent.network, 0.0);
            let score = descent.gradient.measure(&descent.network, &batch);
            assert_eq!(score.labels, samples.labels());
            assert!(
                (score.cost * score.labels as f64 - plain_cost(&descent.network, &samples)).abs()
                    < 1e-2
            );
            descent.differentiate_softmax();
            let slopes = [descent.gradient.transitions.clone(), descent.gradient.emissions.clone()];
            for (part, slopes) in slopes.iter().enumerate() {
                for (row, unit) in
                    (0..slopes.len()).flat_map(|row| (0..5).map(move |unit| (row, unit)))
                {
                    let [above, below, _] = [0.02, -0.04, 0.02].map(|nudge| {
                        let logits = if part == 0 {
                            &mut descent.transitions
                        } else {
                            &mut descent.emissions
                        };
                        logits.values.numbers_mut(row)[unit] += nudge;
                        descent.set_weights();
                        plain_cost(&descent.network, &samples)
                    });
                    let exact = f64::from(slopes.numbers(row)[unit]);
                    let estimate = (above - below) / 0.04;
                    assert!(
                        (exact - estimate).abs() < 5e-3,
                        "{form:?}, part {part}, row {row}: {exact} against {estimate}"
                    );
                }
            }
        }
    }
}
