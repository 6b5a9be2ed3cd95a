//! Tells what a text is. What is not recognised is refused, and never taken for an expression.

use super::text::is_statement;
use crate::Result;
use crate::notation::is_blank;

/// The kinds of text that can be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// A regular expression.
    Expression,
    /// Neuromata's own text format.
    Text,
    /// JFLAP's XML.
    Jff,
    /// Graphviz DOT.
    Dot,
    /// The AT&T text format.
    Att,
    /// A transition table.
    Table,
    /// Words with labels.
    Examples,
    /// A saved document.
    Document,
    /// A share link.
    Link,
    /// A page that was saved to work offline.
    Page,
}

impl Content {
    /// Its name in the JavaScript API.
    pub fn name(self) -> &'static str {
        match self {
            Content::Expression => "expression",
            Content::Text => "text",
            Content::Jff => "jff",
            Content::Dot => "dot",
            Content::Att => "att",
            Content::Table => "table",
            Content::Examples => "examples",
            Content::Document => "document",
            Content::Link => "link",
            Content::Page => "page",
        }
    }

    /// What a text is, judging mostly by its beginning. The error names the format if it is known.
    pub fn of(text: &str) -> Result<Content> {
        let text = super::checked_text(text)?.trim_start_matches(is_blank);
        if statements(text).next().is_some_and(is_statement) {
            return Ok(Content::Text);
        } else if is_plain_expression(text) {
            return Ok(Content::Expression);
        }
        #[cfg(feature = "full")]
        if let Some(content) = of_other_text(text)? {
            return Ok(content);
        }
        Err(unknown(text))
    }
}

/// The lines that are neither blank nor comments.
fn statements(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank));
    lines.filter(|line| !(line.is_empty() || line.starts_with('#') || line.starts_with("//")))
}

/// Whether a text could be nothing but an expression: one line, with none of the signs by which
/// a file gives itself away.
pub(crate) fn is_plain_expression(text: &str) -> bool {
    let is_file_sign =
        |character: char| character.is_control() || "\"<>#:\\→⟶%`".contains(character);
    let opens_a_graph = text.as_bytes().windows(5).any(|word| word.eq_ignore_ascii_case(b"graph"));
    !(text.trim_end().contains(is_file_sign)
        || opens_a_graph
        || text.starts_with("[[")
        || text.starts_with("[{"))
}

#[cfg(feature = "full")]
fn of_other_text(text: &str) -> Result<Option<Content>> {
    use super::text::has_arrow;
    use super::{att, cells, signatures, table, words};

    if let Some(content) = signatures::recognize(text)? {
        return Ok(Some(content));
    }
    let text = &cells::with_line_feeds(text.trim_end_matches(is_blank));
    let is_one_line = !text.contains('\n');
    let content = if statements(text).any(is_statement) {
        Content::Text
    } else if is_one_line {
        if has_arrow(text) { Content::Text } else { Content::Expression }
    } else if is_one_expression(text) {
        Content::Expression
    } else if words::is_abbadingo(text) {
        Content::Examples
    } else if table::recognizes(text)? {
        Content::Table
    } else if att::recognizes(text) {
        Content::Att
    } else if is_list_of_transitions(text) {
        return Err(crate::Error::unsupported(
            "This looks like a list of transitions. Write each as “p -> q : a”, under the lines \
             “start: p” and “accept: q”.",
        ));
    } else if words::are_labelled(text)? {
        Content::Examples
    } else if statements(text).any(has_arrow) || statements(text).next().is_none() {
        // The text format's reader can say what is missing.
        Content::Text
    } else {
        return Ok(None);
    };
    Ok(Some(content))
}

/// Whether each line break falls at an operator, so that no two words would run together. A text
/// that begins with a bar is a table.
#[cfg(feature = "full")]
fn is_one_expression(text: &str) -> bool {
    let lines = || super::cells::filled_lines(text).map(|(_, line)| line.trim_matches(is_blank));
    let continues = |(before, after): (&str, &str)| {
        before.ends_with(['|', '∪', '∣', '·', '(']) || after.starts_with(['|', '∪', '∣', '·', ')'])
    };
    lines().zip(lines().skip(1)).all(continues) && !text.starts_with('|')
}

/// Whether most lines are like `q0,a,q1` or `q0 q1 a`, with a first name that recurs further right.
#[cfg(feature = "full")]
fn is_list_of_transitions(text: &str) -> bool {
    let fields = |line| str::split(line, [',', ';', '\t', ' ']).filter(|field| !field.is_empty());
    let lines: Vec<Vec<&str>> =
        statements(super::cells::top(text)).map(|line| fields(line).collect()).collect();
    let triples = || lines.iter().filter(|line| line.len() == 3);
    let is_state = |name: &str| {
        name.contains(char::is_alphabetic) && triples().any(|line| line[1..].contains(&name))
    };
    // "a b accept" is a word and its verdict.
    let has_verdict = |line: &Vec<&str>| super::words::verdict::of(line[2]).is_some();
    let count = triples().count();
    let from_states = triples().filter(|line| is_state(line[0])).count();
    count > 1
        && super::cells::is_majority(count, lines.len())
        && 2 * from_states >= count
        && !triples().all(has_verdict)
}

fn unknown(text: &str) -> crate::Error {
    if !cfg!(feature = "full") {
        return crate::Error::unsupported(
            "Without the feature “full”, only plain expressions and the text format are \
             recognised.",
        );
    }
    let is_word_list = statements(text).all(|line| !line.contains(char::is_whitespace));
    crate::Error::unsupported(if is_word_list {
        "This looks like a list of words, one on each line. Paste it into the test list, or into \
         Learn once each word has a label, as in “abb, accept”. An expression goes on one line, or \
         breaks at “|”."
    } else {
        "This text of several lines is in no format that Neuromata knows. It reads transitions \
         such as “p -> q : a”, JFLAP, DOT, AT&T text, transition tables, labelled words, and an \
         expression on one line."
    })
}
