//! The tools whose graphs look like finite automata, but whose labels mean something else.

use super::attributes::Shape;
use super::drawing::{Arrow, Drawing, Node};
use crate::error::quote;
use crate::format::loose_label::{self, pieces};
use crate::syntax::class::Class;
use crate::syntax::label::{Part, Written};
use crate::syntax::notices::Notices;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Plain,
    /// OpenFst's `fstdraw`, whose labels are `input:output/weight`.
    Fstdraw,
    /// `ragel -V`, whose labels are `symbols / actions`.
    Ragel,
}

impl Dialect {
    pub fn of(drawing: &Drawing) -> Dialect {
        let is_ragel_entry = |arrow: &Arrow| {
            let from = &drawing.nodes[arrow.from];
            from.attributes.shape == Some(Shape::Point)
                && from.id == "ENTRY"
                && drawing.label(arrow) == "IN"
        };
        let has_bold = drawing.nodes.iter().any(|node| node.attributes.bold == Some(true));
        if drawing.arrows.iter().any(is_ragel_entry) {
            Dialect::Ragel
        } else if drawing.name == "FST" && has_bold {
            Dialect::Fstdraw
        } else {
            Dialect::Plain
        }
    }

    /// The parts of a label in a graph that has no outputs.
    pub fn parts<'t>(self, label: &'t str, notices: &mut Notices) -> Result<Vec<Part<'t>>> {
        match self {
            Dialect::Plain => Ok(loose_label::parts(label, false)),
            Dialect::Fstdraw => Ok(vec![fstdraw_part(label, notices)?]),
            Dialect::Ragel => {
                let symbols = label.split_once(" / ").map_or(label, |(symbols, _)| symbols);
                if symbols != label {
                    notices.note("Ragel's actions are left out", label);
                }
                pieces(symbols).into_iter().map(ragel_part).collect()
            }
        }
    }
}

fn fstdraw_part<'t>(label: &'t str, notices: &mut Notices) -> Result<Part<'t>> {
    let mut symbols = label;
    if let Some((before, weight)) = label.rsplit_once('/')
        && weight.parse::<f64>().is_ok()
    {
        notices.note("The weights are left out", label);
        symbols = before;
    }
    match symbols.split_once(':').filter(|(input, _)| !input.is_empty()) {
        None => Ok(Part::bare(symbols)),
        Some((input, output)) if input == output => Ok(Part::bare(input)),
        Some(_) => Err(Error::unsupported(format!(
            "This is a transducer: {} writes another symbol than it reads. To keep only what it \
             reads, run OpenFst’s fstproject on it.",
            quote(label)
        ))),
    }
}

fn ragel_part(piece: &str) -> Result<Part<'_>> {
    let literal = |symbol: char| Ok(Part { input: Written::Quoted(symbol.into()), output: None });
    let escape = piece.strip_prefix("'\\").and_then(|rest| rest.strip_suffix('\''));
    let escaped = escape.and_then(|mut escape| Class::read_escape(&mut escape).ok());
    match escaped.and_then(|class| class.single_character()) {
        Some(symbol) => literal(symbol),
        None if piece == "SP" => literal(' '),
        None if piece == "DEF" || piece.starts_with('-') => Err(Error::unsupported(format!(
            "In this Ragel machine, {} stands for all other bytes, which cannot be listed as \
             symbols. Use named characters in place of “any” and “^”.",
            quote(piece)
        ))),
        None => Ok(Part::bare(piece)),
    }
}

/// Refuses, by name, the kinds of automata whose labels are no symbols. `moves` are the arrows
/// between states, one for each label.
pub(super) fn refuse_other_kinds(drawing: &Drawing, moves: &[&Arrow]) -> Result<()> {
    let titles = format!("{} {}", drawing.name, drawing.title).to_lowercase();
    if ["büchi", "buchi", "buechi", "inf(", "fin(", "[all]"]
        .iter()
        .any(|sign| titles.contains(sign))
    {
        return Err(Error::unsupported(
            "This is a Büchi or other ω-automaton, as Spot draws them. It reads infinite words, \
             and Neuromata reads finite ones.",
        ));
    }
    // Symbols in quotes are meant as they stand.
    let bare = |arrow: &&Arrow| loose_label::quoted_parts(drawing.label(arrow)).is_none();
    let find = |holds: fn(&str) -> bool| {
        moves.iter().copied().filter(bare).find(|arrow| holds(drawing.label(arrow)))
    };
    let all = |holds: fn(&str) -> bool| moves.iter().all(|arrow| holds(drawing.label(arrow)));
    let refuse = |arrow: &Arrow, what: &str| {
        let message = format!("The label {} {what}.", quote(drawing.label(arrow)));
        Err(drawing.place(Error::unsupported(message), arrow.offset))
    };

    let is_mona = drawing.name == "MONA_DFA";
    if let Some(arrow) = find(if is_mona { is_bits } else { is_column_of_bits })
        && all(is_bits)
    {
        return refuse(
            arrow,
            "is MONA's, with a line of bits for each variable, and not a list of symbols",
        );
    }
    // With "?coin" and "!tea", the signs only tell inputs from outputs.
    let has_inputs =
        moves.iter().any(|arrow| matches!(drawing.label(arrow).as_bytes(), [b'?', _, ..]));
    if let Some(arrow) = find(is_formula)
        && !has_inputs
    {
        return refuse(
            arrow,
            "is a Boolean formula, as in the Büchi automata of Spot or those of MONA, and not a \
             symbol",
        );
    }
    // Spot writes "true" as 1, and calls its start marker I.
    let is_spot_marker =
        |node: &Node| node.id == "I" && node.attributes.common.invisible == Some(true);
    if let Some(arrow) = find(|label| label == "1")
        && drawing.nodes.iter().any(is_spot_marker)
        && all(|label| label == "1" || label.starts_with(char::is_alphabetic))
        && !all(|label| label == "1")
    {
        return refuse(
            arrow,
            "means “true” in this Büchi automaton from Spot, and is not a symbol",
        );
    }
    let sums_to_one = || probabilities_sum_to_one(drawing);
    if let Some(arrow) = find(|label| probability(label).is_some() && label.contains('.'))
        && all(|label| probability(label).is_some())
        && (!all(|label| label.parse::<f64>().is_ok()) || sums_to_one())
    {
        return refuse(
            arrow,
            "has a probability: this is a probabilistic automaton or a Markov model, and not a \
             finite automaton",
        );
    }
    if let Some(arrow) =
        find(|label| label.chars().count() > 2 && (label.contains('→') || label.contains("->")))
    {
        return refuse(arrow, "rewrites a symbol, as in a pushdown automaton or a Turing machine");
    }
    Ok(())
}

fn is_bits(label: &str) -> bool {
    !label.is_empty() && label.chars().all(|character| "01X, \n".contains(character))
}

/// `0\n1` may well be a choice of two symbols; an `X` or a second column shows that it is not.
fn is_column_of_bits(label: &str) -> bool {
    let has_columns = label.lines().any(|line| line.trim().contains(' ') && !line.contains(','));
    is_bits(label) && label.trim().contains('\n') && (label.contains('X') || has_columns)
}

/// Whether a label has a negation or a conjunction of names, as in `!g` or `a & b`.
fn is_formula(label: &str) -> bool {
    // What follows a slash is a Mealy machine's output, which may be any text.
    let input = label.split('/').next().unwrap_or_default();
    let starts_name =
        |text: &str| text.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '(');
    let ends_name = |text: &str| text.ends_with(|c: char| c.is_alphanumeric() || c == ')');
    input.char_indices().any(|(at, sign)| {
        let (before, after) = (&input[..at], &input[at + sign.len_utf8()..]);
        match sign {
            '!' | '¬' | '~' => starts_name(after) && !ends_name(before),
            '&' | '∧' => {
                ends_name(before.trim_end())
                    && starts_name(after.strip_prefix('&').unwrap_or(after))
            }
            _ => false,
        }
    })
}

/// The number in `0.3`, `i1:0.3`, `a (0.3)` or `a, 0.3`, if it lies between 0 and 1.
fn probability(label: &str) -> Option<f64> {
    let ending = label
        .trim_end_matches([')', ']', ' '])
        .rsplit([':', '(', '[', ',', ' ', '|', '\n'])
        .next()?;
    let is_output = label[..label.rfind(ending)?].trim_end().ends_with('/');
    ending.parse().ok().filter(|number| (0.0..=1.0).contains(number) && !is_output)
}

/// Bare numbers could be coins, unless those that leave each state add up to 1.
fn probabilities_sum_to_one(drawing: &Drawing) -> bool {
    // Labels are rounded, so that three thirds may add up to 0.99.
    const ROUNDING: f64 = 0.02;
    let values: Vec<f64> =
        drawing.labels.iter().map(|label| label.parse().unwrap_or(0.0)).collect();
    let mut sums = vec![0.0; drawing.nodes.len()];
    for arrow in &drawing.arrows {
        sums[arrow.from] += values[arrow.label];
    }
    sums.iter().all(|&sum: &f64| sum == 0.0 || (sum - 1.0).abs() < ROUNDING)
}
