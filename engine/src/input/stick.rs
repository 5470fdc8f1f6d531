//! What steers a stick or an axis as a whole, and how its tilt is shaped.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::Binding;
use crate::sim::FULL_TILT;
use crate::value::Vec2;

/// Four inputs that go together, and that a file can name as one.
pub(crate) struct StickSource {
    pub name: &'static str,
    pub label: &'static str,
    /// Left, right, up and down. An axis takes the first two.
    inputs: [&'static str; 4],
}

const fn source(name: &'static str, label: &'static str, inputs: [&'static str; 4]) -> StickSource {
    StickSource {
        name,
        label,
        inputs,
    }
}

#[rustfmt::skip]
pub(crate) const STICK_SOURCES: [StickSource; 7] = [
    source("WASD", "WASD", ["A", "D", "W", "S"]),
    source("IJKL", "IJKL", ["J", "L", "I", "K"]),
    source("Arrows", "Arrows", ["Left", "Right", "Up", "Down"]),
    source("Mouse", "Mouse", ["Mouse:X-", "Mouse:X+", "Mouse:Y-", "Mouse:Y+"]),
    source("Pad:LeftStick", "L stick", ["Pad:LeftX-", "Pad:LeftX+", "Pad:LeftY-", "Pad:LeftY+"]),
    source("Pad:RightStick", "R stick", ["Pad:RightX-", "Pad:RightX+", "Pad:RightY-", "Pad:RightY+"]),
    source("Pad:DPad", "D-pad", ["Pad:DPadLeft", "Pad:DPadRight", "Pad:DPadUp", "Pad:DPadDown"]),
];

impl StickSource {
    /// Finds a source as a user may type it.
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        let name = name.replace([' ', '_', '-'], "");
        let mut sources = STICK_SOURCES.iter();
        sources.find(|source| source.name.eq_ignore_ascii_case(&name))
    }

    pub fn inputs(&self) -> [Binding; 4] {
        self.inputs
            .map(|name| name.parse().expect("it is an input's name"))
    }
}

/// How the tilt grows from the edge of the dead zone. The later ones give finer control there.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Curve {
    Linear = 1,
    Quadratic = 2,
    Cubic = 3,
}

/// The options of one stick or axis. They do not change what keys and buttons give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StickOptions {
    /// Percent of the travel that is ignored, in any direction alike.
    pub dead_zone: u8,
    pub curve: Curve,
    /// Percent that the tilt is multiplied by.
    pub sensitivity: u8,
    pub invert_x: bool,
    pub invert_y: bool,
}

impl Default for StickOptions {
    fn default() -> Self {
        Self {
            dead_zone: 20,
            curve: Curve::Linear,
            sensitivity: 100,
            invert_x: false,
            invert_y: false,
        }
    }
}

impl StickOptions {
    pub const DEAD_ZONES: RangeInclusive<u8> = 0..=90;
    pub const SENSITIVITIES: RangeInclusive<u8> = 25..=250;

    /// Each field's name, and its value as RON.
    pub fn fields(self) -> [(&'static str, String); 5] {
        [
            ("dead_zone", self.dead_zone.to_string()),
            ("curve", format!("{:?}", self.curve)),
            ("sensitivity", self.sensitivity.to_string()),
            ("invert_x", self.invert_x.to_string()),
            ("invert_y", self.invert_y.to_string()),
        ]
    }

    /// A mouse needs no dead zone, and points where it is.
    pub(super) fn for_mouse(self) -> Self {
        Self {
            dead_zone: 0,
            invert_x: false,
            invert_y: false,
            ..self
        }
    }

    /// Turns a device's travel, on which 1 is all the way, into the tilt that is recorded.
    pub(super) fn shape(self, [x, y]: [f64; 2]) -> Vec2 {
        let length = x.hypot(y);
        let dead_zone = f64::from(self.dead_zone) / 100.0;
        if length <= dead_zone {
            return Vec2::ZERO;
        }
        let past_dead_zone = (length - dead_zone) / (1.0 - dead_zone);
        let curved = past_dead_zone.powi(self.curve as i32);
        let tilt = (curved * f64::from(self.sensitivity) / 100.0).min(1.0);
        let part = |travel: f64, is_inverted: bool| {
            let part = (travel / length * tilt * f64::from(FULL_TILT)).round() as i32;
            if is_inverted { -part } else { part }
        };
        Vec2::new(part(x, self.invert_x), part(y, self.invert_y))
    }
}
