//! The systems, and the order that they run in.

mod blocks;
mod boss;
mod channels;
mod combat;
mod contact;
mod crumbling;
mod dragging;
mod echoes;
mod enemies;
mod feedback;
mod heads;
mod hero;
mod life;
pub(super) mod parking;
mod partners;
mod path_geometry;
mod paths;
mod physics;
mod pushing;
mod shots;
mod sleep;
mod spawning;
mod targets;

use reprise_engine::ecs::{Entity, With, WithEither, Without, World};
use reprise_engine::sim::Phase::{LateUpdate, Start, Update};
use reprise_engine::sim::Schedule;
use reprise_engine::value::{Rect, Vec2};

use super::components::*;
use super::finder::Finder;
use super::grid::area_of_cell;
use super::platforms::Platforms;
use super::solids::Solids;
use super::tape::{Buttons, Input};
use super::{HERO, Reprise, Tick, Tiles};

/// The query for every hero but the first: the partner and the echoes.
type Company<'a> = WithEither<&'a Hero, Partner, Echo>;

/// What the systems derive from the state in each tick. A run keeps it only for its memory.
#[derive(Default)]
struct Scratch {
    /// Filled by `paths::move_platforms`, and right until `LateUpdate` despawns anything. Any other
    /// system that needs it calls `read_platforms` first.
    platforms: Platforms,
    pusher: pushing::Pusher,
    /// What the platforms do to each body that they are near.
    pushed: Vec<(Entity, pushing::Outcome)>,
    /// Filled by `heads::note_places`.
    heroes: Vec<heads::Before>,
    /// Only these two carry anything from tick to tick, and only within a batch.
    parking: parking::Parking,
    sleepers: sleep::NearbySleepers,
}

/// Begins to put work off, in a batch of ticks whose states no one sees.
pub(crate) fn begin_laziness(tick: &mut Tick, is_first: bool) {
    // Winding back replaces the world, and with it the sleepers.
    let sleepers = &mut tick.scratch.get::<Scratch>().sleepers;
    sleepers.keep_between_ticks(!tick.rules.has_recorder);
    if tick.rules.can_park {
        parking::begin(tick, is_first);
    }
}

/// Does the work that was put off, so that the state can be seen.
pub(crate) fn catch_up(tick: &mut Tick) {
    let sleepers = &mut tick.scratch.get::<Scratch>().sleepers;
    sleepers.keep_between_ticks(false);
    parking::end(tick);
}

/// A system that is called only if an active entity may have a component, which spares it the cost
/// of starting up.
macro_rules! if_any {
    ($Component:ty, $system:path) => {
        |tick| {
            if tick.world.may_have::<$Component>() {
                never_inlined(tick, $system);
            }
        }
    };
}

/// Calls a system only if there is a body other than the first hero.
#[inline(always)]
fn if_other_bodies(tick: &mut Tick, system: impl FnOnce(&mut Tick)) {
    if !tick.world.query::<&Body>().after(HERO).has_none() {
        never_inlined(tick, system);
    }
}

/// Keeps a system's code out of the test that usually skips it.
#[inline(never)]
fn never_inlined(tick: &mut Tick, system: impl FnOnce(&mut Tick)) {
    system(tick);
}

/// Lists the systems in order, leaving out any that the level has no use for.
///
/// A rule for heroes is inlined for the first, so that the others cost a lone hero little.
#[rustfmt::skip]
pub(crate) fn schedule(rules: &Reprise) -> Schedule<Reprise> {
    let level = &*rules.level;
    let has_company = rules.has_company;
    let has_channels = level.uses::<Plate>() || level.uses::<Gate>() || level.uses::<Driven>();
    let can_drag = level.tile_kinds().any(|tile| rules.can_drag(tile));
    Schedule::default()
        .add(Start, "populate", spawning::populate)
        .add_if(rules.is_for_two(), Start, "spawn partner", partners::spawn_partner)
        .add_if(has_channels, Start, "set switches", channels::switch)
        .add_if(rules.has_recorder, Update, "run tape", echoes::run_tape)
        .add_if(level.uses::<Sleeper>(), Update, "wake", sleep::wake_and_sleep)
        .add(Update, "recover", combat::recover)
        .add_if(!rules.is_for_two(), Update, "respawn", life::respawn)
        .add_if(rules.is_for_two(), Update, "keep together", partners::keep_together)
        .add_if(can_drag, Update, "drag", dragging::drag)
        .add_if(has_channels, Update, "switch", channels::switch)
        .add_if(has_company, Update, "note heads", heads::note_places)
        .add_if(rules.can_park, Update, "park", parking::watch_bodies)
        .add_if(level.has_flyers(), Update, "follow paths", if_any!(Path, paths::move_flyers))
        .add_if(can_drag || level.has_platforms(), Update, "move platforms", paths::move_platforms)
        .add(Update, "steer hero", |tick| hero::steer(tick, HERO))
        .add_if(has_company, Update, "steer others", |tick| tick.each::<Company>(hero::steer))
        .add(Update, "fire", |tick| shots::fire(tick, HERO))
        .add_if(has_company, Update, "others fire", |tick| tick.each::<Company>(shots::fire))
        .add_if(level.uses::<Walker>(), Update, "pace", if_any!(Walker, enemies::update_walkers))
        .add_if(level.uses::<Hopper>(), Update, "hop", if_any!(Hopper, enemies::update_hoppers))
        .add_if(level.uses::<Turret>(), Update, "aim", if_any!(Turret, enemies::update_turrets))
        .add_if(level.uses::<Charger>(), Update, "charge", if_any!(Charger, enemies::update_chargers))
        .add_if(level.uses::<Dropper>(), Update, "drop", if_any!(Dropper, enemies::update_droppers))
        .add_if(level.uses::<Boss>(), Update, "boss", boss::update_bosses)
        .add_if(level.uses::<Gravity>(), Update, "gravity", if_any!(Gravity, physics::apply_gravity))
        .add(Update, "move", |tick| physics::move_hero(tick, HERO))
        .add_if(has_company, Update, "move others", |tick| tick.each::<Company>(physics::move_hero))
        .add(Update, "move bodies", |tick| if_other_bodies(tick, physics::move_bodies))
        .add_if(has_company, Update, "land on heads", heads::land_on_heads)
        .add_if(level.uses::<Carries>(), Update, "carry", physics::carry_children)
        .add(LateUpdate, "bump blocks", |tick| blocks::bump(tick, HERO))
        .add_if(has_company, LateUpdate, "others bump", |tick| tick.each::<Company>(blocks::bump))
        .add_if(level.uses::<Door>(), LateUpdate, "unlock", |tick| blocks::unlock(tick, HERO))
        .add_if(has_company, LateUpdate, "others unlock", |tick| tick.each::<Company>(blocks::unlock))
        .add_if(level.uses::<Crumbles>(), LateUpdate, "crumble", crumbling::crumble)
        .add(LateUpdate, "shots hit", if_any!(Shot, shots::resolve_hits))
        .add(LateUpdate, "touch", |tick| contact::touch(tick, HERO))
        .add_if(has_company, LateUpdate, "others touch", |tick| tick.each::<Company>(contact::touch))
        .add(LateUpdate, "age", if_any!(Lifespan, life::age))
        .add(LateUpdate, "expire", |tick| if_other_bodies(tick, life::remove_spent_bodies))
        .add(LateUpdate, "animate hero", |tick| hero::animate(tick, HERO))
        .add_if(has_company, LateUpdate, "animate others", |tick| tick.each::<Company>(hero::animate))
}

/// The boxes of the living heroes other than the first. The echoes are in order of age, since each
/// is spawned in the lowest free slot.
fn company_areas(world: &World<Parts>) -> impl Iterator<Item = (Entity, Rect)> {
    let heroes = world
        .query::<Without<WithEither<(Entity, &Transform, &BoundingBox), Partner, Echo>, Dead>>();
    heroes.map(|(entity, transform, bounds)| (entity, bounds.at(transform.position)))
}

/// What steers a hero in this tick: a player's frame, or an echo's tape.
#[inline(always)]
fn input_of(tick: &Tick, hero: Entity) -> Input {
    if hero == HERO {
        return Input {
            held: Buttons::matching(|action| tick.input.holds(action)),
            pressed: Buttons::matching(|action| tick.pressed(action)),
        };
    }
    let Some(echo) = tick.world.get::<Echo>(hero) else {
        return Input {
            held: Buttons::matching(|action| tick.input.player(1).holds(action)),
            pressed: Buttons::matching(|action| tick.pressed_by(1, action)),
        };
    };
    let takes = &tick.globals.takes;
    match takes.echo_tapes().get(usize::from(echo.tape)) {
        Some(tape) => tape.input(takes.elapsed_ticks(tick.number)),
        None => Input::default(),
    }
}

/// A hero's box, unless it is dead.
#[inline(always)]
fn living_area(world: &World<Parts>, hero: Entity) -> Option<Rect> {
    let (transform, bounds) = world.fetch::<Without<(&Transform, &BoundingBox), Dead>>(hero)?;
    Some(bounds.at(transform.position))
}

/// The bodies that are awake and alive, with their boxes.
fn living_bodies(world: &World<Parts>) -> impl Iterator<Item = (Entity, Rect)> {
    type Boxed<'a> = (Entity, &'a Transform, &'a BoundingBox);

    let bodies = world.query::<Without<With<Boxed, Body>, Dead>>();
    bodies
        .one_by_one()
        .map(|(entity, transform, bounds)| (entity, bounds.at(transform.position)))
}

/// Whether a body that is awake and alive reaches into a cell.
fn has_body_in(world: &World<Parts>, cell: Vec2, bodies: &mut Finder) -> bool {
    let body = bodies.first_in(area_of_cell(cell), world, living_bodies(world));
    body.is_some()
}

/// Brings `Scratch::platforms` up to date.
fn read_platforms(tick: &mut Tick) {
    tick.scratch.get::<Scratch>().platforms.read(tick.world);
}

/// An entity's box, if it has one.
#[inline]
fn area_of(world: &World<Parts>, entity: Entity) -> Option<Rect> {
    let (transform, bounds) = world.fetch::<(&Transform, &BoundingBox)>(entity)?;
    Some(bounds.at(transform.position))
}

#[inline]
fn is_on_ground(world: &World<Parts>, entity: Entity) -> bool {
    world.get::<Body>(entity).is_some_and(|body| body.on_ground)
}

fn set_pose(tick: &mut Tick, entity: Entity, pose: Pose) {
    if let Some(animation) = tick.world.get_mut::<Animation>(entity) {
        animation.play(pose, tick.number);
    }
}

/// Removes every enemy shot.
fn despawn_missiles(tick: &mut Tick) {
    tick.each::<&Missile>(|tick, missile| {
        tick.world.despawn(missile);
    });
}

/// A tick's `Tiles`. As a macro it borrows only the fields that it needs, so that a system can
/// change the entities meanwhile.
macro_rules! tiles {
    ($tick:expr) => {
        $crate::rules::systems::Tiles::new(&$tick.rules.level, &*$tick.globals)
    };
}

/// A tick's `Solids`, for one body. It borrows only the tiles and `Scratch::platforms`, so that a
/// system can change the entities meanwhile.
macro_rules! solids {
    ($tick:expr) => {
        $crate::rules::systems::Solids::new(
            $crate::rules::systems::tiles!($tick),
            &mut $tick
                .scratch
                .get::<$crate::rules::systems::Scratch>()
                .platforms,
        )
    };
}
use solids;
use tiles;
