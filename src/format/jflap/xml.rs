//! From text to an XML tree, with errors in our own form.

use crate::{Error, Place, Result, limits};
use roxmltree::Document;

/// The document that begins `blank` bytes into the text.
pub(super) fn parse(text: &str, blank: usize) -> Result<Document<'_>> {
    check_tags(text)?;
    Document::parse(&text[blank..]).map_err(|error| malformed(&error, text, blank))
}

/// The parser's time is quadratic in a tag's attributes, and in the namespaces in force.
fn check_tags(text: &str) -> Result<()> {
    let mut prefixes = 0;
    for (offset, _) in text.match_indices('<') {
        let mut rest = text[offset + 1..].split('<').next().unwrap_or("");
        let mut attributes = 0;
        while let Some(quote) = rest.bytes().position(|byte| matches!(byte, b'"' | b'\'' | b'>'))
            && let sign @ ('"' | '\'') = char::from(rest.as_bytes()[quote])
        {
            attributes += 1;
            prefixes += usize::from(rest[..quote].contains("xmlns:"));
            rest = rest[quote + 1..].split_once(sign).map_or("", |(_, after)| after);
        }
        limits::XML_ATTRIBUTES
            .check(attributes)
            .and(limits::XML_PREFIXES.check(prefixes))
            .map_err(|error| error.at(text, offset))?;
    }
    Ok(())
}

fn malformed(error: &roxmltree::Error, text: &str, blank: usize) -> Error {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        return Error::invalid("The XML ends too early. The file may be cut short.")
            .at(text, text.len());
    }
    let (origin, position) = (Place::of(text, blank), error.pos());
    let column = position.col as usize + if position.row == 1 { origin.column - 1 } else { 0 };
    let cause = error.to_string().replace(&format!(" at {position}"), "");
    Error::invalid(format!("The XML is damaged: {cause}."))
        .placed(Place { line: origin.line + position.row as usize - 1, column })
}
