use super::*;

#[test]
fn the_seed_decides_when_a_walker_rests() {
    let walker_after = |seed| {
        let mut played = Played::on(&["P#............w.", "################"], seed);
        played
            .hold(300, &[])
            .run
            .state()
            .world
            .query::<(&Walker, &Transform)>()
            .single()
            .unwrap()
            .1
            .position
    };
    assert_eq!(walker_after(1), walker_after(1));
    assert_ne!(walker_after(1), walker_after(2));
}

#[test]
fn a_walker_stays_on_its_ledge() {
    assert_eq!(
        play(&["P...w..", "#..###."], &[(2000, &[])])
            .run
            .state()
            .world
            .len(),
        2
    );
}

#[test]
fn a_far_off_walker_sleeps_until_the_hero_comes_near() {
    let mut played = play(
        &[&format!("P{}w", ".".repeat(40)), &"#".repeat(42)],
        &[(100, &[])],
    );
    let is_awake = |it: &Played| it.run.state().world.query::<&Walker>().count() == 1;
    assert!(!is_awake(&played));
    assert!(played.until(&[Right], is_awake).hero().x < 20 * TILE);
}

#[test]
fn a_walker_falls_to_a_stomp_or_a_shot() {
    assert_eq!(
        play(&["P..w", "####"], &[(20, &[Shoot])]).events,
        [Event::Fired, Event::Shot, Event::Defeated]
    );
    assert_eq!(
        play(&["P", ".", "w", "#"], &[(16, &[])]).events,
        [Event::Stomped, Event::Defeated]
    );
}

#[test]
fn a_hit_costs_a_heart_knocks_back_and_leaves_the_hero_safe_for_a_while() {
    let mut played = play(&["#P..h#", "######"], &[]);
    let hit_at = played.until(&[Right], |it| it.health() == 2).hero().x;
    assert!(played.hold(11, &[Right]).hero().x < hit_at - 10);
    assert_eq!(played.hold(75, &[Right]).health(), 2);
    assert_eq!(
        played
            .until(&[], |it| it.count(Event::Died) == 1)
            .count(Event::Hurt),
        2
    );
}

#[test]
fn a_helmet_makes_a_stomp_hurt_and_dies_with_its_walker() {
    assert_eq!(
        play(&["P", ".", "h", "#"], &[(16, &[])]).events,
        [Event::Hurt]
    );
    assert_eq!(
        play(&["P..h", "####"], &[(20, &[Shoot])])
            .run
            .state()
            .world
            .len(),
        1
    );
}

#[test]
fn a_guard_turns_aside_plain_shots_from_the_front_only() {
    let map = ["P......g", "########"];
    assert_eq!(
        play(&map, &[(30, &[Shoot])]).events,
        [Event::Fired, Event::Deflected]
    );
    assert_eq!(
        play(&map, &[(50, &[Shoot]), (30, &[])]).count(Event::Defeated),
        1
    );
    let behind = play(&["....g..P", "########"], &[(1, &[Left]), (30, &[Shoot])]);
    assert_eq!(
        (behind.count(Event::Shot), behind.count(Event::Defeated)),
        (1, 0)
    );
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
        let mut played = play(&map, &[]);
        let warned = played
            .until(&[], |it| it.count(warning) > 0)
            .run
            .state()
            .tick();
        let hurt = played
            .until(&[], |it| it.count(Event::Hurt) > 0)
            .run
            .state()
            .tick();
        assert!(hurt >= warned + 15, "{map:?}: {played:?}");
    }
}

#[test]
fn a_roller_stops_at_a_ledge_and_a_dropper_does_not_see_through_a_floor() {
    assert_eq!(
        play(&["P.....r", "#..####"], &[(600, &[])])
            .run
            .state()
            .world
            .len(),
        2
    );
    assert_eq!(
        play(&["d", "#", ".", "P", "#"], &[(60, &[])]).count(Event::Alerted),
        0
    );
}

#[test]
fn a_moth_goes_there_and_back() {
    let mut played = play(&["......m", "", "P", "#######"], &[]);
    let mut x_after = |ticks| {
        played
            .hold(ticks, &[])
            .run
            .state()
            .world
            .query::<(&Path, &Transform)>()
            .single()
            .unwrap()
            .1
            .position
            .x
    };
    assert_eq!([x_after(0), x_after(110), x_after(110)], [104, 40, 104]);
}

fn arena(boss: &str) -> Played {
    let (air, floor) = (".".repeat(20), "#".repeat(20));
    let map = [&air, &air, &air, &air, &air, &air, &air, "....P", &floor];
    Played::furnished(
        &map,
        &format!("entities: [(prefab: \"eraser\", at: (10, 7), components: ({boss}))]"),
    )
}

fn boss(played: &Played) -> (Boss, u8) {
    let (boss, health) = played
        .run
        .state()
        .world
        .query::<(&Boss, &Health)>()
        .single()
        .unwrap();
    (*boss, health.left())
}

#[test]
fn the_boss_has_three_phases_and_its_end_finishes_the_run() {
    let setup = Setup::<Reprise>::new(Arc::clone(&arena("Health: (most: 9)").run.rules().level));
    let inputs = reprise_engine::search::Search::default()
        .coarse(6)
        .solve(&setup)
        .unwrap();
    let (mut played, mut phases) = (
        Played::set_up(setup.level, |_| {}),
        std::collections::BTreeSet::new(),
    );
    inputs
        .frames_after(0)
        .for_each(|frame| _ = phases.insert(boss(played.hold_frame(1, frame)).0.phase));
    assert!(
        played.finished() && phases.into_iter().eq(0..3),
        "{played:?}"
    );
}

#[test]
fn a_death_puts_the_boss_back_to_the_start_of_its_phase() {
    let mut played = arena("Health: (lost: 30)");
    assert_eq!(boss(played.hold(2, &[])).0.phase, 1);
    played.until(&[], |it| it.count(Event::Respawned) == 1);
    assert_eq!((boss(&played).0.phase, boss(&played).1), (1, 40));
}

#[test]
fn a_stomp_that_a_guard_outlives_never_hurts() {
    for height in 1..9 {
        let mut played = play(
            &[vec!["#P#"], vec!["#.#"; height], vec!["#g#", "###"]].concat(),
            &[],
        );
        assert_eq!(
            played
                .until(&[], |it| it.count(Event::Stomped) == 1)
                .hold(8, &[])
                .health(),
            3,
            "from {height}"
        );
    }
}
