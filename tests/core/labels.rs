//! One table of labels, run against every place where a label can be written.

use crate::oracle::symbols;
use crate::oracle::*;
use neuromata::State;
use neuromata::{Automaton, Edit, Transducer};

/// An automaton with one arrow, in each format.
fn with_label(label: &str) -> Vec<(&'static str, Automaton)> {
    let xml = label.replace('&', "&amp;").replace('<', "&lt;");
    let jflap = format!(
        "<structure><type>fa</type><state id='0'><initial/></state><state id='1'><final/></state>\
         <transition><from>0</from><to>1</to><read>{xml}</read></transition></structure>"
    );
    let dot = format!(
        "digraph {{ i [shape=point]; i -> p; q [shape=doublecircle]; p -> q [label=\"{label}\"] }}"
    );
    let blank = parse("states: p, q\nstart: p\naccept: q");
    vec![
        ("text", parse(&format!("start: p\naccept: q\np -> q : {label}"))),
        ("DOT", parse(&dot)),
        ("table", parse(&format!("\t{label}\n→p\tq\n*q\t-"))),
        ("editor", blank.edited(&Edit::Label(State(0), State(1), label.to_owned())).unwrap()),
        ("JFLAP", parse(&jflap)),
    ]
}

#[test]
fn a_label_means_the_same_everywhere() {
    let cases: [(&str, &[&str], &str); 25] = [
        ("ɛ", &[""], "empty transition"),
        ("𝜀", &[""], "empty transition"),
        ("Λ", &[""], "empty transition"),
        ("eps", &[""], "empty transition"),
        ("EPSILON", &[""], "empty transition"),
        ("<eps>", &[""], "empty transition"),
        ("\\epsilon", &[""], "empty transition"),
        ("$\\lambda$", &[""], "empty transition"),
        ("a, lambda", &["", "a"], "empty transition"),
        ("0-2", &["0", "1", "2"], "range"),
        ("0–2", &["0", "1", "2"], "range"),
        ("a..c", &["a", "b", "c"], "range"),
        ("'a'..'b'", &["a", "b"], "range"),
        ("[a-b0]", &["0", "a", "b"], "range"),
        ("0-1, x", &["0", "1", "x"], "range"),
        ("a-bX-Y", &["X", "Y", "a", "b"], "range"),
        ("0∪1", &["0", "1"], "choice"),
        ("0, e", &["0", "e"], "write ε"),
        ("a|b", &["a", "b"], "choice"),
        ("a|ε", &["", "a"], "choice"),
        ("'a'", &["a"], "any"),
        ("(, )", &["(", ")"], "any"),
        ("[,]", &["[", "]"], "any"),
        ("[a-c]", &["a", "b", "c"], "any"),
        ("&epsilon;", &[""], "any"),
    ];
    for (label, words, notice) in cases {
        for (place, automaton) in with_label(label) {
            assert_eq!(language(&automaton, 2), words, "{label} in {place}");
            if notice != "any" {
                assert_notice(automaton.notices(), notice, &format!("{label} in {place}"));
            }
        }
    }
}

#[test]
fn a_single_symbol_that_looks_like_several_gets_a_notice() {
    let cases: [(&str, &[&str]); 7] = [
        ("<a,b>", &["<a,b>"]),
        ("1-10", &["1-10"]),
        ("f(a,b)", &["f(a,b)"]),
        ("{a, b}", &["{a, b}"]),
        ("(0,1), (1,0)", &["(0,1)", "(1,0)"]),
        ("[0,1]", &["[0,1]"]),
        ("g(f(a,b),c), d", &["d", "g(f(a,b),c)"]),
    ];
    for (label, symbols) in cases {
        // JFLAP has no symbols of several characters.
        for (place, automaton) in
            with_label(label).into_iter().filter(|(place, _)| *place != "JFLAP")
        {
            assert_eq!(automaton.alphabet().symbols(), symbols, "{label} in {place}");
            assert_notice(automaton.notices(), "single symbol", label);
        }
    }
}

#[test]
fn a_space_and_a_comma_can_be_symbols() {
    for (label, words) in
        [(" ", vec![" "]), ("a, ,", vec![",", "a"]), (",,a", vec![",", "a"]), ("a,", vec!["a"])]
    {
        let dot =
            format!("digraph {{ p [root=true] q [peripheries=2] p -> q [label=\"{label}\"] }}");
        assert_eq!(language(&parse(&dot), 1), words, "{label}");
    }
}

#[test]
fn quotes_keep_a_symbol_as_it_stands() {
    let automaton = parse("start: p\naccept: p\np -> p : \"eps\", \"0-9\", \"Σ\"");
    assert_eq!(automaton.alphabet().symbols(), ["0-9", "eps", "Σ"]);
    assert_notice(automaton.notices(), "", "");
    assert_eq!(automaton.alphabet().read("eps"), Ok(symbols(&[1])));
    assert_eq!(regex("ab").alphabet().read("eps"), Ok(vec![]));
    assert_eq!(regex("[eps]*").alphabet().read("eps"), Ok(symbols(&[0, 1, 2])));
}

#[test]
fn any_symbol_ranges_over_the_whole_alphabet() {
    let automaton = parse("start: p\naccept: r\np -> q : Σ\nq -> r : [^a]\nalphabet: a-c");
    assert_eq!(language(&automaton, 2), ["ab", "ac", "bb", "bc", "cb", "cc"]);
    assert_notice(automaton.notices(), "“a”, “b”, “c”", "");
    assert_error(Automaton::parse("start: p\np -> p : Σ"), "there are none", None);
}

#[test]
fn an_output_belongs_to_all_the_inputs_before_it() {
    let texts = [
        "start: p\np -> p : a,b/0, c/1",
        "start: p\np -> p : a-b/0, c/1",
        "digraph { __start0 -> p; p -> p [label=\"a,b/0\"] p -> p [label=\"c/1\"] }",
        "digraph { __start0 -> p; p -> p [label=\"a, b / 0\\nc / 1\"] }",
        "state;\"a,b\";c\n→p;p/0;p/1",
    ];
    for text in texts {
        assert_eq!(
            Transducer::parse(text).unwrap().run(&symbols(&[0, 1, 2])),
            Ok(symbols(&[0, 0, 1])),
            "{text}"
        );
    }
    let machine =
        Transducer::parse("digraph { __start0 -> p; p -> p [label=\"f(a,b)/x,y\"] }").unwrap();
    assert_eq!(machine.graph().alphabet().symbols(), ["f(a,b)"]);
    assert_eq!(machine.output_alphabet().symbols(), ["x,y"]);
    assert_error(
        regex("a").edited(&Edit::Label(State(0), State(1), "a/0".into())),
        "no outputs",
        None,
    );
}
