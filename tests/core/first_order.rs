//! Automata encoded as stock RNNs, GRUs and LSTMs.

use crate::oracle::*;
use crate::plain_stock::PlainStock;
use neuromata::{Architecture, LoadOptions, Network, Verdict};
use oorandom::Rand32;

pub const CELLS: [Architecture; 3] = [Architecture::Rnn, Architecture::Gru, Architecture::Lstm];

#[test]
fn the_exported_weights_follow_any_nfa_by_pytorchs_equations() {
    let mut random = Rand32::new(1);
    for round in 0..90 {
        let plain = PlainNfa::random(&mut random, 1 + round / 9, 1 + round % 4, true);
        let network = plain.automaton().encode_as(CELLS[round % 3], None).unwrap();
        assert_eq!(network.verify(neuromata::Reference::Own), Ok(Verdict::Proved), "{plain:?}");
        let word = random_word(&mut random, plain.symbols, 200);
        assert_eq!(PlainStock::of(&network).verdicts(&word), plain.verdicts(&word), "{plain:?}");
        let outputs = network.trace(&word).unwrap().outputs;
        assert_eq!(Vec::from_iter(outputs.iter().map(|&y| y > 0.5)), plain.verdicts(&word));
    }
}

#[test]
fn the_stated_size_is_that_of_the_tensors() {
    let automaton = regex("(a|b)*abb");
    for architecture in Architecture::ENCODINGS {
        let network = automaton.encode_as(architecture, None).unwrap();
        let tensors = network.tensors().unwrap().into_iter().filter(|(name, _)| name != "x0");
        let weights: usize = tensors.map(|(_, tensor)| tensor.values.len()).sum();
        let size = automaton.network_size(architecture).unwrap();
        assert_eq!((size.units, size.weights), (network.units() as u64, weights as u64));
    }
    // (q0, a), (q0, b), (q1, a), (q2, b), (q3, b), the clock and the output.
    assert_eq!(automaton.network_size(Architecture::Gru).unwrap().units, 7);
}

#[test]
fn gates_are_not_so_saturated_that_no_gradient_flows() {
    for architecture in [Architecture::Gru, Architecture::Lstm] {
        let network = regex("(a|b)*abb").encode_as(architecture, None).unwrap();
        let bias = network.first_order().unwrap().gate_bias().unwrap();
        assert!(bias < 6.0, "{architecture:?}: {bias}");
    }
}

#[test]
fn at_any_gain_the_verdict_is_true() {
    let (mut random, mut counts) = (Rand32::new(2), [0; 2]);
    for round in 0..90 {
        let plain = PlainNfa::random(&mut random, 2 + round % 4, 2, false);
        let gain = 1.0 + 9.0 * f64::from(random.rand_float());
        let network = plain.automaton().encode_as(CELLS[round % 3], Some(gain)).unwrap();
        let stock = PlainStock::of(&network);
        match network.verify_within(neuromata::Reference::Own, neuromata::Budget(1 << 27)).unwrap()
        {
            Verdict::Refuted(word) => {
                assert_ne!(stock.verdicts(&word).last(), plain.verdicts(&word).last());
                counts[0] += 1;
            }
            Verdict::Proved => {
                for word in all_words(2, 4).iter().map(|word| word.repeat(30)) {
                    assert_eq!(stock.verdicts(&word), plain.verdicts(&word), "{plain:?} {gain}");
                }
                counts[1] += 1;
            }
            Verdict::Unknown => {}
        }
    }
    assert!(counts[0] >= 10 && counts[1] >= 10, "{counts:?}");
}

#[test]
fn every_export_opens_again_as_the_same_network() {
    let mut random = Rand32::new(3);
    let automaton = parse("start: p\naccept: q\np -> p : go, stop\np -> q : \"x y\"\nq -> p : go");
    for architecture in Architecture::ENCODINGS {
        let network = automaton.encode_as(architecture, None).unwrap();
        for bytes in [network.to_safetensors().unwrap(), network.to_onnx()] {
            let loaded = Network::load(&bytes, &LoadOptions::default()).unwrap();
            assert_eq!(loaded.architecture(), architecture);
            assert_eq!(loaded.alphabet(), network.alphabet());
            let word = random_word(&mut random, 3, 50);
            let [before, after] = [&network, &loaded].map(|n| n.trace(&word).unwrap().outputs);
            assert!(before.iter().zip(&after).all(|(a, b)| (a - b).abs() < 1e-5));
            assert_eq!(loaded.verify(&automaton), Ok(Verdict::Proved), "{architecture:?}");
            let extraction = loaded.extract();
            assert_eq!(extraction.automaton.unwrap().distinguish(&automaton), Ok(None));
        }
    }
}

#[test]
fn too_many_units_are_refused() {
    assert_error(regex("a{1100}").encode_as(Architecture::Lstm, None), "1,024", None);
}
