//! What is drawn over the level: the runs, the tool, and the two bars.

use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, Text};
use reprise_engine::replay::Route;
use reprise_engine::stock::{draw_deaths, steps_of};
use reprise_engine::ui::Buttons;
use reprise_engine::value::{Rect, Vec2};
use reprise_engine::wording::sentence_case;

use super::Editor;
use super::layout::{Layout, Lens};
use super::pictures::{draw_level, draw_prefab};
use super::tools::{
    EDGE_REACH, Gesture, Selection, area_of, edge_under, path_end, spanning, thing_at,
};
use crate::authoring::Brush;
use crate::view::{Edit, TileArt};

const SOLVER: Color = Color::rgb(0xff_60d0);
const HANDLE: Color = Color::rgb(0x70_e8ff);

impl Editor {
    pub(super) fn buttons(&self, layout: Layout, cx: &Context) -> [Buttons<Edit>; 2] {
        let tools = [
            (Edit::Paint, "paint"),
            (Edit::Rectangle, "rectangle"),
            (Edit::Fill, "fill"),
            (Edit::Erase, "erase"),
            (Edit::Pick, "pick"),
            (Edit::Select, "select"),
        ];
        let commands = [
            (Edit::Play, "play"),
            (
                Edit::Solve,
                if self.trials.is_solving() {
                    "stop"
                } else {
                    "solve"
                },
            ),
            (Edit::Panel, "properties"),
            (Edit::Save, "save"),
            (Edit::Help, "help"),
            (Edit::Undo, "undo"),
            (Edit::Redo, "redo"),
            (Edit::Leave, "leave"),
        ];
        let row = |top, width| Rect::new(0, top, width, Buttons::<Edit>::HEIGHT);
        [
            Buttons::of_actions(row(1, layout.top.size().x * 2 / 3), cx, tools),
            Buttons::of_actions(
                row(layout.bottom.min.y + 11, layout.bottom.size().x),
                cx,
                commands,
            ),
        ]
    }

    pub(super) fn draw_all(&self, lens: Lens, layout: Layout, cx: &Context, canvas: &mut Canvas) {
        let draft = self.history.now();
        draw_level(&self.history, lens, layout, canvas);
        self.draw_brush(lens, layout, canvas);
        let window = &mut layout.screen.window(canvas);
        for (route, color) in [
            (&self.trials.solved, SOLVER),
            (&self.trials.played, Color::HIGHLIGHT),
        ] {
            draw_route(route, color, lens, layout, window);
            let deaths: Vec<Vec2> = route
                .deaths
                .iter()
                .map(|&death| lens.pixel_of(death))
                .collect();
            draw_deaths(&deaths, lens.pixels_of(draft.bounds()), window);
        }
        self.draw_edges(lens, layout, window);
        self.draw_selection(lens, layout, window);

        let canvas = &mut canvas.finer();
        self.palette.draw(draft, self.tools.brush, layout, canvas);
        if self.panel.is_open {
            self.panel.draw(layout, canvas);
        }
        self.draw_bars(lens, layout, cx, canvas);
    }

    fn draw_brush(&self, lens: Lens, layout: Layout, canvas: &mut Canvas) {
        let (draft, cell) = (self.history.now(), lens.cell_at(layout.screen.pointer));
        if !layout.is_on_the_map() || !draft.bounds().contains(cell) || self.tools.gesture.is_some()
        {
            return;
        }
        if let (Edit::Paint | Edit::Rectangle | Edit::Fill, Some((_, prefab)), Some(world)) = (
            self.tools.tool,
            draft.meaning(self.tools.brush),
            &mut lens.world(layout, canvas),
        ) {
            draw_prefab(
                draft,
                prefab,
                cell,
                TileArt::new(draft.theme, world),
                Color::WHITE.alpha(150),
                world,
            );
        }
        let color = if self.tools.tool == Edit::Erase {
            Color::BAD
        } else {
            Color::TEXT
        };
        frame(
            lens.pixels_of(spanning(cell, cell)),
            color,
            &mut layout.screen.window(canvas),
        );
    }

    /// A handle on each side of the map, in the middle of what shows of it.
    fn draw_edges(&self, lens: Lens, layout: Layout, window: &mut Canvas) {
        let (map, unit) = (
            lens.pixels_of(self.history.now().bounds()),
            layout.screen.panel_scale(),
        );
        let middle = Vec2::new(
            (map.min.x.max(layout.map.min.x) + map.max.x.min(layout.map.max.x)) / 2,
            (map.min.y.max(layout.map.min.y) + map.max.y.min(layout.map.max.y)) / 2,
        );
        let (outer, pointed) = (
            map.grown(EDGE_REACH * unit / 2),
            edge_under(self.history.now(), lens, layout).unwrap_or_default(),
        );
        let handles = [
            (
                Vec2::new(outer.min.x, middle.y),
                Vec2::new(1, 10),
                pointed.x < 0,
            ),
            (
                Vec2::new(outer.max.x, middle.y),
                Vec2::new(1, 10),
                pointed.x > 0,
            ),
            (
                Vec2::new(middle.x, outer.min.y),
                Vec2::new(10, 1),
                pointed.y < 0,
            ),
            (
                Vec2::new(middle.x, outer.max.y),
                Vec2::new(10, 1),
                pointed.y > 0,
            ),
        ];
        for (at, half, is_pointed) in handles {
            window.fill(
                Rect {
                    min: at - half * unit,
                    max: at + half * unit,
                },
                if is_pointed {
                    Color::HIGHLIGHT
                } else {
                    Color::BORDER
                },
            );
        }
        if let Some(Gesture::Edge { new, .. }) = self.tools.gesture {
            frame(lens.pixels_of(new), Color::HIGHLIGHT, window);
        }
    }

    fn draw_selection(&self, lens: Lens, layout: Layout, window: &mut Canvas) {
        match self.tools.selection {
            Selection::Nothing => {}
            Selection::Area(area) => {
                window.fill(lens.pixels_of(area), Color::HIGHLIGHT.alpha(40));
                frame(lens.pixels_of(area), Color::HIGHLIGHT, window);
            }
            Selection::Thing(thing) => {
                if let Some(Rect { min, max }) = area_of(self.history.now(), thing) {
                    frame(
                        Rect {
                            min: lens.pixel_of(min),
                            max: lens.pixel_of(max),
                        },
                        Color::HIGHLIGHT,
                        window,
                    );
                }
                if let Some(end) = path_end(self.history.now(), thing)
                    .map(|end| lens.pixels_of(spanning(end, end)))
                {
                    frame(end, HANDLE, window);
                    window.rounded(
                        Rect::at(end.centre(), Vec2::ZERO).grown(2 * layout.screen.panel_scale()),
                        HANDLE,
                    );
                }
            }
        }
    }

    fn draw_bars(&self, lens: Lens, layout: Layout, cx: &Context, canvas: &mut Canvas) {
        let (right, y) = (layout.top.max.x - 5, layout.bottom.min.y + 4);
        [layout.top, layout.bottom]
            .into_iter()
            .for_each(|bar| canvas.fill(bar, Color::PANEL));
        for buttons in self.buttons(layout, cx) {
            buttons.light(self.tools.tool, canvas);
            buttons.draw(cx, canvas);
        }
        let (mark, color) = if self.document.is_edited {
            ("● ", Color::HIGHLIGHT)
        } else {
            ("", Color::DIM)
        };
        let name = format!("{mark}{}", self.document.name());
        canvas.text_within(
            &name,
            (right, 5),
            right / 3 - 4,
            Text::new(color).anchored(Anchor::TopRight),
        );

        let taken = canvas.text(
            &self.whereabouts(lens, layout),
            (right, y),
            Text::new(Color::DIM).anchored(Anchor::TopRight),
        );
        let (status, color) = self.status(layout, cx);
        canvas.text_within(&status, (4, y), right - taken - 12, Text::new(color));
    }

    /// The size of what is being made, or else what the pointer is on.
    fn whereabouts(&self, lens: Lens, layout: Layout) -> String {
        let (draft, cell) = (self.history.now(), lens.cell_at(layout.screen.pointer));
        let size = |Vec2 { x, y }: Vec2| format!("{x} × {y}");
        match (&self.tools.gesture, self.tools.selection) {
            (Some(Gesture::Edge { new, .. }), _) => size(new.size()),
            (Some(Gesture::Box(from) | Gesture::Marquee(from)), _) => {
                size(spanning(*from, cell).size())
            }
            _ if layout.is_on_the_map() && draft.bounds().contains(cell) => {
                let thing = thing_at(&self.history, lens.place_at(layout.screen.pointer))
                    .and_then(|it| draft.thing(it));
                let name = thing.map(|it| it.0).or(draft
                    .meaning(Brush::Symbol(draft.symbol(cell)))
                    .map(|it| it.0));
                format!("{}  {}, {}", name.unwrap_or_default(), cell.x, cell.y)
            }
            _ => size(draft.size()),
        }
    }

    fn status(&self, layout: Layout, cx: &Context) -> (String, Color) {
        let draft = self.history.now();
        let named = |brush| {
            let name = sentence_case(
                draft
                    .meaning(brush)
                    .map(|it| it.0)
                    .unwrap_or_default()
                    .as_str(),
            );
            (
                if let Brush::Symbol(symbol) = brush {
                    format!("{name}  ({symbol} on the map)")
                } else {
                    name
                },
                Color::TEXT,
            )
        };
        let report = self.trials.report(self.history.version);
        match (
            self.palette.pointed(draft, layout),
            report,
            self.document.warnings.first(),
        ) {
            _ if matches!(self.tools.gesture, Some(Gesture::Carry { from: None, .. })) => (
                format!(
                    "Click to put it down, or {} to cancel",
                    cx.input.prompt(Edit::Leave)
                ),
                Color::TEXT,
            ),
            (Some(brush), ..) => named(brush),
            (_, Some(report), _) => report,
            (.., Some(doubt)) => (doubt.message().to_owned(), Color::HIGHLIGHT),
            _ => named(self.tools.brush),
        }
    }
}

fn frame(area: Rect, color: Color, window: &mut Canvas) {
    window.outline(area.grown(2), Color::INK);
    window.outline(area.grown(1), color);
    window.outline(area, color);
}

fn draw_route(route: &Route, color: Color, lens: Lens, layout: Layout, window: &mut Canvas) {
    let width = (lens.cell / 16).clamp(1, 2);
    for (width, color) in [(width + 2, Color::INK), (width, color)] {
        let steps = steps_of(route).map(|step| step.map(|at| lens.pixel_of(at)));
        steps
            .filter(|[from, _]| layout.map.contains(*from))
            .for_each(|[from, to]| window.line(from, to, width, color));
    }
    if let Some(&end) = route.points.last().filter(|_| !route.is_finished) {
        window.rounded(
            Rect::at(lens.pixel_of(end), Vec2::ZERO).grown(2 + 2 * width),
            color,
        );
    }
}
