//! The numbers of the hero's movement. `assets/tuning.ron` gives and explains them.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::engine::value::Fixed;

/// A tile a tick. Nothing moves faster.
pub(super) const FASTEST: Fixed = Fixed(16 * Fixed::PIXEL.0);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Tuning {
    #[serde(deserialize_with = "speed")]
    pub run_speed: Fixed,
    #[serde(deserialize_with = "speed")]
    pub acceleration: Fixed,
    pub air_control_percent: u8,
    #[serde(deserialize_with = "speed")]
    pub jump_speed: Fixed,
    #[serde(deserialize_with = "speed")]
    pub gravity_held: Fixed,
    #[serde(deserialize_with = "speed")]
    pub gravity_released: Fixed,
    #[serde(deserialize_with = "speed")]
    pub gravity_falling: Fixed,
    #[serde(deserialize_with = "speed")]
    pub float_below_speed: Fixed,
    #[serde(deserialize_with = "speed")]
    pub fall_speed: Fixed,
    #[serde(deserialize_with = "speed")]
    pub bounce_speed: Fixed,
    pub coyote_ticks: u8,
    pub jump_buffer_ticks: u8,
    pub corner_nudge_pixels: u8,
    pub respawn_ticks: u8,
    pub safe_ticks: u8,
}

/// Reads a speed or an acceleration, and refuses one that is out of range.
pub(super) fn speed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Fixed, D::Error> {
    let speed = Fixed::deserialize(deserializer)?;
    if !(Fixed::ZERO..=FASTEST).contains(&speed) {
        return Err(de::Error::custom(format_args!("{speed:?} is out of range: expected 0 to {FASTEST:?}")));
    }
    Ok(speed)
}
