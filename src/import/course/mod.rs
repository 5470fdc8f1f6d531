//! Imports the `level.txt` of the games that are written for the COMP 4300 course.

mod limits;
mod names;
mod pieces;
mod place;
mod player;
mod records;
mod sizes;

use std::collections::BTreeSet;
use std::path::Path;

use limits::LowerBounds;
use pieces::{Piece, PieceReader};
use player::{Player, STOCK_CELL_PIXELS};
use reprise_engine::Result;
use reprise_engine::files::Data;
use reprise_engine::text::Source;
use reprise_engine::value::Name;
use sizes::AssetList;

use super::{Warnings, game_defaults};
use crate::authoring::Draft;

/// The symbols for the tiles that the default legend lacks.
const LEGEND: &str =
    "{ 'X': \"block\", 'I': \"pipe\", '|': \"pole\", 'O': \"pole_top\", 'u': \"used_prize\" }";

/// The sides of a cell that games with positions in pixels use, largest first.
const PIXEL_GRIDS: [f64; 3] = [STOCK_CELL_PIXELS, 32.0, 16.0];

/// A player further than this beyond every piece is taken to be placed in pixels.
const MAX_PLAYER_MARGIN_CELLS: f64 = 16.0;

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
    let defaults = game_defaults(data)?;
    let mut pieces = Vec::new();
    let mut player: Option<Player> = None;
    let mut reader = PieceReader::new(&defaults);
    let mut lower_bounds = LowerBounds::new();
    for record in records::records(file) {
        if record.keyword().is("Player") {
            let later = Player::read(&record, warnings)?;
            if let Some(earlier) = player {
                let message = "a later `Player` line takes the place of this one";
                warnings.add(&earlier.span, message);
            }
            player = Some(later);
        } else if let Some(piece) = reader.read(&record, warnings)? {
            lower_bounds
                .add(&piece, &defaults)
                .map_err(|error| file.locate(piece.span.clone(), error))?;
            pieces.push(piece);
        }
    }
    if player.is_none() {
        warnings.add_unplaced("there is no `Player` line, so the stock player is used");
    }
    let mut player = player.unwrap_or(Player::STOCK);

    use_flag_as_goal(&mut pieces, warnings);
    let cell_pixels = convert_pieces_to_cells(&mut pieces, &player, warnings);
    convert_player_to_cells(&mut player, &pieces, cell_pixels, warnings);
    if let Some(assets) = assets {
        AssetList::read(assets)?.resize_pieces(&mut pieces, warnings);
    }
    let fields = level_fields(&pieces, &player, cell_pixels, &defaults, warnings);
    let blank_draft = |size| Draft::blank(name, size, &fields, data);
    place::build_draft(&pieces, &player, file, blank_draft, warnings)
}

/// In a level with no pole, turns each flag into one, so that the level can be finished.
fn use_flag_as_goal(pieces: &mut [Piece], warnings: &mut Warnings) {
    let is_pole = |piece: &Piece| piece.kind.prefab.as_str().starts_with("pole");
    if pieces.iter().any(is_pole) {
        return;
    }
    for piece in pieces {
        if piece.kind == names::FLAG {
            piece.kind = names::POLE;
            let message = "there is no pole, so the flag is taken for the goal";
            warnings.add(&piece.span, message);
        }
    }
}

/// Converts the pieces' positions to cells if they are in pixels. Returns a cell's side in pixels.
fn convert_pieces_to_cells(pieces: &mut [Piece], player: &Player, warnings: &mut Warnings) -> f64 {
    if let Some(cell_pixels) = detect_pixel_grid(pieces) {
        let message = format!("the places are taken to be in pixels, {cell_pixels} to a cell");
        warnings.add(&pieces[0].span, message);
        for piece in pieces {
            piece.position = piece.position.map(|pixels| pixels / cell_pixels);
        }
        return cell_pixels;
    }
    let cell_pixels = player.likely_cell_pixels();
    if cell_pixels != STOCK_CELL_PIXELS {
        let message = format!("from the player's size, a cell is taken to be {cell_pixels} pixels");
        warnings.add(&player.span, message);
    }
    cell_pixels
}

/// The common cell size of which every floor tile's position is a multiple, if there is one.
fn detect_pixel_grid(pieces: &[Piece]) -> Option<f64> {
    let floor: Vec<[f64; 2]> = pieces
        .iter()
        .filter(|piece| piece.is_floor())
        .map(|piece| piece.position)
        .collect();
    // So few tiles, or tiles on one spot, could be multiples by chance.
    if floor.len() <= 2 || floor.iter().all(|position| *position == floor[0]) {
        return None;
    }
    let coordinates = floor.as_flattened();
    PIXEL_GRIDS
        .into_iter()
        .find(|side| coordinates.iter().all(|pixels| pixels % side == 0.0))
}

/// Converts the player's position to cells if it is too far out to be in cells already.
fn convert_player_to_cells(
    player: &mut Player,
    pieces: &[Piece],
    cell_pixels: f64,
    warnings: &mut Warnings,
) {
    let limit = |axis: usize| {
        let coordinates = pieces.iter().map(|piece| piece.position[axis]);
        coordinates.fold(0.0, f64::max) + MAX_PLAYER_MARGIN_CELLS
    };
    if let Some([x, y]) = player.position
        && (x > limit(0) || y > limit(1))
    {
        player.position = Some([x, y].map(|pixels| (pixels / cell_pixels).floor()));
        warnings.add(&player.span, "the player's place is taken to be in pixels");
    }
}

/// The level's `tuning`, `legend` and `prefabs` fields, as RON.
///
/// Every tile can be dragged, and a prize is always a coin.
fn level_fields(
    pieces: &[Piece],
    player: &Player,
    cell_pixels: f64,
    defaults: &Draft,
    warnings: &mut Warnings,
) -> String {
    let mut tuning = String::new();
    for (name, value) in player.tuning(cell_pixels, warnings) {
        tuning += &format!("        {name}: {value},\n");
    }
    let hero = player.components(cell_pixels, warnings);
    let mut prefabs = format!("        \"hero\": {hero},\n");
    for name in tiles_used(pieces, defaults) {
        let prize = match name.as_str() {
            "prize" => ", Prize: (rare_percent: 0)",
            _ => "",
        };
        prefabs += &format!("        \"{name}\": (Draggable: (){prize}),\n");
    }
    format!(
        "    tuning: (\n{tuning}    ),\n    legend: {LEGEND},\n    prefabs: {{\n{prefabs}    }},\n"
    )
}

/// The tiles among the pieces, and the tiles that those can turn into.
fn tiles_used(pieces: &[Piece], defaults: &Draft) -> BTreeSet<Name> {
    let mut tiles: BTreeSet<Name> = pieces.iter().map(|piece| piece.kind.prefab).collect();
    tiles.retain(|&name| defaults.is_tile(name));
    for (tile, becomes) in [("prize", "used_prize"), ("pole", "pole_top")] {
        if tiles.contains(&Name::new(tile)) {
            tiles.insert(Name::new(becomes));
        }
    }
    tiles
}
