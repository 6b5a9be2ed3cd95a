//! What counts as a misjudged word, and making one shorter.

use super::{BUDGET, Cursor, Network, step_cost};
use crate::automaton::Walk;

/// y must be this far on the wrong side, so that any other implementation finds it there too.
const MARGIN: f64 = 1e-9;

pub(super) fn misjudges(output: f64, accepted: bool) -> bool {
    if accepted { output < 0.5 - MARGIN } else { output > 0.5 + MARGIN }
}

/// The length of the shortest misjudged prefix.
fn failing_length(network: &Network, word: &[u32]) -> Option<usize> {
    let (mut cursor, mut walk) = (Cursor::new(network), Walk::new(&network.automaton().nfa));
    let fails = |&symbol: &u32| {
        cursor.read(&[symbol]);
        walk.step(symbol);
        misjudges(cursor.output(), walk.accepts())
    };
    word.iter().position(fails).map(|index| index + 1)
}

/// Cuts out ever smaller pieces for as long as the rest still fails.
pub(super) fn shortened(network: &Network, mut word: Vec<u32>) -> Vec<u32> {
    let mut steps_left = BUDGET / 8 / step_cost(network);
    let mut piece = word.len() / 2;
    while piece > 0 {
        let mut start = 0;
        while start + piece <= word.len() {
            let Some(left) = steps_left.checked_sub(word.len()) else { return word };
            steps_left = left;
            let shorter = [&word[..start], &word[start + piece..]].concat();
            match failing_length(network, &shorter) {
                Some(length) => word = shorter[..length].to_vec(),
                None => start += piece,
            }
        }
        piece = if piece > 4 { piece / 2 } else { piece - 1 };
    }
    word
}
