//! The setup that a run starts from.

use std::sync::Arc;

use super::{Series, Simulation};
use crate::value::Vec2;
use crate::{Error, Result};

/// All that a run depends on, beside its frames.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::replay;
/// use reprise_engine::sim::{Run, Setup};
///
/// let mut setup = Setup::<Walk>::new(replay::level::<Walk>("meadow")?);
/// setup.seed = 7;
/// assert_eq!(Run::new(&setup).state().tick(), 0);
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[non_exhaustive]
pub struct Setup<S: Simulation> {
    /// The level.
    pub level: Arc<S::Level>,
    /// The version of the rules to play by.
    pub rules: u32,
    /// Seeds the state's random numbers.
    pub seed: u64,
    /// How many are playing, which a run cuts to between 1 and [`Simulation::MAX_PLAYERS`].
    pub players: usize,
    /// Some of [`Simulation::UPGRADES`], in that order.
    pub upgrades: Vec<&'static str>,
    /// Whether the game's sandbox mode is on.
    pub sandbox: bool,
    /// Where the player starts, in pixels, if not at the level's own start.
    pub start: Option<Vec2>,
    /// Some of `Simulation::ASSISTS`, in that order. With any, a run sets no record.
    #[doc(hidden)]
    pub assists: Vec<&'static str>,
    /// The levels that the run goes on to, if it is a whole-game run.
    #[doc(hidden)]
    pub series: Option<Arc<Series<S>>>,
}

impl<S: Simulation> Setup<S> {
    /// An ordinary run of a level: one player, the newest rules, its default seed and no upgrades.
    pub fn new(level: impl Into<Arc<S::Level>>) -> Self {
        let level = level.into();
        Self {
            seed: S::default_seed(&level),
            level,
            rules: S::RULES,
            players: 1,
            upgrades: Vec::new(),
            sandbox: false,
            start: None,
            assists: Vec::new(),
            series: None,
        }
    }

    /// Returns a number of players if the game can have so many.
    pub(crate) fn check_players(players: usize) -> Result<usize> {
        if (1..=S::MAX_PLAYERS).contains(&players) {
            return Ok(players);
        }
        let allowed = match S::MAX_PLAYERS {
            1 => "one player".to_owned(),
            max => format!("1 to {max} players"),
        };
        Err(Error::new(format_args!("this game is for {allowed}, not {players}")).unusable())
    }
}

impl<S: Simulation> Clone for Setup<S> {
    fn clone(&self) -> Self {
        Self {
            level: Arc::clone(&self.level),
            upgrades: self.upgrades.clone(),
            assists: self.assists.clone(),
            series: self.series.clone(),
            ..*self
        }
    }
}

impl<S: Simulation> PartialEq for Setup<S> {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            level,
            rules,
            seed,
            players,
            upgrades,
            sandbox,
            start,
            assists,
            series,
        } = other;
        self.rules == *rules
            && self.seed == *seed
            && self.players == *players
            && self.sandbox == *sandbox
            && self.start == *start
            && self.upgrades == *upgrades
            && self.assists == *assists
            && self.level == *level
            && self.series == *series
    }
}
