//! Seeking, indexing and export on campaign levels. `docs/performance.md` has the figures.

use std::collections::VecDeque;
use std::process::Command;
use std::time::{Duration, Instant};

use reprise::engine::app::{App, Folders};
use reprise::engine::draw::SCREEN;
use reprise::engine::input::{Key, MouseButton, RawInput};
use reprise::engine::replay::{Inputs, Playback, Replay};
use reprise::engine::sim::{Run, Setup, TICKS_PER_SECOND};
use reprise::engine::stock::{self, Watch};
use reprise::engine::value::{Random, Vec2};
use reprise::{Action, Picture, Reprise};

const HOUR: u32 = 3600 * TICKS_PER_SECOND;
const LEVELS: [&str; 4] = ["1-1", "2-2", "3-3", "3-boss"];

fn main() {
    if let [_, mode, path] = &Vec::from_iter(std::env::args())[..]
        && mode == "scrub"
    {
        return scrub(path);
    }
    let folder = tempfile::tempdir().unwrap();
    println!("level   hours   index  straight run  worst seek  peak memory");
    for (level, hours) in LEVELS
        .map(|level| (level, 1))
        .into_iter()
        .chain([("2-2", 24)])
    {
        let (setup, inputs) = wander(level, hours * HOUR);
        let path = folder.path().join("long.replay");
        let straight = timed(|| {
            let mut run = Run::new(&setup);
            inputs.frames_after(0).for_each(|frame| run.step(frame));
        });
        let replay = Replay::new(level, &setup, inputs);
        replay.save(&path).unwrap();
        let index = timed(|| {
            let playback = Playback::new(replay, &setup);
            while !playback.is_indexed() {
                std::thread::sleep(Duration::from_millis(1));
            }
        });
        // In a process of its own, so that its peak memory is the theatre's alone.
        let scrubbed = Command::new(std::env::current_exe().unwrap())
            .arg("scrub")
            .arg(&path)
            .output()
            .unwrap();
        print!(
            "{level:7} {hours:5} {index:6.2}s {straight:12.2}s {}",
            String::from_utf8_lossy(&scrubbed.stdout)
        );
    }

    println!("\nlevel   GIF, times as fast as real time");
    for level in LEVELS {
        let replay = format!("replays/{level}.replay.ron");
        let seconds = f64::from(Replay::<Reprise>::open(&replay).unwrap().0.inputs().ticks())
            / f64::from(TICKS_PER_SECOND);
        let mut render = Command::new(env!("CARGO_BIN_EXE_reprise"));
        render
            .args(["render", &replay])
            .arg(folder.path().join("run.gif"));
        println!(
            "{level:7} {:.0}",
            seconds / timed(|| assert!(render.output().unwrap().status.success()))
        );
    }
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The bundled run up to its middle, and then random play, which goes back 200 moves whenever it finishes.
fn wander(level: &str, ticks: u32) -> (Setup<Reprise>, Inputs<Action>) {
    let (replay, setup) = Replay::<Reprise>::open(format!("replays/{level}.replay.ron")).unwrap();
    let (mut inputs, mut run, mut random) =
        (replay.inputs().clone(), Run::new(&setup), Random::new(1));
    inputs.truncate(inputs.ticks() / 2);
    inputs.frames_after(0).for_each(|frame| run.step(frame));
    let mut past = VecDeque::from([run.state().clone()]);
    while inputs.ticks() < ticks {
        let odds = [
            (Action::Left, 30),
            (Action::Right, 50),
            (Action::Jump, 50),
            (Action::Shoot, 30),
            (Action::Dash, 15),
        ];
        let frame = odds
            .into_iter()
            .filter(|&(_, percent)| random.chance(percent))
            .map(|it| it.0)
            .collect();
        let length = (random.range(1..=23) as u32).min(ticks - inputs.ticks());
        (0..length).for_each(|_| run.step(frame));
        inputs.push(length, frame).unwrap();
        if run.state().finished() {
            past.truncate(1);
            run.restore(&past[0]);
            inputs.truncate(run.state().tick());
        } else {
            past.push_back(run.state().clone());
            past.drain(..past.len().saturating_sub(200));
        }
    }
    (setup, inputs)
}

/// Clicks on every pixel of the theatre's timeline, in a scattered order, and times each tick with its draw list.
fn scrub(path: &str) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::of::<Reprise>(home.path());
    let watch = Watch::<Picture>::new(path, &folders.data).unwrap();
    let mut app = App::new(folders, stock::bindings::<Picture>(), Box::new(watch)).unwrap();
    app.handle(RawInput::KeyDown {
        key: Key::Space,
        printed: None,
    });
    while thread_names().any(|name| name.trim() == "indexer") {
        std::thread::sleep(Duration::from_millis(20));
    }
    let mut click = |x| {
        let pointer = RawInput::MouseMoved(Vec2::new(x, SCREEN.y - 32));
        [
            pointer,
            RawInput::MouseDown(MouseButton::Left),
            RawInput::MouseUp(MouseButton::Left),
        ]
        .into_iter()
        .for_each(|it| app.handle(it));
        let taken = timed(|| {
            app.tick();
            app.draw();
        });
        app.tick();
        taken
    };
    let worst = (0..SCREEN.x)
        .map(|step| click(step * 149 % SCREEN.x))
        .fold(0.0, f64::max);
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak: f64 = status
        .split("VmHWM:")
        .nth(1)
        .and_then(|it| it.split_whitespace().next()?.parse().ok())
        .unwrap();
    println!("{:8.2} ms {:9.0} MB", worst * 1e3, peak * 1024.0 / 1e6);
}

fn thread_names() -> impl Iterator<Item = String> {
    let threads = std::fs::read_dir("/proc/self/task").expect("this benchmark needs Linux");
    threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("comm")).ok())
}
