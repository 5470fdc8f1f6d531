use reprise::engine::input::Key::*;
use reprise::engine::input::{MouseButton, PadButton, PadId, RawInput};
use reprise::engine::stock::ControlsScreen;
use reprise::engine::value::Vec2;
use serde_json::{Value, json};

use crate::player::Player;
use crate::sandbox::Sandbox;

const FILE: &str = "home/bindings.ron";

/// The screen starts on Left's first input, and Jump is the fifth row.
fn on_jump(player: &mut Player) -> &mut Player {
    player.tap(&[Down; 4])
}

/// The bindings that are in the file once the screen has been used and closed.
fn after(sandbox: &Sandbox, using: impl FnOnce(&mut Player) -> &mut Player) -> Value {
    using(&mut Player::start(sandbox, |_| {
        Box::new(ControlsScreen::default())
    }));
    let shown = sandbox.ok("bindings show --json");
    assert_eq!(shown.err, "", "the screen should leave nothing to warn of");
    shown.json()
}

fn play_after(using: impl FnOnce(&mut Player) -> &mut Player) -> Value {
    after(&Sandbox::new(), using)["play"].clone()
}

#[test]
fn the_keyboard_changes_adds_removes_and_resets() {
    assert_eq!(
        play_after(|it| on_jump(it).tap(&[Enter, K]))["Jump"],
        json!(["K", "Z", "Pad:South"])
    );
    assert_eq!(
        play_after(|it| on_jump(it).tap(&[Right, Right, Right, Enter, Tab]))["Jump"],
        json!(["Space", "Z", "Pad:South", "Tab"])
    );
    assert_eq!(
        play_after(|it| on_jump(it).tap(&[Right, Delete]))["Jump"],
        json!(["Space", "Pad:South"])
    );
    assert_eq!(
        play_after(|it| on_jump(it).tap(&[Enter, K, Backspace])),
        play_after(|it| it)
    );
    assert_eq!(
        play_after(|it| on_jump(it).tap(&[Enter]).ticks(310).tap(&[K])),
        play_after(|it| it)
    );
}

#[test]
fn a_conflict_offers_swap_replace_and_cancel() {
    let firsts = |downs: usize| {
        let play = play_after(|it| {
            on_jump(it)
                .tap(&[Enter, J])
                .tap(&vec![Down; downs])
                .tap(&[Enter])
        });
        json!([play["Jump"][0], play["Shoot"][0]])
    };
    assert_eq!(
        [0, 1, 2].map(firsts),
        [
            json!(["J", "Space"]),
            json!(["J", "X"]),
            json!(["Space", "J"])
        ]
    );
}

#[test]
fn confirm_and_back_can_be_swapped_but_not_taken_away() {
    let on_confirm = [Tab, Down, Down, Down, Down];
    let menu = after(&Sandbox::new(), |it| {
        it.tap(&on_confirm).tap(&[Enter, Escape, Enter])
    })["menu"]
        .clone();
    assert_eq!(
        json!([menu["Confirm"][0], menu["Back"][0]]),
        json!(["Escape", "Enter"])
    );
    let menu = after(&Sandbox::new(), |it| {
        it.tap(&on_confirm)
            .tap(&[Delete, Delete])
            .until_it_shows("locked out")
    })["menu"]
        .clone();
    assert_eq!(menu["Confirm"], json!(["Space", "Pad:South"]));
}

#[test]
fn the_mouse_alone_is_enough() {
    fn click(player: &mut Player, button: MouseButton, x: i32, y: i32) -> &mut Player {
        player
            .send(RawInput::MouseMoved(Vec2::new(x, y)))
            .send(RawInput::MouseDown(button))
            .ticks(1)
            .send(RawInput::MouseUp(button))
            .ticks(1)
    }
    let play = play_after(|player| {
        click(
            click(player, MouseButton::Left, 85, 94),
            MouseButton::Middle,
            85,
            94,
        );
        click(player, MouseButton::Right, 80, 106);
        assert!(
            !click(player, MouseButton::Left, 130, 184).0.is_running(),
            "Done should close the screen"
        );
        player
    });
    assert_eq!(
        json!([play["Jump"][0], play["Shoot"][0]]),
        json!(["Mouse:Middle", "X"])
    );
}

#[test]
fn a_pad_alone_is_enough() {
    use PadButton::*;
    let play = play_after(|player| {
        for button in [
            DPadDown, DPadDown, DPadDown, DPadDown, DPadRight, DPadRight, South, West, South, East,
        ] {
            player
                .send(RawInput::PadDown(PadId(0), button))
                .ticks(1)
                .send(RawInput::PadUp(PadId(0), button))
                .ticks(1);
        }
        assert!(!player.0.is_running());
        player
    });
    assert_eq!(
        json!([play["Jump"][2], play["Shoot"][2]]),
        json!(["Pad:West", "Pad:South"])
    );
}

#[test]
fn a_preset_keeps_the_options_and_reset_all_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, "(options: (speed: 70))");
    assert_eq!(
        after(&sandbox, |it| it.tap(&[Up, Up, Enter, Down, Enter]))["play"]["Jump"],
        json!(["W", "Pad:South"])
    );
    sandbox.ok("bindings show").says("speed: 70");
    let sorted = |it: Value| {
        it["play"]["Jump"]
            .as_array()
            .unwrap()
            .iter()
            .map(Value::to_string)
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(
        sorted(after(&sandbox, |it| it.tap(&[Up, Up, Right, Enter, Up, Enter]))),
        sorted(after(&Sandbox::new(), |it| it))
    );
    sandbox.ok("bindings show").says("speed: 100");
}

#[test]
fn modes_and_options_are_saved() {
    let sandbox = Sandbox::new();
    after(&sandbox, |it| {
        on_jump(it)
            .tap(&[Right; 4])
            .tap(&[Enter, Down, Enter, Enter])
            .tap(&[Tab; 5])
            .tap(&[Down, Down, Enter])
    });
    sandbox
        .ok("bindings show")
        .says("toggle: [Jump], turbo: {Shoot: 8}")
        .says("speed: 25");
}

#[test]
fn the_lamp_shows_which_action_a_key_fires() {
    let sandbox = Sandbox::new();
    let mut player = Player::start(&sandbox, |_| Box::new(ControlsScreen::default()));
    let lit = |player: &mut Player| {
        (0..10)
            .filter(|row| player.0.pixels().row(46 + 12 * row)[14][1] > 200)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (lit(player.ticks(1)), lit(player.down(J).down(R).ticks(1))),
        (vec![], vec![5, 9])
    );
}

#[cfg(unix)]
#[test]
fn a_save_changes_one_word_of_the_file_through_its_symlink() {
    let sandbox = Sandbox::new();
    let mine = "\u{feff}// Mine.\r\n(play:{\tjump : [ \"spacebar\" /* thumb */ ] , Shoot: \"j\" })";
    sandbox.write("dotfiles/reprise.ron", mine);
    std::fs::create_dir(sandbox.path("home")).unwrap();
    std::os::unix::fs::symlink("../dotfiles/reprise.ron", sandbox.path(FILE)).unwrap();
    after(&sandbox, |it| on_jump(it).tap(&[Enter, K]));
    assert_eq!(
        sandbox.read("dotfiles/reprise.ron"),
        mine.replace("spacebar", "K")
    );
}

#[test]
fn an_open_question_does_not_undo_an_edit_of_the_file() {
    let sandbox = Sandbox::new();
    let bindings = after(&sandbox, |player| {
        on_jump(player).tap(&[Enter, J]);
        sandbox.write(FILE, "(play: { Dash: \"L\" })");
        player.until_it_shows("Reloaded").tap(&[Enter])
    });
    assert_eq!(bindings["play"]["Dash"], json!(["L"]));
}

#[test]
fn a_broken_file_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, "(play: { Jump: ");
    let mut player = Player::start(&sandbox, |_| Box::new(ControlsScreen::default()));
    assert!(
        on_jump(&mut player)
            .tap(&[Enter, K, Delete])
            .shows("Mend the bindings file first")
    );
    drop(player);
    assert_eq!(sandbox.read(FILE), "(play: { Jump: ");
}
