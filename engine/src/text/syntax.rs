//! Judges a file's syntax. The parsers decide; when they refuse, this looks for the slip that a person made.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::Source;
use super::token::{Kind, Token, Tokens};
use crate::{Error, Result};

/// Reading recurses once a level, so the depth needs a bound.
const MAX_NESTING: usize = 32;
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

type Slip = (Range<usize>, Error);

pub(super) fn check(source: &Source) -> Result<()> {
    let text = source.text();
    let locate = |(span, error): Slip| source.locate(span, error);
    if let Some(slip) = too_deep(text) {
        return Err(locate(slip));
    }
    let Err(refusal) = ron::from_str::<IgnoredAny>(text) else {
        return Ok(());
    };
    // JSON is RON too, but for some escapes in strings.
    if source.is_blank() || serde_json::from_str::<IgnoredAny>(text).is_ok() {
        return Ok(());
    }
    let slip = stray_character(text)
        .or_else(|| unmatched_bracket(text))
        .or_else(|| missing_separator(text));
    Err(locate(
        slip.unwrap_or_else(|| parser_message(text, &refusal)),
    ))
}

fn too_deep(text: &str) -> Option<Slip> {
    let (mut tokens, mut depth) = (Tokens::new(text, 0), 0_usize);
    let token = std::iter::from_fn(|| tokens.next_bracket()).find(|bracket| {
        depth = if bracket.kind == Kind::Open {
            depth + 1
        } else {
            depth.saturating_sub(1)
        };
        depth > MAX_NESTING
    })?;
    Some((
        token.span(),
        Error::new(format_args!(
            "brackets nest deeper than the limit of {MAX_NESTING}"
        ))
        .unusable(),
    ))
}

fn stray_character(text: &str) -> Option<Slip> {
    Tokens::new(text, 0).find_map(|token| match token.kind {
        Kind::Quoted => bad_string(&text[token.span()], token.start),
        Kind::Other => Some((token.span(), stray(text[token.span()].chars().next()?))),
        _ => None,
    })
}

fn stray(letter: char) -> Error {
    match letter {
        _ if CURLY_QUOTES.contains(&letter) => {
            Error::new("this is a curly quote").help("use a straight one: \"")
        }
        '=' => Error::new("unexpected `=`").help("a name and its value have `:` between them"),
        ';' => Error::new("unexpected `;`").help("items have `,` between them"),
        '#' => Error::new("unexpected `#`").help("a comment starts with `//`"),
        '!'..='~' => {
            Error::new(format_args!("unexpected `{letter}`")).help("text goes in double quotes")
        }
        _ => Error::new(format_args!(
            "unexpected character U+{:04X}",
            u32::from(letter)
        ))
        .help("it may be invisible, or look like another: delete it and type the place again"),
    }
}

fn bad_string(literal: &str, start: usize) -> Option<Slip> {
    let line = literal.lines().next()?;
    if literal.starts_with('r') {
        return None;
    }
    if line.len() < literal.len() || line.len() < 2 || !line.ends_with(&line[..1]) {
        return Some(
            match line
                .char_indices()
                .find(|(_, letter)| CURLY_QUOTES.contains(letter))
            {
                Some((at, curly)) => (start + at..start + at + curly.len_utf8(), stray(curly)),
                None => (
                    start..start + line.len(),
                    Error::new("this quote is not closed").help("add the closing quote"),
                ),
            },
        );
    }
    if literal.starts_with('\'') && ron::from_str::<char>(literal).is_err() {
        return Some((
            start..start + line.len(),
            Error::new("text in single quotes").help("use double quotes: \""),
        ));
    }
    None
}

fn unmatched_bracket(text: &str) -> Option<Slip> {
    let closer = |open: Token| match &text[open.span()] {
        "(" => ")",
        "[" => "]",
        _ => "}",
    };
    let unclosed = |open: Token| {
        let error = Error::new(format_args!(
            "this `{}` is never closed",
            &text[open.span()]
        ));
        (
            open.span(),
            error.help(format_args!("add `{}` after its last item", closer(open))),
        )
    };
    let mut open = Vec::new();
    for token in Tokens::new(text, 0) {
        let found = &text[token.span()];
        match (token.kind, open.last().copied()) {
            (Kind::Open, _) => open.push(token),
            (Kind::Close, Some(last)) if closer(last) == found => open.truncate(open.len() - 1),
            (Kind::Close, Some(last)) if open.iter().any(|&outer| closer(outer) == found) => {
                return Some(unclosed(last));
            }
            (Kind::Close, _) => {
                let error = Error::new(format_args!("this `{found}` closes nothing"));
                return Some((
                    token.span(),
                    error.help("remove it, or add the opening bracket"),
                ));
            }
            _ => {}
        }
    }
    open.pop().map(unclosed)
}

fn missing_separator(text: &str) -> Option<Slip> {
    let (mut depth, mut before_previous) = (0_usize, Kind::Open);
    for (previous, token) in Tokens::new(text, 0).zip(Tokens::new(text, 0).skip(1)) {
        depth = depth + usize::from(previous.kind == Kind::Open)
            - usize::from(previous.kind == Kind::Close);
        let is_arguments = previous.kind == Kind::Word && &text[token.span()] == "(";
        let gap = previous.end..previous.end;
        match (previous.kind, token.kind) {
            _ if is_arguments => {}
            (Kind::Word | Kind::Quoted, Kind::Colon) if depth == 0 => {
                return Some((
                    previous.span(),
                    Error::new("expected `(`").help("put the whole file in `(` and `)`"),
                ));
            }
            _ if depth == 0 => {
                return Some((token.span(), Error::new("there is more text after the end")));
            }
            (Kind::Word, Kind::Open) if before_previous != Kind::Colon => {
                return Some((gap, Error::new("a colon is missing").help("add `:` here")));
            }
            (Kind::Word | Kind::Quoted | Kind::Close, Kind::Word | Kind::Quoted | Kind::Open) => {
                return Some((gap, Error::new("a comma is missing").help("add `,` here")));
            }
            (Kind::Comma | Kind::Open, Kind::Comma) => {
                return Some((
                    token.span(),
                    Error::new("there is a comma too many").help("remove it"),
                ));
            }
            (Kind::Colon, Kind::Comma | Kind::Close) => {
                return Some((gap, Error::new("a value is missing")));
            }
            _ => {}
        }
        before_previous = previous.kind;
    }
    None
}

fn parser_message(text: &str, refusal: &ron::error::SpannedError) -> Slip {
    let position = refusal.span.end;
    let line_start: usize = text
        .split_inclusive('\n')
        .take(position.line.saturating_sub(1))
        .map(str::len)
        .sum();
    let column = text[line_start..]
        .char_indices()
        .nth(position.col.saturating_sub(1));
    let at = column.map_or(text.len(), |(offset, _)| line_start + offset);
    let error = match refusal.code {
        ron::Error::InvalidEscape(_) => {
            Error::new("unknown escape in text").help("write a backslash as `\\\\`")
        }
        _ => Error::new(refusal.code.to_string().to_lowercase()),
    };
    (at..at, error)
}
