//! Tiled's `.tmx` maps.

mod gathering;
mod placing;
mod screen;

use std::cell::RefCell;
use std::io::Cursor;
use std::path::Path;

use reprise_engine::files::Data;
use reprise_engine::text::Source;
use reprise_engine::value::Vec2;
use reprise_engine::{Error, Result};
use screen::{Spent, screen};
use tiled::{Loader, Map};

use super::Warnings;
use crate::authoring::Draft;

/// So that a map can use it with no copy beside it.
const OUR_TILESET: &str = "assets/tiled/reprise.tsx";

pub(super) fn recognises(file: &Source) -> bool {
    file.text().trim_start().starts_with('<') && file.text().contains("<map")
}

pub(super) fn read(
    file: &Source,
    path: &Path,
    name: &str,
    data: &Data,
    warnings: &mut Warnings,
) -> Result<Draft> {
    let mut spent = Spent::default();
    let mut screened = screen(file, &mut spent)?;
    let map = load(file, std::mem::take(&mut screened.xml), path, spent, data)
        .map_err(|error| file.locate(screened.map.clone(), error))?;
    let kit = Draft::blank(name, Vec2::new(1, 1), "", data)?;
    let found = gathering::gather(&map, &screened, &kit, warnings)
        .map_err(|(span, error)| file.locate(span, error))?;
    placing::place(found, &map, &screened, name, data, warnings)
        .map_err(|(span, error)| file.locate(span, error))
}

fn load(map: &Source, xml: String, path: &Path, spent: Spent, data: &Data) -> Result<Map> {
    let (own, spent) = (RefCell::new(Some(xml)), RefCell::new(spent));
    let other = |path: &Path| {
        // The path comes from a file that anyone may have written, so it must not lead to a pipe or a private file.
        let is_tileds = path.extension().is_some_and(|it| {
            ["tsx", "tx", "xml"]
                .iter()
                .any(|ending| it.eq_ignore_ascii_case(ending))
        });
        let file = match (is_tileds, path.is_file()) {
            (true, true) => data.outside_text(path)?,
            (true, false) if path.ends_with("reprise.tsx") => data.text(OUR_TILESET)?,
            (true, false) => {
                data.watch(path);
                return Err(Error::new(format_args!(
                    "there is no file `{}`, which the map uses",
                    path.display()
                ))
                .unusable());
            }
            (false, _) => {
                return Err(Error::new(format_args!(
                    "`{}` is not a `.tsx` tileset or a `.tx` template",
                    path.display()
                )));
            }
        };
        Ok(screen(&file, &mut spent.borrow_mut())?.xml)
    };
    let mention = |path: &Path, error| match path
        .file_name()
        .and_then(|name| map.text().match_indices(name.to_str()?).next())
    {
        Some((at, name)) => map.locate(at..at + name.len(), error),
        None => error,
    };
    let read = |path: &Path| {
        own.take()
            .map_or_else(|| other(path).map_err(|error| mention(path, error)), Ok)
            .map(Cursor::new)
    };
    Loader::with_reader(read)
        .load_tmx_map(path)
        .map_err(|error| match error {
            tiled::Error::ResourceLoadingError { err, .. } => {
                err.downcast().map_or_else(Error::new, |error| *error)
            }
            other => Error::new(format_args!("Tiled's map cannot be read: {other}")),
        })
}
