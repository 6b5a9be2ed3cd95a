//! Writes the diagram as a LaTeX document, for TikZ's `automata` library.

use super::Output;
use crate::Result;
use crate::State;
use crate::automaton::Figure;
use crate::diagram::labels::{arrow_label, state_label, visible};
use crate::diagram::{Diagram, Route};

/// Diagram units to the centimetre, chosen so that TikZ's states are about as large as ours.
const UNITS_PER_CM: f64 = 48.0;

/// How many degrees to each side of its direction a loop leaves and enters its state.
const LOOP_SPREAD: f64 = 25.0;

pub(super) fn write(figure: Figure, out: &mut Output) -> Result<()> {
    let diagram = Diagram::of(figure, crate::diagram::Names::Whole)?;
    out.line(format_args!(
        "\\documentclass[tikz,border=4pt]{{standalone}}\n\\usepackage[T1]{{fontenc}}\n\
         \\usetikzlibrary{{automata,arrows.meta,shapes.geometric}}\n\\begin{{document}}\n\
         \\begin{{tikzpicture}}[>={{Stealth}}, auto, semithick, initial text={{}}]"
    ))?;
    for (index, state) in State::zip(&diagram.states) {
        let mut options = "state".to_owned();
        if state.half_width > state.half_height {
            options += ", ellipse";
        }
        if let Some(arrow) = &state.start {
            let quarter_turns = (arrow.angle / 90.0).round().rem_euclid(4.0) as usize;
            let side = ["right", "below", "left", "above"][quarter_turns];
            options += &format!(", initial {side}");
        }
        if state.accepting {
            options += ", accepting";
        }
        if let Some(label) = &state.label {
            options += &format!(", label={{[font=\\small]below:{{{}}}}}", escaped(&visible(label)));
        }
        let (x, y) = (state.center.x / UNITS_PER_CM, -state.center.y / UNITS_PER_CM);
        out.line(format_args!(
            "  \\node[{options}] (s{index}) at ({x:.2}, {y:.2}) {{{}}};",
            name(&state_label(figure, index))
        ))?;
    }
    for (arrow, drawn) in figure.arrows().iter().zip(&diagram.arrows) {
        let (curve, node) = match drawn.route {
            Route::Loop { angle } => (
                format!(
                    "out={:.0}, in={:.0}, loop, looseness=7",
                    -angle + LOOP_SPREAD,
                    -angle - LOOP_SPREAD
                ),
                String::new(),
            ),
            Route::Arc { bend, label_at, label_on_left } => (
                format!("bend left={bend:.0}"),
                format!("[pos={label_at:.2}{}]", if label_on_left { "" } else { ", swap" }),
            ),
        };
        let label = escaped(&arrow_label(figure, arrow));
        out.line(format_args!(
            "  \\path[->] (s{}) edge[{curve}] node{node} {{{label}}} (s{});",
            arrow.from, arrow.to
        ))?;
    }
    out.line(format_args!("\\end{{tikzpicture}}\n\\end{{document}}"))
}

/// `q12` is set as a letter with a subscript, as in textbooks.
fn name(name: &str) -> String {
    match name.as_bytes() {
        [letter, digits @ ..]
            if letter.is_ascii_alphabetic()
                && !digits.is_empty()
                && digits.iter().all(u8::is_ascii_digit) =>
        {
            format!("${}_{{{}}}$", &name[..1], &name[1..])
        }
        _ => escaped(name),
    }
}

/// LaTeX's commands for α to ω, in the order of their code points. Omicron has none.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi \
                     - pi rho varsigma sigma tau upsilon varphi chi psi omega";

fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        // Braces keep these from forming ligatures such as -- and <<.
        '-' | '<' | '>' | '`' | '\'' => format!("{{{character}}}"),
        '–' => "--".to_owned(),
        '′' => "$'$".to_owned(),
        '␣' => "\\textvisiblespace{}".to_owned(),
        '∅' => "$\\emptyset$".to_owned(),
        'ο' => "o".to_owned(),
        'α'..='ω' => format!(
            "$\\{}$",
            GREEK.split(' ').nth(character as usize - 'α' as usize).unwrap_or_default()
        ),
        other => other.to_string(),
    };
    text.chars().map(escape).collect()
}
