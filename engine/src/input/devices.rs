//! Pads: which are awake, and when an axis counts as pressed.

use super::names::Named;
use super::{PadAxis, PadId, PadKind};

pub(super) struct Pad {
    pub id: PadId,
    pub kind: PadKind,
    /// Keyboards and mice can pose as pads with stuck axes, so a device is ignored until a button is pressed.
    pub awake: bool,
    axes: [Lean; PadAxis::TABLE.len()],
}

#[derive(Clone, Copy, PartialEq)]
enum Lean {
    Unreported,
    Centred,
    /// Past the dead zone: on the positive side, if `true`.
    Leaning(bool),
}

/// What a movement did to the two halves of an axis.
#[derive(Default)]
pub(super) struct Crossing {
    pub released: Option<bool>,
    pub pressed: Option<bool>,
}

impl Pad {
    pub fn new(id: PadId, kind: PadKind) -> Self {
        Self {
            id,
            kind,
            awake: false,
            axes: [Lean::Unreported; _],
        }
    }

    /// An axis's first report may be where it rests. That must never be captured, but in play a first push counts.
    pub fn move_axis(
        &mut self,
        axis: PadAxis,
        percent: i8,
        dead_zone: u8,
        is_capturing: bool,
    ) -> Crossing {
        let old = self.axes[axis as usize];
        let (positive, travel) = (
            percent > 0,
            if axis.is_trigger() {
                percent.max(0)
            } else {
                percent
            }
            .unsigned_abs(),
        );
        // Letting go takes a smaller value than pressing, so that noise at the threshold is one press.
        let threshold = if old == Lean::Leaning(positive) {
            dead_zone / 2
        } else {
            dead_zone
        };
        let new = if travel > threshold {
            Lean::Leaning(positive)
        } else {
            Lean::Centred
        };
        self.axes[axis as usize] = new;
        let side = |lean| {
            if let Lean::Leaning(positive) = lean {
                Some(positive)
            } else {
                None
            }
        };
        if old == new || (old == Lean::Unreported && is_capturing) {
            return Crossing::default();
        }
        Crossing {
            released: side(old),
            pressed: side(new),
        }
    }
}
