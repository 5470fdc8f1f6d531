//! The mapper: its state, and what a scene asks of it. `events` and `tick` are what change it.

mod events;
mod tick;

use super::binding::{Control, Press};
use super::controls::ActionSet;
use super::devices::Pad;
use super::latch::Latch;
use super::{ActionId, Binding, Bindings, GLOBAL, Key, Labels, PadId, PadKind};
use crate::sim::{Action, Frame};
use crate::value::Vec2;

/// Turns raw events into the actions of each tick.
///
/// Give it events with [`handle`](Self::handle) as they arrive, call [`tick`](Self::tick) once a tick, and then ask
/// what is held. An event that arrives before a tick is in that tick. It does not allocate in steady play.
///
/// Asking about an action that is not among the [`Controls`](super::Controls) panics.
pub struct Mapper {
    bindings: Bindings,
    context: &'static str,
    /// The controls that are physically down.
    down: Vec<Down>,
    pads: Vec<Pad>,
    latches: Vec<Latch>,
    presses: u64,
    focus: Focus,
    capture: Capture,
    pointer: Vec2,
    /// What will be reported by the next tick, and what is reported by this one.
    coming: Report,
    report: Report,
    held: ActionSet,
    held_before: ActionSet,
    /// The key that the next typed character would come from.
    last_key: Option<Key>,
    labels: Labels,
    last_pad: PadKind,
    is_on_pad: bool,
}

/// What a text field is worked with. No binding can take these away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stroke {
    Key(Key),
    Message(char),
}

struct Down {
    press: Press,
    pad: Option<PadId>,
    /// Settled when it went down, so that letting go of a chord's modifier cannot fire the plain key.
    actions: ActionSet,
}

struct Focus {
    has_it: bool,
    /// A new window loses and regains focus by itself, which is no reason to pause.
    settling_ticks: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Capture {
    Off,
    Waiting,
    /// A modifier is down. It is the answer if it is released with no other input.
    Modifier(Binding),
}

#[derive(Default)]
struct Report {
    typed: String,
    strokes: Vec<Stroke>,
    /// The last one that fired nothing.
    idle_press: Option<Press>,
    captured: Option<Binding>,
    interrupted: bool,
    pointer_moved: bool,
    learned: bool,
}

impl Mapper {
    /// More controls down at once, pads connected or bytes typed in one tick than these are ignored.
    const MAX_DOWN: usize = 64;
    const MAX_PADS: usize = 16;
    const MAX_TYPED: usize = 256;

    /// A mapper with nothing held, in the global context alone.
    pub fn new(bindings: Bindings) -> Self {
        let report = || Report {
            typed: String::with_capacity(Self::MAX_TYPED),
            strokes: Vec::with_capacity(Self::MAX_TYPED),
            ..Report::default()
        };
        Self {
            latches: bindings.controls.ids().map(|_| Latch::default()).collect(),
            bindings,
            context: GLOBAL,
            down: Vec::with_capacity(Self::MAX_DOWN),
            pads: Vec::with_capacity(Self::MAX_PADS),
            presses: 0,
            focus: Focus {
                has_it: true,
                settling_ticks: 30,
            },
            capture: Capture::Off,
            pointer: Vec2::ZERO,
            coming: report(),
            report: report(),
            held: 0,
            held_before: 0,
            last_key: None,
            labels: Labels::default(),
            last_pad: PadKind::default(),
            is_on_pad: false,
        }
    }

    /// Whether an action is held in this tick.
    pub fn held<A: Action>(&self, action: A) -> bool {
        self.held & self.id(action).bit() != 0
    }

    /// Whether an action is held in this tick and was not in the last.
    pub fn pressed<A: Action>(&self, action: A) -> bool {
        self.held & !self.held_before & self.id(action).bit() != 0
    }

    /// Like [`pressed`](Self::pressed), and then again and again during a long hold. This is for menus.
    pub fn repeated<A: Action>(&self, action: A) -> bool {
        self.pressed(action) || (self.held(action) && self.latches[self.id(action).0].repeats())
    }

    /// This tick's frame. `pointer` is where the pointer is in the world, and counts only while its action is held.
    pub fn frame<A: Action>(&self, pointer: Vec2) -> Frame<A> {
        let frame: Frame<A> = A::ALL
            .iter()
            .copied()
            .filter(|&action| self.held(action))
            .collect();
        if frame.pointer().is_some() {
            frame.pointing(pointer)
        } else {
            frame
        }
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

    /// Whether the player lost control since the last tick: focus went, or their pad was unplugged.
    pub fn interrupted(&self) -> bool {
        self.report.interrupted
    }

    /// What to show for an action in a prompt: its input on the device last used, as the user sees it labelled.
    pub fn prompt<A: Action>(&self, action: A) -> String {
        self.prompt_of(self.id(action))
    }

    pub(crate) fn prompt_of(&self, action: ActionId) -> String {
        let inputs = self.bindings.of(action).iter().copied();
        let fitting = inputs.min_by_key(|&input| {
            (
                input.is_on_pad() != self.is_on_pad,
                !self.labels.is_sure(input),
            )
        });
        fitting.map_or_else(|| "unbound".to_owned(), |input| self.label(input))
    }

    /// The prompts for two actions that go together, such as `A D` or `◀ ▶` but never `◀ D`.
    pub fn prompt_pair<A: Action>(&self, one: A, other: A) -> String {
        let fits =
            |input: &&Binding| input.is_on_pad() == self.is_on_pad && self.labels.is_sure(**input);
        let fitting = |action| {
            self.bindings
                .of(self.id(action))
                .iter()
                .filter(fits)
                .copied()
        };
        let mut pairs = fitting(one).flat_map(|one| fitting(other).map(move |other| [one, other]));
        let labels = pairs
            .find(|[one, other]| one.is_like(*other))
            .map(|pair| pair.map(|input| self.label(input)));
        labels
            .unwrap_or_else(|| [self.prompt(one), self.prompt(other)])
            .join("  ")
    }

    /// Whether the context of these actions is the active one.
    pub fn is_in<A: Action>(&self) -> bool {
        self.context == A::CONTEXT
    }

    /// The bindings in use.
    pub(crate) fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// -1, 0 or 1, by which of two actions is [`pressed`](Self::pressed).
    #[doc(hidden)]
    pub fn notches<A: Action>(&self, less: A, more: A) -> isize {
        isize::from(self.pressed(more)) - isize::from(self.pressed(less))
    }

    /// -1, 0 or 1, by which of two actions is [`repeated`](Self::repeated).
    #[doc(hidden)]
    pub fn steps<A: Action>(&self, less: A, more: A) -> isize {
        isize::from(self.repeated(more)) - isize::from(self.repeated(less))
    }

    /// For the actions that a game may leave out of its controls.
    pub(crate) fn pressed_if_known<A: Action>(&self, action: A) -> bool {
        self.bindings.controls.try_id(action).is_some() && self.pressed(action)
    }

    /// The keys pressed and the letters typed since the last tick, in order.
    pub(crate) fn strokes(&self) -> &[Stroke] {
        &self.report.strokes
    }

    pub(crate) fn is_down(&self, key: Key) -> bool {
        self.down
            .iter()
            .any(|down| down.press.control == Control::Key(key))
    }

    pub(crate) fn is_on_pad(&self) -> bool {
        self.is_on_pad
    }

    pub(crate) fn label(&self, binding: Binding) -> String {
        self.labels.label(binding, self.last_pad)
    }

    pub(crate) fn set_labels(&mut self, labels: Labels) {
        self.labels = labels;
    }

    /// The labels, if this tick added to them.
    pub(crate) fn newly_learned(&self) -> Option<&Labels> {
        self.report.learned.then_some(&self.labels)
    }

    /// Takes the next input as the answer to [`captured`](Self::captured), instead of letting it fire anything.
    pub(crate) fn set_capturing(&mut self, capturing: bool) {
        self.capture = if capturing {
            Capture::Waiting
        } else {
            Capture::Off
        };
    }

    pub(crate) fn captured(&self) -> Option<Binding> {
        self.report.captured
    }

    /// Whether what is physically down would fire an action, were its context active.
    #[doc(hidden)]
    pub fn would_fire(&self, action: ActionId) -> bool {
        let context = self.bindings.controls.info(action).context;
        self.down
            .iter()
            .any(|down| self.bindings.fired_by(down.press, context) & action.bit() != 0)
    }

    /// Whether a press since the last tick, for which this context has no use, would fire an action of another.
    #[doc(hidden)]
    pub fn would_have_pressed<A: Action>(&self, action: A) -> bool {
        self.report.idle_press.is_some_and(|press| {
            self.bindings.fired_by(press, A::CONTEXT) & self.id(action).bit() != 0
        })
    }

    #[doc(hidden)]
    pub fn id<A: Action>(&self, action: A) -> ActionId {
        self.bindings.controls.id(action)
    }

    /// The actions that a control is holding down.
    fn physically_held(&self) -> ActionSet {
        self.down.iter().fold(0, |held, down| held | down.actions)
    }
}
