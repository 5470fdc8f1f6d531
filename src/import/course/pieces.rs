//! Reads the records that put something on the map: `Tile`, `Dec` and a few that games add.

use std::ops::Range;

use reprise_engine::Result;
use reprise_engine::value::Name;
use reprise_engine::wording::nearest;

use super::names::{self, PieceKind};
use super::records::{KEYWORDS, MAX_NUMBER, Record, Word};
use crate::authoring::Draft;
use crate::import::{Warnings, did_you_mean};
use crate::rules::components::Scenery;

/// The keywords outside the format that are plain enough to guess at, each with its prefab.
const CUSTOM_KEYWORDS: [(&str, &str); 4] = [
    ("Goal", "pole"),
    ("Enemy", "walker"),
    ("Goomba", "walker"),
    ("Coin", "coin"),
];

/// A tile, a decoration or an entity of a course level.
pub(super) struct Piece<'a> {
    /// The animation's name, which is empty for a custom keyword.
    pub animation: &'a str,
    pub kind: PieceKind,
    /// The x and y of the bottom left corner, with y up.
    pub position: [f64; 2],
    pub span: Range<usize>,
}

impl<'a> Piece<'a> {
    /// Reads a `Tile` or a `Dec` record.
    pub fn read(record: &Record<'a>, defaults: &Draft, warnings: &mut Warnings) -> Result<Self> {
        let is_tile = record.keyword().is("Tile");
        let syntax = if is_tile {
            "Tile ANIMATION X Y"
        } else {
            "Dec ANIMATION X Y"
        };
        let position = [record.number(2, syntax)?, record.number(3, syntax)?];
        if let Some(extra) = record.words.get(4) {
            warnings.add(&extra.span(), "the values after X and Y are skipped");
        }
        let animation = record.words[1];
        Ok(Self {
            animation: animation.text,
            kind: choose_kind(animation, is_tile, defaults, warnings),
            position,
            span: record.span(),
        })
    }

    /// Guesses at a record whose keyword is not of the format, or skips it. Either way, it warns.
    /// The record's first two numbers are taken for the position.
    pub fn guess(record: &Record<'a>, warnings: &mut Warnings) -> Option<Self> {
        let keyword = record.keyword();
        let unknown = format!("`{}` is not a keyword of the format", keyword.text);
        let mut numbers = record
            .words
            .iter()
            .filter_map(|word| word.number())
            .filter(|number| number.abs() < MAX_NUMBER);
        if let Some((_, prefab)) = CUSTOM_KEYWORDS.iter().find(|(name, _)| keyword.is(name))
            && let Some(x) = numbers.next()
            && let Some(y) = numbers.next()
        {
            let message =
                format!("{unknown}; it is taken for a `{prefab}` at its first two numbers");
            warnings.add(&keyword.span(), message);
            return Some(Self {
                animation: "",
                kind: names::single(prefab),
                position: [x, y],
                span: record.span(),
            });
        }
        // A word that is much longer than a keyword is unlikely to be a typo of it.
        let suggestion =
            nearest(keyword.text, KEYWORDS).filter(|known| known.len() + 2 > keyword.text.len());
        let help = did_you_mean(suggestion);
        let message = format!("{unknown}, so the line is skipped{help}");
        warnings.add(&keyword.span(), message);
        None
    }
}

pub(super) fn is_scenery(name: Name, draft: &Draft) -> bool {
    draft
        .prefab(name)
        .is_some_and(|prefab| prefab.has::<Scenery>())
}

/// Chooses what an animation in a `Tile` or a `Dec` record becomes, and warns if that is a guess.
fn choose_kind(
    animation: Word,
    is_tile: bool,
    defaults: &Draft,
    warnings: &mut Warnings,
) -> PieceKind {
    let mut warn = |problem: &str| {
        warnings.add(&animation.span(), format!("`{}` {problem}", animation.text));
    };
    if let Some(names::Match { kind, is_exact }) = names::look_up(animation.text) {
        let prefab = kind.prefab;
        let is_scenery = is_scenery(prefab, defaults);
        if is_tile && is_scenery {
            warn(&format!(
                "is written as a `Tile`, but taken for the decoration `{prefab}`"
            ));
            return kind;
        }
        // A decoration must not turn into something that blocks or hurts.
        let is_harmless = is_scenery || matches!(prefab.as_str(), "pole" | "pole_top" | "coin");
        if is_tile || is_harmless {
            if !is_exact {
                warn(&format!("is taken for `{prefab}`"));
            }
            return kind;
        }
    }
    if is_tile {
        let help = did_you_mean(names::nearest_stock_name(animation.text));
        warn(&format!("is not known, so it is a solid block{help}"));
        names::UNKNOWN_TILE
    } else {
        warn("has no like among the decorations, so it is a bush");
        names::UNKNOWN_DECORATION
    }
}
