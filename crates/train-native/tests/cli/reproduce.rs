use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::run_in;
use crate::translator::{SIZES, colours};

#[test]
fn the_whole_experiment_runs_on_any_corpus_and_a_second_run_finds_the_same() {
    let folder = TempDir::new().unwrap();
    let translator = |name| {
        format!(
            "[{name}]\nepochs = 4\nbatch_size = 16\nlearning_rate = 0.02\n[{name}.model]\n{SIZES}\n"
        )
    };
    let config = translator("standard")
        + &translator("bayesian")
        + "[predictor]\nepochs = 1\npredictor = { filters = 4, hidden = 8 }";
    let ([sources, references], [test, answers]) = (colours(1200, 1), colours(40, 2));
    for (name, text) in [
        ("src", sources),
        ("ref", references),
        ("test", test),
        ("answers", answers),
        ("run.toml", config),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let read = |name: &str| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    let reproduce = || {
        run_in(&folder, "reproduce --src src --ref ref --test-src test --test-ref answers --config run.toml --device cpu --out out").succeeds();
        serde_json::from_str::<Value>(&read("report.json")).unwrap()
    };

    let report = reproduce();
    for (name, claims, has_variance) in [("standard", 4, false), ("bayesian", 5, true)] {
        let finding = &report[name];
        assert!(
            finding["bleu"].as_f64().unwrap() > 40.0,
            "{name}: {}",
            finding["bleu"]
        );
        assert!(finding["bleuWithUnknowns"].as_f64() >= finding["bleu"].as_f64());
        assert_eq!(finding["claims"].as_array().unwrap().len(), claims);
        let mut indicators = finding["indicators"].as_array().unwrap().iter();
        assert_eq!(indicators.any(|it| it["name"] == "variance"), has_variance);
    }
    assert_eq!(read("report.html").matches("<svg").count(), 2);
    let [first, second] = ["data/translator.src", "data/predictor.src"].map(read);
    assert_eq!(first.lines().count() + second.lines().count(), 1200);
    assert!(
        first
            .lines()
            .all(|line| !second.lines().any(|other| other == line))
    );
    assert_eq!(
        reproduce()["bayesian"]["indicators"],
        report["bayesian"]["indicators"]
    );
}

#[test]
fn a_corpus_needs_a_test_set() {
    run_in(".", "reproduce --src src --ref ref --out out").fails_with("--test-src");
}
