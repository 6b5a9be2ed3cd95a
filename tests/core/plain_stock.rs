//! PyTorch's RNN, GRU and LSTM as its manual states them, in f64, sharing no code with the crate.

use neuromata::{LoadOptions, Network, Symbol};
use oorandom::Rand32;
use std::collections::BTreeMap;

/// A `state_dict`, with each tensor's shape and values.
#[derive(Clone, Default)]
pub struct PlainStock(pub BTreeMap<String, (Vec<usize>, Vec<f32>)>);

pub fn noise(random: &mut Rand32, size: f32) -> f32 {
    size * (2.0 * random.rand_float() - 1.0)
}

fn logistic(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

impl PlainStock {
    /// `gates` is 1 for an RNN, 3 for a GRU and 4 for an LSTM.
    pub fn random(
        random: &mut Rand32,
        gates: usize,
        [symbols, units, layers, logits]: [usize; 4],
        size: f32,
    ) -> PlainStock {
        let mut stock = PlainStock::default();
        let mut add = |name: String, shape: &[usize]| {
            let values = (0..shape.iter().product()).map(|_| noise(random, size)).collect();
            stock.0.insert(name, (shape.to_vec(), values));
        };
        for layer in 0..layers {
            let inputs = if layer == 0 { symbols } else { units };
            add(format!("rnn.weight_ih_l{layer}"), &[gates * units, inputs]);
            add(format!("rnn.weight_hh_l{layer}"), &[gates * units, units]);
            add(format!("rnn.bias_ih_l{layer}"), &[gates * units]);
            add(format!("rnn.bias_hh_l{layer}"), &[gates * units]);
        }
        add("fc.weight".into(), &[logits, units]);
        add("fc.bias".into(), &[logits]);
        stock
    }

    pub fn of(network: &Network) -> PlainStock {
        let tensors = network.tensors().unwrap().into_iter();
        PlainStock(tensors.map(|(name, tensor)| (name, (tensor.shape, tensor.values))).collect())
    }

    pub fn values(&mut self, name: &str) -> &mut Vec<f32> {
        &mut self.0.get_mut(name).unwrap().1
    }

    pub fn units(&self) -> usize {
        self.0["rnn.weight_hh_l0"].0[1]
    }

    pub fn safetensors(&self) -> Vec<u8> {
        let (mut entries, mut data) = (Vec::new(), Vec::new());
        for (name, (shape, values)) in &self.0 {
            let start = data.len();
            data.extend(values.iter().flat_map(|value| value.to_le_bytes()));
            let end = data.len();
            entries.push(format!(
                r#""{name}":{{"dtype":"F32","shape":{shape:?},"data_offsets":[{start},{end}]}}"#
            ));
        }
        let header = format!("{{{}}}", entries.join(","));
        [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat()
    }

    /// The network, with the symbols a, b, c… that `PlainNfa` has.
    pub fn load(&self) -> Network {
        let letters = ('a'..='z').take(self.0["rnn.weight_ih_l0"].0[1]).map(String::from);
        let options = LoadOptions { alphabet: Some(letters.collect()), ..Default::default() };
        Network::load(&self.safetensors(), &options).unwrap()
    }

    fn linear(&self, weights: &str, bias: &str, x: &[f64]) -> Vec<f64> {
        let rows = self.0[weights].1.chunks(x.len()).zip(&self.0[bias].1);
        let dot = |row: &[f32]| row.iter().zip(x).map(|(&w, x)| f64::from(w) * x).sum::<f64>();
        rows.map(|(row, &bias)| dot(row) + f64::from(bias)).collect()
    }

    fn step(&self, layer: usize, x: &[f64], h: &mut [f64], c: &mut [f64]) {
        let sums = |side: &str, x: &[f64]| {
            let name = |part: &str| format!("rnn.{part}_{side}_l{layer}");
            self.linear(&name("weight"), &name("bias"), x)
        };
        let (input, hidden, n) = (sums("ih", x), sums("hh", h), h.len());
        for j in 0..n {
            let sum = |gate: usize| input[gate * n + j] + hidden[gate * n + j];
            h[j] = match input.len() / n {
                1 => sum(0).tanh(),
                3 => {
                    let new = (input[2 * n + j] + logistic(sum(0)) * hidden[2 * n + j]).tanh();
                    (1.0 - logistic(sum(1))) * new + logistic(sum(1)) * h[j]
                }
                _ => {
                    c[j] = logistic(sum(1)) * c[j] + logistic(sum(0)) * sum(2).tanh();
                    logistic(sum(3)) * c[j].tanh()
                }
            };
        }
    }

    /// The logits before the word and after each symbol.
    pub fn logits(&self, word: &[Symbol]) -> Vec<Vec<f64>> {
        let layers = self.0.keys().filter(|name| name.starts_with("rnn.weight_hh")).count();
        let mut h = vec![vec![0.0; self.units()]; layers];
        let mut c = h.clone();
        let mut logits = vec![self.linear("fc.weight", "fc.bias", &h[layers - 1])];
        for symbol in word {
            let mut x = vec![0.0; self.0["rnn.weight_ih_l0"].0[1]];
            x[symbol.index()] = 1.0;
            for layer in 0..layers {
                self.step(layer, &x, &mut h[layer], &mut c[layer]);
                x = h[layer].clone();
            }
            logits.push(self.linear("fc.weight", "fc.bias", &x));
        }
        logits
    }

    /// For a head of one logit.
    pub fn verdicts(&self, word: &[Symbol]) -> Vec<bool> {
        self.logits(word).iter().map(|logits| logits[0] > 0.0).collect()
    }

    /// Adds a last unit to each gate of a network of one layer. It has no weights yet.
    pub fn add_unit(&mut self) {
        let units = self.units();
        for (name, (shape, values)) in &mut self.0 {
            if name.contains("weight_hh") || name == "fc.weight" {
                *values = values.chunks(units).flat_map(|row| [row, &[0.0]].concat()).collect();
                shape[1] += 1;
            }
            if name.starts_with("rnn.") {
                let zeros = vec![0.0; values.len() / shape[0]];
                let gates = values.chunks(units * zeros.len());
                *values = gates.flat_map(|gate| [gate, &zeros].concat()).collect();
                shape[0] += shape[0] / units;
            }
        }
    }
}
