//! The web page against its targets: its size, its start, a frame's work, and verifying.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/product/web/browser.rs"]
mod browser;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use browser::{Browser, reprise_wasm};
use reprise::engine::replay::{self, Inputs, Replay, Status};
use reprise::engine::sim::{Frame, Setup};
use reprise::engine::value::Random;
use reprise::{Action, Reprise};

const REPEATS: usize = 7;
/// A quarter of an hour of play, so that reading the file is a small part of verifying it.
const LONG_RUN_TICKS: u32 = 54_000;
/// Times each call that the page has asked for with `requestAnimationFrame`.
const TIME_FRAMES: &str = "
    window.frameTimes = [];
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (frame) => request((now) => {
        const start = performance.now();
        frame(now);
        frameTimes.push(performance.now() - start);
    });";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let page_of = |thing: &[&str], name: &str| share(thing, folder.path().join(name));
    let game = page_of(&[], "game.html");
    let first_run = page_of(&["replays/1-1.replay.ron"], "1-1.html");
    let busy_run = page_of(&["replays/3-1.replay.ron"], "3-1.html");

    for (what, page, target_megabytes) in [("a run", &first_run, 3), ("the game", &game, 8)] {
        let megabytes = page.metadata().unwrap().len() as f64 / 1e6;
        println!("Page of {what}: {megabytes:.2} MB (target: under {target_megabytes})");
        let milliseconds = median((0..REPEATS).map(|_| first_frame_ms(page)));
        println!("  first frame after {milliseconds:.0} ms (target: under 1000)");
    }
    for (level, page) in [("1-1", &first_run), ("3-1", &busy_run)] {
        let times = frame_times_ms(page);
        let percentile = |percent: usize| times[(times.len() - 1) * percent / 100];
        println!(
            "A frame of {level}: {:.1} ms, and {:.1} at the 99th percentile (target: under 4)",
            percentile(50),
            percentile(99),
        );
    }
    for level in ["1-1", "3-1"] {
        compare_verifying(level, &game, folder.path());
    }
}

fn share(thing: &[&str], page: PathBuf) -> PathBuf {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reprise"));
    command.arg("share").args(thing).arg("-o").arg(&page);
    let output = command.arg("--player").arg(reprise_wasm()).output();
    assert!(output.unwrap().status.success());
    page
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Each time is a new browser's, which has nothing cached.
fn first_frame_ms(page: &Path) -> f64 {
    let mut browser = Browser::new();
    // Chromium is busy with itself for a moment after it starts.
    browser.frames(90);
    browser.open(page);
    let time = browser.eval("performance.getEntriesByName('first frame')[0].startTime");
    time.as_f64().unwrap()
}

/// The work of 900 frames in the theatre, sorted.
fn frame_times_ms(page: &Path) -> Vec<f64> {
    let mut browser = Browser::new();
    browser.inject(TIME_FRAMES);
    browser.open(page);
    browser.eval("new Promise((done) => setTimeout(done, 15000))");
    browser.until("frameTimes.length >= 900");
    serde_json::from_value(browser.eval("frameTimes.slice(0, 900).sort((a, b) => a - b)")).unwrap()
}

fn compare_verifying(level: &str, game: &Path, folder: &Path) {
    let path = folder.join("long.replay");
    let setup = Setup::<Reprise>::new(replay::level::<Reprise>(level).unwrap());
    Replay::new(level, &setup, restless_inputs())
        .save(&path)
        .unwrap();

    let native_ms = median((0..REPEATS).map(|_| {
        let start = Instant::now();
        assert_eq!(replay::verify::<Reprise>(&path).status(), Status::Ok);
        start.elapsed().as_secs_f64() * 1000.0
    }));
    let mut browser = Browser::new();
    browser.open(game);
    let page_times = Vec::from_iter((0..REPEATS).map(|_| {
        browser.drop_files(std::slice::from_ref(&path));
        assert_eq!(browser.verdict()["ticks"], LONG_RUN_TICKS);
        let time = browser.eval("performance.getEntriesByName('verify').at(-1).duration");
        time.as_f64().unwrap()
    }));
    println!(
        "Verifying on {level}: {:.2} of native speed, and {:.2} the first time (target: 0.33)",
        native_ms / median(page_times.iter().copied()),
        native_ms / page_times[0],
    );
}

/// Running to and fro, jumping and shooting, which never gets to the finish.
fn restless_inputs() -> Inputs<Action> {
    let mut random = Random::new(1);
    let mut inputs = Inputs::default();
    for _ in 0..LONG_RUN_TICKS / 10 {
        let actions = [Action::Left, Action::Right, Action::Jump, Action::Shoot];
        let held: Frame<Action> = actions.into_iter().filter(|_| random.chance(40)).collect();
        inputs.push(10, held).unwrap();
    }
    inputs
}
