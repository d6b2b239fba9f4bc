use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{MODEL, qhat, run};

const HARD: &str = "The old man was beguiled by the quaggy path.";

/// For each sentence, the words of the input that its reasons with this code point at.
fn words(input: &str, flags: &[&str], code: &str) -> Vec<Vec<String>> {
    let mut command = qhat(&["translate", "--json", "--model", &MODEL]);
    let result = run(command.args(flags), input).json();
    let units: Vec<u16> = input.encode_utf16().collect();
    let word = |reason: &Value| {
        let [start, end] = ["start", "end"].map(|key| reason[key].as_u64().map(|it| it as usize));
        let word = String::from_utf16(&units[start?..end?]).unwrap();
        (reason["code"] == code).then_some(word)
    };
    let of_sentence = |it: &Value| {
        it["reasons"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(word)
            .collect()
    };
    result["sentences"]
        .as_array()
        .unwrap()
        .iter()
        .map(of_sentence)
        .collect()
}

#[test]
fn reasons_point_at_the_hard_words_before_and_after_decoding() {
    let flags = ["--threshold", "1", "--gate", "warn"];
    for code in ["low-qhat", "uncertain-word"] {
        let words = words(HARD, &flags, code).concat();
        let has = |word: &str| words.iter().any(|it| it == word);
        assert!(
            has("quaggy") && !has("old") && !has("man"),
            "{code}: {words:?}"
        );
    }
}

#[test]
fn they_are_the_same_words_after_emoji_in_html_and_from_the_cache() {
    let flags = ["--threshold", "1", "--gate", "warn"];
    // So many that the later ones find the first in the cache.
    let html = format!("<p title='🎉'>{}</p>", HARD.replace(" by", "&#32;by")).repeat(40);
    for code in ["low-qhat", "uncertain-word"] {
        let plain = words(HARD, &flags, code).concat();
        let mut found = words(&html, &[&flags[..], &["--html"]].concat(), code);
        found.retain(|words| !words.is_empty());
        assert_eq!(found, vec![plain; 40]);
    }
}

#[test]
fn text_in_another_language_gets_no_advice_on_its_words() {
    let input = "Der alte Mann wurde von dem sumpfigen Pfad in die Irre geführt.";
    for code in ["low-qhat", "uncertain-word"] {
        let words = words(input, &["--threshold", "1", "--gate", "warn"], code);
        assert!(words.concat().is_empty(), "{words:?}");
    }
}

#[test]
fn a_cached_bundle_gets_the_predictor_that_now_ships() {
    const RETIRED: &str = "0e5319727949c74362d38d9bfc9c858e9e8f50e3dd183549c9932839cb2729d1";
    let home = TempDir::new().unwrap();
    let cache = home.path().join("assets/qhat/t5-small");
    fs::create_dir_all(&cache).unwrap();
    for file in fs::read_dir(&*MODEL).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), cache.join(file.file_name())).unwrap();
    }
    let path = cache.join("manifest.json");
    let mut manifest: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let predictor = &mut manifest["targets"]["de"]["predictor"];
    predictor["calibration"] = Value::Null;
    predictor["files"] = json!([{ "name": "old.bin", "size": 1, "sha256": RETIRED }]);
    fs::write(path, manifest.to_string()).unwrap();

    let cached = run(qhat(&["assess", HARD]).env("HF_HOME", home.path()), "").succeeds();
    let fresh = run(&mut qhat(&["assess", HARD, "--model", &MODEL]), "");
    assert_eq!((cached.stdout, &*cached.stderr), (fresh.stdout, ""));
}
