//! Making an old run finish again: its start as far as that works, then a new stretch, then its own ending if it fits.

use rayon::prelude::*;

use super::{Search, Unsolved};
use crate::replay::Inputs;
use crate::sim::{Guide, Run, Setup, Simulation};
use crate::value::Vec2;

/// The player has to be this near the old path to try the old inputs, and stay this near.
const JOINING_PIXELS: i32 = 2;
const STRAYING_PIXELS: i32 = 48;
/// Without the old path, the old inputs are tried on so many ticks after the break, from this far either side.
const BLIND_TICKS: u32 = 360;
const BLIND_REACH_TICKS: u32 = 120;
const BLIND_STRIDE_TICKS: u32 = 6;
/// How often a tried ending is looked at, and how long a blind one may go without getting nearer the goal.
const LOOKING_TICKS: u32 = 8;
const STALLED_TICKS: u32 = 240;
const PAUSE_END_TICKS: usize = 16;
/// Less than this is a coincidence, not something kept.
const MIN_ENDING_TICKS: u32 = 30;

pub(crate) struct Repaired<A> {
    pub inputs: Inputs<A>,
    /// How many ticks at the start, and how many at the end, are the old run's.
    pub kept: (u32, u32),
}

/// The old run on one tick, where it was made.
#[derive(Clone, Copy)]
struct Footprint {
    player: Option<Vec2>,
    is_lost: bool,
}

impl Search {
    /// `origin` is the setup that the run was made on, if that is still known.
    pub(crate) fn repair<S: Simulation>(
        &self,
        setup: &Setup<S>,
        old: &Inputs<S::Action>,
        origin: Option<&Setup<S>>,
    ) -> Result<Repaired<S::Action>, Unsolved<S>> {
        let (search, start) = (&self.started(), Run::new(setup));
        let guide = &*S::guide(&start);
        let (today, finished) = footprints(start.clone(), guide, old);
        let path = origin
            .map(Run::new)
            .map(|run| footprints(run.clone(), &*S::guide(&run), old).0);
        let was_lost = |tick: usize| {
            path.as_ref()
                .and_then(|path| path.get(tick))
                .is_some_and(|it| it.is_lost)
        };
        let new_loss = today
            .iter()
            .enumerate()
            .position(|(tick, it)| it.is_lost && !was_lost(tick));
        let mut working = old.clone();
        // Without the old path, there is no telling a new death from one that the run always had.
        if finished && (new_loss.is_none() || path.is_none()) {
            working.truncate(today.len() as u32 - 1);
            return Ok(Repaired {
                kept: (working.ticks(), 0),
                inputs: working,
            });
        }
        working.truncate(new_loss.map_or(old.ticks(), |tick| tick as u32));

        self.on_threads(|| {
            let found = search.find(setup, &working, false)?;
            let joining = Joining {
                search,
                guide,
                old,
                path: path.as_deref(),
                parting_tick: found.shared_ticks(old),
            };
            Ok(joining.rejoin(start, found))
        })
    }
}

/// From tick 0, and whether the run finishes.
fn footprints<S: Simulation>(
    mut run: Run<S>,
    guide: &dyn Guide<S>,
    inputs: &Inputs<S::Action>,
) -> (Vec<Footprint>, bool) {
    let (mut path, mut frames) = (Vec::new(), inputs.frames_after(0));
    loop {
        path.push(Footprint {
            player: S::player(run.state()),
            is_lost: guide.standing(run.state()).is_none(),
        });
        match frames.next().filter(|_| !run.state().finished()) {
            Some(frame) => run.step(frame),
            None => return (path, run.state().finished()),
        }
    }
}

fn is_within(pixels: i32, one: Option<Vec2>, other: Option<Vec2>) -> bool {
    one.zip(other).is_some_and(|(one, other)| {
        one.x.abs_diff(other.x).max(one.y.abs_diff(other.y)) <= pixels as u32
    })
}

/// Looks for the first tick of a new run from which the rest of the old one finishes.
struct Joining<'a, S: Simulation> {
    search: &'a Search,
    guide: &'a dyn Guide<S>,
    old: &'a Inputs<S::Action>,
    path: Option<&'a [Footprint]>,
    parting_tick: u32,
}

impl<S: Simulation> Joining<'_, S> {
    fn rejoin(&self, mut run: Run<S>, mut found: Inputs<S::Action>) -> Repaired<S::Action> {
        let joint = found
            .frames_after(0)
            .take_while(|_| !self.search.is_stopped())
            .find_map(|frame| {
                let tick = run.state().tick();
                self.search
                    .report(|| format!("trying the old ending from tick {tick}"));
                let ending = |from| Some((tick, from, self.finishes(run.clone(), from)?));
                let joint = self.candidates(&run).into_par_iter().find_map_first(ending);
                run.step(frame);
                joint
            });
        let Some((tick, from, ending_ticks)) = joint else {
            return Repaired {
                inputs: found,
                kept: (self.parting_tick, 0),
            };
        };
        found.truncate(tick);
        let mut inputs = Inputs::of_holds(found.holds().chain(self.old.holds_after(from)));
        inputs.truncate(tick + ending_ticks);
        Repaired {
            inputs,
            kept: (self.parting_tick, ending_ticks),
        }
    }

    /// The ticks of the old run that are worth going on from, the earliest first.
    fn candidates(&self, run: &Run<S>) -> Vec<u32> {
        let (tick, player) = (run.state().tick(), S::player(run.state()));
        let Some(since) = tick.checked_sub(self.parting_tick) else {
            return Vec::new();
        };
        let rest = self.parting_tick..self.old.ticks();
        match self.path {
            Some(path) => {
                let is_here = |at: &Footprint| is_within(JOINING_PIXELS, at.player, player);
                let here = Vec::from_iter(
                    rest.filter(|&from| path.get(from as usize).is_some_and(is_here)),
                );
                // Of a long pause, its ends will do.
                let ends = |&(index, _): &(usize, &u32)| {
                    index < PAUSE_END_TICKS || index + PAUSE_END_TICKS >= here.len()
                };
                here.iter()
                    .enumerate()
                    .filter(ends)
                    .map(|(_, &from)| from)
                    .collect()
            }
            None if since <= BLIND_TICKS && since.is_multiple_of(BLIND_STRIDE_TICKS) => rest
                .filter(|from| from.abs_diff(tick) <= BLIND_REACH_TICKS)
                .collect(),
            None => Vec::new(),
        }
    }

    /// How many ticks the old inputs take to finish from here, if they do.
    fn finishes(&self, mut run: Run<S>, from: u32) -> Option<u32> {
        let mut nearest = (u32::MAX, 0);
        for (ticks, frame) in (1..).zip(self.old.frames_after(from)) {
            run.step(frame);
            if run.state().finished() {
                return (ticks >= MIN_ENDING_TICKS).then_some(ticks);
            }
            if ticks % LOOKING_TICKS != 0 {
                continue;
            }
            let standing = self.guide.standing(run.state());
            let is_on_course = match self.path.and_then(|path| path.get((from + ticks) as usize)) {
                Some(old) => {
                    is_within(STRAYING_PIXELS, old.player, S::player(run.state()))
                        && (standing.is_some() || old.is_lost)
                }
                None => {
                    nearest = nearest.min((standing?.distance, ticks));
                    ticks - nearest.1 < STALLED_TICKS
                }
            };
            (is_on_course && !self.search.is_stopped()).then_some(())?;
        }
        None
    }
}
