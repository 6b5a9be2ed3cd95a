use crate::oracle::*;
use neuromata::Symbol;
use neuromata::learn::{LabelKind, Samples};
use oorandom::Rand32;

fn read(text: &str) -> Samples {
    Samples::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn listed(samples: &Samples) -> Vec<String> {
    let line = |(word, output): (Vec<Symbol>, Symbol)| {
        format!(
            "{}:{}",
            samples.alphabet().write(&word),
            samples.output_alphabet().symbols()[output]
        )
    };
    samples.examples().map(line).collect()
}

fn examples(text: &str) -> Vec<String> {
    listed(&read(text))
}

const CLEAN: &str = ",1\n7,0\n07,0\n007,1\n7007,0\n";
pub const EXPECTED: [&str; 5] = [":1", "7:0", "07:0", "007:1", "7007:0"];

/// The clean examples, with each row written by `row` from its word and its label.
fn written(row: impl Fn(&str, &str) -> String) -> String {
    CLEAN
        .lines()
        .filter_map(|line| line.split_once(','))
        .map(|(word, label)| row(word, label) + "\n")
        .collect()
}

fn between(word: &str, separator: &str) -> String {
    word.split_inclusive(|_| true).collect::<Vec<_>>().join(separator)
}

/// The clean examples as people, programs and spreadsheets save them.
pub fn variants() -> Vec<String> {
    let labelled = |yes: &str, no: &str| {
        written(|word, label| format!("{word};{}", if label == "1" { yes } else { no }))
    };
    let spelt = |label: &str| if label == "1" { "accept" } else { "reject" };
    let object = |word: &str, label: &str| {
        format!("{{\"id\": 3, \"word\": \"{word}\", \"label\": {}}}", label == "1")
    };
    let mut variants = vec![
        CLEAN.to_owned(),
        format!("\u{FEFF}word,label\r\n{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        format!("sep=;\nZeichenkette;Ergebnis\n{}", CLEAN.replace(',', ";")),
        format!("My examples,\n,\nString,Accepted?\n{CLEAN},\n\n"),
        format!("Homework 1\n{CLEAN}"),
        format!("λ{}", CLEAN.replace(',', " ")),
        format!("# a comment\n{}007 , 1\n77,?\n", CLEAN.replace(',', ", ")),
        format!("Input,Result\n{}", labelled("pass", "fail").replace(';', ",")),
        format!("7; reject\n{}", CLEAN.replace("\n7,0", "")),
        ",seq,y\n4,,1\n0,7,0\n2,07,0\n1,007,1\n3,7007,0\n".to_owned(),
        ",0,1\n0,,1\n1,7,0\n2,07,0\n3,007,1\n4,7007,0\n".to_owned(),
        "0,,1\n1,7,0\n2,07,0\n3,007,1\n4,7007,0\n".to_owned(),
        "id,label,word,note\n1,1,,x\n2,0,7,\n3,0,\"07\",\n4,1,\"=\"\"007\"\"\",\n5,0,7007,\n"
            .to_owned(),
        "yes,\nno,7\nno,07\nyes,007\nno,7007\n".to_owned(),
        "7 2\n1 0\n0 1 7\n0 2 0 7\n1 3 0 0 7 \n1 3 0 0 7\n-1 2 7 7\n0 4 7 0 0 7\n".to_owned(),
        "1 0\n0 1 7\n0 2 0 7\n1 3 0 0 7\n0 4 7 0 0 7\n".to_owned(),
        written(|word, label| format!("{word},{label},")),
        written(|word, label| format!("\"{word}\", \"{label}\"")),
        written(|word, label| format!("'{word}',{label}")),
        written(|word, label| format!("“{word}”\t{label}")),
        written(|word, label| {
            format!("{}{word},{label}", if word.starts_with('0') { "'" } else { "" })
        }),
        written(|word, label| format!("\"[{}]\",{label}", between(word, ", "))),
        written(|word, label| format!("[{}],{label}", between(word, ", "))),
        written(|word, label| format!("[{}] {}", between(word, " "), spelt(label))),
        written(|word, label| format!("\"{}\",{label}", between(word, ","))),
        written(|word, label| format!("{}: {}", between(word, ", "), spelt(label))),
        written(|word, label| {
            format!("('{word}', {}),", if label == "1" { "True" } else { "False" })
        }),
        written(|word, label| {
            format!("{} {}", if label == "1" { "+" } else { "-" }, between(word, " "))
        }),
        format!(
            "| word | label |\n|---|---|\n{}",
            written(|word, label| format!("| {word} | {label} |"))
        ),
        written(|word, label| format!("{word}, {} # why", spelt(label))),
        written(|word, label| format!("{word} ({}) // why", spelt(label))),
        written(|word, label| {
            format!("{word} is {}accepted", if label == "1" { "" } else { "not " })
        }),
        labelled("accepted", "not accepted"),
        format!("// exported today\n{}", written(object)),
        written(object),
        format!(
            "[\n{}]",
            written(|word, label| object(word, label) + ",").trim_end_matches([',', '\n'])
        ),
        written(|word, label| format!("{{\"x\": [{}], \"y\": {label}}}", between(word, ","))),
        written(|word, label| format!("[\"{word}\", {label}]")),
        "{\"\": 1, \"7\": 0, \"07\": 0, \"007\": 1, \"7007\": 0}".to_owned(),
        "{\"positive\": [\"\", \"007\"], \"negative\": [\"7\", \"07\", \"7007\"]}".to_owned(),
    ];
    let verdicts = "yes/NO TRUE/FALSE accept/reject valid/invalid Pass/Fail WAHR/FALSCH VRAI/FAUX \
                    1.0/0.0 1,0/0,0 1/-1 1.0/-1.0 +1/−1 +/- ✓/✗";
    for (yes, no) in verdicts.split(' ').filter_map(|pair| pair.split_once('/')) {
        variants.push(labelled(yes, no));
    }
    for separator in [": ", " | ", " -> ", " => ", " → ", " = ", " - ", "|", ":", "：", "，"] {
        variants.push(written(|word, label| {
            format!("{}{separator}{label}", if word.is_empty() { "ε" } else { word })
        }));
        variants.push(written(|word, label| format!("{word}{separator}{}", spelt(label))));
    }
    for empty in ["eps", "nan", "-", "ɛ", "<eps>", "NULL", "\"\"", "(empty)", "empty word"] {
        variants.push(format!("{empty}{CLEAN}"));
    }
    variants
}

#[test]
fn the_same_examples_however_they_are_saved() {
    for text in variants() {
        assert_eq!(examples(&text), EXPECTED, "{text}");
    }
}

#[test]
fn random_examples_survive_each_way_of_writing_them() {
    let mut random = Rand32::new(53);
    let alphabets: [&[&str]; 6] = [
        &["0", "1"],
        &["a", "b", "n"],
        &["(", ")"],
        &["x", "y"],
        &["1", "+", "-", "."],
        &["open", "close"],
    ];
    for round in 0..600 {
        let symbols = alphabets[round % alphabets.len()];
        let joint = if symbols[0].len() > 1 { " " } else { "" };
        let words = all_words(symbols.len(), 3);
        let mut rows: Vec<(String, bool)> = words
            .iter()
            .map(|word| {
                word.iter().map(|&symbol| symbols[symbol.index()]).collect::<Vec<_>>().join(joint)
            })
            .map(|word| (word, below(&mut random, 2) == 0))
            .collect();
        for index in 1..rows.len() {
            rows.swap(index, below(&mut random, index + 1));
        }
        let separator = [",", ";", "\t", ", ", ": ", " | ", " -> "][below(&mut random, 7)];
        let labels =
            [["0", "1"], ["n", "y"], ["reject", "accept"], ["-", "+"]][below(&mut random, 4)];
        let text: String = rows
            .iter()
            .map(|(word, accepts)| format!("{word}{separator}{}\n", labels[usize::from(*accepts)]))
            .collect();
        let mut expected: Vec<String> =
            rows.iter().map(|(word, accepts)| format!("{word}:{}", u8::from(*accepts))).collect();
        let mut found = examples(&text);
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn symbols_may_be_words() {
    let texts = [
        "open close,1\nopen,0",
        "\"open, close\",1\nopen,0",
        "open, close: accept\nopen: reject",
        "open -> close\t1\nopen\t0",
        "\"['open', 'close']\",1\n['open'],0",
        "\"('open', 'close')\",1\n\"('open',)\",0",
        "{\"input\": [\"open\", \"close\"], \"accepted\": true}\n\
         {\"input\": [\"open\"], \"accepted\": false}",
    ];
    for text in texts {
        assert_eq!(examples(text), ["open:0", "open close:1"], "{text}");
    }
    assert_eq!(examples("f(a,b) g\t1\ng\t0\nf(a,b)\t0"), ["f(a,b):0", "g:0", "f(a,b) g:1"]);
}

#[test]
fn lists_may_have_bullets_and_words_hyphens() {
    let texts = [
        "- a: no\n- ab: yes\n- ba: no",
        "1. a no\n2. ab yes\n3. ba no",
        "  word  label\n0   a   0\n1  ab   1\n2  ba   0",
        "a,0\na-b,1\nb-a,0",
        "a,0\na|b,1\nb|a,0",
    ];
    for text in texts {
        assert_eq!(examples(text), ["a:0", "ab:1", "ba:0"], "{text}");
        assert!(!read(text).notices().is_empty(), "{text}");
    }
    assert_eq!(examples("ab,yes\nb,\nba,no\nbb,"), ["ab:1", "ba:0"]);
    assert_eq!(examples("ab,ok\nb,fail\nba,ok\nbb,fail"), ["b:fail", "ab:ok", "ba:ok", "bb:fail"]);
}

#[test]
fn signs_stay_symbols_where_the_words_show_that_they_are() {
    assert_eq!(examples("1.0,1\n1.,0\n.,0"), [".:0", "1.:0", "1.0:1"]);
    assert_eq!(examples("'11.0',1\n1,0"), ["1:0", "11.0:1"]);
    assert_eq!(examples("a,a\t1\na,\t0"), ["a,:0", "a,a:1"]);
    assert_eq!(examples("nan,1\nan,0"), ["an:0", "nan:1"]);
    assert_eq!(examples("-,0\n-1,1"), ["-:0", "-1:1"]);
    assert_eq!(examples("[],1\n[[]],1\n[][],1\n[]],0"), ["[]:1", "[]]:0", "[[]]:1", "[][]:1"]);
    assert_eq!(examples("x,y\nxx,n\nxxx,y"), ["x:1", "xx:0", "xxx:1"]);
}

#[test]
fn rows_may_give_an_output_per_step_or_any_class() {
    for text in [
        "ab,01\nbb,10\n",
        "ab -> 01\nbb -> 10",
        "a b,0 1\nb b,1 0",
        "[\"ab\", [0, 1]]\n[\"bb\", [1, 0]]",
    ] {
        assert_eq!(examples(text), ["a:0", "b:1", "ab:1", "bb:0"], "{text}");
    }
    assert_eq!(examples("input\toutput\ncoin push\topen shut\n"), ["coin:open", "coin push:shut"]);
    assert_eq!(examples("a,one\naa,two\naaa,many\n"), ["a:one", "aa:two", "aaa:many"]);
    assert_eq!(examples("ab,no\nba,no\nbb,yes\n"), ["ab:0", "ba:0", "bb:1"]);
    assert_eq!(examples("a,1\nb,0\nab,-1\nba,-1"), ["a:1", "b:0", "ab:-1", "ba:-1"]);
}

#[test]
fn with_two_other_classes_the_user_says_which_accepts() {
    let text = "Input,Result\naaaa,even\naab,odd\nbbbb,even\nab,even";
    assert_eq!(read(text).summary().unwrap().kind, LabelKind::Classes);
    assert_notice(read(text).notices(), "say which one accepts", text);
    let chosen = Samples::parse_accepting(text, "odd").unwrap();
    assert_eq!(listed(&chosen), ["ab:0", "aab:1", "aaaa:0", "bbbb:0"]);
    assert_error(Samples::parse_accepting(text, "Odd"), "“even”, “odd”", None);
}

#[test]
fn whatever_is_skipped_or_assumed_is_mentioned() {
    let cases = [
        ("word,label\na,1\nb,0", ""),
        ("a: accept\nb: reject", ""),
        ("Task 2\na,1\nb,0", "“Task 2” on line 1"),
        ("a,1\n# old ones\nb,0", "“# old ones” on line 2"),
        ("Author,me\nword,label\na,1\nb,0", "“Author, me” on line 1"),
        ("word,label\na,1\nword,label\nb,0", "“word, label” on line 3"),
        (",seq,y\n0,a,1\n1,b,0", "Line 1 is taken for a header"),
        ("a,1\nab,?\nb,0\nbb,", "no label: “ab” on line 2, “bb” on line 4"),
        ("word,label,note\na,1,\"x\nab,1,\nb,0,\"\nbb,0,", "takes in the lines below"),
        ("word,label\n,-\na,0\nb,1", "no label: “” on line 2"),
        ("nan,1\na,0\nb,1", "empty word: “nan” on line 1"),
        ("a!,1\nb!,0", "same end of every word: “!”"),
        ("a,1\nb,0\na,1", "“a”, on lines 1 and 3."),
        ("0,1\n1,0\n0,1\n1,0\n10,1", "leading zeros"),
        ("a,1\n\nab,0\n\n\na,0\n", "“accept” on line 1 and “reject” on line 6"),
        ("ab,01\naa,10\n", "“0” on line 1 and “1” on line 2"),
    ];
    for (text, notice) in cases {
        assert_notice(read(text).notices(), notice, text);
    }
    assert!(!read("01,1\n1,0\n1,0").notices().concat().contains("zeros"));
}

#[test]
fn a_word_with_two_labels_gets_the_more_frequent_or_none() {
    assert_eq!(examples("a,0\na,1\na,1\nb,0\nb,1\nab,0"), ["a:1", "ab:0"]);
}

#[test]
fn the_summary_tells_what_was_read() {
    let samples = read("word;label\n\nab;yes\n;no\nb;yes");
    let summary = samples.summary().unwrap();
    assert_eq!((summary.kind, summary.rows, summary.lengths), (LabelKind::Verdicts, 3, (0, 2)));
    assert_eq!(summary.counts, [("accept".to_owned(), 2), ("reject".to_owned(), 1)]);
    let rows: Vec<_> = summary
        .first_rows
        .iter()
        .map(|row| format!("{} {:?} {:?}", row.line, row.word, row.labels))
        .collect();
    assert_eq!(rows, [r#"3 ["a", "b"] ["accept"]"#, r#"4 [] ["reject"]"#, r#"5 ["b"] ["accept"]"#]);
}

#[test]
fn mistakes_are_named_with_their_lines() {
    let cases = [
        ("a,yes\nb,no\nab,yse\nba,no\n", "“yse” is not a verdict", 3),
        ("a,1\nb,0\nab,1\nba,0\nTotal,2\n", "“2” is not a verdict", 5),
        ("a,Even\nb,odd\nab,even", "capitals", 3),
        ("ab,01\nba,10\nbb,11\nabb,01\n", "3 symbols and 2 outputs", 4),
        ("1,1\n1.01E+11,0\n", "into a number", 2),
        ("1,1\n1.01101e+17,0\n", "into a number", 2),
        ("1;1\n1,01E+11;0\n", "into a number", 2),
        ("nan,1\n1.0,0\n11.0,1\n", "into a number", 2),
        ("11;1\n1,011;0\n", "into a number", 2),
        ("a,1\n#NAME?,0", "formula", 2),
        ("3 2\n1 1 0\n0 2 1 1\n1 3 0 1\n", "2 symbols", 4),
        ("accept: ab, abb\nreject: b, ba", "a line of its own", 1),
        ("word,rejected\nab,1\nba,0", "unclear", 1),
        ("accepted,rejected\nab,b\nabb,ba", "for each verdict", 1),
        ("a,1\nb\n", "a word and a label", 2),
        ("a,x,1\nb,y,0\n", "there are 3", 1),
        ("a,1\nb,0\na,b,1", "more cells", 3),
        ("a,1\nb,0\n\"ab,1\nba,0\nbb\",1", "quote", 3),
        ("ab,1\nb a,0\nbb,1\n", "has a space in it", 2),
        ("a,b 1\nb,a 0", "more in it than a verdict", 1),
        ("{\"word\": \"a\", \"label\": 1}\n{\"label\": 0}", "has no “word”", 2),
    ];
    for (text, words, line) in cases {
        assert_error(Samples::parse(text), words, Some((line, 1)));
    }
    assert_error(
        Samples::parse("{\"word\": \"a\"}\n{\"word\" 1}"),
        "JSON is damaged",
        Some((2, 9)),
    );
    assert_error(Samples::parse("2 4\n4 2 0 1 3\n3 2 1 3"), "PAutomaC", None);
    assert_error(Samples::parse("[('ab', True), ('b', False)]"), "Python", None);
    assert_error(Samples::parse(" \n"), "no examples", None);
    assert_error(
        Samples::parse(&format!("{},1", "a".repeat(10_001))),
        "limit is 10,000",
        Some((1, 1)),
    );
}

#[test]
fn the_only_column_of_verdicts_holds_the_labels_whatever_its_head() {
    let rows = "1,ab,TRUE,checked\n2,ba,FALSE,\n3,abb,FALSE,\n";
    for head in ["In language", "Gültig", "x"] {
        let samples = read(&format!("ID,Sequence,{head},Notes\n{rows}"));
        assert_eq!(listed(&samples), ["ab:1", "ba:0", "abb:0"]);
        assert_notice(samples.notices(), head, rows);
    }
    let two = "Sequence,First marker,Second marker\nab,yes,no\nba,no,no\n";
    assert_error(Samples::parse(two), "“word” and “label”", Some((1, 1)));
}
