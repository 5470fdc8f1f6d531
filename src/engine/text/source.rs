//! A text file's characters, whatever an editor saved them as.

use std::ops::Range;

use super::{Edit, Error, Node, Result, syntax};

/// The text of one file, and its name for messages.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    /// The file as it was saved, if that differs from `text`.
    saved: Option<(Encoding, Vec<u8>)>,
    /// Whether each line feed of `text` was saved as a carriage return.
    has_bare_returns: bool,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    /// A byte that is not valid UTF-8 is read as Windows-1252.
    Utf8,
    Utf16 {
        big_endian: bool,
    },
}

const BYTE_ORDER_MARK: char = '\u{feff}';

impl Source {
    /// Text that is already decoded.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            saved: None,
            has_bare_returns: false,
        }
    }

    /// Decodes UTF-8, UTF-16 or Latin-1, with or without a byte order mark. Refuses a binary file.
    pub fn decode(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self> {
        let name = name.into();
        let encoding = Encoding::of(&bytes);
        let source = if matches!(encoding, Encoding::Utf8) && is_clean(&bytes) {
            Self::new(
                name,
                String::from_utf8(bytes).expect("a clean file is UTF-8"),
            )
        } else {
            let mut text = String::with_capacity(bytes.len());
            encoding.each_char(&bytes, |letter, _| text.push(letter));
            let has_bare_returns = has_bare_returns(&text);
            if has_bare_returns {
                text = text.replace('\r', "\n");
            }
            Self {
                name,
                text,
                saved: Some((encoding, bytes)),
                has_bare_returns,
            }
        };
        if source.text.contains('\0') {
            return Err(Error::new("this is not a text file")
                .in_file(&source.name)
                .unusable());
        }
        Ok(source)
    }

    /// The name that messages call the file by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The decoded text, without a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Checks that the text is one RON or JSON value, and returns that value.
    pub fn root(&self) -> Result<Node<'_>> {
        syntax::check(self)?;
        Node::root(self).ok_or_else(|| Error::new("the file is empty").in_file(&self.name))
    }

    /// Whether the text has nothing but white space and comments.
    pub(crate) fn is_blank(&self) -> bool {
        Node::root(self).is_none()
    }

    /// Places an error at a span of the text.
    pub(crate) fn locate(&self, span: Range<usize>, error: Error) -> Error {
        error.at(&self.name, &self.text, span)
    }

    /// The file's bytes with some spans replaced. All others stay as they were, and new text follows the file's
    /// encoding and line ends. The spans must not overlap.
    pub(crate) fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let (encoding, bytes) = match &self.saved {
            Some((encoding, bytes)) => (*encoding, bytes.as_slice()),
            None => (Encoding::Utf8, self.text.as_bytes()),
        };
        let line_end = match self.has_bare_returns {
            true => "\r",
            false if self.text.contains("\r\n") => "\r\n",
            false => "\n",
        };
        let (mut out, mut copied) = (Vec::with_capacity(bytes.len()), 0);
        for Edit { span, text } in edits {
            out.extend(&bytes[copied..self.saved_offset(span.start)]);
            encoding.encode(&text.replace('\n', line_end), &mut out);
            copied = self.saved_offset(span.end);
        }
        out.extend(&bytes[copied..]);
        out
    }

    /// The file as it reads after some edits, for when more are to follow.
    pub(crate) fn revised(&self, edit: impl FnOnce(Node) -> Vec<Edit>) -> Result<Self> {
        Self::decode(&self.name, self.edited(edit(self.root()?)))
    }

    /// The file with some fields set. They are set one at a time, because each new one goes after the last.
    pub(crate) fn with_fields(self, fields: &[(&str, String)]) -> Result<Self> {
        fields.iter().try_fold(self, |source, (name, value)| {
            source.revised(|root| root.set_field(name, value))
        })
    }

    fn saved_offset(&self, text_offset: usize) -> usize {
        let Some((encoding, bytes)) = &self.saved else {
            return text_offset;
        };
        let (mut passed, mut found) = (0, bytes.len());
        encoding.each_char(bytes, |letter, offset| {
            if passed == text_offset {
                found = offset;
            }
            passed += letter.len_utf8();
        });
        found
    }
}

fn is_clean(bytes: &[u8]) -> bool {
    str::from_utf8(bytes)
        .is_ok_and(|text| !text.starts_with(BYTE_ORDER_MARK) && !has_bare_returns(text))
}

/// A file with no line feed at all ends its lines with carriage returns.
fn has_bare_returns(text: &str) -> bool {
    !text.contains('\n') && text.contains('\r')
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => Self::Utf16 { big_endian: false },
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => Self::Utf16 { big_endian: true },
            _ => Self::Utf8,
        }
    }

    /// Visits each character after any byte order marks, with its offset in `bytes`.
    fn each_char(self, bytes: &[u8], mut visit: impl FnMut(char, usize)) {
        let (mut offset, mut begun) = (0, false);
        let mut take = |letter: char, width: usize| {
            begun |= letter != BYTE_ORDER_MARK;
            if begun {
                visit(letter, offset);
            }
            offset += width;
        };
        match self {
            Self::Utf8 => {
                for chunk in bytes.utf8_chunks() {
                    chunk
                        .valid()
                        .chars()
                        .for_each(|letter| take(letter, letter.len_utf8()));
                    chunk
                        .invalid()
                        .iter()
                        .for_each(|&byte| take(windows_1252(byte), 1));
                }
            }
            Self::Utf16 { big_endian } => {
                let unit = if big_endian {
                    u16::from_be_bytes
                } else {
                    u16::from_le_bytes
                };
                for letter in char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)) {
                    let letter = letter.unwrap_or(char::REPLACEMENT_CHARACTER);
                    take(letter, letter.len_utf16() * 2);
                }
            }
        }
    }

    fn encode(self, text: &str, out: &mut Vec<u8>) {
        match self {
            Self::Utf8 => out.extend(text.as_bytes()),
            Self::Utf16 { big_endian: true } => {
                out.extend(text.encode_utf16().flat_map(u16::to_be_bytes))
            }
            Self::Utf16 { big_endian: false } => {
                out.extend(text.encode_utf16().flat_map(u16::to_le_bytes))
            }
        }
    }
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(0x80)
        .and_then(|index| FROM_0X80.chars().nth(index.into()))
        .unwrap_or(char::from(byte))
}
