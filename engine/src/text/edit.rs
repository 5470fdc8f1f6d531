//! Changes to a user's file that leave the rest of it, comments and spacing included, as it was.

use std::ops::Range;

use super::token::{Kind, Token, Tokens};
use super::{Entry, Node};

const INDENT: &str = "    ";

/// New text for one span of a source. [`Source::edited`](super::Source::edited) applies it.
#[doc(hidden)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self {
            span: at..at,
            text: text.into(),
        }
    }

    fn delete(span: Range<usize>) -> Self {
        Self {
            span,
            text: String::new(),
        }
    }
}

impl Node<'_> {
    /// Puts `text` in this value's place. Its later lines get the indentation of this one.
    pub(crate) fn replace(self, text: &str) -> Edit {
        Edit {
            span: self.span(),
            text: text.replace('\n', &format!("\n{}", self.indent_at(self.start))),
        }
    }

    /// Adds `name: value` to this struct or map, with the name in quotes if the others have them.
    pub(crate) fn append_entry(self, name: &str, value: &str) -> Vec<Edit> {
        let quote = if self
            .children()
            .any(|(key, _)| key.is_some_and(Node::is_quoted))
        {
            "\""
        } else {
            ""
        };
        self.append(&format!("{quote}{name}{quote}: {value}"))
    }

    /// Sets a field, adding it if it is missing.
    #[doc(hidden)]
    pub fn set_field(self, name: &str, value: &str) -> Vec<Edit> {
        self.field(name).map_or_else(
            || self.append_entry(name, value),
            |old| vec![old.replace(value)],
        )
    }

    /// Adds a last item between these brackets, laid out as the others are.
    pub(crate) fn append(self, item: &str) -> Vec<Edit> {
        let text = self.source.text();
        let closer = self.end - 1;
        let last = self.children().last();
        let comma = last.and_then(|(_, value)| value.comma_after());
        let closer_line = line_start(text, closer);
        if closer_line > self.start && text[closer_line..closer].trim().is_empty() {
            let indent = match last.map(|(key, value)| key.unwrap_or(value).start) {
                Some(start) if line_start(text, start) > self.start => {
                    self.indent_at(start).to_owned()
                }
                _ => format!("{}{INDENT}", self.indent_at(closer)),
            };
            let line = format!("{indent}{},\n", item.replace('\n', &format!("\n{indent}")));
            let missing_comma = last
                .filter(|_| comma.is_none())
                .map(|(_, value)| Edit::insert(value.end, ","));
            return missing_comma
                .into_iter()
                .chain([Edit::insert(closer_line, line)])
                .collect();
        }
        vec![match (last, comma) {
            (Some(_), Some(comma)) => Edit::insert(comma.end, format!(" {item},")),
            (Some((_, value)), None) => Edit::insert(value.end, format!(", {item}")),
            (None, _) => Edit::insert(closer, item),
        }]
    }

    /// Takes this item out of its list.
    pub(crate) fn remove(self) -> Vec<Edit> {
        self.remove_from(self.start)
    }

    /// Deletes from `start` to the end of this value, with one comma, and the line if nothing else is on it.
    fn remove_from(self, start: usize) -> Vec<Edit> {
        let text = self.source.text();
        let mut span = start..self.end;
        match self.comma_after() {
            Some(comma) if text[self.end..comma.start].trim().is_empty() => span.end = comma.end,
            Some(comma) => return vec![Edit::delete(span), Edit::delete(comma)],
            None => {
                let before = text[..start].trim_end_matches([' ', '\t']);
                return vec![Edit::delete(
                    before.strip_suffix(',').map_or(start, str::len)..self.end,
                )];
            }
        }
        span.end = text.len() - text[span.end..].trim_start_matches([' ', '\t']).len();
        let line_end = ["\n", "\r\n"]
            .into_iter()
            .find(|line_end| text[span.end..].starts_with(line_end));
        if let Some(line_end) =
            line_end.filter(|_| text[line_start(text, start)..start].trim().is_empty())
        {
            span = line_start(text, start)..span.end + line_end.len();
        }
        vec![Edit::delete(span)]
    }

    /// The comma that follows this value, perhaps after comments.
    #[doc(hidden)]
    pub fn comma_after(self) -> Option<Range<usize>> {
        Tokens::new(self.source.text(), self.end)
            .next()
            .filter(|token| token.kind == Kind::Comma)
            .map(Token::span)
    }

    fn indent_at(&self, at: usize) -> &str {
        let line = &self.source.text()[line_start(self.source.text(), at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}

impl Entry<'_> {
    /// Takes this entry out of its struct or map.
    #[doc(hidden)]
    pub fn remove(self) -> Vec<Edit> {
        self.value.remove_from(self.key.start)
    }
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}
