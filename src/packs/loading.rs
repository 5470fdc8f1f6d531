//! Loading the packs that users make, and making them ready to send.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use reprise_engine::files::{Data, file_name, is_folder, real_path};
use reprise_engine::replay::LevelRef;
use reprise_engine::stock::PortablePack;
use reprise_engine::text::to_ron;
use reprise_engine::wording::count;
use reprise_engine::{Error, Result};

use super::file::{Entry, MAX_LEVELS, PackFile, too_many_levels};
use super::folder::levels_in;
use super::{BrokenLevel, Medals, PackLevel, Plan, title_of};
use crate::authoring::Clear;
use crate::rules::Reprise;

impl Plan {
    /// Loads a pack's file, or a folder of levels.
    pub fn open(path: &Path, data: &Data) -> Result<Self> {
        if is_folder(path) {
            let folder = real_path(path);
            let name = folder
                .file_name()
                .unwrap_or(folder.as_os_str())
                .to_string_lossy()
                .into_owned();
            return Ok(Self::of_files(name, &levels_in(path, data)?, data));
        }
        let file = PackFile::open(path, data)?;
        let mut plan = Self::default();
        // A file that is listed many times is loaded once.
        let mut loaded = BTreeMap::new();
        for entry in &file.entries {
            let level = file.find(entry, data).and_then(|source| {
                let key = real_path(&file.path_of(entry));
                loaded
                    .entry(key)
                    .or_insert_with(|| PackLevel::load(source, data))
                    .clone()
            });
            let with_medals = |level: PackLevel| PackLevel {
                medals: entry.medals.or(level.medals),
                ..level
            };
            plan.add(&file.path_of(entry), level.map(with_medals));
        }
        Ok(Self {
            name: file.name,
            author: file.author,
            ..plan
        })
    }

    pub fn of_files(name: String, paths: &[PathBuf], data: &Data) -> Self {
        let mut plan = Self {
            name,
            ..Self::default()
        };
        for path in paths.iter().take(MAX_LEVELS) {
            plan.add(path, PackLevel::load(LevelRef::File(path.clone()), data));
        }
        if let Some(excess) = paths.get(MAX_LEVELS) {
            plan.add(excess, Err(too_many_levels().in_file(excess.display())));
        }
        plan
    }

    fn add(&mut self, path: &Path, level: Result<PackLevel>) {
        match level {
            Ok(level) => self.levels.push(level),
            Err(error) => self.broken.push(BrokenLevel {
                position: self.levels.len(),
                name: title_of(path),
                error,
            }),
        }
    }

    /// The pack as files that name no others, with each level's clear beside it.
    pub fn into_portable(self) -> Result<PortablePack<Reprise>> {
        let warnings = Vec::from_iter(self.warning_of_uncleared_levels());
        let pack_name = "game.pack.ron";
        let mut pack = PackFile::blank(Path::new(pack_name));
        pack.name.clone_from(&self.name);
        pack.author = self.author;
        let mut files = Vec::new();
        for (number, level) in (1..).zip(&self.levels) {
            let path = PathBuf::from(format!("{number}-{}.ron", level.source.slug()));
            pack.entries
                .push(Entry::new(file_name(&path), level.medals));
            files.push((file_name(&path), to_ron(&*level.data, 2)?.into_bytes()));
            if let Some(clear) = &level.clear {
                let replay_path = clear.runner.path_beside(&path);
                let bytes = clear.to_replay(&path, &level.data).to_bytes(&replay_path)?;
                files.push((file_name(&replay_path), bytes));
            }
        }
        files.insert(0, (pack_name.to_owned(), pack.to_bytes()?));
        Ok(PortablePack {
            name: self.name,
            levels: self
                .levels
                .into_iter()
                .map(|level| (level.source, level.data))
                .collect(),
            faults: self.broken.into_iter().map(|broken| broken.error).collect(),
            warnings,
            files,
        })
    }

    /// A level that has no clear may be impossible. Each bundled one has a run that finishes it.
    fn warning_of_uncleared_levels(&self) -> Option<Error> {
        let mut uncleared = self.levels.iter().filter_map(|level| match &level.source {
            LevelRef::File(path) if level.clear.is_none() => Some(path),
            _ => None,
        });
        let first = file_name(uncleared.next()?);
        let message = match uncleared.count() {
            0 => format!("{first} is not cleared"),
            others => format!(
                "{first} and {} are not cleared",
                count(others, "other level")
            ),
        };
        let help = "finish a level in the editor's playtest, to show that it can be done";
        Some(Error::new(message).help(help))
    }

    /// Like [`open`](Self::open), but a pack that lists nothing is an error.
    pub fn open_filled(path: &Path, data: &Data) -> Result<Self> {
        let plan = Self::open(path, data)?;
        if plan.levels.is_empty() && plan.broken.is_empty() {
            return Err(Error::new("the pack has no levels").in_file(path.display()));
        }
        Ok(plan)
    }
}

impl PackLevel {
    /// Loads a level with its clear. The author's time proposes the medals.
    pub fn load(source: LevelRef, data: &Data) -> Result<Self> {
        let loaded = source.load::<Reprise>(data)?;
        let mut level = Self::new(source, loaded.into());
        if let LevelRef::File(path) = &level.source {
            let clears = Clear::read_all(path, data);
            level.clear = Clear::best_of(&clears, &level.data).map(Arc::new);
        }
        let author_ticks = level.author_run().map(|run| run.inputs.ticks());
        level.medals = author_ticks.map(Medals::proposed_by);
        Ok(level)
    }
}
