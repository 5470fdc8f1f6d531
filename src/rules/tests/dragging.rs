use super::*;

impl Played {
    /// To the middle of a cell.
    fn point(&mut self, ticks: u32, x: i32, y: i32) -> &mut Self {
        self.hold_frame(
            ticks,
            Frame::EMPTY.pointing(area_of_cell(Vec2::new(x, y)).centre()),
        )
    }
}

#[test]
fn a_crate_is_dragged_over_other_tiles_and_drops_on_the_nearest_free_cell() {
    let mut played = play(&["......", "PC.#..", "######"], &[]);
    assert_eq!(
        played.point(1, 1, 1).point(9, 5, 1).hold(1, &[]).tile(5, 1),
        Some("crate")
    );
    assert_eq!(played.tile(1, 1), None);
    assert_eq!(
        played.point(1, 5, 1).point(9, 3, 1).hold(1, &[]).tile(3, 0),
        Some("crate")
    );
}

#[test]
fn a_dragged_tile_stops_at_the_hero_however_far_the_pointer_leaps() {
    let mut played = play(&["...P.C", "######"], &[]);
    played
        .point(1, 5, 0)
        .hold_frame(30, Frame::EMPTY.pointing(Vec2::new(i32::MIN, 8)))
        .hold(1, &[]);
    assert_eq!(
        (played.tile(4, 0), played.hero()),
        (Some("crate"), played.path[0])
    );
}

#[test]
fn only_marked_tiles_can_be_dragged_except_in_the_sandbox() {
    let drags = |sandbox| {
        let mut played = Played::set_up(
            read(&format!("(map: {:?})", ["P..", "###"])).unwrap(),
            |setup| setup.sandbox = sandbox,
        );
        played
            .point(1, 2, 1)
            .point(3, 2, 0)
            .hold(1, &[])
            .tile(2, 0)
            .is_some()
    };
    assert_eq!([false, true].map(drags), [false, true]);
}

#[test]
fn the_hero_can_stand_on_a_tile_in_the_air_and_respawns_beside_one_on_its_start() {
    let mut played = play(&["....", "P...", "#C.#", "...."], &[]);
    played
        .point(1, 1, 2)
        .hold_frame(9, Frame::EMPTY.pointing(Vec2::new(24, 40)).with(Right))
        .point(20, 1, 2);
    assert!(
        played.hero().x > TILE + 5 && played.is_on_ground(),
        "{played:?}"
    );
    played
        .point(4, 2, 3)
        .point(20, 2, 0)
        .point(9, 0, 1)
        .hold(1, &[]);
    assert_eq!(
        played
            .until(&[], |it| it.count(Event::Respawned) == 1)
            .tile(0, 1),
        Some("crate")
    );
}
