//! Reading the asset list.

use std::collections::{BTreeMap, btree_map};
use std::ops::{Range, RangeInclusive};

use super::{Animation, Assets, Font, Image, Sound, atlas, sound};
use crate::engine::text::{Error, Result, Source};
use crate::engine::value::{Name, Rect, Vec2};

const KEYWORDS: [&str; 7] = ["Texture", "Animation", "Font", "Glyphs", "Sound", "Music", "Dialogue"];
const BUILT_IN_FONT: &[u8] = include_bytes!("../../../assets/fonts/Tiny5.ttf");
const FONT_PIXELS: u32 = 8;

/// Gives the bytes of a file that the list names.
type Reader<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

pub(crate) fn is_asset_list(source: &Source) -> bool {
    lines(source).any(|words| words.len() > 2 && words[0].keyword().is_ok() && words[1].name().is_ok())
}

#[derive(Clone, Copy)]
struct Word<'a> {
    source: &'a Source,
    text: &'a str,
    start: usize,
}

impl Word<'_> {
    fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn locate(self, error: Error) -> Error {
        self.source.locate(self.span(), error)
    }

    fn keyword(self) -> Result<&'static str> {
        let known = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(self.text));
        known.ok_or_else(|| self.locate(Error::unknown("keyword", self.text, KEYWORDS)))
    }

    fn name(self) -> Result<Name> {
        self.text.parse().map_err(|error| self.locate(error))
    }

    fn number(self, range: RangeInclusive<u32>) -> Result<u32> {
        let expected = || Error::new(format_args!("expected a number from {} to {}", range.start(), range.end()));
        self.text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| self.locate(expected()))
    }

    /// Any fault in the file is placed at its path in the list.
    fn load<T>(self, read: Reader, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let loaded = read(&self.text.replace('\\', "/")).and_then(|bytes| decode(&bytes));
        loaded.map_err(|error| self.locate(Error::new(error.message())))
    }

    fn define<T>(self, table: &mut BTreeMap<Name, T>, value: T) -> Result<()> {
        let repeated = || self.locate(Error::new(format_args!("`{}` is listed twice", self.text)));
        table.insert(self.name()?, value).map_or(Ok(()), |_| Err(repeated()))
    }
}

/// The words of each line that has any. A word with spaces in it goes in double quotes.
fn lines(source: &Source) -> impl Iterator<Item = Vec<Word<'_>>> {
    let words = |end: &mut usize, line| {
        *end += str::len(line);
        let (mut words, mut rest): (_, &str) = (Vec::new(), line);
        loop {
            rest = rest.trim_start();
            if rest.is_empty() || rest.starts_with('#') || rest.starts_with("//") {
                return Some(words);
            }
            let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
            let (text, after) = quoted.or_else(|| rest.split_once(char::is_whitespace)).unwrap_or((rest, ""));
            words.push(Word { source, text, start: *end - rest.len() + usize::from(quoted.is_some()) });
            rest = after;
        }
    };
    source.text().split_inclusive('\n').scan(0, words).filter(|words| !words.is_empty())
}

impl Assets {
    pub(crate) fn from_list(list: &Source, read: Reader) -> Result<Self> {
        let mut images = vec![Image::filled(Vec2::new(4, 4), [255; 4])];
        let (mut textures, mut strips, mut fonts, mut sounds, mut area) = Default::default();
        let (mut music, mut said, mut glyphs) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for words in lines(list) {
            let known_images = images.len();
            match (words[0].keyword()?, &words[1..]) {
                ("Texture", &[name, path]) => {
                    name.define(&mut textures, images.len())?;
                    images.push(path.load(read, Image::from_png)?);
                }
                ("Animation", &[name, texture, frames, ticks]) => name.define(&mut strips, (texture, frames, ticks))?,
                ("Font", &[name, path, ref size @ ..]) if size.len() <= 1 => {
                    let pixels = size.first().map_or(Ok(FONT_PIXELS), |size| size.number(4..=64))?;
                    name.define(&mut fonts, path.load(read, |bytes| Font::draw(bytes, pixels, &mut images))?)?;
                }
                ("Glyphs", &[font, texture, letters]) => glyphs.push((font, texture, letters)),
                ("Sound", &[name, path]) => name.define(&mut sounds, path.load(read, Sound::from_wav)?)?,
                ("Music", &[name, path]) => name.define(&mut music, path.load(read, sound::check_music)?)?,
                ("Dialogue", &[name, path]) => {
                    let file = Source::decode(path.text, path.load(read, |bytes| Ok(bytes.to_vec()))?)?;
                    super::lines::read(name.name()?, &file, &mut said)?;
                }
                (keyword, _) => return Err(words[0].locate(misshapen(keyword))),
            }
            area =
                images[known_images..].iter().fold(area, |area: i64, it| area + i64::from(it.size().x * it.size().y));
            if area > i64::from(Image::LONGEST_SIDE).pow(2) {
                return Err(words[0].locate(atlas::too_much_art()));
            }
        }
        if let btree_map::Entry::Vacant(text_font) = fonts.entry(Self::TEXT_FONT) {
            text_font.insert(Font::draw(BUILT_IN_FONT, FONT_PIXELS, &mut images)?);
        }

        let (atlas, places) = atlas::pack(&images).map_err(|error| error.in_file(list.name()))?;
        fonts.values_mut().for_each(|font| font.place(&places));
        let still = |&image: &usize| Animation { first_frame: places[image], frames: 1, ticks_per_frame: 0 };
        let mut animations: BTreeMap<_, _> = textures.iter().map(|(&name, image)| (name, still(image))).collect();
        let find = |texture: Word| {
            let unknown = || texture.locate(Error::unknown("texture", texture.text, textures.keys().map(Name::as_str)));
            Ok::<_, Error>(places[*textures.get(&texture.name()?).ok_or_else(unknown)?])
        };
        for (name, (texture, frames, ticks)) in strips {
            let (count, ticks_per_frame) = (Word::number(frames, 1..=4096)?, Word::number(ticks, 0..=3600)?);
            let first_frame = first_of(find(texture)?, count).map_err(|error| frames.locate(error))?;
            animations.insert(name, Animation { first_frame, frames: count, ticks_per_frame });
        }
        for (font, texture, letters) in glyphs {
            let count = letters.text.chars().count().max(1) as u32;
            let first = first_of(find(texture)?, count).map_err(|error| letters.locate(error))?;
            let unknown = font.locate(Error::unknown("font", font.text, fonts.keys().map(Name::as_str)));
            fonts.get_mut(&font.name()?).ok_or(unknown)?.replace(letters.text, first);
        }
        let stills = animations.iter().filter(|(_, animation)| animation.frames == 1);
        let visible_parts =
            stills.filter_map(|(&name, it)| Some((name, atlas::visible_parts(&atlas, it.first_frame)?))).collect();
        Ok(Self { atlas, white: places[0].grown(-1), animations, visible_parts, fonts, sounds, music, lines: said })
    }
}

/// The first of so many equal frames.
fn first_of(strip: Rect, count: u32) -> Result<Rect> {
    let Vec2 { x: width, y: height } = strip.size();
    if width % count as i32 != 0 {
        return Err(Error::new(format_args!("a texture {width} pixels wide is not {count} equal frames")));
    }
    Ok(Rect::at(strip.min, Vec2::new(width / count as i32, height)))
}

fn misshapen(keyword: &str) -> Error {
    let shape = match keyword {
        "Animation" => "NAME TEXTURE FRAMES TICKS_PER_FRAME",
        "Glyphs" => "FONT TEXTURE LETTERS",
        _ => "NAME PATH",
    };
    Error::new(format_args!("expected `{keyword} {shape}`")).help("a path with spaces in it goes in double quotes")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(list: &str) -> Result<Assets> {
        let strip = Image::filled(Vec2::new(12, 4), [9; 4]).to_png();
        let read = |path: &str| if path == "my art/a.png" { strip.clone() } else { Ok(b"junk".to_vec()) };
        Assets::from_list(&Source::new("assets.txt", list), &read)
    }

    #[test]
    fn an_animation_is_cut_from_a_texture_listed_anywhere() {
        let assets = load("# art\r\nanimation walk a 3 5 # slow\r\n\tTEXTURE a \"my art\\a.png\"").unwrap();
        let walk = assets.animation(Name::new("walk")).unwrap();
        assert_eq!((walk.first_frame.size(), walk.frames, walk.ticks_per_frame), (Vec2::new(4, 4), 3, 5));
        assert_eq!(assets.atlas().row(walk.first_frame.min.y)[walk.first_frame.min.x as usize], [9; 4]);
    }

    #[test]
    fn faults_are_placed_in_the_list() {
        let cases = [
            ("Textrue b b.png", "2:1: unknown keyword `Textrue`; did you mean `Texture`?"),
            ("Texture a b.png", "2:9: `a` is listed twice"),
            ("Texture b b.png", "2:11: this is no readable PNG file"),
            ("Sound b b.wav", "2:9: this is no readable WAV file"),
            ("Music b b.ogg", "2:9: this is no Ogg, FLAC or WAV file"),
            ("Font b b.ttf", "2:8: this is no readable font"),
            ("Glyphs txt a 123", "2:8: unknown font `txt`; did you mean `text`?"),
            ("Animation b c 1 0", "2:13: unknown texture `c`"),
            ("Animation b a 5 0", "2:15: a texture 12 pixels wide is not 5 equal frames"),
            ("Animation b a 0 0", "2:15: expected a number from 1 to 4096"),
            ("Animation b a 1", "2:1: expected `Animation NAME TEXTURE FRAMES TICKS_PER_FRAME`"),
        ];
        for (line, expected) in cases {
            let error = load(&format!("Texture a \"my art/a.png\"\n{line}")).err().unwrap().summary();
            assert!(error.starts_with(&format!("assets.txt:{expected}")), "{error}");
        }
    }
}
