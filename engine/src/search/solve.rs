//! Finding a run that finishes, or a shorter one.

use std::fmt;

use super::Search;
use super::explore::Exploration;
use crate::replay::Inputs;
use crate::sim::{Run, Setup, Simulation, clock};
use crate::value::Vec2;
use crate::wording::count;
use crate::{Error, profile};

/// With the archive, a node takes about 100 bytes. At this many, a search starts afresh from its best run.
const MAX_NODES: usize = 4_000_000;
/// How many rounds to look for a shorter run after the last gain, beside those it takes to pass a gain on to the goal.
const PATIENCE_ROUNDS: u32 = 600;

/// Why a search ended with no run that finishes.
#[non_exhaustive]
pub struct Unsolved<S: Simulation> {
    /// Why no run can finish, if that was proved. Otherwise the search merely stopped.
    pub proof: Option<String>,
    /// The run that came closest.
    pub closest: Inputs<S::Action>,
    /// Where that left the player.
    player: Option<Vec2>,
    percent: u64,
    states: usize,
}

impl Search {
    /// Finds a run that finishes. Without a time limit, it may never end on a level that cannot be finished.
    pub fn solve<S: Simulation>(&self, setup: &Setup<S>) -> Result<Inputs<S::Action>, Unsolved<S>> {
        self.on_threads(|| self.started().find(setup, &Inputs::default(), false))
    }

    /// Finds a run that finishes sooner than `known`, or else returns that one. `known` need not finish.
    pub fn shorten<S: Simulation>(
        &self,
        setup: &Setup<S>,
        known: &Inputs<S::Action>,
    ) -> Result<Inputs<S::Action>, Unsolved<S>> {
        let found = self.on_threads(|| self.started().find(setup, known, true));
        // Made coarse, the known run may no longer finish, and then the search has lost sight of it.
        match known
            .finishing_tick(setup)
            .filter(|&tick| !found.as_ref().is_ok_and(|found| found.ticks() < tick))
        {
            Some(tick) => {
                let mut known = known.clone();
                known.truncate(tick);
                Ok(known)
            }
            None => found,
        }
    }

    /// Goes on from anywhere along `known`. Unless `racing`, the first finish will do.
    pub(super) fn find<S: Simulation>(
        &self,
        setup: &Setup<S>,
        known: &Inputs<S::Action>,
        racing: bool,
    ) -> Result<Inputs<S::Action>, Unsolved<S>> {
        let start = Run::new(setup);
        let guide = profile::scoped("guide", || S::guide(&start));
        let mut unsolved = Unsolved {
            proof: guide.impossible(),
            closest: known.clone(),
            player: None,
            percent: 0,
            states: 0,
        };
        if unsolved.proof.is_some() {
            return Err(Unsolved {
                closest: Inputs::default(),
                ..unsolved
            });
        }
        let whole_way = guide
            .standing(start.state())
            .map_or(1, |standing| u64::from(standing.distance).max(1));
        let percent =
            |distance: u32| (100 - 100 * u64::from(distance).min(whole_way) / whole_way).min(99);

        let mut barren_rounds = 0;
        for attempt in 0.. {
            let mut exploration =
                Exploration::new(self, &*guide, &start, setup.seed.wrapping_add(attempt));
            exploration.follow(&start, &unsolved.closest);
            let is_full = self.explore(
                &mut exploration,
                racing.then_some(&mut barren_rounds),
                percent,
            );
            let Exploration {
                tree,
                best,
                closest: (distance, closest),
                ..
            } = exploration;
            unsolved.closest = tree.inputs(best.unwrap_or(closest));
            (unsolved.percent, unsolved.states) = (percent(distance), unsolved.states + tree.len());
            match best {
                _ if is_full => {}
                Some(_) => return Ok(unsolved.closest),
                None => break,
            }
        }
        let mut run = start;
        unsolved
            .closest
            .frames_after(0)
            .for_each(|frame| run.step(frame));
        Err(Unsolved {
            player: S::player(run.state()),
            ..unsolved
        })
    }

    /// Returns whether it ended for lack of room. A race counts its rounds since the last gain.
    fn explore<S: Simulation>(
        &self,
        it: &mut Exploration<S>,
        mut race: Option<&mut u32>,
        percent: impl Fn(u32) -> u64,
    ) -> bool {
        let (mut best, most_nodes) = (it.best, it.tree.len() + MAX_NODES);
        let patience =
            |it: &Exploration<S>, best| PATIENCE_ROUNDS + 2 * it.tree.tick(best) / it.move_ticks;
        while best.is_none_or(|best| {
            race.as_deref()
                .is_some_and(|&barren| barren < patience(it, best))
        }) {
            if self.is_stopped() || !profile::scoped("round", || it.round()) {
                break;
            }
            if it.tree.len() > most_nodes {
                return true;
            }
            let has_gained = std::mem::replace(&mut best, it.best) != best;
            race.iter_mut().for_each(|barren| {
                **barren = if has_gained {
                    0
                } else {
                    barren.saturating_add(1)
                }
            });
            self.report(|| match best {
                Some(best) => format!("the best so far is {}", clock(it.tree.tick(best))),
                None => format!(
                    "{}% of the way, {}",
                    percent(it.closest.0),
                    count(it.tree.len(), "state")
                ),
            });
        }
        false
    }
}

impl<S: Simulation> fmt::Display for Unsolved<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(proof) = &self.proof {
            return write!(f, "the level is impossible: {proof}");
        }
        let (states, ticks) = (count(self.states, "state"), self.closest.ticks());
        write!(
            f,
            "no way was found in {states}; the closest run got about {}% of the way",
            self.percent
        )?;
        self.player
            .map_or(Ok(()), |player| write!(f, ", to pixel {player:?}"))?;
        write!(f, ", by tick {ticks}")
    }
}

impl<S: Simulation> fmt::Debug for Unsolved<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S: Simulation> From<Unsolved<S>> for Error {
    fn from(unsolved: Unsolved<S>) -> Self {
        Self::new(unsolved)
    }
}
