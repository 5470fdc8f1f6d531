//! Imports Tiled's maps, in these steps:
//!
//! 1. `read` turns XML or JSON into a `Map`.
//! 2. `meaning` decides what each tile and object stands for.
//! 3. `collect`, `solids` and `layout` turn those into cells.
//! 4. `place` writes the level, with a start and a goal from `ends`.
//!
//! `art` takes the place of the last step when the level is to be shown.

mod art;
mod collect;
mod ends;
mod geometry;
mod layout;
mod map;
mod meaning;
mod place;
mod read;
mod solids;
mod summary;
mod terrain;

use std::path::Path;

use layout::Layout;
use map::Map;
use meaning::{Conventions, Meanings, Overrides};
use place::Builder;
pub(crate) use read::is_json_map;
use reprise_engine::Result;
use reprise_engine::files::Data;
use reprise_engine::text::Source;
use terrain::Terrain;

use super::{Warnings, game_defaults};
use crate::art::Art;
use crate::authoring::Draft;

pub(super) fn recognises(file: &Source) -> bool {
    read::is_xml_map(file) || file.root().is_ok_and(is_json_map)
}

/// Refuses a faulty `--as`, whether or not a map is then loaded.
pub(crate) fn check_flags(data: &Data) -> Result<()> {
    Overrides::default().add_flags(data.import_options(), &game_defaults(data)?)
}

/// Checks a `reprise-import.ron` without a map. Any other file gives `None`.
pub(crate) fn check_rules_file(path: &Path, data: &Data) -> Option<Result<&'static str>> {
    Overrides::is_their_file(path).then(|| {
        Overrides::default().add_file(path, data, &game_defaults(data)?)?;
        Ok("import rules")
    })
}

/// A map, and all that has been worked out about it.
pub(super) struct Analysis {
    map: Map,
    conventions: Conventions,
    meanings: Meanings,
    layout: Layout,
    defaults: Draft,
}

impl Analysis {
    pub fn read(file: &Source, path: &Path, data: &Data, warnings: &mut Warnings) -> Result<Self> {
        let map = read::read_map(file, path, data, warnings)?;
        let defaults = game_defaults(data)?;
        let conventions = Conventions::load(data, &defaults)?;
        let overrides = Overrides::load(path, data, &defaults)?;
        let mut meanings = Meanings::find(&map, &overrides, &conventions, &defaults, warnings)?;
        let layout = Layout::new(&map, &mut meanings, &defaults, warnings)?;
        Ok(Self {
            map,
            conventions,
            meanings,
            layout,
            defaults,
        })
    }

    pub fn draft(&self, name: &str, data: &Data, warnings: &mut Warnings) -> Result<Draft> {
        let mut builder = Builder {
            map: &self.map,
            terrain: self.terrain(),
            is_explicit: self.meanings.is_explicit,
            warnings,
        };
        builder.build(name, data)
    }

    pub fn summary(&self) -> Vec<String> {
        summary::summarise(&self.map, &self.meanings, &self.layout)
    }

    /// Returns `None` for a map that has no pictures but the game's own, or has lost them all.
    pub fn art(&self, path: &Path, data: &Data, warnings: &mut Warnings) -> Option<Art> {
        art::build(self, read::folder_of(path), data, warnings)
    }

    /// Whether the map names any image but the game's own.
    pub fn has_images(&self) -> bool {
        art::has_images(&self.map)
    }

    fn terrain(&self) -> Terrain<'_> {
        Terrain {
            layout: &self.layout,
            defaults: &self.defaults,
        }
    }
}
