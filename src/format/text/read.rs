//! Reads the text format.

use super::KEYWORDS;
use crate::State;
use crate::automaton::{Comment, Keyword, Statement};
use crate::error::{quote, quote_some};
use crate::format::{Draft, Parsed};
use crate::syntax::label::{Words, items};
use crate::syntax::tokens::{Line, Token};
use crate::{Point, Result, limits};

fn keyword(word: &str) -> Option<Keyword> {
    let found = KEYWORDS.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(word));
    found.map(|&(_, keyword)| keyword)
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split(['\n', '\r']).scan(0, |offset, line| {
        let start = std::mem::replace(offset, *offset + line.len() + 1);
        Some(Line::new(text, start..start + line.len()))
    })
}

/// Whether a line begins as only this format's lines do: `start:`, or `p -> q :`.
pub(in crate::format) fn is_statement(line: &str) -> bool {
    if !line.contains(':') {
        return false;
    }
    let mut line = Line::new(line, 0..line.len());
    match (line.next(), line.next()) {
        (Ok(Some(Token::Bare(word))), Ok(Some(Token::Sign(':')))) => keyword(word).is_some(),
        (Ok(Some(Token::Bare(_) | Token::Quoted(_))), Ok(Some(Token::Arrow))) => {
            line.next().is_ok() && line.eat(&[':'])
        }
        _ => false,
    }
}

/// Whether a line has an arrow where a move, or an attempt at one, would have it.
#[cfg(feature = "full")]
pub(in crate::format) fn has_arrow(line: &str) -> bool {
    let mut line = Line::new(line, 0..line.len());
    let mut next = || line.next().ok().flatten();
    next().is_some() && (next() == Some(Token::Arrow) || next() == Some(Token::Arrow))
}

pub(in crate::format) fn read(text: &str, start: Option<&str>) -> Result<Parsed> {
    let mut reader = Reader::default();
    for mut line in lines(text) {
        reader.read_line(&mut line).map_err(|error| line.place(error))?;
    }
    reader.note_lone_states();
    reader.draft.finish(start)
}

#[derive(Default)]
struct Reader {
    draft: Draft,
    /// The states of `start:` and `accept:`, where a misspelt name would pass unnoticed.
    marked: fixedbitset::FixedBitSet,
    /// The states that a move or `states:` vouches for.
    known: fixedbitset::FixedBitSet,
    /// The first comment that waits for the statement below it, once there has been a statement.
    waiting_comments: Option<usize>,
}

impl Reader {
    fn read_line(&mut self, line: &mut Line) -> Result<()> {
        let statement = self.read_statement(line)?;
        let comments = &mut self.draft.comments;
        let about = match (statement, self.waiting_comments) {
            (Some(statement), _) => statement,
            (None, None) => Statement::Top,
            (None, Some(_)) => Statement::End,
        };
        if let Some(text) = line.comment() {
            comments.push(Comment { about, text: text.to_owned(), is_beside: statement.is_some() });
            limits::LINES.check(comments.len())?;
        }
        // The comments since the last statement turn out to be about this one.
        if statement.is_some() {
            let first = self.waiting_comments.replace(comments.len()).unwrap_or(comments.len());
            for comment in &mut comments[first..] {
                comment.about = about;
            }
        }
        Ok(())
    }

    fn read_statement(&mut self, line: &mut Line) -> Result<Option<Statement>> {
        let Some(first) = line.next()? else { return Ok(None) };
        let name = line.as_name(Some(first), "a state or a keyword")?;
        match line.next()? {
            Some(Token::Arrow) => self.read_moves(&name, line).map(Some),
            Some(Token::Sign(':')) => {
                let Some(keyword) = keyword(&name) else {
                    return Err(line.error(format!(
                        "{} is not a keyword. Use start:, accept:, alphabet: or states:.",
                        quote(&name)
                    )));
                };
                self.read_list(keyword, line)?;
                Ok(Some(Statement::List(keyword)))
            }
            _ => Err(line.error(
                "Expected an arrow or a colon here. A transition reads “p -> q : a”, and a list \
                 “start: p”.",
            )),
        }
    }

    fn known_state(&mut self, name: &str) -> Result<State> {
        let state = self.draft.builder.state(name)?;
        self.known.grow_and_insert(state.index());
        Ok(state)
    }

    fn read_moves(&mut self, from: &str, line: &mut Line) -> Result<Statement> {
        let from = self.known_state(from)?;
        let to = self.known_state(&line.name("the state that the transition enters")?)?;
        if !line.eat(&[':']) {
            let message = "Expected a colon and the transition's symbols here, as in “p -> q : a”.";
            return Err(line.error(message));
        }
        let items = items(line.label()?, Words::AreSymbols, &mut self.draft.notices)?;
        self.draft.add_moves(from, &items, to)?;
        Ok(Statement::Arrow { from, to })
    }

    fn read_list(&mut self, keyword: Keyword, line: &mut Line) -> Result<()> {
        let braced = line.eat(&['{']);
        while !(line.at_end() || (braced && line.eat(&['}']))) {
            if keyword == Keyword::Alphabet {
                self.draft.add_listed_symbols(line.symbol()?)?;
            } else {
                match line.next()? {
                    Some(Token::Bare("∅")) if keyword == Keyword::Accept => {}
                    token => self.read_item(keyword, &line.as_name(token, "a name")?, line)?,
                }
            }
            line.eat(&[',', ';']);
        }
        line.eat(&[';']);
        if line.at_end() { Ok(()) } else { Err(line.error("Expected the end of the line here.")) }
    }

    fn read_item(&mut self, keyword: Keyword, name: &str, line: &mut Line) -> Result<()> {
        let builder = &mut self.draft.builder;
        let state = builder.state(name)?;
        self.marked.grow_and_insert(state.index());
        match keyword {
            Keyword::Start => builder.set_start(state),
            Keyword::Accept => builder.set_accepting(state),
            Keyword::Position => {
                builder.place(state, Point { x: coordinate(line)?, y: coordinate(line)? })
            }
            Keyword::Label => {
                builder.set_label(state, &line.name("the label, as in label: p \"even\",")?)
            }
            Keyword::Output if line.eat(&['/']) => {
                self.draft.set_state_output(state, &line.name("the state's output")?)
            }
            Keyword::Output => {
                Err(line.error("Expected “/” and the state's output here, as in “output: p/0”."))
            }
            Keyword::States | Keyword::Alphabet => self.known_state(name).map(drop),
        }
    }

    fn note_lone_states(&mut self) {
        let lone = self.marked.ones().filter(|&state| !self.known[state]);
        let names: Vec<&str> =
            lone.map(|state| self.draft.builder.name(State::new(state))).collect();
        if !names.is_empty() && !self.known.is_clear() {
            self.draft.notices.say(format!(
                "No transition enters or leaves {}. Check the spelling, or list it under \
                 “states:”.",
                quote_some(&names)
            ));
        }
    }
}

fn coordinate(line: &mut Line) -> Result<f64> {
    let number = line.name("a coordinate")?.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| line.error("Expected a number here, as in “position: p 120 80”."))
}
