//! The root of the crate: the platformer itself.

use std::hash::Hash;
use std::path::Path;
use std::process::ExitCode;

use reprise::engine::Result;
use reprise::engine::app::{Folders, Scene};
use reprise::engine::sim::{self, Setup, Simulation, State};
use reprise::engine::stock::View;
use reprise::{Action, Picture, Reprise};

use crate::Auto;

pub fn functions<P: AsRef<Path>>() {
    let _: fn() -> ExitCode = reprise::main;
    let _: fn(&Folders) -> Result<Box<dyn Scene>> = reprise::title;
    let _: fn(P, &Folders) -> Result<Box<dyn Scene>> = reprise::editor;
}

pub fn types() {
    implements!(Reprise: Simulation<Action = Action> + Auto);
    implements!(Setup<Reprise>: Auto);
    implements!(State<Reprise>: Auto);
    implements!(Picture: View<Game = Reprise> + Send + Unpin);
    implements!(Action: sim::Action + Ord + Hash + Auto);
}

#[test]
fn the_actions_keep_their_order() {
    use Action::{Dash, Down, Grab, Jump, Left, Right, Shoot, Up};

    let first = [Left, Right, Up, Down, Jump, Shoot, Dash, Grab];
    assert!(<Action as sim::Action>::ALL.starts_with(&first));
}
