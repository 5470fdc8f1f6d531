use super::roll::Grid;
use super::{GameAction, Watch};
use crate::app::Context;
use crate::draw::{Canvas, Color};
use crate::replay::{LandmarkKind, Playback};
use crate::stock::{View, Viewer, draw_deaths, draw_path, gap};

impl<V: View> Watch<V> {
    pub(super) fn draw_all(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let (layout, playback) = (self.layout(cx), &self.viewer.playback);
        let blend = if self.bar.is_dragged {
            1.0
        } else {
            self.transport.blend(blend)
        };
        self.draw_picture(
            cx,
            &mut canvas.inset(layout.picture, layout.picture_scale),
            blend,
        );
        cx.screen
            .window(canvas)
            .fill_around(layout.picture, Color::VOID);

        let canvas = &mut canvas.finer();
        if let Some(inspector) = &self.inspector {
            inspector.draw::<V>(
                &self.viewer.presenter.moment(playback.run(), cx, 1.0),
                layout,
                canvas,
            );
        }
        if self.roll.is_open {
            self.roll.draw(
                playback,
                self.is_edited,
                Grid::new::<GameAction<V>>(layout),
                cx,
                canvas,
            );
        }
        let title = self.title();
        self.bar
            .draw(playback, &self.transport, &title, layout, cx, canvas);
    }

    /// The file's name, or what the edits have done to the finish.
    fn title(&self) -> String {
        let finish = |it: &Playback<V::Game>| {
            it.landmarks(|all| {
                all.last()
                    .filter(|it| it.kind == LandmarkKind::Finish)
                    .map(|it| it.tick)
            })
        };
        match [&self.loaded.playback, &self.viewer.playback].map(finish) {
            _ if !self.is_edited => self
                .loaded
                .path
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string(),
            [Some(before), Some(now)] => format!("Edited: finishes {}", gap(now, before).0),
            [Some(_), None] if self.viewer.playback.is_indexed() => "Edited: no finish".to_owned(),
            _ => "Edited".to_owned(),
        }
    }

    fn draw_picture(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let Viewer {
            presenter,
            playback,
            ..
        } = &self.viewer;
        self.viewer.draw(cx, canvas, blend);
        let (world, moment) = (
            &mut canvas.seen_from(presenter.view.camera(blend)),
            presenter.moment(playback.run(), cx, blend),
        );
        if let Some((_, route)) = &self.path {
            draw_path(route, 3, Color::INK.alpha(110), world);
            draw_path(route, 1, Color::HIGHLIGHT, world);
            draw_deaths(&route.deaths, V::extent(moment.rules), world);
        }
        if let Some(area) = self
            .inspector
            .as_ref()
            .and_then(|inspector| inspector.area::<V>(&moment))
        {
            world.outline(area.grown(1), Color::INK);
            world.outline(area, Color::HIGHLIGHT);
        }
    }
}
