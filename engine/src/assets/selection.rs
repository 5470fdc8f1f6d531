//! The files of the asset list, with only some of its music. A web page carries these.

use super::Assets;
use super::word::lines;
use crate::Result;
use crate::files::Data;
use crate::text::Source;
use crate::value::Name;

/// An asset list, and the paths among the game's data files that it concerns.
#[derive(Default)]
pub(crate) struct Selection {
    /// The list's text, without the tunes that are left out.
    pub list: String,
    pub tunes: Vec<String>,
    pub left_out: Vec<String>,
    /// The files that are not music.
    pub others: Vec<String>,
}

impl Selection {
    pub fn new(data: &Data, is_wanted_tune: &dyn Fn(Name) -> bool) -> Result<Self> {
        let mut selection = Self::default();
        for line in Assets::read_list(data)?.text().split_inclusive('\n') {
            let source = Source::new(Assets::LIST, line);
            let words = lines(&source).next().unwrap_or_default();
            if let [keyword, name, path, ..] = words[..] {
                let path = format!("assets/{}", path.path());
                match keyword.keyword()? {
                    "Animation" | "Glyphs" => {}
                    "Music" if is_wanted_tune(name.name()?) => selection.tunes.push(path),
                    "Music" => {
                        selection.left_out.push(path);
                        continue;
                    }
                    _ => selection.others.push(path),
                }
            }
            selection.list += line;
        }
        Ok(selection)
    }
}
