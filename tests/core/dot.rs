use crate::oracle::*;
use neuromata::{Automaton, Form, Point, Transducer};

#[test]
fn every_start_marker_in_use() {
    let markers = [
        "__start0 -> p",
        "i [shape=point]; i -> p",
        "i [shape=none]; i -> p [label=start]",
        "i [shape=plaintext, label=\"start\"] i -> p",
        "i [style=invisible]; i -> p",
        "\"\" -> p",
        "i [label=\"\"]; i -> p [label=\"\"]",
        "{node [shape=point] i} i -> p",
        "p [root=true]",
    ];
    for marker in markers {
        let automaton =
            parse(&format!("digraph {{ {marker}; p -> q [label=a]; q [peripheries=2] }}"));
        assert_eq!(
            (automaton.states().len(), language(&automaton, 2)),
            (2, vec!["a".to_owned()]),
            "{marker}"
        );
    }
}

#[test]
fn the_language_of_dot() {
    let cases: [(&str, &[&str]); 11] = [
        (
            "node [shape=doublecircle]; q r; node [shape=circle]; p -> {q r} [label=\"a, b\"]",
            &["a", "b"],
        ),
        ("q [shape=\"doublecircle\"] p -> q", &[""]),
        ("q [shape=doublecircle] p -> q [label=ε]", &[""]),
        ("q [shape=doublecircle] p -> q [label=\"&epsilon;\\nx\"]", &["", "x"]),
        ("é [shape=doublecircle] p:e -> é:w:n [label=\"go\" + \"on\"]", &["goon"]),
        ("q [shape=doublecircle] edge [label=a] p -> m -> q", &["aa"]),
        (
            "subgraph s { NODE [shape=doublecircle] q } p -> m [label=a] m -> q [label=<<i>b</i>>]",
            &["ab"],
        ),
        (
            "/* p -> q */ q [shape=doublecircle] // p -> q\n# p -> q\n rankdir=LR; p -> q [label=\",\"]",
            &[","],
        ),
        ("q [shape=doublecircle] p -> q [style=invis] q -> p [label=b dir=back]", &["b"]),
        ("q [shape=doublecircle] p -> q [label=\"+/-\"]", &["+/-"]),
        ("node [label=\"\\N\"] q [shape=doublecircle][color=red;] p -> q [label=-1.5]", &["-1.5"]),
    ];
    for (body, words) in cases {
        assert_eq!(
            language(&parse(&format!("// c\nstrict DiGraph \"g\" {{ __start0 -> p; {body} }}")), 2),
            words,
            "{body}"
        );
    }
}

#[test]
fn labels_name_states_and_positions_are_kept() {
    let automaton = parse(
        "digraph { a [root=true label=<q<sub>0</sub>> pos=\"10,20\"] b [label=q0 pos=\"90,20\"] }",
    );
    assert_eq!(automaton.states(), ["q0", "q0_2"]);
    assert_eq!(automaton.positions()[0], Some(Point { x: 10.0, y: -20.0 }));
    assert_eq!(
        parse("digraph { a [root=true pos=\"1,0!\"] }").positions()[0],
        Some(Point { x: 72.0, y: 0.0 })
    );
}

#[test]
fn machines_are_recognised_by_their_labels() {
    let cases = [
        ("p -> p [label=\"a/0\"] p -> p [label=\"b / 1\"]", Form::Mealy),
        ("p -> p [label=\"a/0, b/1\"]", Form::Mealy),
        ("p [label=\"p|1\"] q [label=\"q|0\"] p -> q [label=a] q -> p [label=b]", Form::Moore),
        ("p [label=\"0 / 1\"] q [label=\"1 / 0\"] p -> q [label=a] q -> p [label=b]", Form::Moore),
    ];
    for (body, form) in cases {
        let text = format!("digraph {{ __start0 -> p; {body} }}");
        let machine = Transducer::parse(&text).unwrap();
        assert_eq!((machine.form(), machine.run(&[0, 1])), (form, Ok(vec![0, 1])), "{body}");
        assert_error(Automaton::parse(&text), &format!("{form:?}"), None);
    }
}

#[test]
fn errors_point_at_their_place() {
    assert_error(Automaton::parse("graph { a -- b }"), "undirected", Some((1, 1)));
    assert_error(
        Automaton::parse("digraph {\n a -> b [label=\"x]\n}"),
        "never closed",
        Some((2, 16)),
    );
    assert_error(
        Automaton::parse("digraph {\n a -> b [label=x,y] }"),
        "double quotes",
        Some((2, 19)),
    );
    assert_error(Automaton::parse("digraph {\n a -> b"), "ends", Some((2, 8)));
    assert_error(Automaton::parse("digraph { a -> b [label=x] }"), "start", None);
}
