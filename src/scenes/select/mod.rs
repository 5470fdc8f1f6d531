//! Level select: the campaign as a track list, in front of the chosen level's first screen.

mod drawing;
mod user_levels;

use std::sync::Arc;

use reprise_engine::app::{Context, ErrorTopic, Next, Scene};
use reprise_engine::draw::Canvas;
use reprise_engine::input::Menu;
use reprise_engine::replay::LevelRef;
use reprise_engine::stock::Play;
use reprise_engine::ui::{CONFIRM_SOUND, MOVE_SOUND, go_back, wrap_index};
use reprise_engine::value::{Name, Rect};
use user_levels::UserLevels;

use super::first_screen::FirstScreen;
use super::level::LevelScene;
use super::shop::Shop;
use crate::campaign::{Campaign, Plan};

const LIST: Rect = Rect::new(208, 6, 170, 190);
const ROW_HEIGHT: i32 = 11;
const MAX_VISIBLE_ROWS: usize = 17;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    /// The name of a world, by the index in the plan of its first level.
    WorldHeading(usize),
    /// A campaign level, by its index in the plan.
    Level(usize),
    UserHeading,
    /// One of the user's levels, by the index of its path.
    UserLevel(usize),
    Shop,
    Back,
}

impl Row {
    fn is_selectable(self) -> bool {
        !matches!(self, Self::WorldHeading(_) | Self::UserHeading)
    }
}

pub(super) struct LevelSelect {
    campaign: Campaign,
    selected: Row,
    first_visible: usize,
    user_levels: UserLevels,
    preview: FirstScreen,
    /// The row of the level that `preview` shows.
    previewed: Row,
    /// While a campaign level is played: how many levels had been finished when it started.
    finished_before_play: Option<usize>,
}

/// The index of the first level that is unlocked and not yet finished.
fn first_unfinished_level(campaign: &Campaign) -> Option<usize> {
    let plan = campaign.plan();
    let progress = campaign.progress();
    (0..plan.levels.len()).find(|&index| {
        plan.is_unlocked(index, &progress) && !progress.has_finished(&plan.levels[index].id)
    })
}

impl LevelSelect {
    pub fn new(campaign: Campaign, cx: &mut Context) -> Self {
        campaign.reload_if_edited(cx);
        let index = first_unfinished_level(&campaign).unwrap_or(0);
        let preview = FirstScreen::of(&campaign.plan().levels[index].data);
        Self {
            campaign,
            selected: Row::Level(index),
            first_visible: 0,
            user_levels: UserLevels::new(cx),
            preview,
            previewed: Row::Level(index),
            finished_before_play: None,
        }
    }

    fn rows(&self, plan: &Plan) -> Vec<Row> {
        let mut rows = Vec::new();
        for (index, level) in plan.levels.iter().enumerate() {
            if index == 0 || plan.levels[index - 1].world != level.world {
                rows.push(Row::WorldHeading(index));
            }
            rows.push(Row::Level(index));
        }
        rows.push(Row::Shop);
        if !self.user_levels.paths.is_empty() {
            rows.push(Row::UserHeading);
            rows.extend((0..self.user_levels.paths.len()).map(Row::UserLevel));
        }
        rows.push(Row::Back);
        rows
    }

    /// The rows that are scrolled into view, each with its area on screen.
    fn visible_rows(&self, rows: &[Row]) -> Vec<(Row, Rect)> {
        let mut visible = Vec::new();
        let mut top = LIST.min.y + 2;
        for &row in rows.iter().skip(self.first_visible).take(MAX_VISIBLE_ROWS) {
            let area = Rect::new(LIST.min.x + 3, top, LIST.size().x - 6, ROW_HEIGHT);
            visible.push((row, area));
            top += ROW_HEIGHT;
        }
        visible
    }

    /// Moves the cursor to the next level to play, if the user has just finished a new one.
    fn advance_after_play(&mut self) {
        if let Some(finished_before) = self.finished_before_play.take()
            && finished_before < self.campaign.progress().levels.len()
            && let Some(index) = first_unfinished_level(&self.campaign)
        {
            self.selected = Row::Level(index);
        }
    }

    /// Moves the cursor by keys or pointer, and returns whether the selected row was chosen.
    fn move_cursor(&mut self, rows: &[Row], cx: &mut Context) -> bool {
        let input = &cx.input;
        let selected_before = self.selected;
        let hovered = self
            .visible_rows(rows)
            .into_iter()
            .find(|(row, area)| row.is_selectable() && area.contains(input.pointer()));
        let is_clicked = hovered.is_some() && input.pressed(Menu::Click);
        self.selected = match hovered {
            Some((row, _)) if is_clicked || input.pointer_moved() => row,
            _ => self.row_after_steps(rows, input.repeated_axis(Menu::Up, Menu::Down)),
        };
        self.scroll_to_selected(rows);

        let is_chosen = is_clicked || input.pressed(Menu::Confirm);
        if self.selected != selected_before {
            cx.play_sound(MOVE_SOUND);
        }
        is_chosen
    }

    /// The row that is `steps` below the selected one, skipping headings and wrapping around.
    fn row_after_steps(&self, rows: &[Row], steps: isize) -> Row {
        let mut selectable = rows.to_vec();
        selectable.retain(|row| row.is_selectable());
        let index = self.selected_index(&selectable);
        selectable[wrap_index(index, steps, selectable.len())]
    }

    fn scroll_to_selected(&mut self, rows: &[Row]) {
        let index = self.selected_index(rows);
        let min = (index + 1).saturating_sub(MAX_VISIBLE_ROWS);
        // The row above stays in sight too, as it may be a heading.
        let max = index.saturating_sub(1);
        self.first_visible = self.first_visible.clamp(min, max);
    }

    /// Where the selected row is in `rows`, or 0 if it has gone.
    fn selected_index(&self, rows: &[Row]) -> usize {
        let index = rows.iter().position(|&row| row == self.selected);
        index.unwrap_or(0)
    }

    fn update_preview(&mut self, plan: &Plan, is_plan_edited: bool, cx: &Context) {
        let user_index = match self.selected {
            Row::UserLevel(index) => Some(index),
            _ => None,
        };
        self.user_levels.select(user_index, cx);
        if let Some(level) = self.user_levels.poll_selected() {
            self.preview = FirstScreen::of(&level);
            self.previewed = self.selected;
            return;
        }
        // Off the campaign's levels, the last preview stays, and still follows edits to the plan.
        let row = match self.selected {
            Row::Level(_) => self.selected,
            _ => self.previewed,
        };
        if let Row::Level(index) = row
            && (row != self.previewed || is_plan_edited)
            && let Some(level) = plan.levels.get(index)
        {
            self.preview = FirstScreen::of(&level.data);
            self.previewed = row;
        }
    }

    fn open_selected(&mut self, plan: &Plan, cx: &mut Context) -> Next {
        let campaign = self.campaign.clone();
        let scene: Box<dyn Scene> = match self.selected {
            Row::Level(index) if plan.is_unlocked(index, &campaign.progress()) => {
                self.finished_before_play = Some(campaign.progress().levels.len());
                Box::new(LevelScene::in_campaign(campaign, &plan.levels[index], cx))
            }
            Row::Level(_) | Row::WorldHeading(_) | Row::UserHeading => {
                cx.play_sound(Name::new("refuse"));
                return Next::Stay;
            }
            Row::UserLevel(index) => {
                let Some(Ok(level)) = &self.user_levels.loaded else {
                    return Next::Stay;
                };
                let level_ref = LevelRef::File(self.user_levels.paths[index].clone());
                let play = Play::loaded(level_ref, Arc::clone(level), &cx.folders.data);
                Box::new(LevelScene::from_menu(play, campaign))
            }
            Row::Shop => Box::new(Shop::new(campaign)),
            Row::Back => return go_back(cx),
        };
        cx.play_sound(CONFIRM_SOUND);
        Next::Push(scene)
    }
}

impl Scene for LevelSelect {
    fn update(&mut self, cx: &mut Context) -> Next {
        let is_plan_edited = self.campaign.reload_if_edited(cx);
        self.advance_after_play();
        let plan = self.campaign.plan();
        self.user_levels.refresh_paths();
        let is_chosen = self.move_cursor(&self.rows(&plan), cx);
        self.update_preview(&plan, is_plan_edited, cx);
        self.preview.update(cx);

        if cx.input.pressed(Menu::Back) {
            go_back(cx)
        } else if is_chosen {
            self.open_selected(&plan, cx)
        } else {
            Next::Stay
        }
    }

    fn unload(&mut self, cx: &mut Context) {
        cx.notices.clear_error(ErrorTopic::Menus);
    }

    fn update_covered(&mut self, cx: &mut Context) {
        // A level reports its own errors. The shop does not, so the campaign's error stays there.
        if self.selected != Row::Shop {
            cx.notices.clear_error(ErrorTopic::Menus);
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.preview.draw(cx, canvas, blend);
        self.draw_menu(cx, canvas);
    }
}
