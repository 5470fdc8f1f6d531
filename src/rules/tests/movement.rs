//! Tests of running, jumping, dashing, walls and ladders.

use super::*;

#[test]
fn a_running_jump_clears_three_tiles_up_but_not_four() {
    let finishes = |map: &[&str]| {
        (0..40).any(|run_up| play(map, &[(run_up, &[Right]), (90, &[Right, Jump])]).finished())
    };
    let three_high = ["......##", "......##", "P.....##", "########"];
    assert!(finishes(&[&[".......F"][..], &three_high].concat()));
    let four_high = [&["......##"][..], &three_high].concat();
    assert!(!finishes(&[&[".......F"][..], &four_high].concat()));
}

#[test]
fn a_running_jump_clears_five_tiles_across_without_coyote_time() {
    let mut game = play(&["P..........F", "####.....###"], &[]);
    game.hold_until(&[Right], |game| game.hero().x >= 4 * TILE);
    game.hold(70, &[Right, Jump]);
    assert!(game.finished() && game.count(Event::Died) == 0, "{game:?}");
}

#[test]
fn a_longer_press_jumps_higher() {
    let rise = |ticks| play(&["P", "#"], &[(ticks, &[Jump]), (60, &[])]).max_rise();
    assert_eq!([1, 8, 40].map(rise), [22, 40, 56]);
}

#[test]
fn a_jump_counts_for_six_ticks_after_leaving_a_ledge() {
    let jumps_after = |ticks| {
        let mut game = play(&["P.......", "##......", "........", "........"], &[]);
        game.hold_until(&[Right], |game| !game.is_on_ground());
        game.hold(ticks, &[Right]).hold(1, &[Jump]);
        game.count(Event::Jumped)
    };
    assert_eq!([0, 5, 6].map(jumps_after), [1, 1, 0]);
}

#[test]
fn a_jump_pressed_just_before_landing_counts() {
    let map = ["P", ".", ".", ".", "#"];
    let landing_tick = play(&map, &[]).hold_until(&[], Game::is_on_ground).tick();
    let jumps = |ticks_early: u32| {
        let script: Script = &[(landing_tick - ticks_early, &[]), (1, &[Jump]), (20, &[])];
        play(&map, script).count(Event::Jumped)
    };
    assert_eq!([1, 6, 7].map(jumps), [1, 1, 0]);
}

#[test]
fn there_is_no_second_jump_in_the_air() {
    let game = play(&["P", "#"], &[(1, &[Jump]), (1, &[]), (9, &[Jump])]);
    assert_eq!(game.count(Event::Jumped), 1);
}

#[test]
fn a_head_that_clips_a_corner_slips_round_it() {
    let rise_at = |x| {
        let level = level_of(&["....", "....", ".#..", "....", ".P..", "####"]);
        let mut game = Game::with_setup(level, |setup| setup.start = Some(Vec2::new(x, 80)));
        game.hold(30, &[Jump]).max_rise()
    };
    assert_eq!([32, 33, 16, 15].map(rise_at), [18, 56, 18, 56]);
}

#[test]
fn the_edges_are_walls_and_both_directions_cancel() {
    let at_edge = play(&[".P.", "###"], &[(30, &[Left]), (40, &[Left, Jump])]);
    assert_eq!(at_edge.hero().x, 5);
    let both_ways = play(&[".P.", "###"], &[(30, &[Left, Right])]);
    assert_eq!(both_ways.hero().x, 24);
}

#[test]
fn coyote_time_works_for_every_way_of_leaving_the_ground() {
    let air = "..........";
    let lift = r#"entities: [(prefab: "lift", at: (1, 1), components: (Path: (to: (0, 0))))]"#;
    let cases: [(&str, &str, &[Action]); 5] = [
        ("==", "", &[Right]),
        ("H", "", &[Right]),
        ("~", "", &[]),
        ("##", "", &[Right, Dash]),
        ("", lift, &[Right]),
    ];
    for (floor, fields, held) in cases {
        let mut game = Game::with_fields(&["P", floor, air, air, air], fields);
        game.hold_until(held, |game| !game.is_on_ground());
        game.hold(4, held).hold(1, &[Jump]);
        assert_eq!(game.count(Event::Jumped), 1, "{floor}: {game:?}");
    }

    let ladder = ["H....", "H....", "H....", "HP...", "#####"];
    let mut game = play(&ladder, &[(9, &[Left]), (25, &[Up])]);
    game.hold_until(&[Right], |game| game.stance() == Stance::Free);
    game.hold(3, &[Right]).hold(1, &[Jump]);
    assert_eq!(game.count(Event::Jumped), 1, "{game:?}");
}

#[test]
fn the_jump_buffer_works_for_every_way_of_reaching_the_ground() {
    let path = "Path: (to: (0, -3), ticks: 40, rest_ticks: 0)";
    let lift = format!(r#"entities: [(prefab: "lift", at: (1, 5), components: ({path}))]"#);
    for (floor, fields) in [("=", ""), ("H", ""), ("~", ""), ("", lift.as_str())] {
        let start = || Game::with_fields(&["P..", "", "", "", "", floor, ""], fields);
        let landing_tick = start().hold_until(&[], Game::is_on_ground).tick();
        let mut game = start();
        game.play(&[(landing_tick - 4, &[]), (1, &[Jump]), (9, &[])]);
        assert_eq!(game.count(Event::Jumped), 1, "{floor}");
    }
}

#[test]
fn a_dash_is_level_and_works_once_in_the_air_or_twice_with_overdrive() {
    let mut map = vec![String::new(); 41];
    map[0] = format!("P{}", ".".repeat(30));
    let dashes = |upgrades| {
        let mut game = Game::with_setup(level_of(&map), |setup| setup.upgrades = upgrades);
        let start = game.hero();
        assert_eq!(game.hold(11, &[Dash]).hero() - start, Vec2::new(52, 0));
        for _ in 0..40 {
            game.hold(1, &[]).hold(1, &[Dash]);
        }
        game.count(Event::Dashed)
    };
    assert_eq!([dashes(vec![]), dashes(vec!["overdrive"])], [1, 2]);
}

#[test]
fn a_jump_with_a_dash_clears_eight_tiles_and_a_jump_out_of_a_dash_ten() {
    let clears = |gap: usize, script: Script| {
        let map = [
            format!("P{}F", ".".repeat(gap + 7)),
            format!("######{}###", ".".repeat(gap)),
        ];
        let mut game = Game::on_map(&map, 0);
        game.hold_until(&[Right], |game| game.hero().x >= 6 * TILE - 4);
        game.play(script);
        game.hold(60, &[Right]).finished()
    };
    let jump: (u32, &[Action]) = (30, &[Right, Jump]);
    let dash: (u32, &[Action]) = (11, &[Right, Dash]);
    assert!(clears(8, &[jump, dash]));
    assert!(!clears(8, &[jump]));
    assert!(!clears(10, &[jump, dash]));
    assert!(clears(10, &[(2, &[Right, Dash]), jump, dash]));
}

#[test]
fn a_wall_slows_a_fall_and_a_shaft_can_be_climbed_but_a_single_wall_cannot() {
    let has_contact = |game: &Game| game.stance() == Stance::Sliding || game.is_on_ground();
    let height_climbed = |row: &str, alternates: bool| {
        let map = [vec![row; 12], vec!["...P#", "#####"]].concat();
        let mut game = play(&map, &[(20, &[Right, Jump])]);
        let mut toward = Right;
        for _ in 0..6 {
            game.hold_until(&[toward, Jump], has_contact);
            game.hold(1, &[toward]);
            if alternates {
                toward = if toward == Right { Left } else { Right };
            }
            game.hold(12, &[toward, Jump]);
        }
        game.max_rise()
    };
    assert!(height_climbed("#...#", true) > 11 * TILE);
    assert!(height_climbed("....#", false) < 7 * TILE);

    let mut game = play(&["P#", ".#", ".#", ".#", ".#", "##"], &[(20, &[Right])]);
    let start_y = game.hero().y;
    assert_eq!(game.hold(16, &[Right]).hero().y - start_y, 20);
}

#[test]
fn the_levels_edge_gives_no_wall_jump() {
    let script: Script = &[(20, &[Left, Jump]), (1, &[Left]), (5, &[Left, Jump])];
    let game = play(&["P..", "###"], script);
    assert_eq!(game.count(Event::WallJumped), 0);
    assert_eq!(game.count(Event::Slid), 0);
}

#[test]
fn a_ladder_goes_up_through_a_floor_and_down_again() {
    let mut game = play(&["...", "#H#", ".H.", "PH.", "###"], &[]);
    game.hold_until(&[Right], |game| game.hero().x > TILE);
    game.hold(60, &[Up]);
    assert_eq!(game.hero(), Vec2::new(24, TILE), "{game:?}");
    assert!(game.is_on_ground(), "{game:?}");

    game.hold(15, &[Down]).hold(30, &[]);
    assert_eq!(game.stance(), Stance::Climbing);
    game.hold(40, &[Down]).hold(1, &[]);
    assert_eq!(game.hero().y, 4 * TILE);
    assert_eq!(game.stance(), Stance::Free);
}

#[test]
fn a_ledge_is_passed_from_below_and_dropped_through_with_down() {
    let mut game = play(&[".", "=", ".", "P", "#"], &[(60, &[Jump]), (1, &[])]);
    assert_eq!(game.hero().y, TILE);
    assert_eq!(game.hold(40, &[Down, Jump]).hero().y, 4 * TILE);
    game.hold(1, &[]).hold(1, &[Down, Jump]);
    assert_eq!(game.count(Event::Jumped), 2);
}
