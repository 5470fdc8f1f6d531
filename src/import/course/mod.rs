//! The `level.txt` of the games that are written for the COMP 4300 course.

mod names;
mod placing;
mod player;
mod records;
mod sizes;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use names::Meaning;
use player::{Player, STOCK_GRID};
use records::Record;
use reprise_engine::Result;
use reprise_engine::files::Data;
use reprise_engine::text::Source;
use reprise_engine::value::{Name, Vec2};
use reprise_engine::wording::nearest;
use sizes::Sizes;

use super::Warnings;
use crate::authoring::Draft;
use crate::rules::components::{Scenery, Tile};

/// The symbols for the tiles that the usual legend lacks.
const LEGEND: &str =
    "{ 'X': \"block\", 'I': \"pipe\", '|': \"pole\", 'O': \"pole_top\", 'u': \"used_prize\" }";

/// Something on the map. Its place is that of its bottom left corner, with y up.
struct Piece<'a> {
    animation: &'a str,
    meaning: Meaning,
    at: [f64; 2],
    span: Range<usize>,
}

pub(super) fn recognises(file: &Source) -> bool {
    records::has_a_keyword(file)
}

pub(super) fn read(
    file: &Source,
    assets: Option<&Path>,
    name: &str,
    data: &Data,
    warnings: &mut Warnings,
) -> Result<Draft> {
    let kit = Draft::blank(name, Vec2::new(1, 1), "", data)?;
    let (mut pieces, mut player) = (Vec::new(), None);
    for record in records::records(file) {
        if !record.words[0].is("Player") {
            pieces.extend(read_piece(&record, &kit, warnings)?);
        } else if let Some(earlier) = player.replace(Player::read(&record, warnings)?) {
            warnings.add(
                earlier.span(),
                "a later `Player` line takes the place of this one",
            );
        }
    }
    let mut player = player.unwrap_or_else(|| {
        warnings.add_unplaced("there is no `Player` line, so the stock player is used");
        Player::STOCK
    });
    take_flag_for_goal(&mut pieces, warnings);
    let grid = settle_units(&mut pieces, &mut player, warnings);
    if let Some(assets) = assets {
        measure(&mut pieces, &Sizes::read(assets)?, warnings);
    }
    let fields = fields(&pieces, &player, grid, &kit, warnings);
    placing::place(
        &pieces,
        &player,
        file,
        |size| Draft::blank(name, size, &fields, data),
        warnings,
    )
}

fn read_piece<'a>(
    record: &Record<'a>,
    kit: &Draft,
    warnings: &mut Warnings,
) -> Result<Option<Piece<'a>>> {
    let (keyword, span) = (record.words[0], record.span());
    if !keyword.is_keyword() {
        return Ok(read_own_keyword(record, warnings));
    }
    let (is_tile, shape) = if keyword.is("Tile") {
        (true, "Tile ANIMATION X Y")
    } else {
        (false, "Dec ANIMATION X Y")
    };
    let (at, name) = (
        [record.number(2, shape)?, record.number(3, shape)?],
        record.words[1],
    );
    if let Some(extra) = record.words.get(4) {
        warnings.add(extra.span(), "the values after X and Y are skipped");
    }
    let is_scenery = |meaning: Meaning| {
        kit.prefab(meaning.prefab)
            .is_some_and(|prefab| prefab.has::<Scenery>())
    };
    let is_harmless =
        |meaning: Meaning| ["pole", "pole_top", "coin"].contains(&meaning.prefab.as_str());
    let (meaning, doubt) = match names::meaning(name.text) {
        Some((it, _)) if is_tile && is_scenery(it) => (
            it,
            Some(format!(
                "is written as a `Tile`, but taken for the decoration `{}`",
                it.prefab
            )),
        ),
        Some((it, is_sure)) if is_tile || is_scenery(it) || is_harmless(it) => (
            it,
            (!is_sure).then(|| format!("is taken for `{}`", it.prefab)),
        ),
        None if is_tile => (
            names::UNKNOWN_TILE,
            Some(format!(
                "is not known, so it is a solid block{}",
                names::suggestion(name.text)
            )),
        ),
        _ => (
            names::UNKNOWN_DECORATION,
            Some("has no like among the decorations, so it is a bush".to_owned()),
        ),
    };
    doubt
        .into_iter()
        .for_each(|doubt| warnings.add(name.span(), format!("`{}` {doubt}", name.text)));
    Ok(Some(Piece {
        animation: name.text,
        meaning,
        at,
        span,
    }))
}

/// Only a few are plain enough to guess at. Their first two numbers are then the place.
fn read_own_keyword<'a>(record: &Record<'a>, warnings: &mut Warnings) -> Option<Piece<'a>> {
    let keyword = record.words[0];
    let guesses = [
        ("Goal", "pole"),
        ("Enemy", "walker"),
        ("Goomba", "walker"),
        ("Coin", "coin"),
    ];
    let mut numbers = record
        .words
        .iter()
        .filter_map(|word| word.number())
        .filter(|number| number.abs() < 1e9);
    let (Some((_, prefab)), Some(x), Some(y)) = (
        guesses.iter().find(|it| keyword.is(it.0)),
        numbers.next(),
        numbers.next(),
    ) else {
        let mend = nearest(keyword.text, ["Tile", "Dec", "Player"])
            .filter(|it| it.len() + 2 > keyword.text.len());
        let mend = mend
            .map(|it| format!("; did you mean `{it}`?"))
            .unwrap_or_default();
        warnings.add(
            keyword.span(),
            format!(
                "`{}` is not a keyword of the format, so the line is skipped{mend}",
                keyword.text
            ),
        );
        return None;
    };
    let guess = format!(
        "`{}` is not a keyword of the format; it is taken for a `{prefab}` at its first two numbers",
        keyword.text
    );
    warnings.add(keyword.span(), guess);
    Some(Piece {
        animation: "",
        meaning: Meaning {
            prefab: Name::new(prefab),
            ..names::POLE
        },
        at: [x, y],
        span: record.span(),
    })
}

fn take_flag_for_goal(pieces: &mut [Piece], warnings: &mut Warnings) {
    if !pieces
        .iter()
        .any(|piece| piece.meaning.prefab.as_str().starts_with("pole"))
    {
        for flag in pieces
            .iter_mut()
            .filter(|piece| piece.meaning == names::FLAG)
        {
            flag.meaning = names::POLE;
            warnings.add(
                flag.span.clone(),
                "there is no pole, so the flag is taken for the goal",
            );
        }
    }
}

/// Turns any places in pixels into cells, and returns the size of a cell.
fn settle_units(pieces: &mut [Piece], player: &mut Player, warnings: &mut Warnings) -> f64 {
    let is_floor =
        |piece: &&Piece| ["ground", "block", "brick"].contains(&piece.meaning.prefab.as_str());
    let floor: Vec<[f64; 2]> = pieces
        .iter()
        .filter(is_floor)
        .map(|piece| piece.at)
        .collect();
    let is_on = |grid: &f64| floor.as_flattened().iter().all(|at| at % grid == 0.0);
    let pixel_grid = [STOCK_GRID, 32.0, 16.0]
        .into_iter()
        .find(is_on)
        .filter(|_| floor.len() > 2 && floor.iter().any(|at| *at != floor[0]));
    let grid = pixel_grid.unwrap_or(player.likely_grid());
    if pixel_grid.is_some() {
        warnings.add(
            pieces[0].span.clone(),
            format!("the places are taken to be in pixels, {grid} to a cell"),
        );
        pieces
            .iter_mut()
            .for_each(|piece| piece.at = piece.at.map(|at| at / grid));
    } else if grid != STOCK_GRID {
        warnings.add(
            player.span(),
            format!("from the player's size, a cell is taken to be {grid} pixels"),
        );
    }
    let reach = |axis: usize| {
        pieces
            .iter()
            .map(|piece| piece.at[axis])
            .fold(0.0, f64::max)
            + 16.0
    };
    if let Some(at) = player.at.filter(|at| at[0] > reach(0) || at[1] > reach(1)) {
        player.at = Some(at.map(|at| (at / grid).floor()));
        warnings.add(player.span(), "the player's place is taken to be in pixels");
    }
    grid
}

/// The commonest picture is taken to fill one cell, since some games scale all theirs up.
fn measure(pieces: &mut [Piece], sizes: &Sizes, warnings: &mut Warnings) {
    let mut known = HashMap::new();
    for piece in pieces.iter().filter(|piece| !piece.animation.is_empty()) {
        known
            .entry(piece.animation)
            .or_insert_with(|| (0, sizes.of(piece.animation)))
            .0 += 1;
    }
    let squares = known
        .values()
        .filter_map(|(count, size)| Some((count, size.as_ref().ok().filter(|it| it.x == it.y)?.x)));
    let unit = squares
        .filter(|it| [16, 32, 64].contains(&it.1))
        .max()
        .map_or(STOCK_GRID as i32, |it| it.1);
    for piece in pieces {
        let mut warn = |doubt: String| {
            warnings.add(piece.span.clone(), format!("`{}` {doubt}", piece.animation))
        };
        match known.get(piece.animation) {
            Some((_, Ok(size))) => {
                let [columns, rows] =
                    [size.x, size.y].map(|side| (side.saturating_add(unit / 2) / unit).max(1));
                piece.meaning.cells = Vec2::new(columns, rows);
                if *size != piece.meaning.cells * unit {
                    warn(format!(
                        "is {}×{} pixels, which is rounded to {columns}×{rows} cells",
                        size.x, size.y
                    ));
                }
            }
            Some((_, Err(why))) => warn(format!("has the stock size, since {why}")),
            None => {}
        }
    }
}

/// The level's `tuning`, `legend` and `prefabs`. Every tile can be dragged, and a prize is always a coin.
fn fields(
    pieces: &[Piece],
    player: &Player,
    grid: f64,
    kit: &Draft,
    warnings: &mut Warnings,
) -> String {
    let tuning: String = player
        .tuning(grid, warnings)
        .iter()
        .map(|(name, value)| format!("        {name}: {value},\n"))
        .collect();
    let mut tiles: BTreeSet<Name> = pieces.iter().map(|piece| piece.meaning.prefab).collect();
    tiles.retain(|&name| kit.prefab(name).is_some_and(|prefab| prefab.has::<Tile>()));
    for [tile, becomes] in
        [["prize", "used_prize"], ["pole", "pole_top"]].map(|pair| pair.map(Name::new))
    {
        tiles.extend(tiles.contains(&tile).then_some(becomes));
    }
    let tile = |name: &Name| {
        let more = if name.as_str() == "prize" {
            ", Prize: (rare_percent: 0)"
        } else {
            ""
        };
        format!("        \"{name}\": (Draggable: (){more}),\n")
    };
    let prefabs = format!(
        "        \"hero\": {},\n{}",
        player.components(grid, warnings),
        tiles.iter().map(tile).collect::<String>()
    );
    format!(
        "    tuning: (\n{tuning}    ),\n    legend: {LEGEND},\n    prefabs: {{\n{prefabs}    }},\n"
    )
}
