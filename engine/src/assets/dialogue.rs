//! What characters and signs say.

use std::collections::BTreeMap;

use crate::Result;
use crate::text::{Entry, Source};
use crate::value::Name;

/// One thing said. A sign has no speaker.
#[doc(hidden)]
pub struct Line {
    pub speaker: String,
    pub text: String,
}

/// Reads `{ "key": [("Speaker", "Text"), "Text with no speaker"] }`, and files each entry under `PREFIX.key`.
pub(super) fn read(
    prefix: Name,
    source: &Source,
    lines: &mut BTreeMap<Name, Vec<Line>>,
) -> Result<()> {
    for Entry { key, value } in source.root()?.entries()? {
        let name = format!("{prefix}.{}", key.text()?)
            .parse()
            .map_err(|error| key.locate(error))?;
        let said = value.items().map(|line| {
            let (speaker, text) = if line.is_list() {
                line.parse()?
            } else {
                (String::new(), line.parse()?)
            };
            Ok(Line { speaker, text })
        });
        if lines.insert(name, said.collect::<Result<_>>()?).is_some() {
            return Err(key.repeated());
        }
    }
    Ok(())
}
