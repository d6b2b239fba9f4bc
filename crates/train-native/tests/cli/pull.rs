use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;

use tempfile::TempDir;

use crate::support::{qhat, run, run_in, tiny_folder};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = entries.collect();
    names.sort();
    names
}

#[test]
fn a_bad_download_is_refused_with_the_cause_and_leaves_nothing() {
    let cases = [
        (
            "200 OK\r\nContent-Length: 15\r\n\r\n<!doctype html>".to_owned(),
            "config.json is an HTML page",
        ),
        (
            "200 OK\r\nContent-Length: 1206\r\n\r\n{".to_owned(),
            "config.json is cut short",
        ),
        (
            format!("200 OK\r\nContent-Length: 1206\r\n\r\n{}", "x".repeat(1206)),
            "config.json is corrupt",
        ),
        (
            "404 Not Found\r\nContent-Length: 0\r\n\r\n".to_owned(),
            "404",
        ),
    ];
    for (response, cause) in cases {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}/", listener.local_addr().unwrap());
        let server = std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            write!(stream, "HTTP/1.1 {response}").unwrap();
            request
        });

        let home = TempDir::new().unwrap();
        let mut command = qhat(&["translate", "Hello"]);
        command
            .env_clear()
            .env("HF_HOME", home.path())
            .env("HF_ENDPOINT", endpoint)
            .env("HF_TOKEN", "secret");
        run(&mut command, "").fails_with(cause);
        assert!(names(home.path()).is_empty());
        let request = server.join().unwrap();
        assert!(
            request[0].starts_with("GET /google-t5/t5-small/resolve/df1b051c"),
            "{request:?}"
        );
        assert!(
            request
                .iter()
                .any(|header| header.ends_with("Bearer secret")),
            "{request:?}"
        );
    }
}

#[test]
fn pulling_again_replaces_the_bundle_and_keeps_other_files() {
    let folder = tiny_folder();
    let bundle = folder.path().join("bundle");
    fs::write(bundle.join("notes.txt"), "mine").unwrap();
    let before = names(&bundle);
    run_in(&folder, "pull checkpoint --precision f32 --out bundle").succeeds();
    let after = names(&bundle);
    assert!(
        after != before && after.len() == before.len() && after.contains(&"notes.txt".into()),
        "{after:?}"
    );
    run_in(&folder, "assess --model bundle Hello").succeeds();
}

#[test]
fn the_manifest_of_a_web_app_is_not_overwritten() {
    let (folder, manifest) = (tiny_folder(), r#"{"name": "checkpoint"}"#);
    fs::write(folder.path().join("manifest.json"), manifest).unwrap();
    run_in(&folder, "pull checkpoint --out .").fails_with("is not a qhat manifest");
    assert_eq!(
        fs::read_to_string(folder.path().join("manifest.json")).unwrap(),
        manifest
    );
}

#[test]
fn a_missing_file_is_named() {
    let folder = tiny_folder();
    let decoder = names(&folder.path().join("bundle")).remove(0);
    fs::remove_file(folder.path().join("bundle").join(&decoder)).unwrap();
    run_in(&folder, "translate --model bundle Hello").fails_with(&format!("{decoder} is missing"));
    run_in(&folder, "translate --model . Hello").fails_with("manifest.json is missing");
    run_in(&folder, "pull bundle --out other").fails_with("it is a bundle already");
    run_in(&folder, "pull . --out other").fails_with("config.json is missing");
}

#[test]
fn a_checkpoints_folder_is_converted_once_for_each_state_of_its_files() {
    let (folder, home) = (tiny_folder(), TempDir::new().unwrap());
    let is_pulled = || {
        let mut command = qhat(&["assess", "--model", "checkpoint", "Hello"]);
        let run = run(command.current_dir(&folder).env("HF_HOME", home.path()), "");
        run.succeeds().stderr.contains("pulling")
    };
    assert_eq!([is_pulled(), is_pulled()], [true, false]);
    let config = folder.path().join("checkpoint/config.json");
    fs::write(&config, fs::read_to_string(&config).unwrap() + "\n").unwrap();
    assert!(is_pulled());
}
