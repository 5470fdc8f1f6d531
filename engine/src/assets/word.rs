//! The words of the asset list, each with its place for errors.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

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
pub(super) type Reader<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    source: &'a Source,
    pub text: &'a str,
    start: usize,
}

impl Word<'_> {
    fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn locate(self, error: Error) -> Error {
        self.source.locate(self.span(), error)
    }

    pub fn keyword(self) -> Result<&'static str> {
        let known = KEYWORDS
            .into_iter()
            .find(|keyword| keyword.eq_ignore_ascii_case(self.text));
        known.ok_or_else(|| self.locate(Error::unknown("keyword", self.text, KEYWORDS)))
    }

    pub fn name(self) -> Result<Name> {
        self.text.parse().map_err(|error| self.locate(error))
    }

    pub fn number(self, range: RangeInclusive<u32>) -> Result<u32> {
        let expected = || {
            Error::new(format_args!(
                "expected a number from {} to {}",
                range.start(),
                range.end()
            ))
        };
        self.text
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.locate(expected()))
    }

    /// Any fault in the file is placed at its path in the list.
    pub fn load<T>(self, read: Reader, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let loaded = read(&self.text.replace('\\', "/")).and_then(|bytes| decode(&bytes));
        loaded.map_err(|error| self.locate(Error::new(error.message())))
    }

    pub fn define<T>(self, table: &mut BTreeMap<Name, T>, value: T) -> Result<()> {
        let repeated = || self.locate(Error::new(format_args!("`{}` is listed twice", self.text)));
        table
            .insert(self.name()?, value)
            .map_or(Ok(()), |_| Err(repeated()))
    }
}

/// The words of each line that has any. A word with spaces in it goes in double quotes.
pub(super) fn lines(source: &Source) -> impl Iterator<Item = Vec<Word<'_>>> {
    let words = |end: &mut usize, line| {
        *end += str::len(line);
        let (mut words, mut rest): (_, &str) = (Vec::new(), line);
        loop {
            rest = rest.trim_start();
            if rest.is_empty() || rest.starts_with('#') || rest.starts_with("//") {
                return Some(words);
            }
            let quoted = rest
                .strip_prefix('"')
                .and_then(|inside| inside.split_once('"'));
            let (text, after) = quoted
                .or_else(|| rest.split_once(char::is_whitespace))
                .unwrap_or((rest, ""));
            words.push(Word {
                source,
                text,
                start: *end - rest.len() + usize::from(quoted.is_some()),
            });
            rest = after;
        }
    };
    source
        .text()
        .split_inclusive('\n')
        .scan(0, words)
        .filter(|words| !words.is_empty())
}
