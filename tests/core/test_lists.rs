use crate::oracle::*;
use neuromata::{Automaton, TestReport};

/// Each line as "word:verdict", or as its error.
fn read(automaton: &Automaton, text: &str) -> Vec<String> {
    let list =
        automaton.alphabet().read_test_list(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let line = |test: neuromata::TestWord| match test.word {
        Ok(_) => format!(
            "{}:{}",
            test.text,
            test.expected.map_or("", |accepts| if accepts { "1" } else { "0" })
        ),
        Err(error) => error.to_string(),
    };
    list.words.into_iter().map(line).collect()
}

fn run(pattern: &str, list: &str) -> TestReport {
    regex(pattern).encode(None, Default::default()).unwrap().test(list).unwrap()
}

#[test]
fn whatever_reads_as_examples_reads_as_a_test_list() {
    for text in crate::samples::variants() {
        let mut lines = read(&regex("[07]*"), &text);
        lines.retain(|line| !line.ends_with(':'));
        lines.dedup();
        lines.sort_by_key(String::len);
        lines.dedup();
        assert_eq!(lines, crate::samples::EXPECTED, "{text}");
    }
}

#[test]
fn lines_may_differ_in_style_and_need_no_verdict() {
    let cases: [(&str, &[&str]); 10] = [
        ("011 0", &["011:0"]),
        ("011 0\n0 1\n10", &["011:0", "0:1", "10:"]),
        ("0 1 1\n1 0", &["011:", "10:"]),
        ("01\r\nλ\n, reject\n\n0, 1\n10 accept\n1: no", &["01:", ":", ":0", "0:1", "10:1", "1:0"]),
        ("word,expected\n\"01\",\"accept\"\n10,reject,\n11,", &["01:1", "10:0", "11:"]),
        ("Words\n01\n'10'\n11,", &["01:", "10:", "11:"]),
        ("# mine\n[0, 1]\neps\n-", &["01:", ":", ":"]),
        ("2 2\n2 0 1\n3 1 1 0", &["01:", "110:"]),
        ("'01'\n'10'\n011,1", &["01:", "10:", "011:1"]),
        ("0, 1, accept", &["01:1"]),
    ];
    for (text, lines) in cases {
        assert_eq!(read(&regex("[01]*"), text), lines, "{text}");
    }
    assert_notice(&run("[01]*", "011 10").notices, "as one word", "");
    assert_error(
        run("[ab]*", "ab, abb, ba").results[0].test.word.clone(),
        "holds one word",
        Some((1, 1)),
    );
    assert_notice(&run("[01]*", "0 1").notices, "no verdict", "");
    assert_notice(&run("[01]*", "# mine\n0").notices, "“# mine” on line 1", "");
}

#[test]
fn a_sign_that_is_a_symbol_separates_nothing() {
    assert_eq!(read(&regex("[ab,]*"), "a,b\na,b, accept\n,"), ["a,b:", "a,b:1", ",:"]);
    assert_eq!(read(&regex("[01:=]*"), "0:1\n1=1, 0"), ["0:1:", "1=1:0"]);
    assert_eq!(read(&regex("[a #]*"), "a a\n# a\na , no"), ["a a:", "# a:", "a :0"]);
    assert_eq!(read(&regex("[()]*"), "()\n(), yes\n((,no"), ["():", "():1", "((:0"]);
    let protocol = parse("start: p\np -> p : \"f(a,b)\", \"no way\", go");
    assert_eq!(
        read(&protocol, "f(a,b) go, 1\n\"no way\" go\ngo, go: no"),
        ["f(a,b) go:1", "\"no way\" go:", "go go:0"]
    );
}

#[test]
fn a_symbol_that_the_automaton_never_reads_makes_it_reject() {
    let results = run("a*", "b, reject\nab, accept\nb\naa, accept\na, reject").results;
    let outcomes: Vec<_> = results
        .iter()
        .map(|result| (result.passed(), result.automaton, result.output.is_some()))
        .collect();
    assert_eq!(
        outcomes,
        [
            (true, Some(false), false),
            (false, Some(false), false),
            (false, None, false),
            (true, Some(true), true),
            (false, Some(true), true)
        ]
    );
    assert_eq!(results[0].test.foreign_symbol.as_deref(), Some("b"));
}

#[test]
fn a_mistake_spoils_only_its_line() {
    let results =
        run("[01]*", "01, accept\n0x\n1, acept\n1.01E+11, reject\n0,1,yes\n1, accept").results;
    assert_eq!(
        results.iter().map(|result| result.passed()).collect::<Vec<_>>(),
        [true, false, false, false, false, true]
    );
    let error = |index: usize| results[index].test.word.clone();
    assert_error(error(1), "“x”", Some((2, 2)));
    assert_error(error(2), "“acept” is not a verdict", Some((3, 1)));
    assert_error(error(3), "spreadsheet", Some((4, 1)));
    assert_error(error(4), "more cells", Some((5, 1)));
}
