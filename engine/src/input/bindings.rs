//! The effective map from actions to inputs, and the options.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;

use super::binding::Press;
use super::controls::ActionSet;
use super::{ActionId, Binding, Controls, GLOBAL};

/// What happens when two opposite directions are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Opposite {
    Newest,
    Oldest,
    Cancel,
}

/// These are all settled before a frame is recorded, so no replay depends on them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Options {
    pub opposite: Opposite,
    /// Percent of a stick's travel that is ignored.
    pub dead_zone: u8,
    /// Percent of full speed.
    pub speed: u8,
    pub toggle: BTreeSet<ActionId>,
    /// Presses a second while held.
    pub turbo: BTreeMap<ActionId, u8>,
}

impl Options {
    pub const DEAD_ZONES: RangeInclusive<u8> = 5..=90;
    pub const SPEEDS: RangeInclusive<u8> = 10..=100;
    /// A press takes one tick down and one up.
    pub const TURBO_RATES: RangeInclusive<u8> = 1..=30;

    /// Whether an action toggles, and its turbo rate.
    pub fn mode(&self, action: ActionId) -> (bool, Option<u8>) {
        (
            self.toggle.contains(&action),
            self.turbo.get(&action).copied(),
        )
    }
}

/// Which inputs fire each action, and the options that shape them.
///
/// A game starts from [`stock::bindings`](crate::stock::bindings).
#[derive(Clone, Debug)]
pub struct Bindings {
    pub(crate) controls: Arc<Controls>,
    inputs: Vec<Vec<Binding>>,
    pub(crate) options: Options,
}

impl Bindings {
    /// Nothing bound, and the default options.
    pub(crate) fn new(controls: Controls) -> Self {
        let (toggle, turbo) = Default::default();
        let options = Options {
            opposite: Opposite::Newest,
            dead_zone: 25,
            speed: 100,
            toggle,
            turbo,
        };
        Self {
            inputs: controls.ids().map(|_| Vec::new()).collect(),
            controls: Arc::new(controls),
            options,
        }
    }

    pub(crate) fn of(&self, action: ActionId) -> &[Binding] {
        &self.inputs[action.0]
    }

    pub(crate) fn of_mut(&mut self, action: ActionId) -> &mut Vec<Binding> {
        &mut self.inputs[action.0]
    }

    /// The other actions that `binding` would fire along with `action`.
    pub(crate) fn rivals(
        &self,
        action: ActionId,
        binding: Binding,
    ) -> impl Iterator<Item = ActionId> {
        let has_it =
            move |&other: &ActionId| self.of(other).iter().any(|theirs| theirs.overlaps(binding));
        self.controls
            .ids()
            .filter(move |&other| self.controls.compete(action, other))
            .filter(has_it)
    }

    pub(crate) fn unbind(&mut self, action: ActionId, binding: Binding) {
        self.of_mut(action)
            .retain(|theirs| !theirs.overlaps(binding));
    }

    /// Puts `new` in the place of `old`, or else last. An action never has one input twice.
    pub(crate) fn substitute(&mut self, action: ActionId, old: Option<Binding>, new: Binding) {
        let inputs = self.of_mut(action);
        match (
            inputs.iter().position(|&input| Some(input) == old),
            inputs.contains(&new),
        ) {
            (Some(place), false) => inputs[place] = new,
            (Some(place), true) if old != Some(new) => drop(inputs.remove(place)),
            (None, false) => inputs.push(new),
            (_, true) => {}
        }
    }

    /// Gives an action the inputs, the toggle and the turbo that it has in `defaults`.
    pub(crate) fn reset(&mut self, action: ActionId, defaults: &Self) {
        *self.of_mut(action) = defaults.of(action).to_vec();
        let (Options { toggle, turbo, .. }, usual) = (&mut self.options, &defaults.options);
        toggle.remove(&action);
        toggle.extend(usual.toggle.get(&action));
        turbo.remove(&action);
        turbo.extend(usual.turbo.get_key_value(&action));
    }

    /// Whether [`reset`](Self::reset) would change nothing.
    pub(crate) fn is_reset(&self, action: ActionId, defaults: &Self) -> bool {
        self.has_same_inputs(defaults, action)
            && self.options.mode(action) == defaults.options.mode(action)
    }

    /// In any order.
    fn has_same_inputs(&self, other: &Self, action: ActionId) -> bool {
        let (mine, theirs) = (self.of(action), other.of(action));
        mine.len() == theirs.len() && mine.iter().all(|input| theirs.contains(input))
    }

    pub(crate) fn with_options_of(&self, other: &Self) -> Self {
        Self {
            options: other.options.clone(),
            ..self.clone()
        }
    }

    /// A guarded action with no key to itself. A pad's button is no safeguard, as the pad may be gone.
    pub(crate) fn locked_out(&self) -> Option<ActionId> {
        let works = |action, binding: Binding| {
            binding.is_key() && self.rivals(action, binding).next().is_none()
        };
        self.controls
            .guarded()
            .into_iter()
            .find(|&action| !self.of(action).iter().any(|&key| works(action, key)))
    }

    /// The actions that a press fires in a context. Of the chords that match, the longest wins.
    pub(super) fn fired_by(&self, press: Press, context: &str) -> ActionSet {
        let (mut fired, mut longest) = (0, 0);
        for action in self
            .controls
            .in_context(GLOBAL)
            .chain(self.controls.in_context(context))
        {
            for length in self
                .of(action)
                .iter()
                .filter(|it| it.matches(press))
                .map(|it| it.modifiers.count())
            {
                if length > longest {
                    (fired, longest) = (0, length);
                }
                if length == longest {
                    fired |= action.bit();
                }
            }
        }
        fired
    }
}

impl PartialEq for Bindings {
    fn eq(&self, other: &Self) -> bool {
        self.inputs.len() == other.inputs.len()
            && self
                .controls
                .ids()
                .all(|action| self.has_same_inputs(other, action))
            && self.options == other.options
    }
}
