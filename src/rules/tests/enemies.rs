//! Tests of the enemies and the boss.

use std::collections::BTreeSet;

use reprise_engine::ecs::With;
use reprise_engine::search::Search;

use super::*;

#[test]
fn the_seed_decides_when_a_walker_rests() {
    let final_position = |seed| {
        let mut game = Game::on_map(&["P#............w.", "################"], seed);
        game.hold(300, &[]);
        let walkers = game.world().query::<With<&Transform, Walker>>();
        walkers.single().unwrap().position
    };
    assert_eq!(final_position(1), final_position(1));
    assert_ne!(final_position(1), final_position(2));
}

#[test]
fn a_walker_stays_on_its_ledge() {
    let game = play(&["P...w..", "#..###."], &[(2000, &[])]);
    assert_eq!(game.world().len(), 2);
}

#[test]
fn a_far_off_walker_sleeps_until_the_hero_comes_near() {
    let row = format!("P{}w", ".".repeat(40));
    let mut game = play(&[&row, &"#".repeat(42)], &[(100, &[])]);
    let is_awake = |game: &Game| game.world().query::<&Walker>().count() == 1;
    assert!(!is_awake(&game));
    assert!(game.hold_until(&[Right], is_awake).hero().x < 20 * TILE);
}

#[test]
fn a_walker_falls_to_a_stomp_or_a_shot() {
    let shot = play(&["P..w", "####"], &[(20, &[Shoot])]);
    assert_eq!(shot.events, [Event::Fired, Event::Shot, Event::Defeated]);
    let stomped = play(&["P", ".", "w", "#"], &[(16, &[])]);
    assert_eq!(stomped.events, [Event::Stomped, Event::Defeated]);
}

#[test]
fn a_hit_costs_a_heart_knocks_back_and_leaves_the_hero_safe_for_a_while() {
    let mut game = play(&["#P..h#", "######"], &[]);
    game.hold_until(&[Right], |game| game.health() == 2);
    let hit_at_x = game.hero().x;
    assert!(game.hold(11, &[Right]).hero().x < hit_at_x - 10);
    assert_eq!(game.hold(75, &[Right]).health(), 2);
    game.hold_until_event(&[], Event::Died);
    assert_eq!(game.count(Event::Hurt), 2);
}

#[test]
fn a_helmet_makes_a_stomp_hurt_and_dies_with_its_walker() {
    let stomped = play(&["P", ".", "h", "#"], &[(16, &[])]);
    assert_eq!(stomped.events, [Event::Hurt]);
    let shot = play(&["P..h", "####"], &[(20, &[Shoot])]);
    assert_eq!(shot.world().len(), 1);
}

#[test]
fn a_guard_turns_aside_plain_shots_from_the_front_only() {
    let map = ["P......g", "########"];
    let plain = play(&map, &[(30, &[Shoot])]);
    assert_eq!(plain.events, [Event::Fired, Event::Deflected]);

    let charged = play(&map, &[(50, &[Shoot]), (30, &[])]);
    assert_eq!(charged.count(Event::Defeated), 1);

    let behind = play(&["....g..P", "########"], &[(1, &[Left]), (30, &[Shoot])]);
    assert_eq!(behind.count(Event::Shot), 1);
    assert_eq!(behind.count(Event::Defeated), 0);
}

#[test]
fn each_attacker_warns_and_then_hurts_a_hero_who_stands_still() {
    let floor = "#########";
    let cases = [
        (["", "", "P...j", floor], Event::Hopped),
        (["", "", "P......t", floor], Event::Spat),
        (["", "", "P......r", floor], Event::Alerted),
        (["d", "", "P", floor], Event::Alerted),
    ];
    for (map, warning) in cases {
        let mut game = play(&map, &[]);
        let warned_tick = game.hold_until_event(&[], warning).tick();
        let hurt_tick = game.hold_until_event(&[], Event::Hurt).tick();
        assert!(hurt_tick >= warned_tick + 15, "{map:?}: {game:?}");
    }
}

#[test]
fn a_roller_stops_at_a_ledge_and_a_dropper_does_not_see_through_a_floor() {
    let roller = play(&["P.....r", "#..####"], &[(600, &[])]);
    assert_eq!(roller.world().len(), 2);
    let dropper = play(&["d", "#", ".", "P", "#"], &[(60, &[])]);
    assert_eq!(dropper.count(Event::Alerted), 0);
}

#[test]
fn a_moth_goes_there_and_back() {
    let mut game = play(&["......m", "", "P", "#######"], &[]);
    let mut x_after = |ticks| {
        game.hold(ticks, &[]);
        let moths = game.world().query::<With<&Transform, Path>>();
        moths.single().unwrap().position.x
    };
    assert_eq!([x_after(0), x_after(110), x_after(110)], [104, 40, 104]);
}

/// A flat room with the boss, whose components are changed as given.
fn arena(components: &str) -> Game {
    let air = ".".repeat(20);
    let floor = "#".repeat(20);
    let map = [&air, &air, &air, &air, &air, &air, &air, "....P", &floor];
    let boss = format!("(prefab: \"eraser\", at: (10, 7), components: ({components}))");
    Game::with_fields(&map, &format!("entities: [{boss}]"))
}

impl Game {
    fn boss_phase(&self) -> u8 {
        self.world().query::<&Boss>().single().unwrap().phase
    }

    fn boss_health(&self) -> u8 {
        let bosses = self.world().query::<With<&Health, Boss>>();
        bosses.single().unwrap().remaining()
    }
}

#[test]
fn the_boss_has_three_phases_and_its_end_finishes_the_run() {
    let setup = Setup::<Reprise>::new(arena("Health: (most: 9)").level());
    let inputs = Search::default().coarse(6).solve(&setup).unwrap();
    let mut game = Game::with_setup(setup.level, |_| {});
    let mut phases = BTreeSet::new();
    for frame in inputs.frames_after(0) {
        phases.insert(game.hold_frame(1, frame).boss_phase());
    }
    assert!(game.finished(), "{game:?}");
    assert_eq!(phases, BTreeSet::from([0, 1, 2]), "{game:?}");
}

#[test]
fn a_death_puts_the_boss_back_to_the_start_of_its_phase() {
    let mut game = arena("Health: (lost: 30)");
    assert_eq!(game.hold(2, &[]).boss_phase(), 1);
    game.hold_until_event(&[], Event::Respawned);
    assert_eq!(game.boss_phase(), 1);
    assert_eq!(game.boss_health(), 40);
}

#[test]
fn a_stomp_that_a_guard_outlives_never_hurts() {
    for height in 1..9 {
        let map = [vec!["#P#"], vec!["#.#"; height], vec!["#g#", "###"]].concat();
        let mut game = play(&map, &[]);
        game.hold_until_event(&[], Event::Stomped).hold(8, &[]);
        assert_eq!(game.health(), 3, "from {height}");
    }
}
