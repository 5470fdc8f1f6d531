//! The last scene: everyone back in the meadow, a last word, and the player's totals.

use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::input::Menu;
use reprise_engine::sim::clock;
use reprise_engine::ui::action_hints;
use reprise_engine::value::{Name, Rect, Vec2};

use super::dialogue::Dialogue;
use super::first_screen::FirstScreen;
use super::icons::counter;
use crate::campaign::{Campaign, Medal};
use crate::view::picture;

const CARD: Rect = Rect::new(112, 14, 160, 70);
/// A player who is still pressing through the dialogue should get to see the totals.
const UNSKIPPABLE_TICKS: u32 = 45;

pub(super) struct Ending {
    campaign: Campaign,
    lines: Option<Name>,
    /// Of the first level, where it all began.
    backdrop: FirstScreen,
    /// Since the talking ended.
    clock: u32,
}

impl Ending {
    pub fn new(campaign: Campaign, lines: Name) -> Self {
        let backdrop = FirstScreen::of(&campaign.plan().stops[0].level);
        Self {
            campaign,
            lines: Some(lines),
            backdrop,
            clock: 0,
        }
    }

    fn draw_totals(&self, canvas: &mut Canvas) {
        let (plan, progress, middle) = (
            self.campaign.plan(),
            self.campaign.progress(),
            CARD.centre().x,
        );
        let fastest = |id| {
            [false, true]
                .into_iter()
                .filter_map(|it| progress.best(id, it))
                .map(|best| best.ticks)
                .min()
        };
        let main_levels = plan.stops.iter().filter(|stop| stop.tapes.is_none());
        let total = main_levels
            .map(|stop| fastest(&stop.id))
            .try_fold(0_u32, |sum, ticks| sum.checked_add(ticks?));
        let golds = plan
            .stops
            .iter()
            .filter(|it| fastest(&it.id).and_then(|ticks| it.medal(ticks)) == Some(Medal::Gold));
        let (found, tapes) = plan.tapes(&progress);

        canvas.panel(CARD, Color::HIGHLIGHT);
        canvas.text(
            "End of Side A",
            (middle, CARD.min.y + 8),
            Text::new(Color::HIGHLIGHT).zoom(2).anchored(Anchor::Top),
        );
        let rows = [
            (
                "icon_clock",
                total.map_or("Some levels have no time yet".to_owned(), |it| {
                    format!("Sum of bests  {}", clock(it))
                }),
            ),
            (
                "icon_gold",
                format!("Gold medals  {} of {}", golds.count(), plan.stops.len()),
            ),
            ("icon_tape", format!("Master tapes  {found} of {tapes}")),
        ];
        for (row, (icon, text)) in (0..).zip(rows) {
            counter(canvas, icon, &text, CARD.min + Vec2::new(26, 27 + row * 13));
        }
    }
}

impl Scene for Ending {
    fn update(&mut self, cx: &mut Context) -> Next {
        if let Some(lines) = self.lines.take() {
            return Next::Push(Box::new(Dialogue::new(lines)));
        }
        self.clock = self.clock.saturating_add(1);
        self.update_covered(cx);
        let is_done = [Menu::Confirm, Menu::Back, Menu::Click]
            .into_iter()
            .any(|it| cx.input.pressed(it));
        if is_done && self.clock > UNSKIPPABLE_TICKS {
            Next::Pop(1)
        } else {
            Next::Stay
        }
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.backdrop.update(cx);
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.backdrop.draw(cx, canvas, blend);
        let feet = self.backdrop.heros_feet();
        for (friend, x) in [("deck_idle", -26), ("juke_idle", 100)] {
            canvas.sprite(
                picture(friend).aged(self.clock).anchored(Anchor::Bottom),
                feet + Vec2::new(x, 0),
            );
        }
        if self.clock > 0 {
            self.draw_totals(canvas);
            action_hints(
                canvas,
                SCREEN.y - 15,
                &[(Menu::Confirm, "rewind and play again")],
                cx,
            );
        }
    }

    fn music(&self) -> Option<Name> {
        Some(Name::new("title"))
    }
}
