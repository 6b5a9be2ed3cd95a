//! The one type that users hold, whatever kind of network is in it.

use super::second_order::{Cursor, SecondOrder};
use super::{Answer, Recurrent, Run, Trace, run};
#[cfg(feature = "full")]
use super::{first_order::FirstOrder, learned::WonParkRnn, softmax::Softmax, stock::Stock};
use crate::automaton::Signature;
use crate::error::quote;
use crate::{Alphabet, Error, Result, Symbol};
#[cfg(feature = "full")]
use {crate::Transducer, std::sync::Arc};

/// The equations that a network follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Architecture {
    /// The encoding of Carrasco, Oncina and Forcada.
    #[default]
    SecondOrder,
    /// An Elman network, PyTorch's `nn.RNN`.
    Rnn,
    /// `nn.GRU`.
    Gru,
    /// `nn.LSTM`.
    Lstm,
    /// The network of Won and Park, which the learner trains.
    WonPark,
    /// The second-order network with softmax rows, which the learner trains too.
    Softmax,
}

impl Architecture {
    /// Those that an automaton can be encoded in.
    pub const ENCODINGS: [Architecture; 4] =
        [Architecture::SecondOrder, Architecture::Rnn, Architecture::Gru, Architecture::Lstm];

    /// Its name in the JavaScript API and in files.
    pub fn name(self) -> &'static str {
        match self {
            Architecture::SecondOrder => "second-order",
            Architecture::Rnn => "rnn",
            Architecture::Gru => "gru",
            Architecture::Lstm => "lstm",
            Architecture::WonPark => "won-park",
            Architecture::Softmax => "softmax",
        }
    }
}

impl std::str::FromStr for Architecture {
    type Err = Error;

    fn from_str(name: &str) -> Result<Architecture> {
        let unknown = || {
            Error::invalid(format!(
                "{} is not an architecture. Choose second-order, rnn, gru or lstm.",
                quote(name)
            ))
        };
        Architecture::ENCODINGS.into_iter().find(|known| known.name() == name).ok_or_else(unknown)
    }
}

/// A recurrent network that was encoded, loaded or trained. It never changes, and clones share
/// the weights.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) kind: Kind,
    pub(crate) assumptions: Vec<String>,
    /// The machine that was extracted in its training.
    #[cfg(feature = "full")]
    pub(crate) extracted: Option<Arc<Transducer>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    SecondOrder(SecondOrder),
    #[cfg(feature = "full")]
    FirstOrder(Arc<FirstOrder>),
    #[cfg(feature = "full")]
    Stock(Arc<Stock>),
    #[cfg(feature = "full")]
    Learned(Arc<WonParkRnn>),
    #[cfg(feature = "full")]
    Softmax(Arc<Softmax>),
}

impl From<Kind> for Network {
    fn from(kind: Kind) -> Network {
        Network {
            kind,
            assumptions: Vec::new(),
            #[cfg(feature = "full")]
            extracted: None,
        }
    }
}

impl From<SecondOrder> for Network {
    fn from(network: SecondOrder) -> Network {
        Kind::SecondOrder(network).into()
    }
}

impl Network {
    #[cfg(feature = "full")]
    pub(crate) fn trained(kind: Kind, machine: &Transducer) -> Network {
        Network { extracted: Some(Arc::new(machine.clone())), ..kind.into() }
    }

    /// The network before any symbol.
    pub(crate) fn cursor(&self) -> Box<dyn Recurrent + '_> {
        match &self.kind {
            Kind::SecondOrder(network) => Box::new(Cursor::new(network)),
            #[cfg(feature = "full")]
            Kind::FirstOrder(network) => Box::new(network.stock.cursor()),
            #[cfg(feature = "full")]
            Kind::Stock(stock) => Box::new(stock.cursor()),
            #[cfg(feature = "full")]
            Kind::Learned(rnn) => Box::new(rnn.cursor()),
            #[cfg(feature = "full")]
            Kind::Softmax(network) => Box::new(network.cursor()),
        }
    }

    pub(crate) fn signature(&self) -> &Signature {
        match &self.kind {
            Kind::SecondOrder(network) => network.signature(),
            #[cfg(feature = "full")]
            Kind::FirstOrder(network) => &network.stock.signature,
            #[cfg(feature = "full")]
            Kind::Stock(stock) => &stock.signature,
            #[cfg(feature = "full")]
            Kind::Learned(rnn) => &rnn.signature,
            #[cfg(feature = "full")]
            Kind::Softmax(network) => &network.signature,
        }
    }

    /// The equations that it follows.
    pub fn architecture(&self) -> Architecture {
        match &self.kind {
            Kind::SecondOrder(_) => Architecture::SecondOrder,
            #[cfg(feature = "full")]
            Kind::FirstOrder(network) => network.stock.architecture(),
            #[cfg(feature = "full")]
            Kind::Stock(stock) => stock.architecture(),
            #[cfg(feature = "full")]
            Kind::Learned(_) => Architecture::WonPark,
            #[cfg(feature = "full")]
            Kind::Softmax(_) => Architecture::Softmax,
        }
    }

    /// The hidden units of all layers, and the output units.
    pub fn units(&self) -> usize {
        match &self.kind {
            Kind::SecondOrder(network) => network.units(),
            #[cfg(feature = "full")]
            Kind::FirstOrder(network) => network.stock.units(),
            #[cfg(feature = "full")]
            Kind::Stock(stock) => stock.units(),
            #[cfg(feature = "full")]
            Kind::Learned(rnn) => rnn.layers().iter().map(|layer| layer.units).sum(),
            #[cfg(feature = "full")]
            Kind::Softmax(network) => network.units() + network.logit_count(),
        }
    }

    /// The second-order encoding, with its fan-in, gain and bands, if that is what this is.
    pub fn second_order(&self) -> Option<&SecondOrder> {
        match &self.kind {
            Kind::SecondOrder(network) => Some(network),
            #[cfg(feature = "full")]
            _ => None,
        }
    }

    /// The input symbols.
    pub fn alphabet(&self) -> &Alphabet {
        &self.signature().inputs
    }

    /// The classes; for an acceptor, `0` and `1`.
    pub fn output_alphabet(&self) -> &Alphabet {
        &self.signature().outputs
    }

    /// Whether its classes are reject and accept.
    pub fn is_acceptor(&self) -> bool {
        self.output_alphabet().symbols() == ["0", "1"]
    }

    /// What its file left open, and what was taken for it.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// The operations of one step.
    pub fn step_size(&self) -> usize {
        self.cursor().step_size()
    }

    /// Reads a word, in memory that does not grow with it.
    pub fn run(&self, word: &[Symbol]) -> Result<Run> {
        run::run(&mut *self.cursor(), word)
    }

    /// The answer for each of many words, the same to the bit as [`Network::run`] gives.
    pub fn run_many(&self, words: &[impl AsRef<[Symbol]>]) -> Result<Vec<Answer>> {
        super::run_many::run_many(
            &mut *self.cursor(),
            &words.iter().map(AsRef::as_ref).collect::<Vec<_>>(),
        )
    }

    /// The hidden state and the output at every step.
    pub fn trace(&self, word: &[Symbol]) -> Result<Trace> {
        run::trace(&mut *self.cursor(), word)
    }
}
