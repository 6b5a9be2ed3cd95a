//! Learning from wrong labels, and learning large machines.

use crate::learning::train;
use crate::oracle::*;
use neuromata::learn::{Identified, Options, Samples, Stage, Target};
use neuromata::{Architecture, Automaton, Network, Reference, Symbol, Transducer, Verdict};
use oorandom::Rand32;
use std::collections::BTreeSet;

fn learned(samples: Samples) -> Identified {
    train(samples, Options::default()).0.result().unwrap()
}

/// A table of different words under a header, and the lines whose labels are wrong.
fn noisy_table(
    automaton: &Automaton,
    count: usize,
    noise: f32,
    random: &mut Rand32,
) -> (String, Vec<usize>) {
    let (plain, mut words) = (PlainNfa::of(automaton), BTreeSet::new());
    while words.len() < count {
        let length = random.rand_range(1..15) as usize;
        words.insert(random_word(random, 2, length));
    }
    let (mut text, mut flipped) = ("word,label\n".to_owned(), Vec::new());
    for (line, word) in (2..).zip(words) {
        let is_flipped = random.rand_float() < noise;
        flipped.extend(is_flipped.then_some(line));
        text += &format!(
            "{},{}\n",
            automaton.alphabet().write(&word),
            u8::from(plain.accepts(&word) != is_flipped)
        );
    }
    (text, flipped)
}

fn random_mealy(random: &mut Rand32, states: u32, inputs: u32) -> Transducer {
    let mut text = "start: s0\n".to_owned();
    for (state, input) in (0..states).flat_map(|state| (0..inputs).map(move |input| (state, input)))
    {
        // As in a protocol, most inputs change nothing and get the usual answer.
        let next = if random.rand_float() < 0.6 { state } else { random.rand_range(0..states) };
        text += &format!(
            "s{state} -> s{next} : in{input}/out{}\n",
            random.rand_range(0..8).saturating_sub(4)
        );
    }
    Transducer::parse(&text).unwrap()
}

#[test]
fn the_suspects_are_the_flipped_rows() {
    let mut random = Rand32::new(13);
    for (number, noise) in (3..=7).zip([0.01, 0.05, 0.03, 0.0, 0.02]) {
        let target = example(&format!("tomita-{number}"));
        let (text, flipped) = noisy_table(&target, 1_000, noise, &mut random);
        let result = learned(Samples::parse(&text).unwrap());
        assert_eq!(result.automaton.unwrap().distinguish(&target), Ok(None), "Tomita {number}");
        assert_eq!(Vec::from_iter(result.suspects.iter().map(|suspect| suspect.line)), flipped);
        assert_eq!(
            (result.support.labels, result.support.explained),
            (1_000, 1_000 - flipped.len() as u64)
        );
        assert!(result.proved && result.fits == flipped.is_empty());
        let expected =
            if flipped.is_empty() { Architecture::WonPark } else { Architecture::Softmax };
        assert_eq!(result.network.architecture(), expected);
    }
}

#[test]
fn one_wrong_label_is_not_memorised_and_conflicting_rows_are_suspects() {
    let parity = regex("(0|10*1)*");
    let (text, _) = noisy_table(&parity, 150, 0.0, &mut Rand32::new(2));
    let mislabelled = format!("{text}000000000000001,1\n");
    let conflict = format!("{text}{0},0\n{0},1\n", "1".repeat(16));
    for text in [mislabelled, conflict] {
        let result = learned(Samples::parse(&text).unwrap());
        assert_eq!(result.automaton.unwrap().distinguish(&parity), Ok(None));
        assert_eq!(Vec::from_iter(result.suspects.iter().map(|suspect| suspect.line)), [152]);
        assert_ne!(result.suspects[0].label, result.suspects[0].expected);
    }
}

#[test]
fn a_large_automaton_is_found_under_a_tenth_of_wrong_labels() {
    let mut random = Rand32::new(4);
    let dfa = PlainNfa { accepting: (0..12).collect(), ..PlainNfa::random_dfa(&mut random, 25, 2) };
    let (text, flipped) = noisy_table(&dfa.automaton(), 4_000, 0.1, &mut random);
    let result = learned(Samples::parse(&text).unwrap());
    assert_eq!(result.automaton.unwrap().distinguish(&dfa.automaton()), Ok(None));
    assert!(result.machine.graph().states().len() > 15 && !result.merged);
    assert_eq!(result.suspects.len(), flipped.len());
}

#[test]
fn protocols_are_learned_from_their_traces_with_and_without_noise() {
    let target = Target::from_transducer(&random_mealy(&mut Rand32::new(8), 12, 7)).unwrap();
    for noise in [0.0, 0.01] {
        let samples = target.with_noise(noise).unwrap().samples(2, 1).unwrap();
        let wrong_rows = target.wrong_rows(&samples).unwrap();
        assert_eq!(wrong_rows.is_empty(), noise == 0.0);
        let result = learned(samples);
        assert_eq!(target.difference(&result.machine), Ok(None));
        assert!(result.proved && !result.merged && result.suspects == wrong_rows);
    }
    assert_error(target.with_noise(0.6), "0 to 0.5", None);
}

/// Any other machine that fits would differ from the target in some transition, so each is tried.
#[test]
fn a_change_to_any_transition_of_a_target_contradicts_its_samples() {
    let mut random = Rand32::new(21);
    for states in [3, 6, 14] {
        let target = Target::from_transducer(&random_mealy(&mut random, states, 9)).unwrap();
        let (minimal, samples) = (target.transducer(), target.samples(1, 0).unwrap());
        let graph = minimal.graph();
        let (names, words) = (graph.states(), Vec::from_iter(samples.examples()));
        let width = graph.alphabet().symbols().len();
        let mut next = Vec::from_iter(graph.moves().iter().map(|taken| taken.to.index()));
        let mut outputs = vec![None; next.len()];
        let last_cell = |next: &[usize], word: &[Symbol]| {
            word[1..]
                .iter()
                .fold(word[0].index(), |cell, symbol| next[cell] * width + symbol.index())
        };
        for (word, label) in &words {
            outputs[last_cell(&next, word)] = Some(*label);
        }
        assert!(outputs.iter().all(Option::is_some));
        for (cell, step) in
            (0..next.len()).flat_map(|cell| (1..names.len()).map(move |step| (cell, step)))
        {
            let own = next[cell];
            next[cell] = (own + step) % names.len();
            assert!(
                words
                    .iter()
                    .rev()
                    .any(|(word, label)| outputs[last_cell(&next, word)] != Some(*label))
            );
            next[cell] = own;
        }
    }
}

#[test]
fn a_needle_in_a_haystack_is_found_and_not_called_noise() {
    let options = neuromata::RegexOptions {
        alphabet: Some(neuromata::Alphabet::parse("a-z").unwrap()),
        ..Default::default()
    };
    for pattern in ["[ab]{2}", "hello"] {
        let target =
            Target::from_source(&format!("{pattern}|.{{0}}∅"), options.clone(), None).unwrap();
        let samples = target.samples(1, 0).unwrap();
        assert_eq!(samples.alphabet().symbols().len(), 26);
        let result = learned(samples);
        assert_eq!(target.difference(&result.machine), Ok(None), "{pattern}");
        assert!(result.fits && result.support.open == 0);
    }
}

#[test]
fn transitions_that_the_examples_leave_open_are_counted() {
    // No word has a b after an a, so nothing says where that leads.
    let rows = (0..4).flat_map(|b| {
        (0..12)
            .map(move |a| format!("{}{},{}\n", "b".repeat(b), "a".repeat(a), u8::from(a % 2 == 1)))
    });
    let support = learned(Samples::parse(&rows.collect::<String>()).unwrap()).support;
    assert_eq!((support.transitions, support.open, support.explained), (4, 1, 48));
}

#[test]
fn labels_without_a_rule_get_advice() {
    let (text, _) = noisy_table(&regex("(0|1)*"), 120, 0.5, &mut Rand32::new(6));
    let (learner, steps) = train(Samples::parse(&text).unwrap(), Options::default());
    let result = learner.result().unwrap();
    assert!(!result.fits && steps.last().unwrap().advice.unwrap().contains("chance"));
}

#[test]
fn the_trained_network_leaks_and_only_the_rounded_one_is_proved() {
    let parity = regex("(0|10*1)*");
    let options = Options { architecture: Some(Architecture::Softmax), ..Options::default() };
    let samples = Target::from_automaton(&parity).unwrap().samples(1, 0).unwrap();
    let result = train(samples, options).0.result().unwrap();
    let [(Stage::Fitted, trained), (Stage::Rounded, rounded)] = &result.stages[..] else {
        panic!()
    };
    assert_ne!(trained.verify(Reference::Own), Ok(Verdict::Proved));
    let certainty = |network: &Network, length| {
        (network.run(&vec![Symbol(1); length]).unwrap().output - 0.5).abs()
    };
    assert!(certainty(trained, 1_000_000) < certainty(trained, 10));
    assert_eq!(certainty(rounded, 1_000_000), certainty(rounded, 10));
    for bytes in [rounded.to_onnx(), rounded.to_safetensors().unwrap()] {
        let reopened = Network::load(&bytes, &Default::default()).unwrap();
        assert_eq!(reopened.verify(&parity), Ok(Verdict::Proved));
        assert!(matches!(reopened.verify(&regex("(0|10*1)*|1{9}")), Ok(Verdict::Refuted(_))));
    }
}

#[test]
fn a_softmax_file_whose_shares_do_not_add_up_is_refused() {
    let options = Options { architecture: Some(Architecture::Softmax), ..Options::default() };
    let samples = Target::from_automaton(&regex("(ab)*")).unwrap().samples(1, 0).unwrap();
    let bytes = train(samples, options).0.result().unwrap().network.to_safetensors().unwrap();
    for weight in [7.0, -1.0, f32::NAN] {
        let damaged = [&bytes[..bytes.len() - 4], &weight.to_le_bytes()].concat();
        assert_error(Network::load(&damaged, &Default::default()), "add up to 1", None);
    }
}

#[test]
#[ignore = "needs NEUROMATA_CORPUS"]
fn the_protocols_of_the_corpus_are_learned_exactly() {
    let entries =
        crate::corpus::entries().into_iter().filter(|[name, ..]| name.starts_with("protocols/"));
    let learn = |[name, text, ..]: [String; 4]| {
        let target = Target::from_source(&text, Default::default(), Some("s6")).unwrap();
        let result = learned(target.samples(1, 0).unwrap());
        assert_eq!(target.difference(&result.machine), Ok(None), "{name}");
    };
    assert!(entries.map(learn).count() >= 5);
}
