//! How fast the simulation is. `docs/performance.md` has the figures.
//!
//! Words after `--` choose the parts to run. `COURSE_LEVEL` names another level for the first row,
//! and `BASELINE` gives another program's ticks a second, to divide by.

mod workloads;

use std::env;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use reprise::engine::replay::{Inputs, Replay};
use reprise::engine::sim::{Frame, Run, Setup, TICKS_PER_SECOND};
use reprise::{Action, Reprise};
use workloads::{CAMPAIGN, MINUTE_TICKS};

const SCRATCH_FOLDER: &str = env!("CARGO_TARGET_TMPDIR");
const COURSE: &str = "benches/speed/course.txt";
const HOUR_TICKS: u32 = 60 * MINUTE_TICKS;

fn main() {
    let parts: [(&str, fn()); 10] = [
        ("verify", verify_rate),
        ("threads", thread_scaling),
        ("length", level_length_scaling),
        ("crowd", crowd_scaling),
        ("lifts", lift_scaling),
        ("coins", coin_scaling),
        ("snapshot", snapshot_cost),
        ("solve", solve_time),
        ("shorten", shortening),
        ("start", startup_time),
    ];
    let wanted: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            part();
        }
    }
}

/// The shortest time of several rounds, since noise only ever adds.
fn min_seconds(rounds: usize, mut work: impl FnMut()) -> f64 {
    let mut min = f64::MAX;
    for _ in 0..rounds {
        let start = Instant::now();
        work();
        min = min.min(start.elapsed().as_secs_f64());
    }
    min
}

/// Runs a command, which has to succeed, and discards its output.
fn run_quietly(command: &mut Command) {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    assert!(command.status().unwrap().success(), "{command:?}");
}

fn reprise(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reprise"));
    command.args(arguments);
    command
}

/// The path of a replay of an hour's play on a level. The file is kept between runs of the
/// benchmark, so a later build has to reach the checksums of the build that made it.
fn hour_long_replay(level: &str) -> String {
    let name = Path::new(level).file_stem().unwrap().display().to_string();
    let path = format!("{SCRATCH_FOLDER}/long/{name}.replay");
    if !Path::new(&path).exists() {
        let patrol = workloads::patrol(level, HOUR_TICKS);
        let replay = Replay::new(&name, &patrol.setup, patrol.inputs);
        replay.save(&path).unwrap();
        let percent = patrol.percent_covered;
        println!("  (made {name}, which goes to and fro over {percent}% of the way)");
    }
    path
}

fn verify_rate() {
    let course = env::var("COURSE_LEVEL").unwrap_or(COURSE.to_owned());
    let baseline: Option<f64> = env::var("BASELINE").ok().map(|rate| rate.parse().unwrap());
    let mut levels = CAMPAIGN.to_vec();
    levels.insert(0, &course);
    for level in levels {
        let path = hour_long_replay(level);
        let seconds = min_seconds(7, || run_quietly(&mut reprise(&["verify", &path])));
        let rate = f64::from(HOUR_TICKS) / seconds;
        let comparison = match baseline {
            Some(baseline) => format!(", {:.0} times the baseline", rate / baseline),
            None => String::new(),
        };
        let millions = rate / 1e6;
        println!("  {level:8} {millions:.2} million ticks a second{comparison}");
    }
}

fn thread_scaling() {
    let paths = CAMPAIGN.map(hour_long_replay);
    let verify_all = |threads: &str| {
        let mut command = reprise(&["verify"]);
        run_quietly(command.args(&paths).env("RAYON_NUM_THREADS", threads));
    };
    let one_thread = min_seconds(5, || verify_all("1"));
    let two_threads = min_seconds(5, || verify_all("2"));
    let speedup = one_thread / two_threads;
    println!("  two threads are {speedup:.2} times as fast as one");
}

fn seconds_per_tick(setup: &Setup<Reprise>, inputs: &Inputs<Action>, rounds: usize) -> f64 {
    let mut run = Run::new(setup);
    let start = run.state().clone();
    let play = || {
        run.restore(&start);
        let mut batch = run.batch();
        inputs.frames_after(0).for_each(|frame| batch.step(&frame));
    };
    min_seconds(rounds, play) / f64::from(inputs.ticks())
}

fn setup_from_text(level_text: String) -> Setup<Reprise> {
    let path = format!("{SCRATCH_FOLDER}/level.ron");
    std::fs::write(&path, level_text).unwrap();
    workloads::setup(&path)
}

fn level_length_scaling() {
    for level in ["1-3", "2-1", "3-1", "3-3"] {
        let [short, long] = [1, 10].map(|times| {
            let setup = setup_from_text(workloads::repeated_level(level, times));
            seconds_per_tick(&setup, &workloads::bundled_inputs(level), 200)
        });
        println!(
            "  {level}: a tick of {:.0} ns costs {:.2} times as much on a level 10 times as long",
            short * 1e9,
            long / short
        );
    }
}

fn crowd_scaling() {
    let mut inputs = Inputs::default();
    for action in [Action::Shoot, Action::Jump].repeat(30) {
        let frame = Frame::from_iter([Action::Right, action]);
        inputs.push(5, frame).unwrap();
    }
    let [few, many] = [1000, 10_000].map(|walkers| {
        let setup = setup_from_text(workloads::crowded_level(walkers, 0));
        seconds_per_tick(&setup, &inputs, 7)
    });
    println!(
        "  1,000 awake take {:.1} µs a tick, and 10,000 take {:.1} times that",
        few * 1e6,
        many / few
    );
}

/// Times the largest crowd that a level may have, with and without the most lifts.
fn lift_scaling() {
    let mut inputs = Inputs::default();
    inputs.push(TICKS_PER_SECOND, Frame::EMPTY).unwrap();
    let [without, with] = [0, 1000].map(|lifts| {
        let setup = setup_from_text(workloads::crowded_level(98_000, lifts));
        seconds_per_tick(&setup, &inputs, 3)
    });
    println!(
        "  98,000 awake take {:.1} ms a tick, and {:.1} times that among 1,000 lifts",
        without * 1e3,
        with / without
    );
}

/// Times `verify` on runs that collect a whole row of coins.
fn coin_scaling() {
    let path = format!("{SCRATCH_FOLDER}/coins.replay");
    for direction in [Action::Left, Action::Right] {
        let [few, many] = [10_000, 100_000].map(|coins| {
            let setup = setup_from_text(workloads::coin_row(coins, direction));
            let inputs = workloads::hold_until_finished(&setup, direction);
            Replay::new("coins", &setup, inputs).save(&path).unwrap();
            min_seconds(5, || run_quietly(&mut reprise(&["verify", &path])))
        });
        println!(
            "  {direction:?}: 10,000 coins take {:.0} ms, and 100,000 take {:.1} times that",
            few * 1e3,
            many / few
        );
    }
}

/// Times a snapshot and a restore from the middle of each level's bundled run.
fn snapshot_cost() {
    const PAIRS: u32 = 1000;
    for level in CAMPAIGN {
        let setup = workloads::setup(level);
        let inputs = workloads::bundled_inputs(level);
        let tick_seconds = seconds_per_tick(&setup, &inputs, 100);

        let mut run = Run::new(&setup);
        for frame in inputs.frames_after(0).take(inputs.ticks() as usize / 2) {
            run.step(frame);
        }
        let mut snapshot = run.state().clone();
        let total_seconds = min_seconds(50, || {
            for _ in 0..PAIRS {
                snapshot.clone_from(black_box(run.state()));
                run.restore(black_box(&snapshot));
            }
        });
        let pair_seconds = total_seconds / f64::from(PAIRS);
        println!(
            "  {level:8} a snapshot and a restore take {:.0} ns, or {:.1} ticks of {:.0} ns",
            pair_seconds * 1e9,
            pair_seconds / tick_seconds,
            tick_seconds * 1e9
        );
    }
}

fn solve_time() {
    let output = format!("{SCRATCH_FOLDER}/solved.replay");
    let solve = |level| run_quietly(&mut reprise(&["solve", level, "-o", &output]));
    let mut seconds = CAMPAIGN.map(|level| min_seconds(1, || solve(level)));
    seconds.sort_by(f64::total_cmp);
    let median = (seconds[4] + seconds[5]) / 2.0;
    let slowest = seconds[9];
    println!("  the median level takes {median:.2} s, and the slowest {slowest:.2} s");
}

/// Gives `solve --from` ten seconds on each bundled run but the boss's.
fn shortening() {
    let output = format!("{SCRATCH_FOLDER}/shortened.replay");
    let levels = &CAMPAIGN[..9];
    let mut total = 0.0;
    for level in levels {
        let from = format!("replays/{level}.replay.ron");
        let arguments = [
            "solve",
            level,
            "--from",
            &from,
            "--seconds",
            "10",
            "-o",
            &output,
        ];
        run_quietly(&mut reprise(&arguments));
        let (shortened, _) = Replay::<Reprise>::open(&output).unwrap();
        let ticks = shortened.inputs().ticks();
        let share = f64::from(ticks) / f64::from(workloads::bundled_inputs(level).ticks());
        println!("  {level}: {ticks} ticks, which is {share:.2} of the bundled run");
        total += share;
    }
    println!("  {:.3} on average", total / levels.len() as f64);
}

/// Times the whole process that verifies one short replay, beside a process that does nothing.
fn startup_time() {
    let baseline = min_seconds(200, || run_quietly(&mut Command::new("/bin/true")));
    for replay in ["replays/1-1-pinned.replay", "replays/1-1.replay.ron"] {
        let seconds = min_seconds(200, || run_quietly(&mut reprise(&["verify", replay])));
        println!(
            "  {replay} takes {:.2} ms, or {:.1} times /bin/true",
            seconds * 1e3,
            seconds / baseline
        );
    }
}
