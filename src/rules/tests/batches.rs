//! A batch of steps ends in the same state as single ones, wherever it is cut or looked at.

use reprise_engine::sim::State;
use reprise_engine::value::{Random, Rect};

use super::*;

const SIZE: Vec2 = Vec2::new(110, 16);
const TICKS: usize = 500;

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.range(0..=items.len() as i32 - 1) as usize]
}

/// A path of any speed, which may bend, bob and rest.
fn random_path(random: &mut Random) -> String {
    let mut point = || (random.range(-4..=4), random.range(-3..=3));
    let [to, via] = [point(), point()];
    let ticks = pick(&[0, 7, 13, 20, 45, 200], random);
    let rest = pick(&[0, 3, 50], random);
    let wave = pick(&[0, 0, 0, 5, 40], random);
    let path =
        format!("Path: (to: {to:?}, ticks: {ticks}, rest_ticks: {rest}, wave_pixels: {wave})");
    match random.chance(20) {
        true => format!("{path}, Waypoints: (via: [{via:?}])"),
        false => path,
    }
}

fn random_entity(random: &mut Random) -> String {
    let size = [(); 2].map(|()| pick(&[8, 16, 30, 70], random));
    let sized = format!("BoundingBox: (width: {}, height: {})", size[0], size[1]);
    let path = random_path(random);
    let (prefab, components) = match random.range(0..=15) {
        0..=2 => ("lift", path),
        3..=6 => ("press", format!("{path}, {sized}")),
        7 => ("moth", path),
        8 => ("moth", format!("{path}, Health: (most: 9)")),
        9 => (
            "moth",
            format!("{path}, Carries: (prefab: \"turret\", offset: (0, -9))"),
        ),
        10 => ("sign", format!("Solid: (), {sized}")),
        11 => ("sign", format!("Pickup: (coins: 1), {sized}")),
        12 => ("walker", sized),
        13 => ("checkpoint", String::new()),
        14 => (
            "helmed_walker",
            "Carries: (prefab: \"turret\", offset: (40, 0))".to_owned(),
        ),
        _ => (
            pick(&["turret", "hopper", "dropper"], random),
            String::new(),
        ),
    };
    let at = (random.range(0..=SIZE.x - 1), random.range(4..=SIZE.y - 2));
    format!("(prefab: {prefab:?}, at: {at:?}, components: ({components})),")
}

fn random_setup(random: &mut Random) -> Setup<Reprise> {
    let mut map = vec![String::new(); SIZE.y as usize];
    for cell in Rect::at(Vec2::ZERO, SIZE).points() {
        map[cell.y as usize].push(match cell {
            Vec2 { x: 50, y: 3 } => 'P',
            Vec2 { y: 15, .. } => pick(&['#', '#', '#', '#', '#', '#', 'S', '.'], random),
            _ if random.chance(2) => pick(&['#', '=', 'C', '^'], random),
            _ => '.',
        });
    }
    let entities = String::from_iter((0..random.range(5..=90)).map(|_| random_entity(random)));
    let speed = pick(&[576, 2000, 4096], random);
    let [nudge, reach] = [(); 2].map(|()| pick(&[4, 4, 90], random));
    let tuning = format!(
        "run_speed: {speed}, acceleration: {speed}, respawn_ticks: 5,
        corner_nudge_pixels: {nudge}, wall_reach_pixels: {reach}"
    );
    let text = format!("(map: {map:?}, tuning: ({tuning}), entities: [{entities}])");
    let mut setup = Setup::new(read_level(&text).unwrap());
    if random.chance(50) {
        setup.upgrades = upgrades::NAMES.to_vec();
    }
    setup.players = pick(&[1, 1, 1, 1, 2], random);
    setup
}

fn random_frames(random: &mut Random) -> Vec<Frame<Action>> {
    let mut frames = Vec::new();
    while frames.len() < TICKS {
        let heading = pick(&[Left, Right], random);
        for _ in 0..6 {
            let actions = [heading, heading, Jump, Shoot, Dash].into_iter();
            let mut frame = Frame::from_iter(actions.filter(|_| random.chance(55)));
            if random.chance(10) {
                frame = frame.pointing(Vec2::new(random.range(0..=1700), random.range(0..=250)));
            }
            frames.extend(vec![frame; random.range(1..=20) as usize]);
        }
    }
    frames
}

#[test]
fn a_batch_equals_single_steps_wherever_it_is_cut_and_does_less_work() {
    let mut work = [0, 0];
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let setup = random_setup(random);
        let frames = random_frames(random);

        let mut single = Run::new(&setup);
        let mut states: Vec<State<Reprise>> = vec![single.state().clone()];
        work[0] += work::steps_of(|| {
            for &frame in &frames {
                single.step(frame);
                states.push(single.state().clone());
            }
        });

        let mut run = Run::new(&setup);
        let cut = random.range(0..=frames.len() as i32) as usize;
        let look_percent = pick(&[0, 1, 4], random);
        work[1] += work::steps_of(|| {
            for part in [&frames[..cut], &frames[cut..]] {
                let mut batch = run.batch();
                for frame in part {
                    batch.step(frame);
                    let tick = batch.tick() as usize;
                    if random.chance(look_percent) {
                        assert_same(batch.run().state(), &states[tick], seed);
                    }
                }
                drop(batch);
                assert_same(run.state(), &states[run.state().tick() as usize], seed);
            }
        });
    }
    assert!(work[1] < work[0] * 9 / 10, "{work:?}");
}

/// Stands still for a while, singly and in a batch. Returns the single steps.
#[track_caller]
fn wait_among(entities: &str) -> Game {
    let map = [
        &format!("..P{}", ".".repeat(57)),
        &".".repeat(60),
        &"#".repeat(60),
    ];
    let mut game = Game::with_fields(&map.map(String::as_str), &format!("entities: [{entities}]"));
    let mut run = game.run.clone();
    let mut batch = run.batch();
    (0..200).for_each(|_| batch.step(&Frame::EMPTY));
    assert_same(batch.run().state(), game.hold(200, &[]).run.state(), 0);
    game
}

#[test]
fn a_hero_that_many_lifts_carry_far_in_one_tick_meets_what_was_parked() {
    // Each of them takes its rider along, so their steps add up.
    let path = "Path: (to: (9, 0), ticks: 30, rest_ticks: 100), BoundingBox: (width: 255)";
    let lifts = format!("(prefab: \"lift\", at: (7, 1), components: ({path})),").repeat(120);
    let wall = "Solid: (), BoundingBox: (width: 16, height: 16)";
    let game = wait_among(&format!(
        "{lifts} (prefab: \"sign\", at: (10, 0), components: ({wall}))"
    ));
    let steps = game.path.windows(2).map(|pair| pair[1].x - pair[0].x);
    assert!(steps.max() > Some(6 * TILE), "{game:?}");
}

#[test]
fn a_distant_turret_does_not_fire_from_inside_what_was_parked() {
    let turret = "(prefab: \"turret\", at: (15, 1), components: (Turret: (sight: 255)))";
    let wall = "Solid: (), BoundingBox: (width: 16, height: 16)";
    let lift = "(prefab: \"lift\", at: (50, 0))";
    let wall = format!("(prefab: \"sign\", at: (15, 1), components: ({wall}))");
    let game = wait_among(&format!("{turret}, {wall}, {lift}"));
    assert!(game.events.contains(&Event::Spat));
}

#[track_caller]
fn assert_same(state: &State<Reprise>, expected: &State<Reprise>, seed: u64) {
    let differences = || reprise_engine::replay::diff_states(expected, state);
    assert!(state == expected, "seed {seed}: {:#?}", differences());
}

#[test]
fn a_platform_never_steps_further_than_its_path_says() {
    let random = &mut Random::new(1);
    for _ in 0..1000 {
        let entity = format!(
            "(prefab: \"lift\", at: (0, 0), components: ({}))",
            random_path(random)
        );
        let game = Game::with_fields(&["P"], &format!("entities: [{entity}]"));
        let mut paths = game
            .run
            .state()
            .world
            .query::<(&Path, Option<&Waypoints>)>();
        let (path, waypoints) = paths.next().unwrap();
        let extent = path.extent(waypoints);
        for tick in 0..520 {
            let [from, to] = [tick, tick + 1].map(|tick| path.position(waypoints, tick));
            let step = (to.x - from.x).abs().max((to.y - from.y).abs());
            assert!(step <= path.max_step_pixels(waypoints), "{entity}");
            assert_eq!(extent.union(Rect::at(to, Vec2::ZERO)), extent, "{entity}");
        }
    }
}
