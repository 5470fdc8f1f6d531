//! The rows of the Editor menu. Listing them blocks on the disk.

use std::path::{Path, PathBuf};

use reprise_engine::app::Folders;
use reprise_engine::draw::Color;
use reprise_engine::files::{Autosave, Data, file_name, is_file, is_folder};
use reprise_engine::replay::LevelRef;

use crate::authoring::Runner;
use crate::packs::{LOOSE_LEVELS, LevelFolder, Medals, PackFile, PackLevel, levels_in, title_of};
use crate::scenes::editor::{AUTOSAVE_EXTENSION, clear_label};

#[derive(Clone)]
pub(super) struct Row {
    pub label: String,
    /// What stands at the right.
    pub note: (String, Color),
    pub subject: Subject,
}

#[derive(Clone, PartialEq)]
pub(super) enum Subject {
    Heading,
    NewLevel,
    NewPack,
    CopyFromCampaign,
    Unsaved(PathBuf),
    PackFile { path: PathBuf, author: String },
    BrokenPack(PathBuf),
    Folder(PathBuf),
    Level(LevelRow),
    Back,
}

#[derive(Clone, PartialEq)]
pub(super) struct LevelRow {
    pub path: PathBuf,
    pub place: Place,
    /// Whether it is a bundled level, whose `path` is only an id.
    pub is_bundled: bool,
    /// The pack's own, or else those that the author's time proposes.
    pub medals: Option<Medals>,
}

/// What lists a level.
#[derive(Clone, PartialEq)]
pub(super) enum Place {
    Loose,
    Folder,
    /// A pack's file, at this index.
    Pack(PathBuf, usize),
}

impl Row {
    fn new(label: impl Into<String>, subject: Subject) -> Self {
        Self {
            label: label.into(),
            note: (String::new(), Color::DIM),
            subject,
        }
    }

    fn noting(self, note: &str, color: Color) -> Self {
        Self {
            note: (note.to_owned(), color),
            ..self
        }
    }

    /// The file or the folder that the row stands for.
    pub fn path(&self) -> Option<&Path> {
        match &self.subject {
            Subject::PackFile { path, .. }
            | Subject::BrokenPack(path)
            | Subject::Folder(path)
            | Subject::Level(LevelRow { path, .. }) => Some(path),
            _ => None,
        }
    }
}

/// The rows that need no disk.
pub(super) fn first_rows() -> Vec<Row> {
    vec![
        Row::new("New level", Subject::NewLevel),
        Row::new("New pack", Subject::NewPack),
        Row::new("Copy a campaign level", Subject::CopyFromCampaign),
    ]
}

pub(super) fn list_rows(Folders { home, data, .. }: &Folders) -> Vec<Row> {
    let mut rows = first_rows();
    let unsaved = Autosave::list_files(AUTOSAVE_EXTENSION, home);
    if !unsaved.is_empty() {
        rows.push(Row::new("Unsaved work", Subject::Heading));
        for path in unsaved {
            rows.push(Row::new(file_name(&path), Subject::Unsaved(path)));
        }
    }
    let listing = LevelFolder::list(home, data);
    if !listing.packs.is_empty() {
        rows.push(Row::new("Your packs", Subject::Heading));
        for path in listing.packs {
            rows.extend(pack_rows(path, data));
        }
    }
    if !listing.loose.is_empty() {
        rows.push(Row::new(LOOSE_LEVELS, Subject::Heading));
        for path in listing.loose {
            rows.push(level_row(path, Place::Loose, None, data));
        }
    }
    rows.push(Row::new("Back", Subject::Back));
    rows
}

/// A pack's own row, and then those of its levels.
fn pack_rows(path: PathBuf, data: &Data) -> Vec<Row> {
    if is_folder(&path) {
        let levels = levels_in(&path, data).unwrap_or_default().into_iter();
        let mut rows =
            vec![Row::new(file_name(&path), Subject::Folder(path)).noting("A folder", Color::DIM)];
        rows.extend(levels.map(|level| level_row(level, Place::Folder, None, data)));
        return rows;
    }
    let Ok(pack) = PackFile::open(&path, data) else {
        let row = Row::new(title_of(&path), Subject::BrokenPack(path));
        return vec![row.noting("Does not load", Color::BAD)];
    };
    let subject = Subject::PackFile {
        path: path.clone(),
        author: pack.author.clone(),
    };
    let mut rows = vec![Row::new(&pack.name, subject).noting(&pack.author, Color::DIM)];
    for (index, entry) in pack.entries.iter().enumerate() {
        let place = Place::Pack(path.clone(), index);
        rows.push(match pack.find(entry, data) {
            Ok(LevelRef::Bundled(id)) => {
                let level = LevelRow {
                    path: PathBuf::from(&id),
                    is_bundled: true,
                    place,
                    medals: entry.medals,
                };
                Row::new(id, Subject::Level(level)).noting("From the campaign", Color::DIM)
            }
            _ => level_row(pack.path_of(entry), place, entry.medals, data),
        });
    }
    rows
}

fn level_row(path: PathBuf, place: Place, medals: Option<Medals>, data: &Data) -> Row {
    // Importing takes long, and without a run beside it a map cannot have been cleared.
    let is_own_format = path.extension().is_some_and(|extension| extension == "ron");
    let has_run = Runner::ALL
        .iter()
        .any(|runner| is_file(&runner.path_beside(&path)));
    let (note, proposed) = if !is_file(&path) {
        (("Its file is missing".to_owned(), Color::BAD), None)
    } else if !is_own_format && !has_run {
        (clear_label(None), None)
    } else {
        match PackLevel::load(LevelRef::File(path.clone()), data) {
            Ok(level) => (clear_label(level.clear.as_deref()), level.medals),
            Err(_) => (("Does not load".to_owned(), Color::BAD), None),
        }
    };
    Row {
        label: title_of(&path),
        note,
        subject: Subject::Level(LevelRow {
            path,
            place,
            is_bundled: false,
            medals: medals.or(proposed),
        }),
    }
}
