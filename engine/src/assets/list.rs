//! Reading the asset list.

use std::collections::{BTreeMap, btree_map};

use super::word::{Reader, Word, lines};
use super::{Animation, Assets, Font, Image, Line, Sound, atlas, dialogue, sound};
use crate::text::Source;
use crate::value::{Name, Rect, Vec2};
use crate::{Error, Result};

/// The file of the font that text has unless a game lists another.
#[doc(hidden)]
pub const BUILT_IN_FONT: &[u8] = include_bytes!("../../assets/Tiny5.ttf");
const FONT_PIXELS: u32 = 8;

pub(crate) fn is_asset_list(source: &Source) -> bool {
    lines(source)
        .any(|words| words.len() > 2 && words[0].keyword().is_ok() && words[1].name().is_ok())
}

impl Assets {
    pub(crate) fn from_list(list: &Source, read: Reader) -> Result<Self> {
        let mut listed = Listed {
            images: vec![Image::filled(Vec2::new(4, 4), [255; 4])],
            ..Listed::default()
        };
        let mut area = 0;
        for words in lines(list) {
            let known_images = listed.images.len();
            listed.add(&words, read)?;
            area += listed.images[known_images..]
                .iter()
                .map(|it| i64::from(it.size().x * it.size().y))
                .sum::<i64>();
            if area > i64::from(Image::MAX_SIDE).pow(2) {
                return Err(words[0].locate(atlas::too_much_art()));
            }
        }
        if let btree_map::Entry::Vacant(text_font) = listed.fonts.entry(Self::TEXT_FONT) {
            text_font.insert(Font::draw(BUILT_IN_FONT, FONT_PIXELS, &mut listed.images)?);
        }
        let (atlas, places) =
            atlas::pack(&listed.images).map_err(|error| error.in_file(list.name()))?;
        listed.into_assets(atlas, &places)
    }
}

/// What the lines have said. One may name a texture that a later one lists, so those names are looked up at the end.
#[derive(Default)]
struct Listed<'a> {
    /// The first is the patch of white.
    images: Vec<Image>,
    /// Indices of images.
    textures: BTreeMap<Name, usize>,
    /// Each with its texture, its frames and its ticks a frame.
    strips: BTreeMap<Name, [Word<'a>; 3]>,
    /// Each a font, a texture and its letters.
    glyphs: Vec<[Word<'a>; 3]>,
    fonts: BTreeMap<Name, Font>,
    sounds: BTreeMap<Name, Sound>,
    music: BTreeMap<Name, Vec<u8>>,
    lines: BTreeMap<Name, Vec<Line>>,
}

impl<'a> Listed<'a> {
    fn add(&mut self, words: &[Word<'a>], read: Reader) -> Result<()> {
        match (words[0].keyword()?, &words[1..]) {
            ("Texture", &[name, path]) => {
                name.define(&mut self.textures, self.images.len())?;
                self.images.push(path.load(read, Image::from_png)?);
            }
            ("Animation", &[name, texture, frames, ticks]) => {
                name.define(&mut self.strips, [texture, frames, ticks])?
            }
            ("Font", &[name, path, ref size @ ..]) if size.len() <= 1 => {
                let pixels = size
                    .first()
                    .map_or(Ok(FONT_PIXELS), |size| size.number(4..=64))?;
                name.define(
                    &mut self.fonts,
                    path.load(read, |bytes| Font::draw(bytes, pixels, &mut self.images))?,
                )?;
            }
            ("Glyphs", &[font, texture, letters]) => self.glyphs.push([font, texture, letters]),
            ("Sound", &[name, path]) => {
                name.define(&mut self.sounds, path.load(read, Sound::from_wav)?)?
            }
            ("Music", &[name, path]) => {
                name.define(&mut self.music, path.load(read, sound::check_music)?)?
            }
            ("Dialogue", &[name, path]) => {
                let file = Source::decode(path.text, path.load(read, |bytes| Ok(bytes.to_vec()))?)?;
                dialogue::read(name.name()?, &file, &mut self.lines)?;
            }
            (keyword, _) => return Err(words[0].locate(misshapen(keyword))),
        }
        Ok(())
    }

    /// `places` says where each image is in the atlas.
    fn into_assets(self, atlas: Image, places: &[Rect]) -> Result<Assets> {
        let Self {
            textures,
            strips,
            glyphs,
            mut fonts,
            sounds,
            music,
            lines,
            ..
        } = self;
        fonts.values_mut().for_each(|font| font.place(places));
        let still = |&image: &usize| Animation {
            first_frame: places[image],
            frames: 1,
            ticks_per_frame: 0,
        };
        let mut animations: BTreeMap<_, _> = textures
            .iter()
            .map(|(&name, image)| (name, still(image)))
            .collect();
        let find = |texture: Word| {
            let unknown = || {
                texture.locate(Error::unknown(
                    "texture",
                    texture.text,
                    textures.keys().map(Name::as_str),
                ))
            };
            Ok::<_, Error>(places[*textures.get(&texture.name()?).ok_or_else(unknown)?])
        };
        for (name, [texture, frames, ticks]) in strips {
            let (count, ticks_per_frame) = (frames.number(1..=4096)?, ticks.number(0..=3600)?);
            let first_frame =
                first_of(find(texture)?, count).map_err(|error| frames.locate(error))?;
            animations.insert(
                name,
                Animation {
                    first_frame,
                    frames: count,
                    ticks_per_frame,
                },
            );
        }
        for [font, texture, letters] in glyphs {
            let count = letters.text.chars().count().max(1) as u32;
            let first = first_of(find(texture)?, count).map_err(|error| letters.locate(error))?;
            let unknown = font.locate(Error::unknown(
                "font",
                font.text,
                fonts.keys().map(Name::as_str),
            ));
            fonts
                .get_mut(&font.name()?)
                .ok_or(unknown)?
                .replace(letters.text, first);
        }
        let stills = animations
            .iter()
            .filter(|(_, animation)| animation.frames == 1);
        let visible_parts = stills
            .filter_map(|(&name, it)| Some((name, atlas::visible_parts(&atlas, it.first_frame)?)))
            .collect();
        Ok(Assets {
            atlas,
            white: places[0].grown(-1),
            animations,
            visible_parts,
            fonts,
            sounds,
            music,
            lines,
        })
    }
}

/// The first of so many equal frames.
fn first_of(strip: Rect, count: u32) -> Result<Rect> {
    let Vec2 {
        x: width,
        y: height,
    } = strip.size();
    if width % count as i32 != 0 {
        return Err(Error::new(format_args!(
            "a texture {width} pixels wide is not {count} equal frames"
        )));
    }
    Ok(Rect::at(strip.min, Vec2::new(width / count as i32, height)))
}

fn misshapen(keyword: &str) -> Error {
    let shape = match keyword {
        "Animation" => "NAME TEXTURE FRAMES TICKS_PER_FRAME",
        "Glyphs" => "FONT TEXTURE LETTERS",
        _ => "NAME PATH",
    };
    Error::new(format_args!("expected `{keyword} {shape}`"))
        .help("a path with spaces in it goes in double quotes")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(list: &str) -> Result<Assets> {
        let strip = Image::filled(Vec2::new(12, 4), [9; 4]).to_png();
        let read = |path: &str| {
            if path == "my art/a.png" {
                strip.clone()
            } else {
                Ok(b"junk".to_vec())
            }
        };
        Assets::from_list(&Source::new("assets.txt", list), &read)
    }

    #[test]
    fn an_animation_is_cut_from_a_texture_listed_anywhere() {
        let assets =
            load("# art\r\nanimation walk a 3 5 # slow\r\n\tTEXTURE a \"my art\\a.png\"").unwrap();
        let walk = assets.animation(Name::new("walk")).unwrap();
        assert_eq!(
            (walk.first_frame.size(), walk.frames, walk.ticks_per_frame),
            (Vec2::new(4, 4), 3, 5)
        );
        assert_eq!(
            assets.atlas().row(walk.first_frame.min.y)[walk.first_frame.min.x as usize],
            [9; 4]
        );
    }

    #[test]
    fn faults_are_placed_in_the_list() {
        let cases = [
            (
                "Textrue b b.png",
                "2:1: unknown keyword `Textrue`; did you mean `Texture`?",
            ),
            ("Texture a b.png", "2:9: `a` is listed twice"),
            ("Texture b b.png", "2:11: this is no readable PNG file"),
            ("Sound b b.wav", "2:9: this is no readable WAV file"),
            ("Music b b.ogg", "2:9: this is no Ogg, FLAC or WAV file"),
            ("Font b b.ttf", "2:8: this is no readable font"),
            (
                "Glyphs txt a 123",
                "2:8: unknown font `txt`; did you mean `text`?",
            ),
            ("Animation b c 1 0", "2:13: unknown texture `c`"),
            (
                "Animation b a 5 0",
                "2:15: a texture 12 pixels wide is not 5 equal frames",
            ),
            (
                "Animation b a 0 0",
                "2:15: expected a number from 1 to 4096",
            ),
            (
                "Animation b a 1",
                "2:1: expected `Animation NAME TEXTURE FRAMES TICKS_PER_FRAME`",
            ),
        ];
        for (line, expected) in cases {
            let error = load(&format!("Texture a \"my art/a.png\"\n{line}"))
                .err()
                .unwrap()
                .summary();
            assert!(
                error.starts_with(&format!("assets.txt:{expected}")),
                "{error}"
            );
        }
    }
}
