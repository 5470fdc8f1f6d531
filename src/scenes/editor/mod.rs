//! The level editor. `docs/editor.md` is its manual.

mod autosave;
mod camera;
mod clear_check;
mod document;
mod drawing;
mod geometry;
mod history;
mod layout;
mod level_drawing;
mod opening;
mod overview;
mod palette;
mod panel;
mod path_handles;
mod playtest;
mod scroll_list;
mod source_editor;
mod test_runs;
mod tools;
mod words;

pub(super) use autosave::AUTOSAVE_EXTENSION;
use camera::Camera;
use clear_check::ClearCheck;
pub(super) use clear_check::clear_label;
use document::Document;
use history::History;
use layout::Layout;
pub(super) use opening::new_level_source;
pub(crate) use opening::{OpenedLevel, Opening};
use overview::Overview;
use palette::Palette;
use panel::Panel;
use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::Canvas;
use reprise_engine::sim::Action;
use reprise_engine::ui::{Help, wrap_index};
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::{Error, Result};
use test_runs::TestRuns;
use tools::{Selection, Tools};

use crate::rules::grid::feet_of;
use crate::view::Edit;

/// How fast the keys pan, in the game's screen pixels, before those are scaled to the window.
const PAN_PIXELS_PER_TICK: i32 = 4;
/// The actions that repeat while their key is held.
const REPEATING_ACTIONS: [Edit; 4] = [Edit::Undo, Edit::Redo, Edit::NextBrush, Edit::PreviousBrush];
/// In a window that is this many panel pixels wide, the panel starts open.
const ROOMY_WIDTH: i32 = 560;
const HELP_NOTES: &[&str] = &[
    "Drag just outside an edge of the map to resize it. The wheel zooms.",
    "Select a lift or a moth, and drag the blue points of its path. Erase one to remove it.",
    "Click a property to change it. With nothing selected, they are the level's.",
];

pub(crate) struct Editor {
    history: History,
    document: Document,
    tools: Tools,
    palette: Palette,
    panel: Panel,
    test_runs: TestRuns,
    overview: Overview,
    /// `None` until the first update, when the window's size is known.
    camera: Option<Camera>,
    last_pointer: Vec2,
    /// Whether a direction may still be held from a test run, in which case it does not pan.
    is_direction_stale: bool,
    /// The warnings from opening the file, until they are shown.
    opening_warnings: Vec<Error>,
}

impl Editor {
    pub fn new(mut opened: OpenedLevel) -> Self {
        let mut history = History::new(opened.draft.clone());
        history.art = opened.art.take();
        let mut test_runs = TestRuns::default();
        test_runs.clear_check = ClearCheck::new(std::mem::take(&mut opened.clears));
        Self {
            history,
            tools: Tools::new(opened.draft.brush_for(Name::new("ground"))),
            opening_warnings: std::mem::take(&mut opened.warnings),
            document: Document::new(opened),
            palette: Palette::default(),
            panel: Panel::default(),
            test_runs,
            overview: Overview::default(),
            camera: None,
            last_pointer: Vec2::ZERO,
            is_direction_stale: false,
        }
    }

    fn layout(&self, cx: &Context) -> Layout {
        Layout::new(cx.screen, self.panel.is_open)
    }

    /// The camera, which at first looks at the level's start.
    fn camera(&self, layout: Layout) -> Camera {
        if let Some(camera) = self.camera {
            return camera;
        }
        let draft = self.history.draft();
        let start_cell = draft.start().map_or(Vec2::ZERO, |(_, cell)| cell);
        Camera::looking_at(start_cell, draft.size(), layout)
    }

    /// Handles what dialogs and other threads have sent. Returns a change of scene, if one is due.
    fn handle_messages(&mut self, cx: &Context) -> Option<Next> {
        let version = self.history.version;
        let next = self.document.handle_messages(&mut self.history, cx);
        // A level that was reloaded or recovered leaves the gesture and the selection stale.
        if self.history.version != version {
            self.tools.cancel(&mut self.history);
        }
        if next.is_some() {
            return next;
        }
        let path = &self.document.path;
        self.test_runs.handle_messages(path, version, cx)
    }

    fn handle_input(&mut self, camera: &mut Camera, layout: Layout, cx: &Context) -> Result<Next> {
        let input = &cx.input;
        self.panel
            .receive_words(&mut self.history, &mut self.tools)?;
        if self.panel.is_typing() {
            self.panel
                .update_typing(&mut self.history, &mut self.tools, cx)?;
            if input.pressed(Edit::Save) && !self.panel.is_typing() {
                self.perform(Edit::Save, camera, layout, cx)?;
            }
            // A click that ends the typing also does what it would have done.
            if !input.pressed(Edit::Use) {
                return Ok(Next::Stay);
            }
            self.refresh_panel(cx);
        }

        // An open list takes the keys, so that typing a name at it starts nothing else.
        if self.panel.is_choosing() && !input.pressed(Edit::Use) {
            self.panel
                .update(&mut self.history, &mut self.tools, camera, layout, cx)?;
            let closing = [Edit::Leave, Edit::Play, Edit::Save];
            if closing.into_iter().any(|action| input.pressed(action)) {
                self.panel.close_chooser();
            }
            if input.pressed(Edit::Save) {
                self.perform(Edit::Save, camera, layout, cx)?;
            }
            return Ok(Next::Stay);
        }

        self.pan(camera, layout, cx);
        self.zoom_or_scroll(camera, layout, cx);
        let history = &mut self.history;
        if !input.held(Edit::Pan) {
            self.tools.update(history, camera, layout, cx)?;
        }
        if self.tools.gesture.is_some() {
            if input.pressed(Edit::Leave) {
                self.tools.cancel(history);
            }
            return Ok(Next::Stay);
        }

        if input.pressed(Edit::Use)
            && let Some(brush) = self.palette.hovered_brush(history.draft(), layout)
        {
            self.tools.choose_brush(brush);
        }
        if layout.has_panel()
            && let Some(dialog) = self
                .panel
                .update(history, &mut self.tools, camera, layout, cx)?
        {
            return Ok(dialog);
        }
        for action in self.requested_actions(layout, cx) {
            if let Some(next) = self.perform(action, camera, layout, cx)? {
                return Ok(next);
            }
        }
        Ok(Next::Stay)
    }

    /// This tick's actions: that of a clicked button, and then those of the keys.
    fn requested_actions(&self, layout: Layout, cx: &Context) -> Vec<Edit> {
        let bars = self.buttons(layout, cx);
        let clicked = bars.iter().find_map(|bar| bar.clicked(Edit::Use, cx));
        let mut actions = Vec::from_iter(clicked);
        for &action in Edit::ALL {
            let is_repeated = REPEATING_ACTIONS.contains(&action) && cx.input.repeated(action);
            if cx.input.pressed(action) || is_repeated {
                actions.push(action);
            }
        }
        actions
    }

    fn pan(&mut self, camera: &mut Camera, layout: Layout, cx: &Context) {
        let input = &cx.input;
        if input.held(Edit::Pan) && !input.pressed(Edit::Pan) {
            camera.origin += layout.screen.pointer - self.last_pointer;
        }
        let axis = |less, more| i32::from(input.held(more)) - i32::from(input.held(less));
        let direction = Vec2::new(axis(Edit::Left, Edit::Right), axis(Edit::Up, Edit::Down));
        self.is_direction_stale &= direction != Vec2::ZERO;
        if !self.is_direction_stale {
            camera.origin -= direction * PAN_PIXELS_PER_TICK * layout.screen.scale;
        }
    }

    /// The wheel scrolls the list that the pointer is over, and elsewhere zooms the map.
    fn zoom_or_scroll(&mut self, camera: &mut Camera, layout: Layout, cx: &Context) {
        let draft = self.history.draft();
        let notches = cx.input.pressed_axis(Edit::ZoomOut, Edit::ZoomIn);
        let is_over_palette = layout.palette.contains(layout.pointer());
        let is_over_panel = layout.panel.contains(layout.pointer());
        if !is_over_palette && !is_over_panel {
            let pivot = if layout.is_pointer_on_map() {
                layout.screen.pointer
            } else {
                layout.map.centre()
            };
            camera.zoom(notches, pivot);
        }
        camera.keep_level_in_sight(draft.size(), layout);
        let scroll_notches = if is_over_palette { -notches as i32 } else { 0 };
        self.palette.scroll(scroll_notches, draft, layout);
    }

    /// Carries out an action, and returns the change of scene that it asks for, if any.
    fn perform(
        &mut self,
        action: Edit,
        camera: &mut Camera,
        layout: Layout,
        cx: &Context,
    ) -> Result<Option<Next>> {
        // An earlier action in this tick may have begun a paste, which no other may interrupt.
        if self.tools.gesture.is_some() {
            return Ok(None);
        }
        let history = &mut self.history;
        let tools = &mut self.tools;
        let notifier = &cx.notices.notifier;
        let cell = camera.cell_at(layout.screen.pointer);
        match action {
            Edit::Paint
            | Edit::Rectangle
            | Edit::Fill
            | Edit::Erase
            | Edit::Pick
            | Edit::Select => tools.tool = action,
            Edit::NextBrush => self.cycle_brush(1),
            Edit::PreviousBrush => self.cycle_brush(-1),
            Edit::ShowAll => *camera = Camera::showing_all(history.draft().size(), layout),
            Edit::SelectAll => {
                tools.tool = Edit::Select;
                tools.selection = Selection::Area(history.draft().bounds());
            }
            Edit::Copy | Edit::Cut => {
                if !tools.copy(history.draft()) {
                    notifier.toast("Select something first");
                }
                if action == Edit::Cut {
                    tools.delete(history)?;
                }
            }
            Edit::Delete => tools.delete(history)?,
            Edit::Paste => {
                if !tools.paste(history, *camera, layout) {
                    notifier.toast("Copy something first");
                }
            }
            Edit::Undo => {
                if !history.undo() {
                    notifier.toast("There is nothing to undo");
                }
                tools.selection = Selection::Nothing;
            }
            Edit::Redo => {
                if !history.redo() {
                    notifier.toast("There is nothing to redo");
                }
                tools.selection = Selection::Nothing;
            }
            Edit::Save => self.document.save(history.draft(), cx),
            Edit::Play if layout.is_pointer_on_map() && history.draft().bounds().contains(cell) => {
                self.test_runs.play(history, Some(feet_of(cell)), cx);
            }
            Edit::Play | Edit::PlayFromStart => self.test_runs.play(history, None, cx),
            Edit::Solve => self.test_runs.toggle_solver(history, cx),
            Edit::Panel => {
                self.panel.is_open = !self.panel.is_open;
            }
            Edit::Help => {
                let help = Help::of_context(Edit::CONTEXT, HELP_NOTES, cx);
                return Ok(Some(Next::Push(Box::new(help))));
            }
            Edit::Leave => return Ok(self.deselect_or_leave()),
            // The tools and the camera read these actions themselves.
            Edit::Use | Edit::RubOut | Edit::Pan | Edit::ZoomIn | Edit::ZoomOut => {}
            Edit::Left | Edit::Right | Edit::Up | Edit::Down => {}
        }
        Ok(None)
    }

    /// Chooses the brush that is `step` places further on in the palette.
    fn cycle_brush(&mut self, step: isize) {
        let entries = palette::entries(self.history.draft());
        let current = entries
            .iter()
            .position(|entry| entry.brush == self.tools.brush);
        let next = wrap_index(current.unwrap_or(0), step, entries.len());
        self.tools.choose_brush(entries[next].brush);
    }

    fn refresh_panel(&mut self, cx: &Context) {
        if self.panel.is_open {
            let selected = self.tools.selected_entity();
            self.panel.refresh(&self.history, selected, self.layout(cx));
        }
    }

    fn deselect_or_leave(&mut self) -> Option<Next> {
        if self.tools.cancel(&mut self.history) {
            return None;
        }
        match self.document.question_before_leaving(1) {
            Some(question) => Some(question.ask()),
            None => Some(Next::Pop(1)),
        }
    }
}

impl Scene for Editor {
    fn context(&self) -> &'static str {
        Edit::CONTEXT
    }

    fn load(&mut self, cx: &mut Context) {
        for warning in self.opening_warnings.drain(..) {
            cx.notices.notifier.warn(&warning);
        }
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if self.camera.is_none() {
            self.panel.is_open = cx.screen.panel_bounds().max.x >= ROOMY_WIDTH;
        }
        let layout = self.layout(cx);
        let mut camera = self.camera(layout);
        let result = match self.handle_messages(cx) {
            Some(next) => Ok(next),
            None => self.handle_input(&mut camera, layout, cx),
        };
        let next = result.unwrap_or_else(|error| {
            cx.notices.notifier.warn(&error);
            Next::Stay
        });
        self.camera = Some(camera);
        self.last_pointer = layout.screen.pointer;
        self.is_direction_stale |= matches!(next, Next::Push(_));
        if !matches!(next, Next::Pop(_)) {
            self.update_covered(cx);
        }
        next
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.document.update(&self.history, cx);
        self.test_runs
            .clear_check
            .update(&self.history, &self.document, cx);
        self.refresh_panel(cx);
    }

    fn notice_area(&self, cx: &Context) -> Option<Rect> {
        let layout = self.layout(cx);
        let min = Vec2::new(layout.palette.max.x, layout.palette.min.y);
        let max = Vec2::new(layout.panel.min.x, layout.panel.max.y);
        Some(Rect { min, max })
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        let layout = self.layout(cx);
        self.draw_all(self.camera(layout), layout, cx, canvas);
    }

    fn question_before_closing(&mut self) -> Option<Box<dyn Scene>> {
        let all_scenes = usize::MAX;
        let question = self.document.question_before_leaving(all_scenes)?;
        Some(Box::new(question))
    }

    fn unload(&mut self, cx: &mut Context) {
        self.document.autosave(self.history.draft(), cx);
        self.test_runs.clear_check.store(&self.document, cx);
    }
}
