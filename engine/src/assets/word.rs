//! The words of the asset list, each with its place for errors.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::text::Source;
use crate::value::Name;
use crate::{Error, Result};

const KEYWORDS: [&str; 7] = [
    "Texture",
    "Animation",
    "Font",
    "Glyphs",
    "Sound",
    "Music",
    "Dialogue",
];

/// Gives the bytes of a file that the list names.
pub(super) type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    source: &'a Source,
    pub text: &'a str,
    /// Where `text` starts in the source, in bytes.
    start: usize,
}

impl Word<'_> {
    /// Places an error at this word.
    pub fn locate(self, error: Error) -> Error {
        let span = self.start..self.start + self.text.len();
        self.source.locate(span, error)
    }

    /// The keyword that this word is, in its usual case.
    pub fn keyword(self) -> Result<&'static str> {
        find_keyword(self.text)
            .ok_or_else(|| self.locate(Error::unknown("keyword", self.text, KEYWORDS)))
    }

    pub fn name(self) -> Result<Name> {
        self.text.parse().map_err(|error| self.locate(error))
    }

    pub fn number(self, range: RangeInclusive<u32>) -> Result<u32> {
        if let Ok(number) = self.text.parse()
            && range.contains(&number)
        {
            return Ok(number);
        }
        let (min, max) = range.into_inner();
        let error = Error::new(format_args!("expected a number from {min} to {max}"));
        Err(self.locate(error))
    }

    /// The word as a path, with `/` between its parts.
    pub fn path(self) -> String {
        self.text.replace('\\', "/")
    }

    /// Reads and decodes the file whose path this word is. Any error is placed at the word.
    pub fn load<T>(self, read: ReadFile, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let locate = |error: Error| self.locate(error.unplaced().usable());
        let bytes = read(&self.path()).map_err(locate)?;
        decode(&bytes).map_err(locate)
    }

    /// Adds `value` to `table` under this word as a name, which must not be taken.
    pub fn define<T>(self, table: &mut BTreeMap<Name, T>, value: T) -> Result<()> {
        if table.insert(self.name()?, value).is_some() {
            let error = Error::new(format_args!("`{}` is listed twice", self.text));
            return Err(self.locate(error));
        }
        Ok(())
    }
}

fn find_keyword(word: &str) -> Option<&'static str> {
    KEYWORDS
        .into_iter()
        .find(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Whether a line has a keyword, a name and more. It is quick, since any file may be asked.
pub(super) fn starts_like_entry(line: &str) -> bool {
    let mut words = line.split_whitespace().map(|word| word.trim_matches('"'));
    words.next().and_then(find_keyword).is_some()
        && words
            .next()
            .is_some_and(|name| name.parse::<Name>().is_ok())
        && words.next().is_some()
}

/// The words of each line that has any.
pub(super) fn lines(source: &Source) -> impl Iterator<Item = Vec<Word<'_>>> {
    let mut line_end = 0;
    source.text().split_inclusive('\n').filter_map(move |line| {
        line_end += line.len();
        let words = split_line(source, line, line_end);
        (!words.is_empty()).then_some(words)
    })
}

/// Splits a line that ends at byte `line_end` of the source, up to any comment.
///
/// A word with spaces in it goes in double quotes.
fn split_line<'a>(source: &'a Source, line: &'a str, line_end: usize) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') && !rest.starts_with("//") {
        let mut start = line_end - rest.len();
        let (text, after) = if let Some(inside) = rest.strip_prefix('"')
            && let Some(quoted_and_after) = inside.split_once('"')
        {
            start += 1;
            quoted_and_after
        } else {
            rest.split_once(char::is_whitespace).unwrap_or((rest, ""))
        };
        words.push(Word {
            source,
            text,
            start,
        });
        rest = after.trim_start();
    }
    words
}
