use crate::oracle::symbols;
use crate::oracle::*;
use neuromata::Symbol;
use neuromata::{Automaton, Transducer};
use oorandom::Rand32;

#[test]
fn the_same_automaton_in_each_variant_of_the_format() {
    let cases = [
        ("0 1 a\n1 1 b\n1", ""),
        ("0\t1\ta\ta\r\n1\t1\tb\tb\r\n1\r\n", ""),
        ("7 2 <eps>\n2 1 a\n1\n1 1 b", ""),
        ("0 2 @0@ @0@ 0.0\n2 1 a a 0.0\n1 1 b b 0.0\n1 0.0\n2 Infinity", ""),
        ("0 1 a 0.5\n1 1 b 2\n1 1.5", "weights"),
        ("0 1 a a 0.5\n1 1 b b\n1", "weights"),
    ];
    for (text, notice) in cases {
        let automaton = parse(text);
        assert_eq!(language(&automaton, 3), ["a", "ab", "abb"], "{text}");
        assert_notice(automaton.notices(), notice, text);
    }
}

#[test]
fn random_automata_keep_their_language() {
    let mut random = Rand32::new(51);
    for _ in 0..300 {
        let mut plain = PlainNfa::random(&mut random, 5, 2, true);
        plain.moves.extend([(0, Some(Symbol(0)), 1), (0, Some(Symbol(1)), 2)]);
        plain.start = [0].into();
        let arc = |&(from, symbol, to): &(usize, Option<Symbol>, usize)| {
            format!("{from} {to} {}\n", symbol.map_or("<eps>", |symbol| ["a", "b"][symbol.index()]))
        };
        let finals = plain.accepting.iter().map(|state| format!("{state}\n"));
        let text: String = plain.moves.iter().map(arc).chain(finals).collect();
        let automaton = parse(&text);
        for word in all_words(2, 4) {
            assert_eq!(automaton.accepts(&word), Ok(plain.accepts(&word)), "{text}");
        }
    }
}

#[test]
fn the_label_zero_is_never_read_in_silence() {
    let binary = parse("0 1 0\n1 1 1\n1");
    assert_eq!(language(&binary, 2), ["0", "01"]);
    assert_notice(binary.notices(), "as a symbol", "");
    let numbered = parse("0 1 0\n1 2 5\n2");
    assert_eq!(language(&numbered, 2), ["5"]);
    assert_notice(numbered.notices(), "empty transition", "");
}

#[test]
fn outputs_make_a_machine_or_are_refused() {
    let mealy = Transducer::parse("0 1 a x\n1 0 a y\n0\n1").unwrap();
    assert_eq!(mealy.run(&symbols(&[0, 0, 0])), Ok(symbols(&[0, 1, 0])));
    assert_error(Automaton::parse("0 1 a x\n1 0 a y\n1"), "transducer", None);
    assert_error(Automaton::parse("0 1 a\n1 1 b\n1 q c\n1"), "AT&T", Some((3, 1)));
}
