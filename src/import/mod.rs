//! Converts other tools' levels to our level files. `docs/importing.md` says what carries over.

mod art;
mod course;
mod extent;
mod reach;
mod tiled;
mod warnings;

use std::path::Path;

pub(crate) use art::{load_art, load_linked_art, place, read_art};
use extent::Extent;
use reprise_engine::files::Data;
use reprise_engine::replay::LevelRef;
use reprise_engine::text::Source;
use reprise_engine::value::{Name, Vec2};
use reprise_engine::{Error, Result};
pub(crate) use tiled::{check_flags, check_rules_file, is_json_map};
use warnings::{Warnings, did_you_mean};

use crate::authoring::{Brush, Draft, EMPTY};
use crate::rules::components::Hazard;
use crate::rules::grid::DOWN;
use crate::rules::level::ArtLink;

/// A level that has been converted.
pub(crate) struct Imported {
    /// The level as RON.
    pub text: String,
    pub warnings: Vec<Error>,
    /// For a Tiled map, lines that say what its layers and classes were taken for.
    pub summary: Vec<String>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    /// A course level's `assets.txt`.
    pub assets: Option<&'a Path>,
    /// Where the level is to be saved, if it is. It then links to the map's art.
    pub saved_as: Option<&'a Path>,
}

/// Converts a Tiled map or a course level. Returns `None` if the file is of neither kind.
pub(crate) fn import(
    file: &Source,
    path: &Path,
    options: Options,
    data: &Data,
) -> Option<Result<Imported>> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut warnings = Warnings::new(file);
    let imported = if tiled::recognises(file) {
        import_map(file, path, &name, options, data, warnings)
    } else if course::recognises(file) {
        if !data.import_options().is_empty() {
            warnings.add_unplaced("`--as` is for Tiled maps, and is not used");
        }
        course::read(file, options.assets, &name, data, &mut warnings)
            .and_then(|draft| finish(draft, warnings))
    } else {
        return None;
    };
    Some(imported.map_err(|error| error.in_file(file.name())))
}

fn import_map(
    file: &Source,
    path: &Path,
    name: &str,
    options: Options,
    data: &Data,
    mut warnings: Warnings,
) -> Result<Imported> {
    if options.assets.is_some() {
        warnings.add_unplaced("`--assets` is for course levels, and is not used");
    }
    let analysis = tiled::Analysis::read(file, path, data, &mut warnings)?;
    let mut draft = analysis.draft(name, data, &mut warnings)?;
    if let Some(level_path) = options.saved_as
        && analysis.has_images()
    {
        let map = LevelRef::File(path.to_owned()).name_in(level_path);
        draft.art = Some(ArtLink::new(map, data.import_options()));
    }
    Ok(Imported {
        summary: analysis.summary(),
        ..finish(draft, warnings)?
    })
}

/// Gives the draft a start if it lacks one, and checks it.
fn finish(mut draft: Draft, mut warnings: Warnings) -> Result<Imported> {
    if draft.start().is_none() {
        let cell = first_safe_cell(&draft).unwrap_or_default();
        draft.paint(cell, draft.brush_for(Name::new("hero")));
        warnings.add_unplaced(format!(
            "there is no start, so it is put on the first ground, at {cell:?}"
        ));
    }
    let checked = draft.check()?;
    for warning in &checked.warnings {
        warnings.add_unplaced(warning.message());
    }
    Ok(Imported {
        text: String::from_utf8_lossy(&checked.bytes).into_owned(),
        warnings: warnings.finish(),
        summary: Vec::new(),
    })
}

/// The lowest empty cell over a harmless tile, in the first column that has one.
fn first_safe_cell(draft: &Draft) -> Option<Vec2> {
    for x in 0..draft.size().x {
        for y in (0..draft.size().y).rev() {
            let cell = Vec2::new(x, y);
            let symbol_below = draft.symbol(cell + DOWN);
            if draft.symbol(cell) == EMPTY
                && let Some((_, below)) = draft.prefab_for(Brush::Symbol(symbol_below))
                && !below.has::<Hazard>()
            {
                return Some(cell);
            }
        }
    }
    None
}

/// A blank draft, which knows the game's prefabs and legend.
fn game_defaults(data: &Data) -> Result<Draft> {
    Draft::blank("", Vec2::new(1, 1), "", data)
}

/// Refuses a count that is past its limit. `what` is as in "more layers".
fn check_limit(count: usize, limit: usize, what: &str) -> Result<()> {
    if count > limit {
        return Err(Error::new(format!("{what} than the limit of {limit}")).unusable());
    }
    Ok(())
}
