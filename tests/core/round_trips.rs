use crate::oracle::*;
use neuromata::State;
use neuromata::{Automaton, Builder, Format, Point, Transducer, gallery};
use oorandom::Rand32;
use std::io::Write;
use std::process::{Command, Stdio};

const AWKWARD: [&str; 58] = [
    "a", "b", "<", ">", "\"", "\\", "&", "&amp;", "'", " ", ",", "/", "|", ":", ";", "#", "//",
    "->", "λ", "ε", "∅", "é", "漢", "😀", "\n", "\r", "\t", "{", "}", "“", "\\N", "\\n", "0-9",
    "[a-z]", "start", "node", "__start0", "]]>", "%", "-", "(", ")", "[", "]", "eps", "ɛ", "Σ",
    "!", "0", "X", ".", "0.5", "..", "→", "?", "*", "+", "\\lambda",
];

fn awkward_text(random: &mut Rand32) -> String {
    (0..1 + below(random, 3)).map(|_| AWKWARD[below(random, AWKWARD.len())]).collect()
}

fn awkward_automaton(random: &mut Rand32, starts: usize) -> Automaton {
    let mut builder = Builder::default();
    let states = 1 + below(random, 5);
    for _ in 0..states {
        let state = builder.new_state(&awkward_text(random)).unwrap();
        let [x, y] = [(); 2].map(|()| f64::from(random.rand_float()) * 900.0 + 60.0);
        builder.place(state, Point { x, y }).unwrap();
        if below(random, 4) == 0 {
            builder.set_label(state, &format!("x{}", awkward_text(random))).unwrap();
        }
        if below(random, 3) == 0 {
            builder.set_accepting(state).unwrap();
        }
    }
    (0..starts).for_each(|_| builder.set_start(State::new(below(random, states))).unwrap());
    let symbols: Vec<String> = (0..3).map(|_| awkward_text(random)).collect();
    builder.add_symbol(&symbols[0]).unwrap();
    for _ in 0..below(random, 9) {
        let [from, to] = [(); 2].map(|()| State::new(below(random, states)));
        builder.add_move(from, symbols.get(below(random, 4)).map(String::as_str), to).unwrap();
    }
    builder.build()
}

#[test]
fn export_then_import_keeps_moves_names_and_positions() {
    let mut random = Rand32::new(41);
    for index in 0..3000 {
        let automaton = awkward_automaton(&mut random, 1 + index % 2);
        let several_starts = State::all(6).filter(|&state| automaton.is_start(state)).count() > 1;
        for format in [Format::Text, Format::Dot, Format::Jff] {
            let file = automaton.export(format).unwrap();
            let read = parse(&file);
            if format == Format::Jff && several_starts {
                assert!(
                    read.states().starts_with(automaton.states())
                        && read.positions().starts_with(automaton.positions())
                );
                assert_eq!(read.distinguish(&automaton), Ok(None));
            } else {
                assert_eq!(read, automaton, "{file}");
                // Our own files leave nothing to interpret.
                let is_expected = |notice: &String| {
                    notice.contains("No state accepts") || notice.contains("not as its characters")
                };
                assert!(read.notices().iter().all(is_expected), "{:?}\n{file}", read.notices());
            }
        }
    }
}

#[test]
fn machines_survive_export_and_import() {
    let awkward = [
        "start: p\np -> p : \"(a\"/\"(x\", b/\"y)\", eps_/λ",
        "start: p\np -> p : \"a/b\"/\"x, y\", c/\"<\"",
        "start: \"p|q\"\noutput: \"p|q\"/\"1 / 2\"\n\"p|q\" -> \"p|q\" : a",
    ];
    for source in gallery::machines().iter().map(|example| example.source.as_str()).chain(awkward) {
        let machine = Transducer::parse(source).unwrap();
        for format in [Format::Text, Format::Dot, Format::Jff] {
            let read = Transducer::parse(&machine.export(format).unwrap()).unwrap();
            let statements = |machine: &Transducer| {
                let text = machine.export(Format::Text).unwrap();
                let is_kept = |line: &&str| !line.starts_with('#') && !line.starts_with("position");
                text.lines().filter(is_kept).map(str::to_owned).collect::<Vec<_>>()
            };
            assert_eq!(statements(&read), statements(&machine), "{format:?}");
        }
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_accepts_our_dot_and_we_accept_what_it_writes_back() {
    let mut random = Rand32::new(42);
    for round in 0..30 {
        let mut automaton = awkward_automaton(&mut random, 2);
        if round % 3 == 0 {
            automaton = automaton.with_positions(Vec::new());
        }
        // With -n, neato draws at our positions, and fails if a node has none.
        let command: &[&str] =
            if round % 2 == 0 { &["neato", "-n", "-Tdot"] } else { &["dot", "-Tdot"] };
        let mut dot = Command::new(command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        dot.stdin
            .take()
            .unwrap()
            .write_all(automaton.export(Format::Dot).unwrap().as_bytes())
            .unwrap();
        let output = dot.wait_with_output().unwrap();
        assert!(output.status.success());
        assert_eq!(
            parse(&String::from_utf8(output.stdout).unwrap()).distinguish(&automaton),
            Ok(None)
        );
    }
}

#[test]
fn tikz_keeps_names_as_text() {
    let tikz = parse("start: \"\\\\input{x}%\"\naccept: q1\n\"\\\\input{x}%\" -> q1 : $, _, λ")
        .export(Format::Tikz)
        .unwrap();
    assert!(
        tikz.contains(r"{\textbackslash{}input\{x\}\%}")
            && tikz.contains(r"{\$,\_,$\lambda$}")
            && tikz.contains("{$q_{1}$}"),
        "{tikz}"
    );
}
