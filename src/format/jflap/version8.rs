//! The schema of JFLAP 8, in which every part is a `<structure>` with a type.

use super::{File, child, child_text, children, output, point};
use crate::State;
use crate::format::Parsed;
use crate::{Form, LAMBDA, Point, Result};
use hashbrown::HashMap;
use roxmltree::Node;

fn kind<'a>(node: Node<'a, '_>) -> &'a str {
    node.attribute("type").unwrap_or_default()
}

/// Fills `file`, or returns the automaton of an expression.
pub(super) fn read<'a>(root: Node<'a, '_>, file: &mut File<'a>) -> Result<Option<Parsed>> {
    let mut automaton = root;
    while matches!(kind(automaton), "editor_panel" | "transition_graph") {
        automaton = child(automaton, "structure")
            .ok_or_else(|| file.error(automaton, "This JFLAP file has no states."))?;
    }
    let form = match kind(automaton) {
        "fsa" => None,
        "mealy_machine" => Some(Form::Mealy),
        "moore_machine" => Some(Form::Moore),
        "regex" => return file.expression(automaton, "exp").map(Some),
        other => return Err(file.refuse(automaton, other)),
    };
    file.draft.form = form;
    let items = |part: &'static str, tag: &'static str| {
        children(automaton, "structure")
            .filter(move |&node| kind(node) == part)
            .flat_map(move |node| children(node, tag))
    };
    for node in items("state_set", "state") {
        file.add_state(node, child_text(node, "id"), child_text(node, "name"))?;
    }
    // A file without a start state has an empty <state> here.
    for node in items("start_state", "state").filter(|&node| child(node, "id").is_some()) {
        file.draft.builder.set_start(file.state(node, child_text(node, "id"))?)?;
    }
    for node in items("final_states", "state") {
        file.draft.builder.set_accepting(file.state(node, child_text(node, "id"))?)?;
    }
    for node in items("transition_set", "fsa_trans") {
        let id_of = |end| child_text(child(node, end)?, "id");
        file.add_transition(node, id_of("from"), id_of("to"), child(node, "input"), None)?;
    }
    if let Some(form) = form {
        read_outputs(items("output_set", "output_func"), form, file)?;
    }
    read_drawing(root, file)?;
    Ok(None)
}

/// Gives a machine its outputs. A Moore machine's state that is not listed has the empty word.
fn read_outputs<'a, 'x: 'a>(
    nodes: impl Iterator<Item = Node<'a, 'x>>,
    form: Form,
    file: &mut File<'a>,
) -> Result<()> {
    let mut state_outputs = vec![LAMBDA; file.states_by_id.len()];
    for node in nodes {
        let id = child(node, "state").and_then(|state| child_text(state, "id"));
        let state = file.state(node, id)?;
        let output = output(child(node, "output"));
        match form {
            Form::Moore => state_outputs[state] = output,
            Form::Mealy => {
                let input = child_text(node, "input").unwrap_or_default();
                file.draft.add_emission(state, input, output.into());
            }
        }
    }
    if form == Form::Moore {
        for (state, output) in State::zip(state_outputs) {
            file.draft.set_state_output(state, output)?;
        }
    }
    Ok(())
}

/// The positions, the states' labels and the notes.
fn read_drawing<'a>(root: Node<'a, '_>, file: &mut File<'a>) -> Result<()> {
    for node in root.descendants().filter(|node| node.has_tag_name("state_point")) {
        let state =
            child_text(node, "state").and_then(|id| file.states_by_id.get(id.trim()).copied());
        if let (Some(state), Some(point)) = (state, child(node, "point")) {
            file.place_state(state, point);
        }
    }
    // A label says which state it belongs to only by lying on it.
    let key = |point: Point| (point.x.to_bits(), point.y.to_bits());
    let states_by_point: HashMap<_, State> =
        file.positions.iter().map(|&(state, point)| (key(point), state)).collect();
    for note in root.descendants().filter(|node| node.has_tag_name("note")) {
        let Some(text) = child_text(note, "value") else { continue };
        let is_label = note.parent().is_some_and(|map| map.has_tag_name("state_label_map"));
        let spot = if is_label { child(note, "point").and_then(point) } else { None };
        match spot.and_then(|spot| states_by_point.get(&key(spot))) {
            Some(&state) => file.label_state(note, state, text)?,
            None => file.add_note(text),
        }
    }
    Ok(())
}
