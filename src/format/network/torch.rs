//! What `torch.save` writes: a ZIP archive with a pickle, and a file for each tensor's numbers.

use super::metadata::{Metadata, json};
use super::pickle::{Id, Object, Pickle};
use super::stock::PADDING;
use super::tensor::{Element, Tensor, Tensors, size_of, unreadable_type};
use super::{Assumptions, NetworkFormat, damaged};
use crate::error::quote;
use crate::notation::is_one_of;
use crate::{Error, Result, limits};
use hashbrown::HashMap;

/// How deep dictionaries are searched. A pickle may hold a cycle, so the search needs an end.
const DEEPEST: usize = 32;
/// How much of a shape or its strides is read. It is well past the axes that `size_of` allows.
const LONGEST_SHAPE: usize = 32;
/// What a tensor counts for against the limit on items, as it takes more work than a plain entry.
const VISITS_PER_TENSOR: usize = 100;
/// Where a whole module keeps its parts. These keys are no part of their names.
const MODULE_KEYS: &str = "_modules _parameters _buffers";
const ALPHABET_KEYS: &str =
    "alphabet vocab vocabulary itos stoi char2idx char_to_idx token2id symbols";

fn broken(why: impl std::fmt::Display) -> Error {
    damaged(NetworkFormat::Torch, why)
}

pub(super) fn read(bytes: &[u8], assumptions: &mut Assumptions) -> Result<(Tensors, Metadata)> {
    let files = stored_files(bytes)?;
    let Some(data) = files.get(&b"data.pkl"[..]) else {
        return Err(Error::unsupported(
            "This archive holds no plain “data.pkl”. Save the model's state_dict() with \
             torch.save.",
        ));
    };
    if files.get(&b"byteorder"[..]).is_some_and(|order| *order != b"little") {
        return Err(Error::unsupported(
            "This file was saved on a big-endian machine. Save it as safetensors.",
        ));
    }
    let (pickle, root) = Pickle::read(data)?;
    let mut walk =
        Walk { pickle: &pickle, found: Vec::new(), metadata: Metadata::default(), visits: 0 };
    walk.visit(root, "", 0)?;
    let mut tensors = Tensors::new();
    let mut total = 0;
    for Found { name, id, .. } in of_the_model(walk.found, assumptions) {
        let view = View::of(&pickle, id)
            .ok_or_else(|| broken(format!("the tensor {} cannot be found", quote(&name))))?;
        if !view.shape.is_empty() {
            total += size_of(&view.shape)?;
            limits::TABLE.check(total)?;
            tensors.insert(name.clone(), view.tensor(&name, &files)?);
        }
    }
    Ok((tensors, walk.metadata))
}

/// The archive's files by their paths within its one folder. PyTorch never compresses them.
fn stored_files(bytes: &[u8]) -> Result<HashMap<Vec<u8>, &[u8]>> {
    if !bytes.starts_with(b"PK") {
        return Err(Error::unsupported(
            "This is a bare pickle, or the format of PyTorch before 1.6. Load it in PyTorch and \
             save its state_dict() again.",
        ));
    }
    let archive = rawzip::ZipArchive::from_slice(bytes).map_err(broken)?;
    let mut entries = archive.entries();
    let mut files = HashMap::new();
    while let Some(entry) = entries.next_entry().map_err(broken)? {
        limits::FILE_ITEMS.check(files.len())?;
        if entry.compression_method() == rawzip::CompressionMethod::STORE {
            let (start, end) =
                archive.get_entry(entry.wayfinder()).map_err(broken)?.compressed_data_range();
            let path = entry
                .file_path()
                .as_bytes()
                .splitn(2, |&byte| byte == b'/')
                .last()
                .unwrap_or_default()
                .to_vec();
            files.insert(path, bytes.get(start as usize..end as usize).unwrap_or_default());
        }
    }
    Ok(files)
}

/// A tensor somewhere in a checkpoint.
struct Found {
    /// The keys that lead to it, with dots between.
    name: String,
    /// The length of the part that leads to its dictionary.
    scope: usize,
    id: Id,
}

/// A search of a checkpoint for its tensors and metadata.
struct Walk<'w, 'p> {
    pickle: &'w Pickle<'p>,
    found: Vec<Found>,
    metadata: Metadata,
    /// The work so far, which is limited because a pickle can name one object many times.
    visits: usize,
}

impl Walk<'_, '_> {
    fn visit(&mut self, id: Id, prefix: &str, depth: usize) -> Result<()> {
        let pickle = self.pickle;
        let entries = pickle.entries(id);
        self.visits += entries.len();
        limits::FILE_ITEMS.check(self.visits)?;
        let is_optimizer = entries.iter().any(|&(key, _)| pickle.text(key) == Some("param_groups"));
        if depth >= DEEPEST || is_optimizer {
            return Ok(());
        }
        for &(key, value) in entries {
            let Some(key) = pickle.text(key) else { continue };
            limits::NAME.check(prefix.len() + key.len())?;
            if pickle.call(value).is_some_and(|(callee, _)| callee.starts_with("_rebuild")) {
                self.visits += VISITS_PER_TENSOR;
                self.found.push(Found {
                    name: format!("{prefix}{key}"),
                    scope: prefix.len(),
                    id: value,
                });
            } else if is_one_of(key, ALPHABET_KEYS) && self.metadata.get("alphabet").is_none() {
                self.visits += limits::NETWORK_INPUTS.most as usize;
                self.note_alphabet(value);
            } else if key == "nonlinearity"
                && let Some(name @ ("tanh" | "relu")) = pickle.text(value)
            {
                self.metadata.set("activation", name);
            } else if is_one_of(key, MODULE_KEYS) {
                self.visit(value, prefix, depth + 1)?;
            } else {
                self.visit(value, &format!("{prefix}{key}."), depth + 1)?;
            }
        }
        Ok(())
    }

    /// From a text, a list, or a dictionary from symbols to their rows.
    fn note_alphabet(&mut self, id: Id) {
        let pickle = self.pickle;
        let most = limits::NETWORK_INPUTS.most as usize;
        let name = |id: Id| pickle.text(id).filter(|name| name.len() <= most).map(str::to_owned);
        let names: Option<Vec<String>> = match &pickle.objects[id] {
            Object::Text(text) => Some(text.chars().take(most).map(String::from).collect()),
            Object::Sequence(items) => items.iter().take(most).map(|&item| name(item)).collect(),
            _ => {
                let row = |&(key, row): &(Id, Id)| {
                    Some((pickle.count(row).filter(|&row| row < most)?, name(key)?))
                };
                let rows: Option<HashMap<usize, String>> =
                    pickle.entries(id).iter().take(most).map(row).collect();
                let in_order = |rows: HashMap<usize, String>| {
                    let name = |row| rows.get(&row).map_or(PADDING.to_owned(), String::clone);
                    Some((0..=*rows.keys().max()?).map(name).collect())
                };
                rows.and_then(in_order)
            }
        };
        if let Some(names) = names {
            self.metadata.set("alphabet", json(&names));
        }
    }
}

/// A checkpoint may hold more than the model. If one dictionary is a whole `state_dict`, the rest
/// goes.
fn of_the_model(mut found: Vec<Found>, assumptions: &mut Assumptions) -> Vec<Found> {
    let is_whole = |tensor: &&Found| tensor.name[tensor.scope..].contains(".weight_hh");
    let mut scopes = found.iter().filter(is_whole).map(|tensor| &tensor.name[..tensor.scope]);
    let Some(scope) = scopes.next().map(str::to_owned) else { return found };
    if let Some(other) = scopes.find(|other| *other != scope) {
        let [taken, other] = [&scope, other].map(|scope| quote(scope.trim_end_matches('.')));
        assumptions.push(format!(
            "The checkpoint holds several models. {taken} was read, and not {other}."
        ));
    }
    found.retain(|tensor| tensor.name[..tensor.scope] == scope);
    for tensor in &mut found {
        tensor.name = tensor.name.split_off(tensor.scope);
    }
    found
}

/// Where a tensor's numbers lie.
struct View<'p> {
    storage_type: &'p str,
    storage: &'p str,
    offset: usize,
    shape: Vec<usize>,
    strides: Vec<usize>,
}

impl<'p> View<'p> {
    fn of(pickle: &Pickle<'p>, id: Id) -> Option<View<'p>> {
        let (_, arguments) = match pickle.call(id)? {
            (callee, [tensor, ..]) if callee.starts_with("_rebuild_parameter") => {
                pickle.call(*tensor)?
            }
            call => call,
        };
        let &[storage, offset, shape, strides, ..] = arguments else { return None };
        let Object::Persistent(storage) = pickle.objects[storage] else { return None };
        let &[_, storage_type, storage, ..] = pickle.sequence(storage)? else { return None };
        let counts = |id: Id| {
            pickle
                .sequence(id)?
                .iter()
                .take(LONGEST_SHAPE)
                .map(|&item| pickle.count(item))
                .collect::<Option<Vec<_>>>()
        };
        Some(View {
            storage_type: pickle.text(storage_type)?,
            storage: pickle.text(storage)?,
            offset: pickle.count(offset)?,
            shape: counts(shape)?,
            strides: counts(strides)?,
        })
    }

    fn tensor(self, name: &str, files: &HashMap<Vec<u8>, &[u8]>) -> Result<Tensor> {
        limits::NAME.check(self.storage.len())?;
        let element = match self.storage_type {
            "HalfStorage" => Element::F16,
            "BFloat16Storage" => Element::Bf16,
            "FloatStorage" => Element::F32,
            "DoubleStorage" => Element::F64,
            other => return Err(unreadable_type(name, &quote(other.trim_end_matches("Storage")))),
        };
        let buffer =
            files.get(format!("data/{}", self.storage).as_bytes()).copied().unwrap_or_default();
        Tensor::gathered(self.shape, self.offset, &self.strides, |at| element.read(buffer, at))
            .ok_or_else(|| broken(format!("the numbers of {} are missing", quote(name))))
    }
}
