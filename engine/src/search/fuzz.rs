//! Playing at random, with every tick inspected.
//!
//! Random play alone would never leave a level's first screen. So bouts start from camps: some along the way that a
//! short search finds, and one wherever a bout reaches a new region.

use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::explore::Exploration;
use super::hands::RandomPlayer;
use super::inspector::{Inspector, Violation, catch_quietly};
use super::{Condition, Search};
use crate::replay::{Inputs, MAX_TICKS};
use crate::sim::{Guide, Run, Setup, Simulation};
use crate::value::Random;
use crate::wording::count;

const BOUTS_A_ROUND: usize = 16;
const BOUT_TICKS: u32 = 400;
/// Each tick is redone from a copy. Every so many, it is also redone from a state that was saved and loaded.
const SAVING_PERIOD_TICKS: u32 = 64;
const MAX_CAMP_BYTES: usize = 128 << 20;
/// The search for a way gets a round for so many ticks of fuzzing, up to a limit.
const TICKS_A_SCOUTING_ROUND: u64 = 2000;
const MAX_SCOUTING_ROUNDS: u64 = 2000;
const CAMPS_ON_THE_WAY: usize = 64;
/// A camp is left this long before the end of a bout at the latest, or most would be in mid-fall over a pit.
const SURVIVAL_TICKS: u32 = 20;

/// What random play got through with no violation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// How many ticks were inspected.
    pub ticks: u64,
    /// How many of the guide's regions were reached.
    pub regions: usize,
    /// How many bouts finished the level.
    pub finishes: u64,
}

/// A run that breaks an invariant on its last tick, shrunk.
#[non_exhaustive]
pub struct Finding<S: Simulation> {
    /// The setup, which may be in the sandbox and have upgrades.
    pub setup: Setup<S>,
    /// The frames.
    pub inputs: Inputs<S::Action>,
    /// What was wrong.
    pub message: String,
}

/// A state to start bouts from, and the way there.
struct StartPoint<S: Simulation> {
    setup: usize,
    run: Run<S>,
    inputs: Inputs<S::Action>,
}

struct Episode<S: Simulation> {
    inputs: Inputs<S::Action>,
    ticks: u32,
    finished: bool,
    violation: Option<Violation>,
    regions: Vec<u64>,
    /// The last state in a new region that the player outlived.
    camp: Option<Run<S>>,
}

impl Search {
    /// Plays so many ticks at random, half of them in the sandbox with every upgrade. On each tick it demands that
    /// nothing panics, that [`Simulation::check`] passes, that the world is not full, and that a restored copy of
    /// the last state leads to the same one.
    ///
    /// The first call installs a panic hook for the whole process. It silences the panics that a search catches, and
    /// passes all others to the hook that was there before.
    pub fn fuzz<S: Simulation>(
        &self,
        setup: &Setup<S>,
        ticks: u64,
    ) -> Result<Coverage, Box<Finding<S>>> {
        let setups = [
            setup.clone(),
            Setup {
                sandbox: true,
                upgrades: S::UPGRADES.to_vec(),
                ..setup.clone()
            },
        ];
        let search = self.started();
        self.on_threads(|| search.play_bouts(&setups, ticks))
            .map_err(|(setup, inputs, violation)| {
                let setup = setups[setup].clone();
                let shrunk =
                    search.shrink(&setup, &inputs, Condition::Violation(Some(violation.fault)));
                // A fault that depends on more than the state need not show again.
                let (inputs, violation) = shrunk
                    .and_then(|it| Some((it.inputs, it.violation?)))
                    .unwrap_or((inputs, violation));
                Box::new(Finding {
                    setup,
                    inputs,
                    message: violation.message,
                })
            })
    }

    fn play_bouts<S: Simulation>(
        &self,
        setups: &[Setup<S>; 2],
        ticks: u64,
    ) -> Result<Coverage, (usize, Inputs<S::Action>, Violation)> {
        let camp = |setup: usize| {
            vec![StartPoint {
                setup,
                run: Run::new(&setups[setup]),
                inputs: Inputs::default(),
            }]
        };
        let (mut camps, mut seen) = (
            [camp(0), camp(1)],
            [FxHashSet::default(), FxHashSet::default()],
        );
        let guide = &*S::guide(&camps[0][0].run);
        let footprint = camps[0][0].run.state().footprint();
        let most_camps = (MAX_CAMP_BYTES / 4 / footprint).max(1);
        let (mut random, mut coverage) = (Random::new(setups[0].seed), Coverage::default());

        // A panic ends the scouting, and is left for the bouts to find and shrink.
        let _ = catch_quietly(|| {
            let way = self.scout(&camps[0][0].run, guide, ticks);
            camps
                .iter_mut()
                .for_each(|camps| pitch_along(&way, most_camps.min(CAMPS_ON_THE_WAY), camps));
        });

        while coverage.ticks < ticks && !self.is_stopped() {
            let mut left = ticks - coverage.ticks;
            let plan = |turn: usize| {
                let (camps, length) = (&camps[turn % 2], left.min(BOUT_TICKS.into()));
                left -= length;
                // Half of the bouts push on from the newest camps.
                let choices = if random.chance(50) {
                    camps.len().min(8)
                } else {
                    camps.len()
                };
                (
                    &camps[camps.len() - 1 - random.index(choices)],
                    length as u32,
                    random.word(),
                )
            };
            // A world too large to keep many of is too large to play many of at once.
            let plans: Vec<_> = (0..BOUTS_A_ROUND.min(2 * most_camps)).map(plan).collect();
            let play = |&(camp, ticks, seed): &(&StartPoint<S>, u32, u32)| {
                let bout = self.bout(
                    camp,
                    ticks,
                    guide,
                    &seen[camp.setup],
                    &mut Random::new(seed.into()),
                );
                (camp.setup, bout)
            };
            for (setup, mut bout) in plans
                .par_iter()
                .with_max_len(1)
                .map(play)
                .collect::<Vec<_>>()
            {
                if let Some(violation) = bout.violation {
                    return Err((setup, bout.inputs, violation));
                }
                coverage.ticks += u64::from(bout.ticks);
                coverage.finishes += u64::from(bout.finished);
                seen[setup].extend(bout.regions);
                if let Some(run) = bout.camp {
                    bout.inputs.truncate(run.state().tick());
                    camps[setup].push(StartPoint {
                        setup,
                        run,
                        inputs: bout.inputs,
                    });
                }
                if camps[setup].len() > most_camps.min(1000) {
                    camps[setup].remove(1 + random.index(camps[setup].len() - 1));
                }
            }
            coverage.regions = seen[0].len() + seen[1].difference(&seen[0]).count();
            self.report(|| format!("{} of {}", coverage.ticks, count(ticks, "tick")));
        }
        Ok(coverage)
    }

    /// The run that gets furthest.
    fn scout<S: Simulation>(
        &self,
        start: &Run<S>,
        guide: &dyn Guide<S>,
        ticks: u64,
    ) -> Inputs<S::Action> {
        let mut it = Exploration::new(self, guide, start, 0);
        for _ in 0..(ticks / TICKS_A_SCOUTING_ROUND).min(MAX_SCOUTING_ROUNDS) {
            if it.best.is_some() || self.is_stopped() || !it.round() {
                break;
            }
        }
        it.tree.inputs(it.best.unwrap_or(it.closest.1))
    }

    fn bout<S: Simulation>(
        &self,
        camp: &StartPoint<S>,
        ticks: u32,
        guide: &dyn Guide<S>,
        seen: &FxHashSet<u64>,
        random: &mut Random,
    ) -> Episode<S> {
        let mut inspector = Inspector::new(camp.run.clone(), SAVING_PERIOD_TICKS);
        let inputs = camp.inputs.clone();
        let mut bout = Episode {
            inputs,
            ticks: 0,
            finished: false,
            violation: None,
            regions: Vec::new(),
            camp: None,
        };
        let (mut hands, mut candidate) = (RandomPlayer::new(random), None::<Run<S>>);
        while bout.ticks < ticks && !bout.finished && !self.is_stopped() {
            let (frame, hold) = hands.next_hold(inspector.run.state(), guide, random);
            for _ in 0..hold.min(ticks - bout.ticks) {
                bout.ticks += 1;
                bout.inputs
                    .push(1, frame)
                    .expect("no camp is left near the limit on length");
                bout.violation = inspector.step(frame).err();
                bout.finished = inspector.run.state().finished();
                if bout.violation.is_some() || bout.finished {
                    return bout;
                }
            }
            let (state, standing) = (inspector.run.state(), guide.standing(inspector.run.state()));
            let Some(standing) = standing.filter(|_| state.tick() < MAX_TICKS / 2) else {
                candidate = None;
                continue;
            };
            bout.camp = candidate
                .take_if(|it| it.state().tick() + SURVIVAL_TICKS <= state.tick())
                .or(bout.camp);
            if !seen.contains(&standing.region) {
                bout.regions.push(standing.region);
                candidate.get_or_insert_with(|| inspector.run.clone());
            }
        }
        bout
    }
}

/// Adds so many camps, evenly along a run from the first.
fn pitch_along<S: Simulation>(
    way: &Inputs<S::Action>,
    count: usize,
    camps: &mut Vec<StartPoint<S>>,
) {
    let (setup, mut run, spacing) = (
        camps[0].setup,
        camps[0].run.clone(),
        way.ticks().div_ceil(count as u32),
    );
    for (tick, frame) in (1..MAX_TICKS / 2).zip(way.frames_after(0)) {
        run.step(frame);
        if tick.is_multiple_of(spacing) && !run.state().finished() {
            let mut inputs = way.clone();
            inputs.truncate(tick);
            camps.push(StartPoint {
                setup,
                run: run.clone(),
                inputs,
            });
        }
    }
}

impl<S: Simulation> fmt::Debug for Finding<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "at tick {}, {}, after {:?}",
            self.inputs.ticks(),
            self.message,
            self.inputs
        )
    }
}
