//! Runs other programs from the repository's root, with the project's own tools on `PATH`.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};

/// What `cargo run` says about xtask itself. Build scripts watch these, so a child cargo that
/// inherited them would rebuild crates that a plain `cargo build` has just built.
const CARGO_RUN_PREFIXES: [&str; 2] = ["CARGO_PKG_", "CARGO_MANIFEST_"];

pub struct Shell {
    root: PathBuf,
    cargo_target: PathBuf,
    path: Vec<PathBuf>,
    library_path: Vec<PathBuf>,
    hidden: Vec<OsString>,
}

impl Shell {
    pub fn new() -> Result<Self> {
        // Read at run time, so that a moved or second checkout never works on the first one.
        let manifest_dir = variable("CARGO_MANIFEST_DIR")?;
        let executable = env::current_exe()?;
        let cargo_target = grandparent(&executable)?;
        let rust_libraries = grandparent(&variable("CARGO")?)?.join("lib");

        let mut library_path = search_path("LD_LIBRARY_PATH");
        library_path.retain(|dir| {
            let added_by_cargo = dir.starts_with(&cargo_target)
                || dir.starts_with(rust_libraries.join("rustlib"))
                || *dir == rust_libraries;
            !added_by_cargo
        });
        let mut hidden: Vec<OsString> = env::vars_os().map(|(name, _)| name).collect();
        hidden.retain(|name| is_set_by_cargo_run(&name.to_string_lossy()));

        Ok(Self {
            root: grandparent(&manifest_dir)?,
            cargo_target,
            path: search_path("PATH"),
            library_path,
            hidden,
        })
    }

    /// The absolute form of a path in the repository.
    pub fn at(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    /// The absolute form of a path in cargo's target folder, which users may have moved.
    pub fn artifact(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.cargo_target.join(relative)
    }

    /// Makes the programs in `dir` win over all others from now on.
    pub fn prefer(&mut self, dir: PathBuf) {
        self.path.insert(0, dir);
    }

    pub fn find(&self, program: impl AsRef<Path>) -> Option<PathBuf> {
        let path = env::join_paths(&self.path).ok();
        which::which_in(program.as_ref(), path, &self.root).ok()
    }

    /// A command from fixed words. Paths and users' values go in through `arg`, never in `line`.
    pub fn command(&self, line: &str) -> Result<Command> {
        let mut words = line.split_whitespace();
        let mut command = self.program(words.next().context("the command is empty")?)?;
        command.args(words);
        Ok(command)
    }

    pub fn program(&self, program: impl AsRef<Path>) -> Result<Command> {
        let program = program.as_ref();
        let found = self.find(program);
        let found = found.with_context(|| format!("cannot find `{}`", program.display()))?;
        let mut command = Command::new(found);
        for name in &self.hidden {
            command.env_remove(name);
        }
        if !self.library_path.is_empty() {
            command.env("LD_LIBRARY_PATH", env::join_paths(&self.library_path)?);
        }
        command.env("PATH", env::join_paths(&self.path)?);
        command.current_dir(&self.root);
        Ok(command)
    }

    pub fn run(&self, line: &str) -> Result<()> {
        self.command(line)?.step()
    }

    /// What a quick query prints, or `None` when the program is missing or fails.
    pub fn ask(&self, line: &str) -> Option<String> {
        let output = self.command(line).ok()?.output().ok()?;
        let text = String::from_utf8_lossy(&output.stdout);
        output.status.success().then(|| text.trim().to_owned())
    }
}

pub trait Step {
    /// Runs to the end, saying what runs and how long it took.
    fn step(&mut self) -> Result<()>;
}

impl Step for Command {
    fn step(&mut self) -> Result<()> {
        let line = describe(self);
        eprintln!("==> {line}");
        let started = Instant::now();
        let status = self.stdin(Stdio::null()).status();
        let status = status.with_context(|| format!("cannot start `{line}`"))?;
        eprintln!("<== {:.1} s: {line}", started.elapsed().as_secs_f32());
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem();
    let words = program.into_iter().chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}

fn is_set_by_cargo_run(name: &str) -> bool {
    matches!(name, "CARGO" | "LD_LIBRARY_PATH" | "RUST_RECURSION_COUNT")
        || CARGO_RUN_PREFIXES.iter().any(|it| name.starts_with(it))
}

fn variable(name: &str) -> Result<PathBuf> {
    let value = env::var_os(name).map(PathBuf::from);
    value.with_context(|| format!("{name} is not set: run this as `cargo xtask`"))
}

fn search_path(name: &str) -> Vec<PathBuf> {
    env::var_os(name).map_or_else(Vec::new, |value| env::split_paths(&value).collect())
}

fn grandparent(path: &Path) -> Result<PathBuf> {
    let folder = path.ancestors().nth(2).map(Path::to_owned);
    folder.with_context(|| format!("{} is not two folders deep", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hides_what_cargo_run_sets_and_keeps_the_users_settings() {
        for name in ["CARGO", "CARGO_PKG_NAME", "CARGO_MANIFEST_DIR"] {
            assert!(is_set_by_cargo_run(name), "{name}");
        }
        for name in ["CARGO_HOME", "CARGO_TARGET_DIR", "CARGO_BUILD_JOBS"] {
            assert!(!is_set_by_cargo_run(name), "{name}");
        }
    }
}
