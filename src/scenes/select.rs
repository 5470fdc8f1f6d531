//! Level select: the campaign as a track list, in front of the chosen level's first screen.

use std::sync::Arc;

use super::level::Level;
use super::shop::Shop;
use super::{counter, medal_picture, picture};
use crate::campaign::{Campaign, Medal, Plan, Stop};
use crate::engine::app::{Context, Next, Scene, Topic};
use crate::engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::engine::input::Menu;
use crate::engine::sim::{Action, Run, Setup, clock};
use crate::engine::stock::{BACK_SOUND, CONFIRM_SOUND, MOVE_SOUND, Stage, View, hints};
use crate::engine::text::{count, plain};
use crate::engine::value::{Name, Rect, Vec2};
use crate::game::Reprise;
use crate::view::Picture;

const LIST: Rect = Rect::new(208, 6, 170, 190);
const ROW: i32 = 11;
const MOST_ROWS: usize = 17;
const CARD: Rect = Rect::new(6, 6, 196, 66);

#[derive(Clone, Copy, PartialEq)]
enum Row {
    /// Each holds an index of the plan's levels. A heading is that of the level's world.
    Heading(usize),
    Level(usize),
    Shop,
    Back,
}

pub(super) struct Select {
    campaign: Campaign,
    selected: Row,
    first_shown: usize,
    /// The level that is shown, and its index.
    preview: (usize, Run<Reprise>, Stage<Picture>),
    /// While a level is played: how many had been finished before.
    cleared_before: Option<usize>,
}

fn rows(plan: &Plan) -> Vec<Row> {
    let level = |index: usize| {
        let starts_world = index == 0 || plan.stops[index - 1].world != plan.stops[index].world;
        starts_world.then_some(Row::Heading(index)).into_iter().chain([Row::Level(index)])
    };
    (0..plan.stops.len()).flat_map(level).chain([Row::Shop, Row::Back]).collect()
}

fn preview(plan: &Plan, index: usize) -> (usize, Run<Reprise>, Stage<Picture>) {
    let run = Run::new(&Setup::new(Arc::clone(&plan.stops[index].level)));
    let stage = Stage::backdrop(&run);
    (index, run, stage)
}

/// The first level that is open and not yet finished.
fn frontier(campaign: &Campaign) -> Option<usize> {
    let (plan, progress) = (campaign.plan(), campaign.progress());
    (0..plan.stops.len())
        .find(|&index| plan.is_open(index, &progress) && !progress.levels.contains_key(&plan.stops[index].id))
}

impl Select {
    pub fn new(campaign: Campaign, cx: &mut Context) -> Self {
        campaign.follow_files(cx);
        let index = frontier(&campaign).unwrap_or(0);
        let preview = preview(&campaign.plan(), index);
        Self { campaign, selected: Row::Level(index), first_shown: 0, preview, cleared_before: None }
    }

    fn places(&self, rows: &[Row]) -> Vec<(Row, Rect)> {
        let place = |row: i32| Rect::new(LIST.min.x + 3, LIST.min.y + 2 + row * ROW, LIST.size().x - 6, ROW);
        rows.iter().skip(self.first_shown).take(MOST_ROWS).zip(0..).map(|(&it, row)| (it, place(row))).collect()
    }

    /// Returns whether the selected row was chosen.
    fn move_cursor(&mut self, rows: &[Row], cx: &mut Context) -> bool {
        let (input, before) = (&cx.input, self.selected);
        let choices: Vec<Row> = rows.iter().copied().filter(|row| !matches!(row, Row::Heading(_))).collect();
        let pointed =
            self.places(rows).into_iter().find(|(row, place)| place.contains(input.pointer()) && choices.contains(row));
        let is_clicked = pointed.is_some() && input.pressed(Menu::Click);
        let at = choices.iter().position(|&row| row == self.selected).unwrap_or(0) + choices.len();
        let stepped =
            (at + usize::from(input.repeated(Menu::Down)) - usize::from(input.repeated(Menu::Up))) % choices.len();
        self.selected =
            pointed.filter(|_| is_clicked || input.pointer_moved()).map_or(choices[stepped], |(row, _)| row);

        let row = rows.iter().position(|&row| row == self.selected).unwrap_or(0);
        self.first_shown = self.first_shown.clamp((row + 1).saturating_sub(MOST_ROWS), row.saturating_sub(1));
        let is_chosen = is_clicked || input.pressed(Menu::Confirm);
        if self.selected != before {
            cx.play_sound(MOVE_SOUND);
        }
        is_chosen
    }
}

impl Scene for Select {
    fn context(&self) -> &'static str {
        Menu::CONTEXT
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let is_replanned = self.campaign.follow_files(cx);
        if self.cleared_before.take().is_some_and(|cleared| cleared < self.campaign.progress().levels.len()) {
            self.selected = frontier(&self.campaign).map_or(self.selected, Row::Level);
        }
        let plan = self.campaign.plan();
        let is_chosen = self.move_cursor(&rows(&plan), cx);
        let shown =
            if let Row::Level(index) = self.selected { index } else { self.preview.0.min(plan.stops.len() - 1) };
        if shown != self.preview.0 || is_replanned {
            self.preview = preview(&plan, shown);
        }
        let (_, run, stage) = &mut self.preview;
        stage.view.update(run, cx);

        let (sound, next) = match self.selected {
            _ if cx.input.pressed(Menu::Back) => (BACK_SOUND, Next::Pop(1)),
            _ if !is_chosen => return Next::Stay,
            Row::Level(index) if plan.is_open(index, &self.campaign.progress()) => {
                self.cleared_before = Some(self.campaign.progress().levels.len());
                (CONFIRM_SOUND, Next::Push(Box::new(Level::of_campaign(self.campaign.clone(), &plan.stops[index], cx))))
            }
            Row::Level(_) | Row::Heading(_) => (Name::new("refuse"), Next::Stay),
            Row::Shop => (CONFIRM_SOUND, Next::Push(Box::new(Shop::new(self.campaign.clone())))),
            Row::Back => (BACK_SOUND, Next::Pop(1)),
        };
        cx.play_sound(sound);
        next
    }

    fn unload(&mut self, cx: &mut Context) {
        cx.notices.mended(Topic::Menus);
    }

    fn update_covered(&mut self, cx: &mut Context) {
        // A level reports its own faults.
        cx.notices.mended(Topic::Menus);
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let (plan, (shown, run, stage)) = (self.campaign.plan(), &self.preview);
        stage.draw(run, cx, canvas, blend);
        if let Some(stop) = plan.stops.get(*shown) {
            self.draw_card(stop, plan.is_open(*shown, &self.campaign.progress()), canvas);
        }
        canvas.panel(LIST, Color::BORDER);
        for (row, place) in self.places(&rows(&plan)) {
            self.draw_row(&plan, row, place, canvas);
        }
        let progress = self.campaign.progress();
        let x = 8 + counter(canvas, "icon_coin", &progress.coins.to_string(), Vec2::new(8, SCREEN.y - 15));
        let (found, tapes) = plan.tapes(&progress);
        let tapes = format!("{found}/{tapes}");
        counter(canvas, "icon_tape", &tapes, Vec2::new(x + 8, SCREEN.y - 15));
        hints(
            canvas,
            SCREEN.y - 14,
            &[(cx.input.prompt(Menu::Confirm), "choose"), (cx.input.prompt(Menu::Back), "back")],
        );
    }
}

impl Select {
    fn draw_row(&self, plan: &Plan, row: Row, place: Rect, canvas: &mut Canvas) {
        let (progress, is_selected) = (self.campaign.progress(), row == self.selected);
        let ink = |color| Text::new(if is_selected { Color::INK } else { color });
        let (left, right, top) = (place.min.x + 3, place.max.x - 2, place.min.y + 3);
        if is_selected {
            canvas.rounded(place, Color::HIGHLIGHT);
        }
        match row {
            Row::Heading(index) => {
                let width = canvas.text(&plain(&plan.stops[index].world), (left, top), Text::new(Color::HIGHLIGHT));
                canvas.fill(Rect::new(left + width + 3, top + 2, right - left - width - 4, 1), Color::BORDER);
            }
            Row::Level(index) => {
                let (stop, is_open) = (&plan.stops[index], plan.is_open(index, &progress));
                canvas.text(&plain(&stop.id), (left + 2, top), ink(Color::BORDER));
                canvas.text(
                    &plain(&stop.level.name),
                    (left + 30, top),
                    ink(if is_open { Color::TEXT } else { Color::BORDER }),
                );
                if !is_open {
                    canvas.sprite(picture("icon_lock"), (right - 9, top - 2));
                } else if let Some(record) = progress.levels.get(&stop.id) {
                    let best = progress.best(&stop.id, !progress.upgrades_in_use().is_empty()).map(|best| best.ticks);
                    canvas.text(
                        &best.map_or("-".to_owned(), clock),
                        (right - 23, top),
                        ink(Color::DIM).anchored(Anchor::TopRight),
                    );
                    canvas
                        .sprite(medal_picture("icon", best.and_then(|ticks| stop.medal(ticks))), (right - 20, top - 2));
                    if stop.has_tape() {
                        canvas.sprite(
                            picture(if record.has_tape { "icon_tape" } else { "icon_tape_empty" }),
                            (right - 9, top - 2),
                        );
                    }
                }
            }
            Row::Shop => _ = canvas.text("Juke's shop", (left, top), ink(Color::GOOD)),
            Row::Back => _ = canvas.text("Back", (left, top), ink(Color::DIM)),
        }
    }

    fn draw_card(&self, stop: &Stop, is_open: bool, canvas: &mut Canvas) {
        let (progress, left) = (self.campaign.progress(), CARD.min.x + 7);
        canvas.panel(CARD, Color::BORDER);
        canvas.text(&plain(&stop.level.name), (left, CARD.min.y + 7), Text::new(Color::HIGHLIGHT).zoom(2));
        if !is_open {
            let how = stop
                .tapes
                .map_or("Finish the level before it".to_owned(), |it| format!("Find {}", count(it, "master tape")));
            counter(canvas, "icon_lock", &how, Vec2::new(left, CARD.min.y + 34));
            return;
        }
        for (row, (label, is_upgraded)) in (0..).zip([("Best", false), ("With upgrades", true)]) {
            let (best, y) = (progress.best(&stop.id, is_upgraded).map(|best| best.ticks), CARD.min.y + 25 + row * 19);
            canvas.sprite(medal_picture("medal", best.and_then(|ticks| stop.medal(ticks))), (left, y));
            canvas.text(label, (left + 20, y + 1), Text::new(Color::DIM));
            canvas.text(&best.map_or("No time yet".to_owned(), clock), (left + 20, y + 9), Text::new(Color::TEXT));
        }
        for (row, medal) in (0..).zip(Medal::ALL) {
            let at = Vec2::new(CARD.max.x - 56, CARD.min.y + 26 + row * 12);
            counter(canvas, &format!("icon_{}", medal.name()), &clock(stop.medals[medal as usize]), at);
        }
    }
}
