//! Writes JFLAP 7 files, with one transition per symbol.

use super::{LITERAL, SYMBOL};
use crate::State;
use crate::automaton::Figure;
use crate::diagram::Rectangle;
use crate::format::Output;
use crate::notation::{Notation, only_character};
use crate::{Form, LAMBDA, Point, Result, diagram};

/// Where the state that leads to several start states is put, from the first of them.
const ENTRY_OFFSET: Point = Point { x: -50.0, y: 70.0 };
/// The room that a state and its start marker need, from the edge of JFLAP's canvas.
const MARGIN: f64 = 60.0;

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

/// JFLAP shows an empty output as λ itself, and would print ours as a letter.
fn output_element(tag: &str, output: Option<&str>) -> String {
    match output {
        Some(LAMBDA) => format!("<{tag}/>"),
        Some(empty @ ("ε" | "ϵ")) => format!("<{tag} {SYMBOL}=\"{empty}\"/>"),
        _ => element(tag, output),
    }
}

/// JFLAP 7.1 takes any label with a `[` for a range, and crashes unless it is one.
fn read_element(symbol: Option<&str>, is_machine: bool) -> String {
    let Some(symbol) = symbol else { return "<read/>".to_owned() };
    let text = escaped(symbol);
    match symbol {
        "[" if !is_machine => element("read", Some("[[-[]")),
        _ if only_character(symbol).is_some() && Notation::of(symbol).is_none() => {
            element("read", Some(symbol))
        }
        _ if symbol.contains('[') && !is_machine => {
            let harmless = text.replace('[', "［");
            format!("<read {LITERAL}=\"true\" {SYMBOL}=\"{text}\">{harmless}</read>")
        }
        _ => format!("<read {LITERAL}=\"true\">{text}</read>"),
    }
}

/// JFLAP's canvas has no negative coordinates.
fn move_onto_canvas(points: &mut [Point]) {
    let corner = Rectangle::around(points.iter().copied()).min;
    let shift = |least: f64| if least < 0.0 { MARGIN - least.floor() } else { 0.0 };
    for point in points {
        *point = *point + Point { x: shift(corner.x), y: shift(corner.y) };
    }
}

pub(in crate::format) fn write(figure: Figure, out: &mut Output) -> Result<()> {
    let graph = figure.graph;
    let kind = match figure.transducer.map(|machine| machine.form) {
        None => "fa",
        Some(Form::Moore) => "moore",
        Some(Form::Mealy) => "mealy",
    };
    out.line(format_args!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n<structure>\n\
         \t<type>{kind}</type>\n\t<automaton>"
    ))?;
    let mut points = diagram::layout(figure);
    let entry = points.len();
    if let [first, _, ..] = graph.nfa.start[..] {
        points.push(points[first] + ENTRY_OFFSET);
    }
    move_onto_canvas(&mut points);
    let single_start = graph.nfa.start.len() == 1;
    for (state, &point) in State::zip(&points[..entry]) {
        let initial = if single_start && graph.is_start(state) { "<initial/>" } else { "" };
        let accepting = if graph.is_accepting(state) { "<final/>" } else { "" };
        let output = output_element("output", figure.state_output(state));
        let label = element("label", graph.state_label(state));
        write_state(
            out,
            state,
            &graph.names[state],
            point,
            &format!("{label}{initial}{accepting}{output}"),
        )?;
    }
    // JFLAP has room for one initial state, so several are reached from a new one.
    if let Some(&point) = points.get(entry) {
        write_state(out, State::new(entry), &graph.unused_name(), point, "<initial/>")?;
        for &to in &graph.nfa.start {
            write_transition(out, State::new(entry), to, "<read/>", None)?;
        }
    }
    for (index, m) in graph.moves().iter().enumerate() {
        let output = figure.move_output(index).or(figure.state_output(m.to));
        let read = read_element(graph.symbol(m), figure.transducer.is_some());
        write_transition(out, m.from, m.to, &read, output)?;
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
    id: State,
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
    from: State,
    to: State,
    read: &str,
    output: Option<&str>,
) -> Result<()> {
    out.line(format_args!(
        "\t\t<transition><from>{from}</from><to>{to}</to>{read}{}</transition>",
        output_element("transout", output)
    ))
}
