//! Splits RON or JSON into tokens, to find where things stand.
//!
//! It never fails: `syntax` judges the text.

use std::ops::Range;

/// Which bytes are brackets, or may start a string or a comment.
const STOPS: [bool; 256] = {
    let mut table = [false; 256];
    let mut stops = b"()[]{}\"'/#".as_slice();
    while let [stop, rest @ ..] = stops {
        table[*stop as usize] = true;
        stops = rest;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Open,
    Close,
    Comma,
    Colon,
    /// A string or character literal.
    Quoted,
    /// A name or a number.
    Word,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn span(self) -> Range<usize> {
        self.start..self.end
    }
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// Passes over a colon or a comma, if that is the next token.
    #[inline]
    pub fn skip_separator(&mut self, separator: u8) -> bool {
        let is_next = self.skip_blanks().as_bytes().first() == Some(&separator);
        self.at += usize::from(is_next);
        is_next
    }

    /// Passes over the value that begins with `first`, and returns where it ends.
    pub fn finish_value(&mut self, first: Token) -> usize {
        let has_arguments = first.kind == Kind::Word && self.skip_blanks().starts_with('(');
        if first.kind != Kind::Open && !has_arguments {
            return first.end;
        }
        let mut depth = usize::from(!has_arguments);
        while let Some(bracket) = self.next_bracket() {
            match bracket.kind {
                Kind::Open => depth += 1,
                _ => depth -= 1,
            }
            if depth == 0 {
                break;
            }
        }
        self.at
    }

    /// Skips to the next bracket that is outside strings and comments.
    ///
    /// This is much faster than splitting everything on the way into tokens.
    #[inline]
    pub fn next_bracket(&mut self) -> Option<Token> {
        let bytes = self.text.as_bytes();
        let is_stop = |&byte: &u8| STOPS[usize::from(byte)];
        while let Some(skipped) = bytes[self.at..].iter().position(is_stop) {
            let at = self.at + skipped;
            let kind = match bytes[at] {
                b'(' | b'[' | b'{' => Kind::Open,
                b')' | b']' | b'}' => Kind::Close,
                // A string or a comment starts here, and `next` knows how to pass over it.
                _ => {
                    let starts_raw_string = self.text[self.at..at].ends_with('r');
                    self.at = at - usize::from(starts_raw_string);
                    match self.next() {
                        Some(token) if matches!(token.kind, Kind::Open | Kind::Close) => {
                            return Some(token);
                        }
                        _ => continue,
                    }
                }
            };
            self.at = at + 1;
            return Some(Token {
                kind,
                start: at,
                end: self.at,
            });
        }
        self.at = self.text.len();
        None
    }

    /// Passes over white space, comments and `#![attributes]`, and returns the rest.
    #[inline]
    fn skip_blanks(&mut self) -> &'a str {
        loop {
            let rest = &self.text[self.at..];
            self.at += match rest.as_bytes() {
                [b' ' | b'\t'..=b'\r', ..] => rest
                    .bytes()
                    .take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r'))
                    .count(),
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => block_comment_length(rest.as_bytes()),
                [b'#', b'!', b'[', ..] => rest.find(']').map_or(rest.len(), |end| end + 1),
                _ => return rest,
            };
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = self.skip_blanks();
        let (kind, length) = match rest.chars().next()? {
            '(' | '[' | '{' => (Kind::Open, 1),
            ')' | ']' | '}' => (Kind::Close, 1),
            ',' => (Kind::Comma, 1),
            ':' => (Kind::Colon, 1),
            '"' | '\'' => (Kind::Quoted, quoted_length(rest.as_bytes())),
            'r' if rest[1..].trim_start_matches('#').starts_with('"') => {
                (Kind::Quoted, raw_string_length(rest))
            }
            letter if in_word(letter) => (Kind::Word, word_length(rest)),
            letter => (Kind::Other, letter.len_utf8()),
        };
        self.at += length;
        Some(Token {
            kind,
            start: self.at - length,
            end: self.at,
        })
    }
}

fn in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '+' | '-' | '.')
}

fn word_length(text: &str) -> usize {
    // Most words are all lower-case ASCII, which needs no decoding.
    let usual = text
        .bytes()
        .take_while(|byte| byte.is_ascii_lowercase() || *byte == b'_')
        .count();
    text[usual..]
        .find(|letter| !in_word(letter))
        .map_or(text.len(), |length| usual + length)
}

/// The length of the literal that starts with the quote `bytes[0]`.
fn quoted_length(bytes: &[u8]) -> usize {
    let quote = bytes[0];
    let mut at = 1;
    while let Some(rest) = bytes.get(at..)
        && let Some(found) = memchr::memchr2(quote, b'\\', rest)
    {
        if rest[found] == quote {
            return at + found + 1;
        }
        // A backslash escapes the byte after it.
        at += found + 2;
    }
    bytes.len()
}

/// The length of a literal such as `r#"…"#`.
fn raw_string_length(text: &str) -> usize {
    let body = text.find('"').map_or(text.len(), |quote| quote + 1);
    let closer = format!("\"{}", &text[1..body - 1]);
    text[body..]
        .find(&closer)
        .map_or(text.len(), |length| body + length + closer.len())
}

/// The length of a `/* … */` comment. These nest.
fn block_comment_length(bytes: &[u8]) -> usize {
    let mut at = 0;
    let mut depth = 0;
    while at < bytes.len() {
        match &bytes[at..] {
            [b'/', b'*', ..] => {
                depth += 1;
                at += 2;
            }
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    bytes.len()
}
