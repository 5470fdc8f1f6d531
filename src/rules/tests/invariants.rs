//! Tests of the invariant that no body is inside a solid, and of its one exception.

use reprise_engine::ecs::Component;

use super::*;

const WIDE_HERO: &str = r#"prefabs: {"hero": (BoundingBox: (width: 127))}"#;

/// Whether the invariants object once the first entity with a `T` is moved to `feet`.
fn is_caught_at<T: Component<Parts>>(game: &Game, feet: Vec2) -> bool {
    let mut state = game.run.state().clone();
    let mut bodies = game.world().query::<(Entity, &Body)>();
    let (entity, _) = bodies
        .find(|&(entity, _)| game.world().has::<T>(entity))
        .unwrap();
    state.world.insert(entity, Transform::at(feet));
    let verdict = game.run.rules().check(&state);
    verdict.is_err_and(|fault| fault.ends_with("is inside a solid"))
}

#[test]
fn a_hero_too_wide_for_its_level_starts_in_the_sky_and_plays_on_inside_the_edges() {
    let mut game = Game::with_fields(&["P...", "####"], WIDE_HERO);
    assert_eq!(game.hero(), Vec2::new(8, 0));
    game.play(&[(30, &[]), (30, &[Left, Jump]), (30, &[Right, Dash])]);
    assert!(game.is_hero_inside_solid());
}

#[test]
fn a_hero_with_no_room_starts_inside_a_press_that_fills_the_sky() {
    let mut map = vec!["P..."];
    map.extend(["####"; 8]);
    let press = "(BoundingBox: (width: 255, height: 255), Path: (to: (0, 0)))";
    let fields = format!(r#"entities: [(prefab: "press", at: (0, 1), components: {press})]"#);
    let mut game = Game::with_fields(&map, &fields);
    assert_eq!(game.hero(), Vec2::new(8, 0));
    assert!(game.hold(30, &[Right]).is_hero_inside_solid());
}

#[test]
fn any_other_overlap_with_a_solid_is_caught() {
    let map = ["P..w................", "", "", "", "#"];
    let in_tile = Vec2::new(8, 5 * TILE);
    let in_edge = Vec2::new(0, TILE);
    let in_press = Vec2::new(10 * TILE, 3 * TILE);
    let in_high_press = Vec2::new(17 * TILE, 0);
    let presses = r#"entities: [(prefab: "press", at: (10, 2)), (prefab: "press", at: (17, 0))]"#;

    let game = Game::with_fields(&map, presses);
    for feet in [in_tile, in_edge, in_press] {
        assert!(is_caught_at::<Hero>(&game, feet), "{feet:?}");
    }
    for feet in [in_tile, in_edge, in_press, in_high_press] {
        assert!(is_caught_at::<Walker>(&game, feet), "{feet:?}");
    }

    let game = Game::with_fields(&map, &format!("{presses}, {WIDE_HERO}"));
    for feet in [in_tile, in_press] {
        assert!(is_caught_at::<Hero>(&game, feet), "{feet:?}");
    }
}
