//! What Graphviz would show of a graph: the text on each node, and the visible arrows.

use super::attributes::{Attributes, Direction, Shape, TextId};
use super::graph::{Edge, Graph};
use super::text::Text;
use crate::{Error, Result, limits};
use std::borrow::Cow;

pub(super) struct Node<'t> {
    pub id: Cow<'t, str>,
    pub attributes: Attributes,
    /// The text inside, if it is not the id.
    pub label: Option<String>,
    /// The text beside it.
    pub outer_label: Option<String>,
    pub offset: usize,
}

impl Node<'_> {
    /// The name that a reader of the picture would give it.
    pub fn name(&self) -> &str {
        self.label.as_deref().filter(|label| !label.is_empty()).unwrap_or(&self.id)
    }
}

pub(super) struct Arrow {
    pub from: usize,
    pub to: usize,
    /// An index into `Drawing::labels`.
    pub label: usize,
    pub offset: usize,
}

pub(super) struct Drawing<'t> {
    text: &'t str,
    pub name: Cow<'t, str>,
    pub title: Cow<'t, str>,
    pub alphabet: Cow<'t, str>,
    pub nodes: Vec<Node<'t>>,
    /// Invisible edges are left out, as they only steer the layout.
    pub arrows: Vec<Arrow>,
    /// The labels of the arrows, each once however many share it. The first is the empty one.
    pub labels: Vec<Cow<'t, str>>,
    /// The labels that a strict graph lost by repeating their edges.
    pub replaced_labels: Vec<Cow<'t, str>>,
}

impl<'t> Drawing<'t> {
    pub fn of(mut graph: Graph<'t>, text: &'t str) -> Result<Drawing<'t>> {
        graph.replaced_labels.sort_unstable();
        graph.replaced_labels.dedup();
        let shown = |id: TextId| graph.texts[id as usize].shown(&[]);
        let mut drawing = Drawing {
            text,
            name: graph.name.clone(),
            title: graph.attributes.common.label.map(shown).unwrap_or_default(),
            alphabet: graph.attributes.alphabet.map(shown).unwrap_or_default(),
            nodes: Vec::new(),
            arrows: Vec::new(),
            labels: vec!["".into()],
            replaced_labels: graph.replaced_labels.iter().copied().map(shown).collect(),
        };
        let mut maker =
            LabelMaker { graph: &graph, indices: vec![None; graph.texts.len()], bytes: 0 };
        for node in &graph.nodes {
            drawing.nodes.push(maker.node(node).map_err(|error| error.at(text, node.offset))?);
        }
        for edge in graph.edges.iter().filter(|edge| edge.attributes.invisible != Some(true)) {
            let Edge { tail, head, attributes, offset } = *edge;
            let label = maker.edge_label(edge, &mut drawing.labels);
            let label = label.map_err(|error| error.at(text, offset))?;
            let direction = attributes.direction.unwrap_or_default();
            if direction != Direction::Back {
                drawing.arrows.push(Arrow { from: tail, to: head, label, offset });
            }
            if direction != Direction::Forward {
                drawing.arrows.push(Arrow { from: head, to: tail, label, offset });
            }
        }
        Ok(drawing)
    }

    pub fn label(&self, arrow: &Arrow) -> &str {
        &self.labels[arrow.label]
    }

    /// Places an error at the statement that begins at an offset.
    pub fn place(&self, error: Error, offset: usize) -> Error {
        error.at(self.text, offset)
    }
}

/// Turns labels as they are written into labels as they are shown.
struct LabelMaker<'g, 't> {
    graph: &'g Graph<'t>,
    /// For each text that is the same on every edge, its index among the labels once it has one.
    indices: Vec<Option<usize>>,
    /// A bound on the text made so far. A default label, or a `\N`, can multiply a file's size.
    bytes: u64,
}

impl<'t> LabelMaker<'_, 't> {
    fn count(&mut self, text: &Text, longest_name: usize) -> Result<()> {
        let escapes = text.raw().matches('\\').count();
        self.bytes += text.raw().len() as u64 + escapes as u64 * longest_name as u64;
        limits::LABEL_BYTES.check_wide(self.bytes)
    }

    fn node(&mut self, node: &super::graph::Node<'t>) -> Result<Node<'t>> {
        let mut label = self.node_text(node, node.attributes.common.label)?;
        let mut outer_label = self.node_text(node, node.attributes.common.outer_label)?;
        outer_label = outer_label.filter(|text| !text.trim().is_empty());
        if label.as_deref() == Some(&node.id) {
            label = None;
        }
        label = label.map(|text| text.trim().to_owned());
        if label.as_deref() == Some("") && outer_label.is_some() {
            label = outer_label.take();
        }
        Ok(Node {
            id: node.id.clone(),
            attributes: node.attributes,
            label,
            outer_label,
            offset: node.offset,
        })
    }

    fn node_text(
        &mut self,
        node: &super::graph::Node,
        id: Option<TextId>,
    ) -> Result<Option<String>> {
        let Some(id) = id else { return Ok(None) };
        let text = &self.graph.texts[id as usize];
        self.count(text, node.id.len().max(self.graph.name.len()))?;
        let names = [('N', &*node.id), ('G', &*self.graph.name)];
        let is_record = node.attributes.shape == Some(Shape::Record)
            && node.attributes.common.label == Some(id);
        let shown = if is_record {
            text.record_fields(&names).join("|")
        } else {
            text.shown(&names).into()
        };
        Ok(Some(shown))
    }

    /// The index of an edge's label. A label outside the edge stands in for an empty one.
    fn edge_label(&mut self, edge: &Edge, labels: &mut Vec<Cow<'t, str>>) -> Result<usize> {
        let own = self.edge_text(edge, edge.attributes.label, labels)?;
        if edge.attributes.outer_label.is_some() && matches!(&*labels[own], "" | " ") {
            return self.edge_text(edge, edge.attributes.outer_label, labels);
        }
        Ok(own)
    }

    fn edge_text(
        &mut self,
        edge: &Edge,
        id: Option<TextId>,
        labels: &mut Vec<Cow<'t, str>>,
    ) -> Result<usize> {
        let Some(id) = id else { return Ok(0) };
        if let Some(index) = self.indices[id as usize] {
            return Ok(index);
        }
        let text = &self.graph.texts[id as usize];
        limits::MOVES.check(text.raw().matches(',').count())?;
        let [tail, head] = [edge.tail, edge.head].map(|node| &*self.graph.nodes[node].id);
        if text.mentions(&["\\T", "\\H", "\\E", "\\G"]) {
            let both = format!("{tail}->{head}");
            self.count(text, both.len().max(self.graph.name.len()))?;
            labels.push(text.shown(&[
                ('T', tail),
                ('H', head),
                ('E', &both),
                ('G', &self.graph.name),
            ]));
        } else {
            self.indices[id as usize] = Some(labels.len());
            labels.push(text.shown(&[]));
        }
        Ok(labels.len() - 1)
    }
}
