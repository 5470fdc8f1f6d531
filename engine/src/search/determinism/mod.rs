//! One check of all that can make a game's replays fail, for that game's own tests.

mod hazards;
mod second_process;

use super::random_player::RandomPlayer;
use crate::files::Data;
use crate::replay::{self, Paranoid, level_ids};
use crate::sim::{Run, Setup, Simulation, TICKS_PER_SECOND};
use crate::text::{Source, to_ron};
use crate::value::Random;
use crate::{Error, Result, codec};

/// How long each level is played, with each number of players.
const TICKS_PER_SETUP: u32 = 30 * TICKS_PER_SECOND;

/// Checks that a game is deterministic, and names the field at fault if it is not.
///
/// It checks that a replay can embed each bundled level, and plays that at random, for half a
/// minute with each number of players. On every tick it looks for floats and unordered maps in the
/// state, and redoes the tick from a restored copy and from a saved one. Then it starts the test
/// again as a second process, which takes the levels in the other order and has to reach the same
/// hashes and events. So give it a test of its own:
///
/// ```
/// # use reprise_engine::example::Walk;
/// reprise_engine::search::check_determinism::<Walk>().unwrap();
/// ```
///
/// It sees only what random play reaches. `verify --paranoid` takes your replays further.
///
/// # Errors
/// With the level, the tick and the field, at the first fault. Also if the game has no level, a
/// level does not load, or the second process cannot run.
pub fn check_determinism<S: Simulation>() -> Result<()> {
    if let Some(served) = second_process::serve_if_asked::<S>() {
        return served;
    }
    let mut hashes = Hashes::new();
    let mut paranoid = None;
    play_at_random::<S>(Order::Forwards, &mut |place, setup, run| {
        let state = run.state();
        if state.tick() == 0 {
            hazards::check_level(&*setup.level)?;
            check_embedding::<S>(&setup.level)?;
            paranoid = None;
        }
        hazards::check_state(state)?;
        let paranoid = paranoid.get_or_insert_with(|| Paranoid::new(run, 1));
        paranoid
            .check(state)
            .map_err(|fault| Error::new(fault).help(OUTSIDE_STATE_HELP))?;
        hashes.push((place, hash_with_events(run)));
        Ok(())
    })?;
    second_process::compare::<S>(&hashes)
}

/// Checks that a level is the same once a replay has embedded it.
fn check_embedding<S: Simulation>(level: &S::Level) -> Result<()> {
    let embedded = Source::new("", to_ron(level, 0)?);
    let message = match S::read_level(embedded.root()?, None) {
        Ok(read) if read == *level => return Ok(()),
        Ok(_) => "the level is another once a replay has embedded it".to_owned(),
        Err(error) => format!("a replay could not embed the level: {}", error.message()),
    };
    Err(Error::new(message)
        .help("`read_level` has to read all that the level serializes, with no `Data`"))
}

const OUTSIDE_STATE_HELP: &str = "keep all that changes in components or `Globals`, with no \
    `#[serde(skip)]`, and read no static, clock or hash map's order in a system";

type Visit<'a, S> = &'a mut dyn FnMut(Place, &Setup<S>, &Run<S>) -> Result<()>;

/// A level's index, a number of players, and how many states of that setup came before.
type Place = (usize, usize, usize);
type Hashes = Vec<(Place, u64)>;

/// The order of the levels. The two processes differ in it, which shows up anything that one level
/// leaves in a static for the next.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Forwards,
    Backwards,
}

fn hash_with_events<S: Simulation>(run: &Run<S>) -> u64 {
    run.state().hash() ^ codec::hash(events_of(run).as_bytes())
}

fn events_of<S: Simulation>(run: &Run<S>) -> String {
    format!(
        "{:?}",
        Vec::from_iter(run.events().all().map(|(_, event)| event))
    )
}

/// Calls `visit` on each tick. Its error gets the level and the tick.
fn play_at_random<S: Simulation>(order: Order, visit: Visit<S>) -> Result<()> {
    let ids = level_ids(&Data::new(S::files()));
    if ids.is_empty() {
        return Err(Error::new("the game has no bundled level to check"));
    }
    let mut levels = Vec::from_iter(ids.into_iter().enumerate());
    if order == Order::Backwards {
        levels.reverse();
    }
    for (level, id) in levels {
        let mut setup = Setup::<S>::new(replay::level::<S>(&id)?);
        for players in 1..=S::MAX_PLAYERS {
            setup.players = players;
            let mut visited = 0;
            play_setup(&setup, &mut |run| {
                visited += 1;
                visit((level, players, visited - 1), &setup, run).map_err(|error| {
                    let tick = run.state().tick();
                    let company = if players > 1 {
                        format!(" with {players} players")
                    } else {
                        String::new()
                    };
                    error.in_file(format_args!("level `{id}`{company}, tick {tick}"))
                })
            })?;
        }
    }
    Ok(())
}

/// Whenever a run is over, another begins.
fn play_setup<S: Simulation>(
    setup: &Setup<S>,
    visit: &mut dyn FnMut(&Run<S>) -> Result<()>,
) -> Result<()> {
    let start = Run::new(setup);
    let guide = S::guide(&start);
    let random = &mut Random::new(setup.seed);
    let mut player = RandomPlayer::new(random);
    let mut run = start.clone();
    visit(&run)?;
    let mut ticks_left = TICKS_PER_SETUP;
    while ticks_left > 0 {
        let (frame, ticks) = player.next_hold(&run, &*guide, random);
        for _ in 0..ticks {
            if run.state().is_over() {
                run = start.clone();
                player = RandomPlayer::new(random);
            } else {
                run.step(frame);
            }
            visit(&run)?;
        }
        ticks_left = ticks_left.saturating_sub(ticks);
    }
    Ok(())
}
