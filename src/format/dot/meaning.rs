//! Finds the automaton or machine that a DOT graph draws.

use super::graph::{Edge, Graph, Node};
use super::label::{Item, items, quoted_items};
use crate::automaton::{Emission, check_name};
use crate::format::Parsed;
use crate::{Builder, Result, Transducer, limits};
use std::borrow::Cow;

/// Pinned coordinates up to this size are taken for inches, as `neato` takes them.
const LARGEST_IN_INCHES: f64 = 50.0;

pub(super) fn interpret(graph: &Graph, text: &str) -> Result<Parsed> {
    let is_marker = markers(graph);
    let nodes = || graph.nodes.iter().enumerate().filter(|&(index, _)| !is_marker[index]);
    let is_move = |edge: &&Edge| !is_marker[edge.from];
    let has_accepting = nodes().any(|(_, node)| node.attributes.accepting());
    let mut labels = Labels::read(graph, graph.edges.iter().filter(is_move), !has_accepting);
    if !labels.all_have_outputs {
        labels = Labels::read(graph, graph.edges.iter().filter(is_move), false);
    }
    let is_mealy = labels.all_have_outputs && !has_accepting;
    let is_moore = !is_mealy
        && !has_accepting
        && nodes().count() > 0
        && nodes().all(|(_, node)| moore_label(graph, node).is_some());

    let mut builder = Builder::default();
    let mut states = vec![0; graph.nodes.len()];
    let mut outputs = Vec::new();
    let scale = position_scale(graph);
    for (index, node) in nodes() {
        let moore = is_moore.then(|| moore_label(graph, node)).flatten();
        let shown = moore
            .as_ref()
            .map(|(name, _)| name.as_ref())
            .or(label_of(graph, node).filter(|&label| label != node.id).map(str::trim));
        let name = [shown.unwrap_or_default(), &node.id, "q"]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default();
        let state = builder.new_state(name).map_err(|error| error.at(text, node.offset))?;
        states[index] = state;
        outputs.extend(moore.map(|(_, output)| output.into_owned()));
        if node.attributes.root == Some(true) {
            builder.set_start(state);
        }
        if node.attributes.accepting() {
            builder.set_accepting(state);
        }
        node.attributes
            .position
            .into_iter()
            .for_each(|(point, _)| builder.place(state, point * scale));
    }

    let mut emissions = Vec::new();
    for edge in &graph.edges {
        let (from, to) = (states[edge.from], states[edge.to]);
        if is_marker[edge.from] {
            builder.set_start(to);
            continue;
        }
        let add = |(symbol, output): &Item| {
            if let Some(output) = output.as_deref().filter(|_| is_mealy) {
                check_name(output)?;
                emissions.push(Emission {
                    from,
                    input: symbol.as_deref().unwrap_or_default().to_owned(),
                    output: output.to_owned(),
                });
            }
            builder.add_move(from, symbol.as_deref(), to)
        };
        labels.of(edge).iter().try_for_each(add).map_err(|error| error.at(text, edge.offset))?;
    }
    for (symbol, _) in
        graph.attributes.alphabet.iter().flat_map(|&list| items(&graph.texts[list], false))
    {
        symbol.iter().try_for_each(|symbol| builder.add_symbol(symbol))?;
    }

    let automaton = builder.build();
    match (is_mealy, is_moore) {
        (true, _) => Transducer::mealy(automaton, emissions).map(Parsed::Transducer),
        (_, true) => Transducer::moore(automaton, outputs).map(Parsed::Transducer),
        _ => Ok(Parsed::Acceptor(automaton)),
    }
}

/// The items of each label that a move uses, read once however many moves share it.
struct Labels<'g> {
    by_text: Vec<Vec<Item<'g>>>,
    all_have_outputs: bool,
}

impl<'g> Labels<'g> {
    fn read(
        graph: &'g Graph,
        moves: impl Iterator<Item = &'g Edge>,
        with_outputs: bool,
    ) -> Labels<'g> {
        let mut by_text = vec![Vec::new(); graph.texts.len()];
        let mut all_have_outputs = None;
        for edge in moves {
            let has_outputs = edge.label.is_some_and(|id| {
                let is_new = by_text[id].is_empty();
                if is_new {
                    by_text[id] = items(&graph.texts[id], with_outputs);
                }
                !is_new || by_text[id].iter().all(|(_, output)| output.is_some())
            });
            *all_have_outputs.get_or_insert(true) &= has_outputs;
            if with_outputs && !has_outputs {
                break;
            }
        }
        Labels { by_text, all_have_outputs: all_have_outputs == Some(true) }
    }

    fn of(&self, edge: &Edge) -> &[Item<'g>] {
        edge.label.map_or(&[(None, None)], |id| &self.by_text[id])
    }
}

fn label_of<'g>(graph: &'g Graph, node: &Node) -> Option<&'g str> {
    node.attributes.label.map(|id| graph.texts[id].as_ref())
}

/// The name and output in `s0|1` or `0 / a`.
fn moore_label<'g>(graph: &'g Graph, node: &Node) -> Option<(Cow<'g, str>, Cow<'g, str>)> {
    let label = label_of(graph, node)
        .filter(|&label| label != node.id && label.len() as u64 <= 10 * limits::NAME.most)?;
    if let Some([(Some(name), Some(output))]) = quoted_items(label).as_deref() {
        return Some((name.clone(), output.clone()));
    }
    let fields = label.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(label);
    let (name, output) =
        fields.split_once(" / ").or(fields.split_once('|')).or(fields.split_once('/'))?;
    (!output.trim().is_empty()).then(|| (name.trim().into(), output.trim().into()))
}

/// Which nodes are no states, but only the tail of a start arrow, or a caption.
fn markers(graph: &Graph) -> Vec<bool> {
    let is_blank: Vec<bool> = graph.texts.iter().map(|text| text.trim().is_empty()).collect();
    let (mut entered, mut reads_symbols) =
        (vec![false; graph.nodes.len()], vec![false; graph.nodes.len()]);
    for edge in &graph.edges {
        entered[edge.to] = true;
        reads_symbols[edge.from] |= edge
            .label
            .is_some_and(|id| !is_blank[id] && !graph.texts[id].eq_ignore_ascii_case("start"));
    }
    let is_marker = |(index, node): (usize, &Node)| {
        let attributes = &node.attributes;
        let blank_label = attributes.label.map(|id| is_blank[id]);
        let never_a_state = attributes.invisible == Some(true)
            || (node.id.starts_with("__start") && blank_label != Some(false));
        let looks_like_none =
            attributes.no_outline == Some(true) || blank_label.unwrap_or(node.id.is_empty());
        let may_be_state = reads_symbols[index]
            || attributes.root == Some(true)
            || (attributes.accepting()
                && attributes.no_outline != Some(true)
                && !node.id.is_empty());
        !entered[index] && (never_a_state || (looks_like_none && !may_be_state))
    };
    graph.nodes.iter().enumerate().map(is_marker).collect()
}

fn position_scale(graph: &Graph) -> f64 {
    let mut positions = graph.nodes.iter().filter_map(|node| node.attributes.position);
    if positions
        .all(|(point, pinned)| pinned && point.x.abs().max(point.y.abs()) <= LARGEST_IN_INCHES)
    {
        72.0
    } else {
        1.0
    }
}
