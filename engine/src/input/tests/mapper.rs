//! Tests of turning raw events into actions.

use RawInput::*;
use proptest::prelude::*;

use super::*;
use crate::value::Vec2;

const PAD: PadId = PadId(0);

fn up(key: Key) -> RawInput {
    KeyUp { key }
}

fn stick(percent: i8) -> RawInput {
    PadMoved(PAD, PadAxis::LeftX, percent)
}

/// Presses a button, so that the pad is no longer ignored, and centres its stick.
const ACTIVATE_PAD: [RawInput; 3] = [
    PadDown(PAD, PadButton::Mode),
    PadUp(PAD, PadButton::Mode),
    PadMoved(PAD, PadAxis::LeftX, 0),
];

/// A mapper in the context of play, with this bindings file.
fn playing(file: &str) -> Mapper {
    let mut mapper = Mapper::new(bindings_from(file));
    mapper.enter("play");
    mapper
}

impl Mapper {
    /// The frame of the tick after these events.
    fn after(&mut self, events: &[RawInput]) -> String {
        for &event in events {
            self.handle(event);
        }
        self.tick();
        self.frame::<Move>(self.pointer()).to_string()
    }

    /// Runs some ticks, and counts those in which an action is pressed.
    fn presses_in(&mut self, ticks: usize, action: Move) -> usize {
        let mut presses = 0;
        for _ in 0..ticks {
            self.tick();
            presses += usize::from(self.pressed(action));
        }
        presses
    }
}

#[test]
fn losing_focus_releases_everything_and_a_pad_waits_for_its_return() {
    let mut mapper = playing("(options: (toggle: Shoot))");
    assert_eq!(
        mapper.after(&[down(Key::D), down(Key::S)]),
        "[Right, Shoot]"
    );
    assert_eq!(
        mapper.after(&[FocusLost, PadDown(PAD, PadButton::South)]),
        "[]"
    );
    assert!(mapper.interrupted());
    assert_eq!(
        mapper.after(&[FocusGained, PadUp(PAD, PadButton::South)]),
        "[]"
    );
    assert_eq!(mapper.after(&[PadDown(PAD, PadButton::South)]), "[Jump]");
}

#[test]
fn a_new_window_flickering_its_focus_interrupts_nothing() {
    let mut mapper = playing("");
    for tick in 0..60 {
        let events: &[RawInput] = match tick {
            0 => &[FocusLost],
            1 => &[FocusGained],
            _ => &[],
        };
        mapper.after(events);
        assert!(!mapper.interrupted());
    }
}

#[test]
fn an_action_with_two_keys_is_held_until_the_last_release() {
    let mut mapper = playing("");
    assert_eq!(mapper.after(&[down(Key::Space)]), "[Jump]");
    assert_eq!(mapper.after(&[down(Key::W)]), "[Jump]");
    assert_eq!(mapper.after(&[up(Key::Space)]), "[Jump]");
    assert_eq!(mapper.after(&[up(Key::W)]), "[]");
}

#[test]
fn thirty_downs_give_one_press_and_menus_repeat_on_their_own_timer() {
    let mut mapper = playing("");
    let mut presses = 0;
    let mut repeats = 0;
    for _ in 0..30 {
        mapper.after(&[down(Key::Space)]);
        presses += u32::from(mapper.pressed(Move::Jump));
        repeats += u32::from(mapper.repeated(Move::Jump));
    }
    assert_eq!((presses, repeats), (1, 4));
}

#[test]
fn a_tap_inside_one_frame_is_exactly_one_press() {
    for (ticks_in_its_frame, expected) in [(0, (0, 1)), (1, (1, 0)), (5, (1, 0))] {
        let mut mapper = playing("");
        mapper.handle(down(Key::Space));
        mapper.handle(up(Key::Space));
        let at_once = mapper.presses_in(ticks_in_its_frame, Move::Jump);
        let later = mapper.presses_in(9, Move::Jump);
        assert_eq!((at_once, later), expected);
    }
}

#[test]
fn up_then_down_between_two_ticks_is_a_new_press() {
    let mut mapper = playing("");
    assert_eq!(mapper.after(&[down(Key::Space)]), "[Jump]");
    assert_eq!(mapper.after(&[up(Key::Space), down(Key::Space)]), "[]");
    assert_eq!(mapper.after(&[]), "[Jump]");
    assert_eq!(mapper.after(&[]), "[Jump]");
}

#[test]
fn only_the_chord_fires_even_if_its_modifier_is_released_first() {
    let mut mapper = playing("");
    assert_eq!(mapper.after(&[down(Key::RControl), down(Key::S)]), "[Save]");
    assert_eq!(mapper.after(&[up(Key::RControl), down(Key::S)]), "[Save]");
    assert_eq!(mapper.after(&[up(Key::S)]), "[]");
}

#[test]
fn a_held_modifier_does_not_block_an_unrelated_key_and_the_longest_chord_wins() {
    let mut mapper = playing(
        "(play: { Left: \"Ctrl+Shift+S\", Right: \"Shift\" }, options: (opposite: Newest))",
    );
    assert_eq!(
        mapper.after(&[down(Key::LControl), down(Key::LShift), down(Key::Space)]),
        "[Right, Jump]"
    );
    assert_eq!(mapper.after(&[down(Key::S)]), "[Left, Jump]");
}

#[test]
fn a_chord_with_ctrl_follows_the_printed_letter() {
    let chord = |key, printed| {
        let mut mapper = playing("(play: { Save: \"Ctrl+Z\" })");
        mapper.after(&[down(Key::LControl), KeyDown { key, printed }])
    };
    assert_eq!(chord(Key::W, Some('z')), "[Save]");
    assert_eq!(chord(Key::Z, Some('w')), "[]");
    assert_eq!(chord(Key::Z, None), "[Save]");
}

#[test]
fn the_key_that_closes_a_menu_does_not_jump_but_a_held_direction_counts() {
    let mut mapper = playing("");
    mapper.enter("menu");
    mapper.after(&[down(Key::D), down(Key::Space)]);
    assert!(mapper.pressed(Menu::Confirm));
    mapper.enter("play");
    assert_eq!(mapper.after(&[down(Key::Space)]), "[Right]");
    assert_eq!(
        mapper.after(&[up(Key::Space), down(Key::Space)]),
        "[Right, Jump]"
    );
}

#[test]
fn a_release_during_the_pause_is_not_missed() {
    let mut mapper = playing("");
    mapper.after(&[down(Key::D)]);
    mapper.enter("menu");
    mapper.after(&[up(Key::D)]);
    mapper.enter("play");
    assert_eq!(mapper.after(&[]), "[]");
}

#[test]
fn new_bindings_leave_nothing_stuck_and_interrupt_nothing_else() {
    let mut mapper = playing("");
    assert_eq!(
        mapper.after(&[down(Key::D), down(Key::Space), down(Key::S)]),
        "[Right, Jump, Shoot]"
    );
    let rebound = bindings_from("(play: { Shoot: \"K\", Left: \"D\", Right: \"L\" })");
    mapper.set_bindings(rebound);
    assert_eq!(mapper.after(&[]), "[Left, Jump]");
    assert_eq!(
        mapper.after(&[up(Key::D), up(Key::Space), up(Key::S)]),
        "[]"
    );
}

#[test]
fn a_captured_input_fires_nothing() {
    let capture = |events: &[RawInput]| {
        let mut mapper = playing("");
        mapper.after(&ACTIVATE_PAD);
        mapper.set_capturing(true);
        assert_eq!(mapper.after(events), "[]");
        match mapper.captured() {
            Some(binding) => binding.to_string(),
            None => String::new(),
        }
    };
    assert_eq!(capture(&[down(Key::Space), down(Key::D)]), "Space");
    assert_eq!(capture(&[down(Key::LShift)]), "");
    assert_eq!(capture(&[down(Key::LShift), up(Key::LShift)]), "LShift");
    let french_z = KeyDown {
        key: Key::W,
        printed: Some('z'),
    };
    assert_eq!(capture(&[down(Key::LControl), french_z]), "Ctrl+Z");
    assert_eq!(capture(&[Scrolled(Wheel::WheelUp)]), "Mouse:WheelUp");
    assert_eq!(capture(&[stick(-90)]), "Pad:LeftX-");
}

#[test]
fn an_axis_counts_only_once_it_has_moved() {
    let mut mapper = playing("");
    mapper.after(&ACTIVATE_PAD);
    mapper.set_capturing(true);
    let trigger = |percent| PadMoved(PAD, PadAxis::RightTrigger, percent);
    mapper.after(&[
        trigger(100),
        trigger(98),
        PadMoved(PAD, PadAxis::RightY, -100),
    ]);
    assert_eq!(mapper.captured(), None);
    mapper.after(&[trigger(0), trigger(-100), trigger(80)]);
    assert_eq!(mapper.captured().unwrap().to_string(), "Pad:RightTrigger");
}

#[test]
fn a_device_is_ignored_until_one_of_its_buttons_is_pressed() {
    let mut mapper = playing("");
    assert_eq!(
        mapper.after(&[PadConnected(PAD, PadKind::Xbox), stick(0), stick(100)]),
        "[]"
    );
    mapper.after(&ACTIVATE_PAD);
    assert_eq!(
        mapper.after(&[stick(100), PadMoved(PAD, PadAxis::RightTrigger, 100)]),
        "[Right, Shoot]"
    );
}

#[test]
fn noise_around_the_threshold_is_one_press() {
    let mut mapper = playing("");
    mapper.after(&ACTIVATE_PAD);
    assert_eq!(mapper.after(&[stick(24)]), "[]");
    for percent in [26, 24, 27, 20, 26, 22] {
        assert_eq!(mapper.after(&[stick(percent)]), "[Right]");
    }
    assert_eq!(mapper.after(&[stick(-60)]), "[Left]");
    assert_eq!(mapper.after(&[stick(3)]), "[]");
}

#[test]
fn unplugging_a_pad_releases_it_and_it_works_again_under_a_new_id() {
    let mut mapper = playing("");
    mapper.after(&ACTIVATE_PAD);
    assert_eq!(
        mapper.after(&[stick(99), PadDown(PAD, PadButton::South)]),
        "[Right, Jump]"
    );
    assert_eq!(mapper.after(&[PadDisconnected(PAD)]), "[]");
    assert!(mapper.interrupted());
    let new_id = PadId(7);
    mapper.handle(PadConnected(new_id, PadKind::Xbox));
    assert_eq!(mapper.after(&[PadDown(new_id, PadButton::South)]), "[Jump]");
}

#[test]
fn each_rule_for_opposite_directions_does_what_it_says() {
    for (rule, expected) in [
        ("Newest", "[Right]"),
        ("Oldest", "[Left]"),
        ("Cancel", "[]"),
    ] {
        let mut mapper = playing(&format!("(options: (opposite: {rule}))"));
        assert_eq!(mapper.after(&[down(Key::A), down(Key::D)]), expected);
        assert_eq!(mapper.after(&[up(Key::D)]), "[Left]");
    }
}

#[test]
fn a_toggle_stays_on_until_its_next_press() {
    let mut mapper = playing("(options: (toggle: [Left, Right]))");
    let tap = |key| [down(key), up(key)];
    assert_eq!(mapper.after(&tap(Key::A)), "[Left]");
    assert_eq!(mapper.after(&[]), "[Left]");
    assert_eq!(mapper.after(&tap(Key::D)), "[Right]");
    assert_eq!(mapper.after(&tap(Key::D)), "[]");
}

#[test]
fn turbo_presses_so_many_times_a_second() {
    for rate in Options::TURBO_RATES {
        let mut mapper = playing(&format!("(options: (turbo: {{ Shoot: {rate} }}))"));
        mapper.handle(down(Key::S));
        assert_eq!(mapper.presses_in(120, Move::Shoot), 2 * usize::from(rate));
    }
}

#[test]
fn the_pointer_is_in_the_frame_only_while_it_drags() {
    let mut mapper = playing("");
    assert_eq!(mapper.after(&[MouseMoved(Vec2::new(3, 4))]), "[]");
    assert_eq!(
        mapper.after(&[MouseDown(MouseButton::Left)]),
        "[Grab(3, 4)]"
    );
}

#[test]
fn an_accented_letter_is_not_learned_as_its_keys_label() {
    let mut mapper = playing("");
    mapper.after(&[down(Key::A), Text('a'), up(Key::A)]);
    mapper.after(&[down(Key::Grave), up(Key::Grave), down(Key::A), Text('â')]);
    assert_eq!(mapper.typed(), "â");
    assert_eq!(mapper.prompt(Move::Left), "A");
}

#[test]
fn cmd_works_as_ctrl_only_on_an_apple_keyboard() {
    let chord = [down(Key::LSystem), down(Key::S), Text('s')];
    assert_eq!(playing("").after(&chord), "[Shoot]");

    let on_a_mac = |file| {
        let mut mapper = playing(file);
        mapper.handle(AppleKeyboard);
        mapper
    };
    let mut mapper = on_a_mac("");
    assert_eq!(mapper.after(&chord), "[Save]");
    assert_eq!(mapper.typed(), "");
    assert_eq!(mapper.prompt(Move::Save), "Cmd+S");
    assert_eq!(
        on_a_mac("").after(&[down(Key::LControl), down(Key::S)]),
        "[Save]"
    );
    assert_eq!(
        on_a_mac(r#"(play: { Jump: "Cmd+S" })"#).after(&chord),
        "[Jump]"
    );

    // On a French keyboard, the key in Q's position is labelled A.
    let french_a = KeyDown {
        key: Key::Q,
        printed: Some('a'),
    };
    let mut mapper = on_a_mac("");
    mapper.set_capturing(true);
    mapper.after(&[down(Key::RSystem), french_a]);
    assert_eq!(mapper.captured().unwrap().to_string(), "Ctrl+A");
}

#[test]
fn prompts_show_the_arrows_until_the_users_letters_are_learned() {
    for (typed, label) in [('a', "A"), ('q', "Q"), ('ф', "Ф")] {
        let mut mapper = playing("");
        assert_eq!(mapper.prompt(Move::Left), "◀");
        assert_eq!(mapper.after(&[down(Key::A), Text(typed)]), "[Left]");
        assert_eq!(mapper.prompt(Move::Left), label);
        assert_eq!(mapper.typed(), typed.to_string());
        assert_eq!(mapper.prompt_pair(Move::Left, Move::Right), "◀  ▶");

        let mut next_start = playing("");
        let saved = mapper.changed_labels().unwrap().to_text().unwrap();
        next_start.set_labels(Labels::read(&Source::new("keyboard.ron", saved)).unwrap());
        assert_eq!(next_start.prompt(Move::Left), label);
    }
}

#[test]
fn prompts_follow_the_bindings_and_the_device_last_used() {
    let mut mapper = playing("(play: { Jump: [\"Pad:South\", \"Tab\"] })");
    assert_eq!(mapper.prompt(Move::Jump), "Tab");
    for (kind, label) in [
        (PadKind::Xbox, "A"),
        (PadKind::PlayStation, "Cross"),
        (PadKind::Nintendo, "B"),
    ] {
        mapper.after(&[PadConnected(PAD, kind), ACTIVATE_PAD[0], ACTIVATE_PAD[1]]);
        assert_eq!(mapper.prompt(Move::Jump), label);
    }
    mapper.after(&[down(Key::F1)]);
    assert_eq!(mapper.prompt(Move::Jump), "Tab");
}

/// Up to three events for one tick: which of four keys, and whether it goes down or up.
fn key_events() -> impl Strategy<Value = Vec<(usize, bool)>> {
    prop::collection::vec((0..4_usize, any::<bool>()), 0..4)
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn mirrored_input_gives_mirrored_actions(
        rule in prop::sample::select(&["Newest", "Oldest", "Cancel"][..]),
        ticks in prop::collection::vec(key_events(), 0..40),
    ) {
        let keys = [Key::A, Key::Left, Key::Right, Key::D];
        let file = format!("(options: (opposite: {rule}))");
        let mut original = playing(&file);
        let mut mirror = playing(&file);
        for events in ticks {
            for (key, is_down) in events {
                let event = if is_down { down } else { up };
                original.handle(event(keys[key]));
                mirror.handle(event(keys[3 - key]));
            }
            original.tick();
            mirror.tick();
            prop_assert_eq!(original.held(Move::Left), mirror.held(Move::Right));
            prop_assert_eq!(original.held(Move::Right), mirror.held(Move::Left));
            prop_assert!(!(original.held(Move::Left) && original.held(Move::Right)));
        }
    }

    #[test]
    fn whatever_happened_releasing_every_key_releases_every_action(
        steps in prop::collection::vec((0..7_u8, 0..5_usize), 0..80),
    ) {
        let keys = [Key::A, Key::D, Key::S, Key::Space, Key::LControl];
        let files = ["", "(play: { Left: \"S\", Jump: \"D\" })"];
        let mut mapper = playing("");
        for (step, choice) in steps {
            match step {
                0 | 1 => mapper.handle(down(keys[choice])),
                2 => mapper.handle(up(keys[choice])),
                3 => mapper.enter(["play", "menu"][choice % 2]),
                4 => mapper.set_bindings(bindings_from(files[choice % 2])),
                5 => mapper.set_capturing(choice % 2 == 0),
                _ => mapper.tick(),
            }
        }
        mapper.after(&keys.map(up));
        // Queued presses take a few ticks to play out.
        for _ in 0..8 {
            mapper.tick();
        }
        prop_assert_eq!(mapper.after(&[]), "[]");
        prop_assert!(!mapper.held(Menu::Confirm));
    }
}
