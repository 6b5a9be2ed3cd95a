//! Tells the states from the nodes that only mark a start or an end, and finds a start that has
//! no marker.

use super::MARKER_PREFIX;
use super::attributes::Shape;
use super::drawing::{Drawing, Node};
use crate::error::quote;
use crate::notation::is_one_of;
use crate::syntax::notices::Notices;

/// What the label of a start arrow says. Ragel writes `IN`.
const START_WORDS: &str = "start initial init begin in entry";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    State,
    /// The tail of a start arrow.
    StartMarker,
    /// The head of an arrow that leaves an accepting state.
    ExitMarker,
    /// One of Ragel's other entry points, which is no start of the main machine.
    Ignored,
}

/// What the arrows at a node are like.
#[derive(Clone, Copy, Default)]
struct Incidence {
    has_incoming: bool,
    has_outgoing: bool,
    has_labelled_incoming: bool,
    /// Left by an arrow with a label other than "start".
    reads_symbols: bool,
    /// Left by an arrow to a node that is drawn as a point too.
    leads_to_point: bool,
}

fn incidence(drawing: &Drawing) -> Vec<Incidence> {
    let is_blank: Vec<bool> = drawing.labels.iter().map(|label| label.trim().is_empty()).collect();
    let mut incidence = vec![Incidence::default(); drawing.nodes.len()];
    for arrow in &drawing.arrows {
        let is_labelled = !is_blank[arrow.label];
        incidence[arrow.to].has_incoming = true;
        incidence[arrow.to].has_labelled_incoming |= is_labelled;
        let from = &mut incidence[arrow.from];
        from.has_outgoing = true;
        from.reads_symbols |= is_labelled && !is_one_of(drawing.label(arrow), START_WORDS);
        from.leads_to_point |= drawing.nodes[arrow.to].attributes.shape == Some(Shape::Point);
    }
    incidence
}

pub(super) fn roles(drawing: &Drawing, is_ragel: bool, notices: &mut Notices) -> Vec<Role> {
    let incidence = incidence(drawing);
    let has_accepting = drawing.nodes.iter().any(|node| node.attributes.has_double_outline());
    let mut roles = Vec::new();
    for (node, &incidence) in drawing.nodes.iter().zip(&incidence) {
        let is_point = node.attributes.shape == Some(Shape::Point);
        let is_unseen = is_point || node.attributes.common.invisible == Some(true);
        let is_exit = is_unseen
            && incidence.has_incoming
            && !incidence.has_outgoing
            && !incidence.has_labelled_incoming;
        roles.push(if is_ragel && is_point && node.id.starts_with("en_") {
            Role::Ignored
        } else if is_start_marker(node, incidence) {
            Role::StartMarker
        } else if is_exit && !has_accepting {
            Role::ExitMarker
        } else {
            Role::State
        });
    }
    for arrow in &drawing.arrows {
        if roles[arrow.from] == Role::StartMarker && incidence[arrow.from].reads_symbols {
            let explanation = "Read as the caption of a start arrow, and not as a symbol";
            notices.note(explanation, drawing.label(arrow));
        }
        if roles[arrow.to] == Role::ExitMarker {
            let explanation = "Read as accepting, because of an arrow that leads nowhere";
            notices.note(explanation, drawing.nodes[arrow.from].name());
        }
    }
    if !has_marked_start(drawing, &roles) {
        // People draw the marker as an ordinary node too, as in "start -> q0".
        for ((node, incidence), role) in drawing.nodes.iter().zip(&incidence).zip(&mut roles) {
            let only_points =
                incidence.has_outgoing && !incidence.has_incoming && !incidence.reads_symbols;
            if only_points && is_named_like_a_start(node) && !node.attributes.has_double_outline() {
                *role = Role::StartMarker;
                notices.note("Read as a marker that points at the start state", node.name());
            }
        }
    }
    roles
}

fn is_start_marker(node: &Node, incidence: Incidence) -> bool {
    let attributes = &node.attributes;
    let has_empty_label = node.label.as_deref().map(str::is_empty);
    let never_a_state = attributes.common.invisible == Some(true)
        || (node.id.starts_with(MARKER_PREFIX) && has_empty_label.unwrap_or(!is_labelled(node)))
        || (attributes.shape == Some(Shape::Point)
            && !incidence.leads_to_point
            && incidence.has_outgoing);
    let looks_like_none =
        attributes.has_no_outline() || has_empty_label.unwrap_or(node.id.is_empty());
    let is_drawn_accepting =
        attributes.has_double_outline() && !attributes.has_no_outline() && !node.id.is_empty();
    let may_be_state = incidence.reads_symbols || is_drawn_accepting;
    let is_root = attributes.root == Some(true);
    !incidence.has_incoming && !is_root && (never_a_state || (looks_like_none && !may_be_state))
}

/// Our export repeats the id as the label of a state that is named like a marker.
fn is_labelled(node: &Node) -> bool {
    node.attributes.common.label.is_some() && !node.attributes.has_no_outline()
}

/// Whether the file says where it starts. A `__start` marker without an arrow says "nowhere".
pub(super) fn has_marked_start(drawing: &Drawing, roles: &[Role]) -> bool {
    let marks = |(node, &role): (&Node, &Role)| {
        node.attributes.root == Some(true)
            || (role == Role::StartMarker && node.id.starts_with(MARKER_PREFIX))
    };
    drawing.nodes.iter().zip(roles).any(marks)
        || drawing.arrows.iter().any(|arrow| roles[arrow.from] == Role::StartMarker)
}

/// Whether a word of the name is one such as `start`, as in `Start`, `q_init` or `initialState`.
fn is_named_like_a_start(node: &Node) -> bool {
    let names = "start initial init begin qstart qinit startstate initialstate initstate";
    let has_start_word = |name: &str| {
        name.split(|character: char| !character.is_alphabetic()).any(|word| is_one_of(word, names))
    };
    has_start_word(&node.id) || has_start_word(node.name())
}

/// The start of a graph without a marker, with a notice that says why, if one rule singles it out.
pub(super) fn guessed_start(
    drawing: &Drawing,
    roles: &[Role],
    is_machine: bool,
) -> Option<(usize, String)> {
    let count = drawing.nodes.len();
    let mut has_incoming = vec![false; count];
    let mut has_outgoing = vec![false; count];
    for arrow in &drawing.arrows {
        has_incoming[arrow.to] |= arrow.from != arrow.to;
        has_outgoing[arrow.from] = true;
    }
    let node = |index: usize| &drawing.nodes[index];
    let rules: [(&dyn Fn(usize) -> bool, &str); 4] = [
        (
            &|index| is_machine && node(index).attributes.shape == Some(Shape::DoubleOctagon),
            "it is the only double octagon",
        ),
        (&|index| node(index).attributes.bold == Some(true), "it is the only one in bold"),
        (&|index| is_named_like_a_start(node(index)), "it is named so"),
        (
            &|index| !has_incoming[index] && (has_outgoing[index] || count == 1),
            "it is the only one that no other state leads to",
        ),
    ];
    for (holds, reason) in rules {
        let mut found = (0..count).filter(|&index| roles[index] == Role::State && holds(index));
        if let Some(only) = found.next()
            && found.next().is_none()
        {
            let name = quote(node(only).name());
            let notice = format!("No arrow marks a start. {name} is taken for it, as {reason}.");
            return Some((only, notice));
        }
    }
    None
}
