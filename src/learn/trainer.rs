//! Levenberg–Marquardt: each step solves (JᵀJ + (μ + λ)I) δ = −Jᵀr − λw.

use super::objective::{Measurement, Objective};
use crate::network::learned::Rnn;
use crate::network::squash::{scalars, scalars_mut};
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, Col, ColRef, Mat, MatRef, Par};
use wide::f32x4;

const LEAST_DAMPING: f32 = 1e-4;
const ATTEMPTS_PER_STEP: usize = 12;
/// Rows of the Jacobian held at once. Further rows are folded into JᵀJ a block at a time.
const BLOCK_ROWS: usize = 512;

pub(super) struct Trainer {
    pub rnn: Rnn,
    objective: Objective,
    pub current: Measurement,
    trial: Measurement,
    damping: f32,
    jacobian: Vec<f32x4>,
    /// Multiplications since this was last taken, as a measure of time that replays exactly.
    pub work: u64,
}

/// The linear system in the space of the residuals or of the weights, whichever is smaller.
struct System {
    /// JJᵀ or JᵀJ; only the lower triangle is filled.
    gram: Mat<f32>,
    /// Jᵀr, if the system is in the space of the weights.
    gradient: Option<Col<f32>>,
}

impl Trainer {
    pub fn new(rnn: Rnn, objective: Objective) -> Trainer {
        let mut trainer = Trainer {
            rnn,
            objective,
            current: Measurement::default(),
            trial: Measurement::default(),
            damping: 1.0,
            jacobian: Vec::new(),
            work: 0,
        };
        trainer.change(|_, _| {});
        trainer
    }

    pub fn objective(&self) -> &Objective {
        &self.objective
    }

    /// Changes the objective or the weights from outside.
    pub fn change(&mut self, change: impl FnOnce(&mut Objective, &mut Rnn)) {
        change(&mut self.objective, &mut self.rnn);
        self.damping = self.damping.min(10.0);
        self.objective.measure(&self.rnn, &mut self.current);
    }

    /// One iteration. Says whether it found a lower cost.
    pub fn step(&mut self) -> bool {
        let system = self.linearize();
        let mut trial = self.rnn.clone();
        for _ in 0..ATTEMPTS_PER_STEP {
            self.work += (system.gram.nrows() as u64).pow(3) / 3
                + 6 * (self.objective.tree.nodes.len() * 4 * trial.weights.len()) as u64;
            if let Some(change) = self.solve(&system) {
                let moved = scalars(&self.rnn.weights)
                    .iter()
                    .zip(change.iter())
                    .map(|(weight, change)| weight + change);
                scalars_mut(&mut trial.weights)
                    .iter_mut()
                    .zip(moved)
                    .for_each(|(weight, moved)| *weight = moved);
                self.objective.measure(&trial, &mut self.trial);
                if self.trial.total < self.current.total {
                    std::mem::swap(&mut self.current, &mut self.trial);
                    self.rnn = trial;
                    self.damping = (self.damping / 3.0).max(LEAST_DAMPING);
                    return true;
                }
            }
            self.damping = (self.damping * 4.0).min(1e9);
        }
        false
    }

    fn jacobian(&self) -> MatRef<'_, f32> {
        let columns = 4 * self.rnn.weights.len();
        MatRef::from_row_major_slice(
            scalars(&self.jacobian),
            4 * self.jacobian.len() / columns,
            columns,
        )
    }

    fn fill_jacobian(&mut self, rows: std::ops::Range<usize>) {
        let width = self.rnn.weights.len();
        self.jacobian.resize(rows.len() * width, f32x4::ZERO);
        for (residual, row) in
            self.current.residuals[rows].iter().zip(self.jacobian.chunks_mut(width))
        {
            self.work += (self.objective.differentiate(&self.rnn, &self.current, residual, row)
                * width
                * 20) as u64;
        }
    }

    fn residuals(&self, rows: std::ops::Range<usize>) -> Col<f32> {
        Col::from_fn(rows.len(), |row| self.current.residuals[rows.start + row].value)
    }

    fn linearize(&mut self) -> System {
        let (rows, columns) = (self.current.residuals.len(), 4 * self.rnn.weights.len());
        let size = rows.min(columns);
        self.work += (size * size / 2) as u64 * rows.max(columns) as u64;
        let mut gram = Mat::zeros(size, size);
        let mut add_gram = |factor: MatRef<f32>| {
            let dense = BlockStructure::Rectangular;
            triangular::matmul(
                gram.as_mut(),
                BlockStructure::TriangularLower,
                Accum::Add,
                factor,
                dense,
                factor.transpose(),
                dense,
                1.0,
                Par::Seq,
            );
        };
        if rows <= columns {
            self.fill_jacobian(0..rows);
            add_gram(self.jacobian());
            return System { gram, gradient: None };
        }
        let mut gradient = Col::zeros(columns);
        for first in (0..rows).step_by(BLOCK_ROWS) {
            let block = first..rows.min(first + BLOCK_ROWS);
            self.fill_jacobian(block.clone());
            add_gram(self.jacobian().transpose());
            gradient += self.jacobian().transpose() * self.residuals(block);
        }
        System { gram, gradient: Some(gradient) }
    }

    /// δ at the current damping, or `None` if rounding has made the matrix indefinite.
    fn solve(&self, system: &System) -> Option<Col<f32>> {
        let (decay, ridge) = (self.objective.decay, self.damping + self.objective.decay);
        let weights = ColRef::from_slice(scalars(&self.rnn.weights));
        let Some(gradient) = &system.gradient else {
            // The decay's share of δ is known, and the rest lies in the span of J's rows.
            let shrink = weights * faer::Scale(-decay / ridge);
            let after_shrinking =
                self.residuals(0..system.gram.nrows()) + self.jacobian() * &shrink;
            return Some(
                &shrink
                    - self.jacobian().transpose()
                        * solve_ridged(&system.gram, ridge, after_shrinking)?,
            );
        };
        solve_ridged(&system.gram, ridge, weights * faer::Scale(-decay) - gradient)
    }
}

/// Solves (A + ridge·I) x = b by Cholesky's method.
fn solve_ridged(gram: &Mat<f32>, ridge: f32, mut b: Col<f32>) -> Option<Col<f32>> {
    let mut factor = gram.clone();
    (0..gram.nrows()).for_each(|index| factor[(index, index)] += ridge);
    let mut scratch = MemBuffer::new(llt::factor::cholesky_in_place_scratch::<f32>(
        gram.nrows(),
        Par::Seq,
        Default::default(),
    ));
    let stack = MemStack::new(&mut scratch);
    llt::factor::cholesky_in_place(
        factor.as_mut(),
        Default::default(),
        Par::Seq,
        stack,
        Default::default(),
    )
    .ok()?;
    llt::solve::solve_in_place(factor.as_ref(), b.as_mat_mut(), Par::Seq, stack);
    Some(b)
}
