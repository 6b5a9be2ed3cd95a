//! An account of a file of examples, by which a user can check that it was read as meant.

use super::samples::LabelKind;
use serde::Serialize;

/// What was read from a file of examples.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    /// What the labels were taken for.
    pub kind: LabelKind,
    /// The rows that have a word and a label.
    pub rows: usize,
    /// The symbols of the shortest word and of the longest.
    pub lengths: (usize, usize),
    /// Each label, with the number of rows that give it, or for traces of steps.
    pub counts: Vec<(String, usize)>,
    /// The first few rows.
    pub first_rows: Vec<SummaryRow>,
}

/// One row of a file, as it was read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SummaryRow {
    /// Its line, from 1.
    pub line: usize,
    /// The number of symbols in its word.
    pub length: usize,
    /// The first of those symbols.
    pub word: Vec<String>,
    /// Its label, or for a trace the output after each of those symbols.
    pub labels: Vec<String>,
}
