//! The schema of JFLAP 4 to 7.

use super::{File, child, child_text, children, output};
use crate::format::Parsed;
use crate::{Form, Result};
use roxmltree::Node;

/// Fills `file`, or returns the automaton of an expression.
pub(super) fn read<'a>(root: Node<'a, '_>, file: &mut File<'a>) -> Result<Option<Parsed>> {
    let kind = child_text(root, "type")
        .ok_or_else(|| file.error(root, "This JFLAP file has no <type>."))?;
    let form = match kind.trim().to_ascii_lowercase().as_str() {
        "fa" => None,
        "mealy" => Some(Form::Mealy),
        "moore" => Some(Form::Moore),
        "re" => return file.expression(root, "expression").map(Some),
        other => return Err(file.refuse(root, other)),
    };
    file.draft.form = form;
    // JFLAP 4 has no <automaton> around the states.
    let automaton = child(root, "automaton").unwrap_or(root);
    for node in children(automaton, "state") {
        let state = file.add_state(node, node.attribute("id"), node.attribute("name"))?;
        file.place_state(state, node);
        if child(node, "initial").is_some() {
            file.draft.builder.set_start(state)?;
        }
        if child(node, "final").is_some() && form.is_none() {
            file.draft.builder.set_accepting(state)?;
        }
        if form == Some(Form::Moore) {
            file.draft.set_state_output(state, output(child(node, "output")))?;
        }
        if let Some(label) = child_text(node, "label") {
            file.label_state(node, state, label)?;
        }
    }
    for node in children(automaton, "transition") {
        let output = (form == Some(Form::Mealy)).then(|| output(child(node, "transout")));
        file.add_transition(
            node,
            child_text(node, "from"),
            child_text(node, "to"),
            child(node, "read"),
            output,
        )?;
    }
    for note in children(automaton, "note").filter_map(|note| child_text(note, "text")) {
        file.add_note(note);
    }
    // Only our own export has this, for symbols that no move reads.
    for node in children(root, "alphabet").flat_map(|alphabet| children(alphabet, "symbol")) {
        file.draft
            .builder
            .add_symbol(node.text().unwrap_or_default())
            .map_err(|error| file.place(node, error))?;
    }
    Ok(None)
}
