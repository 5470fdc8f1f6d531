//! Everything in a replay but its frames and checksums. Both forms hold it as the same RON.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::FORMAT;
use super::expect::Expect;
use super::stamp::Stamp;
use crate::sim::{Series, Setup, Simulation, analog_actions};
use crate::text::{Node, quoted, to_ron};
use crate::value::Vec2;
use crate::{Error, Result};

/// How a recording's note starts if it names the runner. Format 1 has no field for that.
const RUNNER_NOTE: &str = "Run by ";

/// A way in which a run was not plain play. A run with any mark cannot be a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[doc(hidden)]
pub enum Mark {
    Rewound,
    /// The start of the run was copied from another replay.
    TakenOver,
    Slowed,
    /// A program made or changed the inputs.
    Tool,
    Sandbox,
    MovedStart,
    /// The run is the last try of some practice, and began from a saved state.
    Practice,
    /// The setup has assists, such as invincibility.
    Assisted,
}

impl Mark {
    pub fn name(self) -> String {
        ron::to_string(&self).expect("a mark is a plain name")
    }
}

/// A replay's setup, and what is noted about its run.
#[doc(hidden)]
pub struct Header<S: Simulation> {
    /// A bundled id, or a path relative to the replay's folder.
    pub level: String,
    /// The embedded level. Without it, the replay is linked and follows edits to the level.
    pub pinned: Option<Arc<S::Level>>,
    pub rules: Option<u32>,
    pub seed: Option<u64>,
    pub players: usize,
    pub upgrades: Vec<&'static str>,
    pub sandbox: bool,
    pub start: Option<Vec2>,
    pub assists: Vec<&'static str>,
    pub series: Option<Arc<Series<S>>>,
    pub marks: BTreeSet<Mark>,
    /// When the run was played, in RFC 3339.
    pub recorded: Option<String>,
    pub note: Option<String>,
    pub expect: Expect,
    pub stamped: Option<Stamp>,
}

/// The fields that only the text form has, not yet parsed.
pub(super) struct BodyFields<'a> {
    pub inputs: Option<Node<'a>>,
    /// In the text form, a list of inputs for each player.
    pub players: Option<Node<'a>>,
    pub checks: Option<Node<'a>>,
}

/// The fields of a replay file, in the order in which `Header::read` destructures them.
const FIELDS: [&str; 19] = [
    "format", "game", "level", "rules", "seed", "upgrades", "sandbox", "start", "marks",
    "recorded", "note", "expect", "stamped", "pinned", "inputs", "checks", "assists", "series",
    "players",
];

impl<S: Simulation> Header<S> {
    /// A header that embeds the whole setup. `level` is the name to give its level.
    pub fn pinned_to(level: String, setup: &Setup<S>) -> Self {
        Self {
            level,
            pinned: Some(Arc::clone(&setup.level)),
            rules: Some(setup.rules),
            seed: Some(setup.seed),
            players: setup.players,
            upgrades: setup.upgrades.clone(),
            sandbox: setup.sandbox,
            start: setup.start,
            assists: setup.assists.clone(),
            series: setup.series.clone(),
            marks: BTreeSet::new(),
            recorded: None,
            note: None,
            expect: Expect::default(),
            stamped: None,
        }
    }

    /// The lowest version of the format that can hold this header.
    pub(super) fn format(&self) -> u32 {
        // The marks from `Practice` on came with format 2.
        let has_newer_mark = self.all_marks().iter().any(|&mark| mark >= Mark::Practice);
        let has_sticks = analog_actions::<S::Action>().next().is_some();
        if has_newer_mark || has_sticks || self.players > 1 || self.series.is_some() {
            2
        } else {
            1
        }
    }

    /// The name of whoever played the run, if they gave one.
    pub(crate) fn runner_name(&self) -> Option<&str> {
        self.recorded.as_ref()?;
        self.note.as_deref()?.strip_prefix(RUNNER_NOTE)
    }

    pub(crate) fn set_recorded(&mut self, date: &jiff::ZonedDateTime) {
        self.recorded = Some(date.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string());
    }

    pub(crate) fn set_runner_name(&mut self, name: &str) {
        self.note = (!name.is_empty()).then(|| format!("{RUNNER_NOTE}{name}"));
    }

    pub(super) fn runner_id(&self) -> Option<u32> {
        self.recorded.as_ref()?;
        self.stamped.as_ref()?.runner_id
    }

    /// What was played: the pack of a whole-game run, or else the level.
    pub(crate) fn subject(&self) -> &str {
        let series = self.series.as_ref();
        series.map_or(&self.level, |series| &series.name)
    }

    /// Embeds the level, and spells out what was left to defaults.
    pub fn pin(&mut self, setup: &Setup<S>) {
        self.pinned = Some(Arc::clone(&setup.level));
        self.rules = Some(setup.rules);
        self.seed = Some(setup.seed);
    }

    /// Copies the note, the expectations and the marks of the replay that this one is made from.
    pub fn inherit(&mut self, old: &Self) {
        self.note = old.note.clone();
        self.expect = old.expect.clone();
        self.marks.extend(&old.marks);
    }

    /// The setup for playing the replay on `level`, by the rules that the header names.
    pub fn setup(&self, level: Arc<S::Level>) -> Setup<S> {
        let defaults = Setup::<S>::new(level);
        Setup {
            rules: self.rules.unwrap_or(defaults.rules),
            seed: self.seed.unwrap_or(defaults.seed),
            players: self.players,
            upgrades: self.upgrades.clone(),
            sandbox: self.sandbox,
            start: self.start,
            assists: self.assists.clone(),
            series: self.series.clone(),
            ..defaults
        }
    }

    /// The listed marks and those that the setup implies, which editing the list cannot hide.
    pub fn all_marks(&self) -> BTreeSet<Mark> {
        let mut marks = self.marks.clone();
        if self.sandbox {
            marks.insert(Mark::Sandbox);
        }
        if self.start.is_some() {
            marks.insert(Mark::MovedStart);
        }
        if !self.assists.is_empty() {
            marks.insert(Mark::Assisted);
        }
        marks
    }

    /// Reads the header from a replay's RON, and hands back the fields that are not part of it.
    pub(super) fn read(root: Node<'_>) -> Result<(Self, BodyFields<'_>)> {
        let fields = match root.optional_fields(FIELDS) {
            Ok(fields) => fields,
            Err(error) => {
                // A newer file or another game's may have unknown fields. Report the real reason.
                Self::check_versions(
                    root.field("format"),
                    root.optional_field("game"),
                    root.field("rules"),
                )?;
                return Err(error);
            }
        };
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
            stamped,
            pinned,
            inputs,
            checks,
            assists,
            series,
            players,
        ] = fields;
        Self::check_versions(format, game, rules)?;
        let Some(level) = level else {
            let error = root.error("the field `level` is missing");
            return Err(error.help("add `level: \"ID\",`"));
        };
        let pinned = pinned.or_else(|| Self::null_level(root));
        // A pinned replay must not change with the game, so it cannot default to the newest rules.
        let default_rules = pinned.is_some().then_some(1);
        let header = Self {
            level: level.parse()?,
            pinned: match pinned {
                Some(level) => Some(Arc::new(S::read_level(level, None)?)),
                None => None,
            },
            rules: parse_optional(rules)?.or(default_rules),
            seed: parse_optional(seed)?,
            players: players.map_or(Ok(1), Self::count_players)?,
            upgrades: read_names(upgrades, "upgrade", S::UPGRADES)?,
            assists: read_names(assists, "assist", S::ASSISTS)?,
            series: series.map(Series::read).transpose()?.map(Arc::new),
            sandbox: parse_optional(sandbox)?.unwrap_or(false),
            start: parse_optional(start)?,
            marks: parse_optional(marks)?.unwrap_or_default(),
            recorded: parse_optional(recorded)?,
            note: parse_optional(note)?,
            expect: match expect {
                Some(expect) => Expect::read::<S>(expect)?,
                None => Expect::default(),
            },
            stamped: stamped.map(Stamp::read).transpose()?,
        };
        let body = BodyFields {
            inputs,
            players,
            checks,
        };
        Ok((header, body))
    }

    /// The text form has a list for each player, and the binary form only their number.
    fn count_players(players: Node) -> Result<usize> {
        let count = if players.is_list() {
            players.items().count()
        } else {
            players.parse()?
        };
        Setup::<S>::check_players(count).map_err(|error| players.locate(error))
    }

    /// The `pinned` field, if that is `None` and the game has a level which is written so.
    fn null_level(root: Node<'_>) -> Option<Node<'_>> {
        let level = root.field("pinned")?;
        S::read_level(level, None).is_ok().then_some(level)
    }

    /// Refuses a replay of another game, or one with a newer format or newer rules.
    fn check_versions(format: Option<Node>, game: Option<Node>, rules: Option<Node>) -> Result<()> {
        if let Some(format) = format {
            format.check_version("format", FORMAT)?;
        }
        if let Some(game) = game {
            let name = game.text()?;
            if !name.eq_ignore_ascii_case(S::NAME) {
                let message = format!("this is a replay of `{name}`, not of `{}`", S::NAME);
                return Err(game.error(message).unusable());
            }
        }
        if let Some(rules) = rules {
            rules.check_version("rules", S::RULES)?;
        }
        Ok(())
    }

    /// Refuses the rules, players and upgrades that reading would refuse. A [`Setup`] allows any.
    pub fn check(&self) -> Result<()> {
        if let Some(rules) = self.rules
            && !(1..=S::RULES).contains(&rules)
        {
            return Err(Error::new(format_args!(
                "there is no rules version {rules}: expected 1 to {}",
                S::RULES
            )));
        }
        Setup::<S>::check_players(self.players)?;
        for name in &self.upgrades {
            if !S::UPGRADES.contains(name) {
                return Err(Error::unknown("upgrade", name, S::UPGRADES.iter().copied()));
            }
        }
        Ok(())
    }

    /// The name and RON of each field that is set, except the [levels](Self::level_fields).
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let upgrades = self.upgrades.iter().map(|name| quoted(name)).collect();
        let assists = self.assists.iter().map(|name| quoted(name)).collect();
        let marks = self.marks.iter().map(|mark| mark.name()).collect();
        let fields = [
            ("game", Some(quoted(S::NAME))),
            ("level", Some(quoted(&self.level))),
            ("rules", self.rules.map(|rules| rules.to_string())),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("upgrades", list_text(upgrades)),
            ("sandbox", self.sandbox.then(|| "true".to_owned())),
            ("start", self.start.map(|start| format!("{start:?}"))),
            ("assists", list_text(assists)),
            ("marks", list_text(marks)),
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

    /// The embedded level as RON, if there is one.
    pub fn pinned_text(&self) -> Result<Option<String>> {
        match &self.pinned {
            Some(level) => Ok(Some(to_ron(level, 2)?)),
            None => Ok(None),
        }
    }

    /// The name and RON of each field that embeds levels.
    pub(super) fn level_fields(&self) -> Result<Vec<(&'static str, String)>> {
        let mut fields = Vec::from_iter(self.pinned_text()?.map(|level| ("pinned", level)));
        if let Some(series) = &self.series {
            fields.push(("series", series.to_text()?));
        }
        Ok(fields)
    }

    /// The whole header as one RON value, as the binary form holds it.
    pub fn to_text(&self) -> Result<String> {
        let mut fields = self.fields();
        if self.players > 1 {
            fields.push(("players", self.players.to_string()));
        }
        fields.extend(self.level_fields()?);
        let mut text = "(".to_owned();
        for (name, value) in fields {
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
            assists: self.assists.clone(),
            series: self.series.clone(),
            marks: self.marks.clone(),
            recorded: self.recorded.clone(),
            note: self.note.clone(),
            expect: self.expect.clone(),
            stamped: self.stamped.clone(),
            ..*self
        }
    }
}

fn parse_optional<T: serde::de::DeserializeOwned>(field: Option<Node>) -> Result<Option<T>> {
    match field {
        Some(field) => field.parse(),
        None => Ok(None),
    }
}

/// Returns the names in the order of `known`, so that equal sets are equal lists.
fn read_names(list: Option<Node>, noun: &str, known: &[&'static str]) -> Result<Vec<&'static str>> {
    let mut indices = BTreeSet::new();
    for item in list.into_iter().flat_map(Node::items) {
        indices.insert(item.one_of(noun, known)?);
    }
    Ok(indices.into_iter().map(|index| known[index]).collect())
}

/// A RON list of the items, or `None` if there are none.
fn list_text(items: Vec<String>) -> Option<String> {
    (!items.is_empty()).then(|| format!("[{}]", items.join(", ")))
}
