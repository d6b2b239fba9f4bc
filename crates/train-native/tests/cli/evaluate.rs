use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{MODEL, qhat, run};

const SOURCES: &str = "We have two children.\nThe quaggy fen beguiled the weary drover.\n";
const REFERENCES: &str =
    "Wir haben zwei Kinder.\nDas sumpfige Moor täuschte den müden Viehtreiber.\n";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("src"), SOURCES).unwrap();
    fs::write(folder.path().join("ref"), REFERENCES).unwrap();
    folder
}

#[test]
fn evaluate_scores_what_translate_writes_and_ranks_the_easy_sentence_first() {
    let folder = folder();
    let here = |arguments: &[&str], input: &str| run(qhat(arguments).current_dir(&folder), input);
    here(
        &[
            "evaluate", "--model", &MODEL, "--src", "src", "--ref", "ref", "--out", "out",
        ],
        "",
    )
    .succeeds();
    let report: Value =
        serde_json::from_slice(&fs::read(folder.path().join("out/report.json")).unwrap()).unwrap();

    let translations = here(
        &["translate", "--model", &MODEL, "--lines", "--gate", "warn"],
        SOURCES,
    )
    .succeeds()
    .stdout;
    let scores = here(&["score", "--ref", "ref", "--json"], &translations).json();
    assert_eq!(
        (&report["bleu"], &report["chrf"]),
        (&scores["bleu"], &scores["chrf"])
    );
    for (indicator, name) in report["indicators"]
        .as_array()
        .unwrap()
        .iter()
        .zip(["q", "qHat"])
    {
        assert_eq!(indicator["name"], name);
        assert_eq!(
            (&indicator["rho"]["value"], &indicator["curve"][18]),
            (&1.0.into(), &100.0.into())
        );
    }
    assert!(
        fs::read_to_string(folder.path().join("out/report.html"))
            .unwrap()
            .contains("<svg")
    );
}

#[test]
fn score_refuses_input_that_is_not_aligned_with_the_references() {
    let folder = folder();
    let outcome = run(
        qhat(&["score", "--ref", "ref"]).current_dir(&folder),
        "Wir haben zwei Kinder.\n",
    );
    outcome.fails_with("the input has 1 lines, but ref has 2");
}
