use crate::oracle::*;
use neuromata::diagram::{Diagram, Rectangle};
use neuromata::{Point, gallery};
use oorandom::Rand32;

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
