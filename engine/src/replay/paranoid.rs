//! Checks, tick by tick, that copying, saving and rolling back a state lose nothing.

use super::diff_states;
use crate::sim::{Run, Simulation, State};

/// Follows a run, and redoes each of its ticks from copies of the previous state.
pub(crate) struct Paranoid<S: Simulation> {
    /// The run in which the ticks are redone.
    shadow: Run<S>,
    /// A copy of the previous state.
    copied: State<S>,
    /// The previous state after saving and loading, if that was tried on its tick.
    loaded: Option<State<S>>,
    saving_period_ticks: u32,
}

impl<S: Simulation> Paranoid<S> {
    /// Saving, loading and hashing are slow, so they are tried once in `saving_period_ticks`.
    pub fn new(run: &Run<S>, saving_period_ticks: u32) -> Self {
        Self {
            shadow: run.clone(),
            copied: run.state().clone(),
            loaded: None,
            saving_period_ticks,
        }
    }

    /// Checks the run's next state. The error says what was lost.
    pub fn check(&mut self, state: &State<S>) -> Result<(), String> {
        let is_saving_tick = state.tick().is_multiple_of(self.saving_period_ticks);
        let hash = is_saving_tick.then(|| state.hash());
        let require_same = |other: &State<S>, fault: &str| {
            if other == state && hash.is_none_or(|hash| hash == other.hash()) {
                Ok(())
            } else {
                Err(format!("{fault} ({})", first_difference(state, other)))
            }
        };
        let mut redo_from = |previous: &State<S>, fault: &str| {
            if previous.tick() >= state.tick() {
                return Ok(());
            }
            self.shadow.restore(previous);
            self.shadow.step(state.input());
            require_same(self.shadow.state(), fault)
        };

        redo_from(
            &self.copied,
            "rolling back and replaying gives another state",
        )?;
        if let Some(loaded) = &self.loaded {
            redo_from(loaded, "going on from a saved state gives another state")?;
        }

        self.copied.clone_from(state);
        self.loaded = None;
        if is_saving_tick {
            // `clone_from` and `clone` can have separate implementations, so both are tried.
            require_same(&self.copied, "a copy of the state differs")?;
            require_same(&state.clone(), "a copy of the state differs")?;
            let loaded = State::load(&state.save())
                .map_err(|error| format!("a saved state does not load: {}", error.message()))?;
            let loaded = self.loaded.insert(loaded);
            require_same(loaded, "a saved and restored state differs")?;
        }
        Ok(())
    }
}

fn first_difference<S: Simulation>(one: &State<S>, other: &State<S>) -> String {
    match diff_states(one, other).into_iter().next() {
        Some(difference) => difference,
        None => "in a field that is not serialized".to_owned(),
    }
}
