//! Loads the art of a level file: its own if it is a map, or else that of the map which it names.

use std::path::Path;
use std::sync::Arc;

use reprise_engine::files::{Data, is_file};
use reprise_engine::text::Source;
use reprise_engine::value::Vec2;
use reprise_engine::{Error, Result};

use super::{Warnings, tiled};
use crate::art::{Art, PlacedArt};
use crate::rules::Level;
use crate::rules::level::ArtLink;

/// The art to show `level` in, which may be an older version of the file at `path`.
pub(crate) fn load_art(level: &Level, path: &Path, data: &Data) -> (Option<PlacedArt>, Vec<Error>) {
    let Ok(file) = data.read_external_text(path) else {
        return (None, Vec::new());
    };
    if tiled::recognises(&file) {
        // The map's other faults are reported when it is loaded as a level.
        let (art, warnings) = read_art(&file, path, data).unwrap_or_default();
        let art = art.filter(|art| art.cells.size == level.size);
        let placed = art.map(|art| PlacedArt {
            art: Arc::new(art),
            corner: Vec2::ZERO,
            follows_edits: false,
        });
        return (placed, warnings);
    }
    let field = file.root().ok().and_then(|root| root.optional_field("art"));
    let Some((field, Ok(link))) = field.map(|field| (field, ArtLink::read(field))) else {
        return (None, Vec::new());
    };
    let (art, warnings) = load_linked_art(&link, path, data);
    let warnings = warnings.into_iter().map(|warning| field.locate(warning));
    (art.map(|art| place(art, &link)), warnings.collect())
}

/// The art that a level at `level_path` links to.
pub(crate) fn load_linked_art(
    link: &ArtLink,
    level_path: &Path,
    data: &Data,
) -> (Option<Arc<Art>>, Vec<Error>) {
    let path = level_path.with_file_name(&link.map);
    data.watch(&path);
    let not_shown = |cause: &str| {
        let message = format!("the art is not shown, since `{}` {cause}", path.display());
        (None, vec![Error::new(message)])
    };
    if !is_file(&path) {
        return not_shown("is missing");
    }
    let data = data.clone().with_import_options(&link.flags);
    let file = data
        .read_external_text(&path)
        .ok()
        .filter(tiled::recognises);
    match file.map(|file| read_art(&file, &path, &data)) {
        Some(Ok((art, warnings))) => (art.map(Arc::new), warnings),
        Some(Err(error)) => (None, vec![error]),
        None => not_shown("is no Tiled map"),
    }
}

/// Lays linked art on its level.
pub(crate) fn place(art: Arc<Art>, link: &ArtLink) -> PlacedArt {
    PlacedArt {
        art,
        corner: link.at,
        follows_edits: true,
    }
}

/// The art of a Tiled map, with the warnings about its images.
pub(crate) fn read_art(
    file: &Source,
    path: &Path,
    data: &Data,
) -> Result<(Option<Art>, Vec<Error>)> {
    let analysis = tiled::Analysis::read(file, path, data, &mut Warnings::new(file))
        .map_err(|error| error.in_file(file.name()))?;
    let mut warnings = Warnings::new(file);
    let art = analysis.art(path, data, &mut warnings);
    Ok((art, warnings.finish()))
}
