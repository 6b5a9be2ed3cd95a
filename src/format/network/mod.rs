//! Networks as files: safetensors, PyTorch's `.pt`, and ONNX. Nothing in a file is ever run.
//!
//! The first two give named tensors, which `state_dict` makes sense of by suffix and shape. ONNX
//! gives a graph. Either way `stock` then settles which input is which symbol.

mod csv;
mod learned;
mod metadata;
mod naming;
mod onnx;
mod opcode;
mod pickle;
mod safetensors;
mod second_order;
mod softmax;
mod state_dict;
mod stock;
mod tensor;
mod torch;

use crate::network::Kind;
use crate::network::stock::Cell;
use crate::{Activation, Error, Network, Result, limits};
use metadata::Metadata;

pub use tensor::Tensor;
use tensor::Tensors;

/// How much of a file is searched for the signs of its format, so that a large one costs no more.
pub(super) const SIGNATURE_BYTES: usize = 4096;

/// What a file does not say, or says wrongly.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// The symbol of each input, in the order used in training. `<pad>` marks an input that is
    /// never given, and `<start>` one that is given before every word.
    pub alphabet: Option<Vec<String>>,
    /// The name of each class, in the order of the logits. For an acceptor, `1` accepts.
    pub classes: Option<Vec<String>>,
    /// That of an Elman network's units.
    pub activation: Option<Activation>,
    /// That between the layers of a head that has several.
    pub head_activation: Option<Activation>,
}

/// A kind of file that holds a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkFormat {
    /// safetensors.
    Safetensors,
    /// What `torch.save` writes.
    Torch,
    /// ONNX.
    Onnx,
}

impl NetworkFormat {
    /// What a file is meant to be, judging by its first few kilobytes.
    pub fn of(bytes: &[u8]) -> Option<NetworkFormat> {
        let has = |text: &[u8]| {
            bytes[..bytes.len().min(SIGNATURE_BYTES)]
                .windows(text.len())
                .any(|window| window == text)
        };
        match bytes {
            [b'P', b'K', 3, 4, ..] if has(b"/data.pkl") || has(b"/data/") => {
                Some(NetworkFormat::Torch)
            }
            // A bare pickle, unless these bytes begin the length of a safetensors header.
            [0x80, 2..=5, ..] if bytes.get(8) != Some(&b'{') => Some(NetworkFormat::Torch),
            [_, _, _, _, 0, 0, 0, 0, b'{', ..] => Some(NetworkFormat::Safetensors),
            // The first field of a model is its version.
            [8, 1..=31, ..] => Some(NetworkFormat::Onnx),
            _ => None,
        }
    }

    /// Its name for people.
    pub fn name(self) -> &'static str {
        match self {
            NetworkFormat::Safetensors => "safetensors",
            NetworkFormat::Torch => "PyTorch",
            NetworkFormat::Onnx => "ONNX",
        }
    }
}

/// What was taken for granted in reading a file, in sentences.
type Assumptions = Vec<String>;

impl Network {
    /// Reads a trained RNN, GRU or LSTM, or any network that Neuromata exported.
    pub fn load(bytes: &[u8], options: &LoadOptions) -> Result<Network> {
        limits::NETWORK_BYTES.check(bytes.len())?;
        let mut assumptions = Assumptions::new();
        let kind = match NetworkFormat::of(bytes) {
            Some(NetworkFormat::Onnx) => onnx::read(bytes, options, &mut assumptions),
            Some(NetworkFormat::Safetensors) => {
                of_tensors(safetensors::read(bytes)?, options, &mut assumptions)
            }
            Some(NetworkFormat::Torch) => {
                of_tensors(torch::read(bytes, &mut assumptions)?, options, &mut assumptions)
            }
            None => Err(unknown_format(bytes)),
        }?;
        Ok(Network { assumptions, ..kind.into() })
    }

    /// The weights as a safetensors file. For an RNN, GRU or LSTM it is a `state_dict` with
    /// `rnn.*` and `fc.*`.
    pub fn to_safetensors(&self) -> Result<Vec<u8>> {
        if self.stock().is_some_and(|stock| {
            stock.weights.layers.iter().any(|layer| layer.cell == Cell::Gru { resets_first: true })
        }) {
            return Err(Error::unsupported(
                "This GRU resets before its weights, which PyTorch's cannot do. Export it as ONNX.",
            ));
        }
        safetensors::write(&self.tensors()?, Metadata::of(self))
    }

    /// The weights, by the names that [`Network::to_safetensors`] gives them.
    pub fn tensors(&self) -> Result<Tensors> {
        Ok(match &self.kind {
            Kind::SecondOrder(network) => second_order::tensors(network)?,
            Kind::FirstOrder(network) => state_dict::of_weights(&network.stock.weights),
            Kind::Stock(stock) => state_dict::of_weights(&stock.weights),
            Kind::Learned(rnn) => learned::tensors(rnn),
            Kind::Softmax(network) => softmax::tensors(network),
        })
    }

    /// An ONNX model with the input `symbols` (int64 `[T]`) and the outputs `output` and `states`,
    /// which have an entry for each symbol.
    pub fn to_onnx(&self) -> Vec<u8> {
        onnx::write(self)
    }
}

impl crate::SecondOrder {
    /// The paper's tensors, dense: `W_xxu[i, j, k]`, `W_yxu[j, k]`, `W_x[i]`, `W_y` and `x0[i]`.
    pub fn to_safetensors(&self) -> Result<Vec<u8>> {
        Network::from(self.clone()).to_safetensors()
    }

    /// As [`Network::to_onnx`], with sparse weights.
    pub fn to_onnx(&self) -> Vec<u8> {
        Network::from(self.clone()).to_onnx()
    }
}

fn of_tensors(
    (tensors, metadata): (Tensors, Metadata),
    options: &LoadOptions,
    assumptions: &mut Assumptions,
) -> Result<Kind> {
    if second_order::recognizes(&tensors) {
        second_order::read_dense(&tensors, &metadata, options)
    } else if learned::recognizes(&tensors) {
        learned::read(&tensors, &metadata, options, assumptions)
    } else if softmax::recognizes(&tensors) {
        softmax::read(&tensors, &metadata, options, assumptions)
    } else {
        let activations = state_dict::Activations {
            cell: options.activation.or(metadata.activation("activation")?),
            head: options.head_activation.or(metadata.activation("head_activation")?),
        };
        let weights = state_dict::read(tensors, activations, assumptions)?;
        stock::network(weights, &metadata, options, assumptions)
    }
}

fn unknown_format(bytes: &[u8]) -> Error {
    let what = match bytes {
        [] => "This file is empty.",
        [0x89, b'H', b'D', b'F', ..] => "This is an HDF5 file, as Keras saves them.",
        [b'P', b'K', 3, 4, ..] => "This is a ZIP archive, and not one that torch.save wrote.",
        _ if bytes.starts_with(b"version https://git-lfs") => {
            "This is a Git LFS pointer, and not the file that it points to."
        }
        _ => "This is no network file.",
    };
    Error::unsupported(format!("{what} Neuromata reads safetensors, PyTorch's .pt and ONNX."))
}

/// The error for a file that its own format's rules do not allow.
fn damaged(format: NetworkFormat, why: impl std::fmt::Display) -> Error {
    Error::invalid(format!("This {} file is damaged or cut short: {why}.", format.name()))
}

fn bidirectional() -> Error {
    Error::unsupported(
        "This network is bidirectional. It reads a word from both ends, which no automaton does.",
    )
}
