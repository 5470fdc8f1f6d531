mod file;
mod mapper;
mod save;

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
        Left: ["A", "Left", "Pad:LeftX-"], Right: ["D", "Right", "Pad:LeftX+"], Jump: ["Space", "W", "Pad:South"],
        Shoot: ["S", "Pad:RightTrigger"], Save: "Ctrl+S", Grab: "Mouse:Left",
    },
    menu: { Down: "Down", Confirm: ["Enter", "Space", "Pad:South"], Back: "Escape", Reset: "Backspace" },
)"#;

fn defaults() -> Bindings {
    Bindings::new(Controls::default().with::<Move>())
        .changed_by(&Source::new("default.ron", DEFAULTS))
        .unwrap()
        .0
}

fn read(text: &str) -> Result<(Bindings, Vec<Error>)> {
    defaults().changed_by(&Source::new("mine.ron", text))
}

fn inputs<A: crate::sim::Action>(bindings: &Bindings, action: A) -> String {
    bindings
        .of(bindings.controls.id(action))
        .iter()
        .map(Binding::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}
