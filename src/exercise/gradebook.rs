//! A class's marks as CSV.

use super::Mark;
use crate::Result;
use crate::format::Output;
use crate::format::spreadsheet::{cell, name_cell};

/// One row of a class's marks.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub struct MarkedAnswer {
    /// Whose answer it is.
    pub name: String,
    /// Where it came from.
    #[serde(default)]
    pub file: String,
    /// What it got.
    pub mark: Mark,
}

/// A row for each answer, which a spreadsheet opens with every name and word as it was.
pub fn marks_csv(answers: &[MarkedAnswer]) -> Result<String> {
    // Without the byte order mark, Excel would garble every name that is not in ASCII.
    let mut out = Output("\u{FEFF}".to_owned());
    out.line(format_args!("name,file,verdict,counterexample,states,feedback,notices"))?;
    for MarkedAnswer { name, file, mark } in answers {
        // The quotation marks keep 0011 from becoming 11, and make the empty word visible.
        let counterexample = mark.counterexample.as_ref().map(|word| format!("“{word}”"));
        let row = [
            name_cell(name),
            name_cell(file),
            mark.verdict.name().to_owned(),
            cell(&counterexample.unwrap_or_default()),
            mark.states.map(|states| states.to_string()).unwrap_or_default(),
            cell(&mark.feedback),
            cell(&mark.notices.join(" ")),
        ];
        out.line(format_args!("{}", row.join(",")))?;
    }
    Ok(out.0)
}
