//! Writing RON.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use crate::{Error, Result};

/// A RON string literal.
#[doc(hidden)]
pub fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// RON for people to read: one line an item down to `depth`, and compact below it.
#[doc(hidden)]
pub fn to_ron(value: &impl Serialize, depth: usize) -> Result<String> {
    let style = PrettyConfig::new().depth_limit(depth).new_line("\n");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options
        .to_string_pretty(value, style)
        .map_err(|error| Error::new(error).unusable())
}
