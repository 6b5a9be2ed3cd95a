//! Graphs in the styles of other tools.

use crate::oracle::*;
use neuromata::{Automaton, ErrorKind};

fn graph(name: &str, labels: &[&str]) -> String {
    let edges: String =
        labels.iter().map(|label| format!("p -> q [label=\"{label}\"]\n")).collect();
    format!(
        "digraph {name} {{ I [label=\"\", style=invis]; I -> p; q [shape=doublecircle]\n{edges}}}"
    )
}

#[test]
fn labels_that_are_no_symbols_are_refused_by_name() {
    let cases: [(&str, &[&str], &str); 12] = [
        ("", &["0\\nX"], "MONA"),
        ("", &["0 1\\n1,0", "1\\n1"], "MONA"),
        ("MONA_DFA", &["0", "X"], "MONA"),
        ("", &["g", "!g"], "Büchi"),
        ("", &["a & b"], "Büchi"),
        ("", &["g", "1"], "Büchi"),
        ("\"Buchi\"", &["a"], "Büchi"),
        ("", &["i1:0.3", "i1:0.7", "i2:1"], "probabilistic"),
        ("", &["a (0.25)"], "probabilistic"),
        ("", &["i/o:0.5"], "probabilistic"),
        ("", &["0.25", "0.75"], "probabilistic"),
        ("", &["a, ε→$"], "pushdown"),
    ];
    for (name, labels, kind) in cases {
        let error = Automaton::parse(&graph(name, labels)).expect_err(labels[0]);
        assert!(
            error.kind() == ErrorKind::Unsupported && error.message().contains(kind),
            "{error}"
        );
    }
}

#[test]
fn labels_that_only_resemble_those_are_read() {
    let cases: [(&[&str], &[&str]); 6] = [
        (&["0\\n1"], &["0", "1"]),
        (&["0", "1", "X"], &["0", "1", "X"]),
        (&["?coin", "!tea"], &["!tea", "?coin"]),
        (&["!", "!=", "&"], &["!", "!=", "&"]),
        (&["0.5", "1.0"], &["0.5", "1.0"]),
        (&["\\\"!g\\\""], &["!g"]),
    ];
    for (labels, symbols) in cases {
        assert_eq!(language(&parse(&graph("", labels)), 1), symbols);
    }
    assert_notice(
        parse(&graph("", &["a", "b", "ab"])).notices(),
        "not as its characters in turn",
        "",
    );
    assert_notice(parse(&graph("", &["a/0", "b/1"])).notices(), "no accepting state", "");
}

#[test]
fn ragel_starts_at_its_entry_and_its_actions_are_left_out() {
    let ragel = |label: &str| {
        format!(
            "digraph m {{ node [shape=point]; ENTRY; en_3; node [shape=doublecircle]; 2;
             node [shape=circle];
             1 -> 2 [label=\"{label}\"]; 3 -> 2 [label=\"'z'\"];
             ENTRY -> 1 [label=\"IN\"]; en_3 -> 3 [label=\"other\"]; }}"
        )
    };
    assert_eq!(
        language(&parse(&ragel("'\\\\n', SP, ',', 'a'..'b' / act")), 1),
        ["\n", " ", ",", "a", "b"]
    );
    assert_eq!(language(&parse(&ragel("10, 98..100")), 1), ["10", "100", "98", "99"]);
    assert_error(Automaton::parse(&ragel("-128..96, 98..127")), "Ragel", None);
}

#[test]
fn fstdraw_starts_in_bold() {
    let fst = |label: &str| {
        format!(
            "digraph FST {{ 1 [shape=doublecircle, style=solid, label=\"1/0.5\"]
             0 [shape=circle, style=bold]
             0 -> 1 [label=\"{label}\"]; 1 -> 0 [label=\"<eps>:<eps>\"] }}"
        )
    };
    for label in ["a", "a:a", "a:a/0.5", "a/2"] {
        assert_eq!(language(&parse(&fst(label)), 2), ["a", "aa"], "{label}");
    }
    assert_error(Automaton::parse(&fst("a:b")), "transducer", None);
}

#[test]
fn an_arrow_that_leads_nowhere_marks_an_accepting_state() {
    let automaton = parse("digraph { i, f [shape=point]; i -> p; p -> q [label=a]; q -> f }");
    assert_eq!((automaton.states().len(), language(&automaton, 2)), (2, vec!["a".to_owned()]));
}
