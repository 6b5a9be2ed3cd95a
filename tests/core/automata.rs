use crate::oracle::symbols;
use crate::oracle::*;
use neuromata::State;
use neuromata::Symbol;
use neuromata::{Edit, Point, gallery};
use oorandom::Rand32;
use std::collections::BTreeSet;

fn random_nfas(seed: u64, count: usize) -> impl Iterator<Item = PlainNfa> {
    let mut random = Rand32::new(seed);
    (0..count).map(move |index| PlainNfa::random(&mut random, 1 + index % 7, 1 + index % 2, true))
}

#[test]
fn every_operation_keeps_the_language() {
    for plain in random_nfas(1, 600) {
        let automaton = plain.automaton();
        let derived =
            [automaton.without_empty_moves(), automaton.reduce(), automaton.minimal_dfa()]
                .map(Result::unwrap);
        assert!(derived.iter().all(|other| !other.has_empty_moves()));
        assert!(derived[1].states().len() <= plain.states);
        for word in all_words(plain.symbols, 6) {
            let expected = plain.accepts(&word);
            assert!(
                derived
                    .iter()
                    .chain([&automaton])
                    .all(|other| other.accepts(&word) == Ok(expected)),
                "{plain:?} on {word:?}"
            );
        }
        assert!(derived.iter().all(|other| other.distinguish(&automaton) == Ok(None)));
    }
}

#[test]
fn the_minimal_dfa_is_complete_and_no_two_of_its_states_are_alike() {
    for plain in random_nfas(2, 400) {
        let dfa = PlainNfa::of(&plain.automaton().minimal_dfa().unwrap());
        assert_eq!(dfa.moves.len(), dfa.states * dfa.symbols);
        // Moore's refinement, written out plainly.
        let mut classes: Vec<usize> =
            (0..dfa.states).map(|state| usize::from(dfa.accepting.contains(&state))).collect();
        for _ in 0..dfa.states {
            let signature = |state| {
                (
                    classes[state],
                    dfa.moves
                        .iter()
                        .filter(|m| m.0 == state)
                        .map(|m| classes[m.2])
                        .collect::<Vec<_>>(),
                )
            };
            classes = (0..dfa.states)
                .map(|state| {
                    (0..dfa.states).position(|other| signature(other) == signature(state)).unwrap()
                })
                .collect();
        }
        assert_eq!(classes.iter().collect::<BTreeSet<_>>().len(), dfa.states, "{plain:?}");
    }
}

#[test]
fn the_distinguishing_word_is_a_shortest_one() {
    let mut random = Rand32::new(3);
    let mut different = 0;
    for left in random_nfas(4, 1500) {
        let mut right = left.clone();
        right.moves.insert((
            below(&mut random, left.states),
            Some(Symbol(0)),
            below(&mut random, left.states),
        ));
        let automaton = left.automaton();
        let found = automaton
            .distinguish(&right.automaton())
            .unwrap()
            .map(|word| automaton.alphabet().indices(&word).unwrap());
        let shortest = all_words(left.symbols, 7)
            .into_iter()
            .find(|word| left.accepts(word) != right.accepts(word));
        assert_eq!(
            found.as_ref().map(Vec::len).filter(|&length| length <= 7),
            shortest.map(|word| word.len())
        );
        found.iter().for_each(|word| assert_ne!(left.accepts(word), right.accepts(word)));
        different += usize::from(found.is_some());
    }
    assert!(different > 200);
}

#[test]
fn automata_over_different_alphabets_compare() {
    assert_eq!(regex("a*").distinguish(&regex("a*|bc")), Ok(Some(vec!["b".into(), "c".into()])));
    assert_eq!(regex("a*").distinguish(&regex("a*|b∅")), Ok(None));
    assert_eq!(regex("a*").distinguish(&regex("aa*")), Ok(Some(vec![])));
}

#[test]
fn equal_automata_compare_even_where_their_dfa_is_past_the_limit() {
    let automaton = regex(&gallery::paper_expression(40));
    assert_eq!(automaton.distinguish(&automaton.reduce().unwrap()), Ok(None));
}

#[test]
fn reduction_merges_forwards_backwards_and_by_simulation() {
    let forwards = "start: s\naccept: f, g\ns -> f : a\ns -> g : b";
    let backwards = "start: s\naccept: f\ns -> p : a\ns -> q : a\np -> f : b\nq -> f : c";
    // p and q simulate each other, but are not bisimilar.
    let similar = "start: s\naccept: f\ns -> p : a\ns -> q : b\np -> u : a\np -> v : a\n\
                   q -> w : a\nu -> f : a\nv -> f : a, b\nw -> f : a, b";
    let useless = "start: s\naccept: s\ns -> dead : a\nlost -> s : a";
    let sizes = [forwards, backwards, similar, useless]
        .map(|text| parse(text).reduce().unwrap().states().len());
    assert_eq!(sizes, [2, 3, 4, 1]);
}

#[test]
fn random_words_have_the_verdict_that_was_asked_for() {
    for (seed, plain) in (0..).zip(random_nfas(5, 400)) {
        for accepted in [true, false] {
            match plain.automaton().random_word(accepted, 8, seed).unwrap() {
                Some(word) => assert_eq!(plain.accepts(&word), accepted),
                None => assert!(
                    all_words(plain.symbols, 7).iter().all(|word| plain.accepts(word) != accepted)
                ),
            }
        }
    }
}

#[test]
fn empty_moves_that_other_tools_get_wrong() {
    let cases: [(&str, &[&str]); 4] = [
        ("p -> q : a\nq -> r : λ\naccept: r", &["a"]),
        ("p -> q : λ\nq -> r : a\naccept: r", &["a"]),
        ("p -> q : λ\nq -> p : λ\naccept: q", &[""]),
        ("p -> q : a, λ\naccept: q", &["", "a"]),
    ];
    for (moves, words) in cases {
        let automaton = parse(&format!("start: p\n{moves}"));
        assert_eq!(language(&automaton, 3), words);
        assert_eq!(language(&automaton.without_empty_moves().unwrap(), 3), words);
    }
}

#[test]
fn words_are_read_as_people_type_them() {
    let letters = regex("[abé]*");
    assert_eq!(letters.alphabet().read(" a é b\n"), Ok(symbols(&[0, 2, 1])));
    assert_eq!(letters.alphabet().read("λ"), Ok(vec![]));
    assert_error(letters.alphabet().read("aéx"), "“x” at position 3", Some((1, 3)));
    assert_eq!(regex(r"a\ ").alphabet().read("a a"), Ok(symbols(&[1, 0, 1])));
    let words = parse("start: s\ns -> s : go, \"no way\", x");
    assert_eq!(words.alphabet().read("go  \"no way\" x"), Ok(symbols(&[0, 1, 2])));
    assert_eq!(words.alphabet().write(&symbols(&[0, 1, 2])), "go \"no way\" x");
    assert_error(words.alphabet().read("go gox"), "“gox” at position 2", Some((1, 4)));
    assert_error(words.accepts(&symbols(&[3])), "outside the alphabet", None);
}

#[test]
fn edits_change_one_thing_and_move_nothing() {
    let start = parse("start: p\naccept: q\np -> q : a\nposition: p 10 20\nposition: q 200 20");
    let edits = [
        Edit::Add(None),
        Edit::Label(State(1), State(2), "b, λ".into()),
        Edit::ToggleAccepting(State(1)),
        Edit::ToggleAccepting(State(2)),
        Edit::Rename(State(0), "first one".into()),
    ];
    let edited = edits.iter().fold(start, |automaton, edit| automaton.edited(edit).unwrap());
    assert_eq!(edited.states(), ["first one", "q", "q0"]);
    assert_eq!(language(&edited, 3), ["a", "ab"]);
    assert_eq!(edited.diagram().unwrap().states[1].center, Point { x: 200.0, y: 20.0 });
    assert_eq!(edited.edited(&Edit::Delete(State(1))).unwrap().moves(), []);
    assert_error(edited.edited(&Edit::Rename(State(0), "q".into())), "already called", None);
    assert_error(edited.edited(&Edit::Label(State(0), State(1), "a b".into())), "comma", None);
    assert_error(edited.edited(&Edit::Delete(State(3))), "no state", None);
}

#[test]
fn a_builder_refuses_a_state_that_it_does_not_have() {
    let mut builder = neuromata::Builder::default();
    let state = builder.state("p").unwrap();
    let refusals = [
        builder.add_move(state, Some("a"), State(1)),
        builder.add_move(State(1), None, state),
        builder.set_start(State(1)),
        builder.set_accepting(State(1)),
        builder.set_label(State(1), "x"),
        builder.place(State(1), Default::default()),
    ];
    for refusal in refusals {
        assert_error(refusal, "no state number 1", None);
    }
    let automaton = builder.build();
    assert!(automaton.moves().is_empty() && automaton.alphabet().symbols().is_empty());
}

#[test]
fn toggling_a_move_adds_it_and_then_takes_it_away() {
    let automaton = parse("start: p\naccept: q\np -> q : a");
    let toggled = |automaton: &neuromata::Automaton, symbol: Option<&str>| {
        automaton.edited(&Edit::ToggleMove(State(0), State(1), symbol.map(String::from))).unwrap()
    };
    assert_eq!(language(&toggled(&automaton, Some("b")), 1), ["a", "b"]);
    assert_eq!(language(&toggled(&automaton, None), 1), ["", "a"]);
    assert_eq!(toggled(&toggled(&automaton, Some("b")), Some("b")), automaton);
}

#[test]
fn a_comparison_says_who_accepts_and_needs_both_starts() {
    let told = |first: &str, second: &str| {
        let difference = regex(first).compare(&regex(second)).unwrap()?;
        Some((difference.word, difference.first_accepts, difference.first_can_read))
    };
    assert_eq!(told("a|aa", "a"), Some(("aa".into(), true, true)));
    assert_eq!(told("a", "a|b"), Some(("b".into(), false, false)));
    assert_eq!(told("aa*", "a*a"), None);
    let startless = neuromata::Parsed::from_file("p -> q : a").unwrap().acceptor().unwrap();
    assert_error(regex("∅").compare(&startless), "no start state", None);
}

#[test]
fn a_word_splits_at_its_first_foreign_symbol() {
    assert_eq!(regex("(ab)*").alphabet().split_at_foreign_symbol("a bcab"), ["a b", "c", "ab"]);
    let words = parse("start: p\np -> p : go, stop");
    assert_eq!(words.alphabet().split_at_foreign_symbol("go stpo go"), ["go ", "stpo", " go"]);
}

/// Documents store it, so the number is fixed. It was worked out apart from the crate.
#[test]
fn the_fingerprint_is_of_the_shape_and_never_changes() {
    let fingerprint = |text| parse(text).fingerprint();
    assert_eq!(fingerprint("start: p\naccept: q\np -> q : a"), 3_269_759_633);
    assert_eq!(fingerprint("start: x\naccept: y\nx -> y : b"), 3_269_759_633);
    assert_ne!(fingerprint("start: p\naccept: q\nq -> p : a"), 3_269_759_633);
}

#[test]
fn a_label_that_runs_known_symbols_together_gets_a_notice() {
    let automaton = parse("start: p\naccept: q\np -> q : a\nq -> q : b");
    let notices = |label: &str| {
        automaton.edited(&Edit::Label(State(0), State(1), label.into())).unwrap().notices().to_vec()
    };
    assert_notice(&notices("ab"), "“ab” is read as one new symbol", "ab");
    assert!(notices("a, b").is_empty() && notices("go").is_empty());
}
