//! Splits the labels of other tools' files, in which nothing needs quotes and nothing is an error.

use crate::LAMBDA;
use crate::notation::{is_blank, only_character};
use crate::syntax::label::{Brackets, Part, Written, whole_class};
use crate::syntax::notices::Notices;
use crate::syntax::tokens::Line;
use std::borrow::Cow;

const SEPARATORS: [char; 3] = [',', '\n', '\r'];

/// The parts of a label. Slashes come before outputs only if `with_outputs` is set.
pub(super) fn parts(label: &str, with_outputs: bool) -> Vec<Part<'_>> {
    if let Some(parts) = quoted_parts(label) {
        return parts;
    }
    let pieces = pieces(label);
    if !with_outputs {
        return pieces.into_iter().map(Part::bare).collect();
    }
    // In "a/x,y" the comma is part of the output.
    if pieces.last().is_some_and(|last| !last.contains('/')) {
        return vec![with_output(label.trim())];
    }
    pieces.into_iter().map(with_output).collect()
}

/// Our own export quotes awkward symbols inside the label, as the text format does.
pub(super) fn quoted_parts(label: &str) -> Option<Vec<Part<'_>>> {
    if !label.contains('"') {
        return None;
    }
    let has_quotes = |part: &Part| {
        matches!(part.input, Written::Quoted(_)) || matches!(part.output, Some(Cow::Owned(_)))
    };
    Line::new(label, 0..label.len()).label().ok().filter(|parts| parts.iter().any(has_quotes))
}

fn with_output(piece: &str) -> Part<'_> {
    match piece.split_once('/') {
        Some((input, output)) if !input.is_empty() => {
            let output = if output.trim().is_empty() { LAMBDA } else { output.trim() };
            Part { input: Written::Bare(input.trim()), output: Some(Cow::from(output)) }
        }
        _ => Part::bare(piece),
    }
}

/// What stands between the commas and line breaks that are outside brackets. There is at least one.
pub(super) fn pieces(label: &str) -> Vec<&str> {
    let trimmed = label.trim_matches(is_blank);
    if trimmed.is_empty() {
        return vec![if only_character(label).is_some() { label } else { "" }];
    }
    let is_list_of_signs = || trimmed.split(',').all(|sign| only_character(sign.trim()).is_some());
    if trimmed.len() == 1 || (whole_class(trimmed).is_some() && !is_list_of_signs()) {
        return vec![trimmed];
    }
    let mut pieces = Vec::new();
    let mut rest = trimmed;
    let mut brackets = Brackets::default();
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(piece_length(rest, &mut brackets));
        if !piece.is_empty() {
            pieces.push(piece.trim_end_matches(is_blank));
        }
        let after = after.trim_start_matches(is_blank);
        rest = after.strip_prefix(',').unwrap_or(after).trim_start_matches(is_blank);
    }
    pieces
}

/// The bytes up to the first separator that is outside brackets.
fn piece_length(text: &str, brackets: &mut Brackets) -> usize {
    if let Some(after_comma) = text.strip_prefix(',') {
        // Where a symbol is due, as in "a, ,, b", a comma that stands alone is that symbol.
        let next = after_comma.trim_start_matches(' ');
        if !(next.is_empty() || next.starts_with(SEPARATORS) || next.starts_with('/')) {
            return 0;
        }
    }
    // A comma that is the symbol itself, quoted or bare, is stepped over.
    let leading_comma = ["','", ","].into_iter().find(|comma| text.starts_with(comma));
    let mut length = leading_comma.map_or(0, str::len);
    while let Some(next) = text[length..].chars().next().filter(|next| !SEPARATORS.contains(next)) {
        length += brackets.group(&text[length..]).unwrap_or(next.len_utf8());
    }
    length
}

/// The parts of a JFLAP label, with a notice where JFLAP itself would not split it.
pub(super) fn jflap_parts<'t>(label: &'t str, notices: &mut Notices) -> Vec<Part<'t>> {
    let pieces = pieces(label);
    if label.contains(',') && pieces != [label.trim_matches(is_blank)] {
        let explanation =
            "Read as a choice of symbols, where JFLAP reads the comma as a symbol too";
        notices.note(explanation, label);
    } else if label.len() > 1 && pieces != [label] {
        notices.note("Read without its spaces, where JFLAP reads them as symbols", label);
    }
    pieces.into_iter().map(Part::bare).collect()
}
