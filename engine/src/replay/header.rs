//! Everything in a replay but its frames and checksums. Both forms of file hold it as the same RON.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::FORMAT;
use super::expect::Expect;
use super::stamp::Stamp;
use crate::sim::{Setup, Simulation};
use crate::text::{Node, quoted, to_ron};
use crate::value::Vec2;
use crate::{Error, Result};

/// Help that a run had. Any mark keeps it from being a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[doc(hidden)]
pub enum Mark {
    Rewound,
    /// Its start was copied from another replay.
    TakenOver,
    Slowed,
    /// A program made or changed the inputs.
    Tool,
    Sandbox,
    MovedStart,
}

impl Mark {
    pub fn name(self) -> String {
        ron::to_string(&self).expect("a mark is a plain name")
    }
}

#[doc(hidden)]
pub struct Header<S: Simulation> {
    /// A bundled id, or a path from the replay's folder.
    pub level: String,
    /// The level itself. Without it the replay is linked, and follows edits.
    pub pinned: Option<Arc<S::Level>>,
    pub rules: Option<u32>,
    pub seed: Option<u64>,
    pub upgrades: Vec<&'static str>,
    pub sandbox: bool,
    pub start: Option<Vec2>,
    pub marks: BTreeSet<Mark>,
    /// When it was played, in RFC 3339.
    pub recorded: Option<String>,
    pub note: Option<String>,
    pub expect: Expect,
    pub stamped: Option<Stamp>,
}

const FIELDS: [&str; 16] = [
    "format", "game", "level", "rules", "seed", "upgrades", "sandbox", "start", "marks",
    "recorded", "note", "expect", "stamped", "pinned", "inputs", "checks",
];

impl<S: Simulation> Header<S> {
    pub fn pinning(level: String, setup: &Setup<S>) -> Self {
        Self {
            level,
            pinned: Some(Arc::clone(&setup.level)),
            rules: Some(setup.rules),
            seed: Some(setup.seed),
            upgrades: setup.upgrades.clone(),
            sandbox: setup.sandbox,
            start: setup.start,
            marks: BTreeSet::new(),
            recorded: None,
            note: None,
            expect: Expect::default(),
            stamped: None,
        }
    }

    /// Embeds the level, and spells out what was left to defaults.
    pub fn pin(&mut self, setup: &Setup<S>) {
        (self.pinned, self.rules, self.seed) = (
            Some(Arc::clone(&setup.level)),
            Some(setup.rules),
            Some(setup.seed),
        );
    }

    /// Takes over what a person wrote in an older replay, and the help that it had.
    pub fn inherit(&mut self, old: &Self) {
        (self.note, self.expect) = (old.note.clone(), old.expect.clone());
        self.marks.extend(&old.marks);
    }

    /// The setup for playing this on a level, by the rules that it names.
    pub fn setup(&self, level: Arc<S::Level>) -> Setup<S> {
        let plain = Setup::<S>::new(level);
        let (rules, seed) = (
            self.rules.unwrap_or(plain.rules),
            self.seed.unwrap_or(plain.seed),
        );
        Setup {
            rules,
            seed,
            upgrades: self.upgrades.clone(),
            sandbox: self.sandbox,
            start: self.start,
            ..plain
        }
    }

    /// The marks, with those that follow from the setup, so that deleting a word cannot hide them.
    pub fn all_marks(&self) -> BTreeSet<Mark> {
        let implied = [
            self.sandbox.then_some(Mark::Sandbox),
            self.start.map(|_| Mark::MovedStart),
        ];
        self.marks
            .iter()
            .copied()
            .chain(implied.into_iter().flatten())
            .collect()
    }

    /// Also returns the `inputs` and `checks` fields, which only the text form has.
    pub fn read(root: Node<'_>) -> Result<(Self, [Option<Node<'_>>; 2])> {
        // A newer or foreign file may have fields that are unknown here, and should be refused for the real reason.
        let versions =
            || Self::check_versions(["format", "game", "rules"].map(|name| root.field(name)));
        let fields = root
            .fields(FIELDS)
            .or_else(|error| versions().and(Err(error)))?;
        let [
            format,
            game,
            level,
            rules,
            seed,
            upgrades,
            sandbox,
            start,
            marks,
            recorded,
            note,
            expect,
            rest @ ..,
        ] = fields;
        let [stamped, pinned, inputs, checks] = rest;
        Self::check_versions([format, game, rules])?;
        let level = level.ok_or_else(|| {
            root.error("the field `level` is missing")
                .help("add `level: \"ID\",`")
        })?;
        let header = Self {
            level: level.parse()?,
            pinned: pinned
                .map(|level| S::read_level(level, None).map(Arc::new))
                .transpose()?,
            // What is pinned must not change with the game, so it cannot follow the newest rules.
            rules: optional(rules)?.or(pinned.map(|_| 1)),
            seed: optional(seed)?,
            upgrades: upgrades.map_or(Ok(Vec::new()), read_upgrades::<S>)?,
            sandbox: optional(sandbox)?.unwrap_or(false),
            start: optional(start)?,
            marks: optional(marks)?.unwrap_or_default(),
            recorded: optional(recorded)?,
            note: optional(note)?,
            expect: expect
                .map(Expect::read::<S>)
                .transpose()?
                .unwrap_or_default(),
            stamped: stamped.map(Stamp::read).transpose()?,
        };
        Ok((header, [inputs, checks]))
    }

    fn check_versions([format, game, rules]: [Option<Node>; 3]) -> Result<()> {
        format.map_or(Ok(()), |format| format.check_version("format", FORMAT))?;
        if let Some(game) = game
            && !game.text()?.eq_ignore_ascii_case(S::NAME)
        {
            return Err(game
                .error(format_args!(
                    "this is a replay of `{}`, not of `{}`",
                    game.text()?,
                    S::NAME
                ))
                .unusable());
        }
        rules.map_or(Ok(()), |rules| rules.check_version("rules", S::RULES))
    }

    /// Refuses what [`read`](Self::read) would. A [`Setup`] can be given any rules and upgrades.
    pub fn check(&self) -> Result<()> {
        if let Some(rules) = self.rules.filter(|rules| !(1..=S::RULES).contains(rules)) {
            return Err(Error::new(format_args!(
                "there is no rules version {rules}: expected 1 to {}",
                S::RULES
            )));
        }
        let unknown = self
            .upgrades
            .iter()
            .find(|upgrade| !S::UPGRADES.contains(upgrade));
        unknown.map_or(Ok(()), |name| {
            Err(Error::unknown("upgrade", name, S::UPGRADES.iter().copied()))
        })
    }

    /// The short fields, as names and RON. The long one is [`pinned_text`](Self::pinned_text).
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let list =
            |items: Vec<String>| (!items.is_empty()).then(|| format!("[{}]", items.join(", ")));
        let fields = [
            ("game", Some(quoted(S::NAME))),
            ("level", Some(quoted(&self.level))),
            ("rules", self.rules.map(|rules| rules.to_string())),
            ("seed", self.seed.map(|seed| seed.to_string())),
            (
                "upgrades",
                list(
                    self.upgrades
                        .iter()
                        .map(|upgrade| quoted(upgrade))
                        .collect(),
                ),
            ),
            ("sandbox", self.sandbox.then(|| "true".to_owned())),
            ("start", self.start.map(|start| format!("{start:?}"))),
            (
                "marks",
                list(self.marks.iter().map(|mark| mark.name()).collect()),
            ),
            ("recorded", self.recorded.as_deref().map(quoted)),
            ("note", self.note.as_deref().map(quoted)),
            ("expect", self.expect.to_text()),
            ("stamped", self.stamped.as_ref().map(Stamp::to_text)),
        ];
        fields
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
            .collect()
    }

    pub fn pinned_text(&self) -> Result<Option<String>> {
        self.pinned
            .as_ref()
            .map(|level| to_ron(level, 2))
            .transpose()
    }

    /// The whole header on its own, as the binary form holds it.
    pub fn to_text(&self) -> Result<String> {
        let mut text = "(".to_owned();
        for (name, value) in self
            .fields()
            .into_iter()
            .chain(self.pinned_text()?.map(|level| ("pinned", level)))
        {
            let _ = write!(text, "{name}:{value},");
        }
        Ok(text + ")")
    }
}

impl<S: Simulation> Clone for Header<S> {
    fn clone(&self) -> Self {
        Self {
            level: self.level.clone(),
            pinned: self.pinned.clone(),
            upgrades: self.upgrades.clone(),
            marks: self.marks.clone(),
            recorded: self.recorded.clone(),
            note: self.note.clone(),
            expect: self.expect.clone(),
            stamped: self.stamped.clone(),
            ..*self
        }
    }
}

fn optional<T: serde::de::DeserializeOwned>(field: Option<Node>) -> Result<Option<T>> {
    field.map_or(Ok(None), Node::parse)
}

/// In the game's own order, so that equal sets are equal lists.
fn read_upgrades<S: Simulation>(list: Node) -> Result<Vec<&'static str>> {
    let chosen: BTreeSet<usize> = list
        .items()
        .map(|item| item.one_of("upgrade", S::UPGRADES))
        .collect::<Result<_>>()?;
    Ok(chosen.into_iter().map(|index| S::UPGRADES[index]).collect())
}
