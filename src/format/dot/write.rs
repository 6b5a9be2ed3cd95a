//! Writes DOT, with the start markers that AALpy and AutomataLib use.

use super::MARKER_PREFIX;
use super::text::escaped;
use crate::State;
use crate::automaton::Figure;
use crate::format::Output;
use crate::syntax::tokens::{written, written_label, written_symbol};
use crate::{Point, Result, diagram};

/// How far a start arrow begins from the centre of its state, in points.
const START_ARROW: f64 = 55.0;
const MARKER_STYLE: &str = "label=\"\", shape=none, width=0, height=0";

fn position(point: Point) -> String {
    // Graphviz's y points up. Subtracting, unlike negating, keeps zero positive.
    format!("pos=\"{},{}\"", point.x, 0.0 - point.y)
}

/// Where a state's start arrow begins: on its left, unless a neighbour there leaves less room.
fn marker_point(center: Point, neighbours: impl Iterator<Item = Point> + Clone) -> Point {
    // Left, above, below and right, in the order of preference.
    let spots = [180.0, 270.0, 90.0, 0.0].map(|angle| {
        let spot = center + Point::heading(angle) * START_ARROW;
        Point { x: spot.x.round(), y: spot.y.round() }
    });
    let is_clear = |spot: Point| {
        neighbours.clone().all(|other| other == center || (other - spot).length() > START_ARROW)
    };
    spots.into_iter().find(|&spot| is_clear(spot)).unwrap_or(spots[0])
}

pub(in crate::format) fn write(figure: Figure, out: &mut Output) -> Result<()> {
    let graph = figure.graph;
    out.line(format_args!("digraph automaton {{\n  rankdir=LR;\n  node [shape=circle];"))?;
    if !graph.unused_symbols().is_empty() {
        let symbols: Vec<_> =
            graph.alphabet.symbols().iter().map(|symbol| written_symbol(symbol)).collect();
        out.line(format_args!("  alphabet={};", escaped(&symbols.join(", "))))?;
    }
    // `neato -n` needs a position for every node.
    let points = diagram::layout(figure);
    let ids: Vec<String> = graph.names.iter().map(|name| escaped(name)).collect();
    for (state, name) in State::zip(&graph.names) {
        let mut attributes = Vec::new();
        if let Some(output) = figure.state_output(state) {
            attributes.push(format!(
                "label={}",
                escaped(&format!("{} / {}", written_symbol(name), written(output)))
            ));
        } else if name.starts_with(MARKER_PREFIX) {
            attributes.push(format!("label={}", ids[state]));
        }
        if let Some(label) = graph.state_label(state) {
            attributes.push(format!("xlabel={}", escaped(label)));
        }
        if graph.is_accepting(state) {
            attributes.push("shape=doublecircle".to_owned());
        }
        attributes.push(position(points[state]));
        out.line(format_args!("  {} [{}];", ids[state], attributes.join(", ")))?;
    }
    let taken: hashbrown::HashSet<&String> =
        graph.names.iter().filter(|name| name.starts_with(MARKER_PREFIX)).collect();
    let mut markers = (0..)
        .map(|number| format!("{MARKER_PREFIX}{number}"))
        .filter(|marker| !taken.contains(marker));
    if graph.nfa.start.is_empty()
        && let Some(marker) = markers.next()
    {
        // A marker without an arrow keeps the reader from guessing a start.
        out.line(format_args!("  {marker} [{MARKER_STYLE}, pos=\"0,0\"];"))?;
    }
    for (&state, marker) in graph.nfa.start.iter().zip(markers) {
        let neighbours = graph.nfa.moves_from(state).iter().map(|m| points[m.to]);
        let spot = position(marker_point(points[state], neighbours));
        out.line(format_args!(
            "  {marker} [{MARKER_STYLE}, {spot}];\n  {marker} -> {};",
            ids[state]
        ))?;
    }
    for arrow in figure.arrows() {
        out.line(format_args!(
            "  {} -> {} [label={}];",
            ids[arrow.from],
            ids[arrow.to],
            escaped(&written_label(figure, &arrow))
        ))?;
    }
    out.line(format_args!("}}"))
}
