//! Builds a draft from a course level's pieces. The course's y goes up, and a draft's goes down.

use std::collections::HashSet;
use std::ops::Range;

use reprise_engine::Result;
use reprise_engine::text::Source;
use reprise_engine::value::{Name, Rect, Vec2};

use super::Player;
use super::pieces::{Piece, is_scenery};
use crate::authoring::{Brush, Draft, EMPTY};
use crate::import::{Extent, Warnings};
use crate::rules::check_entity_count;
use crate::rules::grid::{TILE, UP};

/// The size of the course's window.
pub(super) const MIN_SIZE_CELLS: Vec2 = Vec2::new(20, 12);
/// The symbols of ground, blocks and pipes, which are all only walls.
const WALL_SYMBOLS: &str = "#XI";

/// `blank_draft` makes an empty draft of a size.
pub(super) fn build_draft(
    pieces: &[Piece],
    player: &Player,
    file: &Source,
    blank_draft: impl FnOnce(Vec2) -> Result<Draft>,
    warnings: &mut Warnings,
) -> Result<Draft> {
    let bounds = level_bounds(pieces, player, file, warnings)?;
    let mut draft = blank_draft(bounds.size())?;
    let to_draft_area = |area: Rect| {
        let corner = Vec2::new(area.min.x - bounds.min.x, bounds.max.y - area.max.y);
        Rect::at(corner, area.size())
    };

    let mut placed = HashSet::new();
    let mut scenery_count = 0;
    for piece in pieces {
        let area = to_draft_area(piece_area(piece));
        let prefab = piece.kind.prefab;
        let is_repeat = !placed.insert((prefab, piece.position.map(f64::to_bits)));
        if is_repeat {
            let message = "this repeats an earlier line, so it is skipped";
            warnings.add(&piece.span, message);
        } else if is_scenery(prefab, &draft) {
            scenery_count += 1;
            check_entity_count(scenery_count)
                .map_err(|error| file.locate(piece.span.clone(), error))?;
            place_scenery(piece, area, &mut draft)?;
        } else {
            place_tile(piece, area, &mut draft, warnings);
        }
    }
    add_pole_tops(&mut draft);
    if let Some(area) = player_area(player) {
        place_start(player, to_draft_area(area).min, &mut draft, warnings);
    }
    Ok(draft)
}

pub(super) fn nearest_cell([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x.round() as i32, y.round() as i32)
}

/// The cells that a piece covers, with y up.
fn piece_area(piece: &Piece) -> Rect {
    Rect::at(nearest_cell(piece.position), piece.kind.size_cells)
}

/// The cell that the player starts in, with y up.
fn player_area(player: &Player) -> Option<Rect> {
    Some(Rect::at(nearest_cell(player.position?), Vec2::new(1, 1)))
}

/// The cells that hold the course's window, the pieces and the player, with y up.
fn level_bounds(
    pieces: &[Piece],
    player: &Player,
    file: &Source,
    warnings: &mut Warnings,
) -> Result<Rect> {
    let mut extent = Extent::new(Some(Rect::at(Vec2::ZERO, MIN_SIZE_CELLS)));
    let mut include = |area: Rect, span: &Range<usize>| {
        if area.min.x < 0 || area.min.y < 0 {
            let message =
                "this is left of or below the origin, so the map is extended to take it in";
            warnings.add(span, message);
        }
        extent
            .add(area)
            .map_err(|error| file.locate(span.clone(), error))
    };
    for piece in pieces {
        include(piece_area(piece), &piece.span)?;
    }
    if let Some(area) = player_area(player) {
        include(area, &player.span)?;
    }
    Ok(extent.bounds.unwrap_or_default())
}

/// Gives a top to each pole that lacks one, since some games draw a whole pole as one picture.
fn add_pole_tops(draft: &mut Draft) {
    let pole = draft.brush_for(Name::new("pole"));
    let pole_top = draft.brush_for(Name::new("pole_top"));
    for cell in draft.bounds().points() {
        let above = cell + UP;
        if Brush::Symbol(draft.symbol(cell)) == pole && draft.symbol(above) == EMPTY {
            draft.paint(cell, pole_top);
        }
    }
}

/// Puts the start in `cell`, or else in the first empty cell above it.
fn place_start(player: &Player, cell: Vec2, draft: &mut Draft, warnings: &mut Warnings) {
    let empty_cell = (0..=cell.y)
        .rev()
        .map(|y| Vec2::new(cell.x, y))
        .find(|&candidate| draft.symbol(candidate) == EMPTY);
    if empty_cell != Some(cell) {
        let message = "the player starts inside a tile, so it is moved up";
        warnings.add(&player.span, message);
    }
    let hero = draft.brush_for(Name::new("hero"));
    draft.paint(empty_cell.unwrap_or(cell), hero);
}

/// Lists a decoration, offset so that our picture stands in the middle of where the course's stood.
fn place_scenery(piece: &Piece, area: Rect, draft: &mut Draft) -> Result<()> {
    let cell = Vec2::new(area.centre().x, area.max.y - 1);
    let pixels_lost_to_rounding =
        |cells: f64| ((cells - cells.round()) * f64::from(TILE)).round() as i32;
    let [right, up] = piece.position.map(pixels_lost_to_rounding);
    let pixels_to_middle = (area.min.x + area.max.x - 2 * cell.x - 1) * TILE / 2;
    let offset = Vec2::new(right + pixels_to_middle, -up);
    let entity_ref = draft.add_listed(piece.kind.prefab, cell);
    draft.override_components(entity_ref, &format!("(Scenery: (offset: {offset:?}))"))?;
    Ok(())
}

fn place_tile(piece: &Piece, area: Rect, draft: &mut Draft, warnings: &mut Warnings) {
    if piece.position.iter().any(|cells| cells.fract() != 0.0) {
        let message = "tiles are on whole cells here, so this one is moved to the nearest";
        warnings.add(&piece.span, message);
    }
    let brush = draft.brush_for(piece.kind.prefab);
    let paints_wall = matches!(brush, Brush::Symbol(symbol) if WALL_SYMBOLS.contains(symbol));
    let loses_tile = |cell| {
        let old = draft.symbol(cell);
        // Pipes are often sunk into the ground, and one wall over another loses nothing.
        let stays_a_wall = paints_wall && WALL_SYMBOLS.contains(old);
        old != EMPTY && Brush::Symbol(old) != brush && !stays_a_wall
    };
    if area.points().any(loses_tile) {
        let message = "a cell holds one tile here, so this takes the place of an earlier one";
        warnings.add(&piece.span, message);
    }
    draft.fill_rect(area, brush);
}
