//! The table of a game's actions, in all contexts.

use std::any::{TypeId, type_name};

use crate::sim::Action;

/// The context that is active beside every other.
pub(crate) const GLOBAL: &str = "global";
/// The context of the recorded actions.
pub(crate) const PLAY: &str = "play";

crate::actions! {
    /// The actions that work a menu. `Confirm`, `Back` and `Reset` always keep a key, whatever a file says.
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Menu in "menu" { Up, Down, Left, Right, Confirm, Back, Remove, Reset, Previous, Next, Click }
    optional: [Remove, Previous, Next, Click];
}

/// An action's place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct ActionId(pub usize);

/// A set of actions.
pub(super) type ActionSet = u128;

impl ActionId {
    pub(super) fn bit(self) -> ActionSet {
        1 << self.0
    }
}

#[derive(Debug)]
pub(crate) struct ActionInfo {
    pub context: &'static str,
    pub name: &'static str,
    pub opposite: Option<ActionId>,
    pub optional: bool,
}

/// Every action that can be bound, up to 128. [`Menu`] is always among them.
///
/// ```
/// use reprise_engine::input::Controls;
///
/// reprise_engine::actions! { enum Chart in "chart" { ZoomIn, ZoomOut } }
///
/// // In a game's `impl View`:
/// fn controls(controls: Controls) -> Controls {
///     controls.with::<Chart>()
/// }
/// ```
#[derive(Debug)]
pub struct Controls {
    actions: Vec<ActionInfo>,
    /// Where each enum's actions start.
    enums: Vec<(TypeId, usize)>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            actions: Vec::new(),
            enums: Vec::new(),
        }
        .with::<Menu>()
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
            let (context, name) = (A::CONTEXT, action.name());
            assert!(
                self.find(context, name).is_none(),
                "the context `{context}` already has an action `{name}`"
            );
            self.actions.push(ActionInfo {
                context,
                name,
                opposite: None,
                optional: A::OPTIONAL.contains(action),
            });
        }
        for (one, other) in A::OPPOSITES
            .iter()
            .map(|(one, other)| (first + one.index(), first + other.index()))
        {
            (self.actions[one].opposite, self.actions[other].opposite) =
                (Some(ActionId(other)), Some(ActionId(one)));
        }
        assert!(
            self.actions.len() <= ActionSet::BITS as usize,
            "a game has at most 128 actions"
        );
        self
    }

    pub(crate) fn id<A: Action>(&self, action: A) -> ActionId {
        self.try_id(action)
            .unwrap_or_else(|| panic!("`{}` was not added to the controls", type_name::<A>()))
    }

    pub(super) fn try_id<A: Action>(&self, action: A) -> Option<ActionId> {
        self.enums
            .iter()
            .find(|(kind, _)| *kind == TypeId::of::<A>())
            .map(|(_, first)| ActionId(first + action.index()))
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

    /// The contexts, with the one that players care most about first.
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
        self.in_context(context)
            .find(|&id| self.info(id).name.eq_ignore_ascii_case(name))
    }

    /// Whether two different actions are ever active together.
    pub(super) fn compete(&self, one: ActionId, other: ActionId) -> bool {
        let (here, there) = (self.info(one).context, self.info(other).context);
        one != other && (here == there || here == GLOBAL || there == GLOBAL)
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

    /// The full name as a file has to spell it.
    pub(crate) fn spelling(&self, id: ActionId) -> String {
        let name = self.full_name(id);
        if name.contains('.') {
            format!("\"{name}\"")
        } else {
            name
        }
    }

    /// The actions without which a player could not reach the controls screen to mend the others.
    pub(super) fn guarded(&self) -> [ActionId; 3] {
        [Menu::Confirm, Menu::Back, Menu::Reset].map(|action| self.id(action))
    }
}
