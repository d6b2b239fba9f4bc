//! Bundles on disk.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use burn::tensor::Device;
use qhat_core::bundle::{Bundle, Choices, Loader, MANIFEST, Manifest, Precision, Stage};
use qhat_core::{Error, Model};

use crate::hub;
use crate::importing::Checkpoint;
use crate::progress::note;

/// The folder of a bundle.
pub struct BundleFolder(pub PathBuf);

impl BundleFolder {
    /// Where a checkpoint's bundle is cached.
    pub fn cached(checkpoint: &Checkpoint, precision: Precision) -> Result<Self> {
        let suffix = if precision == Precision::F32 {
            "-f32"
        } else {
            ""
        };
        Ok(Self(
            hub::home()?
                .join("assets/qhat")
                .join(format!("{}{suffix}", checkpoint.cache_name()?)),
        ))
    }

    /// The bundle that `--model` names. A checkpoint is pulled unless its bundle is cached with the
    /// language `to`.
    pub fn locate(model: Option<&str>, to: Option<&str>) -> Result<Self> {
        let checkpoint = Checkpoint::locate(model, to)?;
        if let Checkpoint::Folder(folder) = &checkpoint
            && (folder.join(MANIFEST).exists() || !folder.join("config.json").exists())
        {
            return Ok(Self(folder.clone()));
        }
        let mut choices = Choices {
            to: to.map(str::to_owned),
            from: None,
            prefix: None,
            precision: Precision::COMPACT,
        };
        let folder = Self::cached(&checkpoint, choices.precision)?;
        if folder.0.join(MANIFEST).exists() {
            let manifest = folder.manifest()?;
            if manifest.language(to).is_ok() {
                if let Err(cause) = folder.renew_predictors(&manifest) {
                    note(format!("keeping an older predictor: {cause:#}"));
                }
                return Ok(folder);
            }
            let known = manifest.targets.keys().map(String::as_str);
            choices.to = Some(to.into_iter().chain(known).collect::<Vec<_>>().join(","));
            choices.from = Some(manifest.from);
        }
        note(format!("pulling {checkpoint} into {}", folder.0.display()));
        folder.write(checkpoint.import_for_cache(choices)?)?;
        Ok(folder)
    }

    /// The earlier files stay, as another process may be about to read them.
    fn renew_predictors(&self, manifest: &Manifest) -> Result<()> {
        let mut files = Bundle::newer_predictors(manifest)?
            .into_iter()
            .flat_map(Bundle::into_files);
        files.try_for_each(|(name, bytes)| write_atomically(&self.0.join(name), &bytes))
    }

    pub fn load(&self, to: Option<&str>, stages: &[Stage], device: &Device) -> Result<Model> {
        Loader::new(self.manifest()?, to)?
            .load(stages, device, |file| self.read_file(&file.name))
            .with_context(|| self.unusable())
    }

    pub fn manifest(&self) -> Result<Manifest> {
        self.read_file(MANIFEST)
            .and_then(|bytes| Ok(Manifest::parse(&bytes)?))
            .with_context(|| self.unusable())
    }

    /// The whole bundle, to change and write elsewhere.
    pub fn read(&self) -> Result<Bundle> {
        let manifest = self.manifest()?;
        let files = manifest
            .files()
            .map(|file| Ok((file.name.clone(), self.read_file(&file.name)?)));
        Ok(Bundle {
            files: files.collect::<Result<_>>()?,
            manifest,
        })
    }

    /// Any earlier bundle stays whole until the new manifest replaces its own. Other files in the
    /// folder are left alone.
    pub fn write(&self, bundle: Bundle) -> Result<()> {
        self.check_writable()?;
        let earlier = self.manifest().ok();
        let files = bundle.into_files();
        for (name, bytes) in &files {
            write_atomically(&self.0.join(name), bytes)?;
        }
        for old in earlier.iter().flat_map(Manifest::files) {
            if files.iter().all(|(name, _)| *name != old.name) {
                // A file that lingers does no harm.
                let _ = fs::remove_file(self.0.join(&old.name));
            }
        }
        Ok(())
    }

    /// Web apps have a `manifest.json` of their own, which must not be lost.
    pub fn check_writable(&self) -> Result<()> {
        let path = self.0.join(MANIFEST);
        let Ok(bytes) = fs::read(&path) else {
            return Ok(());
        };
        // One that is cut short or has another version is still ours to replace.
        let text = String::from_utf8_lossy(&bytes);
        if !text.is_empty()
            && !["\"format\":", "\"from\":"]
                .iter()
                .all(|key| text.contains(key))
        {
            bail!(
                "{} is not a qhat manifest; remove it, or choose another folder",
                path.display()
            );
        }
        Ok(())
    }

    fn read_file(&self, name: &str) -> Result<Vec<u8>> {
        let bytes = read_if_present(&self.0, name)?;
        Ok(bytes.ok_or_else(|| Error::MissingFile { file: name.into() })?)
    }

    fn unusable(&self) -> String {
        format!(
            "cannot load the bundle in {} (`qhat pull` makes one anew)",
            self.0.display()
        )
    }
}

pub fn read_if_present(folder: &Path, name: &str) -> Result<Option<Vec<u8>>> {
    match fs::read(folder.join(name)) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        read => read
            .map(Some)
            .with_context(|| format!("cannot read {name}")),
    }
}

/// One JSON object a line.
pub fn write_json_lines(path: &Path, items: &[impl serde::Serialize]) -> Result<()> {
    let lines = items
        .iter()
        .map(|item| Ok(serde_json::to_string(item)? + "\n"));
    write_atomically(path, lines.collect::<Result<String>>()?.as_bytes())
}

/// The file appears whole or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        // Unlike a plain temporary file, this one can be read by a web server.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
