//! Converts other tools' levels to our level files. `docs/importing.md` says what carries over.

mod course;
mod extent;
mod tiled;
mod warnings;

use std::path::Path;

use extent::Extent;
use reprise_engine::files::Data;
use reprise_engine::text::Source;
use reprise_engine::value::{Name, Vec2};
use reprise_engine::{Error, Result};
use warnings::{Warnings, did_you_mean};

use crate::authoring::{Brush, Draft, EMPTY};
use crate::rules::components::Hazard;

/// Converts a Tiled map or a course level, and returns the level's text and the warnings.
///
/// Returns `None` if the file is of neither kind. `assets` is a course level's `assets.txt`.
pub(crate) fn import(
    file: &Source,
    path: &Path,
    assets: Option<&Path>,
    data: &Data,
) -> Option<Result<(String, Vec<Error>)>> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut warnings = Warnings::new(file);
    let draft = if tiled::recognises(file) {
        if assets.is_some() {
            warnings.add_unplaced("`--assets` is for course levels, and is not used");
        }
        tiled::read(file, path, &name, data, &mut warnings)
    } else if course::recognises(file) {
        course::read(file, assets, &name, data, &mut warnings)
    } else {
        return None;
    };
    let imported = draft.and_then(|draft| finish(draft, warnings));
    Some(imported.map_err(|error| error.in_file(file.name())))
}

/// Gives the draft a start if it lacks one, checks it, and returns its text and all the warnings.
fn finish(mut draft: Draft, mut warnings: Warnings) -> Result<(String, Vec<Error>)> {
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
    let text = String::from_utf8_lossy(&checked.bytes).into_owned();
    Ok((text, warnings.finish()))
}

/// The lowest empty cell over a harmless tile, in the first column that has one.
fn first_safe_cell(draft: &Draft) -> Option<Vec2> {
    for x in 0..draft.size().x {
        for y in (0..draft.size().y).rev() {
            let cell = Vec2::new(x, y);
            let symbol_below = draft.symbol(cell + Vec2::new(0, 1));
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
