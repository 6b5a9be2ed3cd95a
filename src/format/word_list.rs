//! Lists of words to try, one per line, each with or without the verdict that it should get.

use super::checked_text;
use crate::{Alphabet, Place, Result};

/// One line of a test list.
#[derive(Clone, Debug, PartialEq)]
pub struct TestWord {
    /// The word as it was typed.
    pub text: String,
    /// Its symbols, or why it has none.
    pub word: Result<Vec<u32>>,
    /// The verdict that the line expects.
    pub expected: Option<bool>,
}

/// The verdict that a label stands for.
pub(crate) fn verdict(label: &str) -> Option<bool> {
    let is_in = |labels: &str| labels.split(' ').any(|known| known.eq_ignore_ascii_case(label));
    let accepts = is_in("1 1.0 +1 + yes y true t accept accepted accepts positive pos ✓");
    (accepts || is_in("0 0.0 - no n false f reject rejected rejects negative neg ✗"))
        .then_some(accepts)
}

impl Alphabet {
    /// Reads lines such as `abb`, `abb, accept` and `λ reject`. A bad word spoils only its line.
    pub fn read_test_list(&self, text: &str) -> Result<Vec<TestWord>> {
        let text = checked_text(text)?.replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
        let entry = |(number, line): (usize, &str)| {
            let (word, expected) = self
                .split_verdict(line.trim_end())
                .map_or((line, None), |(word, expected)| (word, Some(expected)));
            let at_line = |error: crate::Error| {
                let column = error.place().map_or(1, |place| place.column);
                error.placed(Place { line: number, column })
            };
            TestWord { text: word.to_owned(), word: self.read(word).map_err(at_line), expected }
        };
        Ok(lines.map(entry).collect())
    }

    /// Splits off a final verdict, unless it could be part of the word.
    fn split_verdict<'l>(&self, line: &'l str) -> Option<(&'l str, bool)> {
        let label =
            line.rsplit([',', ';', '\t', ' ']).next().filter(|label| label.len() < line.len())?;
        let before = line[..line.len() - label.len()].trim_end_matches(' ');
        let separated = before.strip_suffix(|sign: char| {
            matches!(sign, ',' | ';' | '\t') && self.index(&sign.to_string()).is_none()
        });
        match separated {
            None if self.read(label).is_ok() => None,
            _ => Some((
                separated.unwrap_or(before.strip_suffix([',', ';']).unwrap_or(before)),
                verdict(label)?,
            )),
        }
    }
}
