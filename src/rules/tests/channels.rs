//! Plates, and the gates and lifts that they work.

use super::*;

impl Game {
    fn solid_gates(&self) -> usize {
        self.world().query::<(&Gate, &Solid)>().count()
    }

    fn lift(&self) -> Vec2 {
        let (_, transform) = self
            .world()
            .query::<(&Driven, &Transform)>()
            .single()
            .unwrap();
        transform.position
    }
}

#[test]
fn an_echo_holds_a_gate_open_that_a_lone_hero_cannot_pass() {
    let mut game = play(&["PR._........|.F", "###############"], &[]);
    game.begin_take()
        .run_to(3)
        .hold(1, &[Right, Dash])
        .hold(200, &[Right]);
    assert_eq!(game.hero().x / TILE, 11);
    game.tap(Action::Clear).run_to(3).tap(Action::Echo);
    game.hold_until(&[Right], Game::finished);
}

#[test]
fn a_gate_shuts_within_a_quarter_of_a_second_but_never_on_the_hero() {
    let mut game = play(&["P_.....|", "########"], &[]);
    game.hold_until_event(&[Right], Event::PlateReleased);
    assert_eq!(game.solid_gates(), 0);
    assert_eq!(game.hold(14, &[Right]).solid_gates(), 1);

    let mut game = play(&["P_|..", "#####"], &[]);
    game.hold_until_event(&[Right], Event::PlateReleased)
        .hold(100, &[]);
    assert_eq!(game.solid_gates(), 0);
    assert_eq!(game.run_to(4).solid_gates(), 1);
}

#[test]
fn a_crate_holds_its_own_channel_from_the_start() {
    let game = play(&["..C......", "P._.||:.-", "#########"], &[]);
    let solid = game.world().query::<(&Gate, &Solid)>();
    let solid = Vec::from_iter(solid.map(|(gate, _)| (gate.channel, gate.is_inverted)));
    assert_eq!(solid, [(2, false), (1, true)]);
}

#[test]
fn a_driven_lift_goes_out_while_its_plate_is_held_and_turns_back_without_a_jump() {
    let lift =
        r#"entities: [(prefab: "driven_lift", at: (7, 0), components: (Path: (rest_ticks: 7)))]"#;
    let mut game = Game::with_fields(&["P_........", "##########"], lift);
    let start = game.lift();
    assert_eq!(game.hold(300, &[]).lift(), start);
    game.hold_until_event(&[Right], Event::PlatePressed);
    assert_eq!(game.hold(300, &[]).lift(), start - Vec2::new(0, 5 * TILE));
    for actions in [&[Left][..], &[], &[], &[Right], &[], &[], &[], &[Left], &[]] {
        for _ in 0..12 {
            let before = game.lift();
            assert!((game.hold(1, actions).lift() - before).y.abs() <= 2);
        }
    }
    assert_eq!(game.hold(300, &[Left]).lift(), start);
}
