//! Making a counterexample shorter.

use crate::Symbol;

/// Cuts out ever smaller pieces for as long as the rest still fails, within so many steps.
/// `failing_length` gives the length of a word's shortest misjudged prefix.
pub(super) fn shortened(
    mut word: Vec<Symbol>,
    mut steps_left: usize,
    failing_length: &mut dyn FnMut(&[Symbol]) -> Option<usize>,
) -> Vec<Symbol> {
    let mut piece = word.len() / 2;
    while piece > 0 {
        let mut start = 0;
        while start + piece <= word.len() {
            let Some(left) = steps_left.checked_sub(word.len()) else { return word };
            steps_left = left;
            let shorter = [&word[..start], &word[start + piece..]].concat();
            match failing_length(&shorter) {
                Some(length) => word = shorter[..length].to_vec(),
                None => start += piece,
            }
        }
        piece = if piece > 4 { piece / 2 } else { piece - 1 };
    }
    word
}
