//! Finds a table's header, its column of words and its column of labels.

use super::separator::split_verdict;
use super::verdict;
use crate::error::quote;
use crate::format::cells::{Record, TOP_LINES, unquoted};
use crate::notation::is_one_of;
use crate::syntax::Notices;
use crate::{Alphabet, Error, Result};
use hashbrown::HashSet;

/// The heads of columns, from the most telling to the least.
const WORD_HEADS: [&str; 2] = [
    "word string input sequence trace text wort mot palabra cadena",
    "example sample seq str x w test",
];
const WHOLE_WORD_HEADS: &str = "label class accept accepted verdict member membership valid klasse";
const OTHER_LABEL_HEADS: [&str; 2] = ["expected output target result", "y"];
const INDEX_HEADS: &str = "id index no nr # n row";

/// A cell of this many bytes or more is a sentence, and not a head that goes by its last word.
const SENTENCE_LENGTH: usize = 20;

fn is_headed(cell: &str, heads: &str) -> bool {
    let head = unquoted(cell).trim_matches(['?', ':', '*', '#', ' ']);
    // "Input string" and "is_accepted" go by their last words.
    let last = if head.len() < SENTENCE_LENGTH {
        head.rsplit([' ', '_']).next().unwrap_or(head)
    } else {
        head
    };
    // A plural counts too, except of heads as short as "x".
    is_one_of(last, heads)
        || (last.len() > 3 && is_one_of(last.trim_end_matches(['s', 'S']), heads))
}

pub(super) fn is_word_head(cell: &str) -> bool {
    is_headed(cell, WORD_HEADS[0])
}

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub word: usize,
    pub label: usize,
    /// The cells that a row may fill.
    pub width: usize,
    pub has_whole_word_labels: bool,
    /// Whether an unnamed column was found to number the rows.
    are_numbered: bool,
}

/// The columns that a header with known names gives.
fn named_columns(record: &Record) -> Option<Columns> {
    let find = |heads: &str| record.cells.iter().position(|cell| is_headed(cell, heads));
    let word = WORD_HEADS.into_iter().find_map(find)?;
    let whole_word = find(WHOLE_WORD_HEADS);
    let label = whole_word.or(OTHER_LABEL_HEADS.into_iter().find_map(find))?;
    Some(Columns {
        word,
        label,
        width: record.width(),
        has_whole_word_labels: whole_word.is_some(),
        are_numbered: false,
    })
}

/// The columns of a wide table whose header names only the words, if just one other column holds
/// nothing but verdicts. Its head may then be anything, such as "In language".
fn half_named_columns(header: &Record, below: &[&Record]) -> Option<Columns> {
    let width = header.width();
    let word = header.cells.iter().position(|cell| is_word_head(cell))?;
    let holds_verdicts = |column: usize| {
        let mut cells = below.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        cells.clone().next().is_some() && cells.all(|cell| verdict::of(cell).is_some())
    };
    let mut candidates = (0..width).filter(|&column| column != word && holds_verdicts(column));
    let label = candidates.next()?;
    if width <= 2 || candidates.next().is_some() {
        return None;
    }
    Some(Columns { word, label, width, has_whole_word_labels: false, are_numbered: false })
}

pub(super) fn is_header(record: &Record) -> bool {
    named_columns(record).is_some()
}

/// A spreadsheet pads a title with empty cells.
pub(super) fn is_title(record: &Record) -> bool {
    record.filled() == 1
        && record.cell(0).contains(' ')
        && split_verdict(record.cell(0), None).is_none()
}

/// The characters in the words of the first rows.
pub(super) fn characters<'r>(
    records: impl IntoIterator<Item = &'r &'r Record>,
    column: usize,
) -> HashSet<char> {
    // More rows would seldom add a character, and would take time in a long file.
    const ENOUGH_ROWS: usize = 1_000;
    records.into_iter().take(ENOUGH_ROWS).flat_map(|record| record.cell(column).chars()).collect()
}

pub(super) fn foreign_letters(word: &str, known: &HashSet<char>) -> usize {
    word.chars().filter(|letter| letter.is_alphabetic() && !known.contains(letter)).count()
}

pub(super) struct Layout {
    /// The index of the header among the rows, if there is one.
    pub header: Option<usize>,
    /// `None` if no row has two cells.
    pub columns: Option<Columns>,
}

pub(super) fn find(
    body: &[&Record],
    alphabet: Option<&Alphabet>,
    notices: &mut Notices,
) -> Result<Layout> {
    let mut finder = Finder { alphabet, notices };
    let layout = match finder.named_header(body) {
        Some((index, columns)) => Layout { header: Some(index), columns: Some(columns) },
        None => finder.unnamed_columns(body)?,
    };
    if let Layout { header: Some(index), columns: Some(columns) } = layout {
        check_not_negated(body[index], &body[index + 1..], columns)?;
    }
    Ok(layout)
}

/// Under the head "rejected", a 1 or a yes could mean either verdict.
fn check_not_negated(header: &Record, below: &[&Record], columns: Columns) -> Result<()> {
    let head = header.cell(columns.label);
    let is_negative = head.len() > 3
        && verdict::of(head.trim_start_matches("is_").trim_end_matches('?')) == Some(false);
    let is_yes_or_no = |row: &&Record| {
        ["1", "yes", "true"].iter().any(|yes| verdict::are_related(row.cell(columns.label), yes))
    };
    if is_negative && below.iter().any(is_yes_or_no) {
        let message = format!(
            "Under the head {}, it is unclear whether a 1 or a yes accepts its word. Write accept \
             and reject, or head the column “label” if it does.",
            quote(head)
        );
        return Err(Error::invalid(message).on_line(header.line));
    }
    Ok(())
}

struct Finder<'a> {
    alphabet: Option<&'a Alphabet>,
    notices: &'a mut Notices,
}

impl Finder<'_> {
    fn is_word(&self, text: &str) -> bool {
        super::is_word(text, self.alphabet)
    }

    /// The index and columns of a header whose names we know.
    fn named_header(&mut self, body: &[&Record]) -> Option<(usize, Columns)> {
        let top = || body.iter().take(TOP_LINES).enumerate();
        let named = top().find_map(|(index, record)| Some((index, named_columns(record)?)));
        let (index, columns) = named.or_else(|| {
            top().find_map(|(index, record)| {
                Some((index, half_named_columns(record, &body[index + 1..])?))
            })
        })?;
        let header = body[index];
        let (word, label) = (header.cell(columns.word), header.cell(columns.label));
        // "x,y" is an example where other words have an x, and other labels are y and n.
        let others = || body.iter().filter(|row| row.line != header.line);
        let is_example = foreign_letters(word, &characters(others(), columns.word)) == 0
            && others().any(|row| verdict::are_related(row.cell(columns.label), label));
        if is_example {
            return None;
        }
        if header.width() > 2 || !is_word_head(word) {
            self.note_header(header, columns);
        }
        Some((index, columns))
    }

    fn note_header(&mut self, header: &Record, columns: Columns) {
        self.notices.say(format!(
            "Line {} is taken for a header, with the words under {} and the labels under {}.",
            header.line,
            quote(header.cell(columns.word)),
            quote(header.cell(columns.label))
        ));
    }

    /// The same where the header is missing, or in words that we do not know.
    fn unnamed_columns(&mut self, body: &[&Record]) -> Result<Layout> {
        let is_full = |record: &&Record| record.cells.len() > 1 && !is_title(record);
        let full: Vec<&Record> = body.iter().copied().filter(is_full).collect();
        let Some((&first, below)) = full.split_first() else {
            return Ok(Layout { header: None, columns: None });
        };
        let columns = self.columns_by_content(&full)?;
        let label = first.cell(columns.label);
        let is_like_labels_below = below.iter().any(|row| {
            row.cell(columns.label) == label || verdict::are_related(row.cell(columns.label), label)
        });
        let word = first.cell(columns.word);
        let heads_opposites = verdict::of(word)
            .zip(verdict::of(label))
            .is_some_and(|(first, second)| first != second);
        if heads_opposites && word.len() > 2 && !is_like_labels_below {
            let message = "This table has a column of words for each verdict. Put all words in one \
                           column, and their verdicts beside them.";
            return Err(Error::invalid(message).on_line(first.line));
        }
        let foreign = foreign_letters(word, &characters(below, columns.word));
        // Beside a verdict, a single foreign letter does not make a header.
        let tolerated = if verdict::of(label).is_some() { 1 } else { 0 };
        let is_foreign = foreign > tolerated && !self.is_word(word);
        let has_evidence = below.len() > 1
            || below.iter().any(|row| verdict::of(row.cell(columns.label)).is_some());
        let is_unlike_examples =
            is_foreign && !is_like_labels_below && has_evidence && !matches!(label, "" | "?");
        // A data frame heads unnamed columns 0 and 1, but has no number for that row.
        let lacks_number = columns.are_numbered
            && first.cell(0).is_empty()
            && below.iter().all(|row| !row.cell(0).is_empty());
        if !is_unlike_examples && !lacks_number {
            return Ok(Layout { header: None, columns: Some(columns) });
        }
        self.note_header(first, columns);
        let header = body.iter().position(|record| record.line == first.line);
        Ok(Layout { header, columns: Some(columns) })
    }

    /// # Panics
    ///
    /// If there are no rows.
    fn columns_by_content(&mut self, full: &[&Record]) -> Result<Columns> {
        let mut widths: Vec<usize> = full.iter().map(|record| record.width()).collect();
        widths.sort_unstable();
        let width = widths[(widths.len() - 1) / 2].max(2);
        let mut is_used = vec![false; width];
        for record in full {
            for (cell, is_used) in record.cells.iter().zip(&mut is_used) {
                *is_used |= !cell.is_empty();
            }
        }
        let mut used: Vec<usize> =
            (0..width).filter(|&column| is_used[column] || width == 2).collect();
        let are_numbered = used.len() == 3 && numbers_the_rows(full, used[0]);
        if are_numbered {
            used.remove(0);
            self.notices.say("The first column numbers the rows, and is left out.".to_owned());
        }
        let &[mut word, mut label] = &used[..] else {
            let widest = full.iter().find(|record| record.width() == width).unwrap_or(&full[0]);
            let message = format!(
                "Expected a column of words and a column of labels, but there are {}. With more, \
                 head two of them “word” and “label”, and put a word with commas in double quotes. \
                 If this is a transition table, give each state a row, and mark the start with →.",
                used.len()
            );
            return Err(Error::invalid(message).on_line(widest.line));
        };
        // The first row may be a header.
        let below = if full.len() > 1 { &full[1..] } else { full };
        let holds_verdicts =
            |column: usize| below.iter().all(|row| verdict::of(row.cell(column)).is_some());
        // In a test list, "1, acept" is a word with a typo after it.
        let first_holds_words =
            self.is_word(below[0].cell(word)) && !self.is_word(below[0].cell(label));
        if holds_verdicts(word) && !holds_verdicts(label) && is_used[label] && !first_holds_words {
            std::mem::swap(&mut word, &mut label);
            self.notices.say("The labels are taken to come before the words.".to_owned());
        }
        Ok(Columns { word, label, width, has_whole_word_labels: false, are_numbered })
    }
}

/// Whether a line is like "word" or "input expected".
pub(super) fn is_typed_header(line: &str) -> bool {
    let mut heads = line.split(|c: char| !c.is_alphanumeric()).filter(|head| !head.is_empty());
    let is_label_head =
        |head| is_headed(head, WHOLE_WORD_HEADS) || is_headed(head, OTHER_LABEL_HEADS[0]);
    heads.next().is_some_and(is_word_head) && heads.all(is_label_head)
}

/// Whether a column holds the rows' numbers, as a data frame saves them.
///
/// # Panics
///
/// If there are no rows.
fn numbers_the_rows(records: &[&Record], column: usize) -> bool {
    let numbers: Option<Vec<u64>> =
        records[1..].iter().map(|row| row.cell(column).parse().ok()).collect();
    let Some(numbers) = numbers else { return false };
    let head = records[0].cell(column);
    let is_headed_so =
        head.is_empty() || head.starts_with("Unnamed") || is_one_of(head, INDEX_HEADS);
    let counts_up = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    is_headed_so || (counts_up && numbers.len() > 2)
}
