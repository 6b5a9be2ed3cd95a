//! What people mean by the label of an arrow. Each format splits a label into parts in its own
//! way, and they all come here for the meaning of a part.

use super::class::{Class, eat};
use super::notices::Notices;
use crate::Result;
use crate::automaton::check_name;
use crate::notation::{Notation, is_one_of, is_standard_sign, only_character};
use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// What people write for "all other symbols".
const CATCH_ALLS: &str = "else other others otherwise default any";
/// What people write between alternatives, as in `a|b`.
const BARS: [char; 3] = ['|', '∣', '∪'];
/// Names can be joined, as in `SYN+ACK`, but shorter ones would look like a range or a union.
const SHORTEST_JOINED_NAME: usize = 3;

/// How a format reads a part of several characters that is no range and no special name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Words {
    #[default]
    AreSymbols,
    /// One character after another, as JFLAP does.
    AreSequences,
}

/// A symbol as it is written. In quotes, it is taken as it stands.
#[derive(Debug)]
pub(crate) enum Written<'t> {
    Bare(&'t str),
    Quoted(String),
}

/// What stands between two commas of a label: `a`, or `a/0`.
#[derive(Debug)]
pub(crate) struct Part<'t> {
    pub input: Written<'t>,
    pub output: Option<Cow<'t, str>>,
}

/// What is read on one way along an arrow.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input<'t> {
    Empty,
    Symbol(Cow<'t, str>),
    OneOf(Class),
    /// Numbers that are one symbol each, as in `48..57`.
    Numbers(RangeInclusive<u32>),
    /// A word, read one character after another.
    Sequence(&'t str),
}

/// One way along an arrow.
#[derive(Clone, Debug)]
pub(crate) struct Item<'t> {
    pub input: Input<'t>,
    pub output: Option<Rc<str>>,
}

#[cfg(feature = "full")]
impl<'t> Part<'t> {
    pub fn bare(text: &'t str) -> Part<'t> {
        Part { input: Written::Bare(text), output: None }
    }
}

/// The meaning of a label's parts. In `a, b/0` the output belongs to both symbols.
pub(crate) fn items<'t>(
    parts: Vec<Part<'t>>,
    words: Words,
    notices: &mut Notices,
) -> Result<Vec<Item<'t>>> {
    let mut items: Vec<Item> = Vec::with_capacity(parts.len());
    let mut first_without_output = 0;
    for Part { input, output } in parts {
        let shares_output = first_without_output < items.len();
        let mut add = |input| items.push(Item { input, output: None });
        match input {
            Written::Quoted(symbol) => add(Input::Symbol(symbol.into())),
            Written::Bare(text) if is_choice_with_bars(text) => {
                notices.note("Read as a choice of symbols", text);
                for choice in text.split(BARS) {
                    add(meaning(choice.trim(), words, notices));
                }
            }
            Written::Bare(text) => add(meaning(text, words, notices)),
        }
        let Some(output) = output else { continue };
        give_output(&mut items[first_without_output..], &output)?;
        if shares_output {
            notices.note("Read as the output of each symbol that is listed before it", &output);
        }
        first_without_output = items.len();
    }
    Ok(items)
}

/// Gives each of these ways along an arrow the same output.
pub(crate) fn give_output(items: &mut [Item], output: &str) -> Result<()> {
    check_name(output)?;
    let output: Rc<str> = output.into();
    for item in items {
        item.output = Some(output.clone());
    }
    Ok(())
}

/// Whether a symbol means itself when it is written without quotes, and raises no doubt.
pub(crate) fn is_plain(symbol: &str) -> bool {
    if only_character(symbol).is_some() {
        return Notation::of(symbol).is_none();
    }
    // Beyond ASCII, this leaves out the blocks of punctuation, arrows and mathematical signs.
    let in_name =
        |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | 'À'..='\u{1FFF}' | '\u{2E80}'..);
    let is_joined = symbol.contains(['+', '-']);
    let can_be_joined = |piece: &str| piece.len() >= SHORTEST_JOINED_NAME && !is_digits(piece);
    let is_name = |piece: &str| {
        !piece.is_empty() && piece.chars().all(in_name) && (!is_joined || can_be_joined(piece))
    };
    symbol.split(['+', '-']).all(is_name)
        && Notation::of(symbol).is_none()
        && !is_one_of(symbol, CATCH_ALLS)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The meaning of a part without quotes, with a notice wherever it could have meant something else.
fn meaning<'t>(text: &'t str, words: Words, notices: &mut Notices) -> Input<'t> {
    match text.as_bytes() {
        [] => return Input::Empty,
        [b' '] if words == Words::AreSymbols => notices.note("Read as the space symbol", text),
        [_] => return Input::Symbol(text.into()),
        _ => {}
    }
    match Notation::of(text) {
        Some(Notation::EmptyWord) => {
            if words == Words::AreSequences {
                notices
                    .note("Read as an empty transition, where JFLAP sees ordinary symbols", text);
            } else if !is_standard_sign(text) {
                notices
                    .note("Read as an empty transition (a symbol of that name needs quotes)", text);
            }
            return Input::Empty;
        }
        Some(Notation::AnySymbol) => return Input::OneOf(Class::any_symbol()),
        Some(Notation::EmptySet) if text == "∅" => {
            notices.note("Read as an ordinary symbol, and not as the lack of a transition", text);
        }
        Some(Notation::EmptySet) | None => {}
    }
    if only_character(text).is_some() {
        return Input::Symbol(text.into());
    }
    if let Some(symbol) = in_single_quotes(text) {
        notices.note("Read as the symbol between the quotes", text);
        return Input::Symbol(symbol.into());
    }
    if let Some(range) = range(text, words) {
        // JFLAP has this one form itself.
        if !matches!(text.as_bytes(), [b'[', _, b'-', _, b']']) {
            notices.note("Read as one symbol out of a range or class", text);
        }
        return range;
    }
    if words == Words::AreSequences {
        notices.note("Read one character after another, as in JFLAP, through extra states", text);
        return Input::Sequence(text);
    }
    if could_be_several_symbols(text) {
        notices.note("Read as a single symbol", text);
    } else if is_one_of(text, CATCH_ALLS) {
        notices.note("Read as a symbol of that name (for any symbol but a, write [^a])", text);
    }
    Input::Symbol(text.into())
}

/// Whether this is like `a|b`. Longer names between bars may well be one symbol.
fn is_choice_with_bars(text: &str) -> bool {
    let is_choice = |choice: &str| {
        let choice = choice.trim();
        only_character(choice).is_some() || Notation::of(choice) == Some(Notation::EmptyWord)
    };
    text.contains(BARS) && text.split(BARS).all(is_choice)
}

/// Whether a reader might see a list, a range or an expression in this, as in `f(a,b)`, `a b`,
/// `1-10` or `a+b`, and not a name such as `SYN+ACK`.
fn could_be_several_symbols(text: &str) -> bool {
    const JOINS: [char; 3] = ['+', '-', '.'];
    let is_name = |piece: &str| piece.len() > 1 && !is_digits(piece);
    let is_sign =
        |c: char| c == ' ' || (c.is_ascii_punctuation() && c != '_' && !JOINS.contains(&c));
    let joins_no_names = text.contains(JOINS) && !text.split(JOINS).any(is_name);
    let is_several = text.contains(is_sign) || (joins_no_names && text.parse::<f64>().is_err());
    text.contains("..") || (is_several && text.contains(char::is_alphanumeric))
}

/// The `a` of `'a'`. Only a single character is quoted like that.
fn in_single_quotes(text: &str) -> Option<&str> {
    let inner = text.strip_prefix(['\'', '‘'])?.strip_suffix(['\'', '’'])?;
    only_character(inner).is_some().then_some(inner)
}

/// The meaning of `[a-z]`, `0-9`, `0..9`, `A...Z`, `'a'..'z'` or `48..57`.
fn range(text: &str, words: Words) -> Option<Input<'static>> {
    if let Some(class) = whole_class(text) {
        // Where a word is a symbol, so is a pair such as [0,1] or a guard such as [else].
        let repeats = |(at, character): (usize, char)| text[..at].contains(character);
        let is_symbol = words == Words::AreSymbols
            && !class.has_range()
            && !class.negated
            && (text.contains([',', ' ']) || text.char_indices().any(repeats));
        return if is_symbol { None } else { Some(Input::OneOf(class)) };
    }
    if let Some(class) = class_without_brackets(text) {
        return Some(Input::OneOf(class));
    }
    let joins = ["...", "..", "…", "-", "–", "−"];
    let (join, (low, high)) = joins.iter().find_map(|join| Some((join, text.split_once(join)?)))?;
    let [low, high] = [low, high].map(|end| in_single_quotes(end.trim()).unwrap_or(end.trim()));
    if let (Some(low), Some(high)) = (only_character(low), only_character(high)) {
        if !are_alike(low, high) || low >= high {
            return None;
        }
        return Class::range(low, high).ok().map(Input::OneOf);
    }
    let low: u32 = low.parse().ok()?;
    let high: u32 = high.parse().ok()?;
    let is_range = words == Words::AreSymbols && join.starts_with(['.', '…']) && low < high;
    is_range.then_some(Input::Numbers(low..=high))
}

/// The meaning of `a-zA-Z` and of `\d`.
fn class_without_brackets(text: &str) -> Option<Class> {
    let is_range = |range: &[u8]| match *range {
        [low, b'-', high] => low < high && are_alike(low.into(), high.into()),
        _ => false,
    };
    let is_class = matches!(text, "\\d" | "\\w" | "\\s") || text.as_bytes().chunks(3).all(is_range);
    if is_class { whole_class(&format!("[{text}]")) } else { None }
}

/// Whether both are digits, small letters or capitals.
fn are_alike(low: char, high: char) -> bool {
    let kinds = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    kinds.iter().any(|is_of_kind| is_of_kind(&low) && is_of_kind(&high))
}

/// The class that a text is from its first character to its last.
pub(crate) fn whole_class(mut text: &str) -> Option<Class> {
    if text.len() as u64 > crate::limits::NAME.most || !eat(&mut text, "[") {
        return None;
    }
    let class = Class::read(&mut text).ok()?;
    text.is_empty().then_some(class)
}

pub(crate) const OPENING: [char; 4] = ['(', '[', '{', '⟨'];
pub(crate) const CLOSING: [char; 4] = [')', ']', '}', '⟩'];

/// Finds the brackets that keep commas inside a symbol, as in `f(a,b)` and `{a, b}`.
#[derive(Default)]
pub(crate) struct Brackets {
    /// Once one is never closed, no more are looked for, which keeps the time linear.
    are_unbalanced: bool,
}

/// The length of a `<a,b>` at the beginning of a text. Other angle brackets are comparisons.
fn angled_pair(text: &str) -> Option<usize> {
    let inside =
        text.strip_prefix('<').filter(|inside| inside.starts_with(char::is_alphanumeric))?;
    let after = inside.trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, ',' | ' '));
    let list = &inside[..inside.len() - after.len()];
    (list.ends_with(char::is_alphanumeric) && after.starts_with('>')).then_some(list.len() + 2)
}

impl Brackets {
    /// The length in bytes of the group that `text` begins with, if it begins with one.
    pub fn group(&mut self, text: &str) -> Option<usize> {
        if let Some(length) = angled_pair(text) {
            return Some(length);
        }
        if self.are_unbalanced {
            return None;
        }
        let inside = text.strip_prefix(OPENING)?;
        // In "(, )" each bracket is a symbol of its own.
        if inside.trim_start().starts_with([',', '/', '#', ';']) {
            return None;
        }
        let mut depth = 0;
        for (at, character) in text.char_indices() {
            if OPENING.contains(&character) {
                depth += 1;
            } else if CLOSING.contains(&character) {
                depth -= 1;
                if depth == 0 {
                    return Some(at + character.len_utf8());
                }
            }
        }
        self.are_unbalanced = true;
        None
    }
}
