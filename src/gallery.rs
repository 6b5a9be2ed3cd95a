//! Ready-made automata, as the text that a user would type.

use serde::Serialize;

/// An entry of the gallery.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Example {
    /// A stable name, which embeds refer to.
    pub id: &'static str,
    /// What the menu shows.
    pub title: &'static str,
    /// An expression, or the text format.
    pub source: String,
    /// A word worth watching.
    pub word: String,
    /// A gain worth watching it at, if not the default.
    pub gain: Option<f64>,
}

/// The paper's expression for Lₖ: words whose first symbol recurs k + 1 places from the end.
pub fn paper_expression(k: u32) -> String {
    format!("0(0|1)*0(0|1){{{k}}} | 1(0|1)*1(0|1){{{k}}}")
}

/// The k of a text that is the paper's expression.
pub fn paper_k(source: &str) -> Option<u32> {
    let k = source.strip_suffix('}')?.rsplit_once('{')?.1.parse().ok()?;
    (source == paper_expression(k)).then_some(k)
}

/// Which words an example accepts, in plain words, if the text is that of an example.
pub fn description(source: &str) -> Option<String> {
    if let Some(k) = paper_k(source) {
        let place = match k {
            0 => "last symbol".to_owned(),
            1 => "second symbol from the end".to_owned(),
            2 => "third symbol from the end".to_owned(),
            _ => format!("symbol number {} from the end", u64::from(k) + 1),
        };
        let shortest = u64::from(k) + 2;
        return Some(format!("words of length {shortest} or more whose {place} equals the first"));
    }
    let language = match source {
        ENDS_IN_ABB => "words that end in abb",
        DECIMAL => "binary numbers with a point, such as -10.01",
        DRIFT => "words with one b, and at least one a after it",
        _ => TOMITA.iter().find(|tomita| tomita.example().source == source)?.language,
    };
    Some(language.to_owned())
}

/// One of Tomita's languages, as its minimal DFA. The states are `A`, `B`, …, and `A` is the start.
struct Tomita {
    id: &'static str,
    title: &'static str,
    /// What it accepts, in plain words.
    language: &'static str,
    /// A letter for each accepting state.
    accepting: &'static str,
    /// For each state, its successors on 0 and on 1, with a space between states.
    successors: &'static str,
    word: &'static str,
}

const TOMITA: [Tomita; 7] = [
    Tomita {
        id: "tomita-1",
        title: "Only 1s (Tomita 1)",
        language: "words of 1s alone",
        accepting: "A",
        successors: "BA BB",
        word: "11111",
    },
    Tomita {
        id: "tomita-2",
        title: "10 repeated (Tomita 2)",
        language: "10, any number of times",
        accepting: "A",
        successors: "CB AC CC",
        word: "101010",
    },
    Tomita {
        id: "tomita-3",
        title: "No odd 0s after odd 1s (Tomita 3)",
        language: "words with no odd run of 0s after an odd run of 1s",
        accepting: "ABD",
        successors: "AB CA DE CD EE",
        word: "0110011",
    },
    Tomita {
        id: "tomita-4",
        title: "Never 000 (Tomita 4)",
        language: "words without three 0s in a row",
        accepting: "ABC",
        successors: "BA CA DA DD",
        word: "1001001",
    },
    Tomita {
        id: "tomita-5",
        title: "Even 0s and even 1s (Tomita 5)",
        language: "words with an even number of 0s and of 1s",
        accepting: "A",
        successors: "BC AD DA CB",
        word: "01101001",
    },
    Tomita {
        id: "tomita-6",
        title: "Counting modulo 3 (Tomita 6)",
        language: "words whose numbers of 0s and 1s differ by a multiple of 3",
        accepting: "A",
        successors: "BC CA AB",
        word: "0100100",
    },
    Tomita {
        id: "tomita-7",
        title: "At most four runs (Tomita 7)",
        language: "some 0s, then 1s, then 0s, then 1s",
        accepting: "ABCD",
        successors: "AB CB CD ED EE",
        word: "0011011",
    },
];

impl Tomita {
    fn example(&self) -> Example {
        let accepting: Vec<String> = self.accepting.chars().map(String::from).collect();
        let mut source =
            format!("# {}\nstart: A\naccept: {}\n", self.language, accepting.join(", "));
        for (state, targets) in ('A'..).zip(self.successors.split(' ')) {
            let (zero, one) = targets.split_at(1);
            source += &if zero == one {
                format!("{state} -> {zero} : 0, 1\n")
            } else {
                format!("{state} -> {zero} : 0\n{state} -> {one} : 1\n")
            };
        }
        example(self.id, self.title, &source, self.word)
    }
}

fn example(id: &'static str, title: &'static str, source: &str, word: &str) -> Example {
    Example { id, title, source: source.to_owned(), word: word.to_owned(), gain: None }
}

const ENDS_IN_ABB: &str = "(a|b)*abb";

const DECIMAL: &str = "# a binary number with a point, and an optional sign
start: s
accept: f
s -> a : +, -, λ
a -> a : 0, 1
a -> b : .
a -> d : 0, 1
b -> c : 0, 1
c -> c : 0, 1
d -> c : .
c -> f : λ
";

const DRIFT: &str = "# needs the whole of η(2) = 7.178: just below, p and q creep up on a's alone
start: s
accept: q
s -> s : a
s -> p : b
p -> p : a
p -> q : a
q -> p : a
q -> q : a
";

const EDGE_DETECTOR: &str = "# a Mealy machine: 1 when the input changes
start: s
s -> lo : a/0
s -> hi : b/0
lo -> lo : a/0
lo -> hi : b/1
hi -> hi : b/0
hi -> lo : a/1
";

const REMAINDER: &str = "# a Moore machine: a binary number's remainder by 3
start: A
output: A/0, B/1, C/2
A -> A : 0
A -> B : 1
B -> C : 0
B -> A : 1
C -> B : 0
C -> C : 1
";

/// The finite automata. The first is the paper's N₂.
pub fn automata() -> Vec<Example> {
    let mut examples = vec![
        example(
            "paper",
            "The first symbol returns (the paper’s Lₖ)",
            &paper_expression(2),
            "01101001",
        ),
        example("abb", "Ends in abb", ENDS_IN_ABB, "abababb"),
        example("decimal", "Numbers, with empty transitions", DECIMAL, "-10.01"),
        // Just below the gain that it needs, so that it fails only late in a long word.
        Example {
            gain: Some(7.17),
            ..example("drift", "Leaks that add up", DRIFT, &"a".repeat(96))
        },
    ];
    examples.extend(TOMITA.iter().map(Tomita::example));
    examples
}

/// Machines with outputs, as targets for learning.
pub fn machines() -> Vec<Example> {
    vec![
        example("edge-detector", "Edge detector (Mealy)", EDGE_DETECTOR, ""),
        example("remainder", "Remainder by 3 (Moore)", REMAINDER, ""),
    ]
}
