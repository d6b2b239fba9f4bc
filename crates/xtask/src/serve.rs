//! A plain static file server, so that the demo shows what any static host would.

use std::{
    fs::File,
    io,
    net::TcpListener,
    path::{Component, Path, PathBuf},
    thread,
};

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, Server};

pub fn forever(listener: TcpListener, site: &Path) -> Result<()> {
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
    thread::scope(|scope| {
        loop {
            let request = server.recv()?;
            // An answer fails only when the browser has stopped listening.
            scope.spawn(|| answer(request, site).ok());
        }
    })
}

fn answer(request: Request, site: &Path) -> io::Result<()> {
    if !matches!(request.method(), Method::Get | Method::Head) {
        return request.respond(Response::empty(405).with_header(header("Allow", "GET, HEAD")));
    }
    let opened = locate(site, request.url()).and_then(|path| Some((File::open(&path).ok()?, path)));
    let Some((file, path)) = opened else {
        return request.respond(Response::from_string("Not found\n").with_status_code(404));
    };
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let response = Response::from_file(file)
        // Never chunked, so that every download states its length.
        .with_chunked_threshold(usize::MAX)
        .with_header(header("Content-Type", kind.as_ref()))
        .with_header(header("Cache-Control", "no-cache"));
    request.respond(response)
}

/// The file that an address names, if it is inside `site`.
fn locate(site: &Path, url: &str) -> Option<PathBuf> {
    let address = url.split('?').next()?.strip_prefix('/')?;
    let mut name = percent_decode_str(address).decode_utf8().ok()?.into_owned();
    if name.is_empty() || name.ends_with('/') {
        name.push_str("index.html");
    }
    let mut parts = Path::new(&name).components();
    let inside = parts.all(|part| matches!(part, Component::Normal(_)));
    inside.then(|| site.join(name)).filter(|it| it.is_file())
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

#[cfg(test)]
mod tests {
    use std::{
        io::{Read, Write},
        net::TcpStream,
    };

    use super::*;
    use crate::files::write;

    /// The whole answer to `request` from a site in which each file holds its own name.
    fn ask(request: &str) -> String {
        let dir = tempfile::tempdir().unwrap();
        let site = dir.path().join("site");
        for name in ["index.html", "a b.js", "lib/m.wasm", "../outside.txt"] {
            write(&site.join(name), name).unwrap();
        }
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        thread::spawn(move || forever(listener, &site));

        write!(stream, "{request} HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    #[test]
    fn serves_files_with_the_types_that_browsers_insist_on() {
        for (request, kind, body) in [
            ("GET /?text=hello", "text/html", "index.html"),
            ("GET /a%20b.js", "text/javascript", "a b.js"),
            ("GET /lib/m.wasm", "application/wasm", "lib/m.wasm"),
        ] {
            let answer = ask(request);
            assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
            assert!(
                answer.contains(&format!("Content-Type: {kind}\r\n")),
                "{answer}"
            );
            assert!(answer.ends_with(&format!("\r\n\r\n{body}")), "{answer}");
        }
    }

    #[test]
    fn finds_nothing_but_the_files_of_the_site() {
        for address in [
            "/missing",
            "/lib",
            "/lib/",
            "/../outside.txt",
            "/%2e%2e%2foutside.txt",
        ] {
            let answer = ask(&format!("GET {address}"));
            assert!(answer.starts_with("HTTP/1.1 404"), "{address}: {answer}");
        }
    }

    #[test]
    fn only_reads() {
        assert!(ask("DELETE /index.html").starts_with("HTTP/1.1 405"));
    }
}
