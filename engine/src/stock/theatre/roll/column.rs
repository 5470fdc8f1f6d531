//! A column of the piano roll, and painting in it.

use std::ops::Range;

use crate::Result;
use crate::replay::Inputs;
use crate::sim::{Action, FULL_TILT, Frame, is_analog};
use crate::value::{Fixed, Vec2};

/// One action of one player.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Column<A> {
    pub player: usize,
    pub action: A,
}

impl<A: Action> Column<A> {
    pub fn is_held_in(self, frame: Frame<A>) -> bool {
        frame.player(self.player).holds(self.action)
    }

    /// Whether the action has a place or a direction, and is not only on or off.
    pub fn can_aim(self) -> bool {
        is_analog(self.action) || A::POINTER == Some(self.action)
    }

    /// Turns the action on or off in some rows.
    ///
    /// A direction takes the place of its opposite. A stick goes on as it was in the row before.
    /// So does the pointer, or else it is at `position`.
    pub fn paint(
        self,
        inputs: &Inputs<A>,
        rows: Range<u32>,
        is_on: bool,
        position: Vec2,
    ) -> Result<Inputs<A>> {
        let action = self.action;
        let before = inputs.frames_after(rows.start.saturating_sub(1)).next();
        let before = before.unwrap_or_default().player(self.player);
        let paint = |input: Frame<A>| {
            if !is_on {
                input.without(action)
            } else if self.can_aim() && input.holds(action) {
                input
            } else if is_analog(action) {
                input.with_stick(action, before.with(action).stick(action))
            } else if A::POINTER == Some(action) {
                input.pointing(before.pointer().unwrap_or(position))
            } else if let Some(opposite) = opposite_of(action) {
                input.with(action).without(opposite)
            } else {
                input.with(action)
            }
        };
        inputs.painted(rows, |frame| frame.map_player(self.player, paint))
    }

    /// Puts the pointer at `target` in some rows, or tilts the stick fully from `position` to there.
    pub fn aim(
        self,
        inputs: &Inputs<A>,
        rows: Range<u32>,
        position: Vec2,
        target: Vec2,
    ) -> Result<Inputs<A>> {
        let Vec2 { x, y } = Vec2::from_pixels(target - position).with_length(Fixed(FULL_TILT));
        let aim = |input: Frame<A>| match is_analog(self.action) {
            true => input.with_stick(self.action, Vec2::new(x.0, y.0)),
            false => input.pointing(target),
        };
        inputs.painted(rows, |frame| frame.map_player(self.player, aim))
    }
}

fn opposite_of<A: Action>(action: A) -> Option<A> {
    for &(one, other) in A::OPPOSITES {
        if one == action {
            return Some(other);
        }
        if other == action {
            return Some(one);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::crew::Work;

    #[test]
    fn a_stick_is_aimed_and_painted_on_for_its_own_player_alone() {
        let column = Column {
            player: 1,
            action: Work::Aim,
        };
        let inputs = Inputs::from_holds([(4, Frame::from_iter([Work::Aim]))]);
        let aimed = column.aim(&inputs, 1..2, Vec2::new(10, 10), Vec2::new(7, 14));
        let painted = column
            .paint(&aimed.unwrap(), 2..3, true, Vec2::ZERO)
            .unwrap();
        assert_eq!(
            format!("{painted:?}"),
            "[(1, [Aim(127, 0)]), (2, [Aim(127, 0)] | [Aim(-76, 101)]), (1, [Aim(127, 0)])]"
        );
    }
}
