//! The strings of DOT, and what Graphviz shows for them.

use crate::notation::means_empty_word;
use html_escape::decode_html_entities;
use std::borrow::Cow;

/// An identifier or a value, as it is written.
#[derive(Clone)]
pub(super) enum Text<'t> {
    /// A word or a quoted string, with its escapes still in it.
    Plain(Cow<'t, str>),
    Html(&'t str),
}

/// What the escapes `\N`, `\T`, `\H` and the like stand for, by their letters.
pub(super) type Substitutions<'a> = &'a [(char, &'a str)];

impl<'t> Text<'t> {
    pub fn raw(&self) -> &str {
        match self {
            Text::Plain(raw) => raw,
            Text::Html(markup) => markup,
        }
    }

    /// Whether what is shown depends on one of these escapes.
    pub fn mentions(&self, escapes: &[&str]) -> bool {
        escapes.iter().any(|escape| self.raw().contains(escape))
    }

    pub fn shown(&self, substitutions: Substitutions) -> Cow<'t, str> {
        match self {
            Text::Plain(raw) if !raw.contains(['\\', '&']) => raw.clone(),
            Text::Plain(raw) => unescaped(raw, substitutions).into(),
            Text::Html(markup) => from_html(markup).into(),
        }
    }

    /// The fields of a record's label such as `{<in> s0|1}`, without their ports.
    pub fn record_fields(&self, substitutions: Substitutions) -> Vec<String> {
        let Text::Plain(raw) = self else { return vec![self.shown(substitutions).into_owned()] };
        let mut fields = Vec::new();
        let mut field = String::new();
        let mut in_port = false;
        let mut characters = raw.chars();
        while let Some(character) = characters.next() {
            match character {
                '<' | '>' => in_port = character == '<',
                '{' | '}' => {}
                '|' => fields.push(std::mem::take(&mut field)),
                _ if in_port => {}
                '\\' => {
                    field.push(character);
                    if let Some(escaped) = characters.next() {
                        field.push(escaped);
                    }
                }
                _ => field.push(character),
            }
        }
        fields.push(field);
        fields.iter().map(|field| unescaped(field, substitutions).trim().to_owned()).collect()
    }
}

fn unescaped(raw: &str, substitutions: Substitutions) -> String {
    let mut text = String::new();
    let mut rest = raw;
    while let Some((before, after)) = rest.split_once('\\') {
        text.push_str(before);
        let mut characters = after.chars();
        match characters.next() {
            None => text.push('\\'),
            // LaTeX's \lambda would otherwise be a line break and "ambda".
            Some('l') if after.get(.."lambda".len()).is_some_and(means_empty_word) => {
                text.push('l')
            }
            Some('n' | 'l' | 'r') => text.push('\n'),
            Some('\r') if characters.as_str().starts_with('\n') => {
                characters.next();
            }
            Some('\r' | '\n') => {}
            Some(other) => match substitutions.iter().find(|(letter, _)| *letter == other) {
                Some((_, name)) => text.push_str(name),
                None => text.push(other),
            },
        }
        rest = characters.as_str();
    }
    text.push_str(rest);
    decode_html_entities(&text).into_owned()
}

/// A text as a quoted string that shows just that text.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::from('"');
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '\\' | '"' => escaped.extend(['\\', character]),
            '\n' => escaped.push_str("\\n"),
            '\r' => escaped.push_str("&#13;"),
            _ => escaped.push(character),
        }
    }
    escaped + "\""
}

/// The text of an HTML-like label, with a line for each break or table row.
fn from_html(markup: &str) -> String {
    let mut pieces = markup.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (tag, after) in pieces.filter_map(|piece| piece.split_once('>')) {
        let tag = tag.to_ascii_lowercase();
        if tag.starts_with("br") || tag.starts_with("/tr") {
            text.push('\n');
        }
        text.push_str(&after.replace(['\n', '\r'], " "));
    }
    decode_html_entities(text.trim()).into_owned()
}
