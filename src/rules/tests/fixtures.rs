use super::*;

#[test]
fn the_block_over_the_heros_centre_is_the_one_bumped() {
    let mut played = play(&["BBB", "...", "P..", "###"], &[]);
    played
        .until(&[Right], |it| it.hero().x > 12)
        .until(&[], |it| it.path.ends_with(&[it.hero(); 3]))
        .hold(20, &[Jump]);
    assert!(
        (TILE + 1..TILE + 5).contains(&played.hero().x),
        "the head should be under two bricks: {played:?}"
    );
    assert!(
        played.events.contains(&Event::Broke {
            cell: Vec2::new(1, 0)
        }),
        "{played:?}"
    );
}

#[test]
fn a_shot_breaks_a_brick_but_not_ground() {
    let shoot_and_go: &[(u32, &[Action])] = &[(20, &[Shoot]), (60, &[Right])];
    assert!(play(&["P..B.F", "######"], shoot_and_go).finished());
    assert!(!play(&["P..#.F", "######"], shoot_and_go).finished());
}

#[test]
fn a_prize_block_gives_once_and_the_seed_decides_what() {
    let coins = |seed| {
        let mut played = Played::on(&["?", ".", "P", "#"], seed);
        score(
            played
                .hold(30, &[Jump])
                .hold(1, &[])
                .hold(30, &[Jump])
                .run
                .state(),
        )
        .coins
    };
    assert!(
        (0..40)
            .map(coins)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .eq([1, 5])
    );
}

#[test]
fn spikes_and_pits_kill_and_the_run_goes_on_from_the_start() {
    for map in [["Po^.", "####"], ["Po..", "##.."]] {
        let mut played = play(&map, &[]);
        played.until(&[Right], |it| it.count(Event::Respawned) == 1);
        assert_eq!(
            score(played.run.state()),
            Score {
                coins: 1,
                deaths: 1,
                ..Score::default()
            }
        );
        assert_eq!(played.hero(), played.path[0]);
    }
}

#[test]
fn a_goal_cannot_be_touched_through_its_ceiling() {
    assert!(!play(&["P....", "#####", "..F..", "#####"], &[(60, &[Right])]).finished());
}

#[test]
fn a_checkpoint_heals_splits_once_and_is_where_a_death_leads_within_a_second() {
    let mut played = play(&["P..w..!...^", "###########"], &[]);
    assert_eq!(
        played
            .until(&[Right], |it| it.count(Event::Hurt) == 1)
            .health(),
        2
    );
    assert_eq!(
        played
            .until(&[Right], |it| it.count(Event::Reached) == 1)
            .health(),
        3
    );
    assert_eq!(
        played
            .run
            .events()
            .read::<reprise_engine::sim::Split>()
            .count(),
        1
    );
    played
        .until(&[Right], |it| it.count(Event::Died) == 1)
        .hold(59, &[]);
    assert_eq!(
        (played.hero().x, played.count(Event::Reached)),
        (6 * TILE + 8, 1)
    );
}

#[test]
fn a_spring_throws_the_hero_six_tiles_up_with_jump_held_or_not() {
    let rises = [&[][..], &[Jump]].map(|held| {
        let mut played = play(&["P.S..", "#####"], &[(12, &[Right])]);
        played
            .until(&[Right], |it| !it.is_on_ground())
            .hold(40, held)
            .rise()
    });
    assert!(rises[0] == rises[1] && rises[0] / TILE == 6, "{rises:?}");
}

#[test]
fn each_key_opens_one_whole_door() {
    let mut played = play(
        &["######", "...D.D", "PK.D.DF", "#######"],
        &[(120, &[Right])],
    );
    assert_eq!(
        [(3, 1), (3, 2), (5, 2)].map(|(x, y)| played.tile(x, y)),
        [None, None, Some("door")]
    );
    assert!(played.score().keys == 0 && !played.hold(60, &[Right]).finished());
}

#[test]
fn only_a_charged_shot_breaks_a_vault_and_a_capacitor_halves_the_wait() {
    let breaks = |ticks, upgrades| {
        let level = read(&format!("(map: {:?})", ["...V", "P..V", "####"])).unwrap();
        Played::set_up(level, |setup| setup.upgrades = upgrades)
            .hold(ticks, &[Shoot])
            .hold(20, &[])
            .tile(3, 0)
            .is_none()
    };
    assert_eq!(
        [
            breaks(47, vec![]),
            breaks(48, vec![]),
            breaks(24, vec!["capacitor"])
        ],
        [false, true, true]
    );
}

#[test]
fn a_magnet_reaches_coins_but_not_keys_and_a_battery_adds_a_heart() {
    let level = read(&format!("(map: {:?})", ["oK", "P.", "##"])).unwrap();
    let mut played = Played::set_up(level, |setup| setup.upgrades = vec!["battery", "magnet"]);
    let score = played.hold(1, &[]).score();
    assert_eq!((score.coins, score.keys, played.health()), (1, 0, 4));
}

#[test]
fn a_false_wall_lets_the_hero_through_to_the_secret() {
    assert_eq!(
        play(&["P%%T", "####"], &[(40, &[Right])]).score().secrets,
        1
    );
}
