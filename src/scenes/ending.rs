//! The last scene of a pack: back at its start, with any last word and the player's totals.

use std::ops::Range;

use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::input::Menu;
use reprise_engine::sim::clock;
use reprise_engine::ui::draw_action_hints;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::wording::printable;

use super::dialogue::Dialogue;
use super::first_screen::FirstScreen;
use super::icons::draw_labelled_icon;
use crate::packs::{Category, Medal, Pack, PackLevel, Plan, Progress};
use crate::view::sprite_named;

/// Who comes to the campaign's ending, and how far from the hero they stand.
const FRIENDS: [(&str, i32); 2] = [("deck_idle", -26), ("juke_idle", 100)];
const CARD: Rect = Rect::new(112, 14, 160, 70);
/// A player who is still pressing through the dialogue should get to see the totals.
const UNSKIPPABLE_TICKS: u32 = 45;

pub(super) struct Ending {
    pack: Pack,
    pending_dialogue: Option<Name>,
    /// The levels that have come to an end.
    story: Range<usize>,
    /// The start of the first of them.
    backdrop: FirstScreen,
    ticks_since_dialogue: u32,
}

impl Ending {
    /// The ending that comes after the level at `index`.
    pub fn new(pack: Pack, index: usize) -> Self {
        let plan = pack.plan();
        let story = plan.story_of(index);
        Self {
            pack,
            pending_dialogue: plan.levels[index].ending_dialogue,
            backdrop: FirstScreen::of(&plan.levels[story.start].data),
            story,
            ticks_since_dialogue: 0,
        }
    }

    fn draw_totals(&self, canvas: &mut Canvas) {
        canvas.panel(CARD, Color::HIGHLIGHT);
        let heading = Text::new(Color::HIGHLIGHT).zoom(2).anchored(Anchor::Top);
        let plan = self.pack.plan();
        let levels = plan.levels.get(self.story.clone()).unwrap_or_default();
        let title = match levels.first() {
            Some(first) if first.opens_after.is_some() => &first.world,
            _ if plan.is_campaign => "End of Side A",
            _ => &plan.name,
        };
        canvas.text_within(
            title,
            (CARD.centre().x, CARD.min.y + 8),
            CARD.size().x - 8,
            heading,
        );

        let progress = self.pack.progress();
        let time = match sum_of_best_ticks(levels, &progress) {
            Some(ticks) => format!("Sum of bests  {}", clock(ticks)),
            None => "Some levels have no time yet".to_owned(),
        };
        let gold_count = count_gold_medals(&plan, &progress);
        let medal_count = plan
            .levels
            .iter()
            .filter(|level| level.medals.is_some() && !level.needs_two)
            .count();
        let golds = format!("Gold medals  {gold_count} of {medal_count}");
        let tapes_found = plan.tapes_found(&progress);
        let tapes = format!("Master tapes  {tapes_found} of {}", plan.total_tapes());
        let mut rows = vec![("icon_clock", time)];
        rows.extend((medal_count > 0).then_some(("icon_gold", golds)));
        rows.extend((plan.total_tapes() > 0).then_some(("icon_tape", tapes)));
        if !plan.author.is_empty() && rows.len() < 3 {
            rows.push(("icon_heart", format!("By {}", printable(&plan.author))));
        }
        for (row, (icon, label)) in (0..).zip(rows) {
            let at = CARD.min + Vec2::new(26, 27 + row * 13);
            draw_labelled_icon(canvas, icon, &label, at);
        }
    }
}

/// A level's best time, with upgrades or without.
fn fastest_ticks(level: &PackLevel, progress: &Progress) -> Option<u32> {
    [Category::Plain, Category::Upgraded]
        .into_iter()
        .filter_map(|category| progress.best_ticks(level, category))
        .min()
}

/// Adds up the best times of all but the bonus levels, if each has one.
fn sum_of_best_ticks(levels: &[PackLevel], progress: &Progress) -> Option<u32> {
    let mut sum: u32 = 0;
    for level in levels {
        if !level.is_bonus() {
            sum = sum.checked_add(fastest_ticks(level, progress)?)?;
        }
    }
    Some(sum)
}

fn count_gold_medals(plan: &Plan, progress: &Progress) -> usize {
    plan.levels
        .iter()
        .filter_map(|level| level.medal_for(fastest_ticks(level, progress)?))
        .filter(|&medal| medal == Medal::Gold)
        .count()
}

impl Scene for Ending {
    fn update(&mut self, cx: &mut Context) -> Next {
        if let Some(dialogue) = self.pending_dialogue.take() {
            return Next::Push(Box::new(Dialogue::named(dialogue, cx)));
        }
        self.ticks_since_dialogue = self.ticks_since_dialogue.saturating_add(1);
        self.backdrop.update(cx);
        let is_dismissed = [Menu::Confirm, Menu::Back, Menu::Click]
            .into_iter()
            .any(|action| cx.input.pressed(action));
        if is_dismissed && self.ticks_since_dialogue > UNSKIPPABLE_TICKS {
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
        let is_main_story = self.pack.plan().is_campaign && self.story.start == 0;
        let friends = FRIENDS.into_iter().filter(|_| is_main_story);
        let hero_feet = self.backdrop.hero_feet();
        for (friend, offset_x) in friends {
            let sprite = sprite_named(friend).aged(self.ticks_since_dialogue);
            let feet = hero_feet + Vec2::new(offset_x, 0);
            canvas.sprite(sprite.anchored(Anchor::Bottom), feet);
        }
        if self.ticks_since_dialogue > 0 {
            self.draw_totals(canvas);
            let hints = [(Menu::Confirm, "rewind and play again")];
            draw_action_hints(canvas, SCREEN.y - 15, &hints, cx);
        }
    }

    fn music(&self) -> Option<Name> {
        Some(Name::new("title"))
    }
}
