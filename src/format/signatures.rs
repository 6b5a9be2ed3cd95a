//! The formats that give themselves away by how they begin, whether or not they can be read.

use super::cells::top;
use super::network::SIGNATURE_BYTES;
use super::text::is_statement;
use super::{Content, NetworkFormat};
use crate::notation::is_blank;
use crate::{Error, Result};

/// What the first line of another tool's file begins with, and the name of that format.
const FIRST_LINES: [(&[&str], &str); 8] = [
    (&["Ops "], "an automaton in the Timbuk format"),
    (&["HOA:"], "a Büchi or other ω-automaton in the HOA format, which reads infinite words"),
    (&["never {", "never{"], "a Büchi automaton as a SPIN never claim, which reads infinite words"),
    (&["@NFA", "@DFA"], "an automaton in the format of Mata or FAdo"),
    (&["(START)"], "an automaton in the Grail format"),
    (&["stateDiagram", "flowchart ", "graph LR", "graph TD", "graph TB"], "a Mermaid diagram"),
    (&["@startuml"], "a PlantUML diagram"),
    (&["des (", "des("], "a transition system in the Aldebaran format"),
];
const TIKZ_SIGNS: [&str; 4] = ["{tikzpicture}", "\\node[", "\\node [", "\\node ("];

fn refusal(what: &str) -> Error {
    Error::unsupported(format!(
        "This is {what}. Neuromata reads its own text format, JFLAP, DOT, AT&T text and transition \
         tables."
    ))
}

/// The content of a text that has a signature, or an error that names a format we do not read.
pub(super) fn recognize(text: &str) -> Result<Option<Content>> {
    let top = top(text);
    let is_link = !top.trim_end().contains(char::is_whitespace)
        && top.split_once("#v").is_some_and(|(_, version)| is_version(version));
    if is_link {
        Ok(Some(Content::Link))
    } else if let Some(markup) = markup(text)? {
        Ok(Some(markup))
    } else if opens_a_graph(text) {
        Ok(Some(Content::Dot))
    } else if is_json(text) {
        json(text).map(Some)
    } else if let Some(what) = other_format(text) {
        Err(refusal(what))
    } else {
        Ok(None)
    }
}

/// Whether a text begins like `1.`.
fn is_version(text: &str) -> bool {
    text.split_once('.').is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

fn markup(text: &str) -> Result<Option<Content>> {
    let opens_with = |openings: &[&str]| {
        let begins = |opening: &&str| {
            text.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening))
        };
        openings.iter().any(begins)
    };
    let is_html = opens_with(&["<!doctype html", "<html"]);
    if (is_html || opens_with(&["<!--"])) && text.contains("<neuromata-lab") {
        Ok(Some(Content::Page))
    } else if is_html {
        Err(refusal("a web page, and not one that Neuromata saved"))
    } else if opens_with(&["<svg"]) {
        Err(refusal("an SVG picture"))
    } else {
        Ok(opens_with(&["<?xml", "<structure", "<!--", "<!DOCTYPE"]).then_some(Content::Jff))
    }
}

/// Whether the first word after any comments is DOT's, and no state of the text format.
fn opens_a_graph(mut text: &str) -> bool {
    loop {
        let after_comment = if text.starts_with("/*") {
            text.split_once("*/")
        } else if text.starts_with("//") || text.starts_with('#') {
            text.split_once(['\n', '\r'])
        } else {
            break;
        };
        text = after_comment.map_or("", |(_, rest)| rest.trim_start_matches(is_blank));
    }
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    if word.eq_ignore_ascii_case("digraph") && rest.starts_with(is_blank) {
        return true;
    }
    let head = rest.split_once('{').map_or("->", |(head, _)| head);
    ["strict", "digraph", "graph"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
        && (head.contains('"') || !head.contains(['>', '→', ':']))
}

/// Whether a text begins like JSON. `["']` is a class, and `[0, 1],1` an example.
pub(super) fn is_json(text: &str) -> bool {
    let mut signs = text.chars().filter(|&character| !is_blank(character));
    match (signs.next(), signs.next()) {
        (Some('{'), Some('"')) => true,
        (Some('['), Some('{' | '[' | '"')) => {
            let mut values =
                serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
            let first = values.next();
            let rest = text[values.byte_offset()..].trim_start_matches([' ', '\t']);
            match first {
                Some(Ok(_)) => rest.is_empty() || rest.starts_with(['\n', '\r']),
                _ => text.trim_end().contains('\n') && text.contains('"'),
            }
        }
        _ => false,
    }
}

fn json(text: &str) -> Result<Content> {
    let has_key = |keys: &[&str]| keys.iter().any(|key| text.contains(&format!("\"{key}\":")));
    if has_key(&["neuromata"]) {
        Ok(Content::Document)
    } else if has_key(&["states", "transitions", "nodes", "links", "edges", "delta", "cells"]) {
        Err(refusal("JSON from another tool"))
    } else {
        Ok(Content::Examples)
    }
}

fn other_format(text: &str) -> Option<&'static str> {
    let lines = || top(text).lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines().find(|line| !line.starts_with(['#', '%']))?;
    let is_several_lines = lines().nth(1).is_some();
    let opens = |openings: &[&str]| openings.iter().any(|opening| first.starts_with(opening));
    // RABIT and GOAL write a move as "a,[0]->[1]".
    let is_buchi_move = |line: &str| line.contains(",[") && line.contains("]->[");
    // A grammar's rule has choices or a word on its right, and never a colon.
    let is_rule = |line: &str| {
        let (left, right) = line.split_once("->").or(line.split_once('→')).unwrap_or_default();
        matches!(left.trim().as_bytes(), [b'A'..=b'Z']) && !right.contains(':')
    };
    if let Some((_, what)) = FIRST_LINES.iter().find(|(openings, _)| opens(openings)) {
        is_several_lines.then_some(what)
    } else if lines().any(is_statement) {
        None
    } else if TIKZ_SIGNS.iter().any(|sign| text.contains(sign)) {
        Some("a TikZ picture, which Neuromata writes but does not read")
    } else if text.contains("\\begin{") || text.contains("\\documentclass") {
        Some("LaTeX")
    } else if lines().any(is_buchi_move) {
        Some("a Büchi automaton in the BA format, which reads infinite words")
    } else if lines().all(is_rule) && text.contains('|') {
        Some("a grammar")
    } else {
        None
    }
}

/// Refuses a file that is no text, by name where its first bytes survived being decoded as text.
pub(super) fn check_no_known_binary(text: &str) -> Result<()> {
    let start = &text[..text.floor_char_boundary(SIGNATURE_BYTES)];
    let is_zip = start.starts_with("PK\u{3}\u{4}");
    let has_nul = text.contains('\0');
    // Decoding may have changed the length before a safetensors header, but not its zero bytes.
    let is_safetensors = start.contains("\0\0{\"");
    if NetworkFormat::of(start.as_bytes()).is_some() || is_safetensors {
        Err(Error::unsupported(
            "This is a network file, and no automaton. Open it as a file on the page, or pass its \
             bytes to Network.load.",
        ))
    } else if is_zip {
        Err(Error::unsupported(
            "This is a workbook or a ZIP archive. Save the sheet as CSV in UTF-8, or unpack the \
             archive.",
        ))
    } else if start.starts_with("%PDF") {
        Err(refusal("a PDF document"))
    } else if has_nul && ["PNG\r\n", "JFIF", "Exif", "GIF8"].iter().any(|sign| start.contains(sign))
    {
        Err(refusal("a picture"))
    } else {
        Ok(())
    }
}
