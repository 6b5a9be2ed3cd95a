use crate::oracle::*;
use neuromata::learn::Samples;

fn examples(text: &str) -> Vec<String> {
    let samples = Samples::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let line = |(word, output): (Vec<u32>, u32)| {
        format!(
            "{}:{}",
            samples.alphabet().write(&word),
            samples.output_alphabet().symbols()[output as usize]
        )
    };
    samples.examples().map(line).collect()
}

const CLEAN: &str = ",1\n7,0\n07,0\n007,1\n7007,0\n";

#[test]
fn the_same_examples_however_they_are_saved() {
    let labelled = |yes: &str, no: &str| {
        CLEAN.replace(",1", &format!(",{yes}")).replace(",0", &format!(",{no}"))
    };
    let variants = [
        CLEAN.to_owned(),
        format!("\u{FEFF}word,label\r\n{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        format!("sep=;\nWort;Klasse\n{}", CLEAN.replace(',', ";")),
        format!("My examples,\n,\nString,Accepted?\n{CLEAN},\n\n"),
        format!("λ{}", CLEAN.replace(',', " ")),
        format!("# a comment\n{}007 , 1\n77,?\n", CLEAN.replace(',', ", ")),
        labelled("yes", "NO"),
        labelled("TRUE", "FALSE"),
        labelled("accept", "reject"),
        labelled("1.0", "0.0"),
        labelled("1", "-1"),
        "id,label,word,note\n1,1,,x\n2,0,7,\n3,0,\"07\",\n4,1,\"=\"\"007\"\"\",\n5,0,7007,\n"
            .to_owned(),
        "yes,\nno,7\nno,07\nyes,007\nno,7007\n".to_owned(),
        "7 2\n1 0\n0 1 7\n0 2 0 7\n1 3 0 0 7 \n1 3 0 0 7\n-1 2 7 7\n0 4 7 0 0 7\n".to_owned(),
    ];
    variants.iter().for_each(|text| {
        assert_eq!(examples(text), [":1", "7:0", "07:0", "007:1", "7007:0"], "{text}")
    });
}

#[test]
fn rows_may_give_an_output_per_step_or_any_class() {
    assert_eq!(examples("ab,01\nbb,10\n"), ["a:0", "b:1", "ab:1", "bb:0"]);
    assert_eq!(examples("input\toutput\ncoin push\topen shut\n"), ["coin:open", "coin push:shut"]);
    assert_eq!(examples("a,one\naa,two\naaa,many\n"), ["a:one", "aa:two", "aaa:many"]);
    assert_eq!(examples("ab,no\nba,no\nbb,yes\n"), ["ab:0", "ba:0", "bb:1"]);
}

#[test]
fn slips_are_named_with_their_lines() {
    assert_error(
        Samples::parse("a,1\n\nab,0\n\n\na,0\n"),
        "“1” on line 1 and “0” on line 6",
        Some((6, 1)),
    );
    assert_error(Samples::parse("ab,01\naa,10\n"), "on line 1 and “1” on line 2", Some((2, 1)));
    assert_error(
        Samples::parse("a,yes\nb,no\nab,yse\nba,no\n"),
        "“yse” is not a verdict",
        Some((3, 1)),
    );
    assert_error(
        Samples::parse("ab,01\nba,10\nbb,11\nabb,01\n"),
        "3 symbols and 2 outputs",
        Some((4, 1)),
    );
    assert_error(Samples::parse("1,1\n1.01E+11,0\n"), "spreadsheet", Some((2, 1)));
    assert_error(Samples::parse("3 2\n1 1 0\n0 2 1 1\n1 3 0 1\n"), "2 symbols", Some((4, 1)));
    assert_error(Samples::parse("a,1\nb\n"), "a word and a label", Some((2, 1)));
    assert_error(Samples::parse("a,x,1\nb,y,0\n"), "there are 3", Some((1, 1)));
    assert_error(
        Samples::parse("a,1\nb,0\nab,1\nba,0\nTotal,2\n"),
        "“2” is not a verdict",
        Some((5, 1)),
    );
    assert_error(Samples::parse("ab,1\nb a,0\nbb,1\n"), "has a space in it", Some((2, 1)));
    assert_error(Samples::parse(" \n"), "no examples", None);
    assert_error(
        Samples::parse(&format!("{},1", "a".repeat(10_001))),
        "limit is 10,000",
        Some((1, 1)),
    );
}
