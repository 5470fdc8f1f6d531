//! The screen that rebinds the controls, worked with raw events.

use std::collections::BTreeSet;

use reprise::engine::input::Key::{self, *};
use reprise::engine::input::{MouseButton, PadButton, PadId, RawInput};
use reprise::engine::stock::ControlsScreen;
use serde_json::{Value, json};

use crate::player::Player;
use crate::sandbox::Sandbox;

const BINDINGS_FILE: &str = "home/bindings.ron";

/// The screen starts on Left's first input, and Jump is the fifth row.
const TO_JUMP: &[Key] = &[Down; 4];

fn open_screen(sandbox: &Sandbox) -> Player {
    Player::start(sandbox, |_| Box::new(ControlsScreen::default()))
}

/// The bindings that are in the file once the screen has been used and closed.
fn bindings_after(sandbox: &Sandbox, using: impl FnOnce(&mut Player) -> &mut Player) -> Value {
    using(&mut open_screen(sandbox));
    let shown = sandbox.ok("bindings show --json");
    assert_eq!(shown.err, "", "the screen should leave nothing to warn of");
    shown.json()
}

/// The bindings of the `play` context once the screen has been used, starting from the defaults.
fn play_bindings_after(using: impl FnOnce(&mut Player) -> &mut Player) -> Value {
    bindings_after(&Sandbox::new(), using)["play"].clone()
}

#[test]
fn the_keyboard_changes_adds_removes_and_resets() {
    let on_jump_row = |keys: &[Key]| play_bindings_after(|player| player.tap(TO_JUMP).tap(keys));
    let changed = on_jump_row(&[Enter, K]);
    assert_eq!(changed["Jump"], json!(["K", "Z", "Pad:South"]));
    let added = on_jump_row(&[Right, Right, Right, Enter, Tab]);
    assert_eq!(added["Jump"], json!(["Space", "Z", "Pad:South", "Tab"]));
    let removed = on_jump_row(&[Right, Delete]);
    assert_eq!(removed["Jump"], json!(["Space", "Pad:South"]));

    let defaults = play_bindings_after(|player| player);
    let reset = on_jump_row(&[Enter, K, Backspace]);
    assert_eq!(reset, defaults);
    let timed_out =
        play_bindings_after(|player| player.tap(TO_JUMP).tap(&[Enter]).ticks(310).tap(&[K]));
    assert_eq!(timed_out, defaults);
}

#[test]
fn a_conflict_offers_swap_replace_and_cancel() {
    let jump_and_shoot_after = |answer: &[Key]| {
        let play = play_bindings_after(|player| player.tap(TO_JUMP).tap(&[Enter, J]).tap(answer));
        json!([play["Jump"][0], play["Shoot"][0]])
    };
    let swapped = jump_and_shoot_after(&[Enter]);
    assert_eq!(swapped, json!(["J", "Space"]));
    let replaced = jump_and_shoot_after(&[Down, Enter]);
    assert_eq!(replaced, json!(["J", "X"]));
    let cancelled = jump_and_shoot_after(&[Down, Down, Enter]);
    assert_eq!(cancelled, json!(["Space", "J"]));
}

#[test]
fn confirm_and_back_can_be_swapped_but_not_taken_away() {
    let to_confirm = [Tab, Tab, Down, Down, Down, Down];
    let swapped = bindings_after(&Sandbox::new(), |player| {
        player.tap(&to_confirm).tap(&[Down, Enter, Enter, Enter])
    });
    assert_eq!(swapped["menu"]["Confirm"][0], "Escape");
    assert_eq!(swapped["menu"]["Back"][0], "Enter");

    let deleted = bindings_after(&Sandbox::new(), |player| {
        player.tap(&to_confirm).tap(&[Delete, Delete]);
        player.until_it_shows("locked out")
    });
    assert_eq!(deleted["menu"]["Confirm"], json!(["Space", "Pad:South"]));
}

#[test]
fn the_mouse_alone_is_enough() {
    let first_of_jump = (85, 94);
    let first_of_shoot = (80, 106);
    let done = (130, 184);
    let clicks = [
        (MouseButton::Left, first_of_jump),
        (MouseButton::Middle, first_of_jump),
        (MouseButton::Right, first_of_shoot),
        (MouseButton::Left, done),
    ];
    let play = play_bindings_after(|player| {
        for (button, position) in clicks {
            player.point(position).mouse_down(button).ticks(1);
            player.mouse_up(button).ticks(1);
        }
        assert!(!player.is_running(), "Done should close the screen");
        player
    });
    assert_eq!(play["Jump"][0], "Mouse:Middle");
    assert_eq!(play["Shoot"][0], "X");
}

#[test]
fn a_pad_alone_is_enough() {
    use PadButton::*;
    let buttons = [
        DPadDown, DPadDown, DPadDown, DPadDown, DPadRight, DPadRight, South, West, South, East,
    ];
    let play = play_bindings_after(|player| {
        for button in buttons {
            player.send(RawInput::PadDown(PadId(0), button)).ticks(1);
            player.send(RawInput::PadUp(PadId(0), button)).ticks(1);
        }
        assert!(!player.is_running());
        player
    });
    assert_eq!(play["Jump"][2], "Pad:West");
    assert_eq!(play["Shoot"][2], "Pad:South");
}

#[test]
fn a_preset_keeps_the_options_and_reset_all_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write(BINDINGS_FILE, "(options: (speed: 70))");
    let preset = bindings_after(&sandbox, |player| player.tap(&[Up, Up, Enter, Down, Enter]));
    assert_eq!(preset["play"]["Jump"], json!(["W", "Pad:South"]));
    sandbox.ok("bindings show").says("speed: 70");

    let jump_inputs = |bindings: Value| -> BTreeSet<String> {
        let inputs = bindings["play"]["Jump"].as_array().unwrap();
        inputs.iter().map(Value::to_string).collect()
    };
    let reset_all = [Up, Up, Right, Enter, Up, Enter];
    let reset = bindings_after(&sandbox, |player| player.tap(&reset_all));
    let defaults = bindings_after(&Sandbox::new(), |player| player);
    assert_eq!(jump_inputs(reset), jump_inputs(defaults));
    sandbox.ok("bindings show").says("speed: 100");
}

#[test]
fn modes_and_options_are_saved() {
    let sandbox = Sandbox::new();
    bindings_after(&sandbox, |player| {
        player.tap(TO_JUMP).tap(&[Right; 4]);
        player.tap(&[Enter, Down, Enter, Enter]);
        player.tap(&[Tab; 6]).tap(&[Down, Enter])
    });
    sandbox
        .ok("bindings show")
        .says("toggle: [Jump], turbo: {Shoot: 8}")
        .says("dead_zone: 10");
}

#[test]
fn the_lamp_shows_which_action_a_key_fires() {
    let sandbox = Sandbox::new();
    let mut player = open_screen(&sandbox);
    let lit_rows = |player: &mut Player| -> Vec<i32> {
        let pixels = player.pixels();
        let lamp_green = |row: i32| pixels.row(46 + 12 * row)[14][1];
        (0..10).filter(|&row| lamp_green(row) > 200).collect()
    };
    assert_eq!(lit_rows(player.ticks(1)), [0; 0]);
    assert_eq!(lit_rows(player.down(J).down(E).ticks(1)), [5, 8]);
}

#[cfg(unix)]
#[test]
fn a_save_changes_one_word_of_the_file_through_its_symlink() {
    let sandbox = Sandbox::new();
    let mine = "\u{feff}// Mine.\r\n(play:{\tjump : [ \"spacebar\" /* thumb */ ] , Shoot: \"j\" })";
    sandbox.write("dotfiles/reprise.ron", mine);
    std::fs::create_dir(sandbox.path("home")).unwrap();
    std::os::unix::fs::symlink("../dotfiles/reprise.ron", sandbox.path(BINDINGS_FILE)).unwrap();
    bindings_after(&sandbox, |player| player.tap(TO_JUMP).tap(&[Enter, K]));
    let saved = sandbox.read("dotfiles/reprise.ron");
    assert_eq!(saved, mine.replace("spacebar", "K"));
}

#[test]
fn an_open_question_does_not_undo_an_edit_of_the_file() {
    let sandbox = Sandbox::new();
    let bindings = bindings_after(&sandbox, |player| {
        player.tap(TO_JUMP).tap(&[Enter, J]);
        sandbox.write(BINDINGS_FILE, "(play: { Dash: \"L\" })");
        player.until_it_shows("Reloaded").tap(&[Enter])
    });
    assert_eq!(bindings["play"]["Dash"], json!(["L"]));
}

#[test]
fn a_broken_file_is_never_overwritten() {
    let sandbox = Sandbox::new();
    let broken = "(play: { Jump: ";
    sandbox.write(BINDINGS_FILE, broken);
    let mut player = open_screen(&sandbox);
    player.tap(TO_JUMP).tap(&[Enter, K, Delete]);
    assert!(player.shows("Mend the bindings file first"));
    drop(player);
    assert_eq!(sandbox.read(BINDINGS_FILE), broken);
}

#[test]
fn a_pad_with_no_mapping_is_bound_by_number_in_format_2() {
    let sandbox = Sandbox::new();
    let pad = PadId(0);
    let bindings = bindings_after(&sandbox, |player| {
        player.tap(TO_JUMP).tap(&[Enter]);
        player.send(RawInput::NumberedPadDown(pad, 7)).ticks(1);
        player.send(RawInput::NumberedPadMoved(pad, 2, 0));
        player.tap(&[Right, Enter]);
        player
            .send(RawInput::NumberedPadMoved(pad, 2, -100))
            .ticks(1)
    });
    assert_eq!(
        bindings["play"]["Jump"],
        json!(["Pad:Button7", "Pad:Axis2-", "Pad:South"])
    );
    assert!(sandbox.read(BINDINGS_FILE).contains("format: 2"));
}

#[test]
fn escape_cancels_the_prompt_at_once() {
    let bindings = bindings_after(&Sandbox::new(), |player| {
        // Had the first prompt stayed, or become a question, the second would not get K.
        player.tap(TO_JUMP).tap(&[Enter, Escape, Enter, Key::K])
    });
    assert_eq!(bindings["play"]["Jump"], json!(["K", "Z", "Pad:South"]));
    assert_eq!(bindings["play"]["Pause"][0], "Escape");
}
