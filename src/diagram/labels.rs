//! The texts on a diagram, and the room that they take.

use super::Point;
use crate::State;
use crate::automaton::{Arrow, Figure};
use hashbrown::HashMap;

/// The font size of all labels. The page draws them in a monospaced font, so widths are known.
pub const FONT_SIZE: f64 = 17.0;
/// The radius of a state, which holds a name of three characters.
pub(super) const RADIUS: f64 = 23.0;
/// A text stays this far inside a circle, clear of an accepting state's second ring.
const CIRCLE_PADDING: f64 = 6.0;
/// An ellipse narrows towards its ends, so it is wider than its text by a factor and a padding.
const ELLIPSE_STRETCH: f64 = 1.1;
const ELLIPSE_PADDING: f64 = 9.0;

/// Sizes of characters in em, rounded up, as the font is the browser's choice.
const CHARACTER_WIDTH: f64 = 0.61;
const WIDE_CHARACTER_WIDTH: f64 = 1.1;
const HALF_LINE_HEIGHT: f64 = 0.55;
/// The CJK blocks begin here, and emoji come later.
const FIRST_WIDE_CHARACTER: char = '\u{2E80}';

/// The characters of a text that is cut short. One long text widens every cell of the layout.
const LONGEST_SHOWN: usize = 18;
/// No name is cut to less, which leaves room for a character and `…#1`.
const SHORTEST_SHOWN: usize = 4;
/// From this many consecutive characters on, a label shows a range.
const SHORTEST_RANGE: usize = 4;

/// A name or symbol with its blanks made visible.
pub(crate) fn visible(text: &str) -> String {
    let text = text.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t");
    if text.trim().is_empty() { text.replace(' ', "␣") } else { text }
}

/// A text with the output after a slash, if there is one.
fn with_output(text: String, output: Option<&str>) -> String {
    match output {
        Some(output) => format!("{text}/{}", visible(output)),
        None => text,
    }
}

pub(crate) fn state_label(figure: Figure, state: State) -> String {
    with_output(visible(&figure.graph.names[state]), figure.state_output(state))
}

/// Whether both are single ASCII letters or digits, and the second comes right after the first.
fn are_consecutive(first: &str, second: &str) -> bool {
    match (first.as_bytes(), second.as_bytes()) {
        (&[a], &[b]) => a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a + 1 == b,
        _ => false,
    }
}

/// The symbols of all moves of an arrow, as in `a,b` or `0–9,x`.
pub(crate) fn arrow_label(figure: Figure, arrow: &Arrow) -> String {
    let text = |&index: &usize| {
        let symbol = match figure.symbol(index) {
            None => figure.graph.empty_sign().to_owned(),
            Some(symbol) if symbol.contains(',') && arrow.moves.len() > 1 => {
                format!("‘{}’", visible(symbol))
            }
            Some(symbol) => visible(symbol),
        };
        with_output(symbol, figure.move_output(index))
    };
    let texts: Vec<String> = arrow.moves.iter().map(text).collect();
    let run = |run: &[String]| {
        if run.len() >= SHORTEST_RANGE {
            format!("{}–{}", run[0], run[run.len() - 1])
        } else {
            run.join(",")
        }
    };
    texts.chunk_by(|a, b| are_consecutive(a, b)).map(run).collect::<Vec<_>>().join(",")
}

/// Whether long names and labels are cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Names {
    Short,
    Whole,
}

/// What is written in each state and on each arrow.
#[derive(PartialEq)]
pub(super) struct Texts {
    pub states: Vec<String>,
    pub arrows: Vec<String>,
}

impl Texts {
    pub fn of(figure: Figure, arrows: &[Arrow], names: Names) -> Texts {
        let longest = if names == Names::Whole { usize::MAX } else { LONGEST_SHOWN };
        let states: Vec<String> =
            figure.graph.nfa.states().map(|state| state_label(figure, state)).collect();
        let label = |arrow| abridged(&arrow_label(figure, arrow), longest);
        Texts { states: short_names(&states, longest), arrows: arrows.iter().map(label).collect() }
    }
}

/// A text of at most `length` characters, without its middle if it had more. `length` is not 0.
fn abridged(text: &str, length: usize) -> String {
    let count = text.chars().count();
    if count <= length {
        return text.to_owned();
    }
    let tail = text.chars().skip(count - length / 2);
    text.chars().take((length - 1) / 2).chain(['…']).chain(tail).collect()
}

/// Names of about `length` characters at most, which still differ from each other.
pub(crate) fn short_names(names: &[String], length: usize) -> Vec<String> {
    let length = length.max(SHORTEST_SHOWN);
    let mut short: Vec<String> = names.iter().map(|name| abridged(name, length)).collect();
    let mut uses: HashMap<String, u32> = HashMap::new();
    for name in &short {
        *uses.entry_ref(name).or_default() += 1;
    }
    for (state, (short, name)) in short.iter_mut().zip(names).enumerate() {
        if short != name && uses[short.as_str()] > 1 {
            let number = format!("…#{}", state + 1);
            let kept = length.saturating_sub(number.chars().count()).max(1);
            *short = name.chars().take(kept).chain(number.chars()).collect();
        }
    }
    short
}

/// Half the width and height of a text.
pub(super) fn half_size(text: &str) -> Point {
    let width = |character: char| {
        if character >= FIRST_WIDE_CHARACTER { WIDE_CHARACTER_WIDTH } else { CHARACTER_WIDTH }
    };
    let ems: f64 = text.chars().map(width).sum();
    Point { x: ems * FONT_SIZE / 2.0, y: FONT_SIZE * HALF_LINE_HEIGHT }
}

/// Half the width of a state with this text. Long names stretch the circle to an ellipse.
pub(super) fn half_width(text: &str) -> f64 {
    let half_text = half_size(text).x;
    if half_text <= RADIUS - CIRCLE_PADDING {
        RADIUS
    } else {
        half_text * ELLIPSE_STRETCH + ELLIPSE_PADDING
    }
}
