//! The two layouts of `torch.save`. In each, a pickle describes tensors as views of storages.

use std::collections::BTreeMap;

use rawzip::{CompressionMethod, ZipArchive};
use safetensors::Dtype;

use super::pickle::{Id, Kind, Pickle, little_endian};
use super::weights::Stored;

type Result<T> = std::result::Result<T, String>;
/// By key.
type Storages<'a> = BTreeMap<String, &'a [u8]>;

/// The pickle of the number with which the layout before PyTorch 1.6 opens, after its protocol.
const LEGACY_MAGIC: &[u8] = b"\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";
const MAX_DIMENSIONS: usize = 8;
const MAX_NAME_BYTES: usize = 256;

pub(super) fn tensors(bytes: &[u8]) -> Result<BTreeMap<String, Stored<'_>>> {
    let mut opening = bytes[..bytes.len().min(32)].windows(LEGACY_MAGIC.len());
    let (pickle, storages) = if bytes.starts_with(b"PK") {
        read_zip(bytes)?
    } else if opening.any(|it| it == LEGACY_MAGIC) {
        read_legacy(bytes)?
    } else {
        return Err("it is not a file of torch.save".into());
    };
    let mut tensors = BTreeMap::new();
    for &[key, value] in pickle.items(pickle.root).as_chunks().0 {
        if let Some((name, tensor)) = pickle.text(key).zip(pickle.tensor(value, &storages)) {
            tensors.insert(name.to_owned(), tensor);
        }
    }
    Ok(tensors)
}

/// One folder holds `data.pkl`, and each storage as `data/KEY`.
fn read_zip(bytes: &[u8]) -> Result<(Pickle<'_>, Storages<'_>)> {
    let damaged =
        |cause: rawzip::Error| format!("its zip archive is damaged or cut short: {cause}");
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let (mut description, mut storages) = (None, Storages::new());
    for header in archive.entries() {
        let header = header.map_err(damaged)?;
        if header.compression_method() != CompressionMethod::STORE {
            return Err("its zip archive is compressed, unlike those of torch.save".into());
        }
        let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
        let (start, end) = entry.compressed_data_range();
        let data = &bytes[start as usize..end as usize];
        let path = String::from_utf8_lossy(header.file_path().as_ref()).into_owned();
        match path.split_once('/').map_or("", |(_, inner)| inner) {
            "data.pkl" => description = Some(data),
            "byteorder" if data != b"little" => return Err("it is not little-endian".into()),
            inner => storages.extend(
                inner
                    .strip_prefix("data/")
                    .map(|key| (key.to_owned(), data)),
            ),
        }
    }
    let mut description = description.ok_or("its zip archive has no data.pkl")?;
    Ok((Pickle::read(&mut description)?, storages))
}

/// Three pickles of a header, the description, a pickle of the storages' keys, and then each
/// storage after its count of elements.
fn read_legacy(mut bytes: &[u8]) -> Result<(Pickle<'_>, Storages<'_>)> {
    for _ in 0..3 {
        Pickle::read(&mut bytes)?;
    }
    let (description, keys) = (Pickle::read(&mut bytes)?, Pickle::read(&mut bytes)?);
    let ids = 0..description.objects.len();
    let types: BTreeMap<_, _> = ids.filter_map(|id| description.storage(id)).collect();
    let mut storage = |&id: &Id| {
        let key = keys.text(id)?;
        let count = little_endian(bytes.split_off(..size_of::<u64>())?)?;
        let size = count.checked_mul(types.get(key)?.bitsize() / 8)?;
        Some((key.to_owned(), bytes.split_off(..size)?))
    };
    let storages = keys.items(keys.root).iter().map(&mut storage);
    let storages = storages.collect::<Option<_>>();
    Ok((
        description,
        storages.ok_or("it is cut short, or a storage is damaged")?,
    ))
}

impl<'a> Pickle<'a> {
    fn items(&self, id: Id) -> &[Id] {
        &self.objects[id].items
    }

    fn text(&self, id: Id) -> Option<&'a str> {
        match self.objects[id].kind {
            Kind::Text(text) | Kind::Global(text) if text.len() <= MAX_NAME_BYTES => Some(text),
            _ => None,
        }
    }

    fn count(&self, id: Id) -> Option<usize> {
        match self.objects[id].kind {
            Kind::Count(count) => Some(count),
            _ => None,
        }
    }

    fn counts(&self, id: Id) -> Option<Vec<usize>> {
        let items = Some(self.items(id)).filter(|items| items.len() <= MAX_DIMENSIONS)?;
        items.iter().map(|&id| self.count(id)).collect()
    }

    /// The arguments, if this is a call of `name`.
    fn call(&self, id: Id, name: &str) -> Option<&[Id]> {
        let Kind::Call {
            function,
            arguments,
        } = self.objects[id].kind
        else {
            return None;
        };
        (self.text(function)? == name).then(|| self.items(arguments))
    }

    /// A storage's key and type.
    fn storage(&self, id: Id) -> Option<(&'a str, Dtype)> {
        let Kind::Reference(description) = self.objects[id].kind else {
            return None;
        };
        let &[_, class, key] = self.items(description).first_chunk()?;
        let dtype = match self.text(class)?.strip_suffix("Storage")? {
            "Float" => Dtype::F32,
            "Half" => Dtype::F16,
            "BFloat16" => Dtype::BF16,
            "Double" => Dtype::F64,
            "Long" => Dtype::I64,
            "Int" => Dtype::I32,
            "Short" => Dtype::I16,
            "Char" => Dtype::I8,
            "Byte" | "Bool" => Dtype::U8,
            _ => return None,
        };
        Some((self.text(key)?, dtype))
    }

    fn tensor(&self, id: Id, storages: &Storages<'a>) -> Option<Stored<'a>> {
        let parameter = self.call(id, "_rebuild_parameter");
        let id = parameter.and_then(<[Id]>::first).map_or(id, |&inner| inner);
        let &[storage, offset, shape, strides] =
            self.call(id, "_rebuild_tensor_v2")?.first_chunk()?;
        let (key, dtype) = self.storage(storage)?;
        let start = self.count(offset)?.checked_mul(dtype.bitsize() / 8)?;
        Some(Stored {
            dtype,
            shape: self.counts(shape)?,
            strides: Some(self.counts(strides)?),
            bytes: storages.get(key)?.get(start..)?,
        })
    }
}
