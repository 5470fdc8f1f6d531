//! The piano roll's markers, branches, and solver.

use reprise::engine::input::Key::{self, Down, End, Enter, Home, PageDown, Tab};

use super::{states_of, ticks_of, track_sandbox};
use crate::player::Player;
use crate::sandbox::Sandbox;
use crate::spy::Spy;
use crate::theatre::{cell, open_paused, save_as};

/// Opens the roll on a run of the track that stands still from tick 100 to tick 160.
fn open_idle_run(sandbox: &Sandbox, name: &str) -> Player {
    let inputs = "[(100, [Right]), (60, []), (900, [Right])]";
    sandbox.write(name, format!("(level: \"track.ron\", inputs: {inputs})"));
    let mut player = open_paused::<Spy>(sandbox, sandbox.path(name));
    player.tap(&[Tab]);
    player
}

fn go_to<'a>(player: &'a mut Player, moment: &str) -> &'a mut Player {
    player.ctrl(Key::G).type_text(moment).tap(&[Enter])
}

#[test]
fn a_marker_is_a_place_to_go_and_follows_its_run_to_another_name() {
    let sandbox = track_sandbox();
    let mut player = open_idle_run(&sandbox, "a.replay.ron");
    let states = states_of(sandbox.path("a.replay.ron"));
    assert_eq!(go_to(&mut player, "0:01.5").drawn(), states[90]);
    player.tap(&[Key::M]).type_text("Big hop").tap(&[Enter]);
    assert_eq!(player.tap(&[Home, PageDown]).drawn(), states[90]);
    drop(player);

    let mut player = open_idle_run(&sandbox, "b.replay.ron");
    assert_eq!(go_to(&mut player, "big hop").drawn(), states[90]);
}

#[test]
fn a_branch_can_be_compared_with_and_switched_to_on_another_day() {
    let sandbox = track_sandbox();
    let mut player = open_idle_run(&sandbox, "a.replay.ron");
    player.drag(cell(4, 1), cell(4, 5));
    player.ctrl(Key::B).tap(&[Enter, Enter]).ctrl(Key::Z);
    drop(player);

    let mut player = open_idle_run(&sandbox, "a.replay.ron");
    player.ctrl(Key::B).tap(&[Down, Enter, Down, Enter]);
    // In so small a window, the graph shows only with the roll closed.
    player
        .tap(&[Tab])
        .until("the two are compared", Player::shows_comparison);
    let branch = go_to(&mut player, "20").ghosts();
    assert_ne!(branch, [player.drawn()]);
    player.ctrl(Key::B).tap(&[Down, Enter, Enter]);
    assert_eq!(branch, [player.drawn()]);
    save_as(&mut player, "b.replay.ron");
    assert_eq!(sandbox.holds("b.replay.ron")[1], "5 [Right, Jump]");
}

#[test]
fn improving_a_stretch_changes_only_its_rows_and_finishes_sooner() {
    let sandbox = track_sandbox();
    let mut player = open_idle_run(&sandbox, "a.replay.ron");
    go_to(&mut player, "90")
        .down(Key::LShift)
        .tap(&[Down; 89])
        .up(Key::LShift);
    player.ctrl(Key::I).until_it_shows("ticks");
    player.tap(&[End]);
    save_as(&mut player, "b.replay.ron");

    let [old, new] = ["a", "b"].map(|name| sandbox.verdict(&format!("{name}.replay.ron")));
    assert_eq!(new["outcome"], "finished");
    assert!(
        ticks_of(&new["ticks"]) + 55 <= ticks_of(&old["ticks"]),
        "{new}"
    );
    let [old, new] = ["a", "b"].map(|name| states_of(sandbox.path(&format!("{name}.replay.ron"))));
    assert_eq!(old[90], new[90]);
    let last_hold = sandbox.holds("b.replay.ron").pop().unwrap();
    assert!(
        last_hold
            .strip_suffix(" [Right]")
            .unwrap()
            .parse::<u32>()
            .unwrap()
            >= 880
    );
}
