//! The engine's example games, in a page.

use super::browser::{Browser, build_wasm};
use crate::sandbox::{Output, PROJECT, Sandbox};

fn example(sandbox: &Sandbox, game: &str, arguments: &str) -> Output {
    let mut cargo = sandbox.command(env!("CARGO"));
    cargo
        .args(["run", "--quiet", "--locked", "--example", game])
        .args(["--manifest-path", &format!("{PROJECT}/Cargo.toml"), "--"])
        .args(arguments.split(' '));
    Output::of(&mut cargo)
}

/// Writes the whole game as `GAME.html`.
fn make_page(sandbox: &Sandbox, game: &str) {
    sandbox.write("game.wasm", std::fs::read(build_wasm(game)).unwrap());
    example(
        sandbox,
        game,
        &format!("share --player game.wasm -o {game}.html"),
    )
    .exits(0);
}

#[test]
fn a_game_with_no_title_screen_runs_in_a_page() {
    let sandbox = Sandbox::new();
    let orchard = |arguments| example(&sandbox, "orchard", arguments).exits(0);
    make_page(&sandbox, "orchard");

    let mut browser = Browser::new();
    browser.open(&sandbox.path("orchard.html"));
    browser.key("KeyA", true);
    browser.frames(30);
    browser.click("#save-page");
    sandbox.write("back.html", browser.download().1);
    let native = orchard("verify --json back.html").json();
    browser.open(&sandbox.path("back.html"));
    assert_eq!(browser.verdict(), native);
    sandbox.run("verify back.html").exits(2).says("`orchard`");

    // The game has no title screen, so leaving the theatre starts its level.
    browser.tap(&["Escape"]);
    browser.until_in("Play");
    // A page cannot quit, so leaving that starts it again.
    browser.key("KeyA", true);
    browser.until("time.textContent > '0:02'");
    browser.tap(&["Escape", "ArrowUp", "Enter"]);
    browser.until("time.textContent < '0:02'");
    browser.until_in("Play");
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn two_pads_play_with_their_sticks_in_a_page_of_another_size() {
    let sandbox = Sandbox::new();
    let skirmish = |arguments| example(&sandbox, "skirmish", arguments).exits(0);
    make_page(&sandbox, "skirmish");
    let mut browser = Browser::new();
    browser.inject(
        "window.pads = [0, 1].map((index) => {
            const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
            return { index, id: 'Pad', mapping: 'standard', buttons, axes: [0, 0, 0, 0] };
        });
        navigator.getGamepads = () => pads;",
    );
    browser.open(&sandbox.path("skirmish.html"));
    assert_eq!(
        browser.eval("document.querySelector('#picture').width % 480"),
        0
    );
    browser.tap(&["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]);
    browser.tap(&["ArrowUp", "ArrowUp", "ArrowUp"]);
    for change in [
        "pads[1].buttons[0].value = 1",
        "pads[1].buttons[0].value = 0; pads[0].buttons[16].value = 1",
        "pads[1].axes = [0.7, 0, 0, 0]; pads[0].axes = [0, 0, 0, -1]",
    ] {
        browser.eval(change);
        browser.frames(20);
    }
    browser.click("#save-page");
    sandbox.write("back.html", browser.download().1);

    let native = skirmish("verify --json back.html").json();
    assert_eq!(native["players"], 2);
    let state = skirmish("state --json back.html").json();
    assert_eq!(state["input"], "[Move(79, 0)] | [Aim(0, -127)]");
    browser.open(&sandbox.path("back.html"));
    assert_eq!(browser.verdict(), native);
}
