//! Decides what the labels of a file are: verdicts, classes, or an output for every step.

use crate::error::{quote, quote_some};
use crate::format::cells::is_majority;
use crate::format::words::spelling::{inside_brackets, symbols_of};
use crate::format::words::{Row, unquoted, verdict};
use crate::learn::LabelKind as Kind;
use crate::notation::means_empty_word;
use crate::syntax::Notices;
use crate::{Alphabet, Error, Result, Symbol};
use hashbrown::{HashMap, HashSet};

pub(super) struct Labels<'r> {
    pub kind: Kind,
    /// The verdict of each different label that has one.
    verdicts: HashMap<&'r str, bool>,
    /// What stands between the outputs of a trace. Without it, each character is one.
    separator: Option<&'static str>,
}

impl<'r> Labels<'r> {
    /// `accepting` is the label that the user has said accepts its words.
    pub fn of(
        rows: &'r [Row],
        words: &[Vec<Symbol>],
        belong_to_whole_words: bool,
        accepting: Option<&str>,
        notices: &mut Notices,
    ) -> Result<Labels<'r>> {
        let distinct: HashSet<&str> = rows.iter().map(|row| row.label.as_str()).collect();
        let mut distinct: Vec<&str> = distinct.into_iter().collect();
        distinct.sort_unstable();
        let separator =
            [",", " "].into_iter().find(|sign| distinct.iter().any(|label| label.contains(sign)));
        let verdicts = match accepting {
            Some(accepting) => chosen_verdicts(&distinct, accepting)?,
            None => known_verdicts(&distinct),
        };
        let mut labels = Labels { kind: Kind::Verdicts, verdicts, separator };
        if labels.verdicts.len() == distinct.len() {
            return Ok(labels);
        }
        if !belong_to_whole_words && labels.are_traces(rows, words, &distinct)? {
            labels.kind = Kind::Traces;
            return Ok(labels);
        }
        labels.kind = Kind::Classes;
        labels.check_no_misspelt_verdict(rows)?;
        check_classes(rows)?;
        let names = quote_some(&distinct);
        notices.say(if distinct.len() == 2 {
            format!(
                "The labels {names} are read as two classes. To learn an automaton, say which one \
                 accepts."
            )
        } else {
            format!("The labels are read as classes, and not as verdicts: {names}.")
        });
        Ok(labels)
    }

    /// The output alphabet, and each row's outputs as indices into it.
    pub fn numbered(&self, rows: &'r [Row]) -> Result<(Alphabet, Vec<Vec<Symbol>>)> {
        match self.kind {
            Kind::Verdicts => {
                let output =
                    |row: &Row| vec![Symbol::of_verdict(self.verdicts[row.label.as_str()])];
                Ok((Alphabet::of_verdicts(), rows.iter().map(output).collect()))
            }
            Kind::Classes => super::numbered(rows, |index| Ok(vec![unquoted(&rows[index].label)])),
            Kind::Traces => super::numbered(rows, |index| Ok(self.steps(&rows[index].label))),
        }
    }

    /// A label as an output for each step.
    fn steps<'t>(&self, label: &'t str) -> Vec<&'t str> {
        let list = if self.separator.is_some() { inside_brackets(label) } else { None };
        let label = list.unwrap_or(unquoted(label));
        if means_empty_word(label) { Vec::new() } else { symbols_of(label, self.separator) }
    }

    /// Most longer words having as many outputs as symbols shows the intent, and then all must.
    fn are_traces(&self, rows: &[Row], words: &[Vec<Symbol>], distinct: &[&str]) -> Result<bool> {
        let mut longer = 0;
        let mut matching = 0;
        for (row, word) in rows.iter().zip(words).filter(|(_, word)| word.len() > 1) {
            let is_whole =
                verdict::of(&row.label).is_some() || matches!(row.label.parse(), Ok(..0_i32));
            longer += 1;
            matching += usize::from(!is_whole && self.steps(&row.label).len() == word.len());
        }
        if !is_majority(matching, longer) || (distinct.len() < rows.len() && are_names(distinct)) {
            return Ok(false);
        }
        for (row, word) in rows.iter().zip(words) {
            let symbols = word.len();
            let steps = self.steps(&row.label).len();
            if symbols != steps {
                let message = format!(
                    "The other rows have an output for each step, but this one has {symbols} \
                     symbols and {steps} outputs. If a label belongs to its whole word, head the \
                     column “label”."
                );
                return Err(Error::invalid(message).on_line(row.line));
            }
        }
        Ok(true)
    }

    /// One typo among verdicts would otherwise pass for a third class.
    fn check_no_misspelt_verdict(&self, rows: &[Row]) -> Result<()> {
        let is_verdict = |row: &&Row| self.verdicts.contains_key(row.label.as_str());
        let odd: Vec<&Row> = rows.iter().filter(|row| !is_verdict(row)).collect();
        let are_spelt_out =
            self.verdicts.keys().any(|label| label.len() > 1 && verdict::is_spelt_out(label));
        // Digits that recur are further classes, as in remainders 0, 1 and 2.
        let is_typo =
            |row: &&Row| are_spelt_out || odd.len() == 1 || row.label.parse::<i32>().is_err();
        let has_both = [true, false]
            .iter()
            .all(|verdict| self.verdicts.values().any(|known| known == verdict));
        // Labels on more than a quarter of the rows are more likely a class than a typo.
        let are_rare = 4 * odd.len() <= rows.len();
        let is_lone = odd.len() == 1 && rows.len() > 2;
        let expects_verdicts = (are_rare && has_both) || (are_spelt_out && (has_both || is_lone));
        if expects_verdicts && let Some(row) = odd.iter().copied().find(is_typo) {
            let message = format!(
                "{} is not a verdict like those of the other rows. Use 1 or 0, yes or no, accept \
                 or reject, or ? for unknown.",
                quote(&row.label)
            );
            return Err(Error::invalid(message).on_line(row.line));
        }
        Ok(())
    }
}

fn known_verdicts<'r>(distinct: &[&'r str]) -> HashMap<&'r str, bool> {
    // −1 rejects beside 1, but beside 0 it is a class of its own.
    let has_zero = distinct.iter().any(|label| verdict::number(label) == Some(0));
    let labels = distinct.iter().filter(|label| !(has_zero && verdict::number(label) == Some(-1)));
    labels.filter_map(|&label| Some((label, verdict::of(label)?))).collect()
}

fn chosen_verdicts<'r>(distinct: &[&'r str], accepting: &str) -> Result<HashMap<&'r str, bool>> {
    if distinct.iter().all(|label| unquoted(label) != accepting) {
        let (accepting, labels) = (quote(accepting), quote_some(distinct));
        return Err(Error::invalid(format!(
            "No word has the label {accepting}. The labels are {labels}."
        )));
    }
    Ok(distinct.iter().map(|&label| (label, unquoted(label) == accepting)).collect())
}

/// Whether labels are like "even" and "odd". Traces are many, and made of few different outputs.
fn are_names(distinct: &[&str]) -> bool {
    let letters: HashSet<char> = distinct.iter().flat_map(|label| label.chars()).collect();
    letters.iter().all(|letter| letter.is_alphabetic()) && letters.len() > distinct.len().max(2)
}

/// Refuses classes that can only come from a typo.
fn check_classes(rows: &[Row]) -> Result<()> {
    let mut spellings = HashMap::new();
    for row in rows {
        let label = row.label.as_str();
        let first = *spellings.entry(label.to_lowercase()).or_insert(label);
        let last_word = label.rsplit_once(' ').map(|(_, last)| last);
        let message = if first != label && label.chars().count() > 1 {
            format!(
                "The labels {} and {} differ only in their capitals.",
                quote(first),
                quote(label)
            )
        } else if last_word.is_some_and(|last| verdict::of(last).is_some())
            && !label.to_lowercase().starts_with("class")
        {
            format!(
                "The label {} has more in it than a verdict. Put a comma or a tab before the \
                 verdict, and a word with commas in double quotes.",
                quote(label)
            )
        } else {
            continue;
        };
        return Err(Error::invalid(message).on_line(row.line));
    }
    Ok(())
}
