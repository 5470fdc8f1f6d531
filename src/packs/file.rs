//! A pack's file: reading it, and changing it so that its comments stay.

use std::ops::Range;
use std::path::{Path, PathBuf};

use reprise_engine::files::{AtomicFile, Data, file_name, is_file, read_text};
use reprise_engine::replay::LevelRef;
use reprise_engine::text::{Node, Source, quoted};
use reprise_engine::{Error, Result};

use super::Medals;
use crate::authoring::comments::{Comments, read_list, write_list};

const FORMAT: u32 = 1;
pub(crate) const PACK_SUFFIX: &str = ".pack.ron";
pub(super) const MAX_LEVELS: usize = 1000;

pub(crate) struct PackFile {
    path: PathBuf,
    source: Source,
    pub name: String,
    pub author: String,
    pub entries: Vec<Entry>,
}

/// An item of the list `levels`.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Entry {
    /// A path from the pack's folder, or a bundled level's id.
    pub level: String,
    pub medals: Option<Medals>,
    comments: Comments,
    span: Range<usize>,
}

impl PackFile {
    pub fn open(path: &Path, data: &Data) -> Result<Self> {
        Self::read(path, data.read_external_text(path)?)
    }

    /// A pack with no levels, which is not on the disk yet.
    pub fn blank(path: &Path) -> Self {
        let source = Source::new("", "(\n    name: \"\",\n    levels: [],\n)\n");
        Self::read(path, source).expect("it is a pack")
    }

    fn read(path: &Path, source: Source) -> Result<Self> {
        let root = source.root()?;
        root.check_format(FORMAT)?;
        let [_, name, author, levels] =
            root.optional_fields(["format", "name", "author", "levels"])?;
        let levels = levels.ok_or_else(|| root.error("the field `levels` is missing"))?;
        if let Some(excess) = levels.items().nth(MAX_LEVELS) {
            return Err(excess.locate(too_many_levels()));
        }
        let mut entries = Vec::new();
        for (node, comments) in read_list(Some(levels)).items {
            entries.push(Entry {
                comments,
                ..Entry::read(node)?
            });
        }
        let text_of = |field: Option<Node>| field.map_or(Ok(String::new()), Node::parse);
        let mut name = text_of(name)?;
        if name.trim().is_empty() {
            name = title_of(path);
        }
        Ok(Self {
            path: path.to_owned(),
            name,
            author: text_of(author)?,
            entries,
            source,
        })
    }

    /// Reads the file, changes it and saves it, with no other program's save in between.
    pub fn change(path: &Path, change: impl FnOnce(&mut Self)) -> Result<()> {
        let file = AtomicFile::new(path)?;
        let mut pack = Self::read(path, read_text(path)?)?;
        change(&mut pack);
        file.replace_with(&pack.to_bytes()?)
    }

    /// The original text, with the fields that have changed.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        if self.entries.len() > MAX_LEVELS {
            return Err(too_many_levels());
        }
        let root = self.source.root()?;
        let mut fields = Vec::new();
        for (field, value) in [("name", &self.name), ("author", &self.author)] {
            let old = root.optional_field(field).map(Node::text).transpose()?;
            if old.unwrap_or_default() != *value {
                fields.push((field, quoted(value)));
            }
        }
        if self.entries != Self::read(&self.path, self.source.clone())?.entries {
            let items = self
                .entries
                .iter()
                .map(|entry| (entry.to_ron(), &entry.comments));
            let trailing = read_list(root.optional_field("levels")).trailing;
            fields.push(("levels", write_list(items, &trailing)));
        }
        Ok(self.source.clone().with_fields(&fields)?.edited(Vec::new()))
    }

    /// Where an entry's file is, or would be.
    pub fn path_of(&self, entry: &Entry) -> PathBuf {
        // A pack that was typed on Windows has to work elsewhere too.
        self.path.with_file_name(entry.level.replace('\\', "/"))
    }

    /// Finds an entry's level. It is never a pipe or a device, whoever wrote the pack.
    pub fn find(&self, entry: &Entry, data: &Data) -> Result<LevelRef> {
        if let Ok(bundled @ LevelRef::Bundled(_)) =
            LevelRef::find(&entry.level, Path::new(""), data)
        {
            return Ok(bundled);
        }
        let path = self.path_of(entry);
        data.watch(&path);
        if is_file(&path) {
            return Ok(LevelRef::File(path));
        }
        let error = Error::new(format_args!("there is no level file `{}`", entry.level))
            .help("a level's path starts at the pack's folder");
        Err(self.source.locate(entry.span.clone(), error))
    }
}

impl Entry {
    pub fn new(level: String, medals: Option<Medals>) -> Self {
        Self {
            level,
            medals,
            ..Self::default()
        }
    }

    fn read(node: Node) -> Result<Self> {
        let (level, medals) = match node.text() {
            Ok(_) => (node, None),
            Err(_) => match node.optional_fields(["level", "medals"])? {
                [Some(level), medals] => (level, medals),
                [None, _] => return Err(node.error("the field `level` is missing")),
            },
        };
        Ok(Self {
            span: level.span(),
            ..Self::new(level.parse()?, medals.map(Medals::read).transpose()?)
        })
    }

    fn to_ron(&self) -> String {
        let level = quoted(&self.level);
        match self.medals {
            Some(Medals([gold, silver, bronze])) => {
                format!("(level: {level}, medals: ({gold}, {silver}, {bronze}))")
            }
            None => level,
        }
    }
}

pub(super) fn too_many_levels() -> Error {
    Error::new(format_args!(
        "a pack has more levels than the limit of {MAX_LEVELS}"
    ))
    .unusable()
}

/// The name of a level's or a pack's file, without its extensions.
pub(crate) fn title_of(path: &Path) -> String {
    match file_name(path).strip_suffix(PACK_SUFFIX) {
        Some(title) => title.to_owned(),
        None => path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
    }
}
