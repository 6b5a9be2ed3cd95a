//! The labels that say whether a word is accepted.

use crate::format::cells::unquoted;
use crate::notation::is_one_of;
use hashbrown::HashMap;
use std::sync::LazyLock;

/// The words for "accepted" and for "rejected". Some are what spreadsheets in other languages
/// make of TRUE and FALSE.
const FAMILIES: [[&str; 2]; 9] = [
    ["yes y ja oui sí si sim", "no n nein non não"],
    ["true t", "false f"],
    [
        "wahr vrai verdadero verdadeiro vero waar sant sand prawda pravda истина",
        "falsch faux falso onwaar falskt falsk usann fałsz nepravda ложь",
    ],
    ["accept accepted accepts accepting acc", "reject rejected rejects rejecting rej"],
    ["valid", "invalid"],
    ["pass passed passes", "fail failed fails"],
    ["positive pos", "negative neg"],
    ["+", "- − –"],
    ["✓ ✔ ✔️ ✅ ☑", "✗ ✘ ❌ ✖ ×"],
];

/// The family of 1, 0 and −1, which comes after those of words.
const NUMBERS: usize = FAMILIES.len();
/// A longer label is not searched for a verdict, which saves copying long traces to lower case.
const LONGEST_LABEL: usize = 32;

#[derive(Clone, Copy)]
struct Verdict {
    /// An index into `FAMILIES`, or `NUMBERS`.
    family: usize,
    accepts: bool,
}

/// The verdict of each word in `FAMILIES`.
static VERDICTS: LazyLock<HashMap<&str, Verdict>> = LazyLock::new(|| {
    let mut verdicts = HashMap::new();
    for (family, [accepting, rejecting]) in FAMILIES.into_iter().enumerate() {
        for (words, accepts) in [(accepting, true), (rejecting, false)] {
            verdicts.extend(words.split(' ').map(|word| (word, Verdict { family, accepts })));
        }
    }
    verdicts
});

/// The number in `1`, `+1`, `0.0`, `−1` or `1,0`, if it is 1, 0 or −1.
pub(crate) fn number(label: &str) -> Option<i8> {
    let negative = label.strip_prefix(['-', '−']);
    let unsigned = negative.or(label.strip_prefix('+')).unwrap_or(label);
    let (whole, decimals) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, ""));
    match whole {
        _ if decimals.bytes().any(|digit| digit != b'0') => None,
        "0" => Some(0),
        "1" => Some(if negative.is_some() { -1 } else { 1 }),
        _ => None,
    }
}

/// Whether a word can stand before a verdict, as in "is not accepted" or "should be rejected".
pub(super) fn is_lead_in(word: &str) -> bool {
    is_one_of(word, "is not should must be")
}

/// A text without the comment at its end, as in "accept # the shortest".
pub(super) fn without_comment(text: &str) -> &str {
    let opens_comment = |&(space, _): &(usize, &str)| {
        text[space + 1..].starts_with('#') || text[space + 1..].starts_with("//")
    };
    text.match_indices(' ').find(opens_comment).map_or(text, |(space, _)| text[..space].trim_end())
}

fn look_up(label: &str) -> Option<Verdict> {
    if let Some(number) = number(label) {
        return Some(Verdict { family: NUMBERS, accepts: number == 1 });
    } else if let Some(&plain) = VERDICTS.get(label) {
        return Some(plain);
    }
    let label = without_comment(label);
    if label.len() > LONGEST_LABEL {
        return None;
    }
    let in_parentheses = label.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let bare = in_parentheses.unwrap_or(label).trim_end_matches(['.', ',', ';', '!']);
    let lowercase = unquoted(bare).to_lowercase();
    let mut word = lowercase.as_str();
    if in_parentheses.is_none()
        && let Some(number) = number(word)
    {
        return Some(Verdict { family: NUMBERS, accepts: number == 1 });
    }
    let mut is_negated = false;
    while let Some((lead_in, rest)) = word.split_once(' ').filter(|(first, _)| is_lead_in(first)) {
        is_negated ^= lead_in == "not";
        word = rest;
    }
    let verdict = *VERDICTS.get(word)?;
    Some(Verdict { accepts: verdict.accepts != is_negated, ..verdict })
}

/// Whether a label accepts its word, if it is a verdict.
pub(crate) fn of(label: &str) -> Option<bool> {
    look_up(label).map(|verdict| verdict.accepts)
}

/// Whether two labels are verdicts in the same words, as "yes" and "no" are.
pub(super) fn are_related(first: &str, second: &str) -> bool {
    look_up(first).zip(look_up(second)).is_some_and(|(first, second)| first.family == second.family)
}

/// Whether a label is a verdict that could not be a digit of a word.
pub(crate) fn is_spelt_out(label: &str) -> bool {
    number(label).is_none() && of(label).is_some()
}
