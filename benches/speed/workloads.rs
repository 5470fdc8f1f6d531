//! The runs and levels that are timed. They are seeded, so they always come out the same.

use std::path::Path;

use reprise::engine::replay::{self, Inputs, Replay};
use reprise::engine::search::Search;
use reprise::engine::sim::{Frame, Run, Setup, Simulation, TICKS_PER_SECOND};
use reprise::engine::text::Source;
use reprise::engine::value::{Random, Vec2};
use reprise::{Action, Reprise};

pub const CAMPAIGN: [&str; 10] = [
    "1-1", "1-2", "1-3", "2-1", "2-2", "2-3", "3-1", "3-2", "3-3", "3-boss",
];
pub const MINUTE: u32 = 60 * TICKS_PER_SECOND;

pub struct Workload {
    pub setup: Setup<Reprise>,
    pub inputs: Inputs<Action>,
    /// How much of the way to the goal it covers.
    pub percent: usize,
}

pub fn setup(level: impl AsRef<Path>) -> Setup<Reprise> {
    Setup::new(replay::level::<Reprise>(level.as_ref().to_str().unwrap()).unwrap())
}

pub fn bundled(level: &str) -> Inputs<Action> {
    Replay::<Reprise>::open(format!("replays/{level}.replay.ron"))
        .unwrap()
        .0
        .inputs()
        .clone()
}

/// Runs, jumps and shoots along the way of a finishing run, to and fro. Much of a level is one way only, so this turns
/// back at whichever tenth of it lets a short trial go back the furthest.
pub fn patrol(level: &str, ticks: u32) -> Workload {
    let setup = setup(level);
    let guide = if CAMPAIGN.contains(&level) {
        bundled(level)
    } else {
        Search::default().coarse(6).solve(&setup).unwrap()
    };
    let best = (3..=9)
        .max_by_key(|&tenths| patrol_from(tenths, &setup, guide.clone(), 8 * MINUTE).percent)
        .unwrap();
    patrol_from(best, &setup, guide, ticks)
}

fn patrol_from(
    tenths: usize,
    setup: &Setup<Reprise>,
    guide: Inputs<Action>,
    ticks: u32,
) -> Workload {
    let mut run = Run::new(setup);
    let start = run.state().clone();
    let way: Vec<Vec2> = guide
        .frames_after(0)
        .filter_map(|frame| (run.step(frame), Reprise::player(run.state())).1)
        .step_by(10)
        .collect();
    let last = way.len() * tenths / 10;

    // The first time through follows the guide, since random play would not get past every door and lift.
    let mut inputs = guide;
    inputs.truncate(10 * last as u32);
    run.restore(&start);
    inputs.frames_after(0).for_each(|frame| run.step(frame));
    let (mut random, mut target, mut step, mut stuck, mut least) =
        (Random::new(1), last, -1, 0, last);
    let mut safe = (run.state().clone(), 0);
    while inputs.ticks() < ticks {
        let apart = |run: &Run<Reprise>| {
            Reprise::player(run.state())
                .map(|at| (at - way[target]).x.abs() + (at - way[target]).y.abs())
        };
        let tries = (0..8).map(|_| attempt(run.clone(), &mut random, ticks - inputs.ticks()));
        let Some((next, holds)) = tries
            .filter(|it| !it.0.state().finished())
            .min_by_key(|it| apart(&it.0))
        else {
            run.restore(&safe.0);
            inputs.truncate(run.state().tick());
            continue;
        };
        holds
            .into_iter()
            .for_each(|(ticks, frame)| inputs.push(ticks, frame).unwrap());
        run = next;
        stuck += 1;
        if apart(&run) < Some(40) || stuck > 12 {
            least = if stuck > 12 { least } else { least.min(target) };
            step = if stuck > 12 || !(3..=last).contains(&target.saturating_add_signed(3 * step)) {
                -step
            } else {
                step
            };
            (target, stuck) = (target.saturating_add_signed(3 * step).min(last), 0);
        }
        safe = if safe.1 == 50 {
            (run.state().clone(), 0)
        } else {
            (safe.0, safe.1 + 1)
        };
    }
    Workload {
        setup: setup.clone(),
        inputs,
        percent: 100 * (last - least) / way.len(),
    }
}

type Holds = Vec<(u32, Frame<Action>)>;

fn attempt(
    mut run: Run<Reprise>,
    random: &mut Random,
    mut ticks_left: u32,
) -> (Run<Reprise>, Holds) {
    let (direction, mut holds) = (
        if random.chance(50) {
            Action::Left
        } else {
            Action::Right
        },
        Vec::new(),
    );
    for _ in 0..3 {
        let odds = [
            (direction, 90),
            (Action::Jump, 55),
            (Action::Shoot, 40),
            (Action::Dash, 10),
        ];
        let frame = odds
            .into_iter()
            .filter(|&(_, percent)| random.chance(percent))
            .map(|it| it.0)
            .collect();
        let ticks = (random.range(4..=24) as u32).min(ticks_left);
        (0..ticks).for_each(|_| run.step(frame));
        holds.push((ticks, frame));
        ticks_left -= ticks;
    }
    (run, holds)
}

/// A campaign level's map so many times side by side, with one start and no goal.
pub fn repeated(level: &str, times: usize) -> String {
    let file = Source::new(
        level,
        std::fs::read_to_string(format!("levels/{level}.ron")).unwrap(),
    );
    let rows: Vec<String> = file.root().unwrap().field("map").unwrap().parse().unwrap();
    let row =
        |row: &String| row.replace('F', ".") + &row.replace(['P', 'F'], ".").repeat(times - 1);
    format!("(map: {:?})", rows.iter().map(row).collect::<Vec<_>>())
}

/// So many walkers that never sleep, in pens of ten, and a hero among them.
pub fn crowd(walkers: usize) -> String {
    let (pens, floor) = (
        format!("#{}", "x.x.x.x.x.x.x.x.x.x.#".repeat(10)),
        "#".repeat(211),
    );
    let rows = [
        vec![format!("#P{}#", ".".repeat(208)), floor.clone()],
        [pens, floor]
            .into_iter()
            .cycle()
            .take(walkers / 50)
            .collect(),
    ];
    let walker = "(Enemy: (), Walker: (speed: 128, walk_ticks: (90, 240), rest_ticks: (20, 60)), Body: (),
        Gravity: (pull: 96, fall_speed: 1408), BoundingBox: (width: 12, height: 12), Animation: (name: \"walker\"))";
    format!(
        "(prefabs: {{\"restless\": {walker}}}, legend: {{'x': \"restless\"}}, map: {:?})",
        rows.concat()
    )
}
