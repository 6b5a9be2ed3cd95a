//! Recognises words that a spreadsheet or a data frame has turned into something else.

use crate::error::quote;
use crate::format::cells::is_digits;
use crate::notation::is_one_of;
use crate::{Error, Result};

const SPREADSHEET_ERRORS: &str = "#NAME? #VALUE! #REF! #NUM! #DIV/0! #ERROR! #NULL! #WERT!";

/// Whether a word is like `11.0` or `1.01E+14`, which is what a number of digits is saved as.
fn is_float(word: &str) -> bool {
    let (mantissa, exponent) = match word.split_once("e+").or(word.split_once("E+")) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent)),
        None => (word, None),
    };
    match (mantissa.split_once(['.', ',']), exponent) {
        (Some((whole, decimals)), None) => {
            // "1,0" may be the symbols 1 and 0.
            is_digits(whole)
                && matches!(decimals, "0" | "00")
                && (word.contains('.') || whole.len() > 1)
        }
        (Some((whole, decimals)), Some(exponent)) => {
            [whole, decimals, exponent].into_iter().all(is_digits)
        }
        (None, exponent) => is_digits(mantissa) && exponent.is_some_and(is_digits),
    }
}

/// Whether a word is like `1,011`.
fn has_thousands(word: &str) -> bool {
    let is_group = |group: &str| group.len() == 3 && is_digits(group);
    word.split_once([',', '.']).is_some_and(|(first, rest)| {
        matches!(first.parse(), Ok(1..1000_u32)) && rest.split([',', '.']).all(is_group)
    })
}

pub(super) fn is_formatted_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
        && !is_digits(word)
        && (is_float(word) || has_thousands(word))
}

/// Refuses a word whose symbols a spreadsheet or a data frame has lost.
pub(super) fn check_not_damaged(word: &str) -> Result<()> {
    let what = if is_formatted_number(word) {
        "turned into a number, which loses leading zeros and the digits of long words"
    } else if word.starts_with('#') && is_one_of(word, SPREADSHEET_ERRORS) {
        "took for a formula"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!(
        "{} looks like a word that a spreadsheet or a program {what}. Save the column as text. If \
         it is meant as it stands, put it in single quotes.",
        quote(word)
    )))
}
