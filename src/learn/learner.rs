//! One run of identification, a slice at a time.

use super::Samples;
use super::evaluate::probes;
use super::objective::{Loss, Objective};
use super::regulate::Regulation;
use super::samples::Kind;
use super::search::Search;
use super::trainer::Trainer;
use crate::automaton::Tree;
use crate::error::quote;
use crate::extract::sketch;
use crate::network;
use crate::network::learned::{Rnn, Shape};
use crate::random::Random;
use crate::{Automaton, Error, Form, Network, Result, Symbol, Transducer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const FEWEST_LABELS: usize = 6;
const PAPER_STEPS: usize = 100;
/// The paper's penalty has a row per unit and prefix, so it gets only this many prefixes.
const PAPER_NODES: usize = 2_000;

/// How to train.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Fit, extract, regulate, prove.
    #[default]
    Default,
    /// As printed: one network, the full penalty from the start, and states read off the signs.
    Paper,
    /// Fit and extract, with no penalty at any time.
    Plain,
}

/// The choices for a run. The defaults suit any data.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The kind of network and machine; by default Mealy for traces, and otherwise Moore.
    pub form: Option<Form>,
    /// How to train.
    pub method: Method,
    /// The same seed replays the same run.
    pub seed: u32,
}

/// What a step was spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Fitting the data.
    Fit,
    /// Raising the paper's penalty.
    Regulate,
    /// Training on the extracted machine.
    Anchor,
}

/// Where a run stands after a step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// Whether the run has ended.
    pub done: bool,
    /// What this step did.
    pub phase: Phase,
    /// Steps so far.
    pub iteration: usize,
    /// Which network this is, from 1.
    pub restart: usize,
    /// The labels in training at present.
    pub labels: usize,
    /// Those of them that the network gets wrong.
    pub mistakes: usize,
    /// The first term of the cost, per label.
    pub output_cost: f64,
    /// ‖1 − x²‖² per state unit and prefix, before its weight.
    pub penalty_cost: f64,
    /// The weight of the penalty.
    pub penalty_weight: f32,
    /// The states of the best machine so far.
    pub states: Option<usize>,
    /// What to try, if the run has ended without a machine that fits.
    pub advice: Option<&'static str>,
}

/// A machine that was extracted, and what is known about it.
#[derive(Clone, Debug)]
pub struct Identified {
    /// The minimal machine, with the outputs of the data.
    pub machine: Transducer,
    /// The same as a minimal DFA, if the data are accepted and rejected words.
    pub automaton: Option<Automaton>,
    /// The network that it was extracted from, as it is now.
    pub network: Network,
    /// Whether it gives every label in the data.
    pub fits: bool,
    /// Whether the network is proved to equal it on words of every length. This says nothing
    /// about whatever produced the data.
    pub proved: bool,
    /// Whether the network was trained on the extracted machine to get the proof.
    pub anchored: bool,
    /// Whether no network gave a machine that fits, so that the examples' prefix tree was merged
    /// under a network's guidance instead.
    pub merged: bool,
    /// Whether the labels are too few to vouch for a machine of this size.
    pub thin: bool,
}

enum Stage {
    Searching,
    Regulating(Box<Regulation>),
    Paper(Box<Trainer>),
}

/// Trains a recurrent network on examples and extracts its automaton.
pub struct Learner {
    pub(super) samples: Samples,
    pub(super) probes: Tree,
    pub(super) method: Method,
    pub(super) search: Search,
    stage: Stage,
    pub(super) machine: Option<Transducer>,
    proved: bool,
    progress: Progress,
}

impl Learner {
    /// Prepares a run, unless the examples cannot teach anything.
    pub fn new(samples: Samples, options: Options) -> Result<Learner> {
        check_samples(&samples)?;
        let form =
            options.form.unwrap_or(if samples.are_traces() { Form::Mealy } else { Form::Moore });
        let stage = match options.method {
            Method::Paper => Stage::Paper(Box::new(paper_trainer(&samples, form, options.seed))),
            Method::Default | Method::Plain => Stage::Searching,
        };
        let progress = Progress {
            done: false,
            phase: Phase::Fit,
            iteration: 0,
            restart: 1,
            labels: 0,
            mistakes: 0,
            output_cost: 0.0,
            penalty_cost: 0.0,
            penalty_weight: 0.0,
            states: None,
            advice: None,
        };
        Ok(Learner {
            search: Search::new(&samples, form, options.seed.into()),
            probes: probes(&samples),
            samples,
            method: options.method,
            stage,
            machine: None,
            proved: false,
            progress,
        })
    }

    /// The examples that it learns from.
    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    /// One Levenberg–Marquardt iteration, with any extraction or proof that is due.
    pub fn step(&mut self) -> Progress {
        if !self.progress.done {
            self.progress.iteration += 1;
            self.progress.done = !self.advance();
            self.report();
        }
        self.progress.clone()
    }

    /// Says whether there is more to do.
    fn advance(&mut self) -> bool {
        match &mut self.stage {
            Stage::Searching => {
                let goes_on = self.search.step(&self.samples);
                self.machine = self.search.best.as_ref().map(|best| best.machine.clone());
                let Some(best) = self.search.best.as_ref().filter(|_| !goes_on) else {
                    return goes_on;
                };
                self.stage = Stage::Regulating(Box::new(Regulation::new(
                    best.rnn.clone(),
                    &self.samples.tree,
                    self.method == Method::Default,
                )));
                true
            }
            Stage::Regulating(regulation) => {
                let goes_on = self.machine.as_ref().is_some_and(|machine| regulation.step(machine));
                self.proved = regulation.proved;
                goes_on
            }
            Stage::Paper(trainer) => {
                let goes_on = trainer.step()
                    && self.progress.iteration < PAPER_STEPS
                    && trainer.current.total > 1e-3;
                self.machine = (!goes_on).then(|| sketch::by_signs(&mut trainer.rnn.cursor()));
                self.proved = self
                    .machine
                    .as_ref()
                    .is_some_and(|machine| trainer.rnn.is_quickly_proved(machine));
                goes_on
            }
        }
    }

    fn trainer(&self) -> Option<&Trainer> {
        match &self.stage {
            Stage::Searching => self.search.trainer(),
            Stage::Regulating(regulation) => Some(&regulation.trainer),
            Stage::Paper(trainer) => Some(trainer),
        }
    }

    pub(super) fn network(&self) -> Option<&Rnn> {
        self.trainer().map(|trainer| &trainer.rnn)
    }

    pub(super) fn unregulated(&self) -> Option<&Rnn> {
        if let Stage::Regulating(regulation) = &self.stage {
            regulation.unregulated.as_ref()
        } else {
            None
        }
    }

    fn report(&mut self) {
        let Some(trainer) = self.trainer() else { return };
        let (phase, restart) = match (&self.stage, &self.search.best) {
            (Stage::Regulating(regulation), Some(best)) => (regulation.phase, best.restart),
            _ => (Phase::Fit, self.search.restart.max(1)),
        };
        let advice = match self.method {
            _ if !self.progress.done
                || self
                    .machine
                    .as_ref()
                    .is_some_and(|machine| machine.fits(&self.samples.tree)) =>
            {
                None
            }
            Method::Paper => Some(
                "With the full penalty from the start, the units lock into corners before they fit the data. Try another seed, or the default method.",
            ),
            _ => Some(
                "No small machine fits these examples. Add more of them, above all short words; check them for wrong labels; or try another seed.",
            ),
        };
        let measured = &trainer.current;
        self.progress = Progress {
            phase,
            restart,
            labels: measured.labels,
            mistakes: measured.mistakes,
            output_cost: measured.output_cost,
            penalty_cost: measured.penalty_cost,
            penalty_weight: trainer.objective().penalty,
            states: self.machine.as_ref().map(|machine| machine.size()),
            advice,
            ..self.progress
        };
    }

    /// The best machine so far.
    pub fn result(&self) -> Option<Identified> {
        let (machine, Samples { tree, kind, .. }) = (self.machine.as_ref()?, &self.samples);
        // A Mealy machine is silent on the empty word, so that verdict comes from the data.
        let if_silent = tree.nodes[0].label.unwrap_or_default();
        // While the search goes on, the network in training may be a later one.
        let rnn = match (&self.stage, &self.search.best) {
            (Stage::Searching, Some(best)) => &best.rnn,
            _ => self.network()?,
        };
        Some(Identified {
            machine: machine.clone(),
            network: network::Kind::Learned(Arc::new(rnn.clone()), Some(Arc::new(machine.clone())))
                .into(),
            automaton: (*kind == Kind::Verdicts).then(|| machine.to_acceptor(if_silent)),
            fits: machine.fits(tree),
            proved: self.proved,
            anchored: self.progress.phase == Phase::Anchor,
            merged: self.search.best.as_ref().is_some_and(|best| best.merged),
            thin: machine.size() > self.search.supported_states,
        })
    }
}

fn check_samples(samples: &Samples) -> Result<()> {
    let count = samples.labels();
    let mut labels = samples.tree.nodes.iter().filter_map(|node| node.label);
    let first = labels.next().unwrap_or_default();
    if count < FEWEST_LABELS {
        Err(Error::invalid(format!(
            "Learning needs at least {FEWEST_LABELS} different labelled words, and there are {count}. A few dozen are better."
        )))
    } else if labels.all(|label| label == first) {
        let all = match (samples.kind, first) {
            (Kind::Verdicts, Symbol(0)) => "rejected".to_owned(),
            (Kind::Verdicts, _) => "accepted".to_owned(),
            _ => format!("labelled {}", quote(&samples.outputs.symbols()[first])),
        };
        Err(Error::invalid(format!(
            "All the words are {all}, so one state explains them. Add words of another kind."
        )))
    } else {
        Ok(())
    }
}

fn paper_trainer(samples: &Samples, form: Form, seed: u32) -> Trainer {
    let tree = samples.tree.shortest(PAPER_NODES);
    Trainer::new(
        Rnn::random(
            samples.signature(form),
            Shape { state: 8, hidden: 12 },
            &mut Random::new(seed.into()),
        ),
        Objective { tree, loss: Loss::Squared, decay: 0.0, penalty: 1.0, anchors: None },
    )
}
