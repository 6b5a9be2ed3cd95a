//! The format of the Abbadingo and StaMinA competitions: `count alphabet-size`, and then
//! `label length symbols…` on each line.

use super::{Row, Rows, error_at};
use crate::Result;

fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let fields = (1..)
        .zip(text.lines())
        .map(|(number, line)| (number, line.split_whitespace().collect::<Vec<_>>()));
    fields.filter(|(_, fields)| fields.first().is_some_and(|first| !first.starts_with('#')))
}

fn header(fields: &[&str]) -> Option<usize> {
    let [count, symbols] = fields else { return None };
    symbols.parse::<usize>().ok().and(count.parse().ok())
}

fn states_its_length(fields: &[&str]) -> bool {
    fields.get(1).and_then(|length| length.parse::<usize>().ok()) == fields.len().checked_sub(2)
        && fields.len() >= 2
}

/// Typed lines such as `10 1` look like the header, so the lines after it decide.
pub(super) fn recognizes(text: &str) -> bool {
    let mut lines = lines(text).map(|(_, fields)| fields);
    lines.next().is_some_and(|first| header(&first).is_some()) && {
        let long: Vec<_> = lines.filter(|fields| fields.len() > 2).take(20).collect();
        2 * long.iter().filter(|fields| states_its_length(fields)).count() > long.len()
    }
}

pub(super) fn read(text: &str) -> Result<Rows> {
    let mut lines = lines(text);
    let announced = lines.next().and_then(|(_, fields)| header(&fields)).unwrap_or(0);
    let mut rows = Rows { spaced: true, whole_word_labels: true, ..Rows::default() };
    for (line, fields) in lines {
        if !states_its_length(&fields) {
            let found = fields.len().saturating_sub(2);
            return Err(error_at(
                line,
                format!(
                    "A line holds a label, a length and that many symbols. This one has {found} symbols after another length."
                ),
            ));
        }
        let label = if matches!(fields[0], "-1" | "−1") { "?" } else { fields[0] };
        rows.rows.push(Row { line, word: fields[2..].join(" "), label: label.to_owned() });
    }
    if rows.rows.len() != announced {
        rows.notices.push(format!(
            "The first line announces {announced} words, but the file has {}.",
            rows.rows.len()
        ));
    }
    Ok(rows)
}
