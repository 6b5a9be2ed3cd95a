//! No proof about a loaded network may be contradicted, and every counterexample must be one.

use crate::first_order::CELLS;
use crate::oracle::*;
use crate::plain_stock::{PlainStock, noise};
use neuromata::{Architecture, Budget, Network, Reference, Symbol, Transducer, Verdict};
use oorandom::Rand32;

const BUDGET: Budget = Budget(300_000_000);

fn verdict<'r>(network: &Network, reference: impl Into<Reference<'r>>) -> Verdict {
    network.verify_within(reference.into(), BUDGET).unwrap()
}

fn encoded(plain: &PlainNfa, architecture: Architecture) -> PlainStock {
    PlainStock::of(&plain.automaton().encode_as(architecture, Some(14.0)).unwrap())
}

#[track_caller]
fn assert_misjudged(stock: &PlainStock, plain: &PlainNfa, word: &[Symbol]) {
    // Near a logit of 0, f32 and the oracle's f64 may differ.
    let logit = stock.logits(word).pop().unwrap()[0];
    assert!((logit > 0.0) != plain.accepts(word) || logit.abs() < 1e-3, "{word:?} {plain:?}");
}

/// Holds a verdict against the plain simulation, and counts the refutations and the proofs.
fn check_and_count(
    verdict: Verdict,
    stock: &PlainStock,
    plain: &PlainNfa,
    random: &mut Rand32,
    counts: &mut [usize; 2],
) {
    match verdict {
        Verdict::Refuted(word) => {
            assert_misjudged(stock, plain, &word);
            counts[0] += 1;
        }
        Verdict::Proved => {
            let mut words = Vec::from_iter(all_words(2, 4).iter().map(|word| word.repeat(40)));
            words.extend((0..10).map(|_| random_word(random, 2, 200)));
            for word in words {
                assert_eq!(stock.verdicts(&word), plain.verdicts(&word), "{word:?}");
            }
            counts[1] += 1;
        }
        Verdict::Unknown => {}
    }
}

#[test]
fn noisy_encodings_get_true_verdicts() {
    let (mut random, mut counts) = (Rand32::new(1), [0; 2]);
    for round in 0..120 {
        let plain = PlainNfa::random_dfa(&mut random, 2 + round % 4, 2);
        let mut stock = encoded(&plain, CELLS[round % 3]);
        let size = 0.2 + 1.3 * random.rand_float();
        for (_, values) in stock.0.values_mut() {
            values.iter_mut().for_each(|value| *value += noise(&mut random, size));
        }
        check_and_count(
            verdict(&stock.load(), &plain.automaton()),
            &stock,
            &plain,
            &mut random,
            &mut counts,
        );
    }
    assert!(counts[0] >= 20 && counts[1] >= 20, "{counts:?}");
}

#[test]
fn a_network_that_is_wrong_on_one_secret_word_is_never_proved() {
    let mut random = Rand32::new(2);
    let target = regex("(a|b)*b");
    for round in 0..12 {
        let secret = random_word(&mut random, 2, 10 + 3 * round);
        let secret = target.alphabet().write(&secret) + "a";
        let planted = PlainNfa::of(&regex(&format!("(a|b)*b|{secret}")));
        let network = encoded(&planted, CELLS[round % 3]).load();
        let found = Verdict::Refuted(target.alphabet().read(&secret).unwrap());
        assert_eq!(verdict(&network, &target), found, "round {round}");
    }
}

#[test]
fn a_unit_that_fills_slowly_is_never_proved_harmless() {
    let plain = PlainNfa::of(&regex("(a|b)*b"));
    // The GRU's extra unit goes 1/`steps` of the way to 1 at each step, and the LSTM's cell adds
    // that.
    for steps in [30.0, 1e3, 1e5, 1e6f32] {
        let gru = (Architecture::Gru, vec![0.0, steps.ln(), 10.0]);
        let lstm = (Architecture::Lstm, vec![-steps.ln(), 30.0, 10.0, 10.0]);
        for (architecture, biases) in [gru, lstm] {
            let mut stock = encoded(&plain, architecture);
            stock.add_unit();
            let units = stock.units();
            for (gate, bias) in biases.into_iter().enumerate() {
                stock.values("rnn.bias_ih_l0")[(gate + 1) * units - 1] = bias;
            }
            stock.values("fc.weight")[units - 1] = 12.0;
            let network = stock.load();
            let long = vec![Symbol(0); (2.0 * steps) as usize];
            assert!(steps > 1e5 || network.run(&long).unwrap().accepted, "the fault is real");
            match network.verify(&plain.automaton()).unwrap() {
                Verdict::Refuted(word) => assert_misjudged(&stock, &plain, &word),
                verdict => {
                    assert!(verdict == Verdict::Unknown && steps > 1e3, "{steps} {verdict:?}")
                }
            }
        }
    }
}

#[test]
fn an_automaton_with_one_wrong_transition_is_refuted() {
    let (mut random, mut refuted) = (Rand32::new(3), 0);
    for round in 0..60 {
        let plain = PlainNfa::random_dfa(&mut random, 3 + round % 6, 2);
        let stock = encoded(&plain, CELLS[round % 3]);
        let mut wrong = plain.clone();
        let &(from, symbol, to) =
            plain.moves.iter().nth(below(&mut random, plain.moves.len())).unwrap();
        wrong.moves.remove(&(from, symbol, to));
        wrong.moves.insert((from, symbol, (to + 1) % plain.states));
        let is_same = wrong.automaton().distinguish(&plain.automaton()).unwrap().is_none();
        match verdict(&stock.load(), &wrong.automaton()) {
            Verdict::Refuted(word) => {
                assert_misjudged(&stock, &wrong, &word);
                refuted += 1;
            }
            verdict => assert!(is_same && verdict == Verdict::Proved, "round {round}"),
        }
    }
    assert!(refuted >= 30, "{refuted}");
}

/// The DFA as a Mealy machine, with the output of one transition flipped if `flipped` names it.
fn mealy(plain: &PlainNfa, flipped: Option<usize>) -> Transducer {
    let rows = plain.moves.iter().enumerate().map(|(index, &(from, symbol, to))| {
        let output = plain.accepting.contains(&to) != (flipped == Some(index));
        let input = ["a", "b"][symbol.unwrap().index()];
        (format!("s{from}"), input, if output { "1" } else { "0" }, format!("s{to}"))
    });
    let rows: Vec<_> = rows.collect();
    Transducer::mealy(rows.iter().map(|row| (&row.0[..], row.1, row.2, &row.3[..]))).unwrap()
}

#[test]
fn a_mealy_machine_with_one_wrong_output_is_refuted() {
    let (mut random, mut refuted) = (Rand32::new(4), 0);
    for round in 0..30 {
        let plain = PlainNfa::random_dfa(&mut random, 2 + round % 5, 2);
        let network = encoded(&plain, CELLS[round % 3]).load();
        let right = mealy(&plain, None);
        assert_eq!(verdict(&network, &right), Verdict::Proved);
        for index in 0..plain.moves.len() {
            let wrong = mealy(&plain, Some(index));
            let last = |machine: &Transducer, word: &[Symbol]| {
                let output = *machine.run(word).unwrap().last().unwrap();
                machine.output_alphabet().write(&[output])
            };
            match verdict(&network, &wrong) {
                Verdict::Refuted(word) => {
                    assert_ne!(last(&right, &word), last(&wrong, &word));
                    refuted += 1;
                }
                // The transition cannot be reached.
                _ => {
                    assert!(all_words(2, 7)[1..].iter().all(|w| last(&right, w) == last(&wrong, w)))
                }
            }
        }
    }
    assert!(refuted >= 100, "{refuted}");
}

#[test]
fn what_is_extracted_from_any_network_gets_a_true_verdict() {
    let (mut random, mut counts) = (Rand32::new(5), [0; 2]);
    for round in 0..48 {
        let sizes = [2, 2 + round % 5, 1 + round % 2, 1];
        let stock = PlainStock::random(&mut random, [1, 3, 4][round % 3], sizes, 3.0);
        let extraction = stock.load().extract_within(BUDGET, &mut |_| {});
        let plain = PlainNfa::of(&extraction.automaton.unwrap());
        check_and_count(extraction.verdict, &stock, &plain, &mut random, &mut counts);
    }
    assert!(counts[0] >= 3 && counts[1] >= 10, "{counts:?}");
}

#[test]
fn a_tiny_budget_gives_unknown() {
    let automaton = regex("(a|b)*abb");
    let network = encoded(&PlainNfa::of(&automaton), Architecture::Gru).load();
    assert_eq!(network.verify_within((&automaton).into(), Budget(1)), Ok(Verdict::Unknown));
}

#[test]
fn a_reference_that_does_not_fit_is_named() {
    let network = encoded(&PlainNfa::of(&regex("ab")), Architecture::Rnn).load();
    assert_error(network.verify(&regex("01")), "The automaton reads", None);
    assert_error(network.verify(Reference::Own), "no automaton of its own", None);
    let partial = Transducer::mealy([("p", "a", "1", "p")]).unwrap();
    assert_error(network.verify(&partial), "needs a transition", None);
}

#[test]
fn what_is_extracted_from_a_reopened_encoding_is_proved() {
    let automaton = neuromata::Automaton::from_regex("(a|b)*abb", None).unwrap();
    for architecture in Architecture::ENCODINGS {
        let bytes = automaton.encode_as(architecture, None).unwrap().to_onnx();
        let network = Network::load(&bytes, &neuromata::LoadOptions::default()).unwrap();
        let extraction = network.extract();
        assert_eq!(extraction.verdict, Verdict::Proved, "{architecture:?}");
        assert_eq!(extraction.automaton.unwrap().distinguish(&automaton).unwrap(), None);
        assert_eq!(network.verify(&extraction.machine).unwrap(), Verdict::Proved);
    }
}
