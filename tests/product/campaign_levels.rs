//! What has to hold of every bundled level.

use reprise::engine::replay::{self, Replay};
use reprise::engine::search::Search;
use reprise::engine::sim::{Frame, Run, Setup};
use reprise::engine::value::Vec2;
use reprise::{Action, Reprise};

use crate::sandbox::{HANG, Sandbox};

pub const CAMPAIGN: [&str; 10] = [
    "1-1", "1-2", "1-3", "2-1", "2-2", "2-3", "3-1", "3-2", "3-3", "3-boss",
];

fn setup(level: &str) -> Setup<Reprise> {
    Setup::new(replay::level::<Reprise>(level).unwrap())
}

fn text(id: &str) -> String {
    std::fs::read_to_string(format!("levels/{id}.ron")).unwrap()
}

fn is_map_row(line: &str) -> bool {
    line.trim_start().starts_with('"')
}

/// Where something stands that is on the map under this symbol.
fn places(id: &str, symbol: char) -> Vec<Vec2> {
    let text = text(id);
    let rows = text
        .lines()
        .filter(|line| is_map_row(line))
        .map(|line| line.trim_start().trim_start_matches('"'));
    let cells = rows.enumerate().flat_map(|(y, row)| {
        row.match_indices(symbol)
            .map(move |(x, _)| (x as i32, y as i32))
    });
    cells
        .map(|(x, y)| Vec2::new(16 * x + 8, 16 * y + 16))
        .collect()
}

#[track_caller]
fn solve(what: &str, setup: &Setup<Reprise>) {
    Search::default()
        .coarse(6)
        .time_limit(HANG)
        .solve(setup)
        .expect(what);
}

#[test]
fn each_level_has_a_linked_run_that_finishes_it_with_no_upgrades() {
    let sandbox = Sandbox::new();
    let ids: Vec<_> = sandbox
        .ok("levels --json")
        .lines()
        .iter()
        .map(|level| level["id"].clone())
        .collect();
    assert_eq!(ids, [&CAMPAIGN[..], &["bonus"]].concat());
    for id in CAMPAIGN.into_iter().chain(["bonus"]) {
        let text = std::fs::read_to_string(format!("replays/{id}.replay.ron")).unwrap();
        assert!(
            !text.contains("pinned") && text.contains("Grab") == (id == "bonus"),
            "{id}"
        );
        sandbox.write("run.replay.ron", text);
        let verdict = sandbox.ok("verify --json run.replay.ron").json();
        assert!(
            verdict["level"] == id
                && verdict["outcome"] == "finished"
                && verdict["upgrades"][0].is_null(),
            "{verdict}"
        );
    }
}

#[test]
fn the_goal_is_reachable_with_coarse_inputs_from_the_start_and_from_every_checkpoint() {
    for id in CAMPAIGN {
        let checkpoints = places(id, '!');
        assert!(!checkpoints.is_empty(), "{id}");
        for start in [None].into_iter().chain(checkpoints.into_iter().map(Some)) {
            let mut setup = setup(id);
            setup.start = start;
            solve(&format!("{id} from {start:?}"), &setup);
        }
    }
}

#[test]
fn each_level_before_the_boss_has_one_secret_and_it_is_reachable() {
    let sandbox = Sandbox::new();
    for id in &CAMPAIGN[..9] {
        assert_eq!(places(id, 'T').len(), 1, "{id}");
        let swap = |line: &str| {
            if is_map_row(line) {
                line.replace('F', ".").replace('T', "F")
            } else {
                line.to_owned()
            }
        };
        sandbox.write(
            "secret.ron",
            text(id).lines().map(swap).collect::<Vec<_>>().join("\n"),
        );
        solve(id, &setup(sandbox.path("secret.ron").to_str().unwrap()));
    }
}

#[test]
fn beyond_the_first_level_holding_right_while_hopping_finishes_none() {
    let right = Frame::from_iter([Action::Right]);
    for id in CAMPAIGN[1..].iter().chain(&["bonus"]) {
        let setup = setup(id);
        for (held, period) in [
            (1, 2),
            (8, 16),
            (12, 42),
            (20, 22),
            (20, 40),
            (30, 40),
            (45, 46),
        ] {
            let mut run = Run::new(&setup);
            (0..10_000).for_each(|tick| {
                run.step(if tick % period < held {
                    right.with(Action::Jump)
                } else {
                    right
                })
            });
            assert!(
                !run.state().finished(),
                "{id}, jumping for {held} ticks in {period}"
            );
        }
    }
}

#[test]
fn a_short_fuzz_finds_no_violation() {
    for id in CAMPAIGN.into_iter().chain(["bonus"]) {
        Search::default().fuzz(&setup(id), 30_000).expect(id);
    }
}

#[test]
fn the_bundled_run_of_each_level_would_win_gold() {
    let plan = include_str!("../../assets/campaign.ron");
    for id in CAMPAIGN.into_iter().chain(["bonus"]) {
        let (_, medals) = plan
            .split_once(&format!("(id: \"{id}\", medals: ("))
            .unwrap();
        let gold: u32 = medals.split(',').next().unwrap().parse().unwrap();
        let (run, _) = Replay::<Reprise>::open(format!("replays/{id}.replay.ron")).unwrap();
        assert!(run.inputs().ticks() <= gold, "{id}");
    }
}
