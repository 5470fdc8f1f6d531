//! From a level's text to a sketch, and back. Only the fields that have changed are written anew.

use std::ops::Deref;
use std::sync::Arc;

use reprise_engine::files::Data;
use reprise_engine::text::{Node, Source, quoted};
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};
use serde_json::{Value, json};

use super::properties::{difference, ron_text};
use super::{CheckedLevel, Draft, EMPTY, Listed, Overrides, Row, remarks};
use crate::rules::Level;
use crate::rules::level::Kit;
use crate::rules::tuning::Tuning;

/// The file that a sketch was read from.
#[derive(Clone)]
pub(super) struct Origin(Arc<Original>);

pub(super) struct Original {
    source: Source,
    data: Data,
    pub kit: Kit,
    pub usual_tuning: Tuning,
}

impl Deref for Origin {
    type Target = Original;

    fn deref(&self) -> &Original {
        &self.0
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Draft {
    /// Refuses whatever the game would.
    pub fn read(source: Source, data: &Data) -> Result<Self> {
        let root = source.root()?;
        Level::read(root, Some(data))?;
        let kit = Kit::new(Some(data), root.field("prefabs"), root.field("legend"))?;
        Self::of(Origin(Arc::new(Original {
            source,
            data: data.clone(),
            kit,
            usual_tuning: Tuning::usual(data)?,
        })))
    }

    /// An empty map, with no start as yet. `fields` are more of the level's, each with its comma.
    pub fn blank(name: &str, size: Vec2, fields: &str, data: &Data) -> Result<Self> {
        let text = format!(
            "(\n    name: {},\n{fields}    map: [\"P\"],\n)\n",
            quoted(name)
        );
        let mut draft = Self::read(Source::new("", text), data).map_err(Error::unplaced)?;
        draft.remove_start();
        draft.resize(Rect::at(Vec2::ZERO, size)).map(|()| draft)
    }

    fn of(origin: Origin) -> Result<Self> {
        let root = origin.source.root()?;
        let items = |field| {
            root.field(field)
                .map(|list| remarks::items(list).0)
                .unwrap_or_default()
        };
        let row = |(node, remarks): (Node, _)| {
            Ok(Row {
                symbols: node.text()?.replace(' ', ".").chars().collect(),
                remarks,
            })
        };
        let mut rows: Vec<Row> = items("map").into_iter().map(row).collect::<Result<_>>()?;
        let width = rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0);
        rows.iter_mut()
            .for_each(|row| row.symbols.resize(width, EMPTY));
        let listed = |(node, remarks): (Node, _)| {
            let field = |name| node.field(name).unwrap_or(node);
            let prefab = origin.kit.find(&field("prefab").text()?, node)?;
            let changes = |it: Node| {
                Ok(Overrides {
                    text: it.raw().replace("\r\n", "\n"),
                    whole: it.parse_over(&origin.kit.prefabs[&prefab])?,
                })
            };
            let changes: Option<Result<_>> = node.field("components").map(changes);
            Ok(Listed {
                prefab,
                at: field("at").parse()?,
                changes: changes.transpose()?.map(Arc::new),
                remarks,
            })
        };
        Ok(Self {
            name: root.field("name").map_or(Ok(String::new()), Node::parse)?,
            theme: root
                .field("theme")
                .map_or(Ok(Name::new("meadow")), Node::parse)?,
            seed: root.field("seed").map_or(Ok(0), Node::parse)?,
            tuning: root
                .field("tuning")
                .map_or(Ok(origin.usual_tuning.clone()), |it| {
                    it.parse_over(&origin.usual_tuning)
                })?,
            width: width as i32,
            rows: rows.into_iter().map(Arc::new).collect(),
            listed: Arc::new(
                items("entities")
                    .into_iter()
                    .map(listed)
                    .collect::<Result<_>>()?,
            ),
            origin: origin.clone(),
        })
    }

    /// Writes it and reads that back, which is slow for a large level. The errors have no place.
    pub fn prove(&self) -> Result<CheckedLevel> {
        let prove = || {
            let bytes = self.write()?;
            let source = Source::decode("", bytes.clone())?;
            let root = source.root()?;
            let level = Level::read(root, Some(&self.origin.data))?;
            Ok(CheckedLevel {
                bytes,
                warnings: level
                    .warnings(root)
                    .into_iter()
                    .map(Error::unplaced)
                    .collect(),
                level,
            })
        };
        prove().map_err(Error::unplaced)
    }

    /// With the whole tuning and every prefab that it uses.
    pub fn to_json(&self) -> Result<String> {
        Ok(format!("{:#}\n", json!(self.prove()?.level)))
    }

    fn write(&self) -> Result<Vec<u8>> {
        let (old, mut source) = (Self::of(self.origin.clone())?, self.origin.source.clone());
        let tuning = difference(&json!(self.tuning), &json!(self.origin.usual_tuning));
        let fields = [
            ("name", self.name != old.name, json!(self.name)),
            ("theme", self.theme != old.theme, json!(self.theme)),
            ("seed", self.seed != old.seed, json!(self.seed)),
            ("tuning", self.tuning != old.tuning, tuning),
            (
                "map",
                self.rows != old.rows,
                self.rows
                    .iter()
                    .map(|row| String::from_iter(&row.symbols))
                    .collect(),
            ),
            (
                "entities",
                self.listed != old.listed,
                self.listed
                    .iter()
                    .map(|it| self.listed_as_json(it))
                    .collect(),
            ),
        ];
        let mut changed: Vec<_> = fields
            .into_iter()
            .filter(|it| it.1)
            .map(|(name, _, value)| (name, value))
            .collect();
        if let (Ok(Value::Object(mut whole)), false) =
            (serde_json::from_str(source.text()), changed.is_empty())
        {
            for (name, value) in changed {
                let spelled = whole
                    .keys()
                    .find(|key| key.eq_ignore_ascii_case(name))
                    .cloned();
                whole.insert(spelled.unwrap_or(name.to_owned()), value);
            }
            return Ok(format!("{:#}\n", Value::Object(whole)).into_bytes());
        }
        let root = self.origin.source.root()?;
        // An empty `[]` has no room for fields, so it is replaced whole.
        if root
            .field("tuning")
            .is_some_and(|block| !block.raw().starts_with('['))
        {
            changed.retain(|(name, _)| *name != "tuning");
            source = self.retune(source, &old.tuning)?;
        }
        let texts = changed
            .iter()
            .map(|(name, value)| (*name, self.field_as_ron(name, value, root.field(name))));
        Ok(source
            .with_fields(&Vec::from_iter(texts))?
            .edited(Vec::new()))
    }

    /// Edits the file's `tuning` a value at a time, to keep its comments. One that is usual again is taken out.
    fn retune(&self, mut source: Source, old: &Tuning) -> Result<Source> {
        let (changed, usual) = (
            difference(&json!(self.tuning), &json!(old)),
            json!(self.origin.usual_tuning),
        );
        for (name, value) in changed.as_object().into_iter().flatten() {
            let edit = |block: Node| match block.entry(name) {
                Some(entry) if *value == usual[name] => entry.remove(),
                _ => block.set_field(name, &ron_text(value)),
            };
            source = source.revised(|root| root.field("tuning").map(edit).unwrap_or_default())?;
        }
        Ok(source)
    }

    fn field_as_ron(&self, name: &str, value: &Value, old: Option<Node>) -> String {
        let after = || old.map(|list| remarks::items(list).1).unwrap_or_default();
        match name {
            "map" => remarks::list(
                self.rows
                    .iter()
                    .map(|row| (quoted(&String::from_iter(&row.symbols)), &row.remarks)),
                &after(),
            ),
            "entities" => remarks::list(
                self.listed
                    .iter()
                    .map(|it| (listed_as_ron(it), &it.remarks)),
                &after(),
            ),
            _ => ron_text(value),
        }
    }

    fn listed_as_json(
        &self,
        Listed {
            prefab,
            at,
            changes,
            ..
        }: &Listed,
    ) -> Value {
        let mut entity = json!({"prefab": prefab, "at": [at.x, at.y]});
        if let Some(changes) = changes {
            entity["components"] = difference(&json!(changes.whole), &json!(self.prefab(*prefab)));
        }
        entity
    }
}

fn listed_as_ron(
    Listed {
        prefab,
        at,
        changes,
        ..
    }: &Listed,
) -> String {
    // Its later lines are indented again as the list is put in its place.
    let outdented = |text: &str| text.replace("\n    ", "\n");
    let changes = changes
        .as_ref()
        .map(|changes| format!(", components: {}", outdented(&changes.text)));
    format!(
        "(prefab: \"{prefab}\", at: {at:?}{})",
        changes.unwrap_or_default()
    )
}
