//! The schema of JFLAP 8, in which every part is a `<structure>` with a type.

use super::{File, child, child_text, children};
use crate::automaton::Emission;
use crate::format::Parsed;
use crate::{Form, LAMBDA, Result};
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
    file.form = match kind(automaton) {
        "fsa" => None,
        "mealy_machine" => Some(Form::Mealy),
        "moore_machine" => Some(Form::Moore),
        "regex" => return file.expression(automaton, "exp").map(Some),
        other => return Err(file.refuse(automaton, other)),
    };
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
        file.builder.set_start(file.state(node, child_text(node, "id"))?);
    }
    for node in items("final_states", "state") {
        file.builder.set_accepting(file.state(node, child_text(node, "id"))?);
    }
    for node in items("transition_set", "fsa_trans") {
        let ends = ["from", "to"].map(|end| child_text(child(node, end)?, "id"));
        file.add_transition(node, ends, child(node, "input"), None)?;
    }
    if file.form == Some(Form::Moore) {
        file.state_outputs = vec![LAMBDA.to_owned(); file.states_by_id.len()];
    }
    for node in items("output_set", "output_func") {
        let state =
            file.state(node, child(node, "state").and_then(|state| child_text(state, "id")))?;
        let output = child_text(node, "output").unwrap_or(LAMBDA).to_owned();
        match file.state_outputs.get_mut(state as usize) {
            Some(slot) => *slot = output,
            None => file.emissions.push(Emission {
                from: state,
                input: child_text(node, "input").unwrap_or_default().to_owned(),
                output,
            }),
        }
    }
    for node in root.descendants().filter(|node| node.has_tag_name("state_point")) {
        let state =
            child_text(node, "state").and_then(|id| file.states_by_id.get(id.trim()).copied());
        if let (Some(state), Some(point)) = (state, child(node, "point")) {
            file.place_state(state, point);
        }
    }
    Ok(None)
}
