//! Watching, racing and sending back runs.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;

use super::browser::Browser;
use super::{SLOW_REPLAY, open, share};
use crate::sandbox::{Output, PROJECT, Sandbox, file_of};

#[test]
fn a_run_is_verified_raced_and_sent_back() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.replay.ron", SLOW_REPLAY);
    let mut browser = open(&sandbox, "slow.replay.ron");
    let sent = sandbox.verdict("page.html");
    assert_eq!(browser.verdict(), sent);
    assert!(browser.text("#verdict").starts_with("Verified"));
    assert_eq!(browser.download_run(&sandbox)["hash"], sent["hash"]);

    // Wherever the theatre is, Enter starts a fair race from the beginning.
    browser.tap(&["ArrowRight", "Enter"]);
    browser.until_in("Play");
    browser.key("KeyD", true);
    browser.until_the_run_ends();
    browser.key("KeyD", false);
    // The second row of the results watches the new run.
    browser.frames(45);
    browser.tap(&["ArrowDown", "ArrowDown", "Enter"]);
    browser.until_in("Theatre");
    browser.click("#save-page");
    let (name, page) = browser.download();
    assert!(
        name.starts_with("flat_") && name.ends_with(".html"),
        "{name}"
    );
    sandbox.write("back.html", page);

    let back = sandbox.verdict("back.html");
    assert_eq!(back["outcome"], "finished");
    assert_eq!(back["marks"], serde_json::json!([]));
    assert!(back["ticks"].as_u64() < sent["ticks"].as_u64());
    // A reload does not bring the page's own run back in place of the player's.
    browser.open(&sandbox.path("page.html"));
    assert_eq!(browser.download_run(&sandbox)["hash"], back["hash"]);

    browser.open(&sandbox.path("back.html"));
    assert_eq!(browser.verdict(), back);
    let ghosts = browser.eval("JSON.parse(contents.textContent).ghosts.map(({ name }) => name)");
    assert_eq!(ghosts, serde_json::json!(["0:03.16.replay"]));
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn every_frozen_replay_gets_its_native_verdict() {
    let sandbox = Sandbox::new();
    let mut browser = open(&sandbox, "");
    let folder = Path::new(PROJECT).join("tests/frozen");
    let mut verify = sandbox.reprise();
    verify.args(["verify", "--json"]);
    for release in std::fs::read_dir(folder).unwrap() {
        verify.arg(release.unwrap().path().join("replays"));
    }
    let verdicts = Output::of(&mut verify).json_lines();
    assert!(verdicts.len() > 20);
    for native in verdicts {
        let mut file = Path::new(file_of(&native)).to_owned();
        // A replay that is linked to a level's file gets to a browser inside a page.
        if native["level"].as_str().unwrap().contains('.') {
            let mut share = sandbox.reprise();
            share.args(["share", "--player", "page.html", "-o", "linked.html"]);
            Output::of(share.arg(&file)).exits(0);
            file = sandbox.path("linked.html");
        }
        assert!(browser.drop_files(&[file]).starts_with("Opened"));
        let in_page = browser.verdict();
        for key in ["status", "ticks", "checks", "outcome", "hash", "stock"] {
            assert_eq!(in_page[key], native[key], "{key} of {}", file_of(&native));
        }
    }
}

#[test]
fn a_run_that_is_still_going_on_can_be_downloaded() {
    let sandbox = Sandbox::new();
    let mut browser = open(&sandbox, "1-1");
    browser.click("#download-run");
    assert!(browser.text("#status").contains("no run yet"));
    browser.key("ArrowRight", true);
    browser.frames(30);
    let verdict = browser.download_run(&sandbox);
    assert_eq!(verdict["stock"], true);
    assert_eq!(verdict["outcome"], "unfinished");
    assert!(
        sandbox
            .holds("got.replay")
            .pop()
            .unwrap()
            .ends_with("[Right]")
    );
    assert_eq!(browser.text("#level"), "First steps");
}

#[test]
fn the_games_own_share_dialog_downloads_a_page() {
    let sandbox = Sandbox::new();
    let mut browser = open(&sandbox, "walk.replay.ron");
    browser.tap(&["F9", "Enter"]);
    let (name, page) = browser.download();
    sandbox.write(&name, page);
    let original = sandbox.verdict("walk.replay.ron");
    assert_eq!(sandbox.verdict("walk.html")["hash"], original["hash"]);
}

#[test]
fn a_dropped_level_plays_and_a_broken_one_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.ron", "(map: [\"P.F\",\n  \"##§\"])");
    let mut browser = open(&sandbox, "");
    let refusal = browser.drop_files(&[sandbox.path("broken.ron")]);
    assert!(refusal.starts_with("broken.ron:2:"), "{refusal}");

    browser.drop_files(&[sandbox.path("flat.ron")]);
    browser.key("KeyD", true);
    browser.until_the_run_ends();
    assert_eq!(browser.download_run(&sandbox)["outcome"], "finished");
}

/// Serves one page on loopback, under any name. Returns its address.
fn serve(page: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map_while(Result::ok) {
            let mut lines = BufReader::new(&stream).lines().map_while(Result::ok);
            lines.find(String::is_empty);
            let head = "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n";
            let _ = stream.write_all(&[head.as_bytes(), &page].concat());
        }
    });
    format!("http://{address}/")
}

#[test]
fn a_hosted_page_asks_for_nothing_else_and_may_not() {
    let sandbox = Sandbox::new();
    share(&sandbox, "walk.replay.ron");
    let address = serve(sandbox.read_bytes("page.html"));
    let mut browser = Browser::new();
    browser.load(&address);
    assert_eq!(browser.verdict()["status"], "ok");
    browser.tap(&["Enter", "Escape"]);
    assert_eq!(browser.errors(), [""; 0]);

    let events = browser.events.iter();
    let urls = events.filter_map(|event| event["params"]["request"]["url"].as_str());
    let requests: Vec<&str> = urls.filter(|url| !url.starts_with("data:")).collect();
    assert_eq!(requests, [address]);
    let fetched = browser.eval("fetch('/').then(() => 'allowed', () => 'blocked')");
    assert_eq!(fetched, "blocked");
}

#[test]
fn a_run_with_echoes_gets_its_native_verdict_and_a_page_can_make_them() {
    let sandbox = Sandbox::new();
    let mut browser = open(&sandbox, &format!("{PROJECT}/replays/4-6.replay.ron"));
    assert_eq!(browser.verdict(), sandbox.verdict("page.html"));

    let sandbox = Sandbox::new();
    let map = ["############", "_RP......|.F", "############"];
    sandbox.write("room.ron", format!("(map: {map:?})"));
    let mut browser = open(&sandbox, "room.ron");
    browser.until_in("Play");
    browser.key("KeyA", true);
    browser.frames(90);
    browser.key("KeyA", false);
    browser.tap(&["KeyE"]);
    browser.key("KeyD", true);
    browser.until_the_run_ends();
    assert_eq!(browser.download_run(&sandbox)["outcome"], "finished");
}

#[test]
fn two_play_on_one_keyboard_in_the_page_of_the_whole_game() {
    let sandbox = Sandbox::new();
    let mut browser = open(&sandbox, "");
    // Two players, and then up past the list's last three rows to the first duet.
    browser.tap(&["ArrowDown", "Enter"]);
    browser.tap(&["ArrowUp"; 6]);
    browser.tap(&["Enter"]);
    browser.frames(10);
    browser.key("KeyD", true);
    browser.tap(&["Slash"]);
    browser.frames(30);
    browser.key("KeyD", false);
    browser.tap(&["KeyR"]);
    browser.frames(30);
    let run = browser.download_run(&sandbox);
    assert_eq!(run["level"], "duet-1");
    assert_eq!(run["players"], 2);
    assert_eq!(browser.errors(), [""; 0]);
}
