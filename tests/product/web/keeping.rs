//! What a page keeps across a reload, and what it does when it can keep nothing.

use super::browser::Browser;
use super::{open, open_with};
use crate::frozen::release;
use crate::sandbox::Sandbox;

/// The names of what the page lists as bound to an action of play, keys first.
fn bound_to(action: &str) -> String {
    format!(
        "[...[...document.querySelectorAll('th')].find((th) => th.textContent === {action:?})
            .parentElement.querySelectorAll('kbd')].map((key) => key.textContent).join(' ')"
    )
}

fn stored(browser: &mut Browser, file: &str) -> String {
    let value = format!("localStorage['/games/reprise/{file}']");
    browser.until(&value);
    let text = browser.eval(&format!("atob({value}.split(' ')[1])"));
    text.as_str().unwrap().to_owned()
}

#[test]
fn a_key_that_is_bound_on_the_controls_screen_works_after_a_reload() {
    let sandbox = Sandbox::new();
    let mut browser = open(&sandbox, "flat.ron");
    browser.tap(&["Escape", "ArrowDown", "ArrowDown", "Enter"]);
    browser.tap(&["ArrowDown", "Enter", "KeyL"]);
    browser.until(&format!("{}.startsWith('L ')", bound_to("Right")));

    browser.open(&sandbox.path("page.html"));
    browser.key("KeyL", true);
    browser.until_the_run_ends();
    assert_eq!(browser.download_run(&sandbox)["outcome"], "finished");

    browser.click("#download-controls");
    sandbox.write("got.ron", browser.download().1);
    let shown = sandbox.ok("bindings show --json --bindings got.ron").json();
    assert_eq!(shown["play"]["Right"][0], "L");
}

#[test]
fn dropped_bindings_apply_and_the_ones_before_are_not_lost() {
    let sandbox = Sandbox::new();
    let first = "// mine\n(play: { Jump: [\"K\"] })";
    sandbox.write("first.ron", first);
    sandbox.write("second.ron", "(play: { Jump: [\"M\"] })");
    sandbox.write("typo.ron", "(play: { Jmup: [\"N\"] })");
    let mut browser = open(&sandbox, "");
    browser.drop_files(&[sandbox.path("first.ron")]);
    browser.until(&format!("{} === 'K'", bound_to("Jump")));

    let refusal = browser.drop_files(&[sandbox.path("typo.ron")]);
    assert!(refusal.starts_with("typo.ron:1:10: unknown"), "{refusal}");
    browser.drop_files(&[sandbox.path("second.ron")]);
    browser.until(&format!("{} === 'M'", bound_to("Jump")));
    browser.click("#offer");
    assert_eq!(browser.download().1, first.as_bytes());
}

#[test]
fn settings_progress_and_an_interrupted_recording_survive_a_reload() {
    let sandbox = Sandbox::new();
    // The campaign's first level is made a short one.
    sandbox.copy_in(
        sandbox.path("flat.ron").to_str().unwrap(),
        "data/levels/1-1.ron",
    );
    let mut browser = open(&sandbox, "1-1 --data data");
    browser.key("KeyD", true);
    browser.until_the_run_ends();
    browser.key("KeyD", false);
    browser.tap(&[
        "KeyR",
        "KeyA",
        "Escape",
        "ArrowDown",
        "ArrowDown",
        "ArrowDown",
        "Enter",
        "ArrowLeft",
    ]);
    assert!(stored(&mut browser, "settings.ron").contains("music_volume: 70"));

    browser.open(&sandbox.path("page.html"));
    assert!(stored(&mut browser, "progress.ron").contains("\"1-1\""));
    assert_eq!(browser.download_run(&sandbox)["outcome"], "unfinished");
    let holds = sandbox.holds("got.replay");
    assert!(
        holds.iter().any(|hold| hold.ends_with("[Left]")),
        "{holds:?}"
    );

    // A second step down shows that the first was read back.
    browser.tap(&["Escape", "ArrowDown", "ArrowDown", "ArrowDown"]);
    browser.tap(&["Enter", "ArrowLeft"]);
    assert!(stored(&mut browser, "settings.ron").contains("music_volume: 60"));
}

#[test]
fn with_a_store_that_is_refused_or_full_the_game_says_so_and_goes_on() {
    let refuse = "Object.defineProperty(window, 'localStorage', {
        get() { throw new DOMException('refused', 'SecurityError'); },
    })";
    let fill = "for (let size = 1 << 22, key = 0; size > 0; key++) {
        try { localStorage.setItem(key, 'x'.repeat(size)); } catch { size >>= 1; }
    }";
    for script in [refuse, fill] {
        let sandbox = Sandbox::new();
        let mut browser = open_with(&sandbox, "flat.ron", script);
        browser.until("warning.textContent.includes('full or refused')");
        browser.key("KeyD", true);
        browser.until_the_run_ends();
        assert_eq!(browser.download_run(&sandbox)["outcome"], "finished");
        assert_eq!(browser.errors(), [""; 0]);
    }
}

#[test]
fn saving_over_the_recording_in_progress_is_refused() {
    let sandbox = Sandbox::new();
    let mut browser = open(&sandbox, "1-1");
    browser.frames(30);
    browser.tap(&["Escape", "ArrowUp", "ArrowUp", "Enter", "Enter"]);
    browser.until_in("Theatre");
    browser.tap(&["Tab", "Digit1"]);
    browser.key("ControlLeft", true);
    browser.tap(&["KeyS"]);
    browser.key("ControlLeft", false);
    // The offered name loses its `-edit`, and the question whether to replace gets a yes.
    browser.tap(&["End"]);
    browser.tap(&["Backspace"; 5]);
    browser.tap(&["Enter", "ArrowUp", "Enter"]);
    browser.until_in("Theatre");
    browser.tap(&["Escape", "Escape"]);
    // The edits are still unsaved, so leaving asks about them.
    browser.until_in("Menu");
    assert_eq!(browser.text("#level"), "First steps");
}

#[test]
fn what_a_frozen_release_kept_in_the_browser_is_still_there() {
    let sandbox = release("0.2");
    let store = sandbox.read("browser-store.json");
    let script = format!("Object.assign(localStorage, {store})");
    let mut browser = open_with(&sandbox, "flat.ron", &script);
    browser.until(&format!("{}.startsWith('L ')", bound_to("Right")));
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn frozen_pages_open_in_todays_player() {
    let sandbox = release("0.2");
    let mut browser = open(&sandbox, "");
    for (page, level) in [("run", "Track"), ("map", "All & more"), ("pack", "Track")] {
        let status = browser.drop_files(&[sandbox.path(&format!("pages/{page}.html"))]);
        assert!(status.starts_with("Opened"), "{status}");
        browser.until(&format!("level.textContent === {level:?}"));
    }
    assert_eq!(browser.errors(), [""; 0]);
}
