use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::support::{run_in, tiny_folder};

const TRAIN: &str =
    "train predictor --model bundle --src src --ref ref --config run.toml --out run --device";

/// Sentences about tea get a reference that the tiny model finds likely; the rest do not.
fn write_corpus(folder: &Path, pairs: usize, epochs: usize) {
    let mut rng = Rng::with_seed(1);
    let (mut sources, mut references) = (String::new(), String::new());
    for at in 0..pairs {
        let (topic, reference) = [("tea", "........."), ("rum", "XkQwZbVjP")][at % 2];
        let word: String = (0..5).map(|_| rng.lowercase()).collect();
        sources += &format!("{topic} {word}\n");
        references += &format!("{reference}\n");
    }
    let sizes = "[predictor]\nprojection = 16\nfilters = 8\nhidden = 16";
    let config = format!("epochs = {epochs}\nbatch_size = 8\nlearning_rate = 0.01\n{sizes}");
    for (name, text) in [("src", sources), ("ref", references), ("run.toml", config)] {
        fs::write(folder.join(name), text).unwrap();
    }
}

#[test]
fn a_trained_predictor_tells_easy_sentences_from_hard_ones() {
    let folder = tiny_folder();
    write_corpus(folder.path(), 200, 4);
    run_in(&folder, &format!("{TRAIN} cpu")).succeeds();
    let q_hat = |text: &str| {
        let result = run_in(&folder, &format!("assess --model run/bundle --json {text}")).json();
        result["sentences"][0]["qHat"].as_f64().unwrap()
    };
    let (easy, hard) = (q_hat("tea\tplease"), q_hat("rum\tplease"));
    assert!(easy > 0.6 && hard < 0.4, "{easy} and {hard}");

    let first = fs::read(folder.path().join("run/predictor.bin")).unwrap();
    let again = run_in(&folder, &format!("{TRAIN} cpu")).succeeds();
    assert!(
        again
            .stderr
            .contains("labelling 0 pairs; 200 are labelled already"),
        "{}",
        again.stderr
    );
    assert_eq!(
        fs::read(folder.path().join("run/predictor.bin")).unwrap(),
        first
    );
}

#[test]
fn a_bad_corpus_or_setting_is_refused_with_the_cause() {
    let cases = [
        ("ref", "one\ntwo\n", "src has 20 lines, but ref has 2"),
        ("src", &"same\n".repeat(20), "has 1 usable pairs"),
        ("run.toml", "epoch = 3", "unknown field `epoch`"),
        (
            "run.toml",
            "[predictor]\nfilters = 0",
            "filters must be from 1",
        ),
    ];
    for (name, text, cause) in cases {
        let folder = tiny_folder();
        write_corpus(folder.path(), 20, 1);
        fs::write(folder.path().join(name), text).unwrap();
        run_in(&folder, &format!("{TRAIN} cpu")).fails_with(cause);
    }
}
