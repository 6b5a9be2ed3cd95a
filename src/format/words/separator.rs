//! Finds what stands between a word and its label, and splits the lines there.

use super::{columns, verdict};
use crate::format::cells::{self, Record, filled_lines, is_majority, top};
use crate::notation::is_blank;
use crate::{Alphabet, Result};

const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// What people type before a label. A sign that holds another comes first.
const SIGNS: [&str; 14] =
    ["-->", "->", "=>", "→", "⇒", "⟶", ":=", ":", "：", "，", "=", " - ", " – ", " — "];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    /// A table's, with quotes as in CSV.
    Delimiter(u8),
    /// The last place in a line where this stands.
    Sign(&'static str),
    LastSpace,
    /// For labels that come first, as in StaMinA's `+ 0 1 1`.
    FirstSpace,
    /// Each line is left whole, to be looked at by itself.
    None,
}

/// How well a separator explains the top lines, from worst to best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    SplitsFewLines,
    SplitsAtSpaces,
    Splits,
    GivesVerdicts,
    /// Spaces are common inside words and traces, so they count only with verdicts in words.
    GivesSpeltVerdictsAtSpaces,
    GivesVerdictsLast,
    GivesHeader,
}

impl Separator {
    /// The separator of a text with line feeds. With an alphabet, the text is a test list.
    pub fn of(text: &str, alphabet: Option<&Alphabet>) -> Result<Separator> {
        let mut candidates = DELIMITERS.map(Separator::Delimiter).to_vec();
        let mut best = Separator::None;
        let mut best_fit = Fit::SplitsFewLines;
        if let Some(alphabet) = alphabet {
            let has = |sign: char| alphabet.symbols().iter().any(|symbol| symbol.contains(sign));
            // A table's cells lose their quotes and outer spaces.
            let is_safe = |delimiter: u8| !(has(delimiter.into()) || has('"') || has(' '));
            candidates
                .retain(|candidate| matches!(*candidate, Separator::Delimiter(d) if is_safe(d)));
            if !["+", "-"].iter().any(|sign| alphabet.has_characters(sign)) {
                candidates.push(Separator::FirstSpace);
            }
            let has_verdict = |line: &str| split_verdict(line, Some(alphabet)).is_some();
            let lines = || filled_lines(top(text)).map(|(_, line)| line);
            let most_have_verdicts =
                is_majority(lines().filter(|line| has_verdict(line)).count(), lines().count());
            best_fit = if most_have_verdicts { Fit::GivesVerdicts } else { Fit::Splits };
        } else {
            candidates.extend(SIGNS.map(Separator::Sign));
            candidates.extend([Separator::LastSpace, Separator::FirstSpace]);
        }
        for candidate in candidates {
            let fit = candidate.fit(top(text), alphabet.is_none())?;
            if fit > best_fit {
                best = candidate;
                best_fit = fit;
            }
        }
        Ok(best)
    }

    fn fit(self, top: &str, must_split_most: bool) -> Result<Fit> {
        let mut records = self.records(top)?;
        records.retain(|record| !record.is_remark());
        let split: Vec<&Record> = records.iter().filter(|record| record.cells.len() > 1).collect();
        let for_most = |holds: &dyn Fn(&Record) -> bool| {
            is_majority(split.iter().filter(|record| holds(record)).count(), split.len())
        };
        let is_verdict = |cell: &str| verdict::of(cell).is_some();
        let last_cell = |record: &Record| record.width().max(2) - 1;
        let splits_few = split.is_empty() || (must_split_most && 2 * split.len() < records.len());
        Ok(match self {
            Separator::Delimiter(_) if split.iter().any(|record| columns::is_header(record)) => {
                Fit::GivesHeader
            }
            _ if splits_few => Fit::SplitsFewLines,
            Separator::LastSpace | Separator::FirstSpace => {
                let verdicts = split.iter().filter(|record| verdict::is_spelt_out(record.cell(1)));
                if is_majority(verdicts.count(), records.len()) {
                    Fit::GivesSpeltVerdictsAtSpaces
                } else if self == Separator::LastSpace {
                    Fit::SplitsAtSpaces
                } else {
                    Fit::SplitsFewLines
                }
            }
            _ if for_most(&|record| is_verdict(record.cell(last_cell(record)))) => {
                Fit::GivesVerdictsLast
            }
            Separator::Delimiter(_)
                if for_most(&|record| record.cells.iter().any(|cell| is_verdict(cell))) =>
            {
                Fit::GivesVerdicts
            }
            _ => Fit::Splits,
        })
    }

    pub fn records(self, text: &str) -> Result<Vec<Record>> {
        if let Separator::Delimiter(delimiter) = self {
            return cells::records(text, delimiter);
        }
        let record = |(number, line): (usize, &str)| {
            let is_remark = line.starts_with("# ") || line.starts_with("// ");
            let split = if is_remark { None } else { self.split(line.trim_end_matches(is_blank)) };
            let cells = match split {
                Some((word, label)) => {
                    [word, label].map(|cell| cell.trim_matches(is_blank).into()).into()
                }
                None => vec![line.to_owned()],
            };
            Record { line: number, cells }
        };
        Ok(filled_lines(text).map(record).collect())
    }

    /// The word and the label of a line.
    fn split(self, line: &str) -> Option<(&str, &str)> {
        match self {
            Separator::Sign(sign) => line.rsplit_once(sign),
            Separator::LastSpace => match split_verdict(line, None) {
                Some(split) => split.is_at_space.then_some((split.word, split.label)),
                None => line.trim_start().rsplit_once(char::is_whitespace),
            },
            Separator::FirstSpace => {
                let line = line.trim_start();
                let (label, word) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                Some((word, label))
            }
            Separator::Delimiter(_) | Separator::None => None,
        }
    }
}

/// A line that ends in a verdict.
pub(super) struct Split<'t> {
    pub word: &'t str,
    pub label: &'t str,
    /// Whether no more than a space sets the verdict apart.
    pub is_at_space: bool,
}

/// Splits off a final verdict after any separator, for a line that is unlike the others.
pub(super) fn split_verdict<'t>(line: &'t str, alphabet: Option<&Alphabet>) -> Option<Split<'t>> {
    let is_symbol =
        |sign: &str| alphabet.is_some_and(|alphabet| alphabet.has_characters(sign.trim()));
    let line = if is_symbol("#") || is_symbol("/") { line } else { verdict::without_comment(line) };
    let mut line = line.trim_end_matches(|last| is_blank(last) || matches!(last, ',' | ';'));
    // Python prints a pair as ('ab', True).
    if let Some(pair) = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))
        && pair.contains(',')
        && !is_symbol("(")
    {
        line = pair;
    }
    let label = line.rsplit(|sign| is_blank(sign) || ",;:|=>→⇒⟶：，".contains(sign)).next()?;
    if verdict::of(label).is_none() || label.len() == line.len() {
        return None;
    }
    let mut before = &line[..line.len() - label.len()];
    while let Some((earlier, word)) = before.trim_end().rsplit_once(' ')
        && verdict::is_lead_in(word)
        && verdict::of(&line[earlier.len() + 1..]).is_some()
    {
        before = &line[..=earlier.len()];
    }
    let label = &line[before.len()..];
    let trimmed = before.trim_end_matches(' ');
    let mut signs = SIGNS.iter().map(|sign| sign.trim_end()).chain([",", ";", "|", "\t"]);
    let word = signs.find_map(|sign| {
        // Where the comma is a symbol, "a,b, accept" still has one that separates.
        let separates =
            !is_symbol(sign) || sign == "\t" || (matches!(sign, "," | ";") && !is_symbol(label));
        if separates { trimmed.strip_suffix(sign) } else { None }
    });
    match word {
        Some(word) => Some(Split { word, label, is_at_space: false }),
        None if before.ends_with(is_blank) => {
            Some(Split { word: before.trim_end_matches(is_blank), label, is_at_space: true })
        }
        None => None,
    }
}
