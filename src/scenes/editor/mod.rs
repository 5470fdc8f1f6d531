//! The level editor. `docs/editor.md` is its manual.

mod autosave;
mod document;
mod drawing;
mod history;
mod layout;
mod opening;
mod palette;
mod panel;
mod picker;
mod pictures;
mod playtest;
mod tools;
mod trials;

use document::Document;
use history::History;
use layout::{Layout, Lens};
pub(crate) use opening::Opening;
use palette::Palette;
use panel::Panel;
pub(super) use picker::{Picker, own_levels};
use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::Canvas;
use reprise_engine::sim::Action;
use reprise_engine::ui::{Help, wrapped};
use reprise_engine::value::{Name, Vec2};
use reprise_engine::{Error, Result};
use tools::{Selection, Tools};
use trials::Trials;

use crate::rules::grid::feet_of;
use crate::view::Edit;

/// In pixels of the picture a tick.
const PAN_SPEED: i32 = 4;
const NOTES: &[&str] = &[
    "Drag just outside an edge of the map to resize it. The wheel zooms.",
    "Select a lift or a moth, and drag the blue end of its path.",
    "Click a property to change it. With nothing selected, they are the level's.",
];

pub(crate) struct Editor {
    history: History,
    document: Document,
    tools: Tools,
    palette: Palette,
    panel: Panel,
    trials: Trials,
    /// It is placed once the window's size is known.
    lens: Option<Lens>,
    last_pointer: Vec2,
    /// Those of opening the file, until they are shown.
    warnings: Vec<Error>,
}

impl Editor {
    pub fn new(mut opening: Opening) -> Self {
        Self {
            history: History::new(opening.draft.clone()),
            tools: Tools::new(opening.draft.brush_for(Name::new("ground"))),
            warnings: std::mem::take(&mut opening.warnings),
            document: Document::new(opening),
            palette: Palette::default(),
            panel: Panel::default(),
            trials: Trials::default(),
            lens: None,
            last_pointer: Vec2::ZERO,
        }
    }

    fn layout(&self, cx: &Context) -> Layout {
        Layout::new(cx.screen, self.panel.is_open)
    }

    fn lens(&self, layout: Layout) -> Lens {
        let draft = self.history.now();
        self.lens.unwrap_or_else(|| {
            Lens::on(
                draft.start().map(|it| it.1).unwrap_or_default(),
                draft.size(),
                layout,
            )
        })
    }

    fn edit(&mut self, lens: &mut Lens, layout: Layout, cx: &Context) -> Result<Next> {
        if self.panel.is_typing() {
            self.panel.type_on(&mut self.history, &mut self.tools, cx)?;
            if cx.input.pressed(Edit::Save) && !self.panel.is_typing() {
                self.act(Edit::Save, lens, layout, cx)?;
            }
            return Ok(Next::Stay);
        }
        let input = &cx.input;
        self.move_view(lens, layout, cx);
        if !input.held(Edit::Pan) {
            self.tools
                .follow_pointer(&mut self.history, lens, layout, input)?;
        }
        if self.tools.gesture.is_some() {
            input
                .pressed(Edit::Leave)
                .then(|| self.tools.cancel(&mut self.history));
            return Ok(Next::Stay);
        }
        self.panel.is_open |= self.tools.thing().is_some() && !self.panel.has_been_toggled;
        if let Some(brush) = self
            .palette
            .pointed(self.history.now(), layout)
            .filter(|_| input.pressed(Edit::Use))
        {
            self.tools.take_brush(brush);
        }
        if layout.panel.size().x > 0 {
            self.panel
                .update(&mut self.history, &mut self.tools, lens, layout, cx)?;
        }
        let clicked = self
            .buttons(layout, cx)
            .iter()
            .find_map(|buttons| buttons.clicked(Edit::Use, cx));
        let repeats = |action| {
            matches!(
                action,
                Edit::Undo | Edit::Redo | Edit::NextBrush | Edit::PreviousBrush
            )
        };
        let pressed = Edit::ALL
            .iter()
            .copied()
            .filter(|&it| input.pressed(it) || (repeats(it) && input.repeated(it)));
        for action in clicked.into_iter().chain(pressed) {
            if let Some(next) = self.act(action, lens, layout, cx)? {
                return Ok(next);
            }
        }
        Ok(Next::Stay)
    }

    fn move_view(&mut self, lens: &mut Lens, layout: Layout, cx: &Context) {
        let (input, pointer, draft) = (&cx.input, layout.screen.pointer, self.history.now());
        let axis = |less, more| i32::from(input.held(more)) - i32::from(input.held(less));
        let dragged = if input.held(Edit::Pan) && !input.pressed(Edit::Pan) {
            pointer - self.last_pointer
        } else {
            Vec2::ZERO
        };
        lens.origin += dragged
            - Vec2::new(axis(Edit::Left, Edit::Right), axis(Edit::Up, Edit::Down))
                * PAN_SPEED
                * layout.screen.scale;

        let notches = input.notches(Edit::ZoomOut, Edit::ZoomIn);
        let zoom = if [layout.palette, layout.panel]
            .iter()
            .any(|list| list.contains(layout.pointer()))
        {
            0
        } else {
            notches
        };
        lens.zoom(
            zoom,
            if layout.is_on_the_map() {
                pointer
            } else {
                layout.map.centre()
            },
        );
        lens.keep_near(draft.size(), layout);
        self.palette.scroll(
            if layout.palette.contains(layout.pointer()) {
                -notches as i32
            } else {
                0
            },
            draft,
            layout,
        );
    }

    fn act(
        &mut self,
        action: Edit,
        lens: &mut Lens,
        layout: Layout,
        cx: &Context,
    ) -> Result<Option<Next>> {
        let (
            Self {
                history,
                tools,
                trials,
                document,
                ..
            },
            cell,
        ) = (&mut *self, lens.cell_at(layout.screen.pointer));
        let explain =
            |is_done: bool, why: &str| _ = (!is_done).then(|| cx.notices.notifier.toast(why));
        match action {
            // A paste that has just begun is the only step under way.
            _ if tools.gesture.is_some() => {}
            Edit::Paint
            | Edit::Rectangle
            | Edit::Fill
            | Edit::Erase
            | Edit::Pick
            | Edit::Select => tools.tool = action,
            Edit::NextBrush | Edit::PreviousBrush => {
                let brushes = palette::brushes(history.now());
                let at = brushes
                    .iter()
                    .position(|it| it.1 == tools.brush)
                    .unwrap_or(0);
                let step = if action == Edit::NextBrush { 1 } else { -1 };
                tools.take_brush(brushes[wrapped(at, step, brushes.len())].1);
            }
            Edit::ShowAll => *lens = Lens::on_all(history.now().size(), layout),
            Edit::SelectAll => {
                (tools.tool, tools.selection) =
                    (Edit::Select, Selection::Area(history.now().bounds()))
            }
            Edit::Copy | Edit::Cut | Edit::Delete => {
                explain(
                    action == Edit::Delete || tools.copy(history.now()),
                    "Select something first",
                );
                if action != Edit::Copy {
                    tools.delete(history);
                    history.settle()?;
                }
            }
            Edit::Paste => explain(tools.paste(cell, history), "Copy something first"),
            Edit::Undo | Edit::Redo => {
                explain(
                    history.retrace(action == Edit::Redo),
                    &format!("There is nothing to {}", action.name().to_lowercase()),
                );
                tools.selection = Selection::Nothing;
            }
            Edit::Save => document.save(history.now(), 0, false, cx),
            Edit::Play | Edit::PlayFromStart => {
                let is_pointing = action == Edit::Play
                    && layout.is_on_the_map()
                    && history.now().bounds().contains(cell);
                trials.play(history, is_pointing.then(|| feet_of(cell)), cx);
            }
            Edit::Solve => trials.solve(history, cx),
            Edit::Panel => {
                (self.panel.is_open, self.panel.has_been_toggled) = (!self.panel.is_open, true)
            }
            Edit::Help => {
                return Ok(Some(Next::Push(Box::new(Help {
                    context: Edit::CONTEXT,
                    notes: NOTES,
                }))));
            }
            Edit::Leave if tools.cancel(history) => {}
            Edit::Leave => {
                return Ok(Some(
                    document
                        .question_of_leaving(1)
                        .map_or(Next::Pop(1), |it| it.ask()),
                ));
            }
            Edit::Use
            | Edit::RubOut
            | Edit::Pan
            | Edit::Left
            | Edit::Right
            | Edit::Up
            | Edit::Down => {}
            Edit::ZoomIn | Edit::ZoomOut => {}
        }
        Ok(None)
    }
}

impl Scene for Editor {
    fn context(&self) -> &'static str {
        Edit::CONTEXT
    }

    fn load(&mut self, cx: &mut Context) {
        self.warnings
            .drain(..)
            .for_each(|warning| cx.notices.notifier.warn(&warning));
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let (layout, version) = (self.layout(cx), self.history.version);
        let (mut lens, asked) = (
            self.lens(layout),
            self.document.read_mail(&mut self.history, cx),
        );
        if self.history.version != version {
            self.tools.cancel(&mut self.history);
        }
        let asked = asked.or_else(|| self.trials.read_mail(&self.document.path, version, cx));
        let next = asked
            .map_or_else(|| self.edit(&mut lens, layout, cx), Ok)
            .unwrap_or_else(|error| {
                cx.notices.notifier.warn(&error);
                Next::Stay
            });
        (self.lens, self.last_pointer) = (Some(lens), layout.screen.pointer);
        if !matches!(next, Next::Pop(_)) {
            self.update_covered(cx);
        }
        next
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.document.follow(&self.history, cx);
        if self.panel.is_open {
            self.panel
                .follow(&self.history, self.tools.thing(), self.layout(cx));
        }
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, _: f64) {
        let layout = self.layout(cx);
        self.draw_all(self.lens(layout), layout, cx, canvas);
    }

    fn question_before_closing(&mut self) -> Option<Box<dyn Scene>> {
        Some(Box::new(self.document.question_of_leaving(usize::MAX)?))
    }

    fn unload(&mut self, cx: &mut Context) {
        self.document.autosave(self.history.now(), cx);
    }
}
