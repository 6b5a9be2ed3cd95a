use crate::oracle::*;
use neuromata::{Automaton, ErrorKind, Plus, gallery};
use oorandom::Rand32;

fn random_expression(random: &mut Rand32, depth: u32) -> String {
    if depth == 0 {
        return ["a", "b", "c", "[ab]", "[a-c]", "()"][below(random, 6)].to_owned();
    }
    let (left, right) =
        (random_expression(random, depth - 1), random_expression(random, depth - 1));
    match below(random, 4) {
        0 => format!("({left}|{right})"),
        1 => format!("{left}{right}"),
        _ => format!(
            "({left}){}",
            ["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"][below(random, 8)]
        ),
    }
}

#[test]
fn expressions_agree_with_another_engine() {
    let mut random = Rand32::new(11);
    for index in 0..800 {
        let pattern = format!("{}|abcabcabc", random_expression(&mut random, 1 + index % 4));
        let (automaton, engine) =
            (regex(&pattern), regex_lite::Regex::new(&format!("^(?:{pattern})$")).unwrap());
        for word in all_words(3, 5) {
            let text = automaton.alphabet().write(&word);
            assert_eq!(automaton.accepts(&word), Ok(engine.is_match(&text)), "{pattern} on {text}");
        }
    }
}

#[test]
fn the_papers_languages_get_small_nfas_and_large_dfas() {
    for k in 0..=10 {
        let automaton = regex(&gallery::paper_expression(k));
        let network = automaton.encode(None, Default::default()).unwrap();
        assert_eq!((network.units(), network.chi()), (k as usize + 5, 2));
        assert_eq!(automaton.minimal_dfa().unwrap().states().len(), (1 << (k + 2)) + 1);
    }
    assert_eq!(regex("(0(0|1)*0(0|1)(0|1))|(1(0|1)*1(0|1)(0|1))").states().len(), 6);
    assert_eq!(regex("(a|b)*abb").states().len(), 4);
}

#[test]
fn the_empty_word_the_empty_language_and_spaces() {
    for pattern in ["∅*", "λ", "ε", "()", "(λ|∅)*"] {
        assert_eq!(language(&regex(pattern), 3), [""], "{pattern}");
    }
    assert_eq!(language(&regex("a∅"), 3), [""; 0]);
    assert_eq!(regex("a | b").alphabet().symbols(), ["a", "b"]);
    assert_eq!(language(&regex("0|1|2|3|4|5|6"), 3), ["0", "1", "2", "3", "4", "5", "6"]);
    assert_eq!(language(&regex(r"\λ\*[+-]"), 3), ["λ*+", "λ*-"]);
}

#[test]
fn plus_is_never_guessed() {
    for pattern in ["a+b", "(0+1)*1"] {
        let error = Automaton::from_regex(pattern, None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::AmbiguousPlus);
        assert!(error.message().contains("union") && error.message().contains("repetition"));
    }
    assert_eq!(language(&Automaton::from_regex("a+b", Some(Plus::Union)).unwrap(), 3), ["a", "b"]);
    assert_eq!(
        language(&Automaton::from_regex("a+b", Some(Plus::Repeat)).unwrap(), 3),
        ["ab", "aab"]
    );
    assert_eq!(language(&regex("a+b+"), 3), ["ab", "aab", "abb"]);
    assert_eq!(language(&regex("a+b|c"), 2), ["c", "ab"]);
    assert_error(Automaton::from_regex("a+", Some(Plus::Union)), "operand after", Some((1, 3)));
}

#[test]
fn errors_point_at_their_place() {
    let cases = [
        ("é(ab", "never closed", 2),
        ("ab)", "closes no group", 3),
        ("*a", "operand before", 1),
        ("a{3,1}", "backwards", 2),
        ("a{x}", "A count reads", 2),
        ("[z-a]", "backwards", 2),
        ("[^a]", "negated", 1),
        ("a.b", "wildcard", 2),
        ("a\\", "nothing to escape", 2),
        ("  ", "empty", 1),
    ];
    for (pattern, words, column) in cases {
        assert_error(Automaton::from_regex(pattern, None), words, Some((1, column)));
    }
}
