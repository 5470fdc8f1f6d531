//! Puts a course level's pieces on a map, whose rows count down.

use std::collections::HashSet;

use reprise_engine::Result;
use reprise_engine::text::Source;
use reprise_engine::value::{Name, Rect, Vec2};

use super::{Piece, Player};
use crate::authoring::{Brush, Draft, EMPTY};
use crate::import::{Extent, Warnings};
use crate::rules::check_count;
use crate::rules::components::Scenery;
use crate::rules::grid::TILE;

/// The course's window is 20 by 12 cells.
const MIN_SIZE: Vec2 = Vec2::new(20, 12);

/// In whole cells, with y up.
fn area_of(piece: &Piece) -> Rect {
    Rect::at(
        Vec2::new(piece.at[0].round() as i32, piece.at[1].round() as i32),
        piece.meaning.cells,
    )
}

pub(super) fn place(
    pieces: &[Piece],
    player: &Player,
    file: &Source,
    blank: impl FnOnce(Vec2) -> Result<Draft>,
    warnings: &mut Warnings,
) -> Result<Draft> {
    let start = player
        .at
        .map(|[x, y]| Rect::new(x.round() as i32, y.round() as i32, 1, 1));
    let mut extent = Extent::new(Some(Rect::at(Vec2::ZERO, MIN_SIZE)));
    for (area, span) in pieces
        .iter()
        .map(|it| (area_of(it), it.span.clone()))
        .chain(start.map(|it| (it, player.span())))
    {
        if area.min.x < 0 || area.min.y < 0 {
            warnings.add(
                span.clone(),
                "this is left of or below the origin, so the map is extended to take it in",
            );
        }
        extent.add(area).map_err(|error| file.locate(span, error))?;
    }
    let whole = extent.whole.unwrap_or_default();
    let mut draft = blank(whole.size())?;
    let on_the_map = |area: Rect| {
        Rect::at(
            Vec2::new(area.min.x - whole.min.x, whole.max.y - area.max.y),
            area.size(),
        )
    };

    let (mut seen, mut entities) = (HashSet::new(), 0);
    for piece in pieces {
        let (area, name) = (on_the_map(area_of(piece)), piece.meaning.prefab);
        if !seen.insert((name, piece.at.map(f64::to_bits))) {
            warnings.add(
                piece.span.clone(),
                "this repeats an earlier line, so it is skipped",
            );
        } else if draft
            .prefab(name)
            .is_some_and(|prefab| prefab.has::<Scenery>())
        {
            entities += 1;
            check_count(entities).map_err(|error| file.locate(piece.span.clone(), error))?;
            place_scenery(piece, area, &mut draft)?;
        } else {
            place_tile(piece, area, &mut draft, warnings);
        }
    }
    crown_poles(&mut draft);
    if let Some(start) = start.map(|start| on_the_map(start).min) {
        let free = (0..=start.y)
            .rev()
            .map(|y| Vec2::new(start.x, y))
            .find(|&cell| draft.symbol(cell) == EMPTY);
        if free != Some(start) {
            warnings.add(
                player.span(),
                "the player starts inside a tile, so it is moved up",
            );
        }
        draft.paint(free.unwrap_or(start), draft.brush_for(Name::new("hero")));
    }
    Ok(draft)
}

/// Some games draw a whole pole as one picture.
fn crown_poles(draft: &mut Draft) {
    let [pole, top] = ["pole", "pole_top"].map(|name| draft.brush_for(Name::new(name)));
    let is_bare = |&cell: &Vec2| {
        Brush::Symbol(draft.symbol(cell)) == pole && draft.symbol(cell - Vec2::new(0, 1)) == EMPTY
    };
    Vec::from_iter(draft.bounds().points().filter(is_bare))
        .into_iter()
        .for_each(|cell| draft.paint(cell, top));
}

/// Our picture stands in the middle of where theirs stood.
fn place_scenery(piece: &Piece, area: Rect, draft: &mut Draft) -> Result<()> {
    let cell = Vec2::new(area.centre().x, area.max.y - 1);
    let [x, y] = piece
        .at
        .map(|at| ((at - at.round()) * f64::from(TILE)).round() as i32);
    let offset = Vec2::new(
        x + (area.min.x + area.max.x - 2 * cell.x - 1) * TILE / 2,
        -y,
    );
    let thing = draft.list(piece.meaning.prefab, cell);
    draft
        .change(thing, &format!("(Scenery: (offset: {offset:?}))"))
        .map(drop)
}

fn place_tile(piece: &Piece, area: Rect, draft: &mut Draft, warnings: &mut Warnings) {
    let brush = draft.brush_for(piece.meaning.prefab);
    if piece.at.iter().any(|at| at.fract() != 0.0) {
        warnings.add(
            piece.span.clone(),
            "tiles are on whole cells here, so this one is moved to the nearest",
        );
    }
    // Pipes are often sunk into the ground, and either is only a wall.
    let is_plain = |symbol| "#XI".contains(symbol);
    let is_lost = |old| {
        old != EMPTY
            && Brush::Symbol(old) != brush
            && !(is_plain(old) && matches!(brush, Brush::Symbol(new) if is_plain(new)))
    };
    if area.points().any(|cell| is_lost(draft.symbol(cell))) {
        warnings.add(
            piece.span.clone(),
            "a cell holds one tile here, so this takes the place of an earlier one",
        );
    }
    draft.paint_box(area, brush);
}
