//! Seeking, indexing and export on campaign levels. `docs/performance.md` has the figures.

use std::collections::VecDeque;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use reprise::engine::app::{App, Folders};
use reprise::engine::draw::SCREEN;
use reprise::engine::input::{Key, MouseButton, RawInput};
use reprise::engine::replay::{Inputs, Playback, Replay};
use reprise::engine::sim::{Run, Setup, TICKS_PER_SECOND};
use reprise::engine::stock::{self, Watch};
use reprise::engine::value::{Random, Vec2};
use reprise::{Action, Reprise, RepriseView};

const HOUR_TICKS: u32 = 3600 * TICKS_PER_SECOND;
/// How many holds random play goes back when it finishes the level.
const BACKTRACK_HOLDS: usize = 200;
const LEVELS: [&str; 4] = ["1-1", "2-2", "3-3", "3-boss"];

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, mode, path] = &arguments[..]
        && mode == "scrub"
    {
        scrub(path);
        return;
    }

    let folder = tempfile::tempdir().unwrap();
    println!("level   hours   index  straight run  worst seek  peak memory");
    for level in LEVELS {
        measure_seeking(level, 1, folder.path());
    }
    measure_seeking("2-2", 24, folder.path());

    println!("\nlevel   GIF, times as fast as real time");
    for level in LEVELS {
        measure_gif_export(level, folder.path());
    }
}

fn measure_seeking(level: &str, hours: u32, folder: &Path) {
    let (setup, inputs) = random_run(level, hours * HOUR_TICKS);
    let straight_seconds = seconds_taken(|| {
        let mut run = Run::new(&setup);
        inputs.frames_after(0).for_each(|frame| run.step(frame));
    });

    let path = folder.join("long.replay");
    let replay = Replay::new(level, &setup, inputs);
    replay.save(&path).unwrap();
    let index_seconds = seconds_taken(|| {
        let playback = Playback::new(replay, &setup);
        while !playback.is_indexed() {
            std::thread::sleep(Duration::from_millis(1));
        }
    });

    // Scrubbing has a process of its own, so that the peak memory is the theatre's alone.
    let mut scrubber = Command::new(std::env::current_exe().unwrap());
    let output = scrubber.arg("scrub").arg(&path).output().unwrap();
    let scrub_columns = String::from_utf8_lossy(&output.stdout);
    print!("{level:7} {hours:5} {index_seconds:6.2}s {straight_seconds:12.2}s {scrub_columns}");
}

fn measure_gif_export(level: &str, folder: &Path) {
    let path = format!("replays/{level}.replay.ron");
    let (replay, _) = Replay::<Reprise>::open(&path).unwrap();
    let play_seconds = f64::from(replay.inputs().ticks()) / f64::from(TICKS_PER_SECOND);
    let mut render = Command::new(env!("CARGO_BIN_EXE_reprise"));
    render.args(["render", &path]).arg(folder.join("run.gif"));
    let render_seconds = seconds_taken(|| assert!(render.output().unwrap().status.success()));
    println!("{level:7} {:.0}", play_seconds / render_seconds);
}

fn seconds_taken(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The bundled run up to its middle, and then random play, which backtracks whenever it finishes.
fn random_run(level: &str, ticks: u32) -> (Setup<Reprise>, Inputs<Action>) {
    let (replay, setup) = Replay::<Reprise>::open(format!("replays/{level}.replay.ron")).unwrap();
    let mut inputs = replay.inputs().clone();
    inputs.truncate(inputs.ticks() / 2);
    let mut run = Run::new(&setup);
    for frame in inputs.frames_after(0) {
        run.step(frame);
    }

    let odds = [
        (Action::Left, 30),
        (Action::Right, 50),
        (Action::Jump, 50),
        (Action::Shoot, 30),
        (Action::Dash, 15),
    ];
    let mut random = Random::new(1);
    let mut snapshots = VecDeque::from([run.state().clone()]);
    while inputs.ticks() < ticks {
        let frame = odds
            .into_iter()
            .filter(|&(_, percent)| random.chance(percent))
            .map(|(action, _)| action)
            .collect();
        let hold_ticks = (random.range(1..=23) as u32).min(ticks - inputs.ticks());
        for _ in 0..hold_ticks {
            run.step(frame);
        }
        inputs.push(hold_ticks, frame).unwrap();

        if run.state().finished() {
            snapshots.truncate(1);
            run.restore(&snapshots[0]);
            inputs.truncate(run.state().tick());
        } else {
            snapshots.push_back(run.state().clone());
            if snapshots.len() > BACKTRACK_HOLDS {
                snapshots.pop_front();
            }
        }
    }
    (setup, inputs)
}

/// Clicks on every pixel of the theatre's timeline, and prints the slowest seek and peak memory.
fn scrub(path: &str) {
    /// Shares no factor with the screen's width, so its multiples visit every pixel out of order.
    const STRIDE: i32 = 149;

    let home = tempfile::tempdir().unwrap();
    let folders = Folders::of::<Reprise>(home.path());
    let watch = Watch::<RepriseView>::new(path, &folders.data).unwrap();
    let mut app = App::new(folders, stock::bindings::<RepriseView>(), Box::new(watch)).unwrap();
    app.handle(RawInput::KeyDown {
        key: Key::Space,
        printed: None,
    });
    while thread_names().any(|name| name.trim() == "indexer") {
        std::thread::sleep(Duration::from_millis(20));
    }

    let mut worst_seconds: f64 = 0.0;
    for step in 0..SCREEN.x {
        let seconds = seek_seconds(&mut app, step * STRIDE % SCREEN.x);
        worst_seconds = worst_seconds.max(seconds);
    }
    let megabytes = peak_memory_bytes() / 1e6;
    println!("{:8.2} ms {megabytes:9.0} MB", worst_seconds * 1e3);
}

/// Clicks on the timeline, and times the tick that seeks together with its draw list.
fn seek_seconds(app: &mut App, x: i32) -> f64 {
    app.handle(RawInput::MouseMoved(Vec2::new(x, SCREEN.y - 32)));
    app.handle(RawInput::MouseDown(MouseButton::Left));
    app.handle(RawInput::MouseUp(MouseButton::Left));
    let seconds = seconds_taken(|| {
        app.tick();
        app.draw();
    });
    app.tick();
    seconds
}

fn peak_memory_bytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let (_, rest) = status.split_once("VmHWM:").unwrap();
    let kibibytes: f64 = rest.split_whitespace().next().unwrap().parse().unwrap();
    kibibytes * 1024.0
}

fn thread_names() -> impl Iterator<Item = String> {
    let threads = std::fs::read_dir("/proc/self/task").expect("this benchmark needs Linux");
    threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("comm")).ok())
}
