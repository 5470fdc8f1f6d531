//! The mapper's state, and the questions that scenes ask of it. `events` and `tick` change it.

mod events;
mod frame;
#[cfg(page)]
mod page;
mod prompts;
mod tick;

#[cfg(page)]
pub(crate) use page::Purpose;

use super::action_set::ActionSet;
use super::binding::{Control, Press};
use super::latch::Latch;
use super::pad::Pad;
use super::seats::Seats;
use super::{ActionId, Binding, Bindings, GLOBAL, Key, Labels, PLAY, PadId, PadKind};
use crate::sim::Action;
use crate::value::Vec2;

// Input past these limits is ignored, so the buffers never grow. The last two are for one tick.
const MAX_HELD_CONTROLS: usize = 64;
const MAX_PADS: usize = 16;
const MAX_TYPED_BYTES: usize = 256;
const MAX_STROKES: usize = 256;

/// A new window loses and regains focus by itself, which for this long is no reason to pause.
const FOCUS_GRACE_TICKS: u8 = 30;

/// Turns raw events into the actions of each tick.
///
/// Give it events with [`handle`](Self::handle) as they arrive, call [`tick`](Self::tick) once a
/// tick, and then ask what is held. An event that arrives before a tick is in that tick. The
/// mapper does not allocate in steady play.
///
/// ```
/// # use reprise_engine::{example::WalkView, stock};
/// use reprise_engine::input::{Key, Mapper, Menu, RawInput};
///
/// let mut mapper = Mapper::new(stock::bindings::<WalkView>());
/// mapper.enter("menu");
/// mapper.handle(RawInput::KeyDown { key: Key::Down, printed: None });
/// mapper.tick();
/// assert!(mapper.held(Menu::Down) && mapper.pressed(Menu::Down));
/// mapper.tick();
/// assert!(mapper.held(Menu::Down) && !mapper.pressed(Menu::Down));
/// ```
///
/// # Panics
/// Asking about an action that is not among the [`Controls`](super::Controls) panics.
pub struct Mapper {
    bindings: Bindings,
    /// The context that is active beside the global one.
    context: &'static str,
    held_controls: Vec<HeldControl>,
    pads: Vec<Pad>,
    seats: Seats,
    /// The sticks and axes for which the mouse was the last input to move.
    follows_mouse: ActionSet,
    /// Each action's latch, indexed by [`ActionId`].
    latches: Vec<Latch>,
    /// Counts presses, to tell which of two opposite directions is newer.
    press_count: u64,
    has_focus: bool,
    /// What is left of [`FOCUS_GRACE_TICKS`].
    focus_grace_ticks: u8,
    capture: Capture,
    pointer: Vec2,
    /// What this tick reports.
    report: Report,
    /// What the next tick will report.
    next_report: Report,
    /// The actions that are held in this tick.
    held: ActionSet,
    /// Those of them that a key or a button holds, and not only a tilt.
    held_by_buttons: ActionSet,
    /// The actions that were held in the last tick.
    held_before: ActionSet,
    /// The key that the next typed character would come from.
    last_key: Option<Key>,
    /// Whether the last key was one that prints, and has typed nothing so far.
    awaits_text: bool,
    labels: Labels,
    is_apple_keyboard: bool,
    last_pad_kind: PadKind,
    /// The pad that the last press was on, if it was on one.
    last_pad: Option<PadId>,
}

/// A keystroke for a text field. Keystrokes bypass the bindings, so no binding can take one away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Keystroke {
    Key(Key),
    /// A typed character.
    Char(char),
}

/// A control that is physically down.
struct HeldControl {
    press: Press,
    pad: Option<PadId>,
    /// The actions that the control holds. They are decided when it goes down, so that letting go
    /// of a chord's modifier cannot fire the plain key.
    actions: ActionSet,
}

impl HeldControl {
    fn is(&self, control: Control, pad: Option<PadId>) -> bool {
        self.press.control == control && self.pad == pad
    }
}

/// The progress of capturing an input, which is how the user picks a new binding.
#[derive(Clone, Copy, PartialEq)]
enum Capture {
    Off,
    Waiting,
    /// A modifier is down. It is captured if it is released with no other input.
    Modifier(Binding),
}

/// What happened between two ticks, other than actions.
#[derive(Default)]
struct Report {
    typed: String,
    keystrokes: Vec<Keystroke>,
    /// The last press that fired no action.
    unused_press: Option<Press>,
    last_press: Option<Press>,
    captured: Option<Binding>,
    seat_change: Option<(usize, bool)>,
    interrupted: bool,
    pointer_moved: bool,
    labels_changed: bool,
}

impl Report {
    fn preallocated() -> Self {
        Self {
            typed: String::with_capacity(MAX_TYPED_BYTES),
            keystrokes: Vec::with_capacity(MAX_STROKES),
            ..Self::default()
        }
    }

    /// Empties the report, and keeps its buffers.
    fn clear(&mut self) {
        self.typed.clear();
        self.keystrokes.clear();
        *self = Self {
            typed: std::mem::take(&mut self.typed),
            keystrokes: std::mem::take(&mut self.keystrokes),
            ..Self::default()
        };
    }
}

impl Mapper {
    /// A mapper with nothing held, in the global context alone.
    pub fn new(bindings: Bindings) -> Self {
        Self {
            latches: bindings.controls.ids().map(|_| Latch::default()).collect(),
            bindings,
            context: GLOBAL,
            held_controls: Vec::with_capacity(MAX_HELD_CONTROLS),
            pads: Vec::with_capacity(MAX_PADS),
            seats: Seats::new(1, None),
            follows_mouse: ActionSet::EMPTY,
            press_count: 0,
            has_focus: true,
            focus_grace_ticks: FOCUS_GRACE_TICKS,
            capture: Capture::Off,
            pointer: Vec2::ZERO,
            report: Report::preallocated(),
            next_report: Report::preallocated(),
            held: ActionSet::EMPTY,
            held_by_buttons: ActionSet::EMPTY,
            held_before: ActionSet::EMPTY,
            last_key: None,
            awaits_text: false,
            labels: Labels::default(),
            is_apple_keyboard: false,
            last_pad_kind: PadKind::default(),
            last_pad: None,
        }
    }

    /// Whether an action is held in this tick.
    pub fn held<A: Action>(&self, action: A) -> bool {
        self.id(action).is_in(self.held)
    }

    /// Whether an action is held in this tick and was not in the last.
    pub fn pressed<A: Action>(&self, action: A) -> bool {
        self.id(action).is_in(self.held & !self.held_before)
    }

    /// Like [`pressed`](Self::pressed), but also true at intervals during a long hold, for menus.
    pub fn repeated<A: Action>(&self, action: A) -> bool {
        self.pressed(action) || (self.held(action) && self.latches[self.id(action).0].repeats())
    }

    /// Where the pointer is, in the units that `MouseMoved` gave.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Whether the pointer moved since the last tick.
    pub fn pointer_moved(&self) -> bool {
        self.report.pointer_moved
    }

    /// The text typed since the last tick.
    pub fn typed(&self) -> &str {
        &self.report.typed
    }

    /// Whether the window lost focus, or the player's pad was unplugged, since the last tick.
    pub fn interrupted(&self) -> bool {
        self.report.interrupted
    }

    /// Whether the context of these actions is the active one, or they are recorded and play is.
    pub fn is_in<A: Action>(&self) -> bool {
        self.context == A::CONTEXT
            || (self.context == PLAY && self.bindings.controls.is_recorded::<A>())
    }

    /// The bindings in use.
    pub(crate) fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// -1, 0 or 1, by which of two actions is [`pressed`](Self::pressed).
    #[doc(hidden)]
    pub fn pressed_axis<A: Action>(&self, less: A, more: A) -> isize {
        isize::from(self.pressed(more)) - isize::from(self.pressed(less))
    }

    /// -1, 0 or 1, by which of two actions is [`repeated`](Self::repeated).
    #[doc(hidden)]
    pub fn repeated_axis<A: Action>(&self, less: A, more: A) -> isize {
        isize::from(self.repeated(more)) - isize::from(self.repeated(less))
    }

    /// Like [`pressed`](Self::pressed), but false for an action that is not among the controls.
    pub(crate) fn pressed_if_known<A: Action>(&self, action: A) -> bool {
        self.knows(action) && self.pressed(action)
    }

    /// Whether an action is among the controls.
    pub(crate) fn knows<A: Action>(&self, action: A) -> bool {
        self.bindings.controls.try_id(action).is_some()
    }

    /// The keys pressed and the characters typed since the last tick, in order.
    pub(crate) fn keystrokes(&self) -> &[Keystroke] {
        &self.report.keystrokes
    }

    /// Whether a key is physically down, whatever it is bound to.
    pub(crate) fn is_down(&self, key: Key) -> bool {
        self.held_controls
            .iter()
            .any(|held| held.press.control == Control::Key(key))
    }

    /// Whether the last press was on a pad.
    pub(crate) fn is_on_pad(&self) -> bool {
        self.last_pad.is_some()
    }

    /// While capturing, the next input fires nothing and goes to [`captured`](Self::captured).
    pub(crate) fn set_capturing(&mut self, capturing: bool) {
        self.capture = if capturing {
            Capture::Waiting
        } else {
            Capture::Off
        };
    }

    /// The input that was captured since the last tick.
    pub(crate) fn captured(&self) -> Option<Binding> {
        self.report.captured
    }

    /// Whether what is physically down would fire an action, if its context were active.
    #[doc(hidden)]
    pub fn would_fire(&self, action: ActionId) -> bool {
        let context = self.bindings.controls.info(action).context;
        self.held_controls
            .iter()
            .any(|held| action.is_in(self.bindings.fired_by(held.press, context)))
    }

    /// Whether a press since the last tick fired nothing, but would fire `action` in its context.
    #[doc(hidden)]
    pub fn would_have_pressed<A: Action>(&self, action: A) -> bool {
        self.fires_in_own_context(self.report.unused_press, action)
    }

    /// Like [`would_have_pressed`](Self::would_have_pressed), whatever else the press has fired.
    #[doc(hidden)]
    pub fn pressed_in_own_context<A: Action>(&self, action: A) -> bool {
        self.fires_in_own_context(self.report.last_press, action)
    }

    fn fires_in_own_context<A: Action>(&self, press: Option<Press>, action: A) -> bool {
        let (Some(press), Some(id)) = (press, self.bindings.controls.try_id(action)) else {
            return false;
        };
        id.is_in(self.bindings.fired_by(press, A::CONTEXT))
    }

    #[doc(hidden)]
    pub fn id<A: Action>(&self, action: A) -> ActionId {
        self.bindings.controls.id(action)
    }

    /// The actions that some control is holding down.
    fn physically_held(&self) -> ActionSet {
        self.held_controls
            .iter()
            .fold(ActionSet::EMPTY, |actions, held| actions | held.actions)
    }
}
