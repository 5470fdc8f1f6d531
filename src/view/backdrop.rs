use crate::engine::draw::{Canvas, Point, SCREEN, Sprite};
use crate::engine::value::Name;
use crate::game::{Level, TILE};

/// Each layer's name, how much it follows the camera, and how far it drifts a tick.
const LAYERS: [(&str, f64, f64); 4] =
    [("sky", 0.0, 0.0), ("clouds", 0.06, 0.03), ("far", 0.15, 0.0), ("near", 0.35, 0.0)];

/// A picture of the level's theme, such as `meadow_sky`. What a theme lacks, the meadow supplies.
pub(super) fn themed(level: &Level, part: &str, canvas: &Canvas) -> Sprite {
    let sprite = |theme: &str| format!("{theme}_{part}").parse::<Name>().ok().map(Sprite::new);
    let own = sprite(level.theme.as_str()).filter(|&own| canvas.sprite_size(own).is_some());
    own.or_else(|| sprite("meadow")).expect("the meadow's parts have valid names")
}

pub(super) fn draw(level: &Level, camera: Point, time_ticks: f64, canvas: &mut Canvas) {
    let climbed = f64::from(level.size.y * TILE - SCREEN.y) - camera.y;
    for (part, parallax, drift) in LAYERS {
        let sprite = themed(level, part, canvas);
        let Some(size) = canvas.sprite_size(sprite) else { continue };
        let left = -(camera.x * parallax + time_ticks * drift).rem_euclid(size.x.into());
        for copy in 0..=SCREEN.x / size.x + 1 {
            canvas.sprite(sprite, Point::new(left + f64::from(copy * size.x), climbed * parallax / 2.0));
        }
    }
}
