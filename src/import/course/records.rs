//! The words of a course file, grouped into records.

use std::ops::Range;

use reprise_engine::text::Source;
use reprise_engine::{Error, Result};

const KEYWORDS: [&str; 3] = ["Tile", "Dec", "Player"];
/// Far past any level or speed, and safe to turn into whole cells.
const LARGEST: f64 = 1e9;

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    start: usize,
    starts_line: bool,
}

/// A keyword and its values.
pub(super) struct Record<'a> {
    file: &'a Source,
    pub words: Vec<Word<'a>>,
}

impl Word<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn is_keyword(self) -> bool {
        KEYWORDS.into_iter().any(|keyword| self.is(keyword))
    }

    /// C++ programmers write `0.75f`.
    pub fn number(self) -> Option<f64> {
        self.text
            .trim_end_matches(['f', 'F'])
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }
}

impl Record<'_> {
    pub fn span(&self) -> Range<usize> {
        self.words[0].start..self.words[self.words.len() - 1].span().end
    }

    /// `shape` is the record as it should be, for the error.
    pub fn number(&self, index: usize, shape: &str) -> Result<f64> {
        let fault = |span, fault: String| {
            self.file.locate(
                span,
                Error::new(fault).help(format_args!("the line is `{shape}`")),
            )
        };
        let what = shape.split(' ').nth(index).unwrap_or_default();
        let word = self
            .words
            .get(index)
            .ok_or_else(|| fault(self.span(), format!("{what} is missing")))?;
        match word.number() {
            Some(number) if number.abs() <= LARGEST => Ok(number),
            Some(_) => Err(fault(
                word.span(),
                format!("`{}` is out of range for {what}", word.text),
            )),
            None => Err(fault(
                word.span(),
                format!("expected a number for {what}, found `{}`", word.text),
            )),
        }
    }
}

pub(super) fn words(file: &Source) -> impl Iterator<Item = Word<'_>> {
    file.text().lines().flat_map(move |line| {
        let said = line
            .split_whitespace()
            .take_while(|word| !word.starts_with('#') && !word.starts_with("//"));
        let start = |word: &str| word.as_ptr().addr() - file.text().as_ptr().addr();
        said.enumerate().map(move |(index, text)| Word {
            text,
            start: start(text),
            starts_line: index == 0,
        })
    })
}

pub(super) fn has_a_keyword(file: &Source) -> bool {
    words(file).any(|word| word.starts_line && word.is_keyword())
}

/// The games read word by word, so a record may share a line or span several.
pub(super) fn records(file: &Source) -> impl Iterator<Item = Record<'_>> {
    let mut rest = words(file).peekable();
    std::iter::from_fn(move || {
        let mut words = vec![rest.next()?];
        if words[0].is("Tile") || words[0].is("Dec") {
            words.extend(rest.next_if(|name| !(name.starts_line && name.is_keyword())));
        }
        let is_known = words[0].is_keyword();
        let goes_on = |word: &Word| {
            if word.starts_line {
                word.number().is_some()
            } else {
                !(is_known && word.is_keyword())
            }
        };
        words.extend(std::iter::from_fn(|| rest.next_if(goes_on)));
        words.extend(rest.next_if(|bullet| {
            words[0].is("Player") && (bullet.is("Buster") || bullet.is("Bullet"))
        }));
        Some(Record { file, words })
    })
}
