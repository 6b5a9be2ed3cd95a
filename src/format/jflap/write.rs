//! Writes JFLAP 7 files, with one transition per symbol.

use super::LITERAL;
use crate::automaton::{Figure, is_lambda};
use crate::format::Output;
use crate::{Form, Point, Result, diagram};

fn escaped(text: &str) -> String {
    let entities = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\"", "&quot;"),
        ("\t", "&#9;"),
        ("\n", "&#10;"),
        ("\r", "&#13;"),
    ];
    entities.iter().fold(text.to_owned(), |text, (sign, entity)| {
        if text.contains(sign) { text.replace(sign, entity) } else { text }
    })
}

fn element(tag: &str, text: Option<&str>) -> String {
    text.map(|text| format!("<{tag}>{}</{tag}>", escaped(text))).unwrap_or_default()
}

pub(in crate::format) fn write(figure: Figure, out: &mut Output) -> Result<()> {
    let graph = figure.graph;
    let kind = figure
        .transducer
        .map_or("fa", |machine| if machine.form == Form::Moore { "moore" } else { "mealy" });
    out.line(format_args!("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n<structure>\n\t<type>{kind}</type>\n\t<automaton>"))?;
    let points = diagram::layout(figure);
    let single_start = graph.nfa.start.len() == 1;
    for (state, &point) in (0..).zip(&points) {
        let initial = if single_start && graph.is_start(state) { "<initial/>" } else { "" };
        let accepting = if graph.is_accepting(state) { "<final/>" } else { "" };
        let output = element("output", figure.state_output(state));
        write_state(
            out,
            state,
            &graph.names[state as usize],
            point,
            &format!("{initial}{accepting}{output}"),
        )?;
    }
    // JFLAP has room for one initial state, so several are reached from a new one.
    if graph.nfa.start.len() > 1 {
        let (entry, first) = (points.len() as u32, points[graph.nfa.start[0] as usize]);
        write_state(
            out,
            entry,
            &graph.unused_name(),
            first + Point { x: -50.0, y: 70.0 },
            "<initial/>",
        )?;
        graph.nfa.start.iter().try_for_each(|&to| write_transition(out, entry, to, None, None))?;
    }
    for (index, m) in graph.moves().iter().enumerate() {
        let output = figure.move_output(index).or(figure.state_output(m.to));
        write_transition(out, m.from, m.to, graph.symbol(m), output)?;
    }
    out.line(format_args!("\t</automaton>"))?;
    let unused: String =
        graph.unused_symbols().into_iter().map(|symbol| element("symbol", Some(symbol))).collect();
    if !unused.is_empty() {
        out.line(format_args!("\t<alphabet>{unused}</alphabet>"))?;
    }
    out.line(format_args!("</structure>"))
}

fn write_state(
    out: &mut Output,
    id: u32,
    name: &str,
    Point { x, y }: Point,
    marks: &str,
) -> Result<()> {
    out.line(format_args!(
        "\t\t<state id=\"{id}\" name=\"{}\"><x>{x}</x><y>{y}</y>{marks}</state>",
        escaped(name)
    ))
}

fn write_transition(
    out: &mut Output,
    from: u32,
    to: u32,
    symbol: Option<&str>,
    output: Option<&str>,
) -> Result<()> {
    let read = match symbol {
        None => "<read/>".to_owned(),
        Some(symbol) if symbol.chars().count() > 1 || is_lambda(symbol) => {
            format!("<read {LITERAL}=\"true\">{}</read>", escaped(symbol))
        }
        Some(_) => element("read", symbol),
    };
    out.line(format_args!(
        "\t\t<transition><from>{from}</from><to>{to}</to>{read}{}</transition>",
        element("transout", output)
    ))
}
