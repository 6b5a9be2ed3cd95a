use crate::oracle::*;
use neuromata::Symbol;
use neuromata::{Automaton, Sigmoid, Verdict, gallery};
use oorandom::Rand32;

fn verdict(automaton: &Automaton, gain: f64) -> Verdict {
    automaton.encode(Some(gain), Sigmoid::Logistic).unwrap().verify()
}

#[track_caller]
fn refutation(automaton: &Automaton, gain: f64) -> Vec<Symbol> {
    let Verdict::Refuted(word) = verdict(automaton, gain) else { panic!("not refuted at {gain}") };
    let plain = PlainNfa::of(automaton);
    assert_ne!(
        plain.network_outputs(gain, Sigmoid::Logistic, &word)[word.len()] > 0.5,
        plain.accepts(&word)
    );
    word
}

#[test]
fn n3_is_proved_far_below_eta_and_refuted_just_under_that() {
    let automaton = regex(&gallery::paper_expression(3));
    assert_eq!(verdict(&automaton, 5.66), Verdict::Proved);
    for (gain, known_length) in [(4.0, 8), (5.0, 13), (5.5, 26), (5.6, 46), (5.64, 115)] {
        assert!(refutation(&automaton, gain).len() <= known_length);
    }
}

#[test]
fn the_drifting_automaton_needs_all_of_eta() {
    let automaton = example("drift");
    assert_eq!(refutation(&automaton, 7.177).len(), 258);
    assert!(refutation(&automaton, 7.177_988).len() > 5_000);
    assert_eq!(verdict(&automaton, 7.1781), Verdict::Proved);
}

#[test]
fn automata_with_too_many_sets_of_states_still_get_verdicts() {
    let automaton = regex(&gallery::paper_expression(30));
    assert_eq!(verdict(&automaton, 5.66), Verdict::Proved);
    assert!(refutation(&automaton, 5.64).len() > 100);
}

#[test]
fn smallest_gains_meet_the_known_ones_and_are_proved() {
    let paper = |k| (regex(&gallery::paper_expression(k)), 5.650);
    for (automaton, known) in
        [paper(0), paper(1), paper(3), (example("tomita-4"), 7.161), (example("tomita-7"), 6.726)]
    {
        let gain = automaton.encode(None, Sigmoid::Logistic).unwrap().smallest_gain();
        println!("{gain} against {known}");
        assert!(gain < known + 0.0005, "{gain} is above {known}");
        assert_eq!(verdict(&automaton, gain), Verdict::Proved);
    }
}

#[test]
fn values_that_sink_to_one_half_are_no_proof() {
    assert_ne!(verdict(&regex("a*"), 3.0), Verdict::Proved);
    assert_eq!(verdict(&regex("a*"), 4.1), Verdict::Proved);
}

#[test]
fn random_automata_get_verdicts_that_stand_up() {
    let mut random = Rand32::new(31);
    let mut counts = [0; 3];
    for index in 0..1000 {
        let (states, symbols) = (3 + index / 2 % 8, 2 + index / 16 % 2);
        let plain = if index % 2 == 0 {
            PlainNfa::random(&mut random, states, symbols, false)
        } else {
            PlainNfa::random_dfa(&mut random, states, symbols)
        };
        let gain = 4.2 + 5.8 * f64::from(random.rand_float());
        let sigmoid = if index % 5 == 0 { Sigmoid::ALL[index / 5 % 4] } else { Sigmoid::Logistic };
        let agree = |word: &[Symbol]| {
            plain
                .network_outputs(gain, sigmoid, word)
                .iter()
                .map(|&y| y > 0.5)
                .eq(plain.verdicts(word))
        };
        match plain.automaton().encode(Some(gain), sigmoid).unwrap().verify() {
            Verdict::Proved => {
                counts[0] += 1;
                for period in [1, 1, 2, 3, 5, 400] {
                    let [prefix, cycle, suffix] =
                        [3, period, 4].map(|length| random_word(&mut random, symbols, length));
                    assert!(
                        agree(&[prefix, cycle.repeat(400 / period), suffix].concat()),
                        "{plain:?} at {gain}"
                    );
                }
            }
            Verdict::Refuted(word) => {
                counts[1] += 1;
                assert!(!agree(&word) && agree(&word[..word.len() - 1]), "{plain:?} at {gain}");
            }
            Verdict::Unknown => counts[2] += 1,
        }
    }
    println!("proved, refuted, unknown: {counts:?}");
    assert!(counts[0] > 200 && counts[1] > 200 && counts[2] <= 50, "{counts:?}");
}

#[test]
fn every_default_gain_is_proved() {
    let mut random = Rand32::new(32);
    for index in 0..200 {
        let plain =
            PlainNfa::random(&mut random, [2, 6, 30, 30, 1000][index % 5], 2, index % 5 < 2);
        assert_eq!(
            plain.automaton().encode(None, Sigmoid::ALL[index % 4]).unwrap().verify(),
            Verdict::Proved
        );
    }
}

#[test]
fn the_gain_map_closes_in_on_the_smallest_gain() {
    let mut shares = Vec::new();
    let mut partial = Vec::new();
    let network = example("paper").encode(None, Sigmoid::Logistic).unwrap();
    let map = network.gain_map(&mut |share, so_far| {
        shares.push(share);
        partial.push(so_far.clone());
    });
    // What is reported on the way is true, and only ever grows into the result.
    assert!(partial.iter().all(|so_far| so_far.smallest >= map.smallest));
    assert!(partial.iter().all(|so_far| map.refuted.starts_with(&so_far.refuted)));
    assert!(partial.iter().any(|so_far| so_far.refuted.len() == map.refuted.len() / 2));
    let last = map.refuted.last().unwrap();
    assert!(last.gain < map.smallest && map.smallest - last.gain < 0.002 && last.length > 200);
    assert!(
        shares.len() > 20
            && shares.is_sorted()
            && shares.iter().all(|share| (0.0..=1.0).contains(share))
    );
}

/// The page colours every gain above a proved one as proved, and every gain below a refuted one as
/// refuted.
#[test]
fn a_word_that_is_judged_rightly_stays_so_at_every_higher_gain() {
    let mut random = Rand32::new(77);
    let mut repaired = 0;
    for case in 0..400 {
        let plain = PlainNfa::random_dfa(&mut random, 2 + case % 7, 2);
        let plain = match case % 2 {
            0 => plain,
            _ => PlainNfa::of(&regex(&gallery::paper_expression(case as u32 % 5))),
        };
        let sigmoid = Sigmoid::ALL[case / 2 % 4];
        let word = random_word(&mut random, 2, 40);
        let verdicts = plain.verdicts(&word);
        let mut was_right = vec![false; verdicts.len()];
        let mut was_wrong = was_right.clone();
        for gain in (2..50).map(|quarter| f64::from(quarter) / 4.0) {
            let outputs = plain.network_outputs(gain, sigmoid, &word);
            for (step, (output, &accepts)) in outputs.iter().zip(&verdicts).enumerate() {
                // Closer to ½ than this, rounding decides.
                if (output - 0.5).abs() < 1e-9 {
                    continue;
                }
                if (*output > 0.5) == accepts {
                    repaired += usize::from(std::mem::take(&mut was_wrong[step]));
                    was_right[step] = true;
                } else {
                    assert!(!accepts, "a network never rejects wrongly");
                    assert!(!was_right[step], "case {case}, step {step}, gain {gain}");
                    was_wrong[step] = true;
                }
            }
        }
    }
    assert!(repaired > 1000, "only {repaired} words went from wrong to right");
}

#[test]
fn a_failure_to_watch_is_near_the_least_gain_and_far_from_a_half() {
    let paper = [0, 2, 8, 21].map(|k| regex(&gallery::paper_expression(k)));
    let others = ["drift", "tomita-4", "tomita-7", "decimal"].map(example);
    for automaton in paper.iter().chain(&others) {
        let network = automaton.encode(None, Sigmoid::Logistic).unwrap();
        let map = network.gain_map(&mut |_, _| {});
        let failure = network.visible_failure(map.refuted.last().unwrap().gain).unwrap();
        let plain = PlainNfa::of(network.automaton());
        let outputs = plain.network_outputs(failure.gain, Sigmoid::Logistic, &failure.word);
        println!("{} {failure:?} {:?}", map.smallest, outputs.last());
        assert!(failure.gain > 0.8 * map.smallest && failure.gain < map.smallest);
        assert!(!plain.accepts(&failure.word) && *outputs.last().unwrap() > 0.7);
        assert!(failure.word.len() <= network.units() + 40);
    }
}

/// The proofs are tightest at the least gain, so a fault in their shortcuts would show there.
#[test]
fn no_pumped_word_fails_at_the_smallest_gain_of_a_random_nfa() {
    let mut random = Rand32::new(16);
    let mut tight = 0;
    for case in 0..40 {
        let plain = PlainNfa::random(&mut random, 4 + case % 5, 2, false);
        let sigmoid = Sigmoid::ALL[case % 4];
        let network = plain.automaton().encode(None, sigmoid).unwrap();
        let gain = network.smallest_gain();
        assert_eq!(network.with(Some(gain), sigmoid).unwrap().verify(), Verdict::Proved);

        let mut words = Vec::new();
        for cycle in all_words(2, 3) {
            let ends = [random_word(&mut random, 2, 4), random_word(&mut random, 2, 6)];
            words.push([&ends[0][..], &cycle.repeat(300), &ends[1]].concat());
        }
        // The word that breaks the network just below is the hardest that we know.
        if let Ok(weaker) = network.with(Some(gain - 0.002), sigmoid)
            && let Verdict::Refuted(word) = weaker.verify()
        {
            words.push(word);
            tight += 1;
        }
        for word in words {
            let outputs = plain.network_outputs(gain, sigmoid, &word);
            let verdicts: Vec<bool> = outputs.iter().map(|&output| output > 0.5).collect();
            assert_eq!(verdicts, plain.verdicts(&word), "case {case} at gain {gain}");
        }
    }
    assert!(tight >= 10, "only {tight} least gains are within 0.002 of a refuted one");
}

#[test]
fn a_test_up_to_a_length_does_not_pass_for_lack_of_sets() {
    // The first word that fails leads far beyond the sets of states that can be explored.
    let paper = regex(&gallery::paper_expression(40)).encode(Some(5.0), Sigmoid::Logistic).unwrap();
    assert_eq!(paper.test_up_to(5), neuromata::Tested::Passes);
    let Verdict::Refuted(word) = paper.verify() else { panic!("a gain of 5 is too low") };
    assert_ne!(paper.test_up_to(word.len()), neuromata::Tested::Passes);
}
