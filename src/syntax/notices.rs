//! Collects what a reader interpreted, so that the user hears of each kind of reading once.

use crate::error::quote;

/// A notice names this many cases; a file may have millions.
const MOST_CASES: usize = 8;

/// The cases of one explanation: at most [`MOST_CASES`], and each once.
struct Group {
    explanation: &'static str,
    cases: Vec<String>,
    has_more: bool,
}

/// Notices of the form "Read as an empty move: “eps”, “Λ”."
#[derive(Default)]
pub(crate) struct Notices {
    groups: Vec<Group>,
    sentences: Vec<String>,
}

impl Notices {
    /// Notes that a piece of the user's text was read as the explanation says.
    pub fn note(&mut self, explanation: &'static str, text: &str) {
        self.add_case(explanation, || quote(text));
    }

    /// The same for a case that is named by its line.
    #[cfg(feature = "full")]
    pub fn note_line(&mut self, explanation: &'static str, line: usize, text: &str) {
        self.add_case(explanation, || format!("{} on line {line}", quote(text)));
    }

    /// Adds a notice of its own.
    pub fn say(&mut self, sentence: String) {
        self.sentences.push(sentence);
    }

    /// Points out an `e` beside symbols such as 0 and 1, where it is likely a typed ε.
    pub fn note_lone_e(&mut self, symbols: &[String]) {
        let is_usual = |symbol: &&String| matches!(symbol.as_bytes(), [b'0'..=b'2' | b'a'..=b'c']);
        let mut others = symbols.iter().filter(|symbol| !is_usual(symbol));
        if symbols.len() >= 2
            && let Some(odd) = others.next()
            && others.next().is_none()
            && matches!(odd.as_str(), "e" | "E" | "€")
        {
            self.note("Read as a symbol (for the empty word, write ε or eps)", odd);
        }
    }

    fn add_case(&mut self, explanation: &'static str, describe: impl FnOnce() -> String) {
        let known = self.groups.iter().position(|group| group.explanation == explanation);
        let index = known.unwrap_or(self.groups.len());
        if known.is_none() {
            self.groups.push(Group { explanation, cases: Vec::new(), has_more: false });
        }
        let group = &mut self.groups[index];
        if group.has_more {
            return;
        }
        let case = describe();
        if group.cases.contains(&case) {
            return;
        }
        if group.cases.len() == MOST_CASES {
            group.has_more = true;
        } else {
            group.cases.push(case);
        }
    }

    /// The notices of their own, and then a sentence for each explanation.
    pub fn into_sentences(mut self) -> Vec<String> {
        for Group { explanation, cases, has_more } in self.groups {
            let ending = if has_more { " and more" } else { "" };
            self.sentences.push(format!("{explanation}: {}{ending}.", cases.join(", ")));
        }
        self.sentences
    }
}
