use crate::oracle::symbols;
use crate::oracle::*;
use neuromata::State;
use neuromata::{Automaton, Edit, ErrorKind, Form, Format, Transducer};

const CLEAN: &str = "start: s\naccept: f\ns -> s : a, b\ns -> m : a\nm -> f : b\n";

#[test]
fn the_same_automaton_however_it_is_typed() {
    let variants = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{FEFF}# comment\n\n{CLEAN}  \n"),
        CLEAN.replace(' ', ""),
        CLEAN.replace(' ', "\u{A0}\t"),
        CLEAN.replace("->", "→"),
        CLEAN.replace("->", "-->"),
        CLEAN.replace('\n', "; # why\n"),
        CLEAN.replace("start: s", "START: {s}").replace("accept", "Final"),
        CLEAN.replace("-> m", "-> “m”").replace("m ->", "\"m\" ->"),
    ];
    variants.iter().for_each(|text| assert_eq!(parse(text), parse(CLEAN), "{text}"));
    assert_eq!(language(&parse(CLEAN), 3), ["ab", "aab", "bab"]);
}

#[test]
fn lone_states_and_unused_symbols_are_kept() {
    let automaton = parse("states: p, q, r\nalphabet: z\naccept: q\nstart: p, r\np -> q : a");
    assert_eq!(
        (automaton.states().len(), automaton.alphabet().symbols().len(), automaton.notices().len()),
        (3, 2, 0)
    );
    assert_eq!(language(&parse("start: p\naccept: p"), 2), [""]);
}

#[test]
fn a_misspelt_state_gets_a_notice() {
    assert!(parse(&CLEAN.replace("accept: f", "accept: F")).notices()[0].contains("“F”"));
}

#[test]
fn errors_point_at_their_place() {
    let cases = [
        ("p -> q", "colon", 7),
        ("p -> q :", "a symbol", 9),
        ("p -> q : a b", "comma", 12),
        ("p -> q : a, #", "begins a comment", 13),
        ("p -> : a", "double quotes", 6),
        ("é -> \"q : a", "never closed", 6),
        ("acept: p", "not a keyword", 6),
        ("p q", "arrow", 3),
        ("position: p 1 x", "number", 15),
        ("p -> q\u{FFFD} : a", "UTF-8", 6),
    ];
    for (line, words, column) in cases {
        assert_error(Automaton::parse(&format!("start: p\r\n{line}")), words, Some((2, column)));
    }
    assert_eq!(Automaton::parse("p -> q : a").unwrap_err().kind(), ErrorKind::NoStart);
    assert_error(Automaton::parse("# nothing"), "no states", None);
    assert_error(Automaton::parse("s\0t\0a\0r\0t\0"), "UTF-16", None);
}

#[test]
fn machines_have_outputs_after_slashes() {
    let [mealy, moore] = [0, 1]
        .map(|index| Transducer::parse(&neuromata::gallery::machines()[index].source).unwrap());
    assert_eq!(
        (mealy.form(), mealy.run(&symbols(&[0, 0, 1, 1, 0]))),
        (Form::Mealy, Ok(symbols(&[0, 0, 1, 0, 1])))
    );
    assert_eq!(
        (moore.form(), moore.run(&symbols(&[1, 0, 1, 1, 1]))),
        (Form::Moore, Ok(symbols(&[1, 2, 2, 2, 2])))
    );
    assert_error(Automaton::parse("start: p\np -> p : a/0"), "Mealy", None);
    assert_error(Transducer::parse("start: p\np -> p : a/0, a/1"), "two outputs", None);
    assert_error(Transducer::parse("start: p\np -> p : a/0, b"), "no output", None);
}

#[test]
fn comments_stay_with_their_statements_through_export_and_edits() {
    let text = "# title\nstates: s, f\nstart: s  # here\naccept: f\n// the loop\ns -> s : a\n\
         # the way out\ns -> f : b  # only b\n# the end\n";
    let automaton = parse(text);
    assert_eq!(automaton.export(Format::Text).unwrap(), text);
    let edited = |edit| automaton.edited(&edit).unwrap().export(Format::Text).unwrap();
    assert_eq!(edited(Edit::Rename(State(1), "g".into())), text.replace(" f", " g"));
    assert_eq!(
        edited(Edit::Delete(State(1))),
        "# title\nstates: s\nstart: s  # here\n// the loop\ns -> s : a\n# the way out\n# only b\n\
         # the end\n"
    );
}

#[test]
fn a_file_in_which_no_state_accepts_says_so() {
    for text in
        ["start: p\np -> q : a", "digraph { __start0 -> p -> q }", "0 1 a\n1 0 b", ",a\n>p,p"]
    {
        assert_notice(parse(text).notices(), "No state accepts", text);
    }
}
