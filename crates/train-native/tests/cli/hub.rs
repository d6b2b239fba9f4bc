//! Checkpoints that qhat does not pin, from a server that answers as the hub does.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use qhat_core::bundle::FileEntry;
use serde_json::Value;
use sha1::{Digest, Sha1};
use tempfile::TempDir;

use crate::support::{Run, qhat, run};

const REPO: &str = "/Helsinki-NLP/opus-mt-en-ROMANCE/resolve/";
const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const FOLDER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../core/tests/fixtures/marian-shared"
);
const TRANSLATE: &str = "translate Go --gate warn --json --model opus-mt-en-ROMANCE --to";

struct Hub {
    endpoint: String,
    home: TempDir,
    /// Each with its headers.
    requests: Arc<Mutex<Vec<String>>>,
}

impl Hub {
    /// Serves the file named `damaged` with a wrong byte.
    fn start(damaged: &'static str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self {
            endpoint: format!("http://{}", listener.local_addr().unwrap()),
            home: TempDir::new().unwrap(),
            requests: Arc::default(),
        };
        let (endpoint, requests) = (hub.endpoint.clone(), hub.requests.clone());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let path = request[0].split(' ').nth(1).unwrap();
                let (head, mut body) = answer(&endpoint, path);
                if path.ends_with(damaged) && !body.is_empty() {
                    body[9] ^= 1;
                }
                requests.lock().unwrap().push(request.join("\n"));
                let length = body.len();
                body.retain(|_| request[0].starts_with("GET"));
                let head = format!(
                    "HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n"
                );
                stream
                    .write_all(&[head.as_bytes(), &body].concat())
                    .unwrap();
            }
        });
        hub
    }

    fn run(&self, arguments: &str, is_offline: bool) -> Run {
        let mut command = qhat(&arguments.split(' ').collect::<Vec<_>>());
        command.current_dir(&self.home).env_clear().envs([
            ("HF_HOME", self.home.path().to_str().unwrap()),
            ("HF_ENDPOINT", &self.endpoint),
            ("HF_HUB_OFFLINE", if is_offline { "1" } else { "" }),
            ("HF_TOKEN", "secret"),
        ]);
        run(&mut command, "")
    }

    fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

/// Weights are redirected to storage, and small files to another path.
fn answer(endpoint: &str, path: &str) -> (String, Vec<u8>) {
    let name = path.rsplit('/').next().unwrap();
    let Ok(bytes) = fs::read(Path::new(FOLDER).join(name)) else {
        return (
            "404 Not Found\r\nX-Error-Code: EntryNotFound".into(),
            vec![],
        );
    };
    let FileEntry { size, sha256, .. } = FileEntry::describe(name, &bytes);
    if path.starts_with("/files/") {
        let sha1 = Sha1::new_with_prefix(format!("blob {size}\0")).chain_update(&bytes);
        let sha1 = hex::encode(sha1.finalize());
        return (
            format!("200 OK\r\nX-Repo-Commit: {COMMIT}\r\nETag: W/\"{sha1}\""),
            bytes,
        );
    }
    let head = match (path.starts_with(REPO), name) {
        (false, _) => "401 Unauthorized".into(),
        (true, "pytorch_model.bin") => format!(
            "302 Found\r\nLocation: {endpoint}/files/{name}\r\nX-Repo-Commit: {COMMIT}\r\n\
             X-Linked-ETag: \"{sha256}\"\r\nX-Linked-Size: {size}"
        ),
        (true, _) => format!("307 Temporary Redirect\r\nLocation: /files/{name}"),
    };
    (head, vec![])
}

#[test]
fn a_name_is_pulled_at_one_revision_and_then_needs_no_hub() {
    let hub = Hub::start("nothing");
    let result = hub.run(&format!("{TRANSLATE} fr"), false).json();
    assert_eq!(result["sentences"][0]["status"], "translated");
    assert_eq!(result["sentences"][0]["qHat"], Value::Null);
    let requests = hub.take_requests();
    assert!(requests[0].starts_with(&format!("HEAD {REPO}main/config.json")));
    for request in requests[1..]
        .iter()
        .filter(|request| request.contains(REPO))
    {
        assert!(
            request.contains(COMMIT) && request.contains("Bearer secret"),
            "{request}"
        );
    }

    assert_eq!(hub.run(&format!("{TRANSLATE} fr"), false).json(), result);
    hub.run(&format!("{TRANSLATE} es"), true).succeeds();
    assert_eq!(hub.take_requests(), [""; 0]);
    let bundle = hub
        .home
        .path()
        .join("assets/qhat/Helsinki-NLP--opus-mt-en-ROMANCE");
    let manifest: Value =
        serde_json::from_slice(&fs::read(bundle.join("manifest.json")).unwrap()).unwrap();
    assert_eq!(manifest["checkpoint"]["revision"], COMMIT);
    assert!(
        manifest["targets"]
            .as_object()
            .unwrap()
            .keys()
            .eq(["es", "fr"])
    );
}

#[test]
fn a_file_that_does_not_match_the_hubs_checksum_is_refused() {
    for name in ["vocab.json", "pytorch_model.bin"] {
        let hub = Hub::start(name);
        hub.run(&format!("{TRANSLATE} fr"), false)
            .fails_with(&format!("{name} is corrupt: its checksum"));
        hub.run(&format!("{TRANSLATE} fr"), true)
            .fails_with("is missing");
    }
}

#[test]
fn a_wrong_name_is_refused_and_a_wrong_path_is_not_sent() {
    let hub = Hub::start("nothing");
    hub.run("pull nobody/nothing", false)
        .fails_with("there is no such model or folder");
    hub.run("pull nobody/nothing", true)
        .fails_with("HF_HUB_OFFLINE");
    assert_eq!(hub.take_requests().len(), 1);
    fs::create_dir(hub.home.path().join("models")).unwrap();
    for path in ["models/mine", "../models/mine", "a/b/c", "a/b?c"] {
        hub.run(&format!("pull {path}"), false)
            .fails_with("there is no such folder");
    }
    assert_eq!(hub.take_requests(), [""; 0]);
}
