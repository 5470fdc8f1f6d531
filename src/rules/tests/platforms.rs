use super::*;

fn with_mover(map: &[&str], prefab: &str, at: (i32, i32), to: (i32, i32)) -> Played {
    let path = format!("Path: (to: {to:?}, ticks: 60, rest_ticks: 10)");
    Played::furnished(
        map,
        &format!("entities: [(prefab: {prefab:?}, at: {at:?}, components: ({path}))]"),
    )
}

#[test]
fn a_lift_carries_the_hero_each_way_without_a_bump_and_comes_back() {
    for to in [(4, 0), (0, -2), (0, 2), (3, -2)] {
        let mut played = with_mover(
            &["........", "", "", ".P", "", "", "", ""],
            "lift",
            (1, 4),
            to,
        );
        assert_eq!(
            played.hold(75, &[]).hero() - played.path[0],
            Vec2::new(to.0, to.1) * TILE
        );
        assert_eq!(played.hold(70, &[]).hero(), played.path[0]);
        assert_eq!(played.events, []);
    }
}

#[test]
fn a_lift_that_rises_into_a_roof_lets_the_hero_drop_and_never_crushes() {
    let mut played = with_mover(&["###", "", "", ".P", "", "###"], "lift", (1, 4), (0, -4));
    assert_eq!(played.hold(80, &[]).count(Event::Died), 0);
    assert!(played.hero().y > 2 * TILE);
}

#[test]
fn a_press_crushes_only_when_there_is_no_way_out() {
    // The press comes down on x from 16 to 64, and the hero is 10 wide.
    let dies = |x, row| {
        let level = with_mover(&["......", "", "", row, "######"], "press", (2, 1), (0, 2))
            .run
            .rules()
            .level
            .clone();
        let mut played = Played::set_up(level, |setup| setup.start = Some(Vec2::new(x, 64)));
        played.hold(75, &[]).count(Event::Died) == 1
    };
    assert_eq!(
        [40, 59, 60, 68, 20, 21].map(|x| dies(x, "P")),
        [true, true, false, false, false, true]
    );
    assert!(dies(59, "P...#"));
}

#[test]
fn a_press_pushes_the_hero_along_and_crushes_it_only_against_a_wall() {
    let shoved = |row| {
        with_mover(&["", "", row, "############"], "press", (1, 2), (4, 0))
            .hold(75, &[])
            .count(Event::Died)
    };
    assert_eq!([shoved("....P"), shoved("....P.#")], [0, 1]);
}

#[test]
fn a_crumbling_block_comes_back_but_never_inside_the_hero() {
    let mut played = play(&["P.", "~#", "##"], &[(20, &[])]);
    assert_eq!(played.tile(0, 1), Some("crumble"));
    played.hold(400, &[]);
    assert_eq!((played.tile(0, 1), played.hero().y), (None, 2 * TILE));
    assert_eq!(played.hold(40, &[Right, Jump]).tile(0, 1), Some("crumble"));
    assert_eq!(played.run.state().world.len(), 1);
}

#[test]
fn a_jump_straight_up_from_a_lift_in_full_swing_comes_down_on_it() {
    let lift = r#"entities: [(prefab: "lift", at: (1, 5))]"#;
    for ticks in [30, 45, 60, 75, 90] {
        let mut played = Played::furnished(&["............", "", "", "", ".P", "", ""], lift);
        assert!(
            played.hold(ticks, &[]).hold(60, &[Jump]).is_on_ground(),
            "{ticks}: {played:?}"
        );
    }
}

#[test]
fn down_with_jump_drops_through_a_lift_that_is_going_down() {
    let mut played = with_mover(
        &[vec![".P."], vec![""; 12]].concat(),
        "lift",
        (1, 1),
        (0, 5),
    );
    assert!(!played.hold(40, &[]).hold(12, &[Down, Jump]).is_on_ground());
}
