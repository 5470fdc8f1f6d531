use proptest::prelude::*;

use super::*;

fn random_map(symbols: &'static str) -> impl Strategy<Value = Vec<String>> {
    let row = prop::collection::vec(prop::sample::select(symbols.chars().collect::<Vec<_>>()), 9);
    prop::collection::vec(row, 7).prop_map(|mut rows| {
        rows[3][4] = 'P';
        rows.into_iter().map(String::from_iter).collect()
    })
}

fn random_inputs() -> impl Strategy<Value = Vec<(u32, Vec<Action>)>> {
    prop::collection::vec(
        (
            1..20_u32,
            prop::sample::subsequence(&[Left, Right, Up, Down, Jump, Shoot, Dash][..], 0..4),
        ),
        30,
    )
}

/// Draws the same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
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
        movers in prop::collection::vec((any::<bool>(), (0..9, 0..7), (-6..6, -6..6), 1..60), 3),
        inputs in random_inputs(),
        pointers in prop::collection::vec(prop::option::weighted(0.7, (0..144, 0..112)), 30),
    ) {
        let speeds = ["run_speed", "acceleration", "jump_speed", "fall_speed", "dash_speed", "climb_speed", "wall_kick_speed"];
        let tuning = speeds.map(|name| format!("{name}: {speed}")).join(",");
        let entities = movers.iter().map(|(is_solid, at, to, ticks)| {
            let prefab = if *is_solid { "press" } else { "lift" };
            format!("(prefab: {prefab:?}, at: {at:?}, components: (Path: (to: {to:?}, ticks: {ticks}, rest_ticks: 3))),")
        });
        let level = read(&format!("(map: {map:?}, tuning: ({tuning}), entities: [{}])", String::from_iter(entities)));
        let mut played = Played::set_up(level.unwrap(), |setup| setup.sandbox = true);
        // Each tick that is played checks it.
        for ((ticks, actions), pointer) in inputs.into_iter().zip(pointers) {
            let frame = Frame::from_iter(actions);
            played.hold_frame(ticks, pointer.map_or(frame, |(x, y)| frame.pointing(Vec2::new(x, y))));
        }
    }

    #[test]
    fn a_mirrored_run_of_a_mirrored_level_is_the_mirror_image(mut map in random_map("........##Bo=S~V"), inputs in random_inputs()) {
        // A floor, because a respawn faces right in both.
        map.push("#".repeat(9));
        let mirrored: Vec<String> = map.iter().map(|row| row.chars().rev().collect()).collect();
        let (mut one, mut other) = (Played::on(&map, 0), Played::on(&mirrored, 0));
        let mirror = |action: &Action| match action { Left => Right, Right => Left, &other => other };
        for (ticks, actions) in [(1, vec![Right])].into_iter().chain(inputs) {
            one.hold(ticks, &actions);
            other.hold(ticks, &actions.iter().map(mirror).collect::<Vec<_>>());
            prop_assert_eq!(Vec2::new(9 * TILE - one.hero().x, one.hero().y), other.hero());
        }
    }
}
