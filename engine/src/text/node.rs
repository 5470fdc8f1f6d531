//! A value in a file, read lazily, so that a large file needs no tree in memory.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Source;
use super::deserializer::Reader;
use super::token::{Kind, Tokens};
use crate::{Error, Result};

/// One RON or JSON value, and where it stands in its [`Source`].
///
/// Reading forgives what is not ambiguous: names in any letter case, with or without quotes; `(…)` or `{…}` around
/// fields; one item in place of a list of one; a value in place of `Some(value)`. It refuses unknown and repeated
/// fields.
///
/// ```
/// use reprise_engine::text::Source;
///
/// let source = Source::new("pond.ron", "(depths: [3, 0])");
/// let root = source.root()?;
/// let [name, depths] = root.fields(["name", "depths"])?;
/// assert!(name.is_none());
///
/// let last = depths.ok_or_else(|| root.error("a pond needs depths"))?.items().last().unwrap();
/// assert_eq!(last.parse::<u8>()?, 0);
/// assert_eq!(last.error("this is dry land").summary(), "pond.ron:1:14: this is dry land");
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) source: &'a Source,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// A field of a struct, or an entry of a map.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// What stands before the colon.
    pub key: Node<'a>,
    /// What stands after it.
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    pub(super) fn root(source: &'a Source) -> Option<Self> {
        let mut tokens = Tokens::new(source.text(), 0);
        let first = tokens.next()?;
        Some(Self {
            source,
            start: first.start,
            end: tokens.finish_value(first),
        })
    }

    /// Reads the value as a `T`.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        Reader::new(self, None).read(std::marker::PhantomData)
    }

    /// Reads the value as changes to `base`: whatever it leaves out, at any depth, keeps the value that `base` has.
    pub fn parse_over<T: Serialize + DeserializeOwned>(self, base: &T) -> Result<T> {
        let base = serde_json::to_value(base).map_err(|error| self.error(error))?;
        Reader::new(self, Some(&base)).read(std::marker::PhantomData)
    }

    /// The fields of a struct or the entries of a map, in the file's order.
    pub fn entries(self) -> Result<impl Iterator<Item = Entry<'a>> + use<'a>> {
        if !self.has_entries() {
            return Err(self.expected("names with values, as in `(name: value)`"));
        }
        Ok(self
            .children()
            .filter_map(|(key, value)| Some(Entry { key: key?, value })))
    }

    /// The values of the `known` fields, in that order. An unknown or repeated field is an error.
    pub fn fields<const N: usize>(self, known: [&str; N]) -> Result<[Option<Self>; N]> {
        let mut values = [None; N];
        for Entry { key, value } in self.entries()? {
            if values[key.one_of("field", &known)?]
                .replace(value)
                .is_some()
            {
                return Err(key.repeated());
            }
        }
        Ok(values)
    }

    /// The value of one field, if this has fields and that one among them.
    pub fn field(self, name: &str) -> Option<Self> {
        self.entry(name).map(|entry| entry.value)
    }

    /// The items of a list or tuple. Any other value counts as a list of one.
    pub fn items(self) -> impl Iterator<Item = Self> + use<'a> {
        let is_list = self.is_list();
        let listed = is_list.then(|| self.children().map(|(_, value)| value));
        listed
            .into_iter()
            .flatten()
            .chain((!is_list).then_some(self))
    }

    /// The content of a string or character, or a bare word as it stands.
    pub fn text(self) -> Result<Cow<'a, str>> {
        let raw = self.raw();
        if !self.is_quoted() {
            return if self.opener().is_none() {
                Ok(raw.into())
            } else {
                Err(self.expected("text in quotes"))
            };
        }
        if !raw.starts_with('r') && memchr::memchr2(b'\\', b'\r', raw.as_bytes()).is_none() {
            return Ok(raw.get(1..raw.len() - 1).unwrap_or_default().into());
        }
        let raw = raw.replace("\r\n", "\n");
        let text = ron::from_str::<String>(&raw)
            .ok()
            .or_else(|| ron::from_str::<char>(&raw).ok().map(String::from));
        text.or_else(|| serde_json::from_str(&raw).ok())
            .map(Cow::from)
            .ok_or_else(|| self.expected("text"))
    }

    /// Which of the `known` names this is, in any letter case. `what` names their kind in the error.
    pub fn one_of(self, what: &str, known: &[&str]) -> Result<usize> {
        let name = self.name()?;
        let exact = known.iter().position(|known| *known == name);
        exact
            .or_else(|| {
                known
                    .iter()
                    .position(|known| known.eq_ignore_ascii_case(name.trim()))
            })
            .ok_or_else(|| self.locate(Error::unknown(what, &name, known.iter().copied())))
    }

    /// An error at this value.
    pub fn error(self, message: impl fmt::Display) -> Error {
        self.locate(Error::new(message))
    }

    /// Places an error at this value, unless it has a place already.
    pub fn locate(self, error: Error) -> Error {
        self.source.locate(self.span(), error)
    }

    /// Places an error at one character of this string.
    #[doc(hidden)]
    pub fn locate_char(self, index: usize, error: Error) -> Error {
        let raw = self.raw();
        let mut letters = raw
            .char_indices()
            .skip(raw.find('"').map_or(0, |quote| quote + 1));
        for _ in 0..index {
            if letters.next().is_some_and(|(_, letter)| letter == '\\') && !raw.starts_with('r') {
                letters.next();
            }
        }
        match letters.next() {
            Some((at, letter)) => self
                .source
                .locate(self.start + at..self.start + at + letter.len_utf8(), error),
            None => self.locate(error),
        }
    }

    /// Refuses a `format` field that names a version after `newest`. Call it before judging any other field.
    pub fn check_format(self, newest: u32) -> Result<()> {
        self.field("format")
            .map_or(Ok(()), |field| field.check_version("format", newest))
    }

    pub(crate) fn check_version(self, what: &str, newest: u32) -> Result<()> {
        match self.parse()? {
            Some(0) => Err(self.error(format_args!("{what} versions start at 1"))),
            Some(version) if version > newest => {
                Err(self.locate(Error::too_new(what, version, newest)))
            }
            _ => Ok(()),
        }
    }

    #[doc(hidden)]
    pub fn entry(self, name: &str) -> Option<Entry<'a>> {
        let mut entries = self
            .children()
            .filter_map(|(key, value)| Some(Entry { key: key?, value }));
        let is_it = |key: Self| {
            key.opener().is_none()
                && key
                    .text()
                    .is_ok_and(|it| it.trim().eq_ignore_ascii_case(name))
        };
        entries.find(|entry| is_it(entry.key))
    }

    /// The text, or the word before the parenthesis, as in `Grab(3, 4)`.
    pub(crate) fn name(self) -> Result<Cow<'a, str>> {
        match self.tokens().next() {
            Some(word) if word.kind == Kind::Word => Ok(self.source.text()[word.span()].into()),
            Some(quoted) if quoted.kind == Kind::Quoted => self.text(),
            _ => Err(self.expected("a name")),
        }
    }

    /// The parenthesis after a word, as in `Grab(3, 4)`.
    pub(crate) fn arguments(self) -> Option<Self> {
        self.opener()
            .filter(|&start| start > self.start)
            .map(|start| Self { start, ..self })
    }

    #[doc(hidden)]
    pub fn expected(self, what: &str) -> Error {
        let found = match self.opener() {
            Some(_) if self.is_list() => "a list".to_owned(),
            Some(_) => "a group in brackets".to_owned(),
            None => format!("`{}`", self.raw()),
        };
        self.error(format_args!("expected {what}, found {found}"))
    }

    #[doc(hidden)]
    pub fn repeated(self) -> Error {
        let name = self.name().unwrap_or_default();
        self.error(format_args!("`{name}` is listed twice"))
            .help("merge the two, or remove one")
    }

    #[doc(hidden)]
    pub fn raw(self) -> &'a str {
        &self.source.text()[self.span()]
    }

    #[doc(hidden)]
    pub fn span(self) -> Range<usize> {
        self.start..self.end
    }

    pub(super) fn is_quoted(self) -> bool {
        self.raw().starts_with(['"', '\''])
            || (self.raw().starts_with('r') && self.raw().ends_with(['"', '#']))
    }

    /// Whether this is `[…]`, or a bare `(…)` that names no fields.
    #[doc(hidden)]
    pub fn is_list(self) -> bool {
        self.raw().starts_with('[') || (self.raw().starts_with('(') && !self.starts_with_key())
    }

    pub(super) fn has_entries(self) -> bool {
        self.starts_with_key() || (self.opener().is_some() && self.children().next().is_none())
    }

    fn starts_with_key(self) -> bool {
        self.opener().is_some_and(|start| {
            let mut tokens = Tokens::new(self.source.text(), start + 1);
            let is_name = tokens
                .next()
                .is_some_and(|token| matches!(token.kind, Kind::Word | Kind::Quoted));
            self.source.text()[start..].starts_with('{')
                || (is_name && tokens.next().is_some_and(|token| token.kind == Kind::Colon))
        })
    }

    /// Where the opening bracket is, if this has one.
    pub(super) fn opener(self) -> Option<usize> {
        match self.raw().as_bytes() {
            [b'(' | b'[' | b'{', ..] => Some(self.start),
            // After a word, as in `Grab(3, 4)`.
            [.., b')'] => self.tokens().nth(1).map(|token| token.start),
            _ => None,
        }
    }

    fn tokens(self) -> Tokens<'a> {
        Tokens::new(self.source.text(), self.start)
    }

    /// What stands between the brackets: each value, with its key if it has one.
    pub(super) fn children(self) -> impl Iterator<Item = (Option<Self>, Self)> + use<'a> {
        let text = self.source.text();
        let mut tokens = Tokens::new(text, self.opener().map_or(text.len(), |start| start + 1));
        let next_value = move |tokens: &mut Tokens| {
            let first = tokens.find(|token| !matches!(token.kind, Kind::Comma | Kind::Colon))?;
            (first.kind != Kind::Close).then(|| Self {
                start: first.start,
                end: tokens.finish_value(first),
                ..self
            })
        };
        let children = std::iter::from_fn(move || {
            let first = next_value(&mut tokens)?;
            match tokens.peek() {
                Some(token) if token.kind == Kind::Colon => {
                    Some((Some(first), next_value(&mut tokens)?))
                }
                _ => Some((None, first)),
            }
        });
        children.fuse()
    }
}
