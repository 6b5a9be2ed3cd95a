//! What one cell of a transition table can hold: marks, a name or a set of names, and markup.

use crate::format::cells::unquoted;
use crate::format::loose_label::pieces;
use crate::notation::Notation;

const START_MARKS: &str =
    "--> -> –> —> => → ⟶ ⇒ ➔ ➜ ▶ ► > \\rightarrow \\to &rarr; &gt; (start) (initial)";
const ACCEPT_MARKS: &str = "* ∗ ⋆ <- ← \\ast (final) (accept) (accepting)";
const BOTH_MARKS: &str = "<-> ↔ \\leftrightarrow";

/// A state's name, apart from the marks before and after it.
#[derive(Default)]
pub(super) struct Marked<'t> {
    pub name: &'t str,
    pub is_start: bool,
    pub is_accepting: bool,
}

impl<'t> Marked<'t> {
    pub fn of(cell: &'t str) -> Marked<'t> {
        let mut marked = Marked { name: cell, ..Marked::default() };
        // A longer cell can only be a set of many names.
        let could_be_name = cell.len() as u64 <= crate::limits::NAME.most;
        let is_bare_end = |end: char| end.is_ascii_alphanumeric() || matches!(end, '{' | '}');
        while could_be_name
            && !(marked.name.starts_with(is_bare_end) && marked.name.ends_with(is_bare_end))
        {
            if marked.strip(BOTH_MARKS) {
                marked.is_start = true;
                marked.is_accepting = true;
            } else if marked.strip(START_MARKS) {
                marked.is_start = true;
            } else if marked.strip(ACCEPT_MARKS) {
                marked.is_accepting = true;
            } else if let Some(circled) = in_circle(marked.name) {
                marked.name = circled;
                marked.is_accepting = true;
            } else {
                break;
            }
        }
        marked
    }

    /// Takes one of the marks off either end of the name, and says whether there was one.
    fn strip(&mut self, marks: &str) -> bool {
        let without = |mark| match mark {
            // A final ">" closes a name such as <p,q>.
            ">" => self.name.strip_prefix(mark),
            _ => self.name.strip_prefix(mark).or(self.name.strip_suffix(mark)),
        };
        let stripped = marks.split(' ').find_map(without);
        self.name = stripped.unwrap_or(self.name).trim();
        stripped.is_some()
    }
}

/// The name in `(q1)`, which is how a circled state is typed. `(p, q)` is a name itself.
fn in_circle(name: &str) -> Option<&str> {
    let inside = name.strip_prefix('(')?.strip_suffix(')')?;
    (!inside.is_empty() && !inside.contains([',', ' '])).then_some(inside)
}

/// The names inside `{p, q}`, `[p, q]` or `p, q`. The empty set has none.
pub(super) fn members(cell: &str) -> Vec<&str> {
    let inside = |opening, closing| cell.strip_prefix(opening)?.strip_suffix(closing);
    let list = inside('{', '}').or(inside('[', ']')).unwrap_or(cell);
    let is_name =
        |name: &&str| !name.trim().is_empty() && Notation::of(name) != Some(Notation::EmptySet);
    pieces(list).into_iter().filter(is_name).collect()
}

/// One spelling for `{q, p}`, `[p,q]` and `p,q`, and likewise for `(p, q)` and `(p,q)`.
pub(super) fn set_name(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.to_owned();
    }
    let mut members = members(name);
    members.sort_unstable();
    members.join(",").replace(", ", ",")
}

/// A cell without the emphasis, code marks and dollars of Markdown and LaTeX.
pub(super) fn without_markup(cell: &str) -> String {
    if cell.len() < 2 {
        return cell.to_owned();
    }
    let escapes = [("\\*", "∗"), ("\\{", "{"), ("\\}", "}"), ("**", ""), ("`", ""), ("$", "")];
    let text = escapes.iter().fold(cell.to_owned(), |text, (from, to)| text.replace(from, to));
    unquoted(text.trim()).to_owned()
}
