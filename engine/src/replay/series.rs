//! The later levels of a whole-game run, as a replay's header holds them.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use super::{LevelRef, is_bundled};
use crate::Result;
use crate::files::Data;
use crate::sim::{Series, Simulation};
use crate::text::{Node, quoted, to_ron};

/// As many as a pack can have.
const MAX_LEVELS: usize = 1000;

impl<S: Simulation> Series<S> {
    pub(super) fn read(node: Node) -> Result<Self> {
        let [Some(name), Some(items)] = node.fields(["name", "later"])? else {
            return Err(node.error("a series needs a `name`, and its `later` levels"));
        };
        if let Some(excess) = items.items().nth(MAX_LEVELS - 1) {
            let message = format!("a run has more levels than the limit of {MAX_LEVELS}");
            return Err(excess.error(message).unusable());
        }
        let mut later = Vec::new();
        for item in items.items() {
            let [Some(name), Some(level)] = item.fields(["level", "pinned"])? else {
                return Err(item.error("a later level needs `level` and `pinned`"));
            };
            later.push((name.parse()?, Arc::new(S::read_level(level, None)?)));
        }
        Ok(Self {
            name: name.parse()?,
            later,
        })
    }

    pub(super) fn to_text(&self) -> Result<String> {
        let mut text = format!("(name: {}, later: [\n", quoted(&self.name));
        for (name, level) in &self.later {
            let level = to_ron(level, 2)?;
            let _ = writeln!(text, "(level: {}, pinned: {level}),", quoted(name));
        }
        Ok(text + "])")
    }

    /// A copy with today's version of each bundled level. Any other stays as it was played.
    pub(super) fn with_current_levels(&self, data: &Data) -> Result<Self> {
        let mut later = self.later.clone();
        for (name, level) in &mut later {
            if is_bundled(name, data) {
                *level = Arc::new(LevelRef::Bundled(name.clone()).load::<S>(data)?);
            }
        }
        Ok(Self {
            name: self.name.clone(),
            later,
        })
    }

    /// A copy for the replay at `path`, of a series whose paths start at `folder`.
    pub(crate) fn named_for(&self, path: &Path, folder: &Path) -> Arc<Self> {
        self.renamed(|name| LevelRef::named(name, folder).name_in(path))
    }

    /// Loads the later levels' art. Their paths start at `folder`.
    pub(crate) fn load_art(&self, folder: &Path, data: &Data) {
        for (name, level) in &self.later {
            LevelRef::named(name, folder).load_art::<S>(level, data);
        }
    }
}
