//! Chooses where the run starts and ends, on a map that was made for another game.

use std::sync::Arc;

use reprise_engine::Result;
use reprise_engine::value::{Rect, Vec2};
use rustc_hash::FxHashSet;

use super::collect::Placement;
use super::meaning::{Evidence, HERO, Role};
use super::terrain::{Terrain, around, distance};
use crate::authoring::Draft;
use crate::import::Warnings;
use crate::import::reach::Reach;
use crate::rules::Level;

/// Each higher jump to try, with its height in cells. The usual one is a little over three.
const HIGHER_JUMPS: [(&str, u32); 2] = [("1600", 5), ("1920", 7)];
/// A higher jump, or a less natural start, has to reach so many percent of the floors to be chosen.
const WORTHWHILE_PERCENT: usize = 160;
/// An exit that is this near the start is the way in.
const ENTRANCE_CELLS: i32 = 3;
/// How far from its place on the map a goal may be put, to be within reach.
const GOAL_MARGIN_CELLS: i32 = 2;
/// Of more exits than this, the rest are left out.
const MAX_GOALS: usize = 100;

/// Of several starts, keeps the likeliest and warns of those that are as likely.
pub(super) fn choose_start<'a>(
    starts: &[&'a Placement],
    warnings: &mut Warnings,
) -> Option<&'a Placement> {
    let rank = |start: &Placement| {
        let reading = &start.source.reading;
        (
            !start.is_overridden(),
            reading.evidence == Evidence::Layer,
            reading.rank,
        )
    };
    let chosen = starts.iter().min_by_key(|start| rank(start))?;
    let rivals = starts.iter().filter(|start| rank(start) == rank(chosen));
    for rival in rivals.skip(1) {
        let message = format!(
            "this is a second start, and the first is used, at {:?}",
            chosen.area.min
        );
        warnings.add(&rival.source.span, message);
    }
    Some(chosen)
}

/// The cell that a start is in, or if the hero could not live there, the nearest that will do.
pub(super) fn settle_start(start: &Placement, terrain: Terrain, warnings: &mut Warnings) -> Vec2 {
    let cell = start.area.min;
    // A designer who writes for this game may well start the hero over a lift or a spring.
    let is_trusted = start.source.reading.evidence <= Evidence::Class && has_platforms(terrain);
    if terrain.landing(cell).is_some() || (is_trusted && terrain.is_free(cell)) {
        return cell;
    }
    let Some(floor) = terrain.nearest_floor(cell) else {
        return cell;
    };
    let message =
        format!("the start is inside something or over nothing, so it moves to {floor:?}");
    warnings.add(&start.source.span, message);
    floor
}

/// Whether the map has lifts or the like, of which the search for what is in reach knows nothing.
pub(super) fn has_platforms(terrain: Terrain) -> bool {
    let mut entities = terrain.layout.entities.iter();
    entities.any(|entity| matches!(entity.prefab.as_str(), "lift" | "press"))
}

pub(super) struct Finish {
    pub goals: Vec<Vec2>,
    /// The tuning's new `jump_speed`, if the usual one is too low for the map.
    pub jump_speed: Option<&'static str>,
}

/// Plays a level that has the map's tiles and nothing else.
pub(super) struct Planner<'a> {
    pub terrain: Terrain<'a>,
    /// The level with its tiles alone.
    pub bare: &'a Draft,
    pub exits: &'a [&'a Placement],
    /// Whether the map's own properties set the tuning, which then stays as it is.
    pub has_tuning: bool,
}

impl Planner<'_> {
    /// The map's start or else a good one, with all that can be reached from there.
    pub fn start_and_reach(
        &self,
        start: Option<Vec2>,
        warnings: &mut Warnings,
    ) -> Result<(Vec2, Reach)> {
        let level = self.level_with_jump(None)?;
        Ok(match start {
            Some(start) => (start, Reach::explore(&level, start)),
            None => self.find_start(&level, warnings),
        })
    }

    pub fn plan_finish(
        &self,
        start: Vec2,
        reach: Reach,
        warnings: &mut Warnings,
    ) -> Result<Finish> {
        let mut exits = self.exits.to_vec();
        exits.retain(|exit| !self.is_entrance(exit, start));
        let (reach, jump_speed) = self.raise_jump(start, reach, &exits, warnings)?;
        Ok(Finish {
            goals: self.place_goals(start, &reach, &exits, warnings),
            jump_speed,
        })
    }

    fn level_with_jump(&self, jump_speed: Option<&str>) -> Result<Arc<Level>> {
        let mut draft = self.bare.clone();
        draft.add_listed(HERO, Vec2::ZERO);
        if let Some(speed) = jump_speed {
            draft.set_level_property("jump_speed", speed)?;
        }
        Ok(Arc::new(draft.check()?.level))
    }

    /// Tries the ends of the main open space, and keeps the first that leads to most of it.
    fn find_start(&self, level: &Arc<Level>, warnings: &mut Warnings) -> (Vec2, Reach) {
        let floors = self.terrain.main_floors();
        let corner =
            |key: &dyn Fn(Vec2) -> (i32, i32)| floors.iter().copied().min_by_key(|&cell| key(cell));
        let mut candidates = Vec::new();
        for candidate in [
            corner(&|cell| (cell.x, -cell.y)),
            corner(&|cell| (cell.x, cell.y)),
            corner(&|cell| (cell.y, cell.x)),
            corner(&|cell| (-cell.x, -cell.y)),
        ] {
            candidates.extend(candidate.filter(|cell| !candidates.contains(cell)));
        }

        let mut best = (Vec2::ZERO, Reach::default());
        for candidate in candidates {
            let reach = Reach::explore(level, candidate);
            let is_enough = !reach.is_complete || is_most_of(&reach, &floors);
            if is_worthwhile(&reach, &best.1) {
                best = (candidate, reach);
            }
            if is_enough {
                break;
            }
        }
        let message = format!("there is no start, so it is put at {:?}", best.0);
        warnings.add_unplaced(message);
        best
    }

    fn is_entrance(&self, exit: &Placement, start: Vec2) -> bool {
        let is_the_only_exit = self.exits.len() == 1 && exit.source.reading.role != Role::Door;
        let margin = if is_the_only_exit { 0 } else { ENTRANCE_CELLS };
        !exit.is_overridden() && self.extent_of(exit).overlaps(around(start, margin))
    }

    /// The cells of the level that an exit covers on the map.
    fn extent_of(&self, exit: &Placement) -> Rect {
        let origin = self.terrain.layout.bounds.min;
        let extent = exit.source.extent;
        extent.map_or(exit.area, |cells| cells.moved(-origin))
    }

    /// Other games' heroes jump higher, in cells, where the tiles are small. This finds the lowest
    /// jump that gets to an exit or, failing that, to much more of the map.
    fn raise_jump(
        &self,
        start: Vec2,
        usual: Reach,
        exits: &[&Placement],
        warnings: &mut Warnings,
    ) -> Result<(Reach, Option<&'static str>)> {
        let finds_exit = |reach: &Reach| !self.goals_in_reach(reach, exits).is_empty();
        let is_good = finds_exit(&usual)
            || (exits.is_empty() && is_most_of(&usual, &self.terrain.main_floors()));
        if is_good || self.has_tuning || !usual.is_complete {
            return Ok((usual, None));
        }
        let mut best = (usual, None);
        for jump @ (speed, _) in HIGHER_JUMPS {
            let reach = Reach::explore(&self.level_with_jump(Some(speed))?, start);
            let has_exit = finds_exit(&reach);
            if has_exit || is_worthwhile(&reach, &best.0) {
                best = (reach, Some(jump));
            }
            if has_exit {
                break;
            }
        }
        let (reach, jump) = best;
        if let Some((_, cells)) = jump {
            warnings.add_unplaced(format!(
                "the usual jump is too low for this map, so the hero jumps {cells} cells"
            ));
        }
        Ok((reach, jump.map(|(speed, _)| speed)))
    }

    /// For each exit that the hero gets to, the cell for its goal.
    fn goals_in_reach(&self, reach: &Reach, exits: &[&Placement]) -> Vec<Vec2> {
        let floors: FxHashSet<Vec2> = reach.floors.iter().copied().collect();
        let mut goals: Vec<Vec2> = Vec::new();
        for exit in exits.iter().take(MAX_GOALS) {
            let foot = exit.area.min;
            let near = self
                .extent_of(exit)
                .union(exit.area)
                .grown(GOAL_MARGIN_CELLS);
            let cells = reach.cells.iter().copied();
            let is_usable = |&cell: &Vec2| near.contains(cell) && self.terrain.is_free(cell);
            // The goal stays in its own cell if it can, and otherwise stands on a floor.
            let best = cells.filter(is_usable).min_by_key(|&cell| {
                let is_in_air = !floors.contains(&cell);
                (cell != foot, is_in_air, distance(cell, foot), cell)
            });
            goals.extend(best);
        }
        goals
    }

    fn place_goals(
        &self,
        start: Vec2,
        reach: &Reach,
        exits: &[&Placement],
        warnings: &mut Warnings,
    ) -> Vec<Vec2> {
        let mut goals = self.goals_in_reach(reach, exits);
        let are_doors = exits
            .iter()
            .all(|exit| exit.source.reading.role == Role::Door);
        if are_doors {
            // Doors lead everywhere, and the run should not end at the first.
            let farthest = goals
                .iter()
                .copied()
                .max_by_key(|&goal| distance(goal, start));
            goals = Vec::from_iter(farthest);
        }
        if !goals.is_empty() {
            return thinned(goals);
        }
        let as_drawn = exits.iter().take(MAX_GOALS).map(|exit| exit.area.min);
        if exits
            .iter()
            .any(|exit| exit.is_overridden() || !reach.is_complete)
        {
            return as_drawn.collect();
        }
        let Some(&farthest) = reach.floors.last().filter(|&&cell| cell != start) else {
            return as_drawn.collect();
        };
        let place = format!("the farthest place that the hero can reach, {farthest:?}");
        match exits.first() {
            None => warnings.add_unplaced(format!("there is no goal, so one is put at {place}")),
            Some(exit) => warnings.add(
                &exit.source.span,
                format!("no way to this exit was found, so the goal is put at {place}"),
            ),
        }
        vec![farthest]
    }
}

/// An exit is often several tiles, and one goal will do for them all.
fn thinned(goals: Vec<Vec2>) -> Vec<Vec2> {
    let mut kept: Vec<Vec2> = Vec::new();
    for goal in goals {
        let is_apart = |&other: &Vec2| distance(other, goal) > 2 * GOAL_MARGIN_CELLS;
        if kept.iter().all(is_apart) {
            kept.push(goal);
        }
    }
    kept
}

fn is_worthwhile(new: &Reach, old: &Reach) -> bool {
    new.floors.len() * 100 > old.floors.len() * WORTHWHILE_PERCENT
}

/// Whether nothing could reach enough more of these floors to be worthwhile.
fn is_most_of(reach: &Reach, floors: &[Vec2]) -> bool {
    reach.floors.len() * WORTHWHILE_PERCENT >= floors.len() * 100
}
