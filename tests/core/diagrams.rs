use crate::oracle::*;
use neuromata::State;
use neuromata::diagram::{Diagram, DrawnState, Rectangle};
use neuromata::{Edit, Format, Parsed, Point, gallery};
use oorandom::Rand32;
use std::collections::HashSet;

fn samples([a, b, c, d]: [Point; 4]) -> impl Iterator<Item = Point> {
    (0..=100).map(|step| f64::from(step) / 100.0).map(move |t| {
        let s = 1.0 - t;
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    })
}

/// How many labels touch a state, an arrow or another label, and how many arrows cut a state.
fn collisions(diagram: &Diagram) -> usize {
    let inside = |point: Point, state: usize| {
        let state = &diagram.states[state];
        ((point.x - state.center.x) / state.half_width)
            .hypot((point.y - state.center.y) / state.half_height)
            < 0.99
    };
    let in_a_state = |point: Point| (0..diagram.states.len()).any(|state| inside(point, state));
    let collides = |index: usize| {
        let (arrow, label) = (&diagram.arrows[index], diagram.arrows[index].text_box);
        let Rectangle { min, max } = label;
        [min, max, Point { x: min.x, y: max.y }, Point { x: max.x, y: min.y }]
            .into_iter()
            .any(in_a_state)
            || diagram.arrows[..index].iter().any(|other| other.text_box.meets(&label))
            || diagram
                .arrows
                .iter()
                .flat_map(|other| samples(other.curve))
                .any(|point| label.meets(&Rectangle { min: point, max: point }))
            || samples(arrow.curve).any(in_a_state)
    };
    (0..diagram.arrows.len()).filter(|&index| collides(index)).count()
}

#[test]
fn nothing_touches_in_the_gallery() {
    let paper = [0, 5, 12, 30].map(|k| regex(&gallery::paper_expression(k)));
    for automaton in gallery::automata().iter().map(|entry| example(entry.id)).chain(paper) {
        assert_eq!(collisions(&automaton.diagram().unwrap()), 0, "{automaton:?}");
    }
}

#[test]
fn hardly_anything_touches_in_random_dfas() {
    let mut random = Rand32::new(51);
    let diagrams: Vec<_> = (0..120)
        .map(|index| {
            PlainNfa::random_dfa(&mut random, 2 + index % 15, 2).automaton().diagram().unwrap()
        })
        .collect();
    let (arrows, touching): (usize, usize) = (
        diagrams.iter().map(|diagram| diagram.arrows.len()).sum(),
        diagrams.iter().map(collisions).sum(),
    );
    println!("{touching} of {arrows} arrows touch something");
    assert!(touching * 100 <= arrows);
}

#[test]
fn opposite_arrows_part_and_loops_merge() {
    let diagram = parse(
        "start: p\np -> q : a\nq -> p : a\np -> p : a\np -> p : b\nq -> q : 0, 1, 2, 3, 4, x",
    )
    .diagram()
    .unwrap();
    assert_eq!(
        diagram.arrows.iter().map(|arrow| arrow.text.as_str()).collect::<Vec<_>>(),
        ["a,b", "a", "a", "0–4,x"]
    );
    let [there, back] = [1, 2].map(|index| samples(diagram.arrows[index].curve).nth(50).unwrap());
    assert!((there.x - back.x).hypot(there.y - back.y) > 15.0);
}

#[test]
fn states_on_one_spot_still_draw() {
    let diagram = parse("start: p\np -> q : a\nq -> r : a\nposition: p 5 5\nposition: q 5 5")
        .diagram()
        .unwrap();
    assert!(
        diagram
            .arrows
            .iter()
            .flat_map(|arrow| arrow.curve)
            .all(|point| point.x.is_finite() && point.y.is_finite())
    );
}

fn touching_states(diagram: &Diagram) -> usize {
    let drawn: Vec<_> = diagram.states.iter().filter(|state| !state.is_inner).collect();
    let touch = |a: &DrawnState, b: &DrawnState| {
        let across = (a.center.x - b.center.x) / (a.half_width + b.half_width);
        across.hypot((a.center.y - b.center.y) / (a.half_height + b.half_height)) < 1.0
    };
    (0..drawn.len()).map(|a| (0..a).filter(|&b| touch(drawn[a], drawn[b])).count()).sum()
}

#[test]
fn a_crowded_layout_is_scaled_once_and_a_clear_one_not_at_all() {
    let mut random = Rand32::new(52);
    for case in 0..60 {
        let automaton = PlainNfa::random_dfa(&mut random, 2 + case % 12, 2).automaton();
        let mut coordinate = || below(&mut random, 200) as f64;
        let points = automaton.states().iter().map(|_| Point { x: coordinate(), y: coordinate() });
        let clear = automaton.with_positions(points.map(Some).collect()).with_clear_layout();
        assert_eq!(touching_states(&clear.diagram().unwrap()), 0);
        assert_eq!(clear.with_clear_layout(), clear);
    }
}

#[test]
fn a_word_label_is_drawn_on_its_one_arrow_even_after_the_text_export() {
    let automaton = parse(
        "<structure><type>fa</type><state id='0'><initial/></state><state id='1'><final/></state>\
         <transition><from>0</from><to>1</to><read>open</read></transition>\
         <transition><from>0</from><to>1</to><read>n</read></transition>\
         <transition><from>1</from><to>1</to><read>ping</read></transition></structure>",
    );
    let again = parse(&automaton.export(Format::Text).unwrap());
    let diagram = again.diagram().unwrap();
    let arrows: Vec<_> = diagram
        .arrows
        .iter()
        .map(|arrow| (arrow.text.as_str(), arrow.label.as_str(), arrow.inner_states.len()))
        .collect();
    assert_eq!(arrows, [("n,open", "n", 3), ("ping", "", 3)]);
    assert_eq!((again.drawn_size(), diagram.states.len()), (2, 8));
    assert!(diagram.states.iter().map(|state| &state.name).eq(again.states()));
}

#[test]
#[ignore = "needs NEUROMATA_CORPUS"]
fn every_jflap_file_of_the_corpus_draws_without_touching_states() {
    for [name, text, ..] in crate::corpus::entries() {
        if let Ok(Parsed::Acceptor(automaton)) = Parsed::from_file(&text) {
            let states_in_file = text.matches("<state ").count();
            assert!(automaton.drawn_size() <= states_in_file.max(60), "{name}");
            let diagram = automaton.with_clear_layout().diagram().unwrap();
            assert_eq!(touching_states(&diagram), 0, "{name}");
        }
    }
}

#[test]
fn long_names_stay_different_and_can_be_had_whole() {
    let names = ["ack", "syn"].into_iter().flat_map(|flag| {
        ["client", "server"].map(|end| format!("waiting_for_{end}_to_send_{flag}"))
    });
    let names: Vec<String> = names.collect();
    let lines = names.windows(2).map(|pair| format!("{} -> {} : a\n", pair[0], pair[1]));
    let automaton = parse(&format!("start: {}\n{}", names[0], lines.collect::<String>()));
    for length in [4, 8, 18] {
        let short: HashSet<String> = automaton.short_names(length).into_iter().collect();
        assert_eq!(short.len(), 4);
        assert!(short.iter().all(|name| name.chars().count() <= length), "{short:?}");
    }
    let whole = automaton.unabridged_diagram().unwrap();
    assert!(whole.states.iter().map(|state| &state.text).eq(&names));
    assert_eq!(touching_states(&whole), 0);
}

#[test]
fn the_empty_word_is_drawn_and_written_as_the_user_wrote_it() {
    for (label, sign) in [("λ", "λ"), ("ε", "ε"), ("eps", "ε"), ("lambda", "λ")] {
        let automaton = parse(&format!("start: steps\nsteps -> q : {label}"));
        let edited = automaton.edited(&Edit::ToggleAccepting(State(1))).unwrap();
        assert_eq!(edited.diagram().unwrap().arrows[0].text, sign);
        assert!(edited.export(Format::Text).unwrap().ends_with(&format!(": {sign}\n")));
    }
}
