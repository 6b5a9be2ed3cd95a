//! One run of identification, a slice at a time.

use super::finish::{Evidence, Support};
use super::samples::LabelKind;
use super::snapshot::probes;
use super::softmax::{self, SoftmaxTrainer};
use super::trainer::{Found, Metrics, Status, Task, Trainer};
use super::won_park::{self, PrintedTrainer, WonParkTrainer};
use super::{Method, Options, Phase, Samples, Stage, Suspect};
use crate::automaton::Tree;
use crate::error::quote;
use crate::{Architecture, Automaton, Error, Form, Network, Result, Symbol, Transducer};
use serde::Serialize;

/// Fewer labels say next to nothing about any machine.
pub(crate) const FEWEST_LABELS: usize = 6;
/// A softmax network of one unit has only one state.
const FEWEST_UNITS: usize = 2;

/// Where a run stands after a step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Progress {
    /// Whether the run has ended.
    pub done: bool,
    /// The name of the architecture in training.
    #[cfg_attr(test, ts(type = "Trainable"))]
    pub architecture: &'static str,
    /// What this step did.
    pub phase: Phase,
    /// Steps so far.
    pub iteration: usize,
    /// Updates of the weights so far.
    pub epoch: usize,
    /// Which network this is, from 1.
    pub restart: usize,
    /// The labels that the last update was made on.
    pub labels: usize,
    /// Those of them that the network gets wrong.
    pub mistakes: usize,
    /// The first term of the cost, per label.
    pub output_cost: f64,
    /// ‖1 − x²‖² per state unit and prefix, before its weight. A softmax network has none, and
    /// gives 0.
    pub penalty_cost: f64,
    /// The weight of the penalty.
    pub penalty_weight: f32,
    /// The share of its budget that the search has spent. Most end long before 1.
    pub spent: f64,
    /// The states of the best machine so far.
    pub states: Option<usize>,
    /// What to try, if the run has ended without a machine that explains the examples.
    pub advice: Option<&'static str>,
}

/// A machine that was extracted, and what is known about it.
#[derive(Clone, Debug)]
pub struct Identified {
    /// The minimal machine, with the outputs of the data.
    pub machine: Transducer,
    /// The same as a minimal DFA, if the data are accepted and rejected words.
    pub automaton: Option<Automaton>,
    /// The network that it was extracted from, as it is now. That is the last of `stages`.
    pub network: Network,
    /// The network after each thing that was done to it.
    pub stages: Vec<(Stage, Network)>,
    /// Whether it gives every label in the data.
    pub fits: bool,
    /// The rows that it contradicts, in order.
    pub suspects: Vec<Suspect>,
    /// Whether `network` is proved to equal it on words of every length. This says nothing about
    /// whatever produced the data.
    pub proved: bool,
    /// Whether the network was trained on the extracted machine, or set to it, to get the proof.
    pub anchored: bool,
    /// Whether no network led to so good a machine as merging the states of the examples' prefix
    /// tree did.
    pub merged: bool,
    /// Whether the labels are too few to vouch for a machine of this size.
    pub thin: bool,
    /// How far the examples bear it out.
    pub support: Support,
}

/// Trains a recurrent network on examples and extracts its automaton.
pub struct Learner {
    pub(super) task: Task,
    pub(super) trainer: Box<dyn Trainer>,
    pub(super) probes: Tree,
    architecture: Architecture,
    /// Whether a softmax network takes over if the trainer gives up.
    has_successor: bool,
    method: Method,
    /// The epochs and networks of the trainer that gave up.
    earlier: Metrics,
    pub(super) steps: usize,
    status: Status,
    /// The network of the result, once the run has ended.
    pub(super) final_network: Option<Network>,
}

impl Learner {
    /// Prepares a run, unless the examples cannot teach anything.
    pub fn new(samples: Samples, options: Options) -> Result<Learner> {
        check_samples(&samples)?;
        let Options { architecture, form, method, units, seed } = options;
        let form = form.unwrap_or(if samples.are_traces() { Form::Mealy } else { Form::Moore });
        let evidence = Evidence::new(&samples, form);
        let probes = probes(&samples);
        let task = Task { samples, evidence, form, units, seed: seed.into() };
        let has_choice = architecture.is_none() && method == Method::Default;
        let architecture = match architecture {
            Some(chosen) => chosen,
            None if has_choice && !won_park::suits(&task) => Architecture::Softmax,
            None => Architecture::WonPark,
        };
        check_options(architecture, method, units)?;
        let trainer: Box<dyn Trainer> = match (architecture, method) {
            (Architecture::Softmax, _) => Box::new(SoftmaxTrainer::new(&task)),
            (_, Method::Paper) => Box::new(PrintedTrainer::new(&task)),
            _ => Box::new(WonParkTrainer::new(&task, method, has_choice)),
        };
        Ok(Learner {
            task,
            trainer,
            probes,
            architecture,
            has_successor: has_choice && architecture == Architecture::WonPark,
            method,
            earlier: Metrics::default(),
            steps: 0,
            status: Status::Working,
            final_network: None,
        })
    }

    /// The examples that it learns from.
    pub fn samples(&self) -> &Samples {
        &self.task.samples
    }

    /// A few milliseconds of training, with any extraction or proof that is due.
    pub fn step(&mut self) -> Progress {
        if self.status == Status::GaveUp && self.has_successor {
            self.earlier = self.trainer.metrics();
            self.trainer = Box::new(SoftmaxTrainer::new(&self.task));
            self.architecture = Architecture::Softmax;
            self.has_successor = false;
            self.status = Status::Working;
        }
        if self.status == Status::Working {
            self.steps += 1;
            self.status = self.trainer.step(&self.task);
            if self.is_done() {
                let last = self.trainer.found().and_then(|mut found| found.networks.pop());
                self.final_network = last.map(|(_, network)| network.into());
            }
        }
        self.progress()
    }

    fn is_done(&self) -> bool {
        self.status == Status::Finished || (self.status == Status::GaveUp && !self.has_successor)
    }

    fn progress(&self) -> Progress {
        let metrics = self.trainer.metrics();
        Progress {
            done: self.is_done(),
            architecture: self.architecture.name(),
            phase: metrics.phase,
            iteration: self.steps,
            epoch: self.earlier.epoch + metrics.epoch,
            restart: self.earlier.restart + metrics.restart,
            labels: metrics.labels,
            mistakes: metrics.mistakes,
            output_cost: metrics.output_cost,
            penalty_cost: metrics.penalty_cost,
            penalty_weight: metrics.penalty_weight,
            spent: metrics.spent,
            states: self.trainer.machine().map(Transducer::size),
            advice: if self.is_done() { self.advice() } else { None },
        }
    }

    fn advice(&self) -> Option<&'static str> {
        let Some(machine) = self.trainer.machine() else {
            return Some(
                "No network of this kind gave a machine that fits every label. The second-order \
                 network forgives wrong labels, and learns larger machines.",
            );
        };
        let is_unexplained =
            self.task.samples.are_exact || !self.task.evidence.is_explained_by(machine);
        if machine.fits(&self.task.samples.tree) {
            None
        } else if self.method == Method::Paper {
            Some(
                "With the full penalty from the start, the units lock into corners before they \
                 fit the data. Try another seed, or the default method.",
            )
        } else if self.task.units.is_some_and(|units| is_unexplained || machine.size() >= units) {
            Some(
                "The network may be too small, as it has at most one state for each unit. Give \
                 it more units.",
            )
        } else if self.task.samples.are_exact {
            Some(softmax::TOO_MANY_STATES_ADVICE)
        } else if is_unexplained {
            Some(
                "No machine was found that explains these labels much better than chance. Add \
                 more examples, above all short words, or try another seed. The rule behind them \
                 may also not be regular.",
            )
        } else {
            None
        }
    }

    /// The best machine so far, without the cost of a whole result.
    pub(crate) fn machine(&self) -> Option<&Transducer> {
        self.trainer.machine()
    }

    /// The best machine so far.
    pub fn result(&self) -> Option<Identified> {
        let Found { machine, networks, proved, merged } = self.trainer.found()?;
        let Task { samples, evidence, form, .. } = &self.task;
        let first_output = machine.first_output().or(samples.first_output(*form));
        let suspects = samples.contradicted_by(&machine, first_output);
        let stages: Vec<_> = networks
            .into_iter()
            .map(|(stage, kind)| (stage, Network::trained(kind, &machine)))
            .collect();
        let (last_stage, network) = stages.last()?.clone();
        Some(Identified {
            automaton: (samples.kind == LabelKind::Verdicts)
                .then(|| machine.to_acceptor(first_output.unwrap_or_default())),
            network,
            stages,
            fits: suspects.is_empty(),
            suspects,
            proved,
            anchored: matches!(last_stage, Stage::Anchored | Stage::Rounded),
            merged,
            thin: machine.size() > samples.supported_states(),
            support: Support::of(&machine, evidence),
            machine,
        })
    }
}

fn check_options(architecture: Architecture, method: Method, units: Option<usize>) -> Result<()> {
    let most_units = match architecture {
        Architecture::WonPark => won_park::MOST_UNITS,
        Architecture::Softmax if method == Method::Default => softmax::MOST_UNITS,
        Architecture::Softmax => {
            return Err(Error::invalid(
                "The methods “paper” and “plain” are about the penalty of Won and Park, which a \
                 softmax network does not have.",
            ));
        }
        other => {
            let name = quote(other.name());
            return Err(Error::invalid(format!(
                "The learner trains won-park or softmax networks, not {name}."
            )));
        }
    };
    match units {
        Some(units) if !(FEWEST_UNITS..=most_units).contains(&units) => {
            Err(Error::invalid(format!(
                "This kind of network can have {FEWEST_UNITS} to {most_units} state units, not \
                 {units}."
            )))
        }
        _ => Ok(()),
    }
}

fn check_samples(samples: &Samples) -> Result<()> {
    let count = samples.labels();
    let mut labels = samples.tree.nodes.iter().filter_map(|node| node.label);
    let first = labels.next().unwrap_or_default();
    if count < FEWEST_LABELS {
        Err(Error::invalid(format!(
            "Learning needs at least {FEWEST_LABELS} different labelled words, and there are \
             {count}. A few dozen are better."
        )))
    } else if labels.all(|label| label == first) {
        let all = match (samples.kind, first) {
            (LabelKind::Verdicts, Symbol(0)) => "rejected".to_owned(),
            (LabelKind::Verdicts, _) => "accepted".to_owned(),
            _ => format!("labelled {}", quote(&samples.outputs.symbols()[first])),
        };
        Err(Error::invalid(format!(
            "All the words are {all}, so one state explains them. Add words of another kind."
        )))
    } else {
        Ok(())
    }
}
