//! The paper's weight tensors, dense, as a safetensors file.

use super::Network;
use super::run::Cursor;
use crate::{Error, Result, limits};
use safetensors::tensor::{Dtype, TensorView};

impl Network {
    /// What a program needs beside the weights. Lists are JSON.
    pub(super) fn metadata(&self) -> [(&'static str, String); 6] {
        let json = |list: &[String]| serde_json::to_string(list).unwrap_or_default();
        [
            ("alphabet", json(self.automaton().alphabet.symbols())),
            ("states", json(&self.automaton().names)),
            ("sigmoid", self.sigmoid().name().to_owned()),
            ("gain", self.gain().to_string()),
            ("empty_word_output", Cursor::new(self).output().to_string()),
            ("neuromata_format", "1".to_owned()),
        ]
    }

    pub(super) fn initial_state(&self) -> Vec<f32> {
        Cursor::new(self).state().iter().map(|&value| value as f32).collect()
    }

    /// `W_xxu[i, j, k]`, `W_yxu[j, k]`, `W_x[i]`, `W_y` and `x0[i]`, in f32.
    pub fn to_safetensors(&self) -> Result<Vec<u8>> {
        let (states, symbols, gain) =
            (self.weights().states, self.weights().symbols, self.gain() as f32);
        limits::TABLE.check_wide(self.units() as u64 * states as u64 * symbols as u64)?;
        let mut weights = vec![0.0f32; self.units() * states * symbols];
        for symbol in 0..symbols {
            for [unit, source] in self.weights().entries(symbol as u32) {
                weights[(unit as usize * states + source as usize) * symbols + symbol] = gain;
            }
        }
        let (recurrent, output) = weights.split_at(states * states * symbols);
        let (biases, start) = (vec![-gain / 2.0; states], self.initial_state());
        let tensors: [(&str, Vec<usize>, &[f32]); 5] = [
            ("W_xxu", vec![states, states, symbols], recurrent),
            ("W_yxu", vec![states, symbols], output),
            ("W_x", vec![states], &biases),
            ("W_y", vec![], &biases[..1]),
            ("x0", vec![states], &start),
        ];
        let views = tensors.map(|(name, shape, values)| {
            Ok((name, TensorView::new(Dtype::F32, shape, bytemuck::cast_slice(values))?))
        });
        let metadata =
            self.metadata().into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        let file = views
            .into_iter()
            .collect::<std::result::Result<Vec<_>, _>>()
            .and_then(|views| safetensors::serialize(views, Some(metadata)));
        file.map_err(|_| {
            Error::invalid("The names of this automaton do not fit in a safetensors header.")
        })
    }
}
