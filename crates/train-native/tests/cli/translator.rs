use std::fs;
use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{qhat, run, run_in};

const TRAIN: &str = "train translator --src src --ref ref --config run.toml --device cpu --out";
pub const SIZES: &str =
    "embedding = 24\nhidden = 32\nlayers = 1\nsource_vocabulary = 13\ntarget_vocabulary = 13";

/// Colours are translated word by word. Names are too rare for the vocabulary, and are copied.
pub fn colours(pairs: usize, seed: u64) -> [String; 2] {
    const COLOURS: [[&str; 2]; 6] = [
        ["red", "rot"],
        ["blue", "blau"],
        ["green", "grün"],
        ["white", "weiß"],
        ["grey", "grau"],
        ["black", "schwarz"],
    ];
    let (mut rng, mut sides) = (Rng::with_seed(seed), [String::new(), String::new()]);
    for _ in 0..pairs {
        let name: String = [rng.uppercase(), 'a', rng.lowercase(), 'o', rng.lowercase()]
            .iter()
            .collect();
        let mut words: Vec<_> = (0..rng.usize(1..4))
            .map(|_| COLOURS[rng.usize(..6)])
            .collect();
        words.insert(rng.usize(..=words.len()), [&name; 2]);
        for (at, (side, opening)) in sides.iter_mut().zip(["Take", "Nimm"]).enumerate() {
            let words: Vec<_> = words.iter().map(|word| word[at]).collect();
            *side += &format!("{opening} {}.\n", words.join(", "));
        }
    }
    sides
}

fn folder(pairs: usize, settings: &str) -> TempDir {
    let (folder, [sources, references]) = (TempDir::new().unwrap(), colours(pairs, 1));
    let config = format!("batch_size = 16\nlearning_rate = 0.02\n{settings}\n[model]\n{SIZES}");
    for (name, text) in [("src", sources), ("ref", references), ("run.toml", config)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn metrics(run: &Path) -> Vec<Value> {
    let log = fs::read_to_string(run.join("metrics.jsonl")).unwrap();
    log.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn an_exported_translator_has_learned_its_task_and_copies_unknown_words() {
    let folder = folder(1600, "epochs = 6");
    run_in(&folder, &format!("{TRAIN} run")).succeeds();
    run_in(&folder, "export run --out bundle").succeeds();
    for (model, beam) in [("run/bundle", "1"), ("bundle", "1"), ("bundle", "5")] {
        let mut translate = qhat(&["translate", "--lines", "--model", model, "--beam", beam]);
        let translated = run(
            translate.current_dir(&folder),
            "Take green, Ottilie, white.\nTake Zürich, red.",
        );
        assert_eq!(
            translated.succeeds().stdout,
            "Nimm grün, Ottilie, weiß.\nNimm Zürich, rot.\n"
        );
    }
    run_in(&folder, "export run --out run/bundle").fails_with("would lose its weights");
    run_in(&folder, "export bundle --out other").fails_with("bundle is not a training run");
}

#[test]
fn a_killed_and_resumed_run_matches_an_unbroken_one() {
    let folder = folder(
        400,
        "preset = 'bayesian'\nepochs = 4\nvalidate_every = 7\npatience = 99",
    );
    let [whole, broken] = ["whole", "broken"].map(|run| folder.path().join(run));
    run_in(&folder, &format!("{TRAIN} whole")).succeeds();

    let arguments = format!("{TRAIN} broken --threads 1");
    let mut child = qhat(&arguments.split(' ').collect::<Vec<_>>())
        .current_dir(&folder)
        .spawn()
        .unwrap();
    while !broken.join("metrics.jsonl").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(metrics(&broken).len() < metrics(&whole).len());

    run_in(&folder, &arguments).fails_with("give --resume");
    let resumed = run_in(&folder, &format!("{arguments} --resume")).succeeds();
    assert!(resumed.stderr.contains("resuming after step"));
    let outcome = |run: &Path| {
        let losses = metrics(run)
            .into_iter()
            .map(|line| line["validationCrossEntropy"].as_f64().unwrap() as f32);
        (
            losses.collect::<Vec<_>>(),
            fs::read_to_string(run.join("bundle/manifest.json")).unwrap(),
        )
    };
    assert_eq!(outcome(&broken), outcome(&whole));
}

#[test]
fn a_run_that_stops_improving_ends_early_and_keeps_its_best_model() {
    let folder = folder(200, "epochs = 500\npatience = 2");
    let [sources, references] = ["Take red.\n", "schwarz schwarz schwarz\n"];
    fs::write(
        folder.path().join("valid.tsv"),
        format!("en\tde\n{}\t{references}", sources.trim()),
    )
    .unwrap();
    let stopped = run_in(&folder, &format!("{TRAIN} run --valid-src valid.tsv")).succeeds();
    assert!(stopped.stderr.contains("stopped early"));

    fs::write(folder.path().join("valid.en"), sources).unwrap();
    fs::write(folder.path().join("valid.de"), references).unwrap();
    let mut score = qhat(&[
        "score",
        "--json",
        "--model",
        "run/bundle",
        "--src",
        "valid.en",
        "--ref",
        "valid.de",
    ]);
    let kept = run(score.current_dir(&folder), references).json()["crossEntropy"]
        .as_f64()
        .unwrap();
    let log = metrics(&folder.path().join("run"));
    let best = log[log.len() - 3]["validationCrossEntropy"]
        .as_f64()
        .unwrap();
    assert!((kept - best).abs() < 1e-4, "{kept} is not {best}");
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_with_the_cause() {
    let folder = folder(100, "epochs = 1");
    run_in(&folder, &format!("{TRAIN} run")).succeeds();
    let changed = |name: &str, change: &dyn Fn(Vec<u8>) -> Vec<u8>, cause: &str| {
        let path = folder.path().join(name);
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, change(bytes.clone())).unwrap();
        run_in(&folder, &format!("{TRAIN} run --resume")).fails_with(cause);
        fs::write(&path, bytes).unwrap();
    };
    changed(
        "run.toml",
        &|bytes| [b"seed = 2\n", &bytes[..]].concat(),
        "had another seed",
    );
    changed(
        "src",
        &|bytes| [b"red ", &bytes[..]].concat(),
        "had another corpus",
    );
    changed(
        "run/checkpoint.bin",
        &|bytes| bytes[..bytes.len() - 9].into(),
        "the optimiser is cut short",
    );
    changed(
        "run/checkpoint.bin",
        &|bytes| [b"{\"format\":7", &bytes[11..]].concat(),
        "format version 7",
    );
}

#[test]
fn a_model_in_the_way_is_not_replaced() {
    let folder = folder(100, "");
    fs::create_dir_all(folder.path().join("run/bundle")).unwrap();
    run_in(&folder, &format!("{TRAIN} run")).fails_with("holds a run already");
}

#[test]
fn a_bad_corpus_or_setting_is_refused_with_the_cause() {
    for (pairs, settings, flags, cause) in [
        (1, "", "", "the corpus is too small"),
        (100, "max_tokens = 1", "", "100 more are over max_tokens"),
        (100, "preset = 'article'", "", "one of paper, bayesian"),
        (100, "epoch = 3", "", "unknown field `epoch`"),
        (100, "", " --to ../de", "a language is a code"),
        (100, "", " --gpus 2", "training is on the CPU"),
    ] {
        let folder = folder(pairs, settings);
        run_in(&folder, &format!("{TRAIN} run{flags}")).fails_with(cause);
    }
}
