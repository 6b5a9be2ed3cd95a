//! Files that people saved with other tools, from the folder that NEUROMATA_CORPUS names.

use crate::oracle::*;
use neuromata::Automaton;
use std::path::PathBuf;

/// The rows of the folder's EXPECTED.tsv as (file name, text, expectation, detail).
pub fn entries() -> Vec<[String; 4]> {
    let folder = PathBuf::from(
        std::env::var("NEUROMATA_CORPUS").expect("NEUROMATA_CORPUS names the folder"),
    );
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let entry = |line: &str| {
        let cells: Vec<&str> = line.split('\t').collect();
        [cells[0].to_owned(), read(cells[0]), cells[1].to_owned(), cells[2].to_owned()]
    };
    read("EXPECTED.tsv").lines().skip(1).map(entry).collect()
}

#[test]
#[ignore = "needs NEUROMATA_CORPUS"]
fn every_automaton_file_gets_its_expected_result() {
    let entries = entries();
    assert!(!entries.is_empty());
    for [name, text, expectation, detail] in entries {
        let result = Automaton::parse(&text);
        let refused_with = |pattern: &str| {
            result.as_ref().is_err_and(|error| {
                pattern.split('|').any(|word| error.message().to_lowercase().contains(word))
            })
        };
        match expectation.as_str() {
            "accepts" => assert_eq!(
                language(&parse(&text), 5),
                serde_json::from_str::<Vec<String>>(&detail).unwrap(),
                "{name}"
            ),
            "loads" => assert!(result.is_ok(), "{name}: {result:?}"),
            "refuse" => assert!(refused_with(&detail), "{name}: {result:?}"),
            "transducer" => assert!(refused_with("mealy|moore"), "{name}: {result:?}"),
            _ => assert!(result.is_err(), "{name}"),
        }
    }
}
