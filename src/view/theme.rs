//! Finding the picture that a name stands for.

use reprise_engine::draw::{Canvas, Sprite};
use reprise_engine::value::{Name, Vec2};

use crate::rules::components::Animation;

/// A picture of the level's theme, such as `meadow_sky`. What a theme lacks, the meadow supplies.
pub(super) fn themed(theme: Name, part: &str, canvas: &Canvas) -> Sprite {
    let own = listed(&format!("{theme}_{part}"), canvas);
    own.unwrap_or_else(|| picture(&format!("meadow_{part}")))
}

/// The picture for a pose, such as `walker_walk`, or else the idle one, or else the one of the name alone.
pub(crate) fn posed(Animation { name, pose, .. }: Animation, canvas: &Canvas) -> Sprite {
    let in_pose = |pose: &str| listed(&format!("{name}_{pose}"), canvas);
    in_pose(&format!("{pose:?}").to_lowercase())
        .or_else(|| in_pose("idle"))
        .unwrap_or(Sprite::new(name))
}

/// The name may come from a data file. One that is no name shows as a missing picture.
pub(crate) fn picture(name: &str) -> Sprite {
    Sprite::new(name.parse().unwrap_or(Name::new("unnamed")))
}

/// A number that looks random and is always the same for a cell.
pub(super) fn scatter(cell: Vec2) -> u32 {
    (xxhash_rust::xxh3::xxh3_64([cell.x, cell.y].map(i32::to_le_bytes).as_flattened()) >> 32) as u32
}

fn listed(name: &str, canvas: &Canvas) -> Option<Sprite> {
    name.parse()
        .ok()
        .map(Sprite::new)
        .filter(|&sprite| canvas.sprite_size(sprite).is_some())
}
