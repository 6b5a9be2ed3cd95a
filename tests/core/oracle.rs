//! Slow, plain versions of an NFA and its network that share no code with the crate.

use neuromata::{Automaton, Error, Sigmoid, State, Symbol, gallery};
use oorandom::Rand32;
use std::collections::BTreeSet;

pub fn below(random: &mut Rand32, bound: usize) -> usize {
    random.rand_range(0..bound as u32) as usize
}

pub fn random_word(random: &mut Rand32, symbols: usize, length: usize) -> Vec<Symbol> {
    (0..length).map(|_| Symbol::new(below(random, symbols))).collect()
}

pub fn symbols(numbers: &[u32]) -> Vec<Symbol> {
    numbers.iter().copied().map(Symbol).collect()
}

/// All words up to a length, shortest first.
pub fn all_words(symbols: usize, longest: usize) -> Vec<Vec<Symbol>> {
    let mut words = vec![vec![]];
    let mut next = 0;
    while next < words.len() && words[next].len() < longest {
        let prefix = words[next].clone();
        words.extend(Symbol::all(symbols).map(|symbol| [&prefix[..], &[symbol]].concat()));
        next += 1;
    }
    words
}

/// The accepted words up to a length, with their symbols run together.
pub fn language(automaton: &Automaton, longest: usize) -> Vec<String> {
    let words = all_words(automaton.alphabet().symbols().len(), longest);
    let accepted = words.iter().filter(|word| automaton.accepts(word).unwrap());
    accepted.map(|word| automaton.alphabet().names(word).concat()).collect()
}

pub fn parse(text: &str) -> Automaton {
    Automaton::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn regex(pattern: &str) -> Automaton {
    Automaton::from_regex(pattern, None).unwrap_or_else(|error| panic!("{error}\n{pattern}"))
}

pub fn example(id: &str) -> Automaton {
    let source = gallery::automata().into_iter().find(|example| example.id == id).unwrap().source;
    neuromata::Parsed::from_source(&source, None).unwrap().acceptor().unwrap()
}

#[track_caller]
pub fn assert_error<T>(result: Result<T, Error>, words: &str, place: Option<(usize, usize)>) {
    let error = result.err().unwrap_or_else(|| panic!("no error, but expected one with “{words}”"));
    assert!(error.message().contains(words), "“{error}” lacks “{words}”");
    if place.is_some() {
        assert_eq!(error.place().map(|place| (place.line, place.column)), place, "{error}");
    }
}

/// Checks that some notice has these words, or for "" that there is no notice.
#[track_caller]
pub fn assert_notice(notices: &[String], words: &str, input: &str) {
    let holds =
        if words.is_empty() { notices.is_empty() } else { notices.concat().contains(words) };
    assert!(holds, "expected “{words}”, but got {notices:?} for\n{input}");
}

/// Each move as "from symbol to", in the order of the text.
pub fn moves(automaton: &Automaton) -> Vec<String> {
    let name = |state: State| &automaton.states()[state];
    let text = |m: &neuromata::Move| {
        format!("{} {} {}", name(m.from), automaton.symbol(m).unwrap_or("λ"), name(m.to))
    };
    let mut moves: Vec<String> = automaton.moves().iter().map(text).collect();
    moves.sort();
    moves
}

#[derive(Clone, Debug)]
pub struct PlainNfa {
    pub states: usize,
    pub symbols: usize,
    pub start: BTreeSet<usize>,
    pub accepting: BTreeSet<usize>,
    pub moves: BTreeSet<(usize, Option<Symbol>, usize)>,
}

impl PlainNfa {
    pub fn random(
        random: &mut Rand32,
        states: usize,
        symbols: usize,
        with_empty_moves: bool,
    ) -> PlainNfa {
        let count = 1 + below(random, 2 * states * symbols);
        let mut random_move = || {
            let symbol = (!with_empty_moves || below(random, 8) > 0)
                .then(|| Symbol::new(below(random, symbols)));
            (below(random, states), symbol, below(random, states))
        };
        let moves = (0..count).map(|_| random_move()).collect();
        let start = (0..1 + below(random, 2)).map(|_| below(random, states)).collect();
        PlainNfa {
            states,
            symbols,
            start,
            accepting: (0..states).filter(|_| below(random, 3) == 0).collect(),
            moves,
        }
    }

    pub fn random_dfa(random: &mut Rand32, states: usize, symbols: usize) -> PlainNfa {
        let moves = (0..states * symbols)
            .map(|cell| (cell / symbols, Some(Symbol::new(cell % symbols)), below(random, states)))
            .collect();
        PlainNfa {
            states,
            symbols,
            start: [0].into(),
            accepting: (0..states).filter(|_| below(random, 2) == 0).collect(),
            moves,
        }
    }

    /// A copy of the moves of an automaton, to be run by the code here.
    pub fn of(automaton: &Automaton) -> PlainNfa {
        let states = automaton.states().len();
        PlainNfa {
            states,
            symbols: automaton.alphabet().symbols().len(),
            start: (0..states).filter(|&state| automaton.is_start(State::new(state))).collect(),
            accepting: (0..states)
                .filter(|&state| automaton.is_accepting(State::new(state)))
                .collect(),
            moves: automaton
                .moves()
                .iter()
                .map(|m| (m.from.index(), automaton.symbol(m).map(|_| m.symbol), m.to.index()))
                .collect(),
        }
    }

    pub fn automaton(&self) -> Automaton {
        let mut builder = neuromata::Builder::default();
        let letter = |symbol: Symbol| char::from(b'a' + symbol.0 as u8).to_string();
        (0..self.states).for_each(|state| {
            assert_eq!(builder.state(&format!("s{state}")), Ok(State::new(state)))
        });
        Symbol::all(self.symbols).for_each(|symbol| builder.add_symbol(&letter(symbol)).unwrap());
        self.start.iter().for_each(|&state| builder.set_start(State::new(state)).unwrap());
        self.accepting.iter().for_each(|&state| builder.set_accepting(State::new(state)).unwrap());
        for &(from, symbol, to) in &self.moves {
            builder
                .add_move(State::new(from), symbol.map(letter).as_deref(), State::new(to))
                .unwrap();
        }
        builder.build()
    }

    fn targets(&self, set: &BTreeSet<usize>, symbol: Option<Symbol>) -> BTreeSet<usize> {
        self.moves.iter().filter(|m| m.1 == symbol && set.contains(&m.0)).map(|m| m.2).collect()
    }

    fn closure(&self, mut set: BTreeSet<usize>) -> BTreeSet<usize> {
        loop {
            let more = self.targets(&set, None);
            if more.is_subset(&set) {
                return set;
            }
            set.extend(more);
        }
    }

    /// The active states before the word and after each symbol.
    pub fn sets(&self, word: &[Symbol]) -> Vec<BTreeSet<usize>> {
        let mut sets = vec![self.closure(self.start.clone())];
        word.iter().for_each(|&symbol| {
            sets.push(self.closure(self.targets(sets.last().unwrap(), Some(symbol))))
        });
        sets
    }

    pub fn verdicts(&self, word: &[Symbol]) -> Vec<bool> {
        self.sets(word).iter().map(|set| !set.is_disjoint(&self.accepting)).collect()
    }

    pub fn accepts(&self, word: &[Symbol]) -> bool {
        self.verdicts(word)[word.len()]
    }

    /// y at each step by the paper's equations 1 and 2, for an NFA without empty moves.
    pub fn network_outputs(&self, gain: f64, sigmoid: Sigmoid, word: &[Symbol]) -> Vec<f64> {
        let g = |z: f64| match sigmoid {
            Sigmoid::Logistic => 1.0 / (1.0 + (-z).exp()),
            Sigmoid::Arctan => 0.5 + z.atan() / std::f64::consts::PI,
            Sigmoid::Softsign => 0.5 + z / (2.0 * (1.0 + z.abs())),
            Sigmoid::Gaussian => 0.5 * (1.0 + libm::erf(z / 2f64.sqrt())),
        };
        let mut x: Vec<f64> =
            (0..self.states).map(|state| f64::from(self.start.contains(&state))).collect();
        let mut outputs =
            vec![g(self.accepting.iter().map(|&state| gain * x[state]).sum::<f64>() - gain / 2.0)];
        for &symbol in word {
            let (mut net, mut feeds_output) =
                (vec![-gain / 2.0; self.states], vec![0.0; self.states]);
            for &(from, _, to) in self.moves.iter().filter(|m| m.1 == Some(symbol)) {
                net[to] += gain * x[from];
                if self.accepting.contains(&to) {
                    feeds_output[from] = gain;
                }
            }
            outputs
                .push(g(feeds_output.iter().zip(&x).map(|(weight, x)| weight * x).sum::<f64>()
                    - gain / 2.0));
            x = net.into_iter().map(g).collect();
        }
        outputs
    }
}
