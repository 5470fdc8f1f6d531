//! What is drawn over the level: the routes of test runs, the tool, and the two bars.

use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, Text};
use reprise_engine::replay::Route;
use reprise_engine::stock::{draw_deaths, route_segments};
use reprise_engine::ui::Buttons;
use reprise_engine::value::{Name, Rect, Vec2};
use reprise_engine::wording::sentence_case;

use super::Editor;
use super::camera::Camera;
use super::geometry::{
    EDGE_GRAB_DISTANCE, clickable_area, hovered_edges, hovered_entity, single_cell, spanning,
};
use super::layout::Layout;
use super::level_drawing::{draw_level, draw_prefab};
use super::path_handles::{PathHandle, handles};
use super::tools::{Gesture, Selection};
use crate::authoring::{Brush, Draft};
use crate::view::{Edit, TileArt};

/// In window pixels, at any zoom.
const ROUTE_WIDTH: i32 = 2;
const SOLVER_ROUTE_COLOR: Color = Color::rgb(0xff_60d0);
const PATH_END_COLOR: Color = Color::rgb(0x70_e8ff);
const BRUSH_PREVIEW_TINT: Color = Color::WHITE.alpha(150);

impl Editor {
    /// The buttons of the top bar and of the bottom bar.
    pub(super) fn buttons(&self, layout: Layout, cx: &Context) -> [Buttons<Edit>; 2] {
        let tools = [
            (Edit::Paint, "paint"),
            (Edit::Rectangle, "rectangle"),
            (Edit::Fill, "fill"),
            (Edit::Erase, "erase"),
            (Edit::Pick, "pick"),
            (Edit::Select, "select"),
        ];
        let is_solving = self.test_runs.is_solving();
        let commands = [
            (Edit::Play, "play"),
            (Edit::Solve, if is_solving { "stop" } else { "solve" }),
            (Edit::Panel, "properties"),
            (Edit::Save, "save"),
            (Edit::Help, "help"),
            (Edit::Undo, "undo"),
            (Edit::Redo, "redo"),
            (Edit::Leave, "leave"),
        ];
        let row = |top, width| Rect::new(0, top, width, Buttons::<Edit>::HEIGHT);
        let tool_row = row(1, layout.top_bar.size().x * 2 / 3);
        let command_row = row(layout.bottom_bar.min.y + 11, layout.bottom_bar.size().x);
        [
            Buttons::of_actions(tool_row, cx, tools),
            Buttons::of_actions(command_row, cx, commands),
        ]
    }

    pub(super) fn draw_all(
        &self,
        camera: Camera,
        layout: Layout,
        cx: &Context,
        canvas: &mut Canvas,
    ) {
        draw_level(&self.history, &self.overview, camera, layout, canvas);
        self.draw_cursor(camera, layout, canvas);

        let window = &mut layout.screen.window_canvas(canvas);
        self.draw_test_runs(camera, layout, window);
        self.draw_resize_handles(camera, layout, window);
        self.draw_selection(camera, layout, window);

        let panels = &mut canvas.with_finer_pixels();
        let draft = self.history.draft();
        self.palette.draw(draft, self.tools.brush, layout, panels);
        if self.panel.is_open {
            self.panel.draw(layout, panels);
        }
        self.draw_bars(camera, layout, cx, panels);
    }

    /// Frames the cell under the pointer, with a preview of the brush in it.
    fn draw_cursor(&self, camera: Camera, layout: Layout, canvas: &mut Canvas) {
        let Some(cell) = self.hovered_cell(camera, layout) else {
            return;
        };
        if self.tools.gesture.is_some() {
            return;
        }
        let draft = self.history.draft();
        if self.tools.uses_brush()
            && let Some((_, prefab)) = draft.prefab_for(self.tools.brush)
            && let Some(world) = &mut camera.world_canvas(layout, canvas)
        {
            let art = TileArt::new(draft.theme, world);
            draw_prefab(draft, prefab, cell, art, BRUSH_PREVIEW_TINT, world);
        }
        let color = match self.tools.tool {
            Edit::Erase => Color::BAD,
            _ => Color::TEXT,
        };
        let area = camera.cells_to_window(single_cell(cell));
        draw_frame(area, color, &mut layout.screen.window_canvas(canvas));
    }

    fn draw_test_runs(&self, camera: Camera, layout: Layout, window: &mut Canvas) {
        let level = camera.cells_to_window(self.history.draft().bounds());
        let routes = [
            (&self.test_runs.solver_route, SOLVER_ROUTE_COLOR),
            (&self.test_runs.player_route, Color::HIGHLIGHT),
        ];
        for (route, color) in routes {
            draw_route(route, color, camera, layout, window);
            let deaths: Vec<Vec2> = route
                .deaths
                .iter()
                .map(|&death| camera.world_to_window(death))
                .collect();
            draw_deaths(&deaths, level, window);
        }
    }

    /// Draws a handle on each side of the level, in the middle of the part that is in sight.
    fn draw_resize_handles(&self, camera: Camera, layout: Layout, window: &mut Canvas) {
        let draft = self.history.draft();
        let level = camera.cells_to_window(draft.bounds());
        let scale = layout.screen.panel_scale();
        let map = layout.map;
        let middle_x = (level.min.x.max(map.min.x) + level.max.x.min(map.max.x)) / 2;
        let middle_y = (level.min.y.max(map.min.y) + level.max.y.min(map.max.y)) / 2;
        let outer = level.grown(EDGE_GRAB_DISTANCE * scale / 2);
        let hovered = hovered_edges(draft, camera, layout).unwrap_or_default();

        let tall = Vec2::new(1, 10) * scale;
        let wide = Vec2::new(10, 1) * scale;
        let handles = [
            (Vec2::new(outer.min.x, middle_y), tall, hovered.x < 0),
            (Vec2::new(outer.max.x, middle_y), tall, hovered.x > 0),
            (Vec2::new(middle_x, outer.min.y), wide, hovered.y < 0),
            (Vec2::new(middle_x, outer.max.y), wide, hovered.y > 0),
        ];
        for (centre, half_size, is_hovered) in handles {
            let color = if is_hovered {
                Color::HIGHLIGHT
            } else {
                Color::BORDER
            };
            window.fill(Rect::at(centre - half_size, half_size * 2), color);
        }
        if let Some(Gesture::Resize { new_bounds, .. }) = self.tools.gesture {
            draw_frame(camera.cells_to_window(new_bounds), Color::HIGHLIGHT, window);
        }
    }

    fn draw_selection(&self, camera: Camera, layout: Layout, window: &mut Canvas) {
        let draft = self.history.draft();
        match self.tools.selection {
            Selection::Nothing => {}
            Selection::Area(cells) => {
                let area = camera.cells_to_window(cells);
                window.fill(area, Color::HIGHLIGHT.alpha(40));
                draw_frame(area, Color::HIGHLIGHT, window);
            }
            Selection::Entity(entity_ref) => {
                if let Some(area) = clickable_area(draft, entity_ref) {
                    let min = camera.world_to_window(area.min);
                    let max = camera.world_to_window(area.max);
                    draw_frame(Rect { min, max }, Color::HIGHLIGHT, window);
                }
                let radius = 2 * layout.screen.panel_scale();
                for (handle, area) in handles(draft, entity_ref, camera) {
                    if let PathHandle::Point(_) = handle {
                        draw_frame(area, PATH_END_COLOR, window);
                    }
                    draw_dot(area.centre(), radius + 1, Color::INK, window);
                    draw_dot(area.centre(), radius, PATH_END_COLOR, window);
                }
            }
        }
    }

    fn draw_bars(&self, camera: Camera, layout: Layout, cx: &Context, canvas: &mut Canvas) {
        canvas.fill(layout.top_bar, Color::PANEL);
        canvas.fill(layout.bottom_bar, Color::PANEL);
        for buttons in self.buttons(layout, cx) {
            buttons.highlight(self.tools.tool, canvas);
            buttons.draw(cx, canvas);
        }

        let right = layout.top_bar.max.x - 5;
        let right_aligned = |color| Text::new(color).anchored(Anchor::TopRight);
        let name = self.document.file_name();
        let (title, color) = if self.document.is_edited {
            (format!("● {name}"), Color::HIGHLIGHT)
        } else {
            (name, Color::DIM)
        };
        let (clear, clear_color) = self.test_runs.clear_check.label();
        let clear_width = canvas.text(&clear, (right, 5), right_aligned(clear_color)) + 8;
        let title_width = right / 3 - 4 - clear_width;
        canvas.text_within(
            &title,
            (right - clear_width, 5),
            title_width,
            right_aligned(color),
        );

        let y = layout.bottom_bar.min.y + 4;
        let readout = self.pointer_readout(camera, layout);
        let readout_width = canvas.text(&readout, (right, y), right_aligned(Color::DIM));
        let (status, color) = self.status(layout, cx);
        let status_width = right - readout_width - 12;
        canvas.text_within(&status, (4, y), status_width, Text::new(color));
    }

    /// The cell of the level that the pointer is on, if any.
    fn hovered_cell(&self, camera: Camera, layout: Layout) -> Option<Vec2> {
        let cell = camera.cell_at(layout.screen.pointer);
        let is_in_level = self.history.draft().bounds().contains(cell);
        (layout.is_pointer_on_map() && is_in_level).then_some(cell)
    }

    /// The size of what is being dragged out, or what the pointer is on, or the level's size.
    fn pointer_readout(&self, camera: Camera, layout: Layout) -> String {
        let draft = self.history.draft();
        let describe_size = |size: Vec2| format!("{} × {}", size.x, size.y);
        match self.tools.gesture {
            Some(Gesture::Resize { new_bounds, .. }) => return describe_size(new_bounds.size()),
            Some(Gesture::Rectangle(corner) | Gesture::Marquee(corner)) => {
                let cell = camera.cell_at(layout.screen.pointer);
                return describe_size(spanning(corner, cell).size());
            }
            _ => {}
        }
        let Some(cell) = self.hovered_cell(camera, layout) else {
            return describe_size(draft.size());
        };
        let hovered = hovered_entity(&self.history, camera, layout);
        let name = match hovered.and_then(|entity_ref| draft.entity(entity_ref)) {
            Some((name, ..)) => name,
            None => prefab_name(draft, Brush::Symbol(draft.symbol(cell))),
        };
        format!("{name}  {}, {}", cell.x, cell.y)
    }

    /// The most pressing thing to say in the bottom bar.
    fn status(&self, layout: Layout, cx: &Context) -> (String, Color) {
        let draft = self.history.draft();
        if self.tools.is_pasting() {
            let cancel = cx.input.prompt(Edit::Leave);
            let text = format!("Click to put it down, or {cancel} to cancel");
            (text, Color::TEXT)
        } else if let Some(help) = self.panel.help(layout) {
            (help, Color::TEXT)
        } else if let Some(brush) = self.palette.hovered_brush(draft, layout) {
            (describe_brush(draft, brush), Color::TEXT)
        } else if let Some(report) = self.test_runs.report(self.history.version) {
            (report.text.clone(), report.color)
        } else if let Some(warning) = self.document.warnings.first() {
            (warning.message().to_owned(), Color::HIGHLIGHT)
        } else if self.tools.selected_entity().is_some() && !self.panel.is_open {
            (
                format!("{} shows its properties", cx.input.prompt(Edit::Panel)),
                Color::TEXT,
            )
        } else {
            (describe_brush(draft, self.tools.brush), Color::TEXT)
        }
    }
}

/// The name of the prefab that a brush paints, or an empty name if it paints none.
fn prefab_name(draft: &Draft, brush: Brush) -> Name {
    let meaning = draft.prefab_for(brush);
    meaning.map(|(name, _)| name).unwrap_or_default()
}

fn describe_brush(draft: &Draft, brush: Brush) -> String {
    let name = sentence_case(prefab_name(draft, brush).as_str());
    match brush {
        Brush::Symbol(symbol) => format!("{name}  ({symbol} on the map)"),
        Brush::Prefab(_) => name,
    }
}

/// Draws a thick outline with a dark rim, which shows against any background.
fn draw_frame(area: Rect, color: Color, window: &mut Canvas) {
    window.outline(area.grown(2), Color::INK);
    window.outline(area.grown(1), color);
    window.outline(area, color);
}

fn draw_dot(centre: Vec2, radius: i32, color: Color, window: &mut Canvas) {
    window.rounded(Rect::at(centre, Vec2::ZERO).grown(radius), color);
}

/// Draws a route as a line with a dark rim, with a dot at its end if that is short of the goal.
fn draw_route(route: &Route, color: Color, camera: Camera, layout: Layout, window: &mut Canvas) {
    for (width, color) in [(ROUTE_WIDTH + 2, Color::INK), (ROUTE_WIDTH, color)] {
        for [from, to] in route_segments(route) {
            let from = camera.world_to_window(from);
            if layout.map.contains(from) {
                window.stepped_line(from, camera.world_to_window(to), width, color);
            }
        }
    }
    if !route.is_finished
        && let Some(&end) = route.points.last()
    {
        draw_dot(camera.world_to_window(end), 3 * ROUTE_WIDTH, color, window);
    }
}
