//! The platformer's moves and its measure of progress, for the solver. It reads only what any level has.

mod chart;

use std::sync::Arc;

use chart::{Chart, Field};

use super::components::{Body, BoundingBox, Breakable, Dead, Enemy, Goal, Hero, Shot, Transform};
use super::tiles::cells_under;
use super::{Action, Level, Reprise, TILE, Tiles};
use crate::engine::ecs::{Entity, With, Without};
use crate::engine::sim::{Frame, Guide, Run, Standing, State};
use crate::engine::value::{Rect, Vec2};

/// How near something has to be for a shot at it to be worth trying, and for its place to matter.
const SIGHT: Vec2 = Vec2::new(8 * TILE, 2 * TILE);
const NEARBY: Vec2 = Vec2::new(3 * TILE, 3 * TILE);

pub(super) struct Scout {
    level: Arc<Level>,
    to_goal: Field,
    proof: Option<&'static str>,
    /// Those that shoot come last.
    moves: Vec<Frame<Action>>,
}

#[derive(Clone, Copy)]
struct Seen {
    centre: Vec2,
    faces_left: bool,
    body: Body,
}

impl Scout {
    pub fn new(start: &Run<Reprise>) -> Self {
        let (level, world) = (Arc::clone(&start.rules().level), &start.state().world);
        let goals = || world.query::<With<(Entity, &Transform, &BoundingBox), Goal>>().and_inactive();
        let is_goal = |&cell: &Vec2| level.tile_at(cell).is_some_and(|tile| tile.prefab.has::<Goal>());
        let mut targets: Vec<Vec2> = Rect::at(Vec2::ZERO, level.size).points().filter(is_goal).collect();
        // A goal is touched only from where nothing solid lies between the hero and its foot.
        for (_, transform, bounds) in goals() {
            let cells = cells_under(bounds.at(transform.position));
            targets.extend(Rect { min: Vec2::new(cells.min.x, cells.max.y - 1), ..cells }.points());
        }
        let chart = Chart::new(&level);
        let to_goal = chart.field(targets.iter().copied());

        let goals_stand_still = goals().all(|(goal, ..)| !world.has::<Body>(goal) && world.parent(goal).is_none());
        let is_sealed = |hero: Seen| !chart.is_wall(hero.centre / TILE) && to_goal.at(hero.centre).is_none();
        let proof = match find_hero(start.state()) {
            _ if targets.is_empty() => Some("it has no goal"),
            hero if goals_stand_still && hero.is_some_and(is_sealed) => Some("solid walls seal the goal off"),
            _ => None,
        };

        let with = |frames: Vec<Frame<Action>>, action| {
            frames.iter().copied().chain(frames.iter().map(|it| it.with(action))).collect()
        };
        let running = vec![Frame::EMPTY.with(Action::Right), Frame::EMPTY.with(Action::Left), Frame::EMPTY];
        Self { level, to_goal, proof, moves: with(with(running, Action::Jump), Action::Shoot) }
    }

    fn has_target(&self, state: &State<Reprise>, centre: Vec2) -> bool {
        let (sight, tiles) = (around(centre, SIGHT), Tiles::new(&self.level, &state.globals));
        let cells = cells_under(around(centre, Vec2::new(3 * TILE, TILE)));
        state.world.query::<With<&Transform, Enemy>>().any(|enemy| sight.contains(enemy.position))
            || cells.points().any(|cell| tiles.get(cell).is_some_and(|tile| tile.prefab.has::<Breakable>()))
    }
}

impl Guide<Reprise> for Scout {
    fn moves(&self, state: &State<Reprise>) -> &[Frame<Action>] {
        let shoots = find_hero(state).is_some_and(|hero| self.has_target(state, hero.centre));
        &self.moves[..self.moves.len() / if shoots { 1 } else { 2 }]
    }

    fn standing(&self, state: &State<Reprise>) -> Option<Standing> {
        let Seen { centre, faces_left, body } = find_hero(state)?;
        let cell = centre / TILE;
        if cell.y >= self.level.size.y {
            return None;
        }
        let pixels = self.to_goal.at(centre).unwrap_or(u32::MAX / 4);
        let distance = u64::from(pixels) * 256 / u64::from(self.level.tuning.run_speed.0.max(64).unsigned_abs());

        let nearby = around(centre, NEARBY);
        let enemies = state.world.query::<With<&Transform, Enemy>>().filter(|it| nearby.contains(it.position));
        let enemies = enemies.fold(0_i32, |mix, it| mix.wrapping_mul(31).wrapping_add(1 + it.position.x / TILE));
        let shot = state.world.query::<With<&Transform, Shot>>().next().map(|it| (it.position - centre) / (2 * TILE));
        let tiles = Tiles::new(&self.level, &state.globals);
        let walls = Rect::at(cell, Vec2::new(1, 1)).grown(2).points();
        let walls = walls.fold(0_u32, |bits, cell| bits << 1 | u32::from(tiles.is_solid(cell)));

        let motion = (centre / 4, body.velocity.x.0 / 192, body.velocity.y.0 / 256, body.on_ground);
        let held = [Action::Jump, Action::Shoot].map(|action| state.input().holds(action));
        let detail = (motion, held, faces_left && body.velocity.x.0 == 0, enemies, shot, walls);
        Some(Standing::new(distance.min(u64::from(u32::MAX / 2)) as u32, (cell, body.on_ground), detail))
    }

    fn impossible(&self) -> Option<String> {
        self.proof.map(String::from)
    }
}

fn find_hero(state: &State<Reprise>) -> Option<Seen> {
    let (_, transform, bounds, &body) =
        state.world.query::<Without<(&Hero, &Transform, &BoundingBox, &Body), Dead>>().next()?;
    Some(Seen { centre: bounds.at(transform.position).centre(), faces_left: transform.faces_left, body })
}

fn around(centre: Vec2, reach: Vec2) -> Rect {
    Rect { min: centre - reach, max: centre + reach }
}
