//! Draws a draw list with SFML.

use std::sync::{Arc, Weak};

use sfml::cpp::FBox;
use sfml::graphics::{
    Color, FloatRect, PrimitiveType, RenderStates, RenderTarget, RenderWindow, Texture, Vertex,
    View,
};
use sfml::system::{Vector2f, Vector2u};

use crate::app::App;
use crate::assets::Image;
use crate::draw::{Point, Quad};
use crate::value::Rect;
use crate::{Error, Result, profile};

#[derive(Default)]
pub(super) struct Renderer {
    /// In the order of the draw list's textures.
    textures: Vec<Uploaded>,
    /// Kept between frames, to reuse its allocation.
    vertices: Vec<Vertex>,
}

/// An image, and the graphics card's copy of it.
struct Uploaded {
    image: Weak<Image>,
    texture: FBox<Texture>,
}

impl Renderer {
    /// Draws the application's present moment, and shows it in the window.
    pub fn draw(&mut self, window: &mut RenderWindow, app: &mut App) -> Result<()> {
        let view = view_of(app.viewport(), window.size())?;
        let list = app.draw();
        for (index, image) in list.textures.iter().enumerate() {
            self.upload_if_changed(index, image)?;
        }
        profile::scoped("present", || {
            window.clear(Color::BLACK);
            window.set_view(&view);
            for (texture, quads) in list.batches() {
                self.vertices.clear();
                self.vertices.extend(quads.iter().flat_map(triangles));
                let states = RenderStates {
                    texture: Some(&self.textures[texture].texture),
                    ..RenderStates::DEFAULT
                };
                window.draw_primitives(&self.vertices, PrimitiveType::TRIANGLES, &states);
            }
            window.display();
        });
        Ok(())
    }

    fn upload_if_changed(&mut self, index: usize, image: &Arc<Image>) -> Result<()> {
        if index == self.textures.len() {
            self.textures.push(Uploaded {
                image: Weak::new(),
                texture: Texture::new().map_err(graphics_error)?,
            });
        }
        let uploaded = &mut self.textures[index];
        if uploaded.image.ptr_eq(&Arc::downgrade(image)) {
            return Ok(());
        }
        let width = image.size().x as u32;
        let height = image.size().y as u32;
        let texture = &mut uploaded.texture;
        texture.create(width, height).map_err(graphics_error)?;
        texture.update_from_pixels(image.bytes(), width, height, 0, 0);
        uploaded.image = Arc::downgrade(image);
        Ok(())
    }
}

fn graphics_error(_: sfml::SfError) -> Error {
    Error::new("the graphics card cannot hold the game's art").unusable()
}

/// The view that puts a draw list's pixels, one for one, in this part of the window.
fn view_of(viewport: Rect, window_size: Vector2u) -> Result<FBox<View>> {
    // SFML rounds a viewport by adding a half and truncating, which is one off below zero.
    let corrected = |edge: f32| if edge < 0.0 { edge - 1.0 } else { edge };
    let left = corrected(viewport.min.x as f32);
    let top = corrected(viewport.min.y as f32);
    let width = viewport.size().x as f32;
    let height = viewport.size().y as f32;
    let window_width = window_size.x.max(1) as f32;
    let window_height = window_size.y.max(1) as f32;

    let picture = FloatRect::new(0.0, 0.0, width, height);
    let mut view = View::from_rect(picture).map_err(graphics_error)?;
    view.set_viewport(FloatRect::new(
        left / window_width,
        top / window_height,
        width / window_width,
        height / window_height,
    ));
    Ok(view)
}

/// A quad as two triangles.
fn triangles(quad: &Quad) -> [Vertex; 6] {
    let [red, green, blue, alpha] = quad.tint.0;
    let tint = Color::rgba(red, green, blue, alpha);
    let float = |point: Point| Vector2f::new(point.x as f32, point.y as f32);
    quad.triangles()
        .map(|(position, texel)| Vertex::new(float(position), tint, float(texel.into())))
}
