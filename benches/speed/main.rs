//! How fast the simulation is. `docs/performance.md` has the figures.
//!
//! Words after `--` choose the parts to run. `COURSE_LEVEL` names another level for the first row, and `BASELINE` gives
//! another program's ticks a second, to divide by.

mod workloads;

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use reprise::engine::replay::{Inputs, Replay};
use reprise::engine::sim::{Frame, Run, Setup};
use reprise::{Action, Reprise};
use workloads::{CAMPAIGN, MINUTE, Workload};

const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");
const COURSE: &str = "benches/speed/course.txt";

fn main() {
    let parts: [(&str, fn()); 7] = [
        ("verify", verify),
        ("threads", threads),
        ("length", length),
        ("crowd", crowd),
        ("snapshot", snapshot),
        ("solve", solve),
        ("start", start),
    ];
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, part) in parts
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        println!("\n{name}");
        part();
    }
}

/// The least of several times, since noise only ever adds.
fn seconds(rounds: usize, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..rounds).map(once).fold(f64::MAX, f64::min)
}

fn succeed(command: &mut Command) {
    assert!(
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success(),
        "{command:?}"
    );
}

fn reprise<const N: usize>(arguments: [&str; N]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reprise"));
    command.args(arguments);
    command
}

/// It is kept between runs, so a later build has to reach the checksums of the one that made it.
fn long_run(level: &str, minutes: u32) -> String {
    let name = Path::new(level).file_stem().unwrap().display();
    let path = format!("{FOLDER}/long/{name}.replay");
    if !Path::new(&path).exists() {
        let Workload {
            setup,
            inputs,
            percent,
        } = workloads::patrol(level, minutes * MINUTE);
        Replay::new(&name.to_string(), &setup, inputs)
            .save(&path)
            .unwrap();
        println!("  (made {name}, which goes to and fro over {percent}% of the way)");
    }
    path
}

fn verify() {
    let course = std::env::var("COURSE_LEVEL").unwrap_or(COURSE.to_owned());
    let baseline: Option<f64> = std::env::var("BASELINE")
        .ok()
        .map(|rate| rate.parse().unwrap());
    for level in [course.as_str()].into_iter().chain(CAMPAIGN) {
        let path = long_run(level, 60);
        let rate = f64::from(60 * MINUTE) / seconds(7, || succeed(&mut reprise(["verify", &path])));
        let ratio = baseline
            .map(|baseline| format!(", {:.0} times the baseline", rate / baseline))
            .unwrap_or_default();
        println!(
            "  {level:8} {:.2} million ticks a second{ratio}",
            rate / 1e6
        );
    }
}

fn threads() {
    let paths = CAMPAIGN.map(|level| long_run(level, 60));
    let [one, two] = ["1", "2"].map(|threads| {
        seconds(5, || {
            succeed(
                reprise(["verify"])
                    .args(&paths)
                    .env("RAYON_NUM_THREADS", threads),
            )
        })
    });
    println!("  two threads are {:.2} times as fast as one", one / two);
}

fn tick_seconds(setup: &Setup<Reprise>, inputs: &Inputs<Action>, rounds: usize) -> f64 {
    let mut run = Run::new(setup);
    let start = run.state().clone();
    let play = || {
        run.restore(&start);
        inputs.frames_after(0).for_each(|frame| run.step(frame));
    };
    seconds(rounds, play) / f64::from(inputs.ticks())
}

fn setup_of(text: String) -> Setup<Reprise> {
    let path = format!("{FOLDER}/level.ron");
    std::fs::write(&path, text).unwrap();
    workloads::setup(path)
}

fn length() {
    for level in ["1-3", "2-1", "3-3"] {
        let [short, long] = [1, 10].map(|times| {
            tick_seconds(
                &setup_of(workloads::repeated(level, times)),
                &workloads::bundled(level),
                200,
            )
        });
        println!(
            "  {level}: a tick of {:.0} ns costs {:.2} times as much on a level 10 times as long",
            short * 1e9,
            long / short
        );
    }
}

fn crowd() {
    let mut inputs = Inputs::default();
    for actions in [
        [Action::Right, Action::Shoot],
        [Action::Right, Action::Jump],
    ]
    .repeat(30)
    {
        inputs.push(5, Frame::from_iter(actions)).unwrap();
    }
    let [few, many] = [1000, 10_000]
        .map(|walkers| tick_seconds(&setup_of(workloads::crowd(walkers)), &inputs, 7));
    println!(
        "  1,000 awake take {:.1} µs a tick, and 10,000 take {:.1} times that",
        few * 1e6,
        many / few
    );
}

fn snapshot() {
    const TIMES: u32 = 1000;
    for level in CAMPAIGN {
        let (setup, inputs) = (workloads::setup(level), workloads::bundled(level));
        let (tick, mut run) = (tick_seconds(&setup, &inputs, 100), Run::new(&setup));
        inputs
            .frames_after(0)
            .take(inputs.ticks() as usize / 2)
            .for_each(|frame| run.step(frame));
        let mut copy = run.state().clone();
        let mut both = |_| {
            copy.clone_from(black_box(run.state()));
            run.restore(black_box(&copy));
        };

        let pair = seconds(50, || (0..TIMES).for_each(&mut both)) / f64::from(TIMES);
        println!(
            "  {level:8} a snapshot and a restore take {:.0} ns, or {:.1} ticks of {:.0} ns",
            pair * 1e9,
            pair / tick,
            tick * 1e9
        );
    }
}

fn solve() {
    let out = format!("{FOLDER}/solved.replay");
    let mut times =
        CAMPAIGN.map(|level| seconds(1, || succeed(&mut reprise(["solve", level, "-o", &out]))));
    times.sort_by(f64::total_cmp);
    println!(
        "  the median level takes {:.2} s, and the slowest {:.2} s",
        (times[4] + times[5]) / 2.0,
        times[9]
    );
}

fn start() {
    let nothing = seconds(200, || succeed(&mut Command::new("/bin/true")));
    for replay in ["replays/1-1-pinned.replay", "replays/1-1.replay.ron"] {
        let short = seconds(200, || succeed(&mut reprise(["verify", replay])));
        println!(
            "  {replay} takes {:.2} ms, or {:.1} times /bin/true",
            short * 1e3,
            short / nothing
        );
    }
}
