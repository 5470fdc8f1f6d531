//! Reading a level to edit, with any unsaved work on it. All of this waits on the disk.

use std::path::{Path, PathBuf};

use crate::engine::files::{self, Data, Home, list_folder, write_atomically};
use crate::engine::replay::{LevelRef, unused_path};
use crate::engine::text::{Error, Result, Source, quoted};
use crate::game::import::import;
use crate::game::sketch::Sketch;

pub(crate) struct Opening {
    /// Where it is to be saved.
    pub(super) path: PathBuf,
    pub(super) sketch: Sketch,
    pub(super) on_disk: Fingerprint,
    pub(super) autosave: Autosave,
    /// With the file as it was when that work was done.
    pub(super) unsaved: Option<(Sketch, Fingerprint)>,
    pub(super) warnings: Vec<Error>,
}

/// Of a file's content, or `None` for no file.
pub(super) type Fingerprint = Option<u64>;

pub(super) fn fingerprint(bytes: &[u8]) -> Fingerprint {
    Some(xxhash_rust::xxh3::xxh3_64(bytes))
}

pub(super) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    if matches!(path.try_exists(), Ok(false)) { Ok(None) } else { files::read(path).map(Some) }
}

impl Opening {
    /// A bundled level opens as a copy among the user's own, and another tool's as a new file beside it.
    pub fn of(name: &Path, data: &Data, home: &Home) -> Result<Self> {
        let (mut path, mut start) = (name.to_owned(), None);
        if let (Ok(LevelRef::Bundled(id)), false) = (LevelRef::find(name, Path::new(""), data), name.exists()) {
            (path, start) = (home.levels().join(format!("{id}.ron")), Some(data.text(&format!("levels/{id}.ron"))?));
        }
        let bytes = read_if_there(&path)?;
        let (mut on_disk, mut warnings) = (bytes.as_deref().and_then(fingerprint), Vec::new());
        let file = bytes.map(|bytes| Source::decode(path.display().to_string(), bytes)).transpose()?;
        let mut file = file.filter(|file| !file.is_blank()).or(start).unwrap_or_else(|| first_draft(&path));
        if let Some(imported) = file.root().is_err().then(|| import(&file, &path, None, data)).flatten() {
            let text;
            ((text, warnings), on_disk) = (imported?, None);
            (path, file) = (unused_path(&path.with_extension("ron")), Source::new("", text));
        }
        let (sketch, autosave) = (Sketch::read(file, data)?, Autosave::of(&path, home));
        let unsaved = autosave.read(on_disk, data).unwrap_or_else(|error| {
            warnings.push(error);
            None
        });
        Ok(Self { path, sketch, on_disk, autosave, unsaved, warnings })
    }
}

fn first_draft(path: &Path) -> Source {
    let (sky, ground) = (".".repeat(28), "#".repeat(28));
    let rows = [vec![sky; 11], vec![format!("..P{}F..", ".".repeat(22))], vec![ground; 2]].concat();
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Source::new(
        "",
        match path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
            true => format!("{:#}\n", serde_json::json!({"name": name, "map": rows})),
            false => format!(
                "(\n    name: {},\n    map: [\n{}    ],\n)\n",
                quoted(&name),
                rows.iter().map(|row| format!("        \"{row}\",\n")).collect::<String>()
            ),
        },
    )
}

/// The unsaved work on one level: a whole level file, and beside it a note with the fingerprint and the path of
/// the file that it is for.
#[derive(Clone)]
pub(super) struct Autosave {
    file: PathBuf,
    level: PathBuf,
}

impl Autosave {
    fn of(level: &Path, home: &Home) -> Self {
        let folder = files::folder_of(level);
        let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder)).unwrap_or_default();
        let level = folder.join(level.file_name().unwrap_or_default());
        let mark = fingerprint(level.as_os_str().as_encoded_bytes()).unwrap_or_default();
        Self { file: home.autosaves().join(format!("{}-{mark:016x}.ron", LevelRef::File(level.clone()).slug())), level }
    }

    /// The levels that have one.
    pub fn list(home: &Home) -> Vec<PathBuf> {
        let notes = list_folder(&home.autosaves())
            .into_iter()
            .flatten()
            .filter(|it| it.extension().is_some_and(|it| it == "for"));
        notes.filter_map(|note| Some(read_note(&note)?.1)).collect()
    }

    pub fn write(&self, bytes: &[u8], on_disk: Fingerprint) -> Result<()> {
        write_atomically(&self.file, bytes)?;
        let note = format!("{}\n{}", on_disk.map(|it| it.to_string()).unwrap_or_default(), self.level.display());
        write_atomically(&self.file.with_extension("for"), note.as_bytes())
    }

    pub fn remove(&self) {
        let _ = [self.file.with_extension("for"), self.file.clone()].map(std::fs::remove_file);
    }

    /// One that no longer loads is moved out of the way of the next.
    fn read(&self, on_disk: Fingerprint, data: &Data) -> Result<Option<(Sketch, Fingerprint)>> {
        let Some(bytes) = read_if_there(&self.file)?.filter(|bytes| fingerprint(bytes) != on_disk) else {
            return Ok(None);
        };
        let sketch = Source::decode(self.file.display().to_string(), bytes).and_then(|file| Sketch::read(file, data));
        let then = read_note(&self.file.with_extension("for")).and_then(|note| note.0);
        sketch.map(|sketch| Some((sketch, then))).map_err(|error| {
            let aside = unused_path(&self.file.with_extension("damaged.ron"));
            let _ = std::fs::rename(&self.file, &aside);
            error.help(format_args!("this unsaved work cannot be opened, and is kept as {}", aside.display()))
        })
    }
}

fn read_note(path: &Path) -> Option<(Fingerprint, PathBuf)> {
    let note = std::fs::read_to_string(path).ok()?;
    note.split_once('\n').map(|(on_disk, level)| (on_disk.parse().ok(), level.into()))
}
