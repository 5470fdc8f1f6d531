//! Gives the page each frame's picture and sound.

use std::sync::{Arc, Weak};

use super::bridge;
use super::messages::{Batch, Options, Request};
use crate::app::App;
use crate::assets::Image;
use crate::draw::{Color, Point, Quad};
use crate::value::{Name, Vec2};

/// What the page has been given so far.
#[derive(Default)]
pub(super) struct Output {
    /// The images that the graphics card has, in the order of the draw list's textures.
    pub uploaded: Vec<Weak<Image>>,
    options: Option<Options>,
    tune: Option<Name>,
    /// Kept between frames, to reuse its allocation.
    vertices: Vec<u8>,
}

impl Output {
    pub fn draw_pixels(app: &mut App) {
        bridge::send_bytes(&Request::Pixels, app.pixels().bytes());
    }

    /// Each vertex is its position and its texel as four floats, and then its tint as four bytes.
    pub fn draw_triangles(&mut self, app: &mut App) {
        let list = app.draw();
        for (texture, image) in list.textures.iter().enumerate() {
            self.upload_if_changed(texture, image);
        }
        self.vertices.clear();
        for (position, texel, tint) in list.quads().iter().flat_map(vertices) {
            let numbers = [position.x, position.y, texel.x.into(), texel.y.into()];
            let floats = numbers.map(|number| (number as f32).to_le_bytes());
            self.vertices.extend_from_slice(floats.as_flattened());
            self.vertices.extend_from_slice(&tint.0);
        }
        let batches = list.batches().map(|(texture, quads)| Batch {
            texture,
            quads: quads.len(),
        });
        let batches = batches.collect();
        bridge::send_bytes(&Request::Triangles { batches }, &self.vertices);
    }

    fn upload_if_changed(&mut self, texture: usize, image: &Arc<Image>) {
        if texture == self.uploaded.len() {
            self.uploaded.push(Weak::new());
        }
        if self.uploaded[texture].ptr_eq(&Arc::downgrade(image)) {
            return;
        }
        self.uploaded[texture] = Arc::downgrade(image);
        let request = Request::Texture {
            texture,
            width: image.size().x,
            height: image.size().y,
        };
        bridge::send_bytes(&request, image.bytes());
    }

    pub fn update_options(&mut self, app: &App) {
        let settings = app.settings();
        let options = Options {
            music_volume: settings.music_volume,
            effects_volume: settings.effects_volume,
            max_scale: settings.scale,
            fullscreen: settings.fullscreen,
        };
        if self.options != Some(options) {
            self.options = Some(options);
            bridge::send(&Request::Options(&options));
        }
    }

    pub fn play_sounds(&mut self, app: &mut App) {
        let assets = app.assets();
        if self.tune != app.music() {
            self.tune = app.music();
            let file = self.tune.and_then(|name| assets.music(name));
            bridge::send_bytes(&Request::Tune, file.unwrap_or_default());
        }
        for cue in app.take_cues() {
            let Some((_, sound)) = assets.sounds().find(|&(known, _)| known == cue.name) else {
                continue;
            };
            let request = Request::Sound {
                name: cue.name.as_str(),
                channels: sound.channels,
                rate: f64::from(sound.rate) * cue.pitch,
                volume: cue.volume,
                pan: if sound.channels == 1 { cue.pan } else { 0.0 },
            };
            let samples = sound.samples.iter().map(|sample| sample.to_le_bytes());
            bridge::send_bytes(&request, Vec::from_iter(samples).as_flattened());
        }
    }
}

fn vertices(quad: &Quad) -> [(Point, Vec2, Color); 6] {
    quad.triangles()
        .map(|(position, texel)| (position, texel, quad.tint))
}
