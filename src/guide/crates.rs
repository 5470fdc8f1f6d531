//! The moves that drag crates: out of the way, or to where they make a step.
//!
//! A drag is three moves. The first takes a crate, the next carries it, and any other lets it go.

use std::hash::BuildHasher;
use std::sync::Arc;

use reprise_engine::sim::{Frame, State};
use reprise_engine::value::Vec2;
use rustc_hash::FxBuildHasher;

use super::hero_state::HeroState;
use crate::rules::components::{Draggable, Dragged, Transform};
use crate::rules::grid::{DOWN, TILE, area_around, area_of_cell};
use crate::rules::{Action, Level, Reprise, TileKind, Tiles};

/// How far from the hero a crate is taken, which is about what the screen shows.
const REACH_CELLS: Vec2 = Vec2::new(11, 7);
/// Only so many of the nearest crates are tried.
const MAX_CRATES: usize = 3;
/// Where a crate is put, to either side of the hero: a stepping stone, a low step, a high one.
const PLACES_CELLS: [Vec2; 3] = [Vec2::new(4, 1), Vec2::new(3, -1), Vec2::new(1, -2)];
/// How near a crate has to be to make the hero's place another region.
const LAYOUT_CELLS: Vec2 = Vec2::new(5, 3);

/// What the crates add to a state's key.
#[derive(Hash)]
pub(super) struct CrateKey {
    /// The cell of the crate that is held, and of the pointer.
    pub held: Option<(Vec2, Vec2)>,
    layout: u64,
}

/// A level's crates, as the solver sees them.
pub(super) struct Crates {
    level: Arc<Level>,
}

impl Crates {
    /// Returns `None` if the level has none.
    pub fn of(level: &Arc<Level>) -> Option<Self> {
        let level = Arc::clone(level);
        let has_crates = level.tile_kinds().any(is_crate);
        has_crates.then_some(Self { level })
    }

    pub fn add_moves(&self, state: &State<Reprise>, moves: &mut Vec<Frame<Action>>) {
        let Some(hero) = HeroState::read(&state.world).filter(|hero| hero.body.on_ground) else {
            return;
        };
        let own_cell = hero.centre / TILE;
        let point_at = |cell| Frame::EMPTY.pointing(area_of_cell(cell).centre());
        if held(state).is_some() {
            for Vec2 { x, y } in PLACES_CELLS {
                moves.extend([x, -x].map(|x| point_at(own_cell + Vec2::new(x, y))));
            }
        } else if !state.input().holds(Action::Grab) {
            let mut cells = Vec::from_iter(self.near(own_cell, REACH_CELLS, state));
            cells.retain(|&cell| cell != own_cell + DOWN);
            cells.sort_by_key(|cell| cell.x.abs_diff(own_cell.x) + cell.y.abs_diff(own_cell.y));
            moves.extend(cells.into_iter().take(MAX_CRATES).map(point_at));
        }
    }

    pub fn key(&self, state: &State<Reprise>, hero: &HeroState) -> CrateKey {
        let near = self.near(hero.centre / TILE, LAYOUT_CELLS, state);
        CrateKey {
            held: held(state),
            layout: near.fold(0, |hash, cell| FxBuildHasher.hash_one((hash, cell))),
        }
    }

    fn near<'a>(
        &'a self,
        cell: Vec2,
        reach: Vec2,
        state: &'a State<Reprise>,
    ) -> impl Iterator<Item = Vec2> + 'a {
        let tiles = Tiles::new(&self.level, &state.globals);
        let cells = area_around(cell, reach).points();
        cells.filter(move |&cell| tiles.get(cell).is_some_and(is_crate))
    }
}

/// In the sandbox any tile can be dragged, but the solver keeps to crates.
pub(super) fn is_crate(tile: &TileKind) -> bool {
    tile.is_solid && tile.prefab.has::<Draggable>()
}

fn held(state: &State<Reprise>) -> Option<(Vec2, Vec2)> {
    let pointer = state.input().pointer()?;
    let mut crates = state.world.query::<(&Dragged, &Transform)>();
    let (_, transform) = crates.find(|(dragged, _)| dragged.is_held)?;
    Some((transform.position / TILE, pointer / TILE))
}
