use crate::oracle::*;
use neuromata::State;
use neuromata::{Automaton, ErrorKind, Format, Point, Transducer};

fn classic(kind: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?><!--Created with JFLAP--><structure>&#13;\n\
         <type>{kind}</type>&#13;\n{body}</structure>"
    )
}

fn one_move(label: &str) -> String {
    let states = "<state id=\"3\" name=\"p\"><x>10.5</x><y>20</y><initial/></state>\
         <state id=\"7\" name=\"q\"><x>99</x><y>20</y><final/></state>";
    classic(
        "fa",
        &format!(
            "<automaton>{states}<transition><from>3</from>\
             <to>7</to>{label}</transition></automaton>"
        ),
    )
}

#[test]
fn labels_mean_what_their_authors_meant() {
    let cases: [(&str, &[&str], &str); 19] = [
        ("", &[""], ""),
        ("ab", &["ab"], "one character after another"),
        ("[1-3]", &["1", "2", "3"], ""),
        ("0,1", &["0", "1"], "choice"),
        ("a, b", &["a", "b"], "choice"),
        ("a,λ", &["", "a"], "choice"),
        ("0-2", &["0", "1", "2"], "range"),
        ("7..9", &["7", "8", "9"], "range"),
        ("X...Z", &["X", "Y", "Z"], "range"),
        ("[a-bA-B-]", &["-", "A", "B", "a", "b"], "range"),
        ("a-1", &["a-1"], "one character after another"),
        ("λ", &[""], "empty transition"),
        ("ε", &[""], "empty transition"),
        (",", &[","], ""),
        ("[", &["["], ""),
        ("-", &["-"], ""),
        (" ", &[" "], ""),
        ("[[-[]", &["["], ""),
        ("a ", &["a"], "without its spaces"),
    ];
    for (label, words, notice) in cases {
        let automaton = parse(&one_move(&format!("<read>{label}</read>")));
        assert_eq!(language(&automaton, 3), words, "{label}");
        assert!(
            automaton.notices().concat().contains(notice)
                && automaton.notices().is_empty() == notice.is_empty(),
            "{label}"
        );
    }
    assert_eq!(language(&parse(&one_move("")), 1), [""]);
}

#[test]
fn coordinates_are_kept() {
    assert_eq!(
        parse(&one_move("<read>ab</read>")).diagram().unwrap().states[0].center,
        Point { x: 10.5, y: 20.0 }
    );
}

#[test]
fn version_4_has_no_wrapper_names_or_coordinates() {
    let automaton = parse(&classic(
        "fa",
        "<state id=\"0\"><initial/><final/></state><state id=\"4\"/><note><text>hi</text></note>",
    ));
    assert_eq!(
        (automaton.states(), automaton.positions()),
        (&["q0".to_owned(), "q4".to_owned()][..], &[None; 2][..])
    );
}

#[test]
fn states_that_share_a_name_stay_apart() {
    let automaton = parse(&one_move("<read>a</read>").replace("\"q\"", "\"p\""));
    assert_eq!(automaton.states(), ["p", "p_2"]);
    assert_eq!((language(&automaton, 3), automaton.notices().len()), (vec!["a".to_owned()], 1));
}

fn eight(kind: &str, outputs: &str) -> String {
    let [p, q] = ["<name>p</name><id>0</id>", "<name>q</name><id>1</id>"];
    format!(
        "<structure type=\"{kind}\"><structure type=\"transition_set\"><fsa_trans><input>a</input>\
         <from>{p}</from><to>{q}</to></fsa_trans></structure><structure type=\"start_state\">\
         <state>{p}</state></structure><structure type=\"state_set\"><state>{p}</state>\
         <state>{q}</state></structure>{outputs}</structure>"
    )
}

#[test]
fn version_8_loads_from_any_of_its_roots() {
    let fsa =
        eight("fsa", "<structure type=\"final_states\"><state><id>1</id></state></structure>");
    let points = "<state_point_map><state_point><state>1</state><point><x>5.0</x>\
         <y>6.0</y></point></state_point></state_point_map>";
    let graph = format!("<structure type=\"transition_graph\">{fsa}{points}</structure>");
    let panel = format!("<structure type=\"editor_panel\">{graph}<note_map/></structure>");
    [&fsa, &graph, &panel].iter().for_each(|text| assert_eq!(language(&parse(text), 2), ["a"]));
    assert_eq!(parse(&panel).positions()[1], Some(Point { x: 5.0, y: 6.0 }));
    let outputs = "<structure type=\"output_set\"><output_func><input>a</input><output>x</output>\
                   <state><id>0</id></state></output_func></structure>";
    assert_eq!(
        Transducer::parse(&eight("mealy_machine", outputs)).unwrap().output_alphabet().symbols(),
        ["x"]
    );
}

#[test]
fn expressions_use_union_and_a_bang() {
    assert_eq!(
        language(&parse(&classic("re", "<expression>a+!+bc</expression>")), 3),
        ["", "a", "bc"]
    );
}

#[test]
fn what_is_no_finite_automaton_is_refused_by_name() {
    for (kind, name) in
        [("pda", "pushdown"), ("turing", "Turing"), ("grammar", "grammar"), ("lsystem", "lsystem")]
    {
        assert_error(Automaton::parse(&classic(kind, "")), name, None);
    }
    assert_error(
        Automaton::parse(
            &one_move("<read>a</read><transout>1</transout>").replace(">fa<", ">mealy<"),
        ),
        "Mealy",
        None,
    );
    assert_eq!(
        Automaton::parse(&one_move("").replace("<initial/>", "")).unwrap_err().kind(),
        ErrorKind::NoStart
    );
}

#[test]
fn damage_is_reported_with_its_place() {
    let clean = one_move("<read>a</read>");
    assert_eq!(parse(&format!("\n  {clean}")), parse(&clean));
    let column = clean.lines().nth(2).unwrap().find("<transition>").unwrap() + 1;
    assert_error(
        Automaton::parse(&clean.replace("<to>7", "<to>8")),
        "No state has the id “8”",
        Some((3, column)),
    );
    assert_error(Automaton::parse(&clean[..clean.len() - 12]), "cut short", None);
    assert_error(
        Automaton::parse(&format!("\n{}", clean.replace("</type>", "</typo>"))),
        "damaged",
        Some((3, 9)),
    );
}

#[test]
fn labels_of_states_and_notes_are_kept_and_exported() {
    let text = one_move("<read>a</read>")
        .replace("<final/>", "<label>odd &amp; \"done\"</label><final/>")
        .replace("</automaton>", "<note><text>Task 2&#13;\nby hand</text></note></automaton>");
    let automaton = parse(&text);
    assert_eq!(
        [0, 1].map(State).map(|state| automaton.state_label(state)),
        [None, Some("odd & \"done\"")]
    );
    for format in [Format::Text, Format::Jff, Format::Dot] {
        assert_eq!(parse(&automaton.export(format).unwrap()), automaton, "{format:?}");
    }
    assert!(automaton.export(Format::Text).unwrap().starts_with("# Task 2\n# by hand\n"));
    assert!(automaton.export(Format::Tikz).unwrap().contains("below:{odd \\& \"done\"}"));

    let point = "<point><x>5.0</x><y>6.0</y></point>";
    let maps = format!(
        "<state_point_map><state_point><state>1</state>{point}</state_point></state_point_map>\
         <state_label_map><note><value>end</value>{point}</note></state_label_map>"
    );
    let eight = parse(&format!(
        "<structure type=\"transition_graph\">{}{maps}</structure>",
        eight("fsa", "")
    ));
    assert_eq!([0, 1].map(State).map(|state| eight.state_label(state)), [None, Some("end")]);
}

#[test]
fn the_export_keeps_to_what_jflap_can_read() {
    let automaton =
        parse("start: p, q\naccept: q\np -> q : \"[\", \"a[0]\"\nposition: p -200 10, q 30 -5");
    let file = automaton.export(Format::Jff).unwrap();
    // JFLAP reads the characters one and three places after the first "[" as a range.
    let labels = file.split("</read>").filter_map(|before| Some(before.rsplit_once('>')?.1));
    assert_eq!(labels.filter(|label| label.contains('[')).collect::<Vec<_>>(), ["[[-[]"]);
    let read = parse(&file);
    assert_eq!(read.distinguish(&automaton), Ok(None));
    let points: Vec<Point> = read.positions().iter().flatten().copied().collect();
    assert!(points.len() == 3 && points.iter().all(|point| point.x > 0.0 && point.y > 0.0));
    assert_eq!(points[1] - points[0], Point { x: 230.0, y: -15.0 });

    for (source, element) in
        [("p -> p : a/λ, b/ε", "<transout/>"), ("output: p/λ\np -> p : a", "<output/>")]
    {
        let machine = Transducer::parse(&format!("start: p\n{source}")).unwrap();
        let file = machine.export(Format::Jff).unwrap();
        assert!(file.contains(element) && !file.contains(">λ<") && !file.contains(">ε<"), "{file}");
        assert_eq!(Transducer::parse(&file).unwrap().output_alphabet(), machine.output_alphabet());
    }
}
