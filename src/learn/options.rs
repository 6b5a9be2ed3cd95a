//! The choices for a run, and the names of what a run goes through.

use crate::{Architecture, Form};
use serde::{Deserialize, Serialize};

/// How to train the network of Won and Park.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// [`Architecture::WonPark`] or [`Architecture::Softmax`]. By default, the first if it soon
    /// explains the examples, and otherwise the second.
    pub architecture: Option<Architecture>,
    /// The kind of network and machine; by default Mealy for traces, and otherwise Moore.
    pub form: Option<Form>,
    /// Any but the default means the network of Won and Park.
    pub method: Method,
    /// The units of the hidden state, from 2; by default several sizes are tried.
    pub units: Option<usize>,
    /// The same seed replays the same run on the same processor, and in every browser.
    pub seed: u32,
}

/// What a step was spent on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Phase {
    /// Fitting the data.
    #[default]
    Fit,
    /// Raising the paper's penalty.
    Regulate,
    /// Training on the extracted machine.
    Anchor,
    /// Editing the machine that a softmax network was rounded to.
    Finish,
}

/// What has been done to a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Stage {
    /// It was trained on the examples, with no penalty.
    Fitted,
    /// It was trained on the examples with the penalty.
    Regulated,
    /// It was trained on the extracted machine, each state towards a corner.
    Anchored,
    /// Its weights were set to 0 and 1 after the finished machine, a unit for each state.
    Rounded,
}
