//! Reads a level to edit, with any unsaved work on it. Everything here blocks on the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reprise_engine::app::Scene;
use reprise_engine::files::{
    Autosave, Data, Home, Kind, is_file, is_missing, read_if_exists, unused_path,
};
use reprise_engine::replay::{LevelRef, bundled_text, embedded_level};
use reprise_engine::text::{Source, quoted, to_ron};
use reprise_engine::{Error, Result};

use super::Editor;
use super::autosave::{AUTOSAVE_EXTENSION, Fingerprint, UnsavedWork, fingerprint};
use super::source_editor::SourceEditor;
use crate::art::Art;
use crate::authoring::{Clear, Draft};
use crate::import::{Options, import, is_json_map, load_linked_art};
use crate::rules::Reprise;

/// All that the editor needs from the disk in order to start.
pub(crate) struct OpenedLevel {
    /// Where the level is to be saved.
    pub(super) path: PathBuf,
    pub(super) draft: Draft,
    pub(super) art: Option<Arc<Art>>,
    pub(super) on_disk: Fingerprint,
    pub(super) autosave: Autosave,
    pub(super) unsaved: Option<UnsavedWork>,
    pub(super) clears: Vec<Clear>,
    pub(super) warnings: Vec<Error>,
}

/// A level to edit, or else its text to mend.
pub(crate) struct Opening(Result<OpenedLevel, SourceEditor>);

impl Opening {
    pub fn new(name: &Path, data: &Data, home: &Home) -> Result<Self> {
        match OpenedLevel::open(name, data, home) {
            Ok(opened) => Ok(Self(Ok(opened))),
            Err(error) => Ok(Self(Err(SourceEditor::open(name, error)?))),
        }
    }

    pub fn into_scene(self) -> Box<dyn Scene> {
        match self.0 {
            Ok(opened) => Box::new(Editor::new(opened)),
            Err(source_editor) => Box::new(source_editor),
        }
    }
}

impl OpenedLevel {
    /// Opens a file, or a bundled level by its id.
    ///
    /// A bundled level, or the one in a replay, opens as a copy among the user's own. Another
    /// tool's map is imported, to be saved as a new file beside it.
    pub fn open(name: &Path, data: &Data, home: &Home) -> Result<Self> {
        let mut path = name.to_owned();
        let mut bundled = None;
        if let Ok(LevelRef::Bundled(id)) = LevelRef::find(name, Path::new(""), data)
            && is_missing(name)
        {
            path = home.levels().join(format!("{id}.ron"));
            bundled = Some(bundled_text(&id, data)?);
        } else if let Some((level_ref, level)) = embedded_level::<Reprise>(name, data)? {
            path = unused_path(&home.levels().join(format!("{}.ron", level_ref.slug())));
            bundled = Some(Source::new("", to_ron(&*level, 2)? + "\n"));
        } else if is_file(name) && Kind::of_file(name)? == Some(Kind::Pack) {
            let error = Error::new("this is a pack, not a level");
            return Err(error
                .help("`edit` takes one of its levels")
                .in_file(name.display())
                .unusable());
        }

        let mut on_disk = None;
        let mut existing = None;
        if let Some(bytes) = read_if_exists(&path)? {
            on_disk = fingerprint(&bytes);
            existing = Some(Source::decode(path.display().to_string(), bytes)?);
        }
        let mut source = match existing {
            Some(source) if !source.is_blank() => source,
            _ => bundled.unwrap_or_else(|| new_level_source(&path)),
        };

        let mut warnings = Vec::new();
        let options = Options {
            assets: None,
            // The level will be beside the map, which is all that the link depends on.
            saved_as: Some(&path),
        };
        let is_level = source.root().is_ok_and(|root| !is_json_map(root));
        if !is_level && let Some(imported) = import(&source, &path, options, data) {
            let imported = imported?;
            source = Source::new("", imported.text);
            warnings = imported.warnings;
            path = unused_path(&path.with_extension("ron"));
            on_disk = None;
        }

        let draft = Draft::read(source, data)?;
        let linked = draft.art.as_ref();
        let (art, art_warnings) = linked
            .map(|link| load_linked_art(link, &path, data))
            .unwrap_or_default();
        warnings.extend(art_warnings);
        let autosave = Autosave::new(&path, AUTOSAVE_EXTENSION, home);
        let unsaved = UnsavedWork::find(&autosave, on_disk, data).unwrap_or_else(|error| {
            warnings.push(error);
            None
        });
        Ok(Self {
            clears: Clear::read_all(&path, data),
            path,
            draft,
            art,
            on_disk,
            autosave,
            unsaved,
            warnings,
        })
    }
}

/// The text of a new level, in the format of `path`: flat ground with a start and a goal.
pub(in crate::scenes) fn new_level_source(path: &Path) -> Source {
    const WIDTH: usize = 24;
    const SKY_ROWS: usize = 11;
    const GROUND_ROWS: usize = 2;
    let mut rows = vec![".".repeat(WIDTH); SKY_ROWS];
    rows.push(format!("..P{}F...", ".".repeat(WIDTH - 7)));
    rows.extend(vec!["#".repeat(WIDTH); GROUND_ROWS]);

    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("json") {
        let json = serde_json::json!({"name": name, "map": rows});
        return Source::new("", format!("{json:#}\n"));
    }
    let mut ron = format!("(\n    name: {},\n    map: [\n", quoted(&name));
    for row in rows {
        ron += &format!("        \"{row}\",\n");
    }
    ron += "    ],\n)\n";
    Source::new("", ron)
}
