//! What has to hold of every bundled level.

use std::collections::HashSet;

use reprise::engine::replay::{self, Replay};
use reprise::engine::search::Search;
use reprise::engine::sim::{Frame, Run, Setup, Simulation, State};
use reprise::engine::value::{Random, Vec2};
use reprise::{Action, Reprise};

use crate::sandbox::{HANG_TIMEOUT, PROJECT, Sandbox};

pub const CAMPAIGN: [&str; 10] = [
    "1-1", "1-2", "1-3", "2-1", "2-2", "2-3", "3-1", "3-2", "3-3", "3-boss",
];

pub const STUDIO: [&str; 7] = ["4-1", "4-2", "4-3", "4-4", "4-5", "4-6", "4-boss"];

// Symbols on a level's map.
const CHECKPOINT: char = '!';
const SECRET: char = 'T';
const GOAL: char = 'F';
const RECORDER: char = 'R';

/// How wide each of the studio's rooms is.
const ROOM_PIXELS: i32 = 24 * 16;

pub fn whole_game() -> Vec<&'static str> {
    [&CAMPAIGN[..], &STUDIO].concat()
}

fn bundled_levels() -> Vec<&'static str> {
    [whole_game(), vec!["bonus", "duet-1", "duet-2", "duet-3"]].concat()
}

fn setup(level: &str) -> Setup<Reprise> {
    Setup::new(replay::level::<Reprise>(level).unwrap())
}

fn level_text(id: &str) -> String {
    std::fs::read_to_string(format!("levels/{id}.ron")).unwrap()
}

fn is_map_row(line: &str) -> bool {
    line.trim_start().starts_with('"') && !line.contains("\": ")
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
fn the_platformer_is_deterministic() {
    reprise::engine::search::check_determinism::<Reprise>().unwrap();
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
fn the_solver_drags_crates_to_finish_the_bonus_level() {
    let search = Search::default().time_limit(HANG_TIMEOUT);
    let inputs = search.solve(&setup("bonus")).unwrap();
    assert!(inputs.holds().any(|(_, frame)| frame.holds(Action::Grab)));
}

#[test]
fn each_level_before_the_boss_has_one_secret_and_it_is_reachable() {
    let sandbox = Sandbox::new();
    let move_goal_to_secret = |line: &str| {
        if is_map_row(line) {
            line.replace(GOAL, ".").replace(SECRET, &GOAL.to_string())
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
fn each_run_in_the_studio_makes_echoes_in_every_room_and_takes_the_one_secret() {
    for id in STUDIO {
        assert_eq!(positions_of(id, SECRET).len(), 1, "{id}");
        let path = format!("replays/{id}.replay.ron");
        let (replay, setup) = Replay::<Reprise>::open(&path).unwrap();
        let mut run = Run::new(&setup);
        let mut rooms = HashSet::new();
        for frame in replay.inputs().frames_after(0) {
            run.step(frame);
            if frame.holds(Action::Echo) {
                rooms.insert(Reprise::player(run.state()).unwrap().x / ROOM_PIXELS);
            }
        }
        assert_eq!(rooms.len(), positions_of(id, RECORDER).len(), "{id}");
        assert_eq!(
            Sandbox::new().verdict(&format!("{PROJECT}/{path}"))["secrets"],
            1,
            "{id}"
        );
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

/// The states of a level's bundled run in its last seconds.
fn final_approach(id: &str) -> Vec<State<Reprise>> {
    const APPROACH_TICKS: u32 = 300;

    let (replay, _) = Replay::<Reprise>::open(format!("replays/{id}.replay.ron")).unwrap();
    let mut run = Run::new(&setup(id));
    let mut states = Vec::new();
    for frame in replay.inputs().frames_after(0) {
        run.step(frame);
        let is_late = run.state().tick() + APPROACH_TICKS > replay.inputs().ticks();
        if is_late && !run.state().finished() {
            states.push(run.state().clone());
        }
    }
    states
}

fn random_move(random: &mut Random) -> Frame<Action> {
    let direction = if random.chance(50) {
        Action::Left
    } else {
        Action::Right
    };
    let mut frame = Frame::from_iter([direction]);
    if random.chance(60) {
        frame = frame.with(Action::Jump);
    }
    if random.chance(25) {
        frame = frame.with(Action::Dash);
    }
    frame
}

/// Looks for a place straight above the goal that the hero can reach without finishing.
///
/// It plays at random from the given states, and from each new place that it comes to. That way it
/// also climbs whatever stands near the goal.
fn find_overshoot(
    setup: &Setup<Reprise>,
    mut starts: Vec<State<Reprise>>,
    goal: Vec2,
) -> Option<Vec2> {
    const ATTEMPTS: u32 = 20_000;
    const MOVES_PER_ATTEMPT: u32 = 6;
    const PLACE_PIXELS: i32 = 8;
    /// No leap is this long, so what lies further from the goal is not worth exploring.
    const RANGE_PIXELS: i32 = 40 * 16;

    let mut run = Run::new(setup);
    let mut random = Random::new(0);
    let mut places = HashSet::new();
    for _ in 0..ATTEMPTS {
        let index = random.word() as usize % starts.len();
        run.restore(&starts[index]);
        for _ in 0..MOVES_PER_ATTEMPT {
            let frame = random_move(&mut random);
            for _ in 0..random.range(1..=20) {
                run.step(frame);
            }
            if run.state().finished() {
                break;
            }
            let hero = Reprise::player(run.state()).unwrap();
            let offset = hero - goal;
            if offset.x.abs() < PLACE_PIXELS && offset.y < 0 {
                return Some(hero);
            }
            let is_near = offset.x.abs().max(offset.y.abs()) < RANGE_PIXELS;
            if is_near && places.insert(hero / PLACE_PIXELS) {
                starts.push(run.state().clone());
            }
        }
    }
    None
}

#[test]
fn the_hero_cannot_pass_over_a_goal_even_with_overdrive_and_two_more_dashes() {
    let sandbox = Sandbox::new();
    let mut overshoots = Vec::new();
    // The studio's goals are under ceilings.
    for id in [&CAMPAIGN[..], &["bonus"]].concat() {
        let text = level_text(id).replacen("map:", "tuning: (dashes: 3), map:", 1);
        sandbox.write("dashing.ron", text);
        let mut setup = setup(sandbox.path("dashing.ron").to_str().unwrap());
        setup.upgrades = vec!["overdrive"];

        let goals = positions_of(id, GOAL);
        assert_eq!(goals.is_empty(), id == "3-boss", "{id}");
        for goal in goals {
            if let Some(hero) = find_overshoot(&setup, final_approach(id), goal) {
                overshoots.push(format!("{id} at {hero:?}"));
            }
        }
    }
    assert!(overshoots.is_empty(), "{overshoots:#?}");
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
