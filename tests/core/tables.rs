use crate::oracle::symbols;
use crate::oracle::*;
use neuromata::Symbol;
use neuromata::{Automaton, ErrorKind, Form, Transducer};
use oorandom::Rand32;

#[test]
fn the_same_automaton_however_its_table_is_printed() {
    let tables = [
        ",a,b\n→s,\"{s,m}\",s\nm,∅,f\n*f,,",
        "state,a,b\r\n->s,{s, m},{s}\r\nm,{},{f}\r\n* f,-,-\r\n",
        "δ;a;b;\n> s;s,m;s;\nm;Ø;f;\nf*;;;",
        "\ta\tb\n→ s\ts m\ts\nm\t\tf\n*f",
        "a\tb\n→s\t{s,m}\t{s}\nm\tϕ\t{f}\n*f\t∅\t∅",
        ",State,a,b\n→,s,\"s, m\",s\n,m,,f\n*,f,,",
        "| δ | a | b |\n|---|:-:|---|\n| → **s** | {s, m} | `s` |\n| m | — | f |\n| \\*f | ∅ | ∅ |",
        "| | a | b |\n|-|-|-|\n| $\\to s$ | $\\{s, m\\}$ | $s$ |\n| $m$ | $\\emptyset$ | $f$ |\n\
         | $*f$ | | |",
        "     a       b\n-> s {s, m}  {s}\n   m ∅       {f}\n * f ∅       ∅",
        "State,Input,\n,a,b\n→s,\"s,m\",s\nm,,f\n*f,,",
        "Words that end in ab,,\n\n,a,b\n→s,\"s,m\",s\nm,,f\n←f,,",
        "State,Input a,Input b,Accepting?\n→s,\"s,m\",s,no\nm,,f,no\nf,,,yes",
        "state,a,b,F\n->s,\"s,m\",s,0\nm,,f,0\nf,,,1",
        ";a;b\n→s;s,m;s\nm;;(f)\n(f);;",
        "| δ | a | b\n|---|---|---\n| → s | {s, m} | s\n| m | ∅ | f\n| *f | ∅ | ∅",
        ",δ,a,b,\n,---,---,---,\n,→s,\"s,m\",s,\n,m,,f,\n,*f,,,",
        "state,a,b,Remarks\n→s,\"s,m\",s,no a yet\nm,,f,\n*f,,,done",
        "q;δ(q, a);δ(q, b)\n→s;s,m;s\nm;;f\n*f;;",
        "```\n,a,b\n→s,\"s,m\",s\nm,,f\n*f,,\n```\n",
    ];
    for text in tables {
        let automaton = parse(text);
        assert_eq!(moves(&automaton), ["m b f", "s a m", "s a s", "s b s"], "{text}");
        assert_eq!(language(&automaton, 3), ["ab", "aab", "bab"], "{text}");
    }
}

#[test]
fn random_automata_keep_their_language() {
    let mut random = Rand32::new(52);
    for round in 0..400 {
        let mut plain = PlainNfa::random(&mut random, 1 + round % 6, 2, true);
        plain.start = [0].into();
        let delimiter = [",", "\t", " | ", ";", "  "][round % 5];
        let mut text = ["δ", "0", "1", "ε"].join(delimiter);
        for state in 0..plain.states {
            let cell = |symbol| {
                let moves = plain.moves.iter().filter(|m| m.0 == state && m.1 == symbol);
                format!("{{{}}}", moves.map(|m| m.2.to_string()).collect::<Vec<_>>().join(", "))
            };
            let start = if state == 0 { "→" } else { "" };
            let accepting = if plain.accepting.contains(&state) { "*" } else { "" };
            let row = [
                format!("{start}{accepting}{state}"),
                cell(Some(Symbol(0))),
                cell(Some(Symbol(1))),
                cell(None),
            ];
            text += &format!("\n{}", row.join(delimiter));
        }
        let automaton = parse(&text);
        for word in all_words(2, 4) {
            assert_eq!(automaton.accepts(&word), Ok(plain.accepts(&word)), "{text}");
        }
    }
}

#[test]
fn rows_may_be_named_as_sets_or_pairs() {
    let subsets = parse("\ta\tb\n→{p}\t{q, p}\t∅\n*{p,q}\t{p,q}\t{p}\n∅\t∅\t∅");
    assert_eq!(subsets.states(), ["{p}", "{p,q}", "∅"]);
    assert_eq!(
        (subsets.moves().len(), language(&subsets, 2)),
        (6, vec!["a".to_owned(), "aa".to_owned()])
    );
    let pairs = parse("\ta\n↔(p,q)\t(q, p)\n(q,p)\t(p,q)");
    assert_eq!(language(&pairs, 3), ["", "aa"]);
}

#[test]
fn machines_have_outputs_in_their_cells_or_in_a_column() {
    let mealy = Transducer::parse(",a,b\n→p,q/0,p/1\nq,p/1,q/0").unwrap();
    assert_eq!(
        (mealy.form(), mealy.run(&symbols(&[0, 0, 1]))),
        (Form::Mealy, Ok(symbols(&[0, 1, 1])))
    );
    let moore = Transducer::parse("state,a,output\n→p,q,0\nq,p,1").unwrap();
    assert_eq!((moore.form(), moore.run(&symbols(&[0, 0]))), (Form::Moore, Ok(symbols(&[1, 0]))));
}

#[test]
fn mistakes_are_named() {
    let unmarked = ",a,b\np,q,p\n*q,q,p";
    assert_eq!(Automaton::parse(unmarked).unwrap_err().kind(), ErrorKind::NoStart);
    assert_eq!(language(&Automaton::parse_starting_in(unmarked, "p").unwrap(), 1), ["a"]);
    assert_notice(
        parse(",a,b\n→p,q,p\n*q,q,P").notices(),
        "No row has this name, so it is a state without transitions: “P”",
        "",
    );
    assert_notice(parse("My DFA,,\n,a,b\n→p,q,p\n*q,q,p").notices(), "“My DFA” on line 1", "");
    assert_error(Automaton::parse(",a,b\n→p,p,q,p\n*q,q,p\nr,r,r"), "this row has 3", Some((2, 1)));
    assert_error(Automaton::parse("a b\n→p p q\n*q q\nr r r"), "this row has 1", Some((3, 1)));
    assert_error(
        Automaton::parse(",a,b\n→p,q,p\n*q,q,p\nq,p,p"),
        "already has a row, on line 3",
        Some((4, 1)),
    );
}
