//! Level select: the campaign as a track list, in front of the chosen level's first screen.

mod drawing;
mod own;

use std::sync::Arc;

use own::OwnLevels;
use reprise_engine::app::{Context, Next, Scene, Topic};
use reprise_engine::draw::Canvas;
use reprise_engine::input::Menu;
use reprise_engine::replay::LevelRef;
use reprise_engine::stock::Play;
use reprise_engine::ui::{CONFIRM_SOUND, MOVE_SOUND, go_back, wrapped};
use reprise_engine::value::{Name, Rect};

use super::first_screen::FirstScreen;
use super::level::Level;
use super::shop::Shop;
use crate::campaign::{Campaign, Plan};

const LIST: Rect = Rect::new(208, 6, 170, 190);
const ROW: i32 = 11;
const MAX_ROWS: usize = 17;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    /// Each holds an index of the plan's levels. A heading is that of the level's world.
    Heading(usize),
    Level(usize),
    OwnHeading,
    /// An index of the user's levels.
    Own(usize),
    Shop,
    Back,
}

pub(super) struct Select {
    campaign: Campaign,
    selected: Row,
    first_shown: usize,
    own: OwnLevels,
    preview: FirstScreen,
    /// The last level that was selected.
    previewed: Row,
    /// While a level is played: how many had been finished before.
    cleared_before: Option<usize>,
}

fn rows(plan: &Plan, own: &OwnLevels) -> Vec<Row> {
    let level = |index: usize| {
        let starts_world = index == 0 || plan.stops[index - 1].world != plan.stops[index].world;
        starts_world
            .then_some(Row::Heading(index))
            .into_iter()
            .chain([Row::Level(index)])
    };
    let own = own
        .paths
        .first()
        .map(|_| Row::OwnHeading)
        .into_iter()
        .chain((0..own.paths.len()).map(Row::Own));
    (0..plan.stops.len())
        .flat_map(level)
        .chain([Row::Shop])
        .chain(own)
        .chain([Row::Back])
        .collect()
}

/// The first level that is open and not yet finished.
fn frontier(campaign: &Campaign) -> Option<usize> {
    let (plan, progress) = (campaign.plan(), campaign.progress());
    (0..plan.stops.len()).find(|&index| {
        plan.is_open(index, &progress) && !progress.levels.contains_key(&plan.stops[index].id)
    })
}

impl Select {
    pub fn new(campaign: Campaign, cx: &mut Context) -> Self {
        campaign.follow_files(cx);
        let index = frontier(&campaign).unwrap_or(0);
        let preview = FirstScreen::of(&campaign.plan().stops[index].level);
        Self {
            campaign,
            selected: Row::Level(index),
            first_shown: 0,
            own: OwnLevels::new(cx),
            preview,
            previewed: Row::Level(index),
            cleared_before: None,
        }
    }

    fn places(&self, rows: &[Row]) -> Vec<(Row, Rect)> {
        let place = |row: i32| {
            Rect::new(
                LIST.min.x + 3,
                LIST.min.y + 2 + row * ROW,
                LIST.size().x - 6,
                ROW,
            )
        };
        rows.iter()
            .skip(self.first_shown)
            .take(MAX_ROWS)
            .zip(0..)
            .map(|(&it, row)| (it, place(row)))
            .collect()
    }

    /// Returns whether the selected row was chosen.
    fn move_cursor(&mut self, rows: &[Row], cx: &mut Context) -> bool {
        let (input, before) = (&cx.input, self.selected);
        let choices: Vec<Row> = rows
            .iter()
            .copied()
            .filter(|row| !matches!(row, Row::Heading(_) | Row::OwnHeading))
            .collect();
        let pointed = self
            .places(rows)
            .into_iter()
            .find(|(row, place)| place.contains(input.pointer()) && choices.contains(row));
        let is_clicked = pointed.is_some() && input.pressed(Menu::Click);
        let at = choices
            .iter()
            .position(|&row| row == self.selected)
            .unwrap_or(0);
        let stepped = wrapped(at, input.steps(Menu::Up, Menu::Down), choices.len());
        self.selected = pointed
            .filter(|_| is_clicked || input.pointer_moved())
            .map_or(choices[stepped], |(row, _)| row);

        let row = rows
            .iter()
            .position(|&row| row == self.selected)
            .unwrap_or(0);
        // The row above stays in sight too, as it may be a heading.
        self.first_shown = self
            .first_shown
            .clamp((row + 1).saturating_sub(MAX_ROWS), row.saturating_sub(1));
        let is_chosen = is_clicked || input.pressed(Menu::Confirm);
        if self.selected != before {
            cx.play_sound(MOVE_SOUND);
        }
        is_chosen
    }

    fn follow_cursor(&mut self, plan: &Plan, is_replanned: bool, cx: &Context) {
        let own = self.own.select(
            if let Row::Own(index) = self.selected {
                Some(index)
            } else {
                None
            },
            cx,
        );
        // Off the campaign's levels, the last preview stays, and still follows the plan.
        let row = if own.is_some() || matches!(self.selected, Row::Level(_)) {
            self.selected
        } else {
            self.previewed
        };
        let level = match row {
            Row::Level(index) if row != self.previewed || is_replanned => {
                plan.stops.get(index).map(|stop| &stop.level)
            }
            _ => own.as_ref(),
        };
        if let Some(level) = level {
            (self.preview, self.previewed) = (FirstScreen::of(level), row);
        }
    }
}

impl Scene for Select {
    fn update(&mut self, cx: &mut Context) -> Next {
        let is_replanned = self.campaign.follow_files(cx);
        if self
            .cleared_before
            .take()
            .is_some_and(|cleared| cleared < self.campaign.progress().levels.len())
        {
            self.selected = frontier(&self.campaign).map_or(self.selected, Row::Level);
        }
        let plan = self.campaign.plan();
        self.own.follow_folder();
        let is_chosen = self.move_cursor(&rows(&plan, &self.own), cx);
        self.follow_cursor(&plan, is_replanned, cx);
        self.preview.update(cx);

        let (sound, next) = match self.selected {
            _ if cx.input.pressed(Menu::Back) => return go_back(cx),
            _ if !is_chosen => return Next::Stay,
            Row::Level(index) if plan.is_open(index, &self.campaign.progress()) => {
                self.cleared_before = Some(self.campaign.progress().levels.len());
                (
                    CONFIRM_SOUND,
                    Next::Push(Box::new(Level::of_campaign(
                        self.campaign.clone(),
                        &plan.stops[index],
                        cx,
                    ))),
                )
            }
            Row::Own(index) => {
                let Some(Ok(level)) = &self.own.loaded else {
                    return Next::Stay;
                };
                let play = Play::loaded(
                    LevelRef::File(self.own.paths[index].clone()),
                    Arc::clone(level),
                    &cx.folders.data,
                );
                (
                    CONFIRM_SOUND,
                    Next::Push(Box::new(Level::of_ones_own(play, self.campaign.clone()))),
                )
            }
            Row::Level(_) | Row::Heading(_) | Row::OwnHeading => (Name::new("refuse"), Next::Stay),
            Row::Shop => (
                CONFIRM_SOUND,
                Next::Push(Box::new(Shop::new(self.campaign.clone()))),
            ),
            Row::Back => return go_back(cx),
        };
        cx.play_sound(sound);
        next
    }

    fn unload(&mut self, cx: &mut Context) {
        cx.notices.clear_error(Topic::Menus);
    }

    fn update_covered(&mut self, cx: &mut Context) {
        // A level reports its own faults, and the shop does not.
        if self.selected != Row::Shop {
            cx.notices.clear_error(Topic::Menus);
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.draw_all(cx, canvas, blend);
    }
}
