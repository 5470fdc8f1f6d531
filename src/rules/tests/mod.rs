mod dragging;
mod enemies;
mod fixtures;
mod levels;
mod movement;
mod platforms;
mod properties;

use reprise_engine::Result;
use reprise_engine::files::Data;
use reprise_engine::sim::{Frame, Run, Simulation};
use reprise_engine::text::Source;

use super::Action::{Dash, Down, Jump, Left, Right, Shoot, Up};
use super::components::*;
use super::grid::{TILE, area_of_cell};
use super::*;

fn read(text: &str) -> Result<Level> {
    Reprise::read_level(
        Source::new("level.ron", text).root()?,
        Some(&Data::new(Reprise::files())),
    )
}

/// A run, with all its events and the hero's place on every tick.
struct Played {
    run: Run<Reprise>,
    events: Vec<Event>,
    path: Vec<Vec2>,
}

impl Played {
    fn start(level: &str, seed: u64) -> Self {
        Self::set_up(read(level).unwrap(), |setup| setup.seed = seed)
    }

    fn set_up(level: impl Into<Arc<Level>>, change: impl FnOnce(&mut Setup<Reprise>)) -> Self {
        let mut setup = Setup::new(level);
        change(&mut setup);
        let run = Run::new(&setup);
        Self {
            path: Vec::from_iter(Reprise::player(run.state())),
            run,
            events: Vec::new(),
        }
    }

    fn on(map: &[impl std::fmt::Debug], seed: u64) -> Self {
        Self::start(&format!("(map: {map:?})"), seed)
    }

    /// With more fields of a level, such as `entities: […]`.
    fn furnished(map: &[&str], fields: &str) -> Self {
        Self::start(&format!("(map: {map:?}, {fields})"), 0)
    }

    fn hold(&mut self, ticks: u32, actions: &[Action]) -> &mut Self {
        self.hold_frame(ticks, Frame::from_iter(actions.iter().copied()))
    }

    /// Every tick of every test also checks the invariants.
    fn hold_frame(&mut self, ticks: u32, frame: Frame<Action>) -> &mut Self {
        for _ in 0..ticks {
            self.run.step(frame);
            assert_eq!(self.run.rules().check(self.run.state()), Ok(()), "{self:?}");
            self.events
                .extend(self.run.events().read().map(|(_, event): (_, Event)| event));
            self.path.extend(Reprise::player(self.run.state()));
        }
        self
    }

    fn until(&mut self, actions: &[Action], done: impl Fn(&Self) -> bool) -> &mut Self {
        while !done(self) {
            assert!(
                self.hold(1, actions).path.len() < 2000,
                "it never happened: {self:?}"
            );
        }
        self
    }

    fn hero(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }

    fn is_on_ground(&self) -> bool {
        self.run
            .state()
            .world
            .query::<(&Hero, &Body)>()
            .any(|(_, body)| body.on_ground)
    }

    fn stance(&self) -> Stance {
        self.run
            .state()
            .world
            .query::<&Hero>()
            .single()
            .unwrap()
            .stance
    }

    fn health(&self) -> u8 {
        self.run
            .state()
            .world
            .query::<(&Hero, &Health)>()
            .single()
            .unwrap()
            .1
            .left()
    }

    fn score(&self) -> Score {
        score(self.run.state())
    }

    fn tile(&self, x: i32, y: i32) -> Option<&str> {
        self.run
            .state()
            .globals
            .tile(&self.run.rules().level, Vec2::new(x, y))
            .map(|tile| tile.name.as_str())
    }

    fn finished(&self) -> bool {
        self.run.state().finished()
    }

    fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&other| other == event).count()
    }

    fn rise(&self) -> i32 {
        self.path[0].y - self.path.iter().map(|at| at.y).min().unwrap()
    }
}

impl std::fmt::Debug for Played {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}\n{:?}", self.events, self.run.state())
    }
}

fn play(map: &[&str], inputs: &[(u32, &[Action])]) -> Played {
    let mut played = Played::on(map, 0);
    inputs
        .iter()
        .for_each(|&(ticks, actions)| _ = played.hold(ticks, actions));
    played
}
