//! Ready-made automata, as the text that a user would type.

use serde::Serialize;

/// An entry of the gallery.
#[derive(Clone, Debug, Serialize)]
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
        _ => TOMITA.into_iter().find(|&entry| tomita(entry).source == source)?[2],
    };
    Some(language.to_owned())
}

/// Tomita's seven languages as minimal DFAs: id, title, what they accept, the accepting states,
/// each state's successors on 0 and 1, and a word.
const TOMITA: [[&str; 6]; 7] = [
    ["tomita-1", "Only 1s (Tomita 1)", "words of 1s alone", "A", "BA BB", "11111"],
    ["tomita-2", "10 repeated (Tomita 2)", "10, any number of times", "A", "CB AC CC", "101010"],
    [
        "tomita-3",
        "No odd 0s after odd 1s (Tomita 3)",
        "words with no odd run of 0s after an odd run of 1s",
        "ABD",
        "AB CA DE CD EE",
        "0110011",
    ],
    [
        "tomita-4",
        "Never 000 (Tomita 4)",
        "words without three 0s in a row",
        "ABC",
        "BA CA DA DD",
        "1001001",
    ],
    [
        "tomita-5",
        "Even 0s and even 1s (Tomita 5)",
        "words with an even number of 0s and of 1s",
        "A",
        "BC AD DA CB",
        "01101001",
    ],
    [
        "tomita-6",
        "Counting modulo 3 (Tomita 6)",
        "words whose numbers of 0s and 1s differ by a multiple of 3",
        "A",
        "BC CA AB",
        "0100100",
    ],
    [
        "tomita-7",
        "At most four runs (Tomita 7)",
        "some 0s, then 1s, then 0s, then 1s",
        "ABCD",
        "AB CB CD ED EE",
        "0011011",
    ],
];

fn tomita([id, title, language, accepting, successors, word]: [&'static str; 6]) -> Example {
    let accepting: Vec<String> = accepting.chars().map(String::from).collect();
    let mut source = format!("# {language}\nstart: A\naccept: {}\n", accepting.join(", "));
    for (state, targets) in ('A'..).zip(successors.split(' ')) {
        source += &match targets.split_at(1) {
            (zero, one) if zero == one => format!("{state} -> {zero} : 0, 1\n"),
            (zero, one) => format!("{state} -> {zero} : 0\n{state} -> {one} : 1\n"),
        };
    }
    example(id, title, &source, word)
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
        Example {
            gain: Some(7.17),
            ..example("drift", "Leaks that add up", DRIFT, &"a".repeat(96))
        },
    ];
    examples.extend(TOMITA.map(tomita));
    examples
}

/// Machines with outputs, as targets for learning.
pub fn machines() -> Vec<Example> {
    vec![
        example("edge-detector", "Edge detector (Mealy)", EDGE_DETECTOR, ""),
        example("remainder", "Remainder by 3 (Moore)", REMAINDER, ""),
    ]
}
