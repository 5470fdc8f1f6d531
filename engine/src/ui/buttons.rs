use super::key_cap;
use crate::app::Context;
use crate::draw::{Canvas, Color, Text};
use crate::sim::Action;
use crate::value::{Rect, Vec2};

const GAP: i32 = 2;

/// A row of prompts on a panel. A click on one stands for its action.
pub struct Buttons<T>(Vec<Button<T>>);

struct Button<T> {
    meaning: T,
    input: String,
    does: &'static str,
    place: Rect,
}

impl<T: Copy> Buttons<T> {
    pub const HEIGHT: i32 = 13;

    /// Each has its meaning, its input's prompt and what it does. They are centred in rows, and those that do not fit
    /// are left out.
    pub fn new(
        room: Rect,
        cx: &Context,
        wanted: impl IntoIterator<Item = (T, String, &'static str)>,
    ) -> Self {
        let (mut buttons, mut pen) = (Vec::<Button<T>>::new(), room.min);
        for (meaning, input, does) in wanted {
            let size = Vec2::new(
                cx.font().width(&input) + cx.font().width(does) + 12,
                Self::HEIGHT,
            );
            if pen.x + size.x > room.max.x {
                pen = Vec2::new(room.min.x, pen.y + Self::HEIGHT);
            }
            if pen.y + size.y <= room.max.y {
                buttons.push(Button {
                    meaning,
                    input,
                    does,
                    place: Rect::at(pen, size),
                });
                pen.x += size.x + GAP;
            }
        }
        for row in buttons.chunk_by_mut(|one, next| one.place.min.y == next.place.min.y) {
            let spare = room.max.x - row[row.len() - 1].place.max.x;
            row.iter_mut()
                .for_each(|button| button.place = button.place.moved(Vec2::new(spare / 2, 0)));
        }
        Self(buttons)
    }

    pub fn of_actions(
        room: Rect,
        cx: &Context,
        wanted: impl IntoIterator<Item = (T, &'static str)>,
    ) -> Self
    where
        T: Action,
    {
        Self::new(
            room,
            cx,
            wanted
                .into_iter()
                .map(|(action, does)| (action, cx.input.prompt(action), does)),
        )
    }

    pub fn clicked(&self, click: impl Action, cx: &Context) -> Option<T> {
        let pointed = self
            .0
            .iter()
            .find(|button| button.place.contains(cx.screen.panel_pointer()));
        pointed
            .filter(|_| cx.input.pressed(click))
            .map(|button| button.meaning)
    }

    /// Call this before [`draw`](Self::draw).
    pub fn light(&self, meaning: T, canvas: &mut Canvas)
    where
        T: PartialEq,
    {
        self.0
            .iter()
            .filter(|button| button.meaning == meaning)
            .for_each(|button| canvas.rounded(button.place, Color::BORDER));
    }

    pub fn draw(&self, cx: &Context, canvas: &mut Canvas) {
        for Button {
            input, does, place, ..
        } in &self.0
        {
            let is_pointed = place.contains(cx.screen.panel_pointer());
            if is_pointed {
                canvas.rounded(*place, Color::BORDER.alpha(130));
            }
            let width = key_cap(canvas, input, place.min + Vec2::new(2, 2));
            let style = Text::new(if is_pointed {
                Color::HIGHLIGHT
            } else {
                Color::TEXT
            });
            canvas.text(does, place.min + Vec2::new(width + 5, 4), style);
        }
    }
}
