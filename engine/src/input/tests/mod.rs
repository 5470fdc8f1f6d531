//! The actions, default bindings and helpers that the input tests share.

mod file;
mod mapper;
mod save;
mod sticks;

use super::*;
use crate::text::Source;
use crate::{Error, Result};

crate::actions! {
    enum Move in "play" { Left, Right, Jump, Shoot, Save, Grab }
    opposites: [(Left, Right)];
    pointer: Grab;
    optional: [Save];
}

const DEFAULTS: &str = r#"(
    play: {
        Left: ["A", "Left", "Pad:LeftX-"],
        Right: ["D", "Right", "Pad:LeftX+"],
        Jump: ["Space", "W", "Pad:South"],
        Shoot: ["S", "Pad:RightTrigger"],
        Save: "Ctrl+S",
        Grab: "Mouse:Left",
    },
    menu: {
        Down: "Down",
        Confirm: ["Enter", "Space", "Pad:South"],
        Back: "Escape",
        Reset: "Backspace",
    },
)"#;

fn defaults() -> Bindings {
    let unbound = Bindings::new(Controls::default().with::<Move>());
    let file = Source::new("default.ron", DEFAULTS);
    unbound.changed_by(&file).unwrap().0
}

/// Applies a user's file to the defaults.
fn read(text: &str) -> Result<(Bindings, Vec<Error>)> {
    defaults().changed_by(&Source::new("mine.ron", text))
}

fn bindings_from(text: &str) -> Bindings {
    read(text).unwrap().0
}

fn down(key: Key) -> RawInput {
    RawInput::KeyDown { key, printed: None }
}
