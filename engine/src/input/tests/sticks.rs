//! Tests of sticks and axes, and of several players.

use RawInput::*;

use super::*;
use crate::sim::Run;
use crate::sim::crew::{Work, crew_of};
use crate::value::Vec2;

const CREW_DEFAULTS: &str = r#"(
    play: {
        Aim: ["WASD", "Arrows", "Mouse", "Pad:RightStick"],
        Throttle: ["Pad:RightTrigger", "E"],
        Steer: "Pad:LeftX",
        SteerMinus: "Q",
        Quit: ["Enter", "Pad:South"],
    },
    player2: { Aim: "Arrows" },
)"#;

fn crew_defaults() -> Bindings {
    let unbound = Bindings::new(Controls::default().with_recorded::<Work>(3));
    let (mut defaults, warnings) = unbound.changed_by(&Source::new("", CREW_DEFAULTS)).unwrap();
    assert_eq!(warnings, []);
    defaults.give_later_players_pads();
    defaults
}

fn read_for_crew(text: &str) -> Result<Bindings> {
    Ok(crew_defaults().changed_by(&Source::new("", text))?.0)
}

fn crew(players: usize, file: &str) -> Mapper {
    let mut mapper = Mapper::new(read_for_crew(file).unwrap());
    mapper.enter("play");
    mapper.set_players(players);
    mapper
}

/// The frame of the tick after these events. Every player stands at the origin.
fn after(mapper: &mut Mapper, events: &[RawInput]) -> String {
    events.iter().for_each(|&event| mapper.handle(event));
    mapper.tick();
    let run = Run::new(&crew_of(1, 1));
    mapper.frame_for(run.state(), mapper.pointer()).to_string()
}

/// Wakes a pad, and puts its right stick here.
fn stick(pad: u32, x: i8, y: i8) -> [RawInput; 4] {
    [
        PadDown(PadId(pad), PadButton::Mode),
        PadUp(PadId(pad), PadButton::Mode),
        PadMoved(PadId(pad), PadAxis::RightX, x),
        PadMoved(PadId(pad), PadAxis::RightY, y),
    ]
}

#[test]
fn the_dead_zone_is_round_and_the_options_shape_what_is_past_it() {
    for (options, x, y, frame) in [
        ("", 30, 0, "[Aim(16, 0)]"),
        ("", 100, 0, "[Aim(127, 0)]"),
        ("", 14, -14, "[]"),
        ("", 18, -18, "[Aim(6, -6)]"),
        ("", 100, 10, "[Aim(126, 13)]"),
        ("", -100, 100, "[Aim(-90, 90)]"),
        ("dead_zone: 0, curve: Quadratic", 50, 0, "[Aim(32, 0)]"),
        (
            "dead_zone: 0, curve: Cubic, sensitivity: 200",
            0,
            50,
            "[Aim(0, 32)]",
        ),
        ("invert_y: true", 60, 80, "[Aim(76, -102)]"),
    ] {
        let mut mapper = crew(1, &format!("(options: (sticks: {{ Aim: ({options}) }}))"));
        assert_eq!(after(&mut mapper, &stick(0, x, y)), frame, "{options}");
    }
}

#[test]
fn keys_tilt_fully_and_no_further_on_a_diagonal_and_triggers_by_degrees() {
    let mapper = &mut crew(1, "");
    assert_eq!(
        after(mapper, &[down(Key::W), down(Key::D)]),
        "[Aim(90, -90)]"
    );
    assert_eq!(
        after(mapper, &[FocusLost, FocusGained, down(Key::Q)]),
        "[Steer(-127)]"
    );
    after(mapper, &[KeyUp { key: Key::Q }]);
    after(mapper, &stick(0, 0, 0));
    let trigger = PadMoved(PadId(0), PadAxis::RightTrigger, 70);
    assert_eq!(after(mapper, &[trigger]), "[Throttle(79)]");
    assert_eq!(after(mapper, &[down(Key::E)]), "[Throttle(127)]");
    assert_eq!(after(mapper, &[KeyUp { key: Key::E }]), "[Throttle(79)]");
    assert_eq!(after(mapper, &[FocusLost]), "[]");
}

#[test]
fn the_mouse_aims_from_the_player_for_as_long_as_it_was_the_last_to_move() {
    let mapper = &mut crew(1, "");
    assert_eq!(
        after(mapper, &[MouseMoved(Vec2::new(-300, 400))]),
        "[Aim(-76, 102)]"
    );
    assert_eq!(
        after(mapper, &[MouseMoved(Vec2::new(24, 0))]),
        "[Aim(64, 0)]"
    );
    assert_eq!(after(mapper, &[]), "[Aim(64, 0)]");
    assert_eq!(after(mapper, &stick(0, 0, -100)), "[Aim(0, -127)]");
    assert_eq!(after(mapper, &stick(0, 0, 0)), "[]");
}

#[test]
fn the_first_player_gives_up_a_key_only_while_its_other_owner_plays() {
    let keys = [down(Key::A), down(Key::Up)];
    assert_eq!(after(&mut crew(1, ""), &keys), "[Aim(-90, -90)]");
    let mapper = &mut crew(2, "");
    assert_eq!(after(mapper, &keys), "[Aim(-127, 0)] | [Aim(0, -127)]");
    assert_eq!(
        [0, 1].map(|player| mapper.prompt_for(player, Work::Aim)),
        ["Mouse", "▲ ◀ ▼ ▶"]
    );
}

#[test]
fn pads_join_after_the_keyboard_and_get_their_players_back() {
    let mapper = &mut crew(3, "");
    after(mapper, &stick(5, 100, 0));
    assert_eq!(mapper.seat_change(), Some((1, true)));
    mapper.handle(PadConnected(PadId(6), PadKind::PlayStation));
    assert_eq!(
        after(mapper, &stick(6, 0, 100)),
        "[] | [Aim(127, 0)] | [Aim(0, 127)]"
    );

    mapper.handle(down(Key::X));
    assert_eq!(
        after(
            mapper,
            &[PadDisconnected(PadId(5)), PadDisconnected(PadId(6))]
        ),
        "[]"
    );
    assert!(mapper.interrupted());
    // They come back in the other order, and under new ids.
    mapper.handle(PadConnected(PadId(8), PadKind::PlayStation));
    assert_eq!(
        after(mapper, &[PadDown(PadId(8), PadButton::South)]),
        "[] | [] | [Quit]"
    );
    assert_eq!(
        after(mapper, &stick(9, -100, 0)),
        "[] | [Aim(-127, 0)] | [Quit]"
    );

    let all = "[Aim(0, -127)] | [Aim(-127, 0)] | [Quit]";
    assert_eq!(after(mapper, &stick(10, 0, -100)), all);
    assert_eq!(after(mapper, &stick(11, 100, 100)), all);
}

#[test]
fn the_pad_that_worked_the_menus_is_the_first_players() {
    let mapper = &mut crew(1, "");
    after(mapper, &stick(4, 100, 0));
    mapper.set_players(2);
    assert_eq!(
        after(mapper, &stick(2, 0, 100)),
        "[Aim(127, 0)] | [Aim(0, 127)]"
    );
}

#[test]
fn a_mistake_in_a_sticks_bindings_is_named() {
    for (file, message) in [
        (r#"(play: { Aim: "W" })"#, "`W` cannot steer a whole stick"),
        (
            r#"(play: { Steer: ["A", "D"] })"#,
            "`A` cannot steer both ways",
        ),
        (
            r#"(play: { Quit: "Mouse:X+" })"#,
            "only a stick or an axis can follow the mouse",
        ),
        (
            "(options: (sticks: { Quit: () }))",
            "`Quit` is no stick, axis or trigger",
        ),
        (
            "(options: (sticks: { Aim: (dead_zone: 91) }))",
            "91 is out of range: expected 0 to 90 percent",
        ),
        (r#"(player4: { Quit: "K" })"#, "unknown context `player4`"),
    ] {
        assert_eq!(read_for_crew(file).unwrap_err().message(), message);
    }
}

#[test]
fn a_change_to_one_direction_or_option_is_saved_and_leaves_the_rest() {
    let text = r#"(
    play: { Aim: ["ijkl", "pad: left stick"], Steer: "Pad:RightY" }, // mine
    options: (sticks: { aim: (curve: Cubic /* fine */) }),
)"#;
    let old = read_for_crew(text).unwrap();
    let id = |context, name| old.controls.find(context, name).unwrap();
    let mut new = old.clone();
    new.unbind(id("play", "AimUp"), "I".parse().unwrap());
    for player in ["play", "player3"] {
        new.options
            .sticks
            .entry(id(player, "Aim"))
            .or_default()
            .invert_x = true;
    }
    let saved = rewrite_bindings_file(Source::new("", text), &crew_defaults(), &old, &new);
    let saved = String::from_utf8(saved.unwrap()).unwrap();
    assert_eq!(read_for_crew(&saved).unwrap(), new);
    for kept in [
        r#"Steer: "Pad:RightY""#,
        "// mine",
        "/* fine */",
        "format: 2",
    ] {
        assert!(saved.contains(kept), "{saved}");
    }
}
