//! Writes DOT in the style that AALpy and AutomataLib read.

use super::label::escaped;
use crate::Result;
use crate::automaton::Figure;
use crate::format::Output;
use crate::format::tokens::{written, written_label};

pub(in crate::format) fn write(figure: Figure, out: &mut Output) -> Result<()> {
    let graph = figure.graph;
    out.line(format_args!("digraph automaton {{\n  rankdir=LR;\n  node [shape=circle];"))?;
    if !graph.unused_symbols().is_empty() {
        let symbols: Vec<_> =
            graph.alphabet.symbols().iter().map(|symbol| written(symbol)).collect();
        out.line(format_args!("  alphabet={};", escaped(&symbols.join(", "))))?;
    }
    let ids: Vec<String> = graph.names.iter().map(|name| escaped(name)).collect();
    for (state, name) in (0..).zip(&graph.names) {
        let mut attributes = Vec::new();
        if let Some(output) = figure.state_output(state) {
            attributes.push(format!(
                "label={}",
                escaped(&format!("{} / {}", written(name), written(output)))
            ));
        } else if name.starts_with("__start") {
            attributes.push(format!("label={}", ids[state as usize]));
        }
        attributes.extend(graph.is_accepting(state).then(|| "shape=doublecircle".to_owned()));
        attributes.extend(
            graph.positions[state as usize]
                .map(|point| format!("pos=\"{},{}\"", point.x, 0.0 - point.y)),
        );
        let list = if attributes.is_empty() {
            String::new()
        } else {
            format!(" [{}]", attributes.join(", "))
        };
        out.line(format_args!("  {}{list};", ids[state as usize]))?;
    }
    let taken: hashbrown::HashSet<&String> =
        graph.names.iter().filter(|name| name.starts_with("__start")).collect();
    let markers =
        (0..).map(|number| format!("__start{number}")).filter(|marker| !taken.contains(marker));
    for (&state, marker) in graph.nfa.start.iter().zip(markers) {
        out.line(format_args!(
            "  {marker} [label=\"\", shape=none, width=0, height=0];\n  {marker} -> {};",
            ids[state as usize]
        ))?;
    }
    for arrow in figure.arrows() {
        out.line(format_args!(
            "  {} -> {} [label={}];",
            ids[arrow.from as usize],
            ids[arrow.to as usize],
            escaped(&written_label(figure, &arrow))
        ))?;
    }
    out.line(format_args!("}}"))
}
