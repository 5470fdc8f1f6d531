//! What has to hold of every bundled level.

use reprise::engine::replay::{self, Replay};
use reprise::engine::search::Search;
use reprise::engine::sim::{Frame, Run, Setup};
use reprise::engine::value::Vec2;
use reprise::{Action, Reprise};

use crate::sandbox::{HANG_TIMEOUT, Sandbox};

pub const CAMPAIGN: [&str; 10] = [
    "1-1", "1-2", "1-3", "2-1", "2-2", "2-3", "3-1", "3-2", "3-3", "3-boss",
];

// Symbols on a level's map.
const CHECKPOINT: char = '!';
const SECRET: char = 'T';
const GOAL: &str = "F";

/// The campaign and then the bonus level.
fn bundled_levels() -> Vec<&'static str> {
    [&CAMPAIGN[..], &["bonus"]].concat()
}

fn setup(level: &str) -> Setup<Reprise> {
    Setup::new(replay::level::<Reprise>(level).unwrap())
}

fn level_text(id: &str) -> String {
    std::fs::read_to_string(format!("levels/{id}.ron")).unwrap()
}

fn is_map_row(line: &str) -> bool {
    line.trim_start().starts_with('"')
}

/// The middle of the bottom edge of each cell that has this symbol, in world pixels.
fn positions_of(id: &str, symbol: char) -> Vec<Vec2> {
    let text = level_text(id);
    let mut positions = Vec::new();
    for (y, line) in text.lines().filter(|line| is_map_row(line)).enumerate() {
        let row = line.trim_start().trim_start_matches('"');
        for (x, _) in row.match_indices(symbol) {
            positions.push(Vec2::new(16 * x as i32 + 8, 16 * y as i32 + 16));
        }
    }
    positions
}

#[track_caller]
fn assert_solvable(what: &str, setup: &Setup<Reprise>) {
    Search::default()
        .coarse(6)
        .time_limit(HANG_TIMEOUT)
        .solve(setup)
        .expect(what);
}

#[test]
fn each_level_has_a_linked_run_that_finishes_it_with_no_upgrades() {
    let sandbox = Sandbox::new();
    let listed = sandbox.ok("levels --json").json_lines();
    let ids: Vec<_> = listed.iter().map(|level| level["id"].clone()).collect();
    assert_eq!(ids, bundled_levels());
    for id in bundled_levels() {
        let text = std::fs::read_to_string(format!("replays/{id}.replay.ron")).unwrap();
        assert!(!text.contains("pinned"), "{id}");
        assert_eq!(text.contains("Grab"), id == "bonus", "{id}");
        sandbox.write("run.replay.ron", text);
        let verdict = sandbox.verdict("run.replay.ron");
        assert_eq!(verdict["level"], id, "{verdict}");
        assert_eq!(verdict["outcome"], "finished", "{verdict}");
        assert!(verdict["upgrades"][0].is_null(), "{verdict}");
    }
}

#[test]
fn the_goal_is_reachable_with_coarse_inputs_from_the_start_and_from_every_checkpoint() {
    for id in CAMPAIGN {
        let checkpoints = positions_of(id, CHECKPOINT);
        assert!(!checkpoints.is_empty(), "{id}");
        let mut setup = setup(id);
        assert_solvable(&format!("{id} from the start"), &setup);
        for checkpoint in checkpoints {
            setup.start = Some(checkpoint);
            assert_solvable(&format!("{id} from {checkpoint:?}"), &setup);
        }
    }
}

#[test]
fn each_level_before_the_boss_has_one_secret_and_it_is_reachable() {
    let sandbox = Sandbox::new();
    let move_goal_to_secret = |line: &str| {
        if is_map_row(line) {
            line.replace(GOAL, ".").replace(SECRET, GOAL)
        } else {
            line.to_owned()
        }
    };
    for id in &CAMPAIGN[..9] {
        assert_eq!(positions_of(id, SECRET).len(), 1, "{id}");
        let lines: Vec<_> = level_text(id).lines().map(move_goal_to_secret).collect();
        sandbox.write("secret.ron", lines.join("\n"));
        assert_solvable(id, &setup(sandbox.path("secret.ron").to_str().unwrap()));
    }
}

#[test]
fn beyond_the_first_level_holding_right_while_hopping_finishes_none() {
    let right = Frame::from_iter([Action::Right]);
    let rhythms = [
        (1, 2),
        (8, 16),
        (12, 42),
        (20, 22),
        (20, 40),
        (30, 40),
        (45, 46),
    ];
    for id in &bundled_levels()[1..] {
        let setup = setup(id);
        for (jump_ticks, period_ticks) in rhythms {
            let mut run = Run::new(&setup);
            for tick in 0..10_000 {
                if tick % period_ticks < jump_ticks {
                    run.step(right.with(Action::Jump));
                } else {
                    run.step(right);
                }
            }
            assert!(
                !run.state().finished(),
                "{id}, jumping for {jump_ticks} ticks in {period_ticks}"
            );
        }
    }
}

#[test]
fn a_short_fuzz_finds_no_violation() {
    for id in bundled_levels() {
        Search::default().fuzz(&setup(id), 30_000).expect(id);
    }
}

#[test]
fn the_bundled_run_of_each_level_would_win_gold() {
    let campaign = include_str!("../../assets/campaign.ron");
    for id in bundled_levels() {
        let before_medals = format!("(id: \"{id}\", medals: (");
        let (_, medals) = campaign.split_once(&before_medals).unwrap();
        let gold_ticks: u32 = medals.split(',').next().unwrap().parse().unwrap();
        let (replay, _) = Replay::<Reprise>::open(format!("replays/{id}.replay.ron")).unwrap();
        assert!(replay.inputs().ticks() <= gold_ticks, "{id}");
    }
}
