//! Reading a level to edit, with any unsaved work on it. All of this waits on the disk.

use std::path::{Path, PathBuf};

use reprise_engine::files::{Data, Home};
use reprise_engine::replay::{LevelRef, bundled_text, unused_path};
use reprise_engine::text::{Source, quoted};
use reprise_engine::{Error, Result};

use super::autosave::{Autosave, Fingerprint, fingerprint, read_if_there};
use crate::authoring::Draft;
use crate::import::import;

pub(crate) struct Opening {
    /// Where it is to be saved.
    pub(super) path: PathBuf,
    pub(super) draft: Draft,
    pub(super) on_disk: Fingerprint,
    pub(super) autosave: Autosave,
    /// With the file as it was when that work was done.
    pub(super) unsaved: Option<(Draft, Fingerprint)>,
    pub(super) warnings: Vec<Error>,
}

impl Opening {
    /// A bundled level opens as a copy among the user's own, and another tool's as a new file beside it.
    pub fn of(name: &Path, data: &Data, home: &Home) -> Result<Self> {
        let (mut path, mut start) = (name.to_owned(), None);
        if let (Ok(LevelRef::Bundled(id)), false) =
            (LevelRef::find(name, Path::new(""), data), name.exists())
        {
            (path, start) = (
                home.levels().join(format!("{id}.ron")),
                Some(bundled_text(&id, data)?),
            );
        }
        let bytes = read_if_there(&path)?;
        let (mut on_disk, mut warnings) = (bytes.as_deref().and_then(fingerprint), Vec::new());
        let file = bytes
            .map(|bytes| Source::decode(path.display().to_string(), bytes))
            .transpose()?;
        let mut file = file
            .filter(|file| !file.is_blank())
            .or(start)
            .unwrap_or_else(|| first_draft(&path));
        if let Some(imported) = file
            .root()
            .is_err()
            .then(|| import(&file, &path, None, data))
            .flatten()
        {
            let text;
            ((text, warnings), on_disk) = (imported?, None);
            (path, file) = (
                unused_path(&path.with_extension("ron")),
                Source::new("", text),
            );
        }
        let (draft, autosave) = (Draft::read(file, data)?, Autosave::of(&path, home));
        let unsaved = autosave.read(on_disk, data).unwrap_or_else(|error| {
            warnings.push(error);
            None
        });
        Ok(Self {
            path,
            draft,
            on_disk,
            autosave,
            unsaved,
            warnings,
        })
    }
}

fn first_draft(path: &Path) -> Source {
    let (sky, ground) = (".".repeat(28), "#".repeat(28));
    let rows = [
        vec![sky; 11],
        vec![format!("..P{}F..", ".".repeat(22))],
        vec![ground; 2],
    ]
    .concat();
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Source::new(
        "",
        match path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("json"))
        {
            true => format!("{:#}\n", serde_json::json!({"name": name, "map": rows})),
            false => format!(
                "(\n    name: {},\n    map: [\n{}    ],\n)\n",
                quoted(&name),
                rows.iter()
                    .map(|row| format!("        \"{row}\",\n"))
                    .collect::<String>()
            ),
        },
    )
}
