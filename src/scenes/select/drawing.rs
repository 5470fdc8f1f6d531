//! Draws level select: the list, the selected level's card and the user's totals.

use reprise_engine::Error;
use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::input::Menu;
use reprise_engine::replay::Splits;
use reprise_engine::sim::clock;
use reprise_engine::ui::draw_action_hints;
use reprise_engine::value::{Rect, Vec2};
use reprise_engine::wording::{count, printable};

use super::{LIST, LevelSelect, Row};
use crate::packs::{Category, Medal, PackLevel, Plan, Progress};
use crate::scenes::icons::{draw_labelled_icon, large_medal, small_medal};
use crate::scenes::row_list::draw_heading;
use crate::view::sprite_named;

const CARD: Rect = Rect::new(6, 6, 196, 66);
/// The part of the picture that the card and the list leave free.
pub(super) const BELOW_CARD: Rect = Rect::new(0, CARD.max.y, LIST.min.x, SCREEN.y - CARD.max.y);
const CARD_PADDING: i32 = 7;
/// Where the text in the card starts.
const CARD_PEN: Vec2 = Vec2::new(CARD.min.x + CARD_PADDING, CARD.min.y + CARD_PADDING);
const CARD_TEXT_WIDTH: i32 = CARD.max.x - CARD_PADDING - CARD_PEN.x;
/// The room at the end of a row for a time, a medal and a tape.
const RECORD_WIDTH: i32 = 50;
const MAX_ERROR_LINES: i32 = 6;

impl LevelSelect {
    pub(super) fn draw_menu(&self, cx: &Context, canvas: &mut Canvas) {
        match self.selected() {
            &Row::Level(pack_index, index) => {
                let pack = &self.packs[pack_index];
                let plan = pack.plan();
                let is_unlocked = self.is_unlocked(pack_index, index);
                draw_level_card(
                    &plan,
                    &plan.levels[index],
                    is_unlocked,
                    self.players,
                    &pack.progress(),
                    canvas,
                );
            }
            &Row::Broken(pack_index, index) => {
                draw_error_card(&self.packs[pack_index].plan().broken[index].error, canvas);
            }
            Row::Pack { name, .. } => draw_name_card(name, canvas),
            Row::WholeGame => {
                let splits = self.whole_game_splits.as_ref();
                draw_whole_game_card(splits.and_then(|splits| splits.get()), canvas);
            }
            Row::Heading(_) | Row::Shop | Row::Back => {}
        }

        canvas.panel(LIST, Color::BORDER);
        for (index, area) in self.list.visible_rows(self.rows.len()) {
            self.draw_row(&self.rows[index], index == self.list.selected, area, canvas);
        }
        let plan = self.packs[0].plan();
        if plan.is_campaign {
            draw_totals(&plan, &self.packs[0].progress(), canvas);
        } else if !plan.author.is_empty() {
            let by = format!("By {}", plan.author);
            canvas.text_within(
                &by,
                (8, SCREEN.y - 12),
                120,
                Text::new(Color::TEXT).outlined(),
            );
        }
        let other = if self.players == 1 {
            "two players"
        } else {
            "one player"
        };
        let hints = [
            (Menu::Confirm, "choose"),
            (Menu::Next, other),
            (Menu::Back, "back"),
        ];
        draw_action_hints(canvas, SCREEN.y - 14, &hints, cx);
    }

    fn draw_row(&self, row: &Row, is_selected: bool, area: Rect, canvas: &mut Canvas) {
        if is_selected {
            canvas.rounded(area, Color::HIGHLIGHT);
        }
        let style = |color| Text::new(if is_selected { Color::INK } else { color });
        let left = area.min.x + 3;
        let right = area.max.x - 2;
        let top = area.min.y + 3;
        match row {
            Row::Heading(text) => draw_heading(text, area, canvas),
            Row::Pack { name, .. } => {
                canvas.text_within(name, (left + 2, top), right - left - 2, style(Color::TEXT));
            }
            &Row::Broken(pack_index, index) => {
                let name = &self.packs[pack_index].plan().broken[index].name;
                canvas.text_within(name, (left + 2, top), right - left - 2, style(Color::BAD));
            }
            &Row::Level(pack_index, index) => {
                let plan = self.packs[pack_index].plan();
                let progress = self.packs[pack_index].progress();
                let level = &plan.levels[index];
                let (label, indent) = if plan.is_campaign {
                    (printable(&level.id), 30)
                } else {
                    ((index + 1).to_string(), 16)
                };
                let name = level.title();
                let name_at = (left + indent, top);
                let name_width = right - RECORD_WIDTH - name_at.0;
                canvas.text(&label, (left + 2, top), style(Color::BORDER));
                if plan.is_unlocked(index, &progress) {
                    canvas.text_within(&name, name_at, name_width, style(Color::TEXT));
                    let top_right = Vec2::new(right, top);
                    draw_record(
                        level,
                        self.players,
                        &progress,
                        top_right,
                        style(Color::DIM),
                        canvas,
                    );
                } else {
                    canvas.text_within(&name, name_at, name_width, style(Color::DIM.alpha(190)));
                    canvas.sprite(sprite_named("icon_lock"), (right - 9, top - 2));
                }
            }
            Row::WholeGame => {
                canvas.text("Whole-game run", (left, top), style(Color::GOOD));
            }
            Row::Shop => {
                canvas.text("Juke's shop", (left, top), style(Color::GOOD));
            }
            Row::Back => {
                canvas.text("Back", (left, top), style(Color::DIM));
            }
        }
    }
}

/// Draws the user's coins and master tapes in the bottom left corner.
fn draw_totals(plan: &Plan, progress: &Progress, canvas: &mut Canvas) {
    let mut pen = Vec2::new(8, SCREEN.y - 15);
    let coins = progress.coins.to_string();
    pen.x += draw_labelled_icon(canvas, "icon_coin", &coins, pen) + 8;
    let tapes = format!("{}/{}", plan.tapes_found(progress), plan.total_tapes());
    draw_labelled_icon(canvas, "icon_tape", &tapes, pen);
}

/// Draws a short card with only a name, for one of the user's packs.
fn draw_name_card(name: &str, canvas: &mut Canvas) {
    let mut card = CARD;
    card.max.y = card.min.y + 24;
    canvas.panel(card, Color::BORDER);
    let style = Text::new(Color::HIGHLIGHT).zoom(2);
    canvas.text_within(name, CARD_PEN, CARD_TEXT_WIDTH, style);
}

/// Draws what a whole-game run is, and the user's times once they have been found.
fn draw_whole_game_card(splits: Option<&Splits>, canvas: &mut Canvas) {
    canvas.panel(CARD, Color::BORDER);
    canvas.text(
        "Whole-game run",
        CARD_PEN,
        Text::new(Color::HIGHLIGHT).zoom(2),
    );
    let line_at = |line: i32| CARD_PEN + Vec2::new(0, 18 + 10 * line);
    let about = "Every level on one clock, with no upgrades";
    canvas.text(about, line_at(0), Text::new(Color::DIM));
    let Some(splits) = splits else {
        return;
    };
    let time = |ticks: Option<u32>| ticks.map_or("No time yet".to_owned(), clock);
    let rows = [
        ("Best", time(splits.best_ticks())),
        ("Sum of best", time(splits.sum_of_best())),
        ("Attempts", splits.attempt_count().to_string()),
    ];
    for (line, (label, value)) in (1..).zip(rows) {
        canvas.text(label, line_at(line), Text::new(Color::DIM));
        canvas.text(
            &value,
            line_at(line) + Vec2::new(52, 0),
            Text::new(Color::TEXT),
        );
    }
}

/// Draws why one of the user's levels does not load.
fn draw_error_card(error: &Error, canvas: &mut Canvas) {
    let text = match error.place() {
        Some(place) => format!("Line {}: {}", place.line, error.message()),
        None => error.message().to_owned(),
    };
    let style = Text::new(Color::BAD);
    canvas.panel(CARD, Color::BAD);
    for (row, line) in (0..MAX_ERROR_LINES).zip(canvas.wrap(&text, CARD_TEXT_WIDTH, style)) {
        canvas.text(line, CARD_PEN + Vec2::new(0, 9 * row), style);
    }
}

/// Draws a level's best times and medal times, or how to unlock it.
fn draw_level_card(
    plan: &Plan,
    level: &PackLevel,
    is_unlocked: bool,
    players: usize,
    progress: &Progress,
    canvas: &mut Canvas,
) {
    let left = CARD_PEN.x;
    canvas.panel(CARD, Color::BORDER);
    let heading = Text::new(Color::HIGHLIGHT).zoom(2);
    canvas.text_within(&level.title(), CARD_PEN, CARD_TEXT_WIDTH, heading);
    if !is_unlocked {
        let requirement = match (level.tapes_to_unlock, &level.opens_after) {
            (Some(tapes), _) => format!("Find {}", count(tapes, "master tape")),
            (_, Some(id)) => format!("Finish {}", printable(id)),
            _ => "Finish the level before it".to_owned(),
        };
        let at = Vec2::new(left, CARD.min.y + 34);
        draw_labelled_icon(canvas, "icon_lock", &requirement, at);
        return;
    }
    let label = if players > 1 { "Best together" } else { "Best" };
    let best = |category| progress.best_ticks(level, category);
    let mut times = vec![(label, best(Category::of(players, &[])))];
    if plan.is_campaign && players == 1 {
        times.push(("With upgrades", best(Category::Upgraded)));
    }
    if let Some(run) = level.author_run() {
        times.push(("Author", Some(run.inputs.ticks())));
    }
    for (row, (label, best_ticks)) in (0..).zip(times) {
        let medal = best_ticks.and_then(|ticks| level.medal_for(ticks));
        let time = best_ticks.map_or("No time yet".to_owned(), clock);
        let y = CARD.min.y + 25 + row * 19;
        canvas.sprite(large_medal(medal), (left, y));
        canvas.text(label, (left + 20, y + 1), Text::new(Color::DIM));
        canvas.text(&time, (left + 20, y + 9), Text::new(Color::TEXT));
    }
    let Some(medals) = level.medals else {
        return;
    };
    for (row, medal) in (0..).zip(Medal::ALL) {
        let icon = format!("icon_{}", medal.name());
        let at = Vec2::new(CARD.max.x - 56, CARD.min.y + 26 + row * 12);
        draw_labelled_icon(canvas, &icon, &clock(medals.max_ticks_for(medal)), at);
    }
}

/// Draws a level's time, medal and tape at the end of its row, if it has been finished.
fn draw_record(
    level: &PackLevel,
    players: usize,
    progress: &Progress,
    top_right: Vec2,
    style: Text,
    canvas: &mut Canvas,
) {
    if !progress.has_finished(&level.id) {
        return;
    }
    let category = Category::of(players, &progress.upgrades_for(players));
    let best_ticks = progress.best_ticks(level, category);
    let time = best_ticks.map_or("-".to_owned(), clock);
    let style = style.anchored(Anchor::TopRight);
    canvas.text(&time, top_right - Vec2::new(23, 0), style);

    let medal = best_ticks.and_then(|ticks| level.medal_for(ticks));
    if level.medals.is_some() {
        canvas.sprite(small_medal(medal), top_right - Vec2::new(20, 2));
    }

    if level.has_tape() {
        let icon = if progress.has_found_tape(&level.id) {
            "icon_tape"
        } else {
            "icon_tape_empty"
        };
        canvas.sprite(sprite_named(icon), top_right - Vec2::new(9, 2));
    }
}
