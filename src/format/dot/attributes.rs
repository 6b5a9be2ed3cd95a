//! The attributes of DOT that say something about an automaton.

use super::text::Text;
use crate::Point;

/// An index into `Graph::texts`, so that a default label is stored and read once.
pub(super) type TextId = u32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    DoubleCircle,
    DoubleOctagon,
    Point,
    NoOutline,
    Record,
    Other,
}

/// Which ways an edge points, by its attribute `dir`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Direction {
    #[default]
    Forward,
    Back,
    Both,
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    pub point: Point,
    /// Whether it is written with `!`.
    pub is_pinned: bool,
}

/// All that matters of an edge. It is kept small, as one statement can make millions of edges.
#[derive(Clone, Copy, Default)]
pub(super) struct CommonAttributes {
    pub label: Option<TextId>,
    /// `xlabel`, `taillabel` or `headlabel`.
    pub outer_label: Option<TextId>,
    pub invisible: Option<bool>,
    pub direction: Option<Direction>,
}

/// The attributes of a node or of the graph.
#[derive(Clone, Copy, Default)]
pub(super) struct Attributes {
    pub common: CommonAttributes,
    pub alphabet: Option<TextId>,
    pub shape: Option<Shape>,
    pub double_border: Option<bool>,
    pub bold: Option<bool>,
    pub root: Option<bool>,
    pub position: Option<Position>,
}

impl CommonAttributes {
    /// These attributes, with `defaults` for those that are not set.
    pub fn over(self, defaults: CommonAttributes) -> CommonAttributes {
        CommonAttributes {
            label: self.label.or(defaults.label),
            outer_label: self.outer_label.or(defaults.outer_label),
            invisible: self.invisible.or(defaults.invisible),
            direction: self.direction.or(defaults.direction),
        }
    }
}

impl Attributes {
    /// Sets one attribute. The texts of labels go to the end of `texts`.
    pub fn set<'t>(&mut self, name: &str, text: Text<'t>, texts: &mut Vec<Text<'t>>) {
        let value = text.raw().trim();
        let slot = match name {
            "label" => &mut self.common.label,
            "xlabel" | "taillabel" | "headlabel" => &mut self.common.outer_label,
            "alphabet" => &mut self.alphabet,
            _ => return self.set_look(name, &value.to_ascii_lowercase()),
        };
        *slot = Some(texts.len() as TextId);
        texts.push(text);
    }

    fn set_look(&mut self, name: &str, value: &str) {
        match name {
            "shape" => self.shape = Some(shape(value)),
            "peripheries" => {
                self.double_border = Some(value.parse::<u32>().is_ok_and(|count| count >= 2));
            }
            "style" => {
                self.common.invisible = Some(value.contains("invis"));
                self.bold = Some(value.contains("bold"));
            }
            "root" => self.root = Some(matches!(value, "true" | "yes" | "1")),
            "dir" => {
                self.common.direction = Some(match value {
                    "back" => Direction::Back,
                    "both" => Direction::Both,
                    _ => Direction::Forward,
                });
            }
            "pos" => self.position = position(value),
            _ => {}
        }
    }

    /// These attributes, with `defaults` for those that are not set.
    pub fn over(self, defaults: Attributes) -> Attributes {
        Attributes {
            common: self.common.over(defaults.common),
            alphabet: self.alphabet.or(defaults.alphabet),
            shape: self.shape.or(defaults.shape),
            double_border: self.double_border.or(defaults.double_border),
            bold: self.bold.or(defaults.bold),
            root: self.root.or(defaults.root),
            position: self.position.or(defaults.position),
        }
    }

    pub fn has_double_outline(&self) -> bool {
        let is_double = matches!(self.shape, Some(Shape::DoubleCircle | Shape::DoubleOctagon));
        self.double_border.unwrap_or(is_double)
    }

    pub fn has_no_outline(&self) -> bool {
        matches!(self.shape, Some(Shape::Point | Shape::NoOutline))
    }
}

fn shape(name: &str) -> Shape {
    match name {
        "doublecircle" => Shape::DoubleCircle,
        "doubleoctagon" => Shape::DoubleOctagon,
        "point" => Shape::Point,
        "none" | "plaintext" | "plain" => Shape::NoOutline,
        "record" | "mrecord" => Shape::Record,
        _ => Shape::Other,
    }
}

fn position(value: &str) -> Option<Position> {
    let (x, y) = value.trim_end_matches('!').split_once(',')?;
    // Graphviz's y points up. Subtracting, unlike negating, keeps zero positive.
    let point = Point { x: x.trim().parse().ok()?, y: 0.0 - y.trim().parse::<f64>().ok()? };
    Some(Position { point, is_pinned: value.ends_with('!') })
}
