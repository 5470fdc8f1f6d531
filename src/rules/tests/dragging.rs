//! Tests of moving tiles with the pointer.

use super::*;

impl Game {
    /// Holds the pointer on the middle of a cell.
    fn point(&mut self, ticks: u32, x: i32, y: i32) -> &mut Self {
        let centre = area_of_cell(Vec2::new(x, y)).centre();
        self.hold_frame(ticks, Frame::EMPTY.pointing(centre))
    }
}

#[test]
fn a_crate_is_dragged_over_other_tiles_and_drops_on_the_nearest_free_cell() {
    let mut game = play(&["......", "PC.#..", "######"], &[]);
    game.point(1, 1, 1).point(9, 5, 1).hold(1, &[]);
    assert_eq!(game.tile(5, 1), Some("crate"));
    assert_eq!(game.tile(1, 1), None);
    game.point(1, 5, 1).point(9, 3, 1).hold(1, &[]);
    assert_eq!(game.tile(3, 0), Some("crate"));
}

#[test]
fn a_dragged_tile_stops_at_the_hero_however_far_the_pointer_leaps() {
    let mut game = play(&["...P.C", "######"], &[]);
    let far_left = Frame::EMPTY.pointing(Vec2::new(i32::MIN, 8));
    game.point(1, 5, 0).hold_frame(30, far_left).hold(1, &[]);
    assert_eq!(game.tile(4, 0), Some("crate"));
    assert_eq!(game.hero(), game.path[0]);
}

#[test]
fn only_marked_tiles_can_be_dragged_except_in_the_sandbox() {
    let drags_ground = |sandbox| {
        let level = level_of(&["P..", "###"]);
        let mut game = Game::with_setup(level, |setup| setup.sandbox = sandbox);
        game.point(1, 2, 1).point(3, 2, 0).hold(1, &[]);
        game.tile(2, 0).is_some()
    };
    assert_eq!([false, true].map(drags_ground), [false, true]);
}

#[test]
fn the_hero_can_stand_on_a_tile_in_the_air_and_respawns_beside_one_on_its_start() {
    let mut game = play(&["....", "P...", "#C.#", "...."], &[]);
    let step_right = Frame::EMPTY.pointing(Vec2::new(24, 40)).with(Right);
    game.point(1, 1, 2).hold_frame(9, step_right);
    game.point(20, 1, 2);
    assert!(game.hero().x > TILE + 5 && game.is_on_ground(), "{game:?}");

    game.point(4, 2, 3).point(20, 2, 0).point(9, 0, 1);
    game.hold(1, &[]).hold_until_event(&[], Event::Respawned);
    assert_eq!(game.tile(0, 1), Some("crate"));
}
