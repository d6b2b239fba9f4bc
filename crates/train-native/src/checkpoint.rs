//! All that a training run needs to go on, in one file that is replaced atomically.
//!
//! The file is a line of JSON, and then Burn's records of the model and of the optimiser.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use burn::module::Module;
use burn::optim::{LearningRate, ModuleOptimizer, Optimizer, RecordState, StateSink, StateSource};
use burn::store::ModuleRecord;
use burn::tensor::{Bytes, Device, Tensor};
use qhat_core::bundle::FileEntry;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::store::write_atomically;

const FORMAT_VERSION: u32 = 1;

/// `progress` is whatever else the run keeps, such as its place in the data.
pub struct TrainingState<M, P> {
    pub model: M,
    pub optimiser: ModuleOptimizer,
    pub progress: P,
}

impl<M, P: Default> TrainingState<M, P> {
    pub fn new(model: M, optimiser: impl Optimizer) -> Self {
        Self {
            model,
            optimiser: Portable(optimiser).into(),
            progress: P::default(),
        }
    }
}

#[derive(Deserialize, Serialize)]
struct Header<P> {
    format: u32,
    identity: Value,
    progress: P,
    records: [FileEntry; 2],
}

pub struct Checkpoint {
    path: PathBuf,
    /// The settings and the data, without which the state means nothing.
    identity: Value,
}

impl Checkpoint {
    pub fn path(run: &Path) -> PathBuf {
        run.join("checkpoint.bin")
    }

    pub fn new(run: &Path, identity: Value) -> Self {
        Self {
            path: Self::path(run),
            identity,
        }
    }

    pub fn save<M: Module, P: Serialize>(&self, state: &TrainingState<M, P>) -> Result<()> {
        let (model, optimiser) = (
            state.model.clone().into_record().into_bytes()?,
            state.optimiser.into_bytes()?,
        );
        let header = serde_json::to_vec(&Header {
            format: FORMAT_VERSION,
            identity: self.identity.clone(),
            progress: &state.progress,
            records: [
                FileEntry::describe("the model", &model),
                FileEntry::describe("the optimiser", &optimiser),
            ],
        })?;
        write_atomically(
            &self.path,
            &[&header[..], b"\n", &model, &optimiser].concat(),
        )
    }

    /// The stored state, or `fresh` itself if there is none yet.
    pub fn restore<M: Module, P: DeserializeOwned>(
        &self,
        fresh: TrainingState<M, P>,
    ) -> Result<TrainingState<M, P>> {
        if !self.path.exists() {
            return Ok(fresh);
        }
        self.read(fresh)
            .with_context(|| format!("cannot resume from {}", self.path.display()))
    }

    fn read<M: Module, P: DeserializeOwned>(
        &self,
        fresh: TrainingState<M, P>,
    ) -> Result<TrainingState<M, P>> {
        let bytes = fs::read(&self.path)?;
        let end = bytes
            .iter()
            .position(|&byte| byte == b'\n')
            .context("it is cut short")?;
        let header: Value =
            serde_json::from_slice(&bytes[..end]).context("it is not a checkpoint")?;
        ensure!(
            header["format"] == FORMAT_VERSION,
            "it has format version {}, and this qhat reads version {FORMAT_VERSION}",
            header["format"]
        );
        let Header {
            identity,
            progress,
            records: [model, optimiser],
            ..
        } = serde_json::from_value(header)?;
        // Floats compare equal only if both sides have been through text.
        let present = serde_json::from_str(&self.identity.to_string())?;
        if let Some(name) = difference(&identity, &present) {
            bail!("its run had another {name}; give what it had, or another --out");
        }

        let mut rest = &bytes[end + 1..];
        let mut take = |record: FileEntry| {
            let bytes = rest
                .split_off(..rest.len().min(record.size as usize))
                .unwrap_or_default();
            record
                .verify(bytes)
                .map(|()| Bytes::from_bytes_vec(bytes.to_vec()))
        };
        Ok(TrainingState {
            model: fresh
                .model
                .try_load_record(ModuleRecord::from_bytes(take(model)?)?)?,
            optimiser: fresh.optimiser.from_bytes(take(optimiser)?)?,
            progress,
        })
    }
}

/// The innermost name under which two values differ. What only `present` has is a newer setting.
fn difference(stored: &Value, present: &Value) -> Option<String> {
    stored
        .as_object()?
        .iter()
        .find_map(|(name, value)| match value {
            Value::Object(_) => difference(value, &present[name]),
            _ => (*value != present[name]).then(|| name.clone()),
        })
}

/// Reads its state onto the CPU. Burn would choose a GPU, which the machine may not have.
#[derive(Clone)]
struct Portable<T>(T);

impl<O: Optimizer> Optimizer for Portable<O> {
    type State<const D: usize> = Portable<O::State<D>>;

    fn step<const D: usize>(
        &self,
        rate: LearningRate,
        weights: Tensor<D>,
        gradient: Tensor<D>,
        state: Option<Self::State<D>>,
    ) -> (Tensor<D>, Option<Self::State<D>>) {
        let (weights, state) = self
            .0
            .step(rate, weights, gradient, state.map(|state| state.0));
        (weights, state.map(Portable))
    }

    fn to_device<const D: usize>(state: Self::State<D>, device: &Device) -> Self::State<D> {
        Portable(O::to_device(state.0, device))
    }
}

impl<S: RecordState> RecordState for Portable<S> {
    fn state_flatten(&self, prefix: &str, sink: &mut StateSink) {
        self.0.state_flatten(prefix, sink);
    }

    fn state_unflatten(prefix: &str, source: &mut StateSource, _: &Device) -> Option<Self> {
        S::state_unflatten(prefix, source, &Device::flex()).map(Self)
    }
}
