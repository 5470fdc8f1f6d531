//! What prompts show for an action: the label of the input that suits the player best.

use super::Mapper;
use crate::input::{ActionId, Binding, Labels, STICK_SOURCES};
use crate::sim::Action;

impl Mapper {
    /// What a prompt shows for an action: the label of its input on the device last used.
    ///
    /// ```
    /// # use reprise_engine::{example::WalkView, stock};
    /// use reprise_engine::input::{Mapper, Menu};
    ///
    /// let mapper = Mapper::new(stock::bindings::<WalkView>());
    /// assert_eq!(mapper.prompt(Menu::Back), "Esc");
    /// assert_eq!(mapper.prompt_pair(Menu::Left, Menu::Right), "◀  ▶");
    /// ```
    pub fn prompt<A: Action>(&self, action: A) -> String {
        self.prompt_of(self.id(action))
    }

    /// Like [`prompt`](Self::prompt), for any player's recorded action. The first player is 0.
    ///
    /// # Panics
    /// If the game has no such player.
    pub fn prompt_for<A: Action>(&self, player: usize, action: A) -> String {
        self.prompt_of(self.bindings.controls.for_player(self.id(action), player))
    }

    /// Like [`prompt`](Self::prompt), but `None` for an action that is not among the controls.
    pub(crate) fn prompt_if_known<A: Action>(&self, action: A) -> Option<String> {
        self.knows(action).then(|| self.prompt(action))
    }

    pub(crate) fn prompt_of(&self, action: ActionId) -> String {
        let info = self.bindings.controls.info(action);
        let shown: Vec<Binding> = match info.has_directions() {
            true => info
                .directions()
                .filter_map(|way| self.best_input(way))
                .collect(),
            false => Vec::from_iter(self.best_input(action)),
        };
        let mut sources = STICK_SOURCES.iter();
        let source = sources.find(|source| shown.len() > 1 && source.inputs().starts_with(&shown));
        match (source, &shown[..]) {
            (_, []) => "unbound".to_owned(),
            // A name such as `WASD` fits only one layout, so keys get their own labels instead.
            (Some(source), [first, ..]) if !first.is_key() => source.label.to_owned(),
            (_, &[left, right, up, down]) => [up, left, down, right]
                .map(|input| self.label(input))
                .join(" "),
            _ => Vec::from_iter(shown.iter().map(|&input| self.label(input))).join(" "),
        }
    }

    /// With several players, each goes by their own device, and not by the one last used.
    fn plays_on_pad(&self, player: Option<usize>) -> bool {
        match player {
            Some(player) if self.seats.players > 1 => self.pads_of(Some(player)).next().is_some(),
            _ => self.is_on_pad(),
        }
    }

    /// Prefers an input on the device last used, and then one whose label is known.
    fn best_input(&self, action: ActionId) -> Option<Binding> {
        let player = self.bindings.controls.info(action).player;
        let is_on_pad = self.plays_on_pad(player);
        let inputs = self.bindings.inputs(action).iter().copied();
        inputs.min_by_key(|&input| {
            let is_taken = player.is_some_and(|player| self.is_taken_from(player, input));
            (
                is_taken,
                input.is_on_pad() != is_on_pad,
                !self.labels.is_known(input),
            )
        })
    }

    /// The prompts for two actions that go together, such as `A D` or `◀ ▶` but never `◀ D`.
    pub fn prompt_pair<A: Action>(&self, one: A, other: A) -> String {
        self.prompt_pair_of(self.id(one), self.id(other))
    }

    fn prompt_pair_of(&self, one: ActionId, other: ActionId) -> String {
        let player = self.bindings.controls.info(one).player;
        let is_on_pad = self.plays_on_pad(player);
        let suits_prompt = |input: Binding| {
            let is_taken = player.is_some_and(|player| self.is_taken_from(player, input));
            input.is_on_pad() == is_on_pad && self.labels.is_known(input) && !is_taken
        };
        for &first in self.bindings.inputs(one) {
            for &second in self.bindings.inputs(other) {
                if suits_prompt(first) && suits_prompt(second) && first.is_same_kind(second) {
                    return format!("{}  {}", self.label(first), self.label(second));
                }
            }
        }
        format!("{}  {}", self.prompt_of(one), self.prompt_of(other))
    }

    /// What to call a binding on screen.
    pub(crate) fn label(&self, binding: Binding) -> String {
        self.labels
            .label(binding, self.last_pad_kind, self.is_apple_keyboard)
    }

    pub(crate) fn set_labels(&mut self, labels: Labels) {
        self.labels = labels;
    }

    /// The keys' labels, if they changed since the last tick.
    pub(crate) fn changed_labels(&self) -> Option<&Labels> {
        self.report.labels_changed.then_some(&self.labels)
    }
}
