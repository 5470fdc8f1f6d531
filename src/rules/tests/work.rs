//! Work grows in step with a crowd, and not with the product of two crowds.

#![allow(clippy::disallowed_types, reason = "a counter that no rule reads")]

use std::cell::Cell;

use super::*;

thread_local! {
    static STEPS: Cell<usize> = const { Cell::new(0) };
}

pub(in crate::rules) fn add(steps: usize) {
    STEPS.set(STEPS.get() + steps);
}

pub(super) fn steps_of(work: impl FnOnce()) -> usize {
    STEPS.set(0);
    work();
    STEPS.get()
}

/// Asserts that ten times the size takes under twice ten times the work, which leaves room for a
/// tree's depth. The product of two crowds would take a hundred times.
#[track_caller]
fn assert_scales(size: usize, play: impl Fn(usize)) {
    let [small, large] = [size, 10 * size].map(|size| steps_of(|| play(size)));
    assert!(small >= size, "only {small} steps were counted");
    assert!(large < 20 * small, "{small} steps, and then {large}");
}

/// Where the entity with each number goes, in an open field of 200 by 200 cells.
type Layout = fn(usize) -> (usize, usize);

const SPREAD: Layout = |number| (number * 7 % 199, number * 13 % 197);
const PILE: Layout = |_| (100, 199);

/// Starts a game with so many of each prefab. None of them sleeps.
fn crowd(layout: Layout, counts: &[(&str, usize)]) -> Game {
    let mut map = vec![".".repeat(200); 200];
    map[199].replace_range(..1, "P");
    map.push("#".repeat(200));
    let mut entities = String::new();
    for &(prefab, count) in counts {
        for number in 0..count {
            entities += &format!("(prefab: {prefab:?}, at: {:?}),", layout(number));
        }
    }
    let prefabs = r#"{
        "stone": (
            Enemy: (),
            Body: (),
            Gravity: (pull: 96, fall_speed: 1408),
            BoundingBox: (width: 12, height: 12),
        ),
        "lift": (Path: (to: (0, -6), ticks: 30, rest_ticks: 0), BoundingBox: (above: 0)),
        "press": (Path: (ticks: 30, rest_ticks: 0), BoundingBox: (width: 4, height: 2, above: 13)),
    }"#;
    Game::from_text(&format!(
        "(map: {map:?}, prefabs: {prefabs}, entities: [{entities}])"
    ))
}

#[test]
fn bodies_pay_only_for_the_platforms_near_them() {
    for layout in [SPREAD, PILE] {
        for platform in ["lift", "press"] {
            assert_scales(1000, |size| {
                crowd(layout, &[("stone", size), (platform, size / 10)]).hold(8, &[]);
            });
        }
    }
}

#[test]
fn shots_pay_only_for_the_enemies_that_they_hit() {
    for layout in [SPREAD, PILE] {
        assert_scales(1000, |size| {
            let mut game = crowd(layout, &[("stone", size), ("shot", size)]);
            assert_eq!(game.hold(1, &[]).count(Event::Defeated), size);
        });
    }
}

#[test]
fn a_coin_costs_the_same_however_many_have_been_collected() {
    // Going left, each coin's cell sorts before all those that have changed.
    assert_scales(2000, |coins| {
        let map = ["o".repeat(coins) + "P", "#".repeat(coins + 1)];
        let fast = "tuning: (run_speed: 4096, acceleration: 4096)";
        let mut game = Game::with_fields(&[&map[0], &map[1]], fast);
        assert_eq!(game.hold(coins as u32, &[Left]).score().coins, coins as u32);
    });
}

#[test]
fn a_dropped_tile_does_not_test_every_body_for_every_cell() {
    const BODIES: usize = 10_000;
    let map = vec![".".repeat(40); 20].join("\n") + "\nP....C\n######";
    let map: Vec<&str> = map.lines().collect();
    let waves = "(prefab: \"wave\", at: (39, 0)),".repeat(BODIES);
    let mut game = Game::with_fields(&map, &format!("entities: [{waves}]"));
    let crate_centre = area_of_cell(Vec2::new(5, 20)).centre();
    game.hold_frame(1, Frame::EMPTY.pointing(crate_centre));
    assert_eq!(game.tile(5, 20), None);

    STEPS.set(0);
    assert_eq!(game.hold(1, &[]).tile(5, 20), Some("crate"));
    // Over a hundred free cells are within reach.
    assert!(
        (BODIES..60 * BODIES).contains(&STEPS.get()),
        "{}",
        STEPS.get()
    );
}
