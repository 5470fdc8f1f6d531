//! Which inputs the solver tries from a state.

use reprise_engine::ecs::{With, World};
use reprise_engine::sim::{Frame, State};
use reprise_engine::value::Vec2;

use super::echo_planner::EchoPlanner;
use super::hero_state::HeroState;
use crate::rules::components::{Act, Boss, Breakable, Enemy, Parts, Tough, Transform};
use crate::rules::grid::{DOWN, TILE, area_around, cells_under};
use crate::rules::{Action, Level, Reprise, Tiles};

/// How near an enemy has to be for a shot to be worth trying.
const ENEMY_RANGE_PIXELS: Vec2 = Vec2::new(9 * TILE, 2 * TILE);
/// How near a breakable tile has to be for a shot to be worth trying.
const TILE_RANGE_PIXELS: Vec2 = Vec2::new(3 * TILE, TILE);
/// A dash is worth trying when its cooldown has no more than this left.
const MAX_DASH_WAIT_TICKS: u8 = 6;

// Flags for the optional kinds of move. Together they make an index into `MoveSets`.
const SHOOT: usize = 1;
const DASH: usize = 2;
const CLIMB: usize = 4;
const ECHO: usize = 8;

/// The list of moves for each combination of flags, built once.
pub(super) struct MoveSets([Vec<Frame<Action>>; 16]);

impl MoveSets {
    /// Two players make the same moves, which keeps them together.
    pub fn new(players: usize) -> Self {
        let for_all = |frame: Frame<Action>| {
            (1..players).fold(frame, |all, player| all.with_player(player, frame))
        };
        Self(std::array::from_fn(|flags| {
            list_moves(flags).into_iter().map(for_all).collect()
        }))
    }

    /// Leaves out the kinds of move that are no use in this state, since each slows the search.
    pub fn worth_trying(
        &self,
        level: &Level,
        state: &State<Reprise>,
        planner: Option<&EchoPlanner>,
    ) -> &[Frame<Action>] {
        let mut flags = 0;
        if let Some(hero) = HeroState::read(&state.world) {
            let tiles = Tiles::new(level, &state.globals);
            if has_target(&state.world, tiles, hero.centre) {
                flags |= SHOOT;
            }
            if hero.movement.dash_rest_ticks <= MAX_DASH_WAIT_TICKS
                && hero.movement.dashes_used <= level.tuning.dashes
            {
                flags |= DASH;
            }
            let under_feet = hero.transform.position + DOWN;
            if is_ladder_or_one_way(tiles, hero.centre) || is_ladder_or_one_way(tiles, under_feet) {
                flags |= CLIMB;
            }
            if planner.is_some_and(|planner| planner.is_echo_useful(state, &hero)) {
                flags |= ECHO;
            }
        }
        &self.0[flags]
    }
}

/// The moves for one combination of flags, the plainest first.
fn list_moves(flags: usize) -> Vec<Frame<Action>> {
    use Action::*;

    let hold = |actions: &[Action]| Frame::from_iter(actions.iter().copied());
    let mut moves = vec![
        hold(&[Right]),
        hold(&[Left]),
        hold(&[]),
        hold(&[Right, Jump]),
        hold(&[Left, Jump]),
        hold(&[Jump]),
    ];
    if flags & DASH != 0 {
        moves.extend([hold(&[Right, Dash]), hold(&[Left, Dash])]);
    }
    if flags & CLIMB != 0 {
        moves.extend([hold(&[Up]), hold(&[Down]), hold(&[Down, Jump])]);
    }
    if flags & SHOOT != 0 {
        let shooting: Vec<_> = moves.iter().map(|frame| frame.with(Shoot)).collect();
        moves.extend(shooting);
    }
    if flags & ECHO != 0 {
        moves.push(hold(&[Echo]));
    }
    moves
}

/// Whether there is an enemy or a breakable tile in range, or a boss that is fighting.
fn has_target(world: &World<Parts>, tiles: Tiles, hero_centre: Vec2) -> bool {
    let enemy_range = area_around(hero_centre, ENEMY_RANGE_PIXELS);
    let mut enemies = world.query::<With<&Transform, Enemy>>();
    if enemies.any(|enemy| enemy_range.contains(enemy.position)) {
        return true;
    }
    let has_breakable_tile = cells_under(area_around(hero_centre, TILE_RANGE_PIXELS))
        .points()
        .filter_map(|cell| tiles.get(cell))
        .any(|tile| tile.prefab.has::<Breakable>() || tile.prefab.has::<Tough>());
    has_breakable_tile || world.query::<&Boss>().any(|boss| boss.act != Act::Waiting)
}

fn is_ladder_or_one_way(tiles: Tiles, point: Vec2) -> bool {
    let tile = tiles.get(point / TILE);
    tile.is_some_and(|tile| tile.is_ladder || tile.is_one_way)
}
