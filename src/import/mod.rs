//! Other tools' levels, as the text of ours. `docs/importing.md` says what carries over.

mod course;
mod extent;
mod tiled;
mod warnings;

use std::path::Path;

use extent::Extent;
use reprise_engine::files::Data;
use reprise_engine::text::Source;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};
use warnings::Warnings;

use crate::authoring::{Brush, Draft, EMPTY};
use crate::rules::components::Hazard;

/// `None` if the file is of neither kind. `assets` is a course level's `assets.txt`.
pub(crate) fn import(
    file: &Source,
    path: &Path,
    assets: Option<&Path>,
    data: &Data,
) -> Option<Result<(String, Vec<Error>)>> {
    let (name, mut warnings) = (
        path.file_stem().unwrap_or_default().to_string_lossy(),
        Warnings::new(file),
    );
    let draft = if tiled::recognises(file) {
        assets.into_iter().for_each(|_| {
            warnings.add_unplaced("`--assets` is for course levels, and is not used")
        });
        tiled::read(file, path, &name, data, &mut warnings)
    } else if course::recognises(file) {
        course::read(file, assets, &name, data, &mut warnings)
    } else {
        return None;
    };
    let finish = |mut draft: Draft| {
        if draft.start().is_none() {
            let cell = first_footing(&draft);
            draft.paint(cell, draft.brush_for(Name::new("hero")));
            warnings.add_unplaced(format!(
                "there is no start, so it is put on the first ground, at {cell:?}"
            ));
        }
        let proof = draft.prove()?;
        proof
            .warnings
            .iter()
            .for_each(|doubt| warnings.add_unplaced(doubt.message()));
        Ok((
            String::from_utf8_lossy(&proof.bytes).into_owned(),
            warnings.finish(),
        ))
    };
    Some(
        draft
            .and_then(finish)
            .map_err(|error| error.in_file(file.name())),
    )
}

/// The lowest free cell over a safe tile, in the first column that has one.
fn first_footing(draft: &Draft) -> Vec2 {
    let tile = |cell| {
        draft
            .meaning(Brush::Symbol(draft.symbol(cell)))
            .map(|it| it.1)
    };
    let is_footing = |&cell: &Vec2| {
        draft.symbol(cell) == EMPTY
            && tile(cell + Vec2::new(0, 1)).is_some_and(|it| !it.has::<Hazard>())
    };
    let size = draft.size();
    Rect::new(0, 0, size.y, size.x)
        .points()
        .map(|it| Vec2::new(it.y, size.y - 1 - it.x))
        .find(is_footing)
        .unwrap_or_default()
}
