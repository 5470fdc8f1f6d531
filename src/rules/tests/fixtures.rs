//! Tests of blocks, hazards, checkpoints, springs, doors and pickups.

use std::collections::BTreeSet;

use reprise_engine::sim::Split;

use super::*;

#[test]
fn the_block_over_the_heros_centre_is_the_one_bumped() {
    let mut game = play(&["BBB", "...", "P..", "###"], &[]);
    let has_stopped = |game: &Game| game.path.ends_with(&[game.hero(); 3]);
    game.hold_until(&[Right], |game| game.hero().x > 12);
    game.hold_until(&[], has_stopped).hold(20, &[Jump]);
    assert!(
        (TILE + 1..TILE + 5).contains(&game.hero().x),
        "the head should be under two bricks: {game:?}"
    );
    let cell = Vec2::new(1, 0);
    assert!(game.events.contains(&Event::Broke { cell }), "{game:?}");
}

#[test]
fn a_shot_breaks_a_brick_but_not_ground() {
    let shoot_and_go: Script = &[(20, &[Shoot]), (60, &[Right])];
    assert!(play(&["P..B.F", "######"], shoot_and_go).finished());
    assert!(!play(&["P..#.F", "######"], shoot_and_go).finished());
}

#[test]
fn a_prize_block_gives_once_and_the_seed_decides_what() {
    let mut coin_totals = BTreeSet::new();
    for seed in 0..40 {
        let mut game = Game::on_map(&["?", ".", "P", "#"], seed);
        game.hold(30, &[Jump]).hold(1, &[]).hold(30, &[Jump]);
        coin_totals.insert(game.score().coins);
    }
    assert_eq!(coin_totals, BTreeSet::from([1, 5]));
}

#[test]
fn spikes_and_pits_kill_and_the_run_goes_on_from_the_start() {
    let expected = Score {
        coins: 1,
        deaths: 1,
        ..Score::default()
    };
    for map in [["Po^.", "####"], ["Po..", "##.."]] {
        let mut game = play(&map, &[]);
        game.hold_until_event(&[Right], Event::Respawned);
        assert_eq!(game.score(), expected);
        assert_eq!(game.hero(), game.path[0]);
    }
}

#[test]
fn a_goal_cannot_be_touched_through_its_ceiling() {
    assert!(!play(&["P....", "#####", "..F..", "#####"], &[(60, &[Right])]).finished());
}

#[test]
fn a_checkpoint_heals_splits_once_and_is_where_a_death_leads_within_a_second() {
    let mut game = play(&["P..w..!...^", "###########"], &[]);
    assert_eq!(game.hold_until_event(&[Right], Event::Hurt).health(), 2);
    assert_eq!(game.hold_until_event(&[Right], Event::Reached).health(), 3);
    assert_eq!(game.run.events().read::<Split>().count(), 1);

    game.hold_until_event(&[Right], Event::Died).hold(59, &[]);
    assert_eq!(game.hero().x, 6 * TILE + 8);
    assert_eq!(game.count(Event::Reached), 1);
}

#[test]
fn a_spring_throws_the_hero_six_tiles_up_with_jump_held_or_not() {
    let rise = |held: &[Action]| {
        let mut game = play(&["P.S..", "#####"], &[(12, &[Right])]);
        game.hold_until(&[Right], |game| !game.is_on_ground());
        game.hold(40, held).max_rise()
    };
    assert_eq!(rise(&[]), rise(&[Jump]));
    assert_eq!(rise(&[]) / TILE, 6);
}

#[test]
fn each_key_opens_one_whole_door() {
    let map = ["######", "...D.D", "PK.D.DF", "#######"];
    let mut game = play(&map, &[(120, &[Right])]);
    assert_eq!(game.tile(3, 1), None);
    assert_eq!(game.tile(3, 2), None);
    assert_eq!(game.tile(5, 2), Some("door"));
    assert_eq!(game.score().keys, 0);
    assert!(!game.hold(60, &[Right]).finished());
}

#[test]
fn only_a_charged_shot_breaks_a_vault_and_a_capacitor_halves_the_wait() {
    let breaks = |charge_ticks, upgrades| {
        let level = level_of(&["...V", "P..V", "####"]);
        let mut game = Game::with_setup(level, |setup| setup.upgrades = upgrades);
        game.hold(charge_ticks, &[Shoot]).hold(20, &[]);
        game.tile(3, 0).is_none()
    };
    assert!(!breaks(47, vec![]));
    assert!(breaks(48, vec![]));
    assert!(breaks(24, vec!["capacitor"]));
}

#[test]
fn a_magnet_reaches_coins_but_not_keys_and_a_battery_adds_a_heart() {
    let level = level_of(&["oK", "P.", "##"]);
    let mut game = Game::with_setup(level, |setup| setup.upgrades = vec!["battery", "magnet"]);
    let score = game.hold(1, &[]).score();
    assert_eq!(score.coins, 1);
    assert_eq!(score.keys, 0);
    assert_eq!(game.health(), 4);
}

#[test]
fn a_false_wall_lets_the_hero_through_to_the_secret() {
    let game = play(&["P%%T", "####"], &[(40, &[Right])]);
    assert_eq!(game.score().secrets, 1);
}
