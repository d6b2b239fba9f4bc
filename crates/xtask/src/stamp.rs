//! Skips slow work whose input has not changed since it last succeeded.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::{files::write, shell::Shell};

pub struct Stamp {
    file: PathBuf,
}

impl Stamp {
    pub fn new(shell: &Shell, name: &str) -> Self {
        let file = shell.at("target/stamps").join(name);
        Self { file }
    }

    /// Calls `make`, unless `output` is there and was made from the same `input`.
    pub fn refresh(
        &self,
        input: impl Hash,
        output: &Path,
        make: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        let digest = hasher.finish().to_string();
        if output.exists() && fs::read_to_string(&self.file).is_ok_and(|old| old == digest) {
            return Ok(());
        }
        // Interrupted work may leave a broken output, which no stamp may vouch for.
        write(&self.file, "")?;
        make()?;
        write(&self.file, &digest)
    }
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    /// Whether refreshing from `input` did the work.
    fn works(dir: &Path, input: &str) -> bool {
        let (file, output) = (dir.join("stamp"), dir.join("output"));
        let mut worked = false;
        let make = || {
            worked = true;
            write(&output, input)
        };
        Stamp { file }.refresh(input, &output, make).unwrap();
        worked
    }

    #[test]
    fn works_again_only_for_a_new_input_or_a_lost_output() {
        let dir = tempfile::tempdir().unwrap();
        assert!(works(dir.path(), "one"));
        assert!(!works(dir.path(), "one"));
        assert!(works(dir.path(), "two"));
        fs::remove_file(dir.path().join("output")).unwrap();
        assert!(works(dir.path(), "two"));
    }

    #[test]
    fn failed_work_invalidates_the_earlier_output() {
        let dir = tempfile::tempdir().unwrap();
        assert!(works(dir.path(), "one"));
        let (file, output) = (dir.path().join("stamp"), dir.path().join("output"));
        let failed = Stamp { file }.refresh("two", &output, || bail!("interrupted"));
        assert!(failed.is_err());
        assert!(works(dir.path(), "one"));
    }
}
