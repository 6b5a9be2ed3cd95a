//! The text inside DOT strings, and the symbols in a label.

use crate::automaton::is_lambda;
use crate::format::tokens::Line;
use std::borrow::Cow;

/// What a quoted string shows when Graphviz draws it.
pub(super) fn unescaped(raw: &str) -> Cow<'_, str> {
    if !raw.contains(['\\', '&']) {
        return raw.into();
    }
    let mut text = String::new();
    let mut characters = raw.chars().peekable();
    while let Some(character) = characters.next() {
        match if character == '\\' { characters.next() } else { None } {
            None => text.push(character),
            Some('n' | 'l' | 'r') => text.push('\n'),
            Some('\r') => drop(characters.next_if_eq(&'\n')),
            Some('\n') => {}
            Some(escaped @ ('"' | '\\')) => text.push(escaped),
            Some(other) => text.extend(['\\', other]),
        }
    }
    with_entities_decoded(&text).into()
}

pub(super) fn escaped(text: &str) -> String {
    let replacements =
        [("&", "&amp;"), ("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "&#13;")];
    format!(
        "\"{}\"",
        replacements.iter().fold(text.to_owned(), |text, (sign, escape)| if text.contains(sign) {
            text.replace(sign, escape)
        } else {
            text
        })
    )
}

/// The text of an HTML-like label, with a line for each break or table row.
pub(super) fn from_html(markup: &str) -> String {
    let mut pieces = markup.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (tag, after) in pieces.filter_map(|piece| piece.split_once('>')) {
        let tag = tag.to_ascii_lowercase();
        if tag.starts_with("br") || tag.starts_with("/tr") {
            text.push('\n');
        }
        text.push_str(&after.replace(['\n', '\r'], " "));
    }
    with_entities_decoded(text.trim())
}

fn with_entities_decoded(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (character, rest) = piece
            .split_once(';')
            .and_then(|(name, rest)| Some((entity(name)?, rest)))
            .unwrap_or(('&', piece));
        decoded.push(character);
        decoded.push_str(rest);
    }
    decoded
}

fn entity(name: &str) -> Option<char> {
    const NAMED: [(&str, char); 9] = [
        ("amp", '&'),
        ("lt", '<'),
        ("gt", '>'),
        ("quot", '"'),
        ("apos", '\''),
        ("nbsp", ' '),
        ("epsilon", 'ε'),
        ("lambda", 'λ'),
        ("empty", '∅'),
    ];
    let Some(number) = name.strip_prefix('#') else {
        return NAMED.iter().find(|&&(known, _)| known == name).map(|&(_, character)| character);
    };
    char::from_u32(
        number
            .strip_prefix(['x', 'X'])
            .map_or(number.parse(), |hex| u32::from_str_radix(hex, 16))
            .ok()?,
    )
}

/// A symbol (`None` for an empty move), and what follows its slash if it has one.
pub(super) type Item<'t> = (Option<Cow<'t, str>>, Option<Cow<'t, str>>);

/// The items of a label. Slashes separate outputs only if `with_outputs` is set.
pub(super) fn items(label: &str, with_outputs: bool) -> Vec<Item<'_>> {
    if let Some(items) = quoted_items(label) {
        return items;
    }
    let mut parts: Vec<&str> =
        label.split([',', '\n', '\r']).map(str::trim).filter(|part| !part.is_empty()).collect();
    if parts.is_empty() || (with_outputs && !parts.iter().all(|part| part.contains('/'))) {
        parts = vec![label.trim()];
    }
    let item = |part| {
        let (symbol, output) = match str::split_once(part, '/') {
            Some((symbol, output)) if with_outputs && !symbol.is_empty() => {
                (symbol.trim(), Some(output.trim()))
            }
            _ => (part, None),
        };
        let output = output.map(|output| if output.is_empty() { crate::LAMBDA } else { output });
        ((!symbol.is_empty() && !is_lambda(symbol)).then_some(symbol.into()), output.map(Cow::from))
    };
    parts.into_iter().map(item).collect()
}

/// Our own export quotes awkward symbols inside the label, as the text format does.
pub(super) fn quoted_items(label: &str) -> Option<Vec<Item<'_>>> {
    let mut line = label.contains('"').then(|| Line::new(label, 0..label.len()))?;
    let mut items = Vec::new();
    loop {
        let symbol = line.symbol().ok()?;
        items.push((
            symbol,
            if line.eat(&['/']) { Some(line.name("an output").ok()?) } else { None },
        ));
        if !line.more_symbols().ok()? {
            return Some(items);
        }
    }
}
