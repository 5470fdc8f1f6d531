//! The table of a game's actions, in all contexts.

use std::any::{TypeId, type_name};

use crate::sim::Action;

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

/// An action's index in [`Controls`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct ActionId(pub usize);

/// A set of actions, with one bit for each [`ActionId`].
pub(super) type ActionSet = u128;

impl ActionId {
    pub(super) fn bit(self) -> ActionSet {
        1 << self.0
    }

    pub(super) fn is_in(self, set: ActionSet) -> bool {
        set & self.bit() != 0
    }
}

/// What an action's enum declares about it.
#[derive(Debug)]
pub(crate) struct ActionInfo {
    pub context: &'static str,
    pub name: &'static str,
    pub opposite: Option<ActionId>,
    pub optional: bool,
    is_recorded: bool,
    /// Whether the action came after release 0.1, whose files may use its default inputs.
    pub is_newer: bool,
}

impl ActionInfo {
    /// Whether the action can fire while `context` is the active one.
    fn is_active_in(&self, context: &str) -> bool {
        self.context == context || self.context == GLOBAL || (self.is_recorded && context == PLAY)
    }

    /// Whether the action is one of play's own, or is recorded.
    pub fn is_for_play(&self) -> bool {
        self.context == PLAY || self.is_recorded
    }
}

/// Every action that can be bound, up to 128. [`Menu`] is always among them.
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
    /// The names of the game's assists, for the screens that do not know the game.
    pub(crate) assists: &'static [&'static str],
}

impl Default for Controls {
    fn default() -> Self {
        let empty = Self {
            actions: Vec::new(),
            enums: Vec::new(),
            assists: &[],
        };
        empty.with::<Menu>()
    }
}

impl Controls {
    /// Adds an enum's actions. Several enums may share a context.
    ///
    /// # Panics
    /// If a context would have two actions of one name, or there would be more than 128 in all.
    #[must_use]
    pub fn with<A: Action>(mut self) -> Self {
        let first = self.actions.len();
        self.enums.push((TypeId::of::<A>(), first));
        for action in A::ALL {
            self.add(A::CONTEXT, action.name(), A::OPTIONAL.contains(action));
        }
        for (one, other) in A::OPPOSITES {
            let one = first + one.index();
            let other = first + other.index();
            self.actions[one].opposite = Some(ActionId(other));
            self.actions[other].opposite = Some(ActionId(one));
        }
        assert!(
            self.actions.len() <= ActionSet::BITS as usize,
            "a game has at most 128 actions"
        );
        self
    }

    /// Adds stock actions that release 0.1 lacked, and returns whether it could.
    ///
    /// A game for that release may have taken one of their names, or the room for them.
    pub(crate) fn add_newer<A: Action>(&mut self) -> bool {
        let first = self.actions.len();
        let is_taken = |name: &&str| self.find(A::CONTEXT, name).is_some();
        if A::NAMES.iter().any(is_taken) || first + A::ALL.len() > ActionSet::BITS as usize {
            return false;
        }
        *self = std::mem::take(self).with::<A>();
        for action in &mut self.actions[first..] {
            action.is_newer = true;
        }
        true
    }

    /// Adds the actions that a replay records.
    pub(crate) fn with_recorded<A: Action>(self) -> Self {
        let first = self.actions.len();
        let mut controls = self.with::<A>();
        for action in &mut controls.actions[first..] {
            action.is_recorded = true;
        }
        controls
    }

    pub(super) fn is_recorded<A: Action>(&self) -> bool {
        let first = A::ALL.first().and_then(|&action| self.try_id(action));
        first.is_some_and(|id| self.info(id).is_recorded)
    }

    fn add(&mut self, context: &'static str, name: &'static str, optional: bool) {
        assert!(
            self.find(context, name).is_none(),
            "the context `{context}` already has an action `{name}`"
        );
        self.actions.push(ActionInfo {
            context,
            name,
            opposite: None,
            optional,
            is_recorded: false,
            is_newer: false,
        });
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

    /// The contexts' names. [`PLAY`] comes first, because players care most about it.
    pub(crate) fn contexts(&self) -> Vec<&'static str> {
        let mut contexts = Vec::new();
        for action in &self.actions {
            if !contexts.contains(&action.context) {
                contexts.push(action.context);
            }
        }
        contexts.sort_by_key(|&context| context != PLAY);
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
            (*name).to_owned()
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
