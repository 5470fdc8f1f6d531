//! The words that let a guest in.

use std::fmt;

use crate::{Error, Result};

/// There are 256, so a random byte picks one.
const WORDS: &str = include_str!("words.txt");
const RANDOM_WORDS: usize = 4;

/// A code, in lower case and with `-` between its words, however it was typed.
#[derive(Clone, PartialEq)]
pub struct Code(String);

impl Code {
    pub fn random() -> Result<Self> {
        let mut bytes = [0; RANDOM_WORDS];
        getrandom::fill(&mut bytes).map_err(|error| {
            Error::new(format_args!("the system gives no random numbers: {error}")).unusable()
        })?;
        let words = Vec::from_iter(WORDS.split_whitespace());
        Ok(Self(bytes.map(|byte| words[usize::from(byte)]).join("-")))
    }

    pub fn new(typed: &str) -> Result<Self> {
        let typed = typed.to_lowercase();
        let words = typed.split(|letter: char| letter.is_whitespace() || "-–_,".contains(letter));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        if words.is_empty() {
            return Err(Error::new("the code is empty").unusable());
        }
        Ok(Self(words.join("-")))
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// The code as one argument of a shell's command.
    pub(crate) fn for_shell(&self) -> String {
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == '-';
        if self.0.chars().all(is_plain) {
            return self.0.clone();
        }
        format!("'{}'", self.0.replace('\'', r"'\''"))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_byte_has_a_word_of_its_own() {
        assert_eq!(WORDS.split_whitespace().count(), 256);
        assert_eq!(BTreeSet::from_iter(WORDS.split_whitespace()).len(), 256);
    }

    #[test]
    fn capitals_and_spaces_do_not_matter() {
        let code = Code::new(" Fox,  LAMP - owl\n").unwrap();
        assert_eq!(code.for_shell(), "fox-lamp-owl");
        assert_eq!(Code::new("it's $X").unwrap().for_shell(), r"'it'\''s-$x'");
        assert!(Code::new(" - ").is_err());
    }
}
