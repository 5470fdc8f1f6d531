//! The sizes of a course game's animations, from its `assets.txt` and the heads of its images.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use reprise_engine::Result;
use reprise_engine::files::{folder_of, read_text};
use reprise_engine::value::Vec2;

use super::records::words;

#[derive(Default)]
pub(super) struct Sizes {
    folder: PathBuf,
    textures: HashMap<String, String>,
    /// Each with its texture and its count of frames.
    animations: HashMap<String, (String, u32)>,
}

impl Sizes {
    pub fn read(path: &Path) -> Result<Self> {
        let (file, mut sizes) = (
            read_text(path)?,
            Self {
                folder: folder_of(path).to_owned(),
                ..Self::default()
            },
        );
        let words: Vec<_> = words(&file).collect();
        for (at, keyword) in words.iter().enumerate() {
            match &words[at + 1..] {
                [name, path, ..] if keyword.is("Texture") => {
                    sizes
                        .textures
                        .insert(name.text.to_owned(), path.text.replace('\\', "/"));
                }
                [name, texture, frames, ..] if keyword.is("Animation") => {
                    let frames = frames.text.parse().unwrap_or(1).max(1);
                    sizes
                        .animations
                        .insert(name.text.to_owned(), (texture.text.to_owned(), frames));
                }
                _ => {}
            }
        }
        Ok(sizes)
    }

    /// One frame's, in pixels, or why that is not known.
    pub fn of(&self, animation: &str) -> Result<Vec2, String> {
        let (texture, frames) = self
            .animations
            .get(animation)
            .ok_or("the asset list has no such animation")?;
        let name = self
            .textures
            .get(texture)
            .ok_or_else(|| format!("the asset list has no texture `{texture}`"))?;
        // The paths start where the game is run, which is beside the list or a folder or two above.
        let mut paths = ["", "..", "../.."]
            .into_iter()
            .map(|up| self.folder.join(up).join(name));
        let path = paths
            .find(|path| path.is_file())
            .ok_or_else(|| format!("there is no image `{name}`"))?;
        let size = File::open(path).ok().and_then(|file| {
            Some(
                png::Decoder::new(BufReader::new(file))
                    .read_header_info()
                    .ok()?
                    .size(),
            )
        });
        let (width, height) = size.ok_or_else(|| format!("`{name}` is no readable PNG file"))?;
        Ok(Vec2::new((width / frames) as i32, height as i32))
    }
}
