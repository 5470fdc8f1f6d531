//! Changes to a user's file that leave the rest of it, comments and spacing included, as it was.

use std::ops::Range;

use super::children::Child;
use super::token::{Kind, Token, Tokens};
use super::{Entry, Node};

const INDENT: &str = "    ";
const SPACES: [char; 2] = [' ', '\t'];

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
    /// Puts `text` in this value's place. Later lines of `text` get the value's indentation.
    pub(crate) fn replace(self, text: &str) -> Edit {
        Edit {
            span: self.span(),
            text: indented(text, self.indent_at(self.start)),
        }
    }

    /// Adds `name: value` to this struct or map, with the name in quotes if the others have them.
    pub(crate) fn append_entry(self, name: &str, value: &str) -> Vec<Edit> {
        let has_quoted_key = |child: Child| child.key.is_some_and(Node::is_quoted);
        if self.children().any(has_quoted_key) {
            self.append(&format!("\"{name}\": {value}"))
        } else {
            self.append(&format!("{name}: {value}"))
        }
    }

    /// Sets a field, adding it if it is missing.
    #[doc(hidden)]
    pub fn set_field(self, name: &str, value: &str) -> Vec<Edit> {
        match self.field(name) {
            Some(old) => vec![old.replace(value)],
            None => self.append_entry(name, value),
        }
    }

    /// Adds a last item between these brackets, laid out as the others are.
    pub(crate) fn append(self, item: &str) -> Vec<Edit> {
        let text = self.source.text();
        let closer = self.end - 1;
        let closer_line = line_start(text, closer);
        if closer_line > self.start && text[closer_line..closer].trim().is_empty() {
            return self.append_line(item, closer_line);
        }
        let Some(last) = self.children().last() else {
            return vec![Edit::insert(closer, item)];
        };
        match last.value.comma_after() {
            Some(comma) => vec![Edit::insert(comma.end, format!(" {item},"))],
            None => vec![Edit::insert(last.value.end, format!(", {item}"))],
        }
    }

    /// Adds an item on a line of its own, above the line that holds only the closing bracket.
    fn append_line(self, item: &str, closer_line: usize) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut indent = format!("{}{INDENT}", self.indent_at(closer_line));
        if let Some(last) = self.children().last() {
            let is_below_opener = line_start(self.source.text(), last.start()) > self.start;
            if is_below_opener {
                indent = self.indent_at(last.start()).to_owned();
            }
            if last.value.comma_after().is_none() {
                edits.push(Edit::insert(last.value.end, ","));
            }
        }
        let line = format!("{indent}{},\n", indented(item, &indent));
        edits.push(Edit::insert(closer_line, line));
        edits
    }

    /// Takes this item out of its list.
    pub(crate) fn remove(self) -> Vec<Edit> {
        self.remove_from(self.start)
    }

    /// Deletes from `start` to the end of this value, with one comma. A line that this leaves
    /// empty goes too.
    fn remove_from(self, start: usize) -> Vec<Edit> {
        let text = self.source.text();
        let Some(comma) = self.comma_after() else {
            // This is the last item, so the comma before it goes instead.
            let before = text[..start].trim_end_matches(SPACES);
            let start = before.strip_suffix(',').map_or(start, str::len);
            return vec![Edit::delete(start..self.end)];
        };
        let has_comment_before_comma = !text[self.end..comma.start].trim().is_empty();
        if has_comment_before_comma {
            return vec![Edit::delete(start..self.end), Edit::delete(comma)];
        }

        let after = text[comma.end..].trim_start_matches(SPACES);
        let line = line_start(text, start);
        let next_line = after.strip_prefix('\n').or(after.strip_prefix("\r\n"));
        if let Some(next_line) = next_line
            && text[line..start].trim().is_empty()
        {
            return vec![Edit::delete(line..text.len() - next_line.len())];
        }
        vec![Edit::delete(start..text.len() - after.len())]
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
        &line[..line.len() - line.trim_start_matches(SPACES).len()]
    }
}

impl Entry<'_> {
    /// Takes this entry out of its struct or map.
    #[doc(hidden)]
    pub fn remove(self) -> Vec<Edit> {
        self.value.remove_from(self.key.start)
    }
}

/// Puts `indent` before every line but the first.
fn indented(text: &str, indent: &str) -> String {
    text.replace('\n', &format!("\n{indent}"))
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}
