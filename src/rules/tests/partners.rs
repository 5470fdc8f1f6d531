//! Two players: their heroes, what they share, and what keeps them together.

use super::*;

impl Game {
    fn for_two(map: &[&str]) -> Self {
        Self::with_setup(level_of(map), |setup| setup.players = 2)
    }

    fn both_hold(&mut self, ticks: u32, first: &[Action], second: &[Action]) -> &mut Self {
        let [first, second] = [first, second].map(|held| Frame::from_iter(held.iter().copied()));
        self.hold_frame(ticks, first.with_player(1, second))
    }

    fn partner(&self) -> Vec2 {
        Reprise::position_of(self.run.state(), 1).unwrap()
    }

    fn dead_count(&self) -> usize {
        self.world().query::<&Dead>().count()
    }
}

#[test]
fn each_steers_a_hero_and_they_share_coins_keys_and_the_goal() {
    let mut game = Game::for_two(&["Ko..P..oD.F", "###########"]);
    game.both_hold(40, &[Left], &[]);
    assert_eq!((game.hero().x / TILE, game.partner().x / TILE), (0, 3));
    game.both_hold(70, &[], &[Right]);
    assert!(game.finished());
    assert_eq!((game.score().coins, game.score().keys), (2, 0));
}

#[test]
fn either_stands_on_the_other_and_is_carried() {
    let map = ["P...................", "####################"];
    for is_first_on_top in [true, false] {
        let mut game = Game::for_two(&map);
        let mut hold = |ticks, top: &[Action], bottom: &[Action]| {
            match is_first_on_top {
                true => game.both_hold(ticks, top, bottom),
                false => game.both_hold(ticks, bottom, top),
            };
        };
        hold(10, &[Jump], &[]);
        hold(50, &[], &[]);
        hold(60, &[], &[Right]);
        let height = game.partner().y - game.hero().y;
        assert_eq!(height, if is_first_on_top { 14 } else { -14 });
        assert!(game.hero().x.min(game.partner().x) > 7 * TILE);
    }
}

#[test]
fn one_who_dies_comes_back_beside_the_other_once_that_one_is_on_the_ground() {
    let mut game = Game::for_two(&["^..P......", "##########"]);
    game.both_hold(20, &[Right], &[Left])
        .both_hold(20, &[], &[]);
    assert_eq!(game.dead_count(), 1);
    game.both_hold(25, &[Jump], &[]);
    assert_eq!(game.dead_count(), 1, "the first is in the air");
    game.both_hold(40, &[], &[]);
    assert_eq!((game.dead_count(), game.score().deaths), (0, 1));
    assert_eq!(game.partner(), game.hero());
}

#[test]
fn two_who_die_come_back_at_a_checkpoint_that_either_reached() {
    let mut game = Game::for_two(&["^....P...!..^", "#############"]);
    game.both_hold(22, &[], &[Right])
        .both_hold(38, &[Left], &[Right]);
    assert_eq!(game.dead_count(), 2);
    game.both_hold(40, &[], &[]);
    assert_eq!((game.hero().x / TILE, game.partner().x / TILE), (9, 8));
}

#[test]
fn the_one_who_is_further_from_the_goal_is_brought_along_whoever_moves() {
    let floor = "#".repeat(60);
    let map = [&format!("{0}P{0}F", ".".repeat(29)), floor.as_str()];
    let mut game = Game::for_two(&map);
    game.both_hold(170, &[], &[Right]);
    assert!(game.hero().x > 48 * TILE, "{game:?}");

    let mut game = Game::for_two(&map);
    let start = game.partner();
    game.both_hold(170, &[Left], &[]);
    assert_eq!(game.partner(), start);
    assert!(game.hero().x > 25 * TILE, "{game:?}");
}

#[test]
fn one_holds_a_plate_for_the_other() {
    let mut game = Game::for_two(&["_.P.......|.F", "#############"]);
    game.both_hold(90, &[Right], &[]);
    assert!(!game.finished());
    game.both_hold(60, &[Right], &[Left]);
    assert!(game.finished());
}

#[test]
fn the_echo_is_of_whoever_asks_for_it_and_both_wind_back() {
    let mut game = Game::for_two(&["......PR......", "##############"]);
    game.both_hold(10, &[Right], &[])
        .both_hold(25, &[Right], &[Left]);
    let end = game.partner();
    game.both_hold(1, &[], &[Action::Echo])
        .both_hold(60, &[], &[]);
    assert_eq!(game.echoes(), [end]);
    assert_eq!((game.hero().x / TILE, game.partner().x / TILE), (7, 5));
}

#[test]
fn heroes_who_are_tall_or_start_dead_both_come_to_life() {
    for hero in ["BoundingBox: (height: 90)", "Dead: (ticks_left: 9)"] {
        let text = format!("(map: [\"..P..\", \"###..\"], prefabs: {{\"hero\": ({hero})}})");
        let mut game = Game::with_setup(read_level(&text).unwrap(), |setup| setup.players = 2);
        game.both_hold(40, &[], &[Right]).both_hold(150, &[], &[]);
        assert_eq!((game.dead_count(), game.score().deaths), (0, 1), "{hero}");
    }
}
