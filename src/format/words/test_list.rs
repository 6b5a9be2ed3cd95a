//! Lists of words to try, each with or without the verdict that it should get.

use super::spelling::{self, BETWEEN_SYMBOLS, READ_AS_EMPTY};
use super::{Row, Rows, damage, verdict};
use crate::automaton::Matcher;
use crate::error::quote;
use crate::network::is_on;
use crate::notation::is_blank;
use crate::syntax::Notices;
use crate::{Alphabet, Error, Network, Place, Result, Symbol};

/// A test list as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct TestList {
    /// One for each line that holds a word.
    pub words: Vec<TestWord>,
    /// What was skipped or assumed in reading.
    pub notices: Vec<String>,
}

/// One line of a test list.
#[derive(Clone, Debug, PartialEq)]
pub struct TestWord {
    /// The line, from 1.
    pub line: usize,
    /// The word as it can be typed, or as it was typed if it cannot be read.
    pub text: String,
    /// Its symbols, or why it has none.
    pub word: Result<Vec<Symbol>>,
    /// The first symbol outside the alphabet, if nothing else is wrong with the line.
    pub foreign_symbol: Option<String>,
    /// The verdict that the line expects.
    pub expected: Option<bool>,
}

/// How a network and its automaton did on a test list.
#[derive(Clone, Debug, PartialEq)]
pub struct TestReport {
    /// One for each word of the list.
    pub results: Vec<TestResult>,
    /// What was skipped or assumed in reading.
    pub notices: Vec<String>,
}

/// How they did on one word.
#[derive(Clone, Debug, PartialEq)]
pub struct TestResult {
    /// The line that was tried.
    pub test: TestWord,
    /// The automaton's verdict. It rejects a word with a symbol that it never reads.
    pub automaton: Option<bool>,
    /// The network's y. It has no input for a symbol outside the alphabet.
    pub output: Option<f64>,
}

impl TestReport {
    /// The lines that did not pass.
    pub fn failing(&self) -> usize {
        self.results.iter().filter(|result| !result.passed()).count()
    }

    /// The lines that passed, but gave no verdict to check.
    pub fn unchecked(&self) -> usize {
        let is_unchecked = |result: &&TestResult| result.passed() && result.test.expected.is_none();
        self.results.iter().filter(is_unchecked).count()
    }
}

impl TestResult {
    /// The network's verdict.
    pub fn accepted(&self) -> Option<bool> {
        self.output.map(is_on)
    }

    /// Whether the line could be judged, and the automaton, the network and the line all agree.
    pub fn passed(&self) -> bool {
        self.automaton.is_some_and(|accepts| {
            self.test.expected.is_none_or(|expected| expected == accepts)
                && self.accepted().is_none_or(|accepted| accepted == accepts)
        })
    }
}

impl Network {
    /// Runs a test list, which [`Alphabet::read_test_list`] describes.
    pub fn test(&self, list: &str) -> Result<TestReport> {
        let Some(reference) = self.automaton() else {
            return Err(Error::unsupported(
                "A test list needs a network that was encoded from an automaton. Use runMany for \
                 this one.",
            ));
        };
        let TestList { words: tests, notices } = self.alphabet().read_test_list(list)?;
        let words: Vec<&[Symbol]> =
            tests.iter().map(|test| test.word.as_deref().unwrap_or_default()).collect();
        let outputs = self.run_many(&words)?;
        let mut matcher = Matcher::new(reference);
        let mut results = Vec::new();
        for (test, output) in tests.into_iter().zip(outputs) {
            let (automaton, output) = match &test.word {
                Ok(word) => (Some(matcher.accepts(word)?), Some(output.output)),
                // Without a verdict, a foreign symbol is more likely a typo than a test.
                Err(_) if test.foreign_symbol.is_some() && test.expected.is_some() => {
                    (Some(false), None)
                }
                Err(_) => (None, None),
            };
            results.push(TestResult { test, automaton, output });
        }
        Ok(TestReport { results, notices })
    }
}

impl crate::SecondOrder {
    /// As [`Network::test`].
    pub fn test(&self, list: &str) -> Result<TestReport> {
        Network::from(self.clone()).test(list)
    }
}

impl Alphabet {
    /// Reads lines such as `abb`, `abb, accept` and `λ reject`, or any file of examples. A bad
    /// word spoils only its line.
    pub fn read_test_list(&self, text: &str) -> Result<TestList> {
        let Rows { rows, mut notices, .. } = Rows::read(text, Some(self))?;
        let words = rows.into_iter().map(|row| self.test_word(row, &mut notices)).collect();
        Ok(TestList { words, notices: notices.into_sentences() })
    }

    fn test_word(&self, row: Row, notices: &mut Notices) -> TestWord {
        let line = row.line;
        let expected = verdict::of(&row.label);
        let mut foreign_symbol = None;
        let word = if let Some(problem) = row.problem {
            Err(problem)
        } else if expected.is_none() && !matches!(&*row.label, "" | "?") {
            Err(Error::invalid(format!(
                "{} is not a verdict. Use accept or reject.",
                quote(&row.label)
            )))
        } else {
            self.read(&row.word).or_else(|error| {
                let symbols = self.lenient_symbols(&row.word, line, notices)?;
                foreign_symbol = symbols
                    .iter()
                    .find(|symbol| self.index(symbol).is_none())
                    .map(|&symbol| symbol.to_owned());
                let column = error.place().map_or(1, |place| place.column);
                self.indices(&symbols).map_err(|error| error.placed(Place { line, column }))
            })
        };
        let word =
            word.map_err(|error| if error.place().is_some() { error } else { error.on_line(line) });
        let is_run_together =
            row.word.split_whitespace().filter(|part| part.chars().count() > 1).count() > 1;
        if word.is_ok()
            && is_run_together
            && self.has_single_characters()
            && !self.has_characters(" ")
            && !row.word.contains(',')
        {
            notices.note_line("Read as one word, with its spaces skipped", line, &row.word);
        }
        let text = word.as_ref().map_or(row.word, |word| self.write(word));
        TestWord { line, text, word, foreign_symbol, expected }
    }

    /// The symbols of a word that cannot be read as it stands.
    fn lenient_symbols<'t>(
        &self,
        word: &'t str,
        line: usize,
        notices: &mut Notices,
    ) -> Result<Vec<&'t str>> {
        crate::limits::WORD.check(word.len())?;
        damage::check_not_damaged(word)?;
        let mut inside = spelling::without_quotes(word).unwrap_or(word);
        if spelling::could_be_empty_word(inside) && !self.has_characters(inside) {
            notices.note_line(READ_AS_EMPTY, line, word);
            return Ok(Vec::new());
        }
        let is_punctuation =
            |sign: &str| self.symbols().iter().all(|symbol| !symbol.contains(sign));
        let list = spelling::inside_brackets(inside)
            .filter(|_| is_punctuation(&inside[..inside.ceil_char_boundary(1)]));
        inside = list.unwrap_or(inside);
        let separates = |sign: &&str| inside.contains(sign) && !self.has_characters(sign.trim());
        let sign = BETWEEN_SYMBOLS.into_iter().chain(["\t"]).find(separates);
        let is_longer = |part: &&str| part.chars().count() > 1;
        Ok(match sign.map(|sign| spelling::split_at(inside, sign)) {
            Some(parts) if self.has_single_characters() && parts.iter().any(is_longer) => {
                return Err(Error::invalid(
                    "A line holds one word, and after it at most a verdict such as accept or \
                     reject.",
                ));
            }
            Some(symbols) => symbols,
            None if self.has_single_characters()
                && !(list.is_some() && inside.contains(['\'', '"'])) =>
            {
                let is_symbol =
                    |part: &&str| !part.starts_with(is_blank) || self.index(part).is_some();
                spelling::each_character(inside).filter(is_symbol).collect()
            }
            None => spelling::split_at(inside, " "),
        })
    }
}
