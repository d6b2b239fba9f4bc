use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::thread::{self, JoinHandle};

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::{Archive, fetch};
use crate::corpus::tests::gzipped;

fn packed(stem: &str, english: &str, german: &str) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (language, text) in [("fr", "Autre\n"), ("de", german), ("en", english)] {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        let name = format!("training/{stem}.{language}");
        builder
            .append_data(&mut header, name, text.as_bytes())
            .unwrap();
    }
    gzipped(&builder.into_inner().unwrap())
}

fn response(status: &str, length: usize, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n");
    [head.as_bytes(), body].concat()
}

fn whole(body: &[u8]) -> Vec<u8> {
    response("200 OK", body.len(), body)
}

/// A loopback mirror's address, and the path and range of each request once all are answered.
fn mirror(responses: Vec<Vec<u8>>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/wmt/", listener.local_addr().unwrap());
    let answer = move |response: Vec<u8>| {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let request = lines
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
        stream.write_all(&response).unwrap();
        let is_telling = |word: &&str| word.starts_with("/wmt") || word.starts_with("bytes=");
        request
            .split(' ')
            .filter(is_telling)
            .collect::<Vec<_>>()
            .join(" ")
    };
    (
        address,
        thread::spawn(move || responses.into_iter().map(answer).collect()),
    )
}

/// Fetches `archives`, each a member's stem, its set and its bytes.
fn fetched(archives: &[(&str, &str, &[u8])], mirror: &str, out: &Path) -> Result<(), String> {
    let facts: Vec<_> = (archives.iter())
        .map(|(member, _, bytes)| {
            (
                format!("{mirror}origin/{member}.tgz"),
                hex::encode(Sha256::digest(bytes)),
            )
        })
        .collect();
    let archives: Vec<_> = (archives.iter().zip(&facts))
        .map(|(&(member, set, _), (address, sha256))| Archive {
            address,
            sha256,
            member,
            set,
        })
        .collect();
    fetch(&archives, Some(mirror), out).map_err(|error| format!("{error:#}"))
}

fn text(out: &TempDir, name: &str) -> String {
    fs::read_to_string(out.path().join(name)).unwrap()
}

#[test]
fn archives_become_aligned_sets_and_are_downloaded_once() {
    let first = packed("a", "One\rhalf\n\nTwo\n", "Halb\nAllein\nZwei\n");
    let (second, test) = (
        packed("b", "Three", "Drei"),
        packed("t", "Test\n", "Probe\n"),
    );
    let archives = [
        ("a", "train", &*first),
        ("b", "train", &second),
        ("t", "t", &test),
    ];
    let (address, server) = mirror(archives.map(|(_, _, bytes)| whole(bytes)).into());
    let out = TempDir::new().unwrap();
    for _ in 0..2 {
        fetched(&archives, &address, out.path()).unwrap();
        assert_eq!(
            ["train.en", "train.de", "t.en", "t.de"].map(|name| text(&out, name)),
            [
                "One half\nTwo\nThree\n",
                "Halb\nZwei\nDrei\n",
                "Test\n",
                "Probe\n"
            ]
        );
    }
    assert_eq!(
        server.join().unwrap(),
        ["/wmt/a.tgz", "/wmt/b.tgz", "/wmt/t.tgz"]
    );
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 5);
}

#[test]
fn a_broken_download_goes_on_or_starts_afresh() {
    let bytes = packed("a", "Yes", "Ja");
    let (start, rest) = bytes.split_at(40);
    let partial = response("206 Partial Content", rest.len(), rest);
    for (start, later) in [
        (start, vec![partial.clone()]),
        (start, vec![whole(&bytes)]),
        (&[0; 40], vec![partial, whole(&bytes)]),
    ] {
        let broken = response("200 OK", bytes.len(), start);
        let (address, server) = mirror([vec![broken], later].concat());
        let out = TempDir::new().unwrap();
        let fetch = || fetched(&[("a", "train", &bytes)], &address, out.path());
        assert!(fetch().unwrap_err().contains("it broke off"));
        fetch().unwrap();
        assert_eq!(text(&out, "train.de"), "Ja\n");
        assert_eq!(server.join().unwrap()[1], "/wmt/a.tgz bytes=40-");
    }
}

#[test]
fn a_bad_archive_is_refused_with_its_cause_and_makes_no_set() {
    let (good, other, unequal) = (
        packed("a", "Yes", "Ja"),
        packed("b", "No", "Nein"),
        packed("a", "Yes\nNo", "Ja"),
    );
    for (wanted, sent, cause) in [
        (&good, whole(&other), "a.tgz: its checksum is wrong"),
        (&good, response("404 Not Found", 0, b""), "404"),
        (&other, whole(&other), "cannot unpack a.tgz: it has no a.en"),
        (&unequal, whole(&unequal), "a.en has 2 lines"),
    ] {
        let (address, _) = mirror(vec![sent]);
        let out = TempDir::new().unwrap();
        let error = fetched(&[("a", "train", wanted)], &address, out.path()).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_dir(out.path()).unwrap().count(), 1);
    }
}
