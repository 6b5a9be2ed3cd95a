//! The text format: `start: s`, `accept: f`, `s -> f : a, b`.

use super::tokens::{Line, Token, written, written_label};
use super::{Output, Parsed};
use crate::automaton::{Emission, Figure, is_lambda};
use crate::error::{quote, quote_some};
use crate::{Builder, Error, Point, Result, Transducer};

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    States,
    Start,
    Accept,
    Alphabet,
    Output,
    Position,
}

fn keyword(word: &str) -> Option<Keyword> {
    Some(match word.to_ascii_lowercase().as_str() {
        "states" => Keyword::States,
        "start" | "initial" => Keyword::Start,
        "accept" | "accepting" | "final" => Keyword::Accept,
        "alphabet" => Keyword::Alphabet,
        "output" => Keyword::Output,
        "position" => Keyword::Position,
        _ => return None,
    })
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split(['\n', '\r']).scan(0, |offset, line| {
        let start = std::mem::replace(offset, *offset + line.len() + 1);
        Some(Line::new(text, start..start + line.len()))
    })
}

/// Whether some line begins like a line of this format, so that the text is no expression.
pub(super) fn recognizes(text: &str) -> bool {
    lines(text).any(|mut line| match (line.next(), line.next()) {
        (Ok(Some(Token::Bare(word))), Ok(Some(Token::Sign(':')))) => keyword(word).is_some(),
        (Ok(Some(_)), Ok(Some(Token::Arrow))) => true,
        (Ok(Some(_)), Ok(Some(_))) => line.next() == Ok(Some(Token::Arrow)),
        _ => false,
    })
}

pub(super) fn read(text: &str) -> Result<Parsed> {
    let mut reader = Reader::default();
    for mut line in lines(text) {
        reader.read_line(&mut line).map_err(|error| line.place(error))?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    builder: Builder,
    emissions: Vec<Emission>,
    state_outputs: hashbrown::HashMap<u32, String>,
    /// The states of `start:` and `accept:`, where a misspelt name would pass unnoticed.
    marked: Vec<u32>,
    /// The states that a move or `states:` vouches for.
    known: fixedbitset::FixedBitSet,
}

impl Reader {
    fn read_line(&mut self, line: &mut Line) -> Result<()> {
        let Some(first) = line.next()? else { return Ok(()) };
        let from = line.as_name(Some(first), "a state or a keyword")?;
        let unknown_keyword = || {
            format!("{} is not a keyword. Use start:, accept:, alphabet: or states:.", quote(&from))
        };
        match line.next()? {
            Some(Token::Sign(':')) => self.read_list(keyword(&from).ok_or_else(|| line.error(unknown_keyword()))?, line),
            Some(Token::Arrow) => self.read_moves(&from, line),
            _ => Err(line.error("Expected an arrow or a colon here. A move reads “p -> q : a”, and a list “start: p”.")),
        }
    }

    fn known_state(&mut self, name: &str) -> Result<u32> {
        let state = self.builder.state(name)?;
        self.known.grow_and_insert(state as usize);
        Ok(state)
    }

    fn read_moves(&mut self, from: &str, line: &mut Line) -> Result<()> {
        let from = self.known_state(from)?;
        let to = self.known_state(&line.name("the state that the move enters")?)?;
        if !line.eat(&[':']) {
            return Err(
                line.error("Expected a colon and the move's symbols here, as in “p -> q : a”.")
            );
        }
        loop {
            let symbol = line.symbol()?;
            self.builder.add_move(from, symbol.as_deref(), to)?;
            if line.eat(&['/']) {
                let output = line.name("the move's output")?.into_owned();
                self.emissions.push(Emission {
                    from,
                    input: symbol.unwrap_or_default().into_owned(),
                    output,
                });
            }
            if !line.more_symbols()? {
                return Ok(());
            }
        }
    }

    fn read_list(&mut self, keyword: Keyword, line: &mut Line) -> Result<()> {
        let braced = line.eat(&['{']);
        while !(line.at_end() || (braced && line.eat(&['}']))) {
            match line.next()? {
                Some(Token::Bare("∅")) if keyword == Keyword::Accept => {}
                Some(Token::Bare(word)) if keyword == Keyword::Alphabet && is_lambda(word) => {}
                token => self.read_item(keyword, &line.as_name(token, "a name")?, line)?,
            }
            line.eat(&[',', ';']);
        }
        line.eat(&[';']);
        if line.at_end() { Ok(()) } else { Err(line.error("Expected the end of the line here.")) }
    }

    fn read_item(&mut self, keyword: Keyword, name: &str, line: &mut Line) -> Result<()> {
        if keyword == Keyword::Alphabet {
            return self.builder.add_symbol(name);
        }
        let state = self.builder.state(name)?;
        match keyword {
            Keyword::Start => self.builder.set_start(state),
            Keyword::Accept => self.builder.set_accepting(state),
            Keyword::Position => {
                self.builder.place(state, Point { x: coordinate(line)?, y: coordinate(line)? })
            }
            Keyword::Output if line.eat(&['/']) => {
                let output = line.name("the state's output")?.into_owned();
                if self
                    .state_outputs
                    .insert(state, output.clone())
                    .is_some_and(|earlier| earlier != output)
                {
                    return Err(
                        line.error(format!("State {} already has another output.", quote(name)))
                    );
                }
            }
            Keyword::Output => {
                return Err(
                    line.error("Expected “/” and the state's output here, as in “output: p/0”.")
                );
            }
            Keyword::States | Keyword::Alphabet => self.known.grow_and_insert(state as usize),
        }
        self.marked.push(state);
        Ok(())
    }

    fn finish(mut self) -> Result<Parsed> {
        self.marked.sort_unstable();
        self.marked.dedup();
        let lone: Vec<_> = self
            .marked
            .iter()
            .filter(|&&state| !self.known[state as usize])
            .map(|&state| self.builder.name(state))
            .collect();
        if !lone.is_empty() && !self.known.is_clear() {
            let notice = format!(
                "No move enters or leaves {}. Check the spelling, or list it under “states:”.",
                quote_some(&lone)
            );
            self.builder.notice(notice);
        }
        let graph = self.builder.build();
        match (self.emissions.is_empty(), self.state_outputs.is_empty()) {
            (true, true) => Ok(Parsed::Acceptor(graph)),
            _ if graph.nfa.accepting.contains(&true) => Err(Error::invalid(
                "A Mealy or Moore machine has outputs in place of accepting states, and this has both. A symbol with “/” in it needs double quotes.",
            )),
            (false, true) => Transducer::mealy(graph, self.emissions).map(Parsed::Transducer),
            (true, false) => {
                let output = |(state, name): (u32, &String)| {
                    self.state_outputs.remove(&state).ok_or_else(|| {
                        Error::invalid(format!("State {} has no output.", quote(name)))
                    })
                };
                let outputs = (0..).zip(&graph.names).map(output).collect::<Result<_>>()?;
                Transducer::moore(graph, outputs).map(Parsed::Transducer)
            }
            (false, false) => Err(Error::invalid(
                "Outputs belong on the states (Moore) or on the moves (Mealy), not on both.",
            )),
        }
    }
}

fn coordinate(line: &mut Line) -> Result<f64> {
    // Reading decimals takes a tenth of the page's first download.
    if cfg!(not(feature = "full")) {
        return Err(super::left_out());
    }
    let number = line.name("a coordinate")?.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| line.error("Expected a number here, as in “position: p 120 80”."))
}

pub(super) fn write(figure: Figure, out: &mut Output) -> Result<()> {
    let graph = figure.graph;
    let name = |state: u32| match graph.names[state as usize].as_str() {
        "∅" => "\"∅\"".into(),
        name => written(name),
    };
    let mut list = |keyword: &str, items: Vec<std::borrow::Cow<str>>| {
        if items.is_empty() {
            Ok(())
        } else {
            out.line(format_args!("{keyword}: {}", items.join(", ")))
        }
    };
    list("states", graph.nfa.states().map(name).collect())?;
    if !graph.unused_symbols().is_empty() {
        list("alphabet", graph.alphabet.symbols().iter().map(|symbol| written(symbol)).collect())?;
    }
    list("start", graph.nfa.start.iter().copied().map(name).collect())?;
    list(
        "accept",
        graph.nfa.states().filter(|&state| graph.is_accepting(state)).map(name).collect(),
    )?;
    let with_output =
        |state| Some(format!("{}/{}", name(state), written(figure.state_output(state)?)).into());
    list("output", graph.nfa.states().filter_map(with_output).collect())?;
    for arrow in figure.arrows() {
        out.line(format_args!(
            "{} -> {} : {}",
            name(arrow.from),
            name(arrow.to),
            written_label(figure, &arrow)
        ))?;
    }
    for (state, point) in (0..).zip(&graph.positions) {
        if let Some(Point { x, y }) = point {
            out.line(format_args!("position: {} {x} {y}", name(state)))?;
        }
    }
    Ok(())
}
