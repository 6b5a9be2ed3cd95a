use crate::oracle::symbols;
use crate::oracle::*;
use neuromata::State;
use neuromata::{Automaton, ErrorKind, Form, Format, Parsed, Point, Transducer};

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
            "/* p -> q */ q [shape=doublecircle] // p -> q\n\
             # p -> q\n rankdir=LR; p -> q [label=\",\"]",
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
        assert_eq!(
            (machine.form(), machine.run(&symbols(&[0, 1]))),
            (form, Ok(symbols(&[0, 1]))),
            "{body}"
        );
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
}

#[test]
fn a_start_without_a_marker_is_taken_only_where_one_rule_singles_it_out() {
    let cycle = "p -> q [label=a] q -> p [label=b] q [shape=doublecircle]";
    let cases = [
        (
            "p -> q [label=a] q -> q [label=b] q [shape=doublecircle]".to_owned(),
            "no other state leads",
        ),
        (format!("{cycle} p [style=\"filled,bold\"]"), "bold"),
        (format!("{cycle} p [label=Start]"), "named so"),
        (cycle.replace('p', "q_init").replace("shaq_inite", "shape"), "named so"),
        (format!("{cycle} start -> p"), "marker"),
        (format!("{cycle} i [shape=point] i -> p [label=main]"), "caption"),
    ];
    for (body, notice) in cases {
        let automaton = parse(&format!("digraph {{ {body} }}"));
        assert_eq!(
            (automaton.states().len(), language(&automaton, 1)),
            (2, vec!["a".to_owned()]),
            "{body}"
        );
        assert_notice(automaton.notices(), notice, &body);
    }
    for body in [cycle, "a -> c [label=x] b -> c [label=y]"] {
        let error = Automaton::parse(&format!("digraph {{ {body} }}")).unwrap_err();
        assert!(error.kind() == ErrorKind::NoStart && error.states().len() > 1, "{error}");
    }
    let chosen =
        Automaton::parse_starting_in(&format!("digraph {{ {cycle} p [style=bold] }}"), "q")
            .unwrap();
    assert_eq!(
        (language(&chosen, 2), chosen.notices()),
        (vec!["".to_owned(), "ba".to_owned()], &[][..])
    );
    assert_error(
        Automaton::parse_starting_in(&format!("digraph {{ {cycle} }}"), "r"),
        "no state “r”",
        None,
    );
}

#[test]
fn a_state_named_like_ragels_entry_is_an_ordinary_one() {
    let automaton = parse("start: ENTRY\naccept: ENTRY\nENTRY -> p : IN\np -> ENTRY : SP");
    let again = parse(&automaton.export(Format::Dot).unwrap());
    assert_eq!(again.distinguish(&automaton), Ok(None));
}

#[test]
fn an_export_without_a_start_gains_none() {
    let read = |text: &str| Parsed::from_file(text).and_then(Parsed::acceptor).unwrap();
    let startless = read("accept: q\ninitial_one -> q : a");
    let again = read(&startless.export(Format::Dot).unwrap());
    assert_eq!(again.states(), startless.states());
    assert!(!again.is_start(State(0)) && !again.is_start(State(1)));
}

#[test]
fn a_machine_without_a_start_says_what_it_is_and_can_be_given_one() {
    let mealy = "digraph { 0 [label=p] 1 [label=q] 0 -> 1 [label=\"a/x\"] 1 -> 0 [label=\"a/y\"] }";
    let moore = "digraph { 0 [label=\"p|y\"] 1 [label=\"q|x\"] 0 -> 1 -> 0 [label=a] }";
    for (text, name) in [(mealy, "Mealy"), (moore, "Moore")] {
        let error = Transducer::parse(text).unwrap_err();
        assert!(error.kind() == ErrorKind::NoStart && error.message().contains(name), "{error}");
        assert_eq!(error.states(), ["p", "q"]);
        let error = Automaton::parse(text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unsupported && error.message().contains(name),
            "{error}"
        );
        let octagon = text.replace("1 [label", "1 [shape=doubleoctagon label");
        for machine in [
            Transducer::parse_starting_in(text, "q"),
            Transducer::parse_starting_in(text, "1"),
            Transducer::parse(&octagon),
        ] {
            assert_eq!(machine.unwrap().run(&symbols(&[0, 0])), Ok(symbols(&[1, 0])), "{text}");
        }
    }
}

/// Each value was checked against what `dot -Tsvg` draws.
#[test]
fn labels_and_defaults_are_those_that_graphviz_shows() {
    let cases: [(&str, &[&str]); 10] = [
        (
            "p -> q [label=\"&alpha;, &#66;, &eacute;, &bogus;\"]",
            &["p &bogus; q", "p B q", "p é q", "p α q"],
        ),
        ("p -> q [label=\"\\{\"]", &["p { q"]),
        ("p [label=\"s\\N\"] p -> q [label=\"\\H\"]", &["sp q q"]),
        ("p -> q [label=\"\" xlabel=a]", &["p a q"]),
        ("q [label=\"\" xlabel=end] p -> q [label=a]", &["p a end"]),
        ("q [shape=record label=\"{<in> end }\"] p -> q:in [label=a]", &["p a end"]),
        ("subgraph s { edge [label=a] } subgraph s { p -> q }", &["p a q"]),
        ("subgraph s { edge [label=a] } subgraph t { subgraph s { p -> q } }", &["p λ q"]),
        (
            "subgraph s { q } edge [label=b] subgraph s { r -> r } p -> subgraph s {}",
            &["p b q", "p b r", "r b r"],
        ),
        ("p -> q [label=a] p -> q [label=b]", &["p a q", "p b q"]),
    ];
    for (body, expected) in cases {
        assert_eq!(
            moves(&parse(&format!("digraph {{ __start0 -> p; {body} }}"))),
            expected,
            "{body}"
        );
    }
    let strict = parse(
        "strict digraph { __start0 -> p -> q [label=a] p -> q [label=b] edge [label=c] p -> q }",
    );
    assert_eq!(moves(&strict), ["p b q"]);
    assert_notice(strict.notices(), "replaced the label: “a”", "");
    let record = Transducer::parse(
        "digraph { __start0 -> p; p [shape=record label=\"<n> s | <o> 1\"] p -> p [label=a] }",
    )
    .unwrap();
    assert_eq!(
        (record.graph().states(), record.output_alphabet().symbols()),
        (&["s".to_owned()][..], &["1".to_owned()][..])
    );
}
