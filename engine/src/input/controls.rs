//! The table of a game's actions, in all contexts.

use std::any::{TypeId, type_name};
use std::ops::Range;

use super::action_set::{ActionId, ActionSet};
use crate::sim::{Action, MAX_PLAYERS, analog_actions};

/// The context that is active beside every other.
pub(crate) const GLOBAL: &str = "global";
/// The context of a level in play. The recorded actions are active in it, whatever their own is.
pub(crate) const PLAY: &str = "play";

crate::actions! {
    /// The actions that operate a menu.
    ///
    /// `Confirm`, `Back` and `Reset` always keep a key, whatever a bindings file says.
    ///
    /// ```
    /// # use reprise_engine::{example::WalkView, stock};
    /// use reprise_engine::input::{Key, Mapper, Menu, RawInput};
    ///
    /// let mut mapper = Mapper::new(stock::bindings::<WalkView>());
    /// mapper.enter("menu");
    /// mapper.handle(RawInput::KeyDown { key: Key::Enter, printed: None });
    /// mapper.tick();
    /// assert!(mapper.pressed(Menu::Confirm));
    /// ```
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Menu in "menu" {
        Up, Down, Left, Right, Confirm, Back, Remove, Reset, Previous, Next, Click,
    }
    optional: [Remove, Previous, Next, Click];
}

/// The sections of a bindings file for the players after the first, whose own is [`PLAY`].
const LATER_PLAYERS: [&str; MAX_PLAYERS - 1] = ["player2", "player3", "player4"];

/// A stick or an axis has no inputs of its own. Each way that it tilts is an action that has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Role {
    Button,
    /// With the indices of its directions: left and right, and for a stick then up and down.
    Analog(Range<usize>),
    Direction,
    /// It goes only one way, so it has its inputs itself.
    Trigger,
}

/// What an action's enum declares about it.
#[derive(Debug)]
pub(crate) struct ActionInfo {
    pub context: &'static str,
    pub name: String,
    pub role: Role,
    pub opposite: Option<ActionId>,
    pub optional: bool,
    /// Whose action it is, if it is recorded.
    pub player: Option<usize>,
    /// Whether the action came after release 0.1, whose files may use its default inputs.
    pub is_newer: bool,
}

impl ActionInfo {
    /// Whether the action can fire while `context` is the active one.
    pub(super) fn is_active_in(&self, context: &str) -> bool {
        self.context == context
            || self.context == GLOBAL
            || (self.player.is_some() && context == PLAY)
    }

    /// Whether the action is one of play's own, or is recorded.
    pub fn is_for_play(&self) -> bool {
        self.context == PLAY || self.player.is_some()
    }

    pub fn is_for_later_player(&self) -> bool {
        self.player.is_some_and(|player| player > 0)
    }

    /// The directions of a stick or an axis. Any other action has none.
    pub fn directions(&self) -> impl ExactSizeIterator<Item = ActionId> + use<> {
        match &self.role {
            Role::Analog(directions) => directions.clone().map(ActionId),
            _ => (0..0).map(ActionId),
        }
    }

    pub fn has_directions(&self) -> bool {
        matches!(self.role, Role::Analog(_))
    }
}

/// Every action that can be bound, up to 384. [`Menu`] is always among them.
///
/// ```
/// use reprise_engine::input::Controls;
/// use reprise_engine::sim::Action;
///
/// reprise_engine::actions! { enum Chart in "chart" { ZoomIn, ZoomOut } }
///
/// // In a game's `impl View`:
/// fn controls(controls: Controls) -> Controls {
///     controls.with::<Chart>()
/// }
/// # controls(Controls::default());
///
/// // Bindings files can then have a section of this name.
/// assert_eq!(Chart::CONTEXT, "chart");
/// ```
#[derive(Debug)]
pub struct Controls {
    actions: Vec<ActionInfo>,
    /// Each enum's type, with the index of its first action.
    enums: Vec<(TypeId, usize)>,
    /// For each player, the index of the first recorded action.
    players: Vec<usize>,
    /// The names of the game's assists, for the screens that do not know the game.
    pub(crate) assists: &'static [&'static str],
}

impl Default for Controls {
    fn default() -> Self {
        let empty = Self {
            actions: Vec::new(),
            enums: Vec::new(),
            players: Vec::new(),
            assists: &[],
        };
        empty.with::<Menu>()
    }
}

impl Controls {
    /// Adds an enum's actions. Several enums may share a context.
    ///
    /// # Panics
    /// If a context would have two actions of one name, or there would be more than 384 in all.
    #[must_use]
    pub fn with<A: Action>(mut self) -> Self {
        self.enums.push((TypeId::of::<A>(), self.actions.len()));
        self.add_all::<A>(A::CONTEXT);
        self
    }

    /// Adds an enum's actions, and after them the directions of its sticks and axes.
    fn add_all<A: Action>(&mut self, context: &'static str) {
        let first = self.actions.len();
        for action in A::ALL {
            self.add(
                context,
                action.name().to_owned(),
                A::OPTIONAL.contains(action),
            );
        }
        for (one, other) in A::OPPOSITES {
            self.make_opposites(first + one.index(), first + other.index());
        }
        for action in analog_actions::<A>() {
            if A::TRIGGERS.contains(&action) {
                self.actions[first + action.index()].role = Role::Trigger;
                continue;
            }
            let suffixes = match A::AXES.contains(&action) {
                true => &["Minus", "Plus"][..],
                false => &["Left", "Right", "Up", "Down"],
            };
            let directions = self.actions.len()..self.actions.len() + suffixes.len();
            for suffix in suffixes {
                let name = format!("{}{suffix}", action.name());
                self.add(context, name, A::OPTIONAL.contains(&action)).role = Role::Direction;
            }
            for one in directions.clone().step_by(2) {
                self.make_opposites(one, one + 1);
            }
            self.actions[first + action.index()].role = Role::Analog(directions);
        }
    }

    fn make_opposites(&mut self, one: usize, other: usize) {
        self.actions[one].opposite = Some(ActionId(other));
        self.actions[other].opposite = Some(ActionId(one));
    }

    /// Adds stock actions that release 0.1 lacked, and returns whether it could.
    ///
    /// A game for that release may have taken one of their names.
    pub(crate) fn add_newer<A: Action>(&mut self) -> bool {
        let first = self.actions.len();
        let is_taken = |name: &&str| self.find(A::CONTEXT, name).is_some();
        if A::NAMES.iter().any(is_taken) || first + A::ALL.len() > ActionSet::CAPACITY {
            return false;
        }
        *self = std::mem::take(self).with::<A>();
        for action in &mut self.actions[first..] {
            action.is_newer = true;
        }
        true
    }

    /// Notes that a game's earlier release lacked these, so that a file for it may take their
    /// inputs with no warning.
    #[doc(hidden)]
    #[must_use]
    pub fn with_newer<A: Action>(mut self, actions: &[A]) -> Self {
        for &action in actions {
            if let Some(id) = self.try_id(action) {
                self.actions[id.0].is_newer = true;
            }
        }
        self
    }

    /// Adds the actions that a replay records, once for each player.
    pub(crate) fn with_recorded<A: Action>(mut self, players: usize) -> Self {
        self.enums.push((TypeId::of::<A>(), self.actions.len()));
        let contexts = [A::CONTEXT].into_iter().chain(LATER_PLAYERS);
        for (player, context) in contexts.take(players).enumerate() {
            let first = self.actions.len();
            self.players.push(first);
            self.add_all::<A>(context);
            for action in &mut self.actions[first..] {
                action.player = Some(player);
                action.is_newer = player > 0;
            }
        }
        self
    }

    pub(super) fn is_recorded<A: Action>(&self) -> bool {
        let first = A::ALL.first().and_then(|&action| self.try_id(action));
        first.is_some_and(|id| self.info(id).player.is_some())
    }

    pub(super) fn max_players(&self) -> usize {
        self.players.len().max(1)
    }

    /// The same action as `id`, of another player. One that is not recorded is everyone's.
    pub(super) fn for_player(&self, id: ActionId, player: usize) -> ActionId {
        match self.info(id).player {
            Some(owner) => ActionId(id.0 - self.players[owner] + self.players[player]),
            None => id,
        }
    }

    pub(super) fn actions_where(&self, condition: impl Fn(&ActionInfo) -> bool) -> ActionSet {
        self.ids().filter(|&id| condition(self.info(id))).collect()
    }

    fn add(&mut self, context: &'static str, name: String, optional: bool) -> &mut ActionInfo {
        assert!(
            self.find(context, &name).is_none(),
            "the context `{context}` already has an action `{name}`"
        );
        let index = self.actions.len();
        assert!(
            index < ActionSet::CAPACITY,
            "a game has at most 384 actions"
        );
        self.actions.push(ActionInfo {
            context,
            name,
            role: Role::Button,
            opposite: None,
            optional,
            player: None,
            is_newer: false,
        });
        &mut self.actions[index]
    }

    pub(crate) fn id<A: Action>(&self, action: A) -> ActionId {
        match self.try_id(action) {
            Some(id) => id,
            None => panic!("`{}` was not added to the controls", type_name::<A>()),
        }
    }

    pub(super) fn try_id<A: Action>(&self, action: A) -> Option<ActionId> {
        let first = self.first_index_of(TypeId::of::<A>())?;
        Some(ActionId(first + action.index()))
    }

    fn first_index_of(&self, enum_type: TypeId) -> Option<usize> {
        let &(_, first) = self.enums.iter().find(|(known, _)| *known == enum_type)?;
        Some(first)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = ActionId> + use<> {
        (0..self.actions.len()).map(ActionId)
    }

    pub(crate) fn info(&self, id: ActionId) -> &ActionInfo {
        &self.actions[id.0]
    }

    pub(crate) fn in_context(&self, context: &str) -> impl Iterator<Item = ActionId> {
        self.ids()
            .filter(move |&id| self.info(id).context == context)
    }

    /// The actions that can fire while `context` is the active one.
    pub(crate) fn active_in(&self, context: &str) -> impl Iterator<Item = ActionId> {
        self.ids()
            .filter(move |&id| self.info(id).is_active_in(context))
    }

    /// The contexts' names. Those of play come first, because players care most about them.
    pub(crate) fn contexts(&self) -> Vec<&'static str> {
        let mut contexts = Vec::new();
        for action in &self.actions {
            if !contexts.contains(&action.context) {
                contexts.push(action.context);
            }
        }
        contexts.sort_by_key(|&context| (context != PLAY, !LATER_PLAYERS.contains(&context)));
        contexts
    }

    pub(super) fn find(&self, context: &str, name: &str) -> Option<ActionId> {
        self.ids().find(|&id| {
            let info = self.info(id);
            info.context.eq_ignore_ascii_case(context) && info.name.eq_ignore_ascii_case(name)
        })
    }

    /// Whether two different actions are ever active together.
    pub(super) fn active_together(&self, one: ActionId, other: ActionId) -> bool {
        let first = self.info(one);
        let second = self.info(other);
        let has_both = |context| first.is_active_in(context) && second.is_active_in(context);
        one != other
            && [first.context, second.context, PLAY]
                .into_iter()
                .any(has_both)
    }

    /// `Jump` for an action of play, and `menu.Back` for any other.
    pub(crate) fn full_name(&self, id: ActionId) -> String {
        let ActionInfo { context, name, .. } = self.info(id);
        if *context == PLAY {
            name.clone()
        } else {
            format!("{context}.{name}")
        }
    }

    /// The full name as a file has to spell it: in quotes, if it has a dot.
    pub(crate) fn name_in_file(&self, id: ActionId) -> String {
        let name = self.full_name(id);
        if name.contains('.') {
            format!("\"{name}\"")
        } else {
            name
        }
    }

    /// The actions that a player needs in order to reach the controls screen and fix the others.
    pub(super) fn essential_actions(&self) -> [ActionId; 3] {
        [Menu::Confirm, Menu::Back, Menu::Reset].map(|action| self.id(action))
    }
}
