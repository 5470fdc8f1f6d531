//! Proves, tick by tick, that the state is all there is: that copying, saving and rolling back lose nothing.

use super::diff::differences;
use crate::engine::sim::{Run, Simulation, State};

/// Shadows a run, and redoes each of its ticks from copies.
pub(super) struct Paranoid<S: Simulation> {
    shadow: Run<S>,
    /// The last tick's state, once copied and once saved and loaded.
    copied: State<S>,
    loaded: State<S>,
    /// The first tick at which something was lost, and what.
    pub fault: Option<(u32, String)>,
}

impl<S: Simulation> Paranoid<S> {
    pub fn new(run: &Run<S>) -> Self {
        Self { shadow: run.clone(), copied: run.state().clone(), loaded: run.state().clone(), fault: None }
    }

    pub fn visit(&mut self, state: &State<S>) {
        if self.fault.is_none() {
            self.fault = self.check(state).err().map(|fault| (state.tick(), fault));
        }
    }

    fn check(&mut self, state: &State<S>) -> Result<(), String> {
        let demand = |other: &State<S>, how: &str| {
            if other == state && other.hash() == state.hash() {
                return Ok(());
            }
            let difference = differences(&state.describe(), &other.describe()).into_iter().next();
            Err(format!("{how} ({})", difference.unwrap_or("in a field that is not serialized".to_owned())))
        };
        if state.tick() > 0 {
            let ways = [(&self.copied, "rolling back and replaying"), (&self.loaded, "going on from a saved state")];
            for (before, way) in ways {
                self.shadow.restore(before);
                self.shadow.step(state.input());
                demand(self.shadow.state(), &format!("{way} gives another state"))?;
            }
        }
        self.copied.clone_from(state);
        demand(&self.copied, "a copy of the state differs")?;
        demand(&state.clone(), "a copy of the state differs")?;
        self.loaded =
            State::load(&state.save()).map_err(|error| format!("a saved state does not load: {}", error.message()))?;
        demand(&self.loaded, "a saved and restored state differs")
    }
}
