//! Proves, tick by tick, that the state is all there is: that copying, saving and rolling back lose nothing.

use super::diff::differences;
use crate::sim::{Run, Simulation, State};

/// Shadows a run, and redoes each of its ticks from copies.
pub(crate) struct Paranoid<S: Simulation> {
    shadow: Run<S>,
    /// The last tick's state, once copied and, if it was that tick's turn, once saved and loaded.
    copied: State<S>,
    loaded: Option<State<S>>,
    saving_period_ticks: u32,
}

impl<S: Simulation> Paranoid<S> {
    /// Saving, loading and hashing are slow, so they are tried only every so many ticks.
    pub fn new(run: &Run<S>, saving_period_ticks: u32) -> Self {
        Self {
            shadow: run.clone(),
            copied: run.state().clone(),
            loaded: None,
            saving_period_ticks,
        }
    }

    /// Takes each state in turn, and says what was lost.
    pub fn check(&mut self, state: &State<S>) -> Result<(), String> {
        let hash = state
            .tick()
            .is_multiple_of(self.saving_period_ticks)
            .then(|| state.hash());
        let demand = |other: &State<S>, fault: &str| {
            if other == state && hash.is_none_or(|hash| hash == other.hash()) {
                return Ok(());
            }
            let difference = differences(&state.describe(), &other.describe())
                .into_iter()
                .next();
            Err(format!(
                "{fault} ({})",
                difference.unwrap_or("in a field that is not serialized".to_owned())
            ))
        };
        let ways = [
            (
                Some(&self.copied),
                "rolling back and replaying gives another state",
            ),
            (
                self.loaded.as_ref(),
                "going on from a saved state gives another state",
            ),
        ];
        for (before, fault) in ways {
            if let Some(before) = before.filter(|before| before.tick() < state.tick()) {
                self.shadow.restore(before);
                self.shadow.step(state.input());
                demand(self.shadow.state(), fault)?;
            }
        }
        self.copied.clone_from(state);
        self.loaded = None;
        if hash.is_some() {
            demand(&self.copied, "a copy of the state differs")?;
            demand(&state.clone(), "a copy of the state differs")?;
            let loaded = State::load(&state.save())
                .map_err(|it| format!("a saved state does not load: {}", it.message()));
            demand(
                self.loaded.insert(loaded?),
                "a saved and restored state differs",
            )?;
        }
        Ok(())
    }
}
