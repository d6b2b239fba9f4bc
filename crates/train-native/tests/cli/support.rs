use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// The folder of a t5-small bundle: `QHAT_MODEL`, or else one that is pulled now.
pub static MODEL: LazyLock<String> =
    LazyLock::new(|| std::env::var("QHAT_MODEL").unwrap_or_else(|_| pull("t5-small", "int")));

pub fn pull(name: &str, precision: &str) -> String {
    let folder = format!("{}/{name}-{precision}", env!("CARGO_TARGET_TMPDIR"));
    run(
        &mut qhat(&["pull", name, "--precision", precision, "--out", &folder]),
        "",
    )
    .succeeds();
    folder
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn fails_with(&self, cause: &str) {
        assert!(
            matches!(self.code, Some(1 | 2)),
            "{:?}: {}",
            self.code,
            self.stderr
        );
        assert!(
            self.stderr.contains(cause),
            "{:?} does not say {cause:?}",
            self.stderr
        );
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }
}

pub fn qhat(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qhat"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run(command: &mut Command, input: impl Into<Vec<u8>>) -> Run {
    let (mut child, input) = (command.spawn().unwrap(), input.into());
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// A scratch folder with the tiny checkpoint in `checkpoint` and its bundle in `bundle`.
pub fn tiny_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("checkpoint")).unwrap();
    for (name, bytes) in crate::tiny::checkpoint() {
        fs::write(folder.path().join("checkpoint").join(name), bytes).unwrap();
    }
    run_in(&folder, "pull checkpoint --out bundle").succeeds();
    folder
}

pub fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Run {
    run(
        qhat(&arguments.split(' ').collect::<Vec<_>>()).current_dir(folder),
        "",
    )
}
