use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::input::Menu;
use reprise_engine::sim::clock;
use reprise_engine::ui::action_hints;
use reprise_engine::value::{Rect, Vec2};
use reprise_engine::wording::{count, printable};

use super::{LIST, Row, Select, rows};
use crate::campaign::{Medal, Plan, Progress, Stop};
use crate::scenes::icons::{counter, medal_picture};
use crate::view::picture;

const CARD: Rect = Rect::new(6, 6, 196, 66);

impl Select {
    pub(super) fn draw_all(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let plan = self.campaign.plan();
        self.preview.draw(cx, canvas, blend);
        match (self.selected, self.previewed) {
            (Row::Own(_), _) => self.draw_own_card(canvas),
            (_, Row::Level(index)) if index < plan.stops.len() => {
                self.draw_card(
                    &plan.stops[index],
                    plan.is_open(index, &self.campaign.progress()),
                    canvas,
                );
            }
            _ => {}
        }
        canvas.panel(LIST, Color::BORDER);
        for (row, place) in self.places(&rows(&plan, &self.own)) {
            self.draw_row(&plan, row, place, canvas);
        }
        let progress = self.campaign.progress();
        let x = 8 + counter(
            canvas,
            "icon_coin",
            &progress.coins.to_string(),
            Vec2::new(8, SCREEN.y - 15),
        );
        let (found, tapes) = plan.tapes(&progress);
        let tapes = format!("{found}/{tapes}");
        counter(canvas, "icon_tape", &tapes, Vec2::new(x + 8, SCREEN.y - 15));
        action_hints(
            canvas,
            SCREEN.y - 14,
            &[(Menu::Confirm, "choose"), (Menu::Back, "back")],
            cx,
        );
    }

    fn draw_row(&self, plan: &Plan, row: Row, place: Rect, canvas: &mut Canvas) {
        let (progress, is_selected) = (self.campaign.progress(), row == self.selected);
        let ink = |color| Text::new(if is_selected { Color::INK } else { color });
        let (left, right, top) = (place.min.x + 3, place.max.x - 2, place.min.y + 3);
        if is_selected {
            canvas.rounded(place, Color::HIGHLIGHT);
        }
        match row {
            Row::Heading(index) => draw_heading(&plan.stops[index].world, place, canvas),
            Row::OwnHeading => draw_heading("Your levels", place, canvas),
            Row::Own(index) => {
                let name = self.own.paths[index]
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy();
                canvas.text_within(&name, (left + 2, top), right - left - 2, ink(Color::TEXT));
            }
            Row::Level(index) => {
                let (stop, is_open) = (&plan.stops[index], plan.is_open(index, &progress));
                canvas.text(&printable(&stop.id), (left + 2, top), ink(Color::BORDER));
                let name = ink(if is_open {
                    Color::TEXT
                } else {
                    Color::DIM.alpha(190)
                });
                canvas.text(&printable(&stop.level.name), (left + 30, top), name);
                if is_open {
                    draw_record(
                        stop,
                        &progress,
                        Vec2::new(right, top),
                        ink(Color::DIM),
                        canvas,
                    );
                } else {
                    canvas.sprite(picture("icon_lock"), (right - 9, top - 2));
                }
            }
            Row::Shop => _ = canvas.text("Juke's shop", (left, top), ink(Color::GOOD)),
            Row::Back => _ = canvas.text("Back", (left, top), ink(Color::DIM)),
        }
    }

    fn draw_own_card(&self, canvas: &mut Canvas) {
        let (pen, width) = (CARD.min + Vec2::new(7, 7), CARD.size().x - 14);
        match &self.own.loaded {
            Some(Ok(level)) if !level.name.is_empty() => {
                canvas.panel(
                    Rect {
                        max: Vec2::new(CARD.max.x, CARD.min.y + 24),
                        ..CARD
                    },
                    Color::BORDER,
                );
                canvas.text_within(&level.name, pen, width, Text::new(Color::HIGHLIGHT).zoom(2));
            }
            Some(Err(error)) => {
                let line = error
                    .place()
                    .map(|place| format!("Line {}: ", place.line))
                    .unwrap_or_default();
                let (fault, style) = (format!("{line}{}", error.message()), Text::new(Color::BAD));
                canvas.panel(CARD, Color::BAD);
                for (row, line) in (0..6).zip(canvas.wrap(&fault, width, style)) {
                    canvas.text(line, pen + Vec2::new(0, 9 * row), style);
                }
            }
            _ => {}
        }
    }

    fn draw_card(&self, stop: &Stop, is_open: bool, canvas: &mut Canvas) {
        let (progress, left) = (self.campaign.progress(), CARD.min.x + 7);
        canvas.panel(CARD, Color::BORDER);
        canvas.text(
            &printable(&stop.level.name),
            (left, CARD.min.y + 7),
            Text::new(Color::HIGHLIGHT).zoom(2),
        );
        if !is_open {
            let how = stop
                .tapes
                .map_or("Finish the level before it".to_owned(), |it| {
                    format!("Find {}", count(it, "master tape"))
                });
            counter(canvas, "icon_lock", &how, Vec2::new(left, CARD.min.y + 34));
            return;
        }
        for (row, (label, is_upgraded)) in (0..).zip([("Best", false), ("With upgrades", true)]) {
            let (best, y) = (
                progress.best(&stop.id, is_upgraded).map(|best| best.ticks),
                CARD.min.y + 25 + row * 19,
            );
            canvas.sprite(
                medal_picture("medal", best.and_then(|ticks| stop.medal(ticks))),
                (left, y),
            );
            canvas.text(label, (left + 20, y + 1), Text::new(Color::DIM));
            canvas.text(
                &best.map_or("No time yet".to_owned(), clock),
                (left + 20, y + 9),
                Text::new(Color::TEXT),
            );
        }
        for (row, medal) in (0..).zip(Medal::ALL) {
            let at = Vec2::new(CARD.max.x - 56, CARD.min.y + 26 + row * 12);
            counter(
                canvas,
                &format!("icon_{}", medal.name()),
                &clock(stop.medals[medal as usize]),
                at,
            );
        }
    }
}

/// The time, the medal and the tape of a level that was finished.
fn draw_record(
    stop: &Stop,
    progress: &Progress,
    top_right: Vec2,
    style: Text,
    canvas: &mut Canvas,
) {
    let Some(record) = progress.levels.get(&stop.id) else {
        return;
    };
    let best = progress
        .best(&stop.id, !progress.upgrades_in_use().is_empty())
        .map(|best| best.ticks);
    canvas.text(
        &best.map_or("-".to_owned(), clock),
        top_right - Vec2::new(23, 0),
        style.anchored(Anchor::TopRight),
    );
    canvas.sprite(
        medal_picture("icon", best.and_then(|ticks| stop.medal(ticks))),
        top_right - Vec2::new(20, 2),
    );
    if stop.has_tape() {
        let tape = picture(if record.has_tape {
            "icon_tape"
        } else {
            "icon_tape_empty"
        });
        canvas.sprite(tape, top_right - Vec2::new(9, 2));
    }
}

fn draw_heading(text: &str, place: Rect, canvas: &mut Canvas) {
    let pen = place.min + Vec2::new(3, 3);
    let end = pen.x + 3 + canvas.text(&printable(text), pen, Text::new(Color::HIGHLIGHT));
    canvas.fill(
        Rect::new(end, pen.y + 2, place.max.x - 3 - end, 1),
        Color::BORDER,
    );
}
