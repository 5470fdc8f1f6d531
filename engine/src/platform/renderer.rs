//! Draws a draw list as one vertex array.

use std::sync::{Arc, Weak};

use sfml::cpp::FBox;
use sfml::graphics::{
    Color, FloatRect, PrimitiveType, RenderStates, RenderTarget, RenderWindow, Texture, Vertex,
    View,
};
use sfml::system::Vector2f;

use crate::app::App;
use crate::assets::Assets;
use crate::draw::Quad;
use crate::{Error, Result, profile};

pub(super) struct Renderer {
    atlas: FBox<Texture>,
    /// Whose atlas that is.
    uploaded: Weak<Assets>,
    vertices: Vec<Vertex>,
}

fn failed(_: sfml::SfError) -> Error {
    Error::new("the graphics card cannot hold the game's art").unusable()
}

impl Renderer {
    pub fn new() -> Result<Self> {
        Ok(Self {
            atlas: Texture::new().map_err(failed)?,
            uploaded: Weak::new(),
            vertices: Vec::new(),
        })
    }

    pub fn draw(&mut self, window: &mut RenderWindow, app: &mut App) -> Result<()> {
        let assets = app.assets();
        if !self.uploaded.ptr_eq(&Arc::downgrade(&assets)) {
            let (width, height) = (
                assets.atlas().size().x as u32,
                assets.atlas().size().y as u32,
            );
            self.atlas.create(width, height).map_err(failed)?;
            self.atlas
                .update_from_pixels(assets.atlas().bytes(), width, height, 0, 0);
            self.uploaded = Arc::downgrade(&assets);
        }
        self.vertices.clear();
        self.vertices
            .extend(app.draw().quads().iter().flat_map(triangles));

        let (viewport, whole) = (app.viewport(), window.size());
        let [left, top, width, height] = [
            viewport.min.x,
            viewport.min.y,
            viewport.size().x,
            viewport.size().y,
        ]
        .map(|it| it as f32);
        let (across, down) = (whole.x.max(1) as f32, whole.y.max(1) as f32);
        let mut view = View::from_rect(FloatRect::new(0.0, 0.0, width, height)).map_err(failed)?;
        // SFML rounds a viewport by adding a half and cutting, which is one off below zero.
        let exact = |edge: f32| if edge < 0.0 { edge - 1.0 } else { edge };
        view.set_viewport(FloatRect::new(
            exact(left) / across,
            exact(top) / down,
            width / across,
            height / down,
        ));
        profile::scoped("present", || {
            window.clear(Color::BLACK);
            window.set_view(&view);
            let states = RenderStates {
                texture: Some(&self.atlas),
                ..RenderStates::DEFAULT
            };
            window.draw_primitives(&self.vertices, PrimitiveType::TRIANGLES, &states);
            window.display();
        });
        Ok(())
    }
}

fn triangles(
    &Quad {
        target,
        source,
        flipped,
        tint,
    }: &Quad,
) -> [Vertex; 6] {
    let [red, green, blue, alpha] = tint.0;
    [
        (false, false),
        (true, false),
        (false, true),
        (false, true),
        (true, false),
        (true, true),
    ]
    .map(|(right, bottom)| {
        let pick = |far: bool, min: i32, max: i32| if far { max as f32 } else { min as f32 };
        Vertex::new(
            Vector2f::new(
                pick(right, target.min.x, target.max.x),
                pick(bottom, target.min.y, target.max.y),
            ),
            Color::rgba(red, green, blue, alpha),
            Vector2f::new(
                pick(right != flipped, source.min.x, source.max.x),
                pick(bottom, source.min.y, source.max.y),
            ),
        )
    })
}
