//! Telling what kind of file something is, and the one rule for replacing a file with an output.

use std::io::Read;
use std::path::Path;

use super::{Info, file_name, info_if_exists, open, read};
use crate::text::{Node, Source};
use crate::{Error, Result};

/// What a binary replay starts with. Like PNG's, it is corrupted by any transfer as text.
pub(crate) const REPLAY_MAGIC: [u8; 8] = *b"\x89RPL\r\n\x1a\n";
/// What a web page has near its start, if the engine made it.
pub(crate) const PAGE_MARK: &str = r#"<meta name="generator" content="Reprise">"#;
/// Enough of a file's start to tell every kind but those that are RON or JSON.
const HEAD_BYTES: u64 = 1024;

/// A kind of file that the program reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Kind {
    Replay,
    Level,
    Pack,
    Bindings,
    Profile,
    JUnit,
    Png,
    Gif,
    Mp4,
    Page,
    Splits,
}

impl Kind {
    /// The kind's name in a sentence.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Replay => "a replay",
            Self::Level => "a level",
            Self::Pack => "a pack",
            Self::Bindings => "a bindings file",
            Self::Profile => "a profile",
            Self::JUnit => "a JUnit report",
            Self::Png => "a PNG",
            Self::Gif => "a GIF",
            Self::Mp4 => "an MP4",
            Self::Page => "a page of the game",
            Self::Splits => "a LiveSplit file",
        }
    }

    /// Allows an output of this kind to go to `path`, unless that would replace another kind.
    ///
    /// Every command calls this before it does any work.
    pub fn check_output(self, path: &Path) -> Result<()> {
        let info =
            info_if_exists(path).map_err(|error| Error::io("write the file", path, &error))?;
        if !info.is_some_and(Info::has_content) {
            return Ok(());
        }
        let message = match Self::of_file(path)? {
            Some(kind) if kind == self => return Ok(()),
            Some(kind) => format!(
                "this is {}, and {} would replace it",
                kind.name(),
                self.name()
            ),
            None => format!("this is not {}, and one would replace it", self.name()),
        };
        Err(Error::new(message)
            .help("give the output another name, or move this file away")
            .in_file(path.display())
            .unusable())
    }

    /// Goes by the content, or else by an extension that only one kind has.
    pub fn of_file(path: &Path) -> Result<Option<Self>> {
        let mut head = Vec::new();
        open(path)?
            .take(HEAD_BYTES)
            .read_to_end(&mut head)
            .map_err(|error| Error::io("read the file", path, &error))?;
        if let Some(kind) = Self::of_head(&head) {
            return Ok(Some(kind));
        }
        let text = Source::decode("", read(path)?).ok();
        let by_text = text.and_then(|text| Self::of_text(&text));
        Ok(by_text.or_else(|| Self::of_name(path)))
    }

    fn of_head(head: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(head);
        let compact: String = text.split_whitespace().collect();
        // A profile is a list of events, each with a phase. A crash can leave only its bracket.
        let has_events = compact.starts_with("[{") && text.contains("\"ph\"");
        let is_profile = has_events || compact == "[]" || compact == "[";
        if head.starts_with(&REPLAY_MAGIC) {
            Some(Self::Replay)
        } else if head.starts_with(b"\x89PNG") {
            Some(Self::Png)
        } else if head.starts_with(b"GIF8") {
            Some(Self::Gif)
        } else if head.get(4..8) == Some(b"ftyp") {
            Some(Self::Mp4)
        } else if text.contains(PAGE_MARK) {
            Some(Self::Page)
        } else if is_profile {
            Some(Self::Profile)
        } else if compact.contains("<Runversion=") {
            Some(Self::Splits)
        } else if text.contains("<testsuite") {
            Some(Self::JUnit)
        } else {
            None
        }
    }

    /// Tells RON or JSON by its fields, even if it has a syntax error.
    pub(crate) fn of_text(source: &Source) -> Option<Self> {
        if let Ok(root) = source.root() {
            return Self::of_fields(root);
        }
        let has_list = |field: &str| {
            let mut mentions = source.text().split(field).skip(1);
            mentions.any(starts_with_list_value)
        };
        if has_list("inputs") || (has_list("players") && source.text().contains("level:")) {
            Some(Self::Replay)
        } else if has_list("map") {
            Some(Self::Level)
        } else if has_list("levels") {
            Some(Self::Pack)
        } else {
            None
        }
    }

    pub(crate) fn of_fields(root: Node) -> Option<Self> {
        let has_field = |name: &str| root.field(name).is_some();
        let sections = ["play", "menu", "global", "options"];
        if has_field("inputs")
            || (has_field("level") && root.field("players").is_some_and(Node::is_list))
        {
            Some(Self::Replay)
        } else if has_field("map") {
            Some(Self::Level)
        } else if root.field("levels").is_some_and(Node::is_list) {
            Some(Self::Pack)
        } else if sections.into_iter().any(has_field) {
            Some(Self::Bindings)
        } else {
            None
        }
    }

    fn of_name(path: &Path) -> Option<Self> {
        let name = file_name(path).to_lowercase();
        let endings = [
            (".replay", Self::Replay),
            (".replay.ron", Self::Replay),
            (".pack.ron", Self::Pack),
            (".lss", Self::Splits),
            (".png", Self::Png),
            (".gif", Self::Gif),
            (".mp4", Self::Mp4),
        ];
        let (_, kind) = endings.iter().find(|(ending, _)| name.ends_with(ending))?;
        Some(*kind)
    }
}

/// Whether the text that follows a field's name is `: [`, as in RON, or `": [`, as in JSON.
fn starts_with_list_value(after_name: &str) -> bool {
    let after_name = after_name.trim_start_matches('"').trim_start();
    let value = after_name.strip_prefix(':');
    value.is_some_and(|value| value.trim_start().starts_with('['))
}
