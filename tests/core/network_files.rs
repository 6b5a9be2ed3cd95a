//! Reading networks from files. `tests/api/pytorch.test.js` has those that PyTorch itself writes.

use crate::oracle::*;
use crate::plain_stock::PlainStock;
use neuromata::{Architecture, LoadOptions, Network};
use oorandom::Rand32;

fn load(stock: &PlainStock) -> neuromata::Result<Network> {
    Network::load(&stock.safetensors(), &LoadOptions::default())
}

fn gru(sizes: [usize; 4]) -> PlainStock {
    PlainStock::random(&mut Rand32::new(0), 3, sizes, 0.5)
}

#[test]
fn every_cell_of_any_size_follows_pytorchs_equations() {
    let mut random = Rand32::new(1);
    for round in 0..108 {
        let (symbols, units, logits) = (1 + round % 5, 1 + below(&mut random, 40), 1 + round % 4);
        let sizes = [symbols, units, 1 + round / 36, logits];
        let size = 1.5 / (units as f32).sqrt();
        let stock = PlainStock::random(&mut random, [1, 3, 4][round % 3], sizes, size);
        let word = random_word(&mut random, symbols, 30);
        let network = stock.load();
        let again = Network::load(&network.to_onnx(), &LoadOptions::default()).unwrap();
        for trace in [network, again].map(|network| network.trace(&word).unwrap()) {
            for (logits, y) in stock.logits(&word).iter().zip(trace.outputs) {
                let total: f64 = logits.iter().map(|logit| logit.exp()).sum();
                let expected = match logits[..] {
                    [logit] => 1.0 / (1.0 + (-logit).exp()),
                    [_, logit] => logit.exp() / total,
                    _ => logits.iter().fold(0.0, |most, logit| logit.exp().max(most)) / total,
                };
                assert!((y - expected).abs() < 1e-4, "round {round}: {y} {expected}");
            }
        }
    }
}

#[test]
fn many_words_at_once_get_the_answers_of_single_ones() {
    let (mut random, network) = (Rand32::new(2), gru([3, 9, 2, 1]).load());
    let words = Vec::from_iter((0..200).map(|index| random_word(&mut random, 3, index % 13)));
    for (word, answer) in words.iter().zip(network.run_many(&words).unwrap()) {
        assert_eq!(answer.output, network.run(word).unwrap().output);
    }
}

#[test]
fn what_is_no_reader_of_words_is_refused_by_name() {
    let with = |name: &str| {
        let mut stock = gru([2, 4, 1, 1]);
        stock.0.insert(name.into(), (vec![12, 4], vec![0.0; 48]));
        load(&stock)
    };
    assert_error(with("rnn.weight_hh_l0_reverse"), "bidirectional", None);
    assert_error(with("attention.in_proj_weight"), "attention", None);
    let mut headless = gru([2, 4, 1, 1]);
    headless.0.retain(|name, _| name.starts_with("rnn."));
    assert_error(load(&headless), "no linear layer", None);
    let mut diverged = gru([2, 4, 1, 1]);
    diverged.values("rnn.bias_hh_l0")[1] = f32::NAN;
    assert_error(load(&diverged), "rnn.bias_hh_l0", None);
}

#[test]
fn the_limits_hold() {
    assert_eq!(load(&gru([2, 256, 2, 1])).unwrap().units(), 513);
    assert_error(load(&gru([2, 1025, 1, 1])), "1,024", None);
    assert_error(load(&gru([2, 2, 9, 1])), "8", None);
    assert_error(load(&gru([1025, 2, 1, 1])), "1,024", None);
}

#[test]
fn padding_and_a_start_token_are_no_symbols() {
    let stock = gru([4, 5, 1, 1]);
    let alphabet = ["<pad>", "y", "<start>", "x"].map(String::from).to_vec();
    let options = LoadOptions { alphabet: Some(alphabet), ..Default::default() };
    let network = Network::load(&stock.safetensors(), &options).unwrap();
    assert_eq!(network.alphabet().symbols(), ["x", "y"]);
    let logit = stock.logits(&symbols(&[2, 3, 3, 1])).pop().unwrap()[0];
    let options = LoadOptions::default();
    let exports = [network.to_safetensors().unwrap(), network.to_onnx()];
    let reopened = exports.map(|bytes| Network::load(&bytes, &options).unwrap());
    for network in reopened.iter().chain([&network]) {
        let y = network.run(&network.alphabet().read("xxy").unwrap()).unwrap().output;
        assert!((y - 1.0 / (1.0 + (-logit).exp())).abs() < 1e-5);
    }
}

#[test]
fn a_damaged_file_is_an_error_or_a_network_and_never_a_panic() {
    let (mut random, mut errors) = (Rand32::new(3), 0);
    for architecture in Architecture::ENCODINGS {
        let network = regex("a*b").encode_as(architecture, None).unwrap();
        for file in [network.to_safetensors().unwrap(), network.to_onnx()] {
            assert!(Network::load(&file[..file.len() / 2], &LoadOptions::default()).is_err());
            for _ in 0..500 {
                let mut bytes = file.clone();
                bytes[below(&mut random, file.len())] = random.rand_u32() as u8;
                match Network::load(&bytes, &LoadOptions::default()) {
                    Ok(network) => drop(network.run(&symbols(&[0, 0]))),
                    Err(_) => errors += 1,
                }
            }
        }
    }
    assert!(errors > 1000, "{errors}");
}
