use crate::oracle::symbols;
use crate::oracle::*;
use neuromata::Symbol;
use neuromata::{SecondOrder, Sigmoid};
use oorandom::Rand32;

#[test]
fn network_and_nfa_agree_and_no_unit_is_ever_in_the_forbidden_band() {
    let mut random = Rand32::new(21);
    for index in 0..4000 {
        let plain = PlainNfa::random(&mut random, 1 + index % 13, 1 + index % 3, index % 5 < 2);
        let network = plain.automaton().encode(None, Sigmoid::ALL[index % 4]).unwrap();
        let (low, high) = (network.eps0().unwrap(), network.eps1().unwrap());
        assert!(low < 0.2 && high > 0.9);
        let word = random_word(&mut random, plain.symbols, 40);
        let trace = network.trace(&word).unwrap();
        assert_eq!(
            trace.outputs.iter().map(|&y| y > 0.5).collect::<Vec<_>>(),
            plain.verdicts(&word),
            "{plain:?}"
        );
        assert!(
            trace
                .states
                .iter()
                .chain(&trace.outputs)
                .all(|&value| value <= low + 1e-12 || value >= high - 1e-12)
        );
        if !plain.automaton().has_empty_moves() {
            for (state, set) in trace.states.chunks(plain.states).zip(plain.sets(&word)) {
                assert!(
                    state
                        .iter()
                        .enumerate()
                        .all(|(unit, &value)| (value > 0.5) == set.contains(&unit))
                );
            }
        }
    }
}

#[test]
fn every_way_to_run_gives_the_papers_equations_at_any_gain() {
    let mut random = Rand32::new(22);
    for index in 0..400 {
        let plain =
            PlainNfa::random(&mut random, [1, 2, 5, 8, 70][index % 5], [1, 2, 9][index % 3], false);
        let (gain, sigmoid) =
            (0.5 + 12.0 * f64::from(random.rand_float()), Sigmoid::ALL[index % 4]);
        let network = plain.automaton().encode(Some(gain), sigmoid).unwrap();
        let word = random_word(&mut random, plain.symbols, 9);
        let outputs = network.trace(&word).unwrap().outputs;
        assert!(
            outputs
                .iter()
                .zip(plain.network_outputs(gain, sigmoid, &word))
                .all(|(y, expected)| (y - expected).abs() < 1e-9)
        );
        let prefixes: Vec<&[Symbol]> = (0..=word.len()).map(|length| &word[..length]).collect();
        assert_eq!(network.run_many(&prefixes).unwrap(), outputs);
        assert!(
            prefixes
                .iter()
                .zip(&outputs)
                .all(|(prefix, &y)| network.run(prefix).unwrap().output == y)
        );
    }
}

fn drifting(gain: Option<f64>) -> SecondOrder {
    example("drift").encode(gain, Sigmoid::Logistic).unwrap()
}

#[test]
fn below_eta_the_drifting_automaton_fails_when_the_table_says() {
    let first_wrong =
        |gain| drifting(Some(gain)).reading(vec![Symbol(0); 5000]).unwrap().first_wrong;
    assert_eq!([7.0, 7.17, 7.177, 7.178].map(first_wrong), [Some(18), Some(90), Some(258), None]);
    assert_eq!(drifting(Some(7.17)).eps0(), None);
}

#[test]
fn the_default_gain_holds_for_ten_million_symbols() {
    let network = drifting(None);
    assert!(
        network.gain() > network.bounds().eta * 1.02 && network.gain() < network.bounds().eta * 1.1
    );
    let run = network.run(&vec![Symbol(0); 10_000_000]).unwrap();
    assert!(!run.accepted && run.output <= network.eps0().unwrap() + 1e-12);
}

#[test]
fn many_words_get_the_answers_of_one_at_a_time() {
    let mut random = Rand32::new(24);
    for symbols in [1, 2, 3, 9] {
        let network = PlainNfa::random(&mut random, 6, symbols, false)
            .automaton()
            .encode(Some(3.0), Sigmoid::Logistic)
            .unwrap();
        let stem = random_word(&mut random, symbols, 50);
        let word = |index: usize| {
            [&stem[..index % 3 * (index % 25)], &random_word(&mut random, symbols, index % 7)[..]]
                .concat()
        };
        let words: Vec<Vec<Symbol>> = (0..2000).map(word).collect();
        let singly: Vec<f64> = words.iter().map(|word| network.run(word).unwrap().output).collect();
        assert_eq!(network.run_many(&words).unwrap(), singly);
    }
}

#[test]
fn fan_ins_of_zero_and_one_get_a_real_gap() {
    for (pattern, chi) in [("λ", 0), ("(ab)*", 1)] {
        let network = regex(pattern).encode(None, Sigmoid::Logistic).unwrap();
        assert_eq!(network.chi(), chi);
        assert!(network.eps1().unwrap() - network.eps0().unwrap() > 0.9);
        assert!(network.run(&[]).unwrap().accepted);
    }
}

#[test]
fn any_window_of_a_reading_equals_the_trace() {
    let network = example("paper").encode(Some(5.0), Sigmoid::Logistic).unwrap();
    let word = random_word(&mut Rand32::new(23), 2, 1024);
    let (trace, verdicts) =
        (network.trace(&word).unwrap(), PlainNfa::of(network.automaton()).verdicts(&word));
    let reading = network.reading(word).unwrap();
    for first in [0, 1, 255, 256, 257, 700, 1024] {
        let window = reading.window(first, 3).unwrap();
        assert_eq!(window.values.len(), 7 * (1025 - first).min(3));
        assert_eq!(window.values[..6], trace.states[first * 6..][..6]);
        assert_eq!(
            (window.values[6], window.expected[6] == 1),
            (trace.outputs[first], verdicts[first])
        );
    }
}

#[test]
fn gains_outside_the_range_are_refused() {
    for gain in [0.0, -1.0, f64::NAN, 1e300] {
        assert_error(regex("a").encode(Some(gain), Sigmoid::Logistic), "gain", None);
    }
}

#[test]
fn csv_keeps_symbols_and_names_as_text() {
    let network = parse("start: \"a,\\\"b\"\n\"a,\\\"b\" -> \"a,\\\"b\" : =1+1")
        .encode(Some(1e4), Sigmoid::Gaussian)
        .unwrap();
    assert_eq!(
        network.trace_csv(&symbols(&[0])).unwrap(),
        "step,symbol,\"x[a,\"\"b]\",y,accepted\n0,,1,0,0\n1,\"'=1+1\",1,0,0\n"
    );
}

#[test]
fn the_safetensors_file_holds_the_papers_weights() {
    let file = parse("start: p\naccept: q\np -> q : b\nq -> q : a")
        .encode(Some(8.0), Sigmoid::Logistic)
        .unwrap()
        .to_safetensors()
        .unwrap();
    let tensors = safetensors::SafeTensors::deserialize(&file).unwrap();
    let values = |name| {
        tensors
            .tensor(name)
            .unwrap()
            .data()
            .chunks(4)
            .map(bytemuck::pod_read_unaligned)
            .collect::<Vec<f32>>()
    };
    assert_eq!(values("W_xxu"), [0., 0., 0., 0., 0., 8., 8., 0.]);
    assert_eq!(values("W_yxu"), [0., 8., 8., 0.]);
    assert_eq!([values("W_x"), values("W_y"), values("x0")].concat(), [-4., -4., -4., 1., 0.]);
}

#[test]
fn many_words_of_any_length_and_order_get_the_outputs_that_each_gets_alone() {
    let mut random = Rand32::new(160);
    for case in 0..60 {
        let symbols = 1 + case % 5;
        let plain = PlainNfa::random(&mut random, 2 + case % 23, symbols, false);
        let network = plain.automaton().encode(Some(5.0), Sigmoid::ALL[case % 4]).unwrap();
        // Small networks read words side by side, and larger ones share prefixes.
        // Prefixes of a few long words share much, and end in the middle of each other.
        let stems = [0; 3].map(|_| random_word(&mut random, symbols, 45));
        let mut words = Vec::new();
        for _ in 0..below(&mut random, 70) {
            let stem = &stems[below(&mut random, 3)][..below(&mut random, 46)];
            let length = below(&mut random, 3);
            words.push([stem, &random_word(&mut random, symbols, length)].concat());
            words.push(vec![neuromata::Symbol(0); below(&mut random, 4)]);
        }
        let alone = Vec::from_iter(words.iter().map(|word| network.run(word).unwrap().output));
        assert_eq!(network.run_many(&words).unwrap(), alone, "case {case}");
    }
}
