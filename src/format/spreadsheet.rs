//! Users' text in a CSV file.

/// A quoted cell. The apostrophe keeps a spreadsheet from taking the text for a formula.
pub(crate) fn cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    quoted(text, is_formula)
}

/// The same for a name, which must not become a number, a date or a truth value either, as
/// `007`, `1-2` and `True` would.
pub(crate) fn name_cell(text: &str) -> String {
    let trimmed = text.trim();
    let is_exponent = |character: char| character.eq_ignore_ascii_case(&'e');
    let is_number = trimmed.contains(|character: char| character.is_ascii_digit())
        && !trimmed
            .contains(|character: char| character.is_alphabetic() && !is_exponent(character));
    let is_truth = trimmed.eq_ignore_ascii_case("true") || trimmed.eq_ignore_ascii_case("false");
    if is_number || is_truth { quoted(text, true) } else { cell(text) }
}

fn quoted(text: &str, needs_apostrophe: bool) -> String {
    let apostrophe = if needs_apostrophe { "'" } else { "" };
    format!("\"{apostrophe}{}\"", text.replace('"', "\"\""))
}
