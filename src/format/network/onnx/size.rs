//! Two bytes of a model can decode to a struct of hundreds, so its parts are counted first.

use crate::{Result, limits};
use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};

#[derive(Clone, Copy)]
enum Part {
    Model,
    Graph,
    Node,
    Attribute,
    Tensor,
    /// An input or output, whose parts nest a few levels deep.
    Value,
}

impl Part {
    /// What the field of a tag holds, if `schema` reads it as a message.
    fn field(self, tag: u32) -> Option<Part> {
        match (self, tag) {
            (Part::Model, 7) | (Part::Attribute, 6) => Some(Part::Graph),
            (Part::Graph, 1) => Some(Part::Node),
            (Part::Node, 5) => Some(Part::Attribute),
            (Part::Graph | Part::Attribute, 5) => Some(Part::Tensor),
            (Part::Graph, 11 | 12) | (Part::Value, 1 | 2) => Some(Part::Value),
            _ => None,
        }
    }

    /// Whether the field of a tag holds integers, which can take a single byte each.
    fn has_integers(self, tag: u32) -> bool {
        matches!((self, tag), (Part::Tensor, 1 | 5 | 7) | (Part::Attribute, 8))
    }
}

/// What is malformed is left for the decoder to report.
pub(super) fn check(bytes: &[u8]) -> Result<()> {
    let mut pending = vec![(Part::Model, bytes)];
    let mut fields = 0;
    let mut integers = 0;
    while let Some((part, mut rest)) = pending.pop() {
        while let Ok((tag, wire_type)) = decode_key(&mut rest) {
            let mut content = rest;
            if skip_field(wire_type, tag, &mut rest, DecodeContext::default()).is_err() {
                break;
            }
            fields += 1;
            limits::FILE_ITEMS.check(fields)?;
            if wire_type == WireType::LengthDelimited && decode_varint(&mut content).is_ok() {
                let content = &content[..content.len() - rest.len()];
                if let Some(inner) = part.field(tag) {
                    pending.push((inner, content));
                }
                if part.has_integers(tag) {
                    integers += content.len();
                }
                limits::TABLE.check(integers)?;
            }
        }
    }
    Ok(())
}
