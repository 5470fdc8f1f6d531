//! From a level's text to a draft, and back. Only the fields that have changed are rewritten.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use reprise_engine::files::Data;
use reprise_engine::text::{Node, Source, quoted};
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};
use serde_json::{Map, Value, json};

use super::comments::{Comments, read_list, write_list};
use super::properties::{difference, ron_text};
use super::words::lines_as_ron;
use super::{CheckedLevel, Draft, EMPTY, ListedEntity, Overrides, Row};
use crate::rules::Level;
use crate::rules::components::Waypoints;
use crate::rules::level::{
    ArtLink, DEFAULT_THEME, Dialogues, FORMAT, PrefabLibrary, changed_prefab, is_for_echoes,
    parse_or, read_dialogues,
};
use crate::rules::tuning::Tuning;

/// The file that a draft was read from. Clones share it, and it compares by identity.
#[derive(Clone)]
pub(super) struct Origin(Arc<OriginalFile>);

pub(super) struct OriginalFile {
    source: Source,
    data: Data,
    pub library: PrefabLibrary,
    /// The game's tuning, which the level's `tuning` overrides.
    pub default_tuning: Tuning,
}

impl Deref for Origin {
    type Target = OriginalFile;

    fn deref(&self) -> &OriginalFile {
        &self.0
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Draft {
    /// Reads a level's text, and refuses whatever the game would refuse.
    pub fn read(source: Source, data: &Data) -> Result<Self> {
        let root = source.root()?;
        Level::read(root, Some(data))?;
        let library = PrefabLibrary::new(
            Some(data),
            root.optional_field("prefabs"),
            root.optional_field("legend"),
        )?;
        let file = OriginalFile {
            source,
            data: data.clone(),
            library,
            default_tuning: Tuning::load_default(data)?,
        };
        Self::from_origin(&Origin(Arc::new(file)))
    }

    /// An empty map that has no start yet. `extra_fields` is RON, with a comma after each field.
    pub fn blank(name: &str, size: Vec2, extra_fields: &str, data: &Data) -> Result<Self> {
        let name = quoted(name);
        let text = format!("(\n    name: {name},\n{extra_fields}    map: [\"P\"],\n)\n");
        let mut draft = Self::read(Source::new("", text), data).map_err(Error::unplaced)?;
        draft.remove_start();
        draft.resize(Rect::at(Vec2::ZERO, size))?;
        Ok(draft)
    }

    /// This draft, as if the game had no prefabs for echoes.
    pub fn without_echo_prefabs(&self) -> Self {
        let mut prefabs = self.origin.library.prefabs.clone();
        prefabs.retain(|_, prefab| !is_for_echoes(prefab));
        let legend = self.origin.library.legend.clone();
        let file = OriginalFile {
            source: self.origin.source.clone(),
            data: self.origin.data.clone(),
            library: PrefabLibrary { legend, prefabs },
            default_tuning: self.origin.default_tuning.clone(),
        };
        let origin = Origin(Arc::new(file));
        Self {
            origin,
            ..self.clone()
        }
    }

    /// The level as its file has it, with no edits.
    fn from_origin(origin: &Origin) -> Result<Self> {
        let root = origin.source.root()?;
        let rows = read_rows(root.optional_field("map"))?;
        let name = parse_or(root.optional_field("name"), String::new())?;
        let theme = parse_or(root.optional_field("theme"), DEFAULT_THEME)?;
        let seed = parse_or(root.optional_field("seed"), 0)?;
        let tuning = match root.optional_field("tuning") {
            Some(node) => node.parse_over(&origin.default_tuning)?,
            None => origin.default_tuning.clone(),
        };
        let art = root.optional_field("art").map(ArtLink::read);
        let mut listed = Vec::new();
        for (node, comments) in read_list(root.optional_field("entities")).items {
            listed.push(read_entity(node, comments, &origin.library)?);
        }
        Ok(Self {
            name,
            theme,
            art: art.transpose()?,
            seed,
            tuning,
            width: rows.first().map_or(0, |row| row.symbols.len() as i32),
            rows: rows.into_iter().map(Arc::new).collect(),
            listed: Arc::new(listed),
            dialogue: Arc::new(read_dialogues(root.optional_field("dialogue"))?),
            origin: origin.clone(),
        })
    }

    /// Checks the draft by writing it and reading that back, which is slow for a large level.
    ///
    /// The errors and warnings have no place, since that text is in no file.
    pub fn check(&self) -> Result<CheckedLevel> {
        self.write_and_read_back().map_err(Error::unplaced)
    }

    fn write_and_read_back(&self) -> Result<CheckedLevel> {
        let bytes = self.write()?;
        let source = Source::decode("", bytes.clone())?;
        let root = source.root()?;
        let level = Level::read(root, Some(&self.origin.data))?;
        let warnings = level
            .warnings(root)
            .into_iter()
            .map(Error::unplaced)
            .collect();
        Ok(CheckedLevel {
            bytes,
            level,
            warnings,
        })
    }

    /// The level as JSON, with the whole tuning and every prefab that it uses.
    pub fn to_json(&self) -> Result<String> {
        let mut level = json!(self.check()?.level);
        for (name, value) in self.art_fields() {
            level[name] = value;
        }
        Ok(format!("{level:#}\n"))
    }

    /// The original file with this draft's changes, in the same format: JSON or RON.
    fn write(&self) -> Result<Vec<u8>> {
        let original = Self::from_origin(&self.origin)?;
        let mut changed = self.changed_fields(&original);
        let mut source = self.origin.source.clone();
        if !changed.is_empty()
            && let Ok(Value::Object(level)) = serde_json::from_str(source.text())
        {
            return Ok(write_json(level, changed));
        }

        let root = self.origin.source.root()?;
        // An empty `[]` has no room for fields, so it is replaced whole.
        if let Some(tuning) = root.optional_field("tuning")
            && !tuning.raw().starts_with('[')
        {
            changed.retain(|(name, _)| *name != "tuning");
            source = self.edit_tuning(source, &original.tuning)?;
        }
        // A new key is quoted only if the others are, and not every name can do without.
        let first_entry = root
            .optional_field("dialogue")
            .and_then(|field| field.entries().ok()?.next());
        if first_entry.is_some_and(|entry| entry.key.raw().starts_with('"')) {
            changed.retain(|(name, _)| *name != "dialogue");
            source = self.edit_dialogue(source, &original)?;
        }
        let mut fields = Vec::new();
        for (name, value) in changed {
            let text = match name {
                "dialogue" => dialogue_as_ron(&self.kept_dialogue(&original)),
                _ => self.field_as_ron(name, &value, root.optional_field(name)),
            };
            fields.push((name, text));
        }
        Ok(source.with_fields(&fields)?.edited(Vec::new()))
    }

    /// The name and the new value of each field that differs from `original`.
    fn changed_fields(&self, original: &Self) -> Vec<(&'static str, Value)> {
        let mut changed = Vec::new();
        if self.name != original.name {
            changed.push(("name", json!(self.name)));
        }
        if self.theme != original.theme {
            changed.push(("theme", json!(self.theme)));
        }
        if self.seed != original.seed {
            changed.push(("seed", json!(self.seed)));
        }
        if self.tuning != original.tuning {
            let defaults = json!(self.origin.default_tuning);
            changed.push(("tuning", difference(&json!(self.tuning), &defaults)));
        }
        if self.rows != original.rows {
            let rows = self.rows.iter().map(|row| String::from_iter(&row.symbols));
            changed.push(("map", rows.collect()));
        }
        if self.listed != original.listed {
            let entities = self.listed.iter().map(|entity| self.entity_as_json(entity));
            changed.push(("entities", entities.collect()));
        }
        if self.art != original.art {
            changed.extend(self.art_fields());
        }
        let dialogue = self.kept_dialogue(original);
        if dialogue != *original.dialogue {
            changed.push(("dialogue", json!(dialogue)));
        }
        if self.needs_newer_format(&dialogue) && !original.needs_newer_format(&original.dialogue) {
            changed.push(("format", json!(FORMAT)));
        }
        changed
    }

    /// The dialogue, without what was typed for an entity that has gone since.
    fn kept_dialogue(&self, original: &Self) -> Dialogues {
        let mut dialogue = Dialogues::clone(&self.dialogue);
        if dialogue != *original.dialogue {
            let used: BTreeSet<Name> = self.lines_in_use().collect();
            dialogue.retain(|name, _| used.contains(name) || original.dialogue.contains_key(name));
        }
        dialogue
    }

    fn needs_newer_format(&self, dialogue: &Dialogues) -> bool {
        let mut overrides = self.listed.iter().flat_map(|entity| &entity.overrides);
        !dialogue.is_empty()
            || overrides.any(|it| !it.without.is_empty() || it.merged.has::<Waypoints>())
            || self.has_parts_for_echoes()
    }

    fn has_parts_for_echoes(&self) -> bool {
        let entities = self.entity_refs().into_iter();
        entities
            .filter_map(|(entity_ref, _)| self.entity(entity_ref))
            .any(|(_, prefab, _)| is_for_echoes(prefab))
    }

    /// Edits the file's `dialogue` one entry at a time, to keep its comments.
    fn edit_dialogue(&self, mut source: Source, original: &Self) -> Result<Source> {
        for (name, lines) in self.kept_dialogue(original) {
            if original.dialogue.get(&name) != Some(&lines) {
                let edit = |field: Node| field.set_field(name.as_str(), &lines_as_ron(&lines));
                source = source.revised(|root| {
                    root.optional_field("dialogue")
                        .map(edit)
                        .unwrap_or_default()
                })?;
            }
        }
        Ok(source)
    }

    fn art_fields(&self) -> Vec<(&'static str, Value)> {
        match &self.art {
            Some(art) => vec![("art", json!(art)), ("format", json!(FORMAT))],
            None => Vec::new(),
        }
    }

    /// Edits the file's `tuning` one value at a time, to keep its comments. A value that is back at
    /// its default is removed.
    fn edit_tuning(&self, mut source: Source, original: &Tuning) -> Result<Source> {
        let Value::Object(changed) = difference(&json!(self.tuning), &json!(original)) else {
            return Ok(source);
        };
        let defaults = json!(self.origin.default_tuning);
        for (name, value) in &changed {
            let edit = |tuning: Node| match tuning.entry(name) {
                Some(entry) if *value == defaults[name] => entry.remove(),
                _ => tuning.set_field(name, &ron_text(value)),
            };
            source = source
                .revised(|root| root.optional_field("tuning").map(edit).unwrap_or_default())?;
        }
        Ok(source)
    }

    /// A changed field's new text. A list keeps the comments at the end of its `original`.
    fn field_as_ron(&self, name: &str, value: &Value, original: Option<Node>) -> String {
        match name {
            "map" => {
                let rows = self.rows.iter().map(|row| {
                    let text = quoted(&String::from_iter(&row.symbols));
                    (text, &row.comments)
                });
                write_list(rows, &read_list(original).trailing)
            }
            "entities" => {
                let entities = self
                    .listed
                    .iter()
                    .map(|entity| (entity_as_ron(entity), &entity.comments));
                write_list(entities, &read_list(original).trailing)
            }
            "art" => self.art.iter().map(ArtLink::to_ron).collect(),
            _ => ron_text(value),
        }
    }

    fn entity_as_json(&self, entity: &ListedEntity) -> Value {
        let mut value = json!({"prefab": entity.prefab, "at": [entity.cell.x, entity.cell.y]});
        if let Some(overrides) = &entity.overrides {
            let prefab = json!(self.prefab(entity.prefab));
            value["components"] = difference(&json!(overrides.merged), &prefab);
            if !overrides.without.is_empty() {
                value["without"] = json!(overrides.without);
            }
        }
        value
    }
}

/// Reads the level's `map`, and pads every row to the length of the longest.
fn read_rows(map: Option<Node>) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (node, comments) in read_list(map).items {
        let symbols = node.text()?.replace(' ', ".").chars().collect();
        rows.push(Row { symbols, comments });
    }
    let width = rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0);
    for row in &mut rows {
        row.symbols.resize(width, EMPTY);
    }
    Ok(rows)
}

fn read_entity(node: Node, comments: Comments, library: &PrefabLibrary) -> Result<ListedEntity> {
    let field = |name| node.optional_field(name).unwrap_or(node);
    let prefab = library.find(&field("prefab").text()?, node)?;
    let cell = field("at").parse()?;
    let base = &library.prefabs[&prefab];
    let components = node.optional_field("components");
    let without = node.optional_field("without");
    let overrides = changed_prefab(base, components, without)?.map(|merged| {
        Arc::new(Overrides {
            text: components.map(|components| components.raw().replace("\r\n", "\n")),
            without: without
                .into_iter()
                .flat_map(Node::items)
                .filter_map(|name| Some(name.text().ok()?.into_owned()))
                .collect(),
            merged,
        })
    });
    Ok(ListedEntity {
        prefab,
        cell,
        overrides,
        comments,
    })
}

/// Writes a JSON level with some fields replaced. A key keeps the case that the file gave it.
fn write_json(mut level: Map<String, Value>, changed: Vec<(&str, Value)>) -> Vec<u8> {
    for (name, value) in changed {
        let existing = level.keys().find(|key| key.eq_ignore_ascii_case(name));
        let key = existing.map_or(name, String::as_str).to_owned();
        level.insert(key, value);
    }
    format!("{:#}\n", Value::Object(level)).into_bytes()
}

fn entity_as_ron(entity: &ListedEntity) -> String {
    let mut text = format!("(prefab: \"{}\", at: {:?}", entity.prefab, entity.cell);
    if let Some(overrides) = &entity.overrides {
        if let Some(components) = &overrides.text {
            text += ", components: ";
            // Later lines lose an indent here, since they gain one as the list is put in the file.
            text += &components.replace("\n    ", "\n");
        }
        if !overrides.without.is_empty() {
            text += &format!(", without: {:?}", overrides.without);
        }
    }
    text.push(')');
    text
}

fn dialogue_as_ron(dialogue: &Dialogues) -> String {
    let mut text = String::from("{\n");
    for (name, lines) in dialogue {
        text += &format!("    \"{name}\": {},\n", lines_as_ron(lines));
    }
    text + "}"
}
