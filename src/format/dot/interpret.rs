//! Finds the automaton or machine that a DOT graph draws.

use super::attributes::{Position, Shape};
use super::dialects::{Dialect, refuse_other_kinds};
use super::drawing::{Arrow, Drawing, Node};
use super::roles::{Role, guessed_start, has_marked_start, roles};
use crate::State;
use crate::format::{Draft, Parsed, loose_label};
use crate::notation::only_character;
use crate::syntax::label::{Input, Item, Part, Words, Written, items};
use crate::{Form, Result};
use hashbrown::HashSet;
use std::borrow::Cow;

/// Pinned coordinates up to this size are taken for inches, as `neato` takes them.
const LARGEST_IN_INCHES: f64 = 50.0;
const POINTS_PER_INCH: f64 = 72.0;

pub(super) fn interpret(drawing: &Drawing, start: Option<&str>) -> Result<Parsed> {
    let mut draft = Draft::default();
    let dialect = Dialect::of(drawing);
    let roles = roles(drawing, dialect == Dialect::Ragel, &mut draft.notices);
    let labelled_moves = one_move_per_label(drawing, &roles);
    if dialect == Dialect::Plain {
        refuse_other_kinds(drawing, &labelled_moves)?;
        draft.form = form(drawing, &roles, &labelled_moves, &mut draft);
    }
    let states = add_states(drawing, &roles, &mut draft)?;
    let mut labels: Vec<Vec<Item>> = vec![Vec::new(); drawing.labels.len()];
    for arrow in labelled_moves {
        let read = read_label(drawing.label(arrow), dialect, &mut draft);
        labels[arrow.label] = read.map_err(|error| drawing.place(error, arrow.offset))?;
    }
    for arrow in &drawing.arrows {
        match (states[arrow.from], states[arrow.to]) {
            (Some(from), Some(to)) => draft.add_moves(from, &labels[arrow.label], to),
            (None, Some(to)) if roles[arrow.from] == Role::StartMarker => {
                draft.builder.set_start(to)
            }
            (Some(from), None) if draft.form.is_none() => draft.builder.set_accepting(from),
            _ => Ok(()),
        }
        .map_err(|error| drawing.place(error, arrow.offset))?;
    }
    let unused = loose_label::parts(&drawing.alphabet, false);
    let unused = items(unused, Words::AreSymbols, &mut draft.notices)?;
    draft.add_symbols(&unused)?;
    note_words_of_other_symbols(&labels, &mut draft);
    for label in &drawing.replaced_labels {
        let explanation =
            "A strict graph has one edge between two nodes, so a later one replaced the label";
        draft.notices.note(explanation, label);
    }

    if start.is_none()
        && !has_marked_start(drawing, &roles)
        && let Some((node, notice)) = guessed_start(drawing, &roles, draft.form.is_some())
        && let Some(state) = states[node]
    {
        draft.builder.set_start(state)?;
        draft.notices.say(notice);
    }
    // The caller may know a state by its id, where the picture shows its label.
    if let Some(id) = start
        && draft.builder.find_state(id).is_none()
        && let Some(node) = drawing.nodes.iter().position(|node| node.id == id)
        && let Some(state) = states[node]
    {
        let name = draft.builder.name(state).to_owned();
        return draft.finish(Some(&name));
    }
    draft.finish(start)
}

/// Points out a label such as `ab` beside the labels `a` and `b`, which JFLAP's users mean in turn.
fn note_words_of_other_symbols(labels: &[Vec<Item>], draft: &mut Draft) {
    let symbols = || {
        labels.iter().flatten().filter_map(|item| match &item.input {
            Input::Symbol(symbol) => Some(symbol.as_ref()),
            _ => None,
        })
    };
    let characters: HashSet<char> = symbols().filter_map(only_character).collect();
    for symbol in symbols().filter(|symbol| {
        symbol.len() > 1 && symbol.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }) {
        if symbol.chars().all(|character| characters.contains(&character)) {
            draft
                .notices
                .note("Read as a single symbol, and not as its characters in turn", symbol);
        }
    }
}

/// The first arrow between two states with each label.
fn one_move_per_label<'d>(drawing: &'d Drawing, roles: &[Role]) -> Vec<&'d Arrow> {
    let mut seen = vec![false; drawing.labels.len()];
    let mut moves = Vec::new();
    for arrow in &drawing.arrows {
        let is_move = roles[arrow.from] == Role::State && roles[arrow.to] == Role::State;
        if is_move && !seen[arrow.label] {
            seen[arrow.label] = true;
            moves.push(arrow);
        }
    }
    moves
}

fn state_nodes<'d>(drawing: &'d Drawing, roles: &[Role]) -> impl Iterator<Item = &'d Node<'d>> {
    drawing.nodes.iter().zip(roles).filter(|(_, role)| **role == Role::State).map(|(node, _)| node)
}

/// Whether the graph is a Mealy or a Moore machine, judging by its labels.
fn form(drawing: &Drawing, roles: &[Role], moves: &[&Arrow], draft: &mut Draft) -> Option<Form> {
    let has_output = |arrow: &&Arrow| {
        let label = drawing.label(arrow);
        label.contains('/')
            && loose_label::parts(label, true).last().is_some_and(|last| last.output.is_some())
    };
    let with_outputs: Vec<&Arrow> = moves.iter().copied().filter(has_output).collect();
    let mut states = state_nodes(drawing, roles).peekable();
    let form = if !moves.is_empty() && with_outputs.len() == moves.len() {
        Some(Form::Mealy)
    } else if states.peek().is_some() && states.all(|node| moore_label(node).is_some()) {
        Some(Form::Moore)
    } else {
        None
    };
    let doubled: Vec<&Node> =
        state_nodes(drawing, roles).filter(|node| node.attributes.has_double_outline()).collect();
    let form = match doubled[..] {
        [] => form,
        // Some tools draw a machine's start state as a double octagon.
        [only] if only.attributes.shape == Some(Shape::DoubleOctagon) => form,
        _ => None,
    };
    if form != Some(Form::Mealy) {
        for arrow in with_outputs {
            let explanation = "The slash is read as part of the symbol, as a Mealy machine has an \
                               output on every edge and no accepting state";
            draft.notices.note(explanation, drawing.label(arrow));
        }
    }
    form
}

/// Each node's state, if it is one.
fn add_states(drawing: &Drawing, roles: &[Role], draft: &mut Draft) -> Result<Vec<Option<State>>> {
    let scale = position_scale(drawing);
    let mut states = vec![None; drawing.nodes.len()];
    for (index, node) in drawing.nodes.iter().enumerate() {
        if roles[index] == Role::State {
            let state = add_state(node, scale, draft);
            states[index] = Some(state.map_err(|error| drawing.place(error, node.offset))?);
        }
    }
    Ok(states)
}

fn add_state(node: &Node, scale: f64, draft: &mut Draft) -> Result<State> {
    let moore = if draft.form == Some(Form::Moore) { moore_label(node) } else { None };
    let shown = moore.as_ref().map_or(node.name(), |(name, _)| name);
    let name = [shown, &node.id].into_iter().find(|name| !name.is_empty()).unwrap_or("q");
    let state = draft.builder.new_state(name)?;
    if let Some((_, output)) = &moore {
        draft.set_state_output(state, output)?;
    }
    if node.attributes.root == Some(true) {
        draft.builder.set_start(state)?;
    }
    if node.attributes.has_double_outline() && draft.form.is_none() {
        draft.builder.set_accepting(state)?;
    }
    if let Some(Position { point, .. }) = node.attributes.position {
        draft.builder.place(state, point * scale)?;
    }
    if let Some(label) = &node.outer_label {
        draft.builder.set_label(state, label)?;
    }
    Ok(state)
}

fn read_label<'t>(label: &'t str, dialect: Dialect, draft: &mut Draft) -> Result<Vec<Item<'t>>> {
    let parts = match draft.form {
        Some(Form::Mealy) => loose_label::parts(label, true),
        _ => dialect.parts(label, &mut draft.notices)?,
    };
    items(parts, Words::AreSymbols, &mut draft.notices)
}

/// The name and output in `s0|1` or `0 / a`.
fn moore_label<'d>(node: &'d Node) -> Option<(Cow<'d, str>, Cow<'d, str>)> {
    let label = node.label.as_deref()?;
    if let Some([Part { input, output: Some(output) }]) =
        loose_label::quoted_parts(label).as_deref()
    {
        let name = match input {
            Written::Bare(name) => Cow::from(*name),
            Written::Quoted(name) => name.clone().into(),
        };
        return Some((name, output.clone()));
    }
    let fields = label.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(label);
    let (name, output) =
        fields.split_once(" / ").or(fields.split_once('|')).or(fields.split_once('/'))?;
    (!output.trim().is_empty()).then(|| (name.trim().into(), output.trim().into()))
}

fn position_scale(drawing: &Drawing) -> f64 {
    let mut positions = drawing.nodes.iter().filter_map(|node| node.attributes.position);
    let are_inches = positions.all(|Position { point, is_pinned }| {
        is_pinned && point.x.abs().max(point.y.abs()) <= LARGEST_IN_INCHES
    });
    if are_inches { POINTS_PER_INCH } else { 1.0 }
}
