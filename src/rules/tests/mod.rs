//! The helpers of the rules' tests, which play small levels and look at what happened.

mod batches;
mod channels;
mod crowds;
mod dragging;
mod echoes;
mod enemies;
mod fixtures;
mod invariants;
mod levels;
mod movement;
mod partners;
mod platforms;
mod properties;
pub(super) mod work;

use std::fmt::{self, Debug};

use reprise_engine::Result;
use reprise_engine::ecs::{Without, World};
use reprise_engine::files::Data;
use reprise_engine::sim::{Frame, Run, Simulation};
use reprise_engine::text::Source;

use super::Action::{Dash, Down, Jump, Left, Right, Shoot, Up};
use super::components::*;
use super::grid::{TILE, area_of_cell};
use super::platforms::Platforms;
use super::solids::Solids;
use super::*;

/// How long a run may go on while a test waits for something to happen.
const MAX_TICKS: usize = 2000;

/// Steps of input: how many ticks each lasts, and what is held.
type Script<'a> = &'a [(u32, &'a [Action])];

fn read_level(text: &str) -> Result<Level> {
    let source = Source::new("level.ron", text);
    Reprise::read_level(source.root()?, Some(&Data::new(Reprise::files())))
}

/// A level that is only a map.
fn level_of(map: &[impl Debug]) -> Level {
    read_level(&format!("(map: {map:?})")).unwrap()
}

/// Starts a game on a map, and plays a script.
fn play(map: &[&str], script: Script) -> Game {
    let mut game = Game::on_map(map, 0);
    game.play(script);
    game
}

/// A run, with all its events and the hero's position on every tick.
struct Game {
    run: Run<Reprise>,
    events: Vec<Event>,
    path: Vec<Vec2>,
}

impl Game {
    fn with_setup(level: impl Into<Arc<Level>>, change: impl FnOnce(&mut Setup<Reprise>)) -> Self {
        let mut setup = Setup::new(level);
        change(&mut setup);
        let run = Run::new(&setup);
        Self {
            path: Vec::from_iter(Reprise::player(run.state())),
            run,
            events: Vec::new(),
        }
    }

    fn from_text(level: &str) -> Self {
        Self::with_setup(read_level(level).unwrap(), |setup| setup.seed = 0)
    }

    fn on_map(map: &[impl Debug], seed: u64) -> Self {
        Self::with_setup(level_of(map), |setup| setup.seed = seed)
    }

    /// Starts on a map, with more fields of a level, such as `entities: […]`.
    fn with_fields(map: &[&str], fields: &str) -> Self {
        Self::from_text(&format!("(map: {map:?}, {fields})"))
    }

    fn play(&mut self, script: Script) {
        for &(ticks, actions) in script {
            self.hold(ticks, actions);
        }
    }

    fn hold(&mut self, ticks: u32, actions: &[Action]) -> &mut Self {
        self.hold_frame(ticks, Frame::from_iter(actions.iter().copied()))
    }

    /// Steps the run. Every tick of every test also checks the invariants.
    fn hold_frame(&mut self, ticks: u32, frame: Frame<Action>) -> &mut Self {
        for _ in 0..ticks {
            self.run.step(frame);
            assert_eq!(self.run.rules().check(self.run.state()), Ok(()), "{self:?}");
            for (_, event) in self.run.events().read::<Event>() {
                self.events.push(event);
            }
            self.path.extend(Reprise::player(self.run.state()));
        }
        self
    }

    fn hold_until(&mut self, actions: &[Action], is_done: impl Fn(&Self) -> bool) -> &mut Self {
        while !is_done(self) {
            self.hold(1, actions);
            assert!(self.path.len() < MAX_TICKS, "it never happened: {self:?}");
        }
        self
    }

    /// Holds the actions until an event has happened exactly once.
    fn hold_until_event(&mut self, actions: &[Action], event: Event) -> &mut Self {
        self.hold_until(actions, |game| game.count(event) == 1)
    }

    fn world(&self) -> &World<Parts> {
        &self.run.state().world
    }

    fn tick(&self) -> u32 {
        self.run.state().tick()
    }

    fn level(&self) -> Arc<Level> {
        Arc::clone(&self.run.rules().level)
    }

    /// The hero's position.
    fn hero(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }

    fn is_on_ground(&self) -> bool {
        let mut heroes = self.world().query::<(&Hero, &Body)>();
        heroes.any(|(_, body)| body.on_ground)
    }

    /// This is stricter than the invariants, which excuse a hero that had no room.
    fn is_hero_inside_solid(&self) -> bool {
        let living = self.world().fetch::<Without<&BoundingBox, Dead>>(HERO);
        let mut platforms = Platforms::default();
        platforms.read(self.world());
        let solids = Solids::new(Tiles::of(&self.run), &mut platforms);
        living.is_some_and(|bounds| solids.overlaps(bounds.at(self.hero())))
    }

    fn stance(&self) -> Stance {
        self.world().query::<&Hero>().single().unwrap().stance
    }

    fn health(&self) -> u8 {
        let (_, health) = self.world().query::<(&Hero, &Health)>().single().unwrap();
        health.remaining()
    }

    fn score(&self) -> Score {
        score(self.run.state())
    }

    /// The name of the tile that is in a cell.
    fn tile(&self, x: i32, y: i32) -> Option<&str> {
        let tiles = Tiles::of(&self.run);
        tiles.get(Vec2::new(x, y)).map(|tile| tile.name.as_str())
    }

    fn finished(&self) -> bool {
        self.run.state().finished()
    }

    fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&other| other == event).count()
    }

    /// How far above its start the hero has been, in pixels.
    fn max_rise(&self) -> i32 {
        self.path[0].y - self.path.iter().map(|feet| feet.y).min().unwrap()
    }
}

impl Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{:?}", self.events, self.run.state())
    }
}
