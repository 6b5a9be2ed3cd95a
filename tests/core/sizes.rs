//! The subset construction with named sets, the random generators, and the experiment on sizes.

use crate::oracle::{PlainNfa, assert_error, below, parse, random_word, regex, symbols};
use neuromata::chart::Chart;
use neuromata::experiment::{
    Kind, Outcome, RandomOptions, Tally, Trial, random_dfa, random_expression, random_nfa,
    trials_csv,
};
use neuromata::{Parsed, Sigmoid, State, gallery};
use oorandom::Rand32;
use std::collections::BTreeSet;

fn seeded(seed: u64) -> RandomOptions {
    RandomOptions { symbols: 2, seed }
}

#[test]
fn the_textbook_example_is_built_in_the_textbook_order() {
    let nfa = parse("start: p\naccept: r\np -> p : a, b\np -> q : a\nq -> r : b\n");
    let (mut words, mut written) = (Vec::new(), Vec::new());
    while let Some(word) = nfa.subset_dfa_along(&words).unwrap().next_word {
        written.push(nfa.alphabet().write(&word));
        words.push(word);
    }
    assert_eq!(written, ["a", "b", "aa", "ab", "aba", "abb"]);
    let whole = nfa.subset_dfa().unwrap();
    assert_eq!(whole.automaton.states(), ["{p}", "{p,q}", "{p,r}"]);
    assert_eq!(nfa.subset_dfa_along(&words).unwrap().automaton, whole.automaton);
}

#[test]
fn sets_have_names_that_tell_them_apart() {
    assert_eq!(regex("ab").subset_dfa().unwrap().automaton.states(), ["{0}", "{1}", "∅", "{2}"]);
    let commas = parse("start: s\ns -> \"a,b\" : 0\ns -> a : 1\ns -> b : 1\n");
    assert_eq!(commas.subset_dfa().unwrap().automaton.states(), ["{s}", "{\"a,b\"}", "{a,b}", "∅"]);
    let long =
        regex("(0|1)*0(0|1){400}").subset_dfa_along(&[symbols(&[0; 400])]).unwrap().automaton;
    assert_eq!(parse(&long.export(neuromata::Format::Text).unwrap()).states().len(), 401);
}

#[test]
fn the_sets_are_the_patterns_of_high_units() {
    let mut random = Rand32::new(3);
    for round in 0..200 {
        let states = 1 + below(&mut random, 7);
        let nfa = PlainNfa::random(&mut random, states, 2, round % 2 == 0).automaton();
        let whole = nfa.subset_dfa().unwrap();
        assert_eq!(whole.automaton.distinguish(&nfa).unwrap(), None);
        assert_eq!(whole.next_word, None);

        let network = nfa.encode(None, Sigmoid::Logistic).unwrap();
        let word = random_word(&mut random, nfa.alphabet().symbols().len(), 12);
        let high = |length: usize| -> Vec<State> {
            let units = network.run(&word[..length]).unwrap().state;
            State::all(nfa.states().len()).filter(|&unit| units[unit] > 0.5).collect()
        };
        let patterns: BTreeSet<Vec<State>> = (0..=word.len()).map(high).collect();
        assert_eq!(BTreeSet::from_iter(nfa.subset_dfa_along(&[word]).unwrap().sets), patterns);
    }
}

#[test]
fn a_dfa_of_four_billion_states_is_built_only_as_far_as_it_is_read() {
    let nfa = regex(&gallery::paper_expression(30));
    assert_error(nfa.subset_dfa(), "the limit is 2,000", None);
    assert_eq!(nfa.subset_dfa_along(&[symbols(&[0; 100])]).unwrap().sets.len(), 33);
    assert_error(nfa.subset_dfa_along(&[symbols(&[2])]), "", None);
}

#[test]
fn the_generators_draw_what_they_say() {
    let dfa = random_dfa(2_000, RandomOptions { symbols: 3, seed: 5 }).unwrap();
    let sources: BTreeSet<_> = dfa.moves().iter().map(|m| (m.from, m.symbol)).collect();
    assert_eq!((dfa.moves().len(), sources.len()), (6_000, 6_000));
    assert!(
        (900..1_100).contains(&State::all(2_000).filter(|&state| dfa.is_accepting(state)).count())
    );
    assert!((4_900..5_100).contains(&random_nfa(2_000, 1.25, seeded(5)).unwrap().moves().len()));

    let expressions: BTreeSet<String> =
        (0..200).map(|seed| random_expression(12, seeded(seed)).unwrap()).collect();
    assert_eq!(expressions.len(), 200);
    for expression in &expressions {
        assert_eq!(expression.matches(['a', 'b']).count(), 12);
        let (ours, theirs) =
            (regex(expression), regex_lite::Regex::new(&format!("^(?:{expression})$")).unwrap());
        assert!(crate::oracle::language(&ours, 5).iter().all(|word| theirs.is_match(word)));
    }
    assert_eq!(random_nfa(8, 1.25, seeded(7)).unwrap(), random_nfa(8, 1.25, seeded(7)).unwrap());
    assert_ne!(random_nfa(8, 1.25, seeded(7)).unwrap(), random_nfa(8, 1.25, seeded(8)).unwrap());
}

#[test]
fn the_generators_refuse_sizes_that_make_no_sense() {
    assert_error(random_dfa(0, seeded(1)), "at least 1", None);
    assert_error(random_dfa(300_000, seeded(1)), "the limit is 200,000", None);
    assert_error(random_expression(3, RandomOptions { symbols: 27, seed: 1 }), "1 to 26", None);
    assert_error(random_nfa(3, f64::NAN, seeded(1)), "density", None);
    assert_error(random_nfa(3, 1e300, seeded(1)), "transitions", None);
}

#[test]
fn a_trial_reports_the_sizes_of_its_source() {
    for (kind, seed) in [Kind::Dfa, Kind::Nfa, Kind::Expression].into_iter().cycle().zip(0..90) {
        let trial = Trial::run(kind, 6, seeded(seed)).unwrap();
        let source = Parsed::from_source(&trial.source, None).unwrap().acceptor().unwrap();
        let dfa = source.minimal_dfa().unwrap();
        let stays = |state: State| dfa.moves().iter().all(|m| m.from != state || m.to == state);
        let dead = State::all(dfa.states().len())
            .filter(|&state| !dfa.is_accepting(state) && stays(state));
        assert_eq!(trial.dfa_states, (dfa.states().len() - dead.count()).max(1));
        assert_eq!(trial.nfa_states, dfa.smallest_nfa().unwrap().lower_bound);
        assert_eq!(trial.outcome == Outcome::Smaller, trial.nfa_states < trial.dfa_states);
    }
}

#[test]
fn undecided_trials_are_counted_plotted_and_written_apart() {
    let trial = |dfa_states, nfa_states, lower_bound, outcome| Trial {
        kind: Kind::Nfa,
        size: 9,
        symbols: 2,
        seed: 7,
        dfa_states,
        nfa_states,
        lower_bound,
        outcome,
        source: "start: p\np -> p : a, b".to_owned(),
    };
    let smaller = trial(10, 4, 4, Outcome::Smaller);
    let trials = [
        smaller.clone(),
        smaller,
        trial(1, 1, 1, Outcome::Same),
        trial(90, 9, 7, Outcome::Undecided),
    ];
    assert_eq!(
        Tally::of(&trials),
        Tally {
            smaller: 2,
            same: 1,
            undecided: 1,
            undecided_but_smaller: 1,
            mean_dfa_states: Some(7.0),
            mean_nfa_states: Some(3.0)
        }
    );
    assert_eq!(Tally::of(&[]).mean_dfa_states, None);

    let chart = Chart::sizes(&trials, Some((10.0, 4.0)));
    let marks: Vec<_> =
        chart.data().map(|series| (series.points.clone(), series.counts.clone())).collect();
    assert_eq!(
        marks,
        [(vec![(10.0, 4.0)], vec![2]), (vec![(1.0, 1.0)], vec![1]), (vec![(90.0, 9.0)], vec![1])]
    );
    assert_eq!(
        trials_csv(&trials[3..]).unwrap(),
        "kind,size,symbols,seed,dfaStates,nfaStates,lowerBound,outcome,source\n\
         nfa,9,2,7,90,9,7,undecided,\"start: p\np -> p : a, b\"\n"
    );
}
