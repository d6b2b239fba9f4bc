//! Writes the tests' tiny checkpoint into the folder given.

#[path = "../tests/support/tiny.rs"]
mod tiny;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder: PathBuf = env::args_os().nth(1).expect("give a folder").into();
    fs::create_dir_all(&folder)?;
    tiny::checkpoint()
        .iter()
        .try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))
}
