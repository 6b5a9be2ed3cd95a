//! The formats of the learning competitions, which state each word's length.

use super::{Row, Rows};
use crate::format::cells::{SKIPPED, filled_lines, is_majority, top};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// `count alphabet-size`, and then `label length symbols…` on each line.
    Abbadingo,
    /// The same without its first line.
    Headless,
    /// `count alphabet-size`, and then `length symbols…`, with no label.
    Pautomac,
}

fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let lines = filled_lines(text).filter(|(_, line)| !line.trim_start().starts_with('#'));
    lines.map(|(number, line)| (number, line.split_whitespace().collect()))
}

/// The count of words that a first line announces.
fn header(fields: &[&str]) -> Option<usize> {
    let [count, symbols] = fields else { return None };
    symbols.parse::<usize>().ok().and(count.parse().ok())
}

/// Whether the first field is the number of the others.
fn states_its_length(fields: &[&str]) -> bool {
    fields.split_first().is_some_and(|(length, symbols)| length.parse() == Ok(symbols.len()))
}

fn is_labelled_word(fields: &[&str]) -> bool {
    fields.split_first().is_some_and(|(_, rest)| states_its_length(rest))
}

impl Layout {
    /// Typed lines such as `10 1` look like the header, so the lines after it decide.
    pub fn of(text: &str) -> Option<Layout> {
        let lines: Vec<Vec<&str>> = lines(top(text)).map(|(_, fields)| fields).collect();
        let (first, body) = lines.split_first()?;
        let has_verdict =
            |fields: &Vec<&str>| matches!(fields.first(), Some(&("0" | "1" | "-1" | "?")));
        let are_all_abbadingo = |lines: &[Vec<&str>]| {
            lines.iter().all(|fields| has_verdict(fields) && is_labelled_word(fields))
        };
        let long: Vec<&Vec<&str>> = body.iter().filter(|fields| fields.len() > 2).collect();
        let is_most_long = |holds: fn(&[&str]) -> bool| {
            is_majority(long.iter().filter(|fields| holds(fields)).count(), long.len())
        };
        // The lengths must vary, as "0 1 a" is also a move in the AT&T format.
        let has_longer_word = lines.iter().any(|fields| fields.len() > 3);
        let varies = lines.iter().any(|fields| fields.len() != first.len());
        if are_all_abbadingo(&lines)
            && has_longer_word
            && varies
            && header(first) != Some(body.len())
        {
            return Some(Layout::Headless);
        }
        let announced = header(first)?;
        let are_all_pautomac = body.iter().all(|fields| states_its_length(fields));
        if is_most_long(states_its_length) && (are_all_pautomac || !is_most_long(is_labelled_word))
        {
            Some(Layout::Pautomac)
        } else {
            // A first line such as "0 1" is a word and its label, and announces nothing.
            (is_most_long(is_labelled_word) && announced > 0).then_some(Layout::Abbadingo)
        }
    }

    pub fn rows(self, text: &str, needs_labels: bool) -> Result<Rows> {
        if self == Layout::Pautomac && needs_labels {
            return Err(Error::unsupported(
                "This is a PAutomaC or SPiCe file: each line has a length and that many symbols, \
                 and no label. Learning needs each word to be accepted or rejected.",
            ));
        }
        let mut rows = Rows { are_spaced: true, have_whole_word_labels: true, ..Rows::default() };
        for (line, comment) in
            filled_lines(text).filter(|(_, line)| line.trim_start().starts_with('#'))
        {
            rows.notices.note_line(SKIPPED, line, comment);
        }
        let mut lines = lines(text);
        let announced = match self {
            Layout::Headless => None,
            _ => lines.next().and_then(|(_, fields)| header(&fields)),
        };
        for (line, fields) in lines {
            rows.rows.push(self.row(line, &fields));
        }
        let found = rows.rows.len();
        match announced {
            Some(announced) if announced == found => {}
            Some(announced) => rows.notices.say(format!(
                "The first line announces {announced} words, but the file has {found}."
            )),
            None => rows.notices.say(
                "Read as Abbadingo without its first line: a label, a length, then the symbols."
                    .to_owned(),
            ),
        }
        Ok(rows)
    }

    fn row(self, line: usize, fields: &[&str]) -> Row {
        let (label, word) = match (self, fields) {
            (Layout::Pautomac, _) | (_, []) => ("", fields),
            (_, ["-1" | "−1", word @ ..]) => ("?", word),
            (_, [label, word @ ..]) => (*label, word),
        };
        if states_its_length(word) {
            return Row::new(line, &word[1..].join(" "), label);
        }
        let found = word.len().saturating_sub(1);
        let message = format!(
            "A line holds a label, a length and that many symbols. This one has {found} symbols \
             after another length."
        );
        Row::broken(line, &fields.join(" "), message)
    }
}
