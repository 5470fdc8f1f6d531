use super::*;

#[test]
fn a_running_jump_clears_three_tiles_up_but_not_four() {
    let wall = ["......#F", "......##", "......##", "P.....##", "########"];
    let finishes = |map: &[&str]| {
        (0..40).any(|run| play(map, &[(run, &[Right]), (90, &[Right, Jump])]).finished())
    };
    assert!(finishes(&[&[".......F"], &wall[1..]].concat()));
    assert!(!finishes(&[&[".......F", "......##"], &wall[1..]].concat()));
}

#[test]
fn a_running_jump_clears_five_tiles_across_without_coyote_time() {
    let mut played = play(&["P..........F", "####.....###"], &[]);
    played
        .until(&[Right], |it| it.hero().x >= 4 * TILE)
        .hold(70, &[Right, Jump]);
    assert!(
        played.finished() && played.count(Event::Died) == 0,
        "{played:?}"
    );
}

#[test]
fn a_longer_press_jumps_higher() {
    let rises = [1, 8, 40].map(|ticks| play(&["P", "#"], &[(ticks, &[Jump]), (60, &[])]).rise());
    assert_eq!(rises, [22, 40, 56]);
}

#[test]
fn a_jump_counts_for_six_ticks_after_leaving_a_ledge() {
    let jumps_after = |ticks| {
        let mut played = play(&["P.......", "##......", "........", "........"], &[]);
        played
            .until(&[Right], |it| !it.is_on_ground())
            .hold(ticks, &[Right])
            .hold(1, &[Jump])
            .count(Event::Jumped)
    };
    assert_eq!([0, 5, 6].map(jumps_after), [1, 1, 0]);
}

#[test]
fn a_jump_pressed_just_before_landing_counts() {
    let map = ["P", ".", ".", ".", "#"];
    let landing = play(&map, &[])
        .until(&[], Played::is_on_ground)
        .run
        .state()
        .tick();
    let jumps = |early: u32| {
        play(&map, &[(landing - early, &[]), (1, &[Jump]), (20, &[])]).count(Event::Jumped)
    };
    assert_eq!([1, 6, 7].map(jumps), [1, 1, 0]);
}

#[test]
fn there_is_no_second_jump_in_the_air() {
    assert_eq!(
        play(&["P", "#"], &[(1, &[Jump]), (1, &[]), (9, &[Jump])]).count(Event::Jumped),
        1
    );
}

#[test]
fn a_head_that_clips_a_corner_slips_round_it() {
    let rise_at = |x| {
        let level = read(&format!(
            "(map: {:?})",
            ["....", "....", ".#..", "....", ".P..", "####"]
        ))
        .unwrap();
        Played::set_up(level, |setup| setup.start = Some(Vec2::new(x, 80)))
            .hold(30, &[Jump])
            .rise()
    };
    assert_eq!([32, 33, 16, 15].map(rise_at), [18, 56, 18, 56]);
}

#[test]
fn the_edges_are_walls_and_both_directions_cancel() {
    assert_eq!(
        play(&[".P.", "###"], &[(30, &[Left]), (40, &[Left, Jump])])
            .hero()
            .x,
        5
    );
    assert_eq!(play(&[".P.", "###"], &[(30, &[Left, Right])]).hero().x, 24);
}

#[test]
fn coyote_time_works_for_every_way_of_leaving_the_ground() {
    let air = "..........";
    let lift = r#"entities: [(prefab: "lift", at: (1, 1), components: (Path: (to: (0, 0))))]"#;
    let ways: [(&str, &str, &[Action]); 5] = [
        ("==", "", &[Right]),
        ("H", "", &[Right]),
        ("~", "", &[]),
        ("##", "", &[Right, Dash]),
        ("", lift, &[Right]),
    ];
    for (floor, fields, leaving) in ways {
        let mut played = Played::furnished(&["P", floor, air, air, air], fields);
        played
            .until(leaving, |it| !it.is_on_ground())
            .hold(4, leaving)
            .hold(1, &[Jump]);
        assert_eq!(played.count(Event::Jumped), 1, "{floor}: {played:?}");
    }
    let mut climber = play(
        &["H....", "H....", "H....", "HP...", "#####"],
        &[(9, &[Left]), (25, &[Up])],
    );
    climber
        .until(&[Right], |it| it.stance() == Stance::Free)
        .hold(3, &[Right])
        .hold(1, &[Jump]);
    assert_eq!(climber.count(Event::Jumped), 1, "{climber:?}");
}

#[test]
fn the_jump_buffer_works_for_every_way_of_reaching_the_ground() {
    let lift = r#"entities: [(prefab: "lift", at: (1, 5), components: (Path: (to: (0, -3), ticks: 40, rest_ticks: 0)))]"#;
    for (floor, fields) in [("=", ""), ("H", ""), ("~", ""), ("", lift)] {
        let start = || Played::furnished(&["P..", "", "", "", "", floor, ""], fields);
        let landing = start().until(&[], Played::is_on_ground).run.state().tick();
        assert_eq!(
            start()
                .hold(landing - 4, &[])
                .hold(1, &[Jump])
                .hold(9, &[])
                .count(Event::Jumped),
            1,
            "{floor}"
        );
    }
}

#[test]
fn a_dash_is_level_and_works_once_in_the_air_or_twice_with_overdrive() {
    let dashes = |upgrades| {
        let level = read(&format!(
            "(map: [\"P{}\", {}])",
            ".".repeat(30),
            "\"\",".repeat(40)
        ))
        .unwrap();
        let mut played = Played::set_up(level, |setup| setup.upgrades = upgrades);
        assert_eq!(
            played.hold(11, &[Dash]).hero() - played.path[0],
            Vec2::new(52, 0)
        );
        (0..40).for_each(|_| _ = played.hold(1, &[]).hold(1, &[Dash]));
        played.count(Event::Dashed)
    };
    assert_eq!([dashes(vec![]), dashes(vec!["overdrive"])], [1, 2]);
}

#[test]
fn a_jump_with_a_dash_clears_eight_tiles_and_a_jump_out_of_a_dash_ten() {
    let clears = |gap: usize, inputs: &[(u32, &[Action])]| {
        let map = [
            format!("P{}F", ".".repeat(gap + 7)),
            format!("######{}###", ".".repeat(gap)),
        ];
        let mut played = Played::on(&map, 0);
        played.until(&[Right], |it| it.hero().x >= 6 * TILE - 4);
        inputs
            .iter()
            .for_each(|&(ticks, actions)| _ = played.hold(ticks, actions));
        played.hold(60, &[Right]).finished()
    };
    let leap: &[(u32, &[Action])] = &[(30, &[Right, Jump]), (11, &[Right, Dash])];
    assert!(clears(8, leap) && !clears(8, &leap[..1]) && !clears(10, leap));
    assert!(clears(
        10,
        &[
            (2, &[Right, Dash]),
            (30, &[Right, Jump]),
            (11, &[Right, Dash])
        ]
    ));
}

#[test]
fn a_wall_slows_a_fall_and_a_shaft_can_be_climbed_but_a_single_wall_cannot() {
    let wall = |row: &str| {
        [vec![row; 12], vec!["...P#", "#####"]]
            .concat()
            .iter()
            .map(|it| it.to_string())
            .collect::<Vec<_>>()
    };
    let climb = |map: Vec<String>, alternates: bool| {
        let (mut played, mut toward) = (Played::on(&map, 0), Right);
        played.hold(20, &[Right, Jump]);
        for _ in 0..6 {
            played
                .until(&[toward, Jump], |it| {
                    it.stance() == Stance::Sliding || it.is_on_ground()
                })
                .hold(1, &[toward]);
            toward = if alternates && toward == Right {
                Left
            } else {
                Right
            };
            played.hold(12, &[toward, Jump]);
        }
        played.rise()
    };
    assert!(climb(wall("#...#"), true) > 11 * TILE);
    assert!(climb(wall("....#"), false) < 7 * TILE);

    let mut slider = play(&["P#", ".#", ".#", ".#", ".#", "##"], &[(20, &[Right])]);
    let from = slider.hero().y;
    assert_eq!(slider.hold(16, &[Right]).hero().y - from, 20);
}

#[test]
fn the_levels_edge_gives_no_wall_jump() {
    let played = play(
        &["P..", "###"],
        &[(20, &[Left, Jump]), (1, &[Left]), (5, &[Left, Jump])],
    );
    assert_eq!(
        played.count(Event::WallJumped) + played.count(Event::Slid),
        0
    );
}

#[test]
fn a_ladder_goes_up_through_a_floor_and_down_again() {
    let mut played = play(&["...", "#H#", ".H.", "PH.", "###"], &[]);
    played
        .until(&[Right], |it| it.hero().x > TILE)
        .hold(60, &[Up]);
    assert!(
        played.hero() == Vec2::new(24, TILE) && played.is_on_ground(),
        "{played:?}"
    );
    assert_eq!(
        played.hold(15, &[Down]).hold(30, &[]).stance(),
        Stance::Climbing
    );
    assert_eq!(played.hold(40, &[Down]).hold(1, &[]).hero().y, 4 * TILE);
    assert_eq!(played.stance(), Stance::Free);
}

#[test]
fn a_ledge_is_passed_from_below_and_dropped_through_with_down() {
    let mut played = play(&[".", "=", ".", "P", "#"], &[(60, &[Jump]), (1, &[])]);
    assert_eq!(played.hero().y, TILE);
    assert_eq!(played.hold(40, &[Down, Jump]).hero().y, 4 * TILE);
    assert_eq!(
        played
            .hold(1, &[])
            .hold(1, &[Down, Jump])
            .count(Event::Jumped),
        2
    );
}
