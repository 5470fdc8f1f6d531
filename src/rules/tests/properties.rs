//! Properties that hold for random levels and random inputs.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const COLUMNS: i32 = 9;
const ROWS: i32 = 7;

/// A map of symbols drawn from a string, with the hero in the middle.
fn random_map(symbols: &'static str) -> impl Strategy<Value = Vec<String>> {
    let symbol = prop::sample::select(symbols.chars().collect::<Vec<_>>());
    let row = prop::collection::vec(symbol, COLUMNS as usize);
    prop::collection::vec(row, ROWS as usize).prop_map(|mut rows| {
        rows[ROWS as usize / 2][COLUMNS as usize / 2] = 'P';
        rows.into_iter().map(String::from_iter).collect()
    })
}

fn random_script() -> impl Strategy<Value = Vec<(u32, Vec<Action>)>> {
    let held = prop::sample::subsequence(&[Left, Right, Up, Down, Jump, Shoot, Dash][..], 0..4);
    prop::collection::vec((1..20_u32, held), 30)
}

/// Three lifts or presses, as the items of an `entities` list.
fn random_platforms() -> impl Strategy<Value = String> {
    let parameters = (any::<bool>(), (0..COLUMNS, 0..ROWS), (-6..6, -6..6), 1..60);
    let platform = parameters.prop_map(|(is_solid, at, to, ticks)| {
        let prefab = if is_solid { "press" } else { "lift" };
        let path = format!("Path: (to: {to:?}, ticks: {ticks}, rest_ticks: 3)");
        format!("(prefab: {prefab:?}, at: {at:?}, components: ({path})),")
    });
    prop::collection::vec(platform, 3).prop_map(|platforms| platforms.concat())
}

/// Where the pointer is held, if it is, in each step of a script.
fn random_pointers() -> impl Strategy<Value = Vec<Option<(i32, i32)>>> {
    let pixel = (0..COLUMNS * TILE, 0..ROWS * TILE);
    prop::collection::vec(prop::option::weighted(0.7, pixel), 30)
}

/// The fields of a tuning in which the hero does everything at one speed.
fn uniform_tuning(speed: i32) -> String {
    let fields = [
        "run_speed",
        "acceleration",
        "jump_speed",
        "fall_speed",
        "dash_speed",
        "climb_speed",
        "wall_kick_speed",
    ];
    fields.map(|field| format!("{field}: {speed}")).join(",")
}

fn mirror(action: &Action) -> Action {
    match *action {
        Left => Right,
        Right => Left,
        other => other,
    }
}

/// Draws the same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn no_body_ever_overlaps_a_solid_at_any_allowed_speed_among_dragged_and_moving_blocks(
        map in random_map("..........##B?o^wh=HS~CDKVjtr"),
        speed in 100..=4096,
        platforms in random_platforms(),
        script in random_script(),
        pointers in random_pointers(),
    ) {
        let tuning = uniform_tuning(speed);
        let text = format!("(map: {map:?}, tuning: ({tuning}), entities: [{platforms}])");
        let mut game = Game::with_setup(read_level(&text).unwrap(), |setup| setup.sandbox = true);
        for ((ticks, actions), pointer) in script.into_iter().zip(pointers) {
            let mut frame = Frame::from_iter(actions);
            if let Some((x, y)) = pointer {
                frame = frame.pointing(Vec2::new(x, y));
            }
            for _ in 0..ticks {
                // This checks the invariants, which cover the other bodies.
                game.hold_frame(1, frame);
                prop_assert!(!game.is_hero_inside_solid(), "{:?}", game);
            }
        }
    }

    #[test]
    fn a_mirrored_run_of_a_mirrored_level_is_the_mirror_image(
        mut map in random_map("........##Bo=S~V"),
        mut script in random_script(),
    ) {
        // The hero starts and respawns facing right in both levels. A floor rules out respawns,
        // and a first step makes the two face opposite ways.
        map.push("#".repeat(COLUMNS as usize));
        script.insert(0, (1, vec![Right]));

        let mirrored_map: Vec<String> = map.iter().map(|row| row.chars().rev().collect()).collect();
        let mut game = Game::on_map(&map, 0);
        let mut mirrored = Game::on_map(&mirrored_map, 0);
        for (ticks, actions) in script {
            let mirrored_actions: Vec<Action> = actions.iter().map(mirror).collect();
            let feet = game.hold(ticks, &actions).hero();
            let mirrored_feet = mirrored.hold(ticks, &mirrored_actions).hero();
            prop_assert_eq!(Vec2::new(COLUMNS * TILE - feet.x, feet.y), mirrored_feet);
        }
    }
}
