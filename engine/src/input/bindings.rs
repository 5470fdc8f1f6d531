//! The effective map from actions to inputs, and the options.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use serde::Deserialize;

use super::action_set::ActionSet;
use super::binding::Press;
use super::{ActionId, Binding, Controls, Role, StickOptions, StickSource};

/// What happens when two opposite directions are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Opposite {
    Newest,
    Oldest,
    Cancel,
}

/// The `options` section of a bindings file.
///
/// Options apply before a frame is recorded, so no replay depends on them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Options {
    pub opposite: Opposite,
    /// Percent of a stick's travel that is ignored.
    pub dead_zone: u8,
    /// Percent of full speed.
    pub speed: u8,
    /// The actions that stay on from one press to the next.
    pub toggle: BTreeSet<ActionId>,
    /// The actions that repeat while held, each with its presses a second.
    pub turbo: BTreeMap<ActionId, u8>,
    /// Every stick, axis and trigger is listed.
    pub sticks: BTreeMap<ActionId, StickOptions>,
}

impl Options {
    pub const DEAD_ZONES: RangeInclusive<u8> = 5..=90;
    pub const SPEEDS: RangeInclusive<u8> = 10..=100;
    /// A press takes one tick down and one up.
    pub const TURBO_RATES: RangeInclusive<u8> = 1..=30;

    /// Whether an action toggles, and its turbo rate.
    pub fn mode(&self, action: ActionId) -> (bool, Option<u8>) {
        (self.is_toggle(action), self.turbo_rate(action))
    }

    pub(super) fn is_toggle(&self, action: ActionId) -> bool {
        self.toggle.contains(&action)
    }

    pub(super) fn turbo_rate(&self, action: ActionId) -> Option<u8> {
        self.turbo.get(&action).copied()
    }
}

/// Which inputs fire each action, and the options that shape them.
///
/// A game starts from [`stock::bindings`](crate::stock::bindings).
///
/// ```
/// # use reprise_engine::example::WalkView;
/// use reprise_engine::{stock, text::Source};
///
/// let defaults = stock::bindings::<WalkView>();
/// let file = Source::new("mine.ron", r#"(play: { Jump: "K" })"#);
/// let (changed, warnings) = defaults.changed_by(&file)?;
/// assert_ne!(changed, defaults);
/// assert!(warnings.is_empty());
/// # Ok::<(), reprise_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bindings {
    pub(crate) controls: Arc<Controls>,
    /// Each action's inputs, indexed by [`ActionId`].
    inputs: Vec<Vec<Binding>>,
    pub(crate) options: Options,
}

impl Bindings {
    /// Nothing bound, and the default options.
    pub(crate) fn new(controls: Controls) -> Self {
        let analog = controls
            .ids()
            .filter(|&id| matches!(controls.info(id).role, Role::Analog(_) | Role::Trigger));
        let options = Options {
            opposite: Opposite::Newest,
            dead_zone: 25,
            speed: 100,
            toggle: BTreeSet::new(),
            turbo: BTreeMap::new(),
            sticks: analog.map(|id| (id, StickOptions::default())).collect(),
        };
        Self {
            inputs: controls.ids().map(|_| Vec::new()).collect(),
            controls: Arc::new(controls),
            options,
        }
    }

    /// The inputs that fire an action.
    pub(crate) fn inputs(&self, action: ActionId) -> &[Binding] {
        &self.inputs[action.0]
    }

    pub(crate) fn inputs_mut(&mut self, action: ActionId) -> &mut Vec<Binding> {
        &mut self.inputs[action.0]
    }

    /// The other actions that `binding` would fire along with `action`.
    pub(crate) fn conflicts(
        &self,
        action: ActionId,
        binding: Binding,
    ) -> impl Iterator<Item = ActionId> {
        self.controls.ids().filter(move |&other| {
            self.controls.active_together(action, other)
                && !self.can_share(action, other, binding)
                && self.has_overlapping_input(other, binding)
        })
    }

    /// Whether one press can fire both `binding` and some input of `action`.
    pub(super) fn has_overlapping_input(&self, action: ActionId, binding: Binding) -> bool {
        let mut inputs = self.inputs(action).iter();
        inputs.any(|input| input.overlaps(binding))
    }

    /// Whether two players' actions can both have an input.
    ///
    /// Each has a pad of their own. The first player gives up any key that another has, while that
    /// one plays.
    fn can_share(&self, one: ActionId, other: ActionId, binding: Binding) -> bool {
        match [one, other].map(|action| self.controls.info(action).player) {
            [Some(one), Some(other)] if one != other => binding.is_on_pad() || one.min(other) == 0,
            _ => false,
        }
    }

    /// The first player's actions that have keys, but give them all up while so many play.
    ///
    /// An overlap is not enough: beside another player's `RShift`, `Shift` still has the left key.
    pub(crate) fn given_up(&self, players: usize) -> Vec<ActionId> {
        let actions_of = |players: Range<usize>| {
            let is_theirs = move |player: usize| players.contains(&player);
            let actions = self.controls.ids();
            actions.filter(move |&action| self.controls.info(action).player.is_some_and(&is_theirs))
        };
        let taken = Vec::from_iter(actions_of(1..players).flat_map(|action| self.inputs(action)));
        let is_given_up = |&action: &ActionId| {
            let mut keys = self.inputs(action).to_vec();
            keys.retain(|input| !input.is_on_pad());
            !keys.is_empty() && keys.iter().all(|key| taken.contains(&key))
        };
        actions_of(0..1).filter(is_given_up).collect()
    }

    /// Gives each action of a later player that has no pad inputs those of the first player.
    pub(crate) fn give_later_players_pads(&mut self) {
        for action in self.controls.ids() {
            let has_pad = self.inputs(action).iter().any(|input| input.is_on_pad());
            if self.controls.info(action).is_for_later_player() && !has_pad {
                let mut inputs = self.inputs(self.controls.for_player(action, 0)).to_vec();
                inputs.retain(|input| input.is_on_pad());
                self.inputs_mut(action).extend(inputs);
            }
        }
    }

    /// Each direction of a stick or an axis, with its input from a source.
    pub(crate) fn source_inputs(
        &self,
        stick: ActionId,
        source: &StickSource,
    ) -> Vec<(ActionId, Binding)> {
        let directions = self.controls.info(stick).directions();
        directions.zip(source.inputs()).collect()
    }

    /// Whether a source steers a stick or an axis in every direction.
    pub(crate) fn has_source(&self, stick: ActionId, source: &StickSource) -> bool {
        let is_bound = |(direction, input)| self.inputs(direction).contains(&input);
        self.source_inputs(stick, source).into_iter().all(is_bound)
    }

    /// Takes from an action every input that overlaps `binding`.
    pub(crate) fn unbind(&mut self, action: ActionId, binding: Binding) {
        self.inputs_mut(action)
            .retain(|input| !input.overlaps(binding));
    }

    /// Puts `new` in the place of `old`, or else last. An action never has one input twice.
    pub(crate) fn replace_input(&mut self, action: ActionId, old: Option<Binding>, new: Binding) {
        let inputs = self.inputs_mut(action);
        let has_new = inputs.contains(&new);
        match inputs.iter().position(|&input| Some(input) == old) {
            Some(index) if !has_new => inputs[index] = new,
            Some(index) if old != Some(new) => {
                inputs.remove(index);
            }
            None if !has_new => inputs.push(new),
            _ => {}
        }
    }

    /// Gives an action the inputs and the options that it has in `defaults`.
    pub(crate) fn reset(&mut self, action: ActionId, defaults: &Self) {
        for direction in self.controls.info(action).directions() {
            self.reset(direction, defaults);
        }
        if let Some(&options) = defaults.options.sticks.get(&action) {
            self.options.sticks.insert(action, options);
        }
        *self.inputs_mut(action) = defaults.inputs(action).to_vec();
        if defaults.options.is_toggle(action) {
            self.options.toggle.insert(action);
        } else {
            self.options.toggle.remove(&action);
        }
        if let Some(rate) = defaults.options.turbo_rate(action) {
            self.options.turbo.insert(action, rate);
        } else {
            self.options.turbo.remove(&action);
        }
    }

    /// Whether [`reset`](Self::reset) would change nothing.
    pub(crate) fn is_default(&self, action: ActionId, defaults: &Self) -> bool {
        let mut directions = self.controls.info(action).directions();
        self.has_same_inputs(defaults, action)
            && directions.all(|direction| self.is_default(direction, defaults))
            && self.options.sticks.get(&action) == defaults.options.sticks.get(&action)
            && self.options.mode(action) == defaults.options.mode(action)
    }

    /// Whether `other` gives an action the same inputs, in any order.
    fn has_same_inputs(&self, other: &Self, action: ActionId) -> bool {
        let ours = self.inputs(action);
        let theirs = other.inputs(action);
        ours.len() == theirs.len() && ours.iter().all(|input| theirs.contains(input))
    }

    pub(crate) fn with_options_of(&self, other: &Self) -> Self {
        Self {
            options: other.options.clone(),
            ..self.clone()
        }
    }

    /// The first essential action with no key of its own, if there is one.
    pub(crate) fn locked_out_action(&self) -> Option<ActionId> {
        let mut essential = self.controls.essential_actions().into_iter();
        essential.find(|&action| !self.has_own_key(action))
    }

    /// Whether some key fires this action alone. Pad buttons do not count, as the pad may be gone.
    fn has_own_key(&self, action: ActionId) -> bool {
        self.inputs(action)
            .iter()
            .any(|&input| input.is_key() && self.conflicts(action, input).next().is_none())
    }

    /// The actions that a press fires in a context.
    pub(super) fn fired_by(&self, press: Press, context: &str) -> ActionSet {
        let (fired, length) = self.longest_chords(press, context);
        // A chord that names Cmd itself wins over the same one with Ctrl.
        let (fired_as_ctrl, length_as_ctrl) = self.longest_chords(press.cmd_as_ctrl(), context);
        if length_as_ctrl > length {
            fired_as_ctrl
        } else {
            fired
        }
    }

    /// The actions of the longest chords that match a press, and how many modifiers those have.
    fn longest_chords(&self, press: Press, context: &str) -> (ActionSet, u32) {
        let mut fired = ActionSet::EMPTY;
        let mut longest = 0;
        for action in self.controls.active_in(context) {
            for input in self.inputs(action) {
                if !input.matches(press) {
                    continue;
                }
                let length = input.modifiers.count();
                if length > longest {
                    longest = length;
                    fired = ActionSet::EMPTY;
                }
                if length == longest {
                    fired.insert(action);
                }
            }
        }
        (fired, longest)
    }
}

/// The order of an action's inputs does not count.
impl PartialEq for Bindings {
    fn eq(&self, other: &Self) -> bool {
        let mut actions = self.controls.ids();
        self.inputs.len() == other.inputs.len()
            && actions.all(|action| self.has_same_inputs(other, action))
            && self.options == other.options
    }
}
