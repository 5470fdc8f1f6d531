//! Drawing the theatre: the game's picture, and the panels over it.

use super::{Theatre, Watch};
use crate::app::Context;
use crate::draw::{Canvas, Color, Text};
use crate::files::file_name;
use crate::sim::Simulation;
use crate::stock::{View, draw_deaths, draw_path, time_gap};
use crate::ui::draw_action_hints;
use crate::value::{Fixed, Rect, Vec2};
use crate::wording::printable;

impl<V: View> Watch<V> {
    pub(super) fn draw_all(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let layout = self.layout(cx);
        let blend = if self.bar.is_dragged {
            1.0
        } else {
            self.transport.blend(blend)
        };
        let picture = &mut canvas.inset(layout.picture, layout.picture_scale);
        self.draw_picture(cx, picture, blend);
        let window = &mut cx.screen.window_canvas(canvas);
        window.fill_around(layout.picture, Color::VOID);

        let panels = &mut canvas.with_finer_pixels();
        let playback = &self.viewer.playback;
        if let Some(inspector) = &self.inspector {
            let moment = self.viewer.presenter.moment(playback.run(), cx, 1.0);
            inspector.draw::<V>(&moment, layout, panels);
        }
        if self.roll.is_open {
            let grid = self.grid(layout);
            let markers = self.notes.markers();
            self.roll
                .draw(playback, markers, self.is_edited, grid, cx, panels);
            self.draw_readout(grid.panel, panels);
        }
        self.draw_bar(layout, cx, panels);
        if self.bar.is_shown() {
            self.buttons(layout, cx).draw(cx, panels);
        }
        if self.is_race_offered() && playback.is_at_end() {
            let hints = [
                (Theatre::TakeOver, "race this run"),
                (Theatre::Pause, "watch again"),
            ];
            draw_action_hints(canvas, 40, &hints, cx);
        }
    }

    /// Draws the player's position and speed in the roll's own header, where they cover nothing.
    fn draw_readout(&self, panel: Rect, canvas: &mut Canvas) {
        let state = self.viewer.run().state();
        let Some(Vec2 { x, y }) = V::Game::player(state) else {
            return;
        };
        let mut text = format!("At {x}, {y}");
        if let Some(velocity) = V::player_velocity(state) {
            let [x, y] = [velocity.x, velocity.y]
                .map(|speed| f64::from(speed.0) / f64::from(Fixed::PIXEL.0));
            text += &format!("   Speed {x:.2}, {y:.2}");
        }
        let at = panel.min + Vec2::new(5, 13);
        canvas.text_within(&text, at, panel.size().x - 7, Text::new(Color::DIM));
    }

    /// The file's name, or what the edits have done to the finish.
    pub(super) fn title(&self) -> String {
        if !self.is_edited {
            let name = file_name(&self.loaded.path);
            return match self.loaded.header.runner_name() {
                Some(runner) => printable(&format!("By {runner}: {name}")),
                None => name,
            };
        }
        let old_finish = self.loaded.playback.finish_tick();
        let new_finish = self.viewer.playback.finish_tick();
        match (old_finish, new_finish) {
            (Some(old), Some(new)) => {
                let (difference, _color) = time_gap(new, old);
                format!("Finishes {difference}")
            }
            (Some(_), None) if self.viewer.playback.is_indexed() => "Edited: no finish".to_owned(),
            _ => "Edited".to_owned(),
        }
    }

    /// Draws the game, with the coming path and the outline of what is being inspected.
    fn draw_picture(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.viewer.draw(cx, canvas, blend);
        let presenter = &self.viewer.presenter;
        let moment = presenter.moment(self.viewer.run(), cx, blend);
        let world = &mut canvas.seen_from(presenter.view.camera(blend));
        if let Some(path) = &self.path {
            draw_path(&path.route, 3, Color::INK.alpha(110), world);
            draw_path(&path.route, 1, Color::HIGHLIGHT, world);
            draw_deaths(&path.route.deaths, V::extent(moment.rules), world);
        }
        if let Some(inspector) = &self.inspector
            && let Some(area) = inspector.subject_area::<V>(&moment)
        {
            world.outline(area.grown(1), Color::INK);
            world.outline(area, Color::HIGHLIGHT);
        }
    }
}
