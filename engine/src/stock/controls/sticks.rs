//! The rows of a stick or an axis: what steers it as a whole, and how its tilt is shaped.

use super::layout::{Cell, Item, Row};
use crate::app::Context;
use crate::input::{ActionId, Curve, STICK_SOURCES, StickOptions};
use crate::wording::sentence_case;

const DEAD_ZONE_PERCENTS: &[u8] = &[0, 5, 10, 15, 20, 25, 30, 40, 50];
const SENSITIVITY_PERCENTS: &[u8] = &[50, 75, 100, 125, 150, 200];

/// One of a stick's options. To choose it is to step to its next value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    DeadZone,
    Curve,
    Sensitivity,
    InvertX,
    InvertY,
}

impl Setting {
    pub fn step(self, options: &mut StickOptions) {
        let next = |usual: &[u8], now| {
            *usual
                .iter()
                .find(|&&value| value > now)
                .unwrap_or(&usual[0])
        };
        match self {
            Self::DeadZone => options.dead_zone = next(DEAD_ZONE_PERCENTS, options.dead_zone),
            Self::Curve => {
                options.curve = match options.curve {
                    Curve::Linear => Curve::Quadratic,
                    Curve::Quadratic => Curve::Cubic,
                    Curve::Cubic => Curve::Linear,
                }
            }
            Self::Sensitivity => {
                options.sensitivity = next(SENSITIVITY_PERCENTS, options.sensitivity)
            }
            Self::InvertX => options.invert_x = !options.invert_x,
            Self::InvertY => options.invert_y = !options.invert_y,
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::DeadZone => "How far a pad's stick or trigger moves before it counts",
            Self::Curve => "A steeper curve is finer near the centre",
            Self::Sensitivity => "Higher reaches full tilt with less movement",
            Self::InvertX => "Swap left and right on a pad's stick",
            Self::InvertY => "Swap up and down on a pad's stick",
        }
    }

    fn label(self, options: StickOptions) -> String {
        match self {
            Self::DeadZone => format!("Dead zone {}%", options.dead_zone),
            Self::Curve => format!("{:?}", options.curve),
            Self::Sensitivity => format!("Sensitivity {}%", options.sensitivity),
            Self::InvertX => "Invert X".to_owned(),
            Self::InvertY => "Invert Y".to_owned(),
        }
    }
}

/// A switch for each source.
pub(super) fn source_row(stick: ActionId, cx: &Context) -> Row {
    let bindings = cx.input.bindings();
    let mut cells = Vec::new();
    for (index, source) in STICK_SOURCES.iter().enumerate() {
        let is_on = bindings.has_source(stick, source);
        cells.push(Cell::new(Item::Source(stick, index), source.label, is_on));
    }
    let is_changed = !bindings.is_default(stick, &cx.bindings_file.defaults);
    cells.push(Cell::new(Item::Reset(stick), "Reset", is_changed));
    Row::new(&sentence_case(&bindings.controls.info(stick).name), cells)
}

pub(super) fn settings_row(stick: ActionId, cx: &Context) -> Row {
    let bindings = cx.input.bindings();
    let options = bindings.options.sticks[&stick];
    let cell = |setting: Setting, is_lit| {
        Cell::new(Item::Tune(stick, setting), setting.label(options), is_lit)
    };
    let mut cells = vec![
        cell(Setting::DeadZone, false),
        cell(Setting::Curve, false),
        cell(Setting::Sensitivity, false),
    ];
    let inversions = [
        cell(Setting::InvertX, options.invert_x),
        cell(Setting::InvertY, options.invert_y),
    ];
    let dimensions = bindings.controls.info(stick).directions().len() / 2;
    cells.extend(inversions.into_iter().take(dimensions));
    Row::new("   Feel", cells)
}
