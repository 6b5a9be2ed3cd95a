use crate::oracle::*;
use neuromata::Symbol;
use neuromata::{Automaton, Format, Sigmoid, Verdict, gallery};

#[test]
fn jobs_past_a_limit_are_refused_with_both_numbers() {
    assert_error(
        regex(&gallery::paper_expression(30)).minimal_dfa(),
        "subset construction; the limit is 200,000",
        None,
    );
    assert_error(
        Automaton::from_regex("((a{1000}){1000}){1000}", None),
        "at least 1,001,001,001",
        None,
    );
    assert_error(
        Automaton::from_regex("a{300000}", None),
        "300,001 states; the limit is 200,000",
        None,
    );
    assert_error(
        Automaton::from_regex(&format!("[{}]", "a".repeat(2_000_000)), None),
        "1,000,001",
        None,
    );
    assert_error(Automaton::from_regex("(a?){50000}", None), "transitions", None);
    assert_error(
        Automaton::from_regex(&"(".repeat(100_000), None),
        "201 levels of nesting",
        Some((1, 201)),
    );
    assert_error(
        Automaton::from_regex(&format!("a{}", "*".repeat(100_000)), None),
        "operators",
        None,
    );
    assert_error(Automaton::parse(&format!("digraph {}", "{".repeat(100_000))), "nesting", None);
    assert_error(Automaton::parse(&" ".repeat(16_000_001)), "16,000,001 bytes", None);
    assert_error(regex("a*").alphabet().read(&"a".repeat(20_000_001)), "20,000,001 symbols", None);
    let nodes: String = (0..3000).map(|node| format!("n{node} ")).collect();
    assert_error(
        Automaton::parse(&format!("digraph {{ {{{nodes}}} -> {{{nodes}}} }}")),
        "9,000,000 transitions",
        None,
    );
    let large = regex("a{50000}").encode(None, Sigmoid::Logistic).unwrap();
    assert_error(large.run(&vec![Symbol(0); 1_000_000]), "operations", None);
    assert_error(large.trace(&[Symbol(0); 1000]), "table", None);
    assert_error(large.to_safetensors(), "table", None);
    assert_error(large.automaton().export(Format::Tikz), "drawing", None);
}

#[test]
fn deep_xml_is_no_danger() {
    assert_error(
        Automaton::parse(&format!(
            "<structure>{}{}</structure>",
            "<a>".repeat(200_000),
            "</a>".repeat(200_000)
        )),
        "type",
        None,
    );
}

#[test]
fn xml_that_would_take_quadratic_time_is_refused() {
    let file = |attributes: String| {
        format!(
            "<structure>\n<type {attributes}>fa</type><state id='0'><initial/></state></structure>"
        )
    };
    let many = |name: &str, count| (0..count).map(|index| format!("{name}{index}='>' ")).collect();
    assert_error(Automaton::parse(&file(many("a", 60_000))), "60,000 attributes", Some((2, 1)));
    assert_error(Automaton::parse(&file(many("xmlns:a", 17))), "17 XML namespace", Some((2, 1)));
    for allowed in [many("a", 100), many("xmlns:a", 16), format!("a=\"{}\"", many("xmlns:a", 200))]
    {
        assert_eq!(parse(&file(allowed)).states().len(), 1);
    }
}

#[test]
fn a_million_broken_lines_give_the_first_error() {
    let broken = "\"\n".repeat(1_000_000);
    assert_error(Automaton::parse(&format!("start: p\n{broken}")), "never closed", Some((2, 1)));
    assert_error(Automaton::parse(&broken), "list of words", None);
}

#[test]
fn a_short_file_cannot_ask_for_endless_work() {
    let many_ranges = format!("start: p\n{}", "alphabet: [Ā-퟿]\n".repeat(1000));
    let wildcards = format!("start: p\nalphabet: [Ā-퟿]\n{}", "p -> p : [^Ā-퟿]\n".repeat(1000));
    let nodes: String = (0..1000).map(|node| format!("n{node} ")).collect();
    let escapes = format!("digraph {{ node [label=\"{}\"] {nodes} }}", "\\N".repeat(100_000));
    for text in [many_ranges, wildcards, escapes] {
        assert_eq!(Automaton::parse(&text).unwrap_err().kind(), neuromata::ErrorKind::Limit);
    }
    let circles = format!(",a\n→p,{}p{}", "(".repeat(500_000), ")".repeat(500_000));
    assert!(Automaton::parse(&circles).is_err());
    assert_error(
        regex("a").alphabet().read_test_list(&"x\n".repeat(2_000_000)),
        "limit is 1,000,000",
        None,
    );
}

#[test]
fn expressions_nest_200_deep() {
    assert_eq!(regex(&format!("{}a{}", "(".repeat(200), ")*".repeat(200))).states().len(), 1);
}

#[test]
fn everything_works_on_100_000_states() {
    let automaton = regex("(a{99999}b)*");
    assert_eq!(automaton.states().len(), 100_000);
    assert_eq!(automaton.minimal_dfa().unwrap().states().len(), 100_001);
    assert_eq!(automaton.reduce().unwrap().distinguish(&automaton), Ok(None));
    for format in [Format::Text, Format::Dot, Format::Jff] {
        assert_eq!(parse(&automaton.export(format).unwrap()).moves(), automaton.moves());
    }
    let network = automaton.encode(None, Sigmoid::Logistic).unwrap();
    assert!(network.run(&[Symbol(0); 77]).unwrap().state[77] > 0.9);
    assert_eq!(network.verify(), Verdict::Proved);
}

/// Every state of a chain of empty moves is always active. `beside` adds other transitions.
fn empty_chain(length: usize, beside: &str) -> neuromata::Automaton {
    let chain = String::from_iter((0..length).map(|n| format!("c{n} -> c{} : λ\n", n + 1)));
    parse(&format!("start: c0\n{chain}c{length} -> c0 : a, b\n{beside}"))
}

#[test]
fn a_long_word_through_a_long_chain_of_empty_moves_is_answered_or_refused() {
    let mut random = oorandom::Rand32::new(16);
    let word = random_word(&mut random, 2, 100_000);
    let ends_in_a = empty_chain(20_000, "accept: f\nc7 -> f : a");
    for length in 99_990..100_000 {
        assert_eq!(ends_in_a.accepts(&word[..length]), Ok(word[length - 1].0 == 0));
    }

    // Remembering the last 40 symbols keeps the sets of states from ever repeating.
    let memory = String::from_iter((0..39).map(|n| format!("m{n} -> m{} : a, b\n", n + 1)));
    let beside = format!("accept: m39\nc0 -> m0 : a\n{memory}");
    assert_error(empty_chain(20_000, &beside).accepts(&word), "sets of states", None);
    // A small automaton of that kind fills the cache several times over, and is not refused.
    let small = empty_chain(50, &beside);
    for length in 99_996..100_000 {
        assert_eq!(small.accepts(&word[..length]), Ok(word[length - 40].0 == 0));
    }
}
