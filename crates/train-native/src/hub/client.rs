//! The two requests that the hub is sent.

use std::fs;
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use qhat_core::bundle::HubFile;
use ureq::http::{HeaderMap, Response, StatusCode};
use ureq::typestate::WithoutBody;
use ureq::{Agent, Body, RequestBuilder};

use super::{home, setting};
use crate::http;
use crate::progress::{self, note};

/// Above any checkpoint that the hub keeps in one file.
const MAX_FILE_BYTES: u64 = 16 << 30;
const MAX_REDIRECTS: usize = 5;

pub struct Client {
    agent: Agent,
    endpoint: String,
    repo: String,
}

impl Client {
    pub fn new(repo: &str) -> Self {
        let endpoint = setting("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());
        Self {
            agent: http::client(),
            endpoint: endpoint.trim_end_matches('/').into(),
            repo: repo.into(),
        }
    }

    /// The commit that `revision` stands for and what the file is there, if there is one.
    pub fn describe(&self, revision: &str, name: &str) -> Result<Option<(String, HubFile)>> {
        let address = self.address(revision, name);
        let describe = || {
            let response = self.head(&address)?;
            let code = header(response.headers(), &["x-error-code"]);
            match response.status() {
                StatusCode::NOT_FOUND if code != Some("RepoNotFound") => Ok(None),
                // The hub does not tell a private model from a missing one.
                StatusCode::NOT_FOUND | StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => bail!(
                    "there is no such model or folder, or it needs HF_TOKEN (HTTP {})",
                    response.status().as_u16()
                ),
                status if status.as_u16() >= 400 => bail!("HTTP {status}"),
                _ => description(response.headers(), name).map(Some),
            }
        };
        describe().with_context(|| format!("cannot look up {address}"))
    }

    pub fn download(&self, revision: &str, file: &HubFile) -> Result<Vec<u8>> {
        let address = self.address(revision, &file.name);
        let megabytes = file.size as f64 / 1e6;
        note(format!("downloading {} ({megabytes:.1} MB)", file.name));
        let download = || {
            let response = authorised(self.agent.get(&address)).call()?;
            let body = response.into_body().into_reader().take(file.size + 1);
            let mut bytes = vec![];
            let read = progress::bytes(&file.name, file.size)
                .wrap_read(body)
                .read_to_end(&mut bytes);
            match (file.verify(&bytes), read) {
                (Err(fault), Err(cause)) => Err(anyhow::Error::new(cause).context(fault)),
                (checked, _) => Ok(checked.map(|()| bytes)?),
            }
        };
        download().with_context(|| format!("cannot download {address}"))
    }

    fn address(&self, revision: &str, name: &str) -> String {
        format!("{}/{}/resolve/{revision}/{name}", self.endpoint, self.repo)
    }

    /// Follows redirects within the hub. One that leads to its storage carries the description.
    fn head(&self, address: &str) -> Result<Response<Body>> {
        let uri: ureq::http::Uri = address.parse()?;
        let origin = uri
            .scheme()
            .zip(uri.authority())
            .context("it has no host")?;
        let mut address = address.to_owned();
        for _ in 0..MAX_REDIRECTS {
            let request = authorised(self.agent.head(&address)).config();
            let request = request.max_redirects(0).http_status_as_error(false).build();
            let response = request.header("Accept-Encoding", "identity").call()?;
            match header(response.headers(), &["location"]) {
                Some(path) if path.starts_with('/') && !path.starts_with("//") => {
                    address = format!("{}://{}{path}", origin.0, origin.1);
                }
                _ => return Ok(response),
            }
        }
        bail!("it redirects too often")
    }
}

fn description(headers: &HeaderMap, name: &str) -> Result<(String, HubFile)> {
    let hexadecimal = |names: &[&str], lengths: &[usize]| {
        let value = header(headers, names)?
            .trim_start_matches("W/")
            .trim_matches('"');
        let is_valid =
            lengths.contains(&value.len()) && value.bytes().all(|it| it.is_ascii_hexdigit());
        is_valid.then(|| value.to_ascii_lowercase())
    };
    let commit = hexadecimal(&["x-repo-commit"], &[40]).context("the answer names no revision")?;
    let checksum = hexadecimal(&["x-linked-etag", "etag"], &[40, 64]);
    let size = header(headers, &["x-linked-size", "content-length"]);
    let file = HubFile {
        name: name.into(),
        size: size
            .and_then(|it| it.parse().ok())
            .context("the answer gives no size")?,
        checksum: checksum.context("the answer gives no checksum")?,
    };
    ensure!(
        file.size <= MAX_FILE_BYTES,
        "it has {} bytes, over the limit of 16 GiB",
        file.size
    );
    Ok((commit, file))
}

/// The first of these that the answer has.
fn header<'a>(headers: &'a HeaderMap, names: &[&str]) -> Option<&'a str> {
    names
        .iter()
        .find_map(|&name| headers.get(name))?
        .to_str()
        .ok()
}

/// ureq does not send the token on to where a redirect leads.
fn authorised(request: RequestBuilder<WithoutBody>) -> RequestBuilder<WithoutBody> {
    let stored = || fs::read_to_string(home().ok()?.join("token")).ok();
    match setting("HF_TOKEN")
        .or_else(stored)
        .as_deref()
        .map(str::trim)
    {
        None | Some("") => request,
        Some(token) => request.header("Authorization", format!("Bearer {token}")),
    }
}
