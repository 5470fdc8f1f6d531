//! A player's actions, and the macro that declares them.

use std::fmt::Debug;

/// An enum of things that a player can do. Declare one with [`actions!`](crate::actions).
///
/// ```
/// use reprise_engine::sim::Action;
///
/// reprise_engine::actions! { enum Move in "play" { Left, Right } }
/// assert_eq!(Move::Right.name(), "Right");
/// assert_eq!(Move::ALL[Move::Right.index()], Move::Right);
/// ```
pub trait Action: Copy + Eq + Debug + Send + Sync + 'static {
    /// The section of the bindings file that these actions are in.
    ///
    /// A game's recorded actions are active in play, whatever this is.
    const CONTEXT: &'static str;
    /// Every action, in order.
    const ALL: &'static [Self];
    /// The actions' names, as files spell them.
    const NAMES: &'static [&'static str];
    /// Pairs of directions, of which at most one is held at a time.
    const OPPOSITES: &'static [(Self, Self)] = &[];
    /// The action that carries the pointer's position while it is held.
    const POINTER: Option<Self> = None;
    /// Actions that a player can do without, so that leaving them unbound gets no warning.
    const OPTIONAL: &'static [Self] = &[];
    /// Analog actions that tilt in any direction. With axes and triggers, there are at most four.
    const STICKS: &'static [Self] = &[];
    /// Analog actions that go two ways, such as steering.
    const AXES: &'static [Self] = &[];
    /// Analog actions that go one way, such as a throttle.
    const TRIGGERS: &'static [Self] = &[];

    /// The position in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// The name, as files spell it.
    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }
}

/// Whether an action is a stick, an axis or a trigger.
#[inline]
pub(crate) fn is_analog<A: Action>(action: A) -> bool {
    A::STICKS.contains(&action) || A::AXES.contains(&action) || A::TRIGGERS.contains(&action)
}

/// The sticks, axes and triggers, in order.
#[inline]
pub(crate) fn analog_actions<A: Action>() -> impl Iterator<Item = A> {
    A::ALL.iter().copied().filter(|&action| is_analog(action))
}

/// Declares an enum of up to 32 actions, and the context of the bindings file that they are in.
///
/// A hash depends on the order, so once there are replays to keep, add actions only at the end.
///
/// The lines after the enum are optional, come in any order, and set the
/// [`Action`](crate::sim::Action) constants of those names.
///
/// ```
/// use reprise_engine::sim::Action;
///
/// reprise_engine::actions! {
///     /// What a replay records.
///     pub enum Move in "play" { Left, Right, Fire, Drag, Aim, Throttle }
///     opposites: [(Left, Right)];
///     sticks: [Aim];
///     triggers: [Move::Throttle];
///     optional: [Drag];
///     pointer: Drag;
/// }
/// assert_eq!(Move::POINTER, Some(Move::Drag));
/// ```
///
/// Any other line is an error that lists these and `axes`.
///
/// ```compile_fail
/// reprise_engine::actions! { enum Move in "play" { Aim } stick: [Aim]; }
/// ```
#[macro_export]
macro_rules! actions {
    (
        $(#[$meta:meta])*
        $vis:vis enum $Enum:ident in $context:tt $(:: $context_path:ident)* {
            $($(#[$variant_meta:meta])* $Variant:ident),+ $(,)?
        }
        $($option:ident: $value:tt $(:: $value_path:ident)* $(;)? $(,)?)*
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $Enum {
            $($(#[$variant_meta])* $Variant,)+
        }

        impl $crate::sim::Action for $Enum {
            const CONTEXT: &'static str = $context $(:: $context_path)*;
            const ALL: &'static [Self] = &[$(Self::$Variant),+];
            const NAMES: &'static [&'static str] = &[$(stringify!($Variant)),+];
            $($crate::actions!(@option $option $value $(:: $value_path)*);)*

            #[inline]
            fn index(self) -> usize {
                self as usize
            }
        }

        const _: () = {
            use $crate::sim::Action as __Action;
            assert!(<$Enum as __Action>::ALL.len() <= 32, "a frame holds 32 actions");
            let analog_count = <$Enum as __Action>::STICKS.len()
                + <$Enum as __Action>::AXES.len()
                + <$Enum as __Action>::TRIGGERS.len();
            assert!(analog_count <= 4, "a frame holds four sticks, axes and triggers");
        };
    };
    (@option opposites [$(($($one:ident)::+, $($other:ident)::+)),* $(,)?]) => {
        const OPPOSITES: &'static [(Self, Self)] =
            &[$(($crate::actions!(@variant $($one)+), $crate::actions!(@variant $($other)+))),*];
    };
    (@option pointer $($action:ident)::+) => {
        const POINTER: Option<Self> = Some($crate::actions!(@variant $($action)+));
    };
    (@option optional [$($list:tt)*]) => { $crate::actions!(@list OPTIONAL $($list)*); };
    (@option sticks [$($list:tt)*]) => { $crate::actions!(@list STICKS $($list)*); };
    (@option axes [$($list:tt)*]) => { $crate::actions!(@list AXES $($list)*); };
    (@option triggers [$($list:tt)*]) => { $crate::actions!(@list TRIGGERS $($list)*); };
    (@option $option:ident $($value:tt)*) => {
        compile_error!(concat!(
            "`", stringify!($option: $($value)*), "` is none of `opposites: [(A, B)]`, ",
            "`pointer: A`, `optional: [A]`, `sticks: [A]`, `axes: [A]` and `triggers: [A]`"
        ));
    };
    (@list $NAME:ident $($($action:ident)::+),* $(,)?) => {
        const $NAME: &'static [Self] = &[$($crate::actions!(@variant $($action)+)),*];
    };
    (@variant $Variant:ident) => { Self::$Variant };
    (@variant $($segment:ident)+) => { $($segment)::+ };
    ($($other:tt)*) => {
        compile_error!(r#"expected `enum Move in "play" { Left, Right }`, and then any options"#);
    };
}
