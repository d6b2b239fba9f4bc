use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{MODEL, qhat, run};

const STATION: &str = "Where is the train station?";

fn command(name: &str, arguments: &[&str]) -> Command {
    qhat(&[&[name, "--model", &MODEL], arguments].concat())
}

fn translate(arguments: &[&str]) -> Command {
    command("translate", arguments)
}

#[test]
fn it_translates_into_each_language() {
    for (to, expected) in [
        ("de", "Wo ist der Bahnhof?\n"),
        ("fr", "Où est la gare?\n"),
        ("ro", "Unde este gara?\n"),
    ] {
        assert_eq!(
            run(&mut translate(&["--to", to, STATION]), "")
                .succeeds()
                .stdout,
            expected
        );
    }
}

#[test]
fn json_has_the_whole_result() {
    let mut result = run(&mut translate(&["--json"]), format!(" {STATION}\n")).json();
    let mut number = |key: &str| {
        result["sentences"][0]
            .as_object_mut()
            .unwrap()
            .remove(key)
            .unwrap()
            .as_f64()
            .unwrap()
    };
    assert!((0.5..1.0).contains(&number("qHat")));
    assert!((0.6..1.0).contains(&number("quality")));
    assert!((-2.0..0.0).contains(&number("logProb")));
    let sentence = json!({
        "source": STATION, "start": 1, "end": 28, "status": "translated", "verdict": "good",
        "reasons": [], "translation": "Wo ist der Bahnhof?", "tokens": 6,
    });
    assert_eq!(
        result,
        json!({ "text": " Wo ist der Bahnhof?\n", "verdict": "good", "sentences": [sentence] })
    );
}

#[test]
fn withholding_is_said_and_is_no_failure() {
    let withheld = run(&mut translate(&["--threshold", "1", STATION]), "").succeeds();
    assert_eq!(withheld.stdout, format!("{STATION}\n"));
    assert!(
        withheld.stderr.starts_with("withheld"),
        "{}",
        withheld.stderr
    );
    let warned = run(
        &mut translate(&["--threshold", "1", "--gate", "warn", STATION]),
        "",
    )
    .succeeds();
    assert_eq!(warned.stdout, "Wo ist der Bahnhof?\n");
    assert!(warned.stderr.starts_with("poor"), "{}", warned.stderr);
}

#[test]
fn labels_and_greetings_are_not_withheld() {
    let output = run(&mut translate(&["--lines"]), "Save\nGood night")
        .succeeds()
        .stdout;
    assert_eq!(output, "Speichern\nGute Nacht\n");
}

#[test]
fn spaces_around_the_sides_of_a_term_do_not_count() {
    let output = run(
        &mut translate(&[
            "--gate",
            "warn",
            "--term",
            "cart = Korb",
            "The cart is full.",
        ]),
        "",
    )
    .succeeds()
    .stdout;
    assert!(
        output.ends_with(" Korb ist voll.\n") && !output.contains("  "),
        "{output}"
    );
}

#[test]
fn assess_gives_the_same_q_hat_and_no_translation() {
    let [assessed, translated] =
        ["assess", "translate"].map(|name| run(&mut command(name, &["--json"]), STATION).json());
    let (assessed, q_hat) = (
        &assessed["sentences"][0],
        &translated["sentences"][0]["qHat"],
    );
    assert_eq!(
        (
            &assessed["status"],
            &assessed["translation"],
            &assessed["qHat"]
        ),
        (&json!("assessed"), &Value::Null, q_hat)
    );
    let plain = run(&mut command("assess", &[STATION]), "")
        .succeeds()
        .stdout;
    assert_eq!(
        plain,
        format!("{:.3}\tgood\t{STATION}\n", q_hat.as_f64().unwrap())
    );
}

#[test]
fn each_line_gives_one_line_however_the_file_was_saved() {
    let input = format!("\u{feff}{STATION}\r\n\r\nWe have two children.");
    let output = run(&mut translate(&["--lines"]), input.clone())
        .succeeds()
        .stdout;
    assert_eq!(output, "Wo ist der Bahnhof?\n\nWir haben zwei Kinder.\n");
    let objects = run(&mut translate(&["--lines", "--json"]), input)
        .succeeds()
        .stdout;
    let texts = objects
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["text"].take());
    assert_eq!(
        texts.collect::<Vec<_>>(),
        output.lines().collect::<Vec<_>>()
    );
}

#[test]
fn lines_are_answered_as_they_come_and_a_closed_pipe_ends_quietly() {
    let mut child = translate(&["--lines"]).spawn().unwrap();
    let (mut stdin, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(stdin, "{STATION}").unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut answer)
        .unwrap();
    assert_eq!(answer, "Wo ist der Bahnhof?\n");
    writeln!(stdin, "{STATION}").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn lines_before_a_bad_one_are_not_lost() {
    let outcome = run(
        &mut translate(&["--lines"]),
        b"We have two children.\ncaf\xe9\n",
    );
    outcome.fails_with("not UTF-8 text at line 2");
    assert_eq!(outcome.stdout, "Wir haben zwei Kinder.\n");
}

#[test]
fn empty_input_gives_empty_output() {
    for arguments in [&[][..], &["--lines"], &[""]] {
        assert_eq!(run(&mut translate(arguments), "").succeeds().stdout, "");
    }
    assert_eq!(
        run(&mut translate(&["--json"]), "").json(),
        json!({ "text": "", "verdict": "good", "sentences": [] })
    );
}

#[test]
fn absurd_options_are_refused_by_name() {
    let cases = [
        ("--to", "xx", "\"xx\"; it has de, fr, ro"),
        ("--beam", "0", "beam must be from 1 to 16"),
        ("--beam", "-1", "--beam"),
        ("--threshold", "7", "threshold must be from 0 to 1"),
        ("--threads", "0", "threads must be from 1"),
        ("--term", "cat=", "a term or its translation must be"),
        ("--term", "cat=Kat\nze", "on one line"),
        ("--gate", "never", "gate must be skip or warn"),
        ("--device", "abacus", "--device"),
    ];
    for (flag, value, cause) in cases {
        run(&mut translate(&[flag, value, STATION]), "").fails_with(cause);
    }
    run(
        &mut qhat(&["translate", "--model", "no/such/model", STATION]),
        "",
    )
    .fails_with("unknown model \"no/such/model\"");
}
