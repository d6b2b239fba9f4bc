use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{qhat, run, run_in, tiny_folder};

const TRAIN: &str =
    "train predictor --model bundle --src src --ref ref --config run.toml --out run --device";

/// Sentences about tea get a reference that the tiny model finds likely; the rest do not.
pub fn write_corpus(folder: &Path, pairs: usize, epochs: usize) {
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

/// Puts settings before those of [`write_corpus`].
fn configure(folder: &Path, settings: &str) {
    let path = folder.join("run.toml");
    let earlier = fs::read_to_string(&path).unwrap();
    fs::write(path, format!("{settings}\n{earlier}")).unwrap();
}

fn result(folder: &Path, name: &str) -> Vec<u8> {
    fs::read(folder.join("run").join(name)).unwrap()
}

fn record(folder: &Path) -> Value {
    serde_json::from_slice(&result(folder, "predictor.json")).unwrap()
}

#[track_caller]
fn assert_tea_is_easier(folder: &Path) {
    let q_hat = |text: &str| {
        let result = run_in(folder, &format!("assess --model run/bundle --json {text}")).json();
        result["sentences"][0]["qHat"].as_f64().unwrap()
    };
    let (easy, hard) = (q_hat("tea\tplease"), q_hat("rum\tplease"));
    assert!(easy > 0.6 && hard < 0.4, "{easy} and {hard}");
}

#[test]
fn a_trained_predictor_tells_easy_sentences_from_hard_ones() {
    let folder = tiny_folder();
    write_corpus(folder.path(), 200, 4);
    let run = run_in(&folder, &format!("{TRAIN} cpu")).succeeds();
    assert!(
        run.stderr.contains("this will take about"),
        "{}",
        run.stderr
    );
    assert_tea_is_easier(folder.path());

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
fn the_preset_of_the_article_learns_with_sgd_on_q_alone() {
    let folder = tiny_folder();
    write_corpus(folder.path(), 200, 24);
    configure(folder.path(), "preset = 'paper'\npatience = 24");
    run_in(&folder, &format!("{TRAIN} cpu")).succeeds();
    let config = &record(folder.path())["config"];
    assert_eq!(
        (&config["pooling"], &config["blend"]),
        (&json!("max"), &json!([1.0]))
    );
    assert_tea_is_easier(folder.path());
}

#[test]
fn a_killed_and_resumed_run_matches_an_unbroken_one() {
    let [unbroken, killed] = [(); 2].map(|()| {
        let folder = tiny_folder();
        write_corpus(folder.path(), 200, 12);
        configure(folder.path(), "checkpoint_steps = 7\npatience = 12");
        folder
    });
    let command = format!("{TRAIN} cpu --threads 1 --resume");
    run_in(&unbroken, &command).succeeds();

    let mut child = qhat(&command.split(' ').collect::<Vec<_>>())
        .current_dir(&killed)
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.any(|note| note.unwrap().starts_with("epoch 1:")));
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = run_in(&killed, &command).succeeds();
    assert!(!resumed.stderr.contains("epoch 1:"), "{}", resumed.stderr);
    for name in ["predictor.bin", "predictor.json", "metrics.jsonl"] {
        assert!(
            result(killed.path(), name) == result(unbroken.path(), name),
            "{name}"
        );
    }

    configure(killed.path(), "seed = 2");
    run_in(&killed, &command).fails_with("its run had another");
}

#[test]
fn training_stops_when_the_held_out_error_no_longer_falls() {
    let folder = tiny_folder();
    write_corpus(folder.path(), 40, 500);
    configure(folder.path(), "patience = 2");
    run_in(&folder, &format!("{TRAIN} cpu")).succeeds();
    let log = String::from_utf8(result(folder.path(), "metrics.jsonl")).unwrap();
    let error = |line| {
        serde_json::from_str::<Value>(line).unwrap()["error"]
            .as_f64()
            .unwrap()
    };
    let errors: Vec<f64> = log.lines().map(error).collect();
    let best = errors[errors.len() - 3];
    assert!(
        errors.len() < 500 && errors.iter().all(|&error| error >= best),
        "{errors:?}"
    );
}

#[test]
fn shards_share_the_labelling_beside_the_labels_of_an_older_version() {
    let folder = tiny_folder();
    write_corpus(folder.path(), 30, 1);
    fs::create_dir(folder.path().join("run")).unwrap();
    fs::write(folder.path().join("run/labels.tsv"), "\n1.5\t0.5\tabc").unwrap();
    for shard in ["1/3", "3/3"] {
        run_in(&folder, &format!("{TRAIN} cpu --shard {shard}")).succeeds();
    }
    assert!(!folder.path().join("run/predictor.bin").exists());
    let rest = run_in(&folder, &format!("{TRAIN} cpu")).succeeds().stderr;
    assert!(rest.contains("labelling 10 pairs; 20 are"), "{rest}");
    run_in(&folder, &format!("{TRAIN} cpu --shard 0/3")).fails_with("I from 1 to N");
}

#[test]
fn without_references_the_record_says_so_and_claims_no_chrf() {
    let folder = tiny_folder();
    write_corpus(folder.path(), 40, 1);
    run_in(&folder, &format!("{} cpu", TRAIN.replace(" --ref ref", ""))).succeeds();
    let record = record(folder.path());
    assert_eq!(record["labels"], "confidence");
    assert_eq!(record["calibration"]["sentences"], 4);
    assert!(record["calibration"]["translated"]["mean_chrf"].is_null());
}

#[test]
fn a_calibrated_bundle_translates_the_wanted_share() {
    let folder = tiny_folder();
    write_corpus(folder.path(), 60, 1);
    let calibrate = |model: &str, goal: &str| {
        run_in(
            &folder,
            &format!("calibrate --src src --ref ref --out own --model {model} {goal}"),
        )
    };
    calibrate("bundle", "--coverage 0.75").fails_with("has no predictor for de");
    run_in(&folder, &format!("{TRAIN} cpu")).succeeds();
    calibrate("run/bundle", "--max-bad 0.1").fails_with("support no bound below 1.000");
    calibrate("run/bundle", "--coverage 2").fails_with("the coverage must be from");
    calibrate("run/bundle", "--coverage 0.75").succeeds();

    let mut translate = qhat(&["translate", "--model", "own", "--lines", "--json"]);
    let sources = fs::read(folder.path().join("src")).unwrap();
    let results = run(translate.current_dir(&folder), sources)
        .succeeds()
        .stdout;
    assert_eq!(results.matches(r#""status":"translated""#).count(), 45);
    write_corpus(folder.path(), 40, 1);
    calibrate("run/bundle", "--coverage 0.75").fails_with("at least 50 different sentences");
}

#[test]
fn a_bad_corpus_or_setting_is_refused_with_the_cause() {
    let cases = [
        ("ref", "one\ntwo\n", "src has 20 lines, but ref has 2"),
        ("src", &"same\n".repeat(20), "has 1 usable pairs"),
        (
            "run.toml",
            "preset = 'large'",
            "preset must be one of compact, paper",
        ),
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
