//! Levenberg–Marquardt: each step solves (JᵀJ + (μ + λ)I) δ = −Jᵀr − λw.

use super::objective::{Measurement, Objective};
use crate::learn::trainer::{Metrics, STEP_WORK};
use crate::network::learned::WonParkRnn;
use crate::network::squash::{scalars, scalars_mut};
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt;
use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, Col, ColRef, Mat, MatMut, MatRef, Par};
use wide::f32x4;

/// The damping μ stays where the system can be solved in f32.
const FIRST_DAMPING: f32 = 1.0;
const LEAST_DAMPING: f32 = 1e-4;
const MOST_DAMPING: f32 = 1e9;
/// It falls more slowly after a success than it rises after a failure, as each failure costs a
/// solve.
const DAMPING_FALL: f32 = 3.0;
const DAMPING_RISE: f32 = 4.0;
/// A high damping that the old objective called for would stall a new one.
const MOST_DAMPING_AFTER_CHANGE: f32 = 10.0;
/// After this many dampings the steps are too short to matter, and the epoch has failed.
const ATTEMPTS_PER_EPOCH: usize = 12;
/// The Jacobian is worked in this many rows at a time, so that a long iteration can be spread over
/// steps.
const BLOCK_ROWS: usize = 128;
/// Products of whole matrices do this many multiplications in the time that others do one.
const MULTIPLICATIONS_IN_BULK: u64 = 3;
/// The work of a forward pass for each weight and node, and that of a backward pass for each vector
/// of weights and step.
const FORWARD_WORK: u64 = 6;
const BACKWARD_WORK: usize = 20;

pub(super) struct Optimizer {
    pub rnn: WonParkRnn,
    objective: Objective,
    pub current: Measurement,
    trial: Measurement,
    damping: f32,
    jacobian: Vec<f32x4>,
    /// That of the iteration under way.
    system: Option<System>,
    pub epochs: usize,
    /// Multiplications since this was last taken, as a measure of time that replays exactly.
    pub work: u64,
}

/// The linear system in the space of the residuals or of the weights, whichever is smaller.
struct System {
    /// JJᵀ or JᵀJ; only the lower triangle is filled.
    gram: Mat<f32>,
    /// Jᵀr, if the system is in the space of the weights.
    gradient: Option<Col<f32>>,
    /// The residuals that it holds so far, and the dampings that have been tried with it.
    rows_done: usize,
    attempts: usize,
}

impl Optimizer {
    pub fn new(rnn: WonParkRnn, objective: Objective) -> Optimizer {
        let mut optimizer = Optimizer {
            rnn,
            objective,
            current: Measurement::default(),
            trial: Measurement::default(),
            damping: FIRST_DAMPING,
            jacobian: Vec::new(),
            system: None,
            epochs: 0,
            work: 0,
        };
        optimizer.objective.measure(&optimizer.rnn, &mut optimizer.current);
        optimizer
    }

    /// Changes the objective or the weights from outside.
    pub fn change(&mut self, change: impl FnOnce(&mut Objective, &mut WonParkRnn)) {
        change(&mut self.objective, &mut self.rnn);
        self.damping = self.damping.min(MOST_DAMPING_AFTER_CHANGE);
        self.system = None;
        self.objective.measure(&self.rnn, &mut self.current);
    }

    /// Works on an iteration, and returns when it is over or a step's work is done. Once it is
    /// over, says whether it found a lower cost.
    pub fn step(&mut self) -> Option<bool> {
        let deadline = self.work + STEP_WORK * MULTIPLICATIONS_IN_BULK;
        let mut system = self.system.take().unwrap_or_else(|| self.empty_system());
        while self.work < deadline {
            if system.rows_done < self.current.residuals.len() {
                self.add_block(&mut system);
                continue;
            }
            system.attempts += 1;
            let has_improved = self.try_damping(&system);
            if has_improved || system.attempts == ATTEMPTS_PER_EPOCH {
                self.epochs += 1;
                return Some(has_improved);
            }
        }
        self.system = Some(system);
        None
    }

    /// Takes the step of the present damping if that lowers the cost, and adapts the damping.
    fn try_damping(&mut self, system: &System) -> bool {
        let factoring = (system.gram.nrows() as u64).pow(3) / 3;
        let measuring = FORWARD_WORK * (self.objective.tree.nodes.len() * self.columns()) as u64;
        self.work += factoring + measuring;
        if let Some(change) = self.solve(system) {
            let mut trial = self.rnn.clone();
            for (weight, change) in scalars_mut(&mut trial.weights).iter_mut().zip(change.iter()) {
                *weight += change;
            }
            self.objective.measure(&trial, &mut self.trial);
            if self.trial.total < self.current.total {
                std::mem::swap(&mut self.current, &mut self.trial);
                self.rnn = trial;
                self.damping = (self.damping / DAMPING_FALL).max(LEAST_DAMPING);
                return true;
            }
        }
        self.damping = (self.damping * DAMPING_RISE).min(MOST_DAMPING);
        false
    }

    pub fn metrics(&self) -> Metrics {
        let Measurement { labels, mistakes, output_cost, penalty_cost, .. } = self.current;
        let penalty_weight = self.objective.penalty.map_or(0.0, |penalty| penalty.weight);
        Metrics {
            epoch: self.epochs,
            labels,
            mistakes,
            output_cost,
            penalty_cost,
            penalty_weight,
            ..Metrics::default()
        }
    }

    /// The Jacobian has one for each weight, padding included.
    fn columns(&self) -> usize {
        4 * self.rnn.weights.len()
    }

    fn jacobian(&self) -> MatRef<'_, f32> {
        let entries = scalars(&self.jacobian);
        MatRef::from_row_major_slice(entries, entries.len() / self.columns(), self.columns())
    }

    /// Adds these rows to those of the Jacobian that are held.
    fn extend_jacobian(&mut self, rows: std::ops::Range<usize>) {
        let (width, held) = (self.rnn.weights.len(), self.jacobian.len());
        self.jacobian.resize(held + rows.len() * width, f32x4::ZERO);
        let new_rows = self.jacobian[held..].chunks_mut(width);
        for (residual, row) in self.current.residuals[rows].iter().zip(new_rows) {
            let steps = self.objective.differentiate(&self.rnn, &self.current, residual, row);
            self.work += (steps * width * BACKWARD_WORK) as u64;
        }
    }

    fn residuals(&self, rows: std::ops::Range<usize>) -> Col<f32> {
        Col::from_fn(rows.len(), |row| self.current.residuals[rows.start + row].value)
    }

    fn empty_system(&mut self) -> System {
        let (rows, columns) = (self.current.residuals.len(), self.columns());
        let size = rows.min(columns);
        let gradient = (rows > columns).then(|| Col::zeros(columns));
        self.jacobian.clear();
        System { gram: Mat::zeros(size, size), gradient, rows_done: 0, attempts: 0 }
    }

    /// Works the next rows of the Jacobian into the system.
    fn add_block(&mut self, system: &mut System) {
        let first = system.rows_done;
        let block = first..self.current.residuals.len().min(first + BLOCK_ROWS);
        let (count, columns) = (block.len(), self.columns());
        system.rows_done = block.end;
        if let Some(gradient) = &mut system.gradient {
            self.jacobian.clear();
            self.extend_jacobian(block.clone());
            add_gram(system.gram.as_mut(), self.jacobian().transpose());
            *gradient += self.jacobian().transpose() * self.residuals(block);
            self.work += (count * columns * columns / 2) as u64;
        } else {
            self.extend_jacobian(block);
            let (earlier, new) = self.jacobian().split_at_row(first);
            add_gram(system.gram.submatrix_mut(first, first, count, count), new);
            let beside = system.gram.submatrix_mut(first, 0, count, first);
            matmul(beside, Accum::Replace, new, earlier.transpose(), 1.0, Par::Seq);
            self.work += (count * (first + count / 2) * columns) as u64;
        }
    }

    /// δ at the current damping, or `None` if rounding has made the matrix indefinite.
    fn solve(&self, system: &System) -> Option<Col<f32>> {
        let decay = self.objective.decay;
        let ridge = self.damping + decay;
        let weights = ColRef::from_slice(scalars(&self.rnn.weights));
        let Some(gradient) = &system.gradient else {
            // The decay's share of δ is known, and the rest lies in the span of J's rows.
            let shrink = weights * faer::Scale(-decay / ridge);
            let after_shrinking =
                self.residuals(0..system.gram.nrows()) + self.jacobian() * &shrink;
            let coefficients = solve_ridged(&system.gram, ridge, after_shrinking)?;
            return Some(&shrink - self.jacobian().transpose() * coefficients);
        };
        solve_ridged(&system.gram, ridge, weights * faer::Scale(-decay) - gradient)
    }
}

/// Adds FFᵀ to the lower triangle of `gram`.
fn add_gram(gram: MatMut<f32>, factor: MatRef<f32>) {
    let (lower, dense) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
    triangular::matmul(
        gram,
        lower,
        Accum::Add,
        factor,
        dense,
        factor.transpose(),
        dense,
        1.0,
        Par::Seq,
    );
}

/// Solves (A + ridge·I) x = b by Cholesky's method.
fn solve_ridged(gram: &Mat<f32>, ridge: f32, mut b: Col<f32>) -> Option<Col<f32>> {
    let mut factor = gram.clone();
    for index in 0..gram.nrows() {
        factor[(index, index)] += ridge;
    }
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
