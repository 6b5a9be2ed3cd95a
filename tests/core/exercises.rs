//! For each kind of exercise, right answers in several forms pass and near misses fail.

use crate::oracle::{PlainNfa, all_words, assert_error, assert_notice, below, example, regex};
use neuromata::exercise::{Exercise, Grade, Lengths, Mark, MarkedAnswer, SizeRules, marks_csv};
use neuromata::learn::{Learner, Options, Samples};
use neuromata::{
    Architecture, Automaton, LoadOptions, Network, Plus, Sigmoid, Symbol, Tested, Verdict,
};
use oorandom::Rand32;

#[track_caller]
fn assert_mark(exercise: &Exercise, answer: &str, verdict: Grade, words: &str) -> Mark {
    let mark = exercise.check(answer);
    assert_eq!(mark.verdict, verdict, "{answer}\n{}", mark.feedback);
    assert!(mark.feedback.contains(words), "“{words}” is not in “{}”", mark.feedback);
    mark
}

fn at_most(states: usize, deterministic: bool) -> SizeRules {
    SizeRules { most_states: Some(states), deterministic }
}

const ENDS_IN_AB_DFA: &str =
    "start: p\naccept: r\np -> q : a\np -> p : b\nq -> q : a\nq -> r : b\nr -> q : a\nr -> p : b";
const ENDS_IN_AB_JFLAP: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="no"?><structure>
<type>fa</type><automaton>
<state id="0" name="q0"><x>0</x><y>0</y><initial/></state>
<state id="1" name="q1"><x>90</x><y>0</y></state>
<state id="2" name="q2"><x>180</x><y>0</y><final/></state>
<transition><from>0</from><to>0</to><read>a</read></transition>
<transition><from>0</from><to>0</to><read>b</read></transition>
<transition><from>0</from><to>1</to><read>a</read></transition>
<transition><from>1</from><to>2</to><read>b</read></transition>
</automaton></structure>"#;

#[test]
fn a_language_can_be_given_in_any_format() {
    let exercise = Exercise::language(&regex("(a|b)*ab"), SizeRules::default()).unwrap();
    for answer in [
        "(a|b)*ab",
        "b*a(a|bb*a)*b",
        "Σ*ab",
        "\u{FEFF}(a ∪ b)* ab\r\n",
        ENDS_IN_AB_DFA,
        ENDS_IN_AB_JFLAP,
        "<structure><type>re</type><expression>(a+b)*ab</expression></structure>",
        "digraph { s [shape=point]; 2 [shape=doublecircle]; s -> 0; 0 -> 0 [label=\"a,b\"]; \
         0 -> 1 [label=a]; 1 -> 2 [label=b] }",
        ",a,b\n->p,q,p\nq,q,r\n*r,q,p",
    ] {
        assert_mark(&exercise, answer, Grade::Right, "exactly the right words");
    }
    for (answer, reading) in [("(a+b)*ab", "“or”"), ("b*a+b(b*a+b)*", "“one or more”")] {
        assert_notice(&assert_mark(&exercise, answer, Grade::Right, "").notices, reading, answer);
    }
    assert_eq!(exercise.check_with("(a+b)*ab", &Some(Plus::Repeat).into()).verdict, Grade::Wrong);
}

#[test]
fn a_near_miss_of_a_language_gets_a_shortest_counterexample() {
    let exercise = Exercise::language(&regex("(a|b)*ab"), SizeRules::default()).unwrap();
    for (answer, word, feedback) in [
        ("(a|b)*ab|λ", "", "accepts the empty word, but should reject"),
        ("(a|b)(a|b)*ab", "ab", "rejects “ab”, but should accept"),
        ("a*ab", "bab", "rejects “bab”"),
        ("(a|b|c)*ab", "cab", "It uses “c”, which the exercise does not have."),
        ("start: p\naccept: r\np -> p : ab\np -> q : a\nq -> r : b", "a a b", "need commas"),
        ("(a|b)*ab|b{9}", "bbbbbbbbb", "accepts"),
    ] {
        let mark = assert_mark(&exercise, answer, Grade::Wrong, feedback);
        assert_eq!(mark.counterexample.as_deref(), Some(word));
    }
    // Only one half of Lₖ is changed.
    let exercise =
        Exercise::language(&regex("0(0|1)*0(0|1){8}|1(0|1)*1(0|1){8}"), SizeRules::default());
    assert_mark(&exercise.unwrap(), "0(0|1)*0(0|1){2} | 1(0|1)*1(0|1){8}", Grade::Wrong, "“0000”");
}

#[test]
fn what_is_no_automaton_is_unreadable_and_what_is_too_large_undecided() {
    let exercise = Exercise::language(&regex("(a|b)*ab"), SizeRules::default()).unwrap();
    for (answer, feedback) in [
        (" \n", "blank"),
        ("(a|b*ab", "Line 1, column 1"),
        ("accept: q\np -> q : a\nq -> p : b", "no start state"),
        (&ENDS_IN_AB_JFLAP[..200], "Line"),
        ("start: s\ns -> s : a/0", "Mealy"),
        ("%PDF-1.7\n", "PDF"),
    ] {
        assert_mark(&exercise, answer, Grade::Unreadable, feedback);
    }
    assert_mark(&exercise, "((a{999}){999}){999}", Grade::Undecided, "the limit is");
}

#[test]
fn states_and_determinism_are_checked() {
    let target = regex("(a|b)*ab");
    let small = Exercise::language(&target, at_most(3, false)).unwrap();
    assert_mark(&small, ENDS_IN_AB_JFLAP, Grade::Right, "with 3 states");
    let padded = format!("{ENDS_IN_AB_DFA}\ns -> t : a");
    let mark = assert_mark(
        &small,
        &padded,
        Grade::Wrong,
        "5 states, which is 2 more than the 3 allowed. A state that is on no way",
    );
    assert_eq!((mark.states, mark.counterexample), (Some(5), None));

    let dfa = Exercise::language(&target, at_most(4, true)).unwrap();
    assert_mark(&dfa, ENDS_IN_AB_DFA, Grade::Right, "");
    assert_mark(&dfa, ENDS_IN_AB_JFLAP, Grade::Wrong, "“q0” has more than one transition on “a”");
    assert_mark(&dfa, "b*a(a|ba|bbb*a)*b", Grade::Wrong, "It is an expression");
    let two_starts = ENDS_IN_AB_DFA.replace("start: p", "start: p, s");
    assert_mark(&dfa, &two_starts, Grade::Wrong, "2 start states");
    let empty_move = ENDS_IN_AB_DFA.replace("start: p", "start: s\ns -> p : λ");
    assert_mark(&dfa, &empty_move, Grade::Wrong, "reads no symbol");
}

#[test]
fn random_answers_are_marked_as_running_all_short_words_would() {
    let (mut random, mut right) = (Rand32::new(1), 0);
    // Two NFAs of two states have DFAs of four, which differ on a word of at most 7 symbols.
    let words = all_words(2, 7);
    for _ in 0..400 {
        let [target, answer] = [(); 2].map(|()| PlainNfa::random(&mut random, 2, 2, true));
        let exercise = Exercise::language(&target.automaton(), SizeRules::default()).unwrap();
        let mark = exercise.check(&answer.automaton().export(neuromata::Format::Text).unwrap());
        let difference = words.iter().find(|word| target.accepts(word) != answer.accepts(word));
        assert_eq!(mark.counterexample.map(|word| word.len()), difference.map(Vec::len));
        assert_eq!(mark.verdict == Grade::Right, difference.is_none());
        right += usize::from(difference.is_none());
    }
    assert!((20..380).contains(&right));
}

#[test]
fn a_word_needs_its_verdict_and_its_length() {
    let four = Lengths { least: 4, most: Some(4) };
    let accepted = Exercise::word(&example("abb"), true, four).unwrap();
    assert_eq!(accepted.requirement(), "Give a word of exactly 4 symbols that is accepted.");
    for answer in ["aabb", "babb", "b a b b", "\u{FEFF}babb\r\n"] {
        assert_mark(&accepted, answer, Grade::Right, "is accepted");
    }
    assert_mark(&accepted, "abba", Grade::Wrong, "“abba” is rejected");
    assert_mark(&accepted, "abb", Grade::Wrong, "It has 3 symbols, and must have exactly 4");
    assert_mark(&accepted, "ababb", Grade::Wrong, "It has 5 symbols");
    assert_mark(&accepted, "cabb", Grade::Unreadable, "not in the alphabet");
    assert_mark(&accepted, "aa\nbb", Grade::Unreadable, "several lines");

    let rejected = Exercise::word(&example("abb"), false, Lengths::default()).unwrap();
    for answer in ["λ", "ε", "abba"] {
        assert_mark(&rejected, answer, Grade::Right, "is rejected");
    }
    for nothing in ["", " \r\n"] {
        assert_mark(&rejected, nothing, Grade::Unreadable, "blank");
    }
    assert_mark(&rejected, "abb", Grade::Wrong, "is accepted");
}

#[test]
fn a_word_is_found_exactly_when_there_is_one() {
    let (mut random, words) = (Rand32::new(2), all_words(2, 7));
    for round in 0..300 {
        let nfa = PlainNfa::random(&mut random, 3, 2, true);
        let (least, accepted) = (below(&mut random, 5), round % 2 == 0);
        let most = least + below(&mut random, 4);
        let exercise =
            Exercise::word(&nfa.automaton(), accepted, Lengths { least, most: Some(most) });
        let fits = |word: &&Vec<Symbol>| {
            (least..=most).contains(&word.len()) && nfa.accepts(word) == accepted
        };
        let found =
            exercise.unwrap().solution().ok().map(|word| word.unwrap().replace("λ", "").len());
        assert_eq!(found, words.iter().find(fits).map(Vec::len));
    }
}

#[test]
fn a_counterexample_must_be_misjudged_at_its_end() {
    let drift = example("drift");
    let network = drift.encode(Some(7.0), Sigmoid::Logistic).unwrap().into();
    let exercise = Exercise::counterexample(&network, &drift, Lengths::default()).unwrap();
    let outputs = PlainNfa::of(&drift).network_outputs(7.0, Sigmoid::Logistic, &[Symbol(0); 40]);
    let first = outputs.iter().position(|&y| y > 0.5).unwrap();
    for answer in ["a".repeat(first), "a".repeat(500), "a ".repeat(first)] {
        assert_mark(&exercise, &answer, Grade::Right, "but the automaton rejects it");
    }
    assert_mark(&exercise, &"a".repeat(first - 1), Grade::Wrong, "as the automaton does");
    assert_mark(&exercise, &format!("{}ba", "a".repeat(first)), Grade::Wrong, "accepts");

    let file = include_bytes!("../../www/src/features/inspect/trained/wrong.safetensors");
    let gru = Network::load(file, &LoadOptions::default()).unwrap();
    let exercise =
        Exercise::counterexample(&gru, &example("tomita-4"), Lengths::default()).unwrap();
    assert_mark(&exercise, &format!("000{}", "1".repeat(40)), Grade::Right, "The network accepts");
    assert_mark(&exercise, "000111", Grade::Wrong, "The network rejects");
    assert_error(
        Exercise::counterexample(&gru, &drift, Lengths::default()),
        "the network reads",
        None,
    );
}

#[test]
fn the_least_gain_has_a_tolerance_upwards_only() {
    // η(2) = 7.178 is the paper's figure, and this automaton needs all of it.
    let exercise = Exercise::least_gain(&example("drift"), Sigmoid::Logistic, 0.05).unwrap();
    for answer in ["7.18", "7,2", "H = 7.22\n", " 7.179 ", "718e-2"] {
        assert_mark(&exercise, answer, Grade::Right, "right on every word");
    }
    assert_mark(&exercise, "7.24", Grade::Wrong, "more than 0.05 lower");
    let mark = assert_mark(&exercise, "7.17", Grade::Wrong, "too low");
    assert_eq!(mark.counterexample, Some("a".repeat(90)));
    for answer in ["", "seven", "-1", "NaN", "inf", "7.1.8"] {
        assert_mark(&exercise, answer, Grade::Unreadable, "");
    }
}

#[test]
fn a_late_failure_must_pass_every_test_and_still_fail() {
    let exercise = Exercise::late_failure(&example("drift"), Sigmoid::Logistic, 100).unwrap();
    for answer in ["7.175", "7,177", "H=7.172"] {
        let mark = assert_mark(&exercise, answer, Grade::Right, "and yet it misjudges");
        assert!(mark.counterexample.unwrap().len() > 100);
    }
    // At this gain 101 a's are misjudged too, but so are 18.
    let mark = assert_mark(&exercise, "7", Grade::Wrong, "a test would catch it");
    assert_eq!(mark.counterexample, Some("a".repeat(18)));
    assert_mark(&exercise, "7.17", Grade::Wrong, "90 symbols");
    assert_mark(&exercise, "7.18", Grade::Wrong, "never fails");
}

#[test]
fn testing_up_to_a_length_agrees_with_running_every_word() {
    let (mut random, mut failures) = (Rand32::new(3), 0);
    let words = all_words(2, 7);
    for _ in 0..300 {
        let nfa = PlainNfa::random(&mut random, 5, 2, false);
        let gain = 1.0 + 6.0 * f64::from(random.rand_float());
        let is_misjudged = |word: &[Symbol]| {
            let output = nfa.network_outputs(gain, Sigmoid::Logistic, word)[word.len()];
            (output - 0.5).abs() > 1e-9 && (output > 0.5) != nfa.accepts(word)
        };
        let shortest = words.iter().find(|word| is_misjudged(word));
        match nfa.automaton().encode(Some(gain), Sigmoid::Logistic).unwrap().test_up_to(7) {
            Tested::Fails(word) => {
                assert!(is_misjudged(&word));
                assert_eq!(Some(word.len()), shortest.map(Vec::len));
                failures += 1;
            }
            tested => assert_eq!((tested, shortest), (Tested::Passes, None)),
        }
    }
    assert!((30..270).contains(&failures), "{failures}");
}

fn labelled(target: &Automaton, words: &str) -> String {
    let row = |word: &str| {
        let accepted = target.accepts(&target.alphabet().read(word).unwrap()).unwrap();
        format!("{word}, {}\n", if accepted { "accept" } else { "reject" })
    };
    words.split(' ').map(row).collect()
}

#[test]
fn examples_must_be_true_few_and_enough() {
    let target = regex("(a|b)*ab");
    let exercise = Exercise::examples(&target, Some(16)).unwrap();
    let good = labelled(&target, "λ a b aa ab ba bb aaa aab aba abb baa bab bba bbb");
    let spreadsheet =
        good.replace(", accept", ";1").replace(", reject", ";0").replace('\n', "\r\n");
    for answer in [good.clone(), format!("word;label\r\n{spreadsheet}"), good.repeat(2)] {
        assert_eq!(
            assert_mark(&exercise, &answer, Grade::Right, "these 15 examples").states,
            Some(3)
        );
    }
    // "Ends in b" explains these with fewer states.
    let mark = assert_mark(
        &exercise,
        &labelled(&target, "λ a aa ab aab ba bab"),
        Grade::Wrong,
        "2 states",
    );
    let word = target.alphabet().read(&mark.counterexample.unwrap()).unwrap();
    assert_ne!(mark.learned.unwrap().accepts(&word), target.accepts(&word));

    let mislabelled = good.replace("bab, accept", "bab, reject");
    assert_mark(
        &exercise,
        &mislabelled,
        Grade::Wrong,
        "line 13 is wrong, as the target accepts “bab”",
    );
    let more = good.clone() + &labelled(&target, "abab abba");
    assert_mark(&exercise, &more, Grade::Wrong, "17 examples, which is 1 more than the 16");
    let typo = good.replace("bab, accept", "bab, acept");
    assert_mark(&exercise, &typo, Grade::Unreadable, "“acept”");
    assert_mark(&exercise, &labelled(&target, "a ab"), Grade::Wrong, "at least 6");
    assert_mark(
        &exercise,
        &labelled(&target, "a b aa ba bb aaa"),
        Grade::Wrong,
        "All the words are rejected",
    );
    assert_mark(&exercise, &format!("{good}c, reject"), Grade::Unreadable, "“c”");
}

#[test]
fn stopping_early_gives_the_verdict_of_a_whole_run() {
    let (mut random, mut right) = (Rand32::new(4), 0);
    let target = regex("(a|b)*ab");
    let exercise = Exercise::examples(&target, None).unwrap();
    for _ in 0..8 {
        let mut words = vec!["ab", "b", "a", "λ", "aab", "ba"];
        let others = ["aa", "bb", "aba", "abb", "bab", "bba", "bbb", "abab"];
        words.extend(others.into_iter().filter(|_| below(&mut random, 2) == 0));
        let text = labelled(&target, &words.join(" "));
        let options =
            Options { architecture: Some(Architecture::WonPark), seed: 1, ..Options::default() };
        let mut learner = Learner::new(Samples::parse(&text).unwrap(), options).unwrap();
        while !learner.step().done {}
        let is_found =
            learner.result().unwrap().automaton.unwrap().distinguish(&target) == Ok(None);
        assert_eq!(exercise.check(&text).verdict == Grade::Right, is_found, "{text}");
        right += usize::from(is_found);
    }
    assert!((1..8).contains(&right), "{right}");
}

#[test]
fn an_exercise_is_solved_or_says_why_it_cannot_be() {
    let (abb, drift, logistic) = (example("abb"), example("drift"), Sigmoid::Logistic);
    let network = |gain| Network::from(drift.encode(Some(gain), logistic).unwrap());
    let third_from_end = regex("(a|b)*a(a|b)(a|b)");
    for exercise in [
        Exercise::language(&third_from_end, at_most(4, false)),
        Exercise::language(&regex("ab"), at_most(3, true)),
        Exercise::word(&abb, true, Lengths { least: 50, most: None }),
        Exercise::counterexample(&network(7.0), &drift, Lengths::default()),
        Exercise::least_gain(&example("paper"), logistic, 0.05),
        Exercise::late_failure(&drift, logistic, 100),
        Exercise::examples(&abb, None),
        Exercise::examples(&example("tomita-5"), None),
    ] {
        let exercise = exercise.unwrap();
        assert!(exercise.solution().unwrap().is_some(), "{}", exercise.requirement());
    }
    assert_eq!(network(8.0).verify(&drift), Ok(Verdict::Proved));
    for (exercise, reason) in [
        (Exercise::language(&third_from_end, at_most(3, false)), "at least 4"),
        (Exercise::language(&third_from_end, at_most(7, true)), "at least 8"),
        (
            Exercise::word(&abb, true, Lengths { least: 0, most: Some(2) }),
            "never accepts a word of at most 2",
        ),
        (Exercise::word(&abb, true, Lengths { least: 5, most: Some(2) }), "at least 5 symbols"),
        (Exercise::counterexample(&network(8.0), &drift, Lengths::default()), "proved right"),
        (Exercise::least_gain(&abb, logistic, 0.05), "not clear"),
        (Exercise::least_gain(&drift, logistic, f64::NAN), "tolerance"),
        (Exercise::late_failure(&abb, logistic, 10), "never add up"),
        (Exercise::examples(&regex("(a|b)*"), None), "nothing to learn"),
        (Exercise::examples(&example("paper"), None), "the limit is 8"),
    ] {
        assert_error(exercise.and_then(|exercise| exercise.solution()), reason, None);
    }
}

#[test]
fn names_and_words_stay_text_in_the_csv() {
    let exercise = Exercise::language(&regex("0011"), SizeRules::default()).unwrap();
    let cases = [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("007", "'007"),
        ("1-2", "'1-2"),
        ("12E3", "'12E3"),
        ("True", "'True"),
        ("Öz, \"Z\"\nx", "Öz, \"Z\"\nx"),
        ("Eee", "Eee"),
        ("group 7", "group 7"),
    ];
    let answer = |(name, _): (&str, &str)| MarkedAnswer {
        name: name.into(),
        file: "-x.jff".into(),
        mark: exercise.check("∅"),
    };
    let text = marks_csv(&cases.map(answer)).unwrap();
    assert!(text.starts_with("\u{FEFF}name,file,verdict,counterexample,"));
    let rows = Vec::from_iter(csv::Reader::from_reader(text.as_bytes()).into_records());
    assert_eq!(rows.len(), cases.len());
    for (row, (_, name)) in rows.into_iter().zip(cases) {
        assert_eq!(
            Vec::from_iter(row.unwrap().iter().take(4)),
            [name, "'-x.jff", "wrong", "“0011”"]
        );
    }
}
