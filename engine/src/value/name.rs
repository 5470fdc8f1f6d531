//! Short names that are stored inline.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;

/// A short name that is `Copy`, so that a component can name a prefab or an animation.
///
/// It has up to 24 ASCII letters, digits, `_`, `-` and `.`. It is also a component of every world,
/// where it labels an entity in reports.
///
/// ```
/// use reprise_engine::value::Name;
///
/// const WALKER: Name = Name::new("walker");
/// assert_eq!("walker".parse(), Ok(WALKER));
/// assert!("two words".parse::<Name>().is_err());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name([u8; Name::MAX_LEN]);

impl Name {
    pub(crate) const MAX_LEN: usize = 24;

    /// A name for use in code. Use [`str::parse`] on a user's text.
    ///
    /// # Panics
    /// If `text` is no valid name. In a constant, that is a compile error.
    pub const fn new(text: &str) -> Self {
        Self::from_bytes(text.as_bytes())
            .expect("a name has up to 24 letters, digits, `_`, `-` and `.`")
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.bytes()).expect("a name is ASCII")
    }

    /// The name without the zeros that pad it.
    fn bytes(&self) -> &[u8] {
        let padding_start = self.0.iter().position(|&byte| byte == 0);
        &self.0[..padding_start.unwrap_or(Self::MAX_LEN)]
    }

    /// Gives `None` if the text is too long or has a character that is not allowed.
    const fn from_bytes(text: &[u8]) -> Option<Self> {
        let mut name = [0; Self::MAX_LEN];
        let mut index = 0;
        while index < text.len() {
            let byte = text[index];
            let is_allowed = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
            if index == Self::MAX_LEN || !is_allowed {
                return None;
            }
            name[index] = byte;
            index += 1;
        }
        Some(Self(name))
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes()).ok_or_else(|| {
            Error::new(format_args!(
                "`{text}` is no name: a name has up to 24 letters, digits, `_`, `-` and `.`"
            ))
        })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(self.as_str())
        } else {
            // At a fixed width, hashing a name is one copy.
            let (words, _) = self.0.as_chunks();
            [words[0], words[1], words[2]]
                .map(u64::from_le_bytes)
                .serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = if deserializer.is_human_readable() {
            String::deserialize(deserializer)?
        } else {
            let words = <[u64; 3]>::deserialize(deserializer)?.map(u64::to_le_bytes);
            String::from_utf8_lossy(words.as_flattened())
                .trim_end_matches('\0')
                .to_owned()
        };
        text.parse()
            .map_err(|error: Error| de::Error::custom(error.message()))
    }
}
