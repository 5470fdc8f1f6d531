//! The state of a connected pad, and when its axes count as pressed.

use super::binding::Control;
use super::names::Named;
use super::{PadAxis, PadId, PadKind};

pub(super) struct Pad {
    pub id: PadId,
    pub kind: PadKind,
    /// Whether a button has been pressed. Until then the device is ignored, because keyboards and
    /// mice can pose as pads with stuck axes.
    pub is_active: bool,
    /// The named axes, and then the numbered ones.
    axes: [AxisState; AXIS_COUNT],
    /// Where each of them is, in percent.
    positions: [i8; AXIS_COUNT],
}

const AXIS_COUNT: usize = PadAxis::TABLE.len() + 256;

#[derive(Clone, Copy)]
pub(super) enum Axis {
    Named(PadAxis),
    Numbered(u8),
}

impl Axis {
    pub fn half(self, positive: bool) -> Control {
        match self {
            Self::Named(axis) => Control::Axis(axis, positive),
            Self::Numbered(number) => Control::NumberedAxis(number, positive),
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Named(axis) => axis as usize,
            Self::Numbered(number) => PadAxis::TABLE.len() + usize::from(number),
        }
    }

    fn is_trigger(self) -> bool {
        matches!(self, Self::Named(axis) if axis.is_trigger())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum AxisState {
    Unreported,
    Centred,
    /// Past the dead zone.
    Pushed {
        positive: bool,
    },
}

impl AxisState {
    /// The half that counts as pressed: the positive one, if `true`.
    fn pressed_half(self) -> Option<bool> {
        match self {
            Self::Pushed { positive } => Some(positive),
            Self::Unreported | Self::Centred => None,
        }
    }
}

/// The halves of an axis that a movement released and pressed. `true` is the positive half.
#[derive(Default)]
pub(super) struct AxisChange {
    pub released: Option<bool>,
    pub pressed: Option<bool>,
}

impl Pad {
    pub fn new(id: PadId, kind: PadKind) -> Self {
        Self {
            id,
            kind,
            is_active: false,
            axes: [AxisState::Unreported; _],
            positions: [0; _],
        }
    }

    /// How far half an axis is pushed, from 0 to 1. Any other control gives 0.
    pub fn travel(&self, control: Control) -> f64 {
        let (axis, positive) = match control {
            Control::Axis(axis, positive) => (Axis::Named(axis), positive),
            Control::NumberedAxis(number, positive) => (Axis::Numbered(number), positive),
            _ => return 0.0,
        };
        let position = f64::from(self.positions[axis.index()]) / 100.0;
        (if positive { position } else { -position }).clamp(0.0, 1.0)
    }

    /// Records an axis's new position.
    pub fn move_axis(
        &mut self,
        axis: Axis,
        percent: i8,
        dead_zone: u8,
        is_capturing: bool,
    ) -> AxisChange {
        self.positions[axis.index()] = percent;
        let old = self.axes[axis.index()];
        let pushed = AxisState::Pushed {
            positive: percent > 0,
        };
        let travel = if axis.is_trigger() && percent < 0 {
            0
        } else {
            percent.unsigned_abs()
        };
        // Releasing takes a smaller value than pressing, so noise at the threshold is one press.
        let threshold = if old == pushed {
            dead_zone / 2
        } else {
            dead_zone
        };
        let new = if travel > threshold {
            pushed
        } else {
            AxisState::Centred
        };
        self.axes[axis.index()] = new;

        // An axis's first report may be its resting position, which must never be captured as a
        // binding. In play, a first push counts.
        if old == new || (old == AxisState::Unreported && is_capturing) {
            return AxisChange::default();
        }
        AxisChange {
            released: old.pressed_half(),
            pressed: new.pressed_half(),
        }
    }
}
