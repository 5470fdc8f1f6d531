//! Takes, winding back, and what an echo can and cannot do.

use reprise_engine::sim::State;

use super::*;
use crate::rules::takes::room_tick;

const FLAT: &[&str] = &[
    "PR..............................",
    "################################",
];

impl Game {
    /// Where the echoes are, the oldest first.
    pub(super) fn echoes(&self) -> Vec<Vec2> {
        let echoes = self.world().query::<(&Echo, &Transform)>();
        echoes.map(|(_, transform)| transform.position).collect()
    }

    /// Runs right to the recorder. The take has then recorded one tick.
    pub(super) fn begin_take(&mut self) -> &mut Self {
        self.hold_until_event(&[Right], Event::TakeBegan)
    }

    pub(super) fn tap(&mut self, action: Action) -> &mut Self {
        self.hold(1, &[action]).hold(1, &[])
    }

    /// Runs right to the middle of a column, and does not stop.
    pub(super) fn run_to(&mut self, column: i32) -> &mut Self {
        self.hold_until(&[Right], |game| game.hero().x >= column * TILE + TILE / 2)
    }
}

#[test]
fn an_echo_retraces_any_take_tick_for_tick_among_lifts_and_enemies() {
    let map = [
        "......BBB...........",
        "....................",
        "..........H..==.....",
        "PR...S....H.....w...",
        "#######~~###########",
        "####################",
    ];
    let lift = r#"entities: [(prefab: "lift", at: (4, 3))]"#;
    let mut compared = 0;
    for seed in 0..40 {
        let mut random = reprise_engine::value::Random::new(seed);
        let mut game = Game::with_fields(&map, lift);
        game.begin_take();
        let first = game.path.len() - 1;
        for _ in 0..25 {
            let mut held = vec![
                [Left, Right, Right][random.range(0..=2) as usize],
                [Up, Down][random.range(0..=1) as usize],
            ];
            held.extend([Jump, Dash, Shoot]);
            held.retain(|_| random.chance(50));
            game.hold(random.range(1..=20) as u32, &held);
        }
        if game.count(Event::Died) > 0 {
            continue;
        }
        let take = game.path[first..].to_vec();
        let mut retraced = game.hold(1, &[Action::Echo]).echoes();
        while retraced.len() < take.len() {
            retraced.extend(game.hold(1, &[]).echoes());
        }
        assert_eq!(retraced, take, "seed {seed}");
        compared += 1;
    }
    assert!(compared >= 20, "only {compared} takes ended alive");
}

#[test]
fn winding_back_restores_the_room_and_leaves_the_clock_and_the_deaths() {
    let map = ["PR.o..B...w...^.", "################"];
    let lift = r#"entities: [(prefab: "lift", at: (9, 0))]"#;
    let mut game = Game::with_fields(&map, lift);
    game.begin_take();
    let began = game.run.state().clone();
    game.run_to(4).hold(20, &[Shoot]);
    assert_eq!((game.score().coins, game.tile(6, 0)), (1, None));
    game.hold_until_event(&[Right], Event::Died);

    let clock = game.tick();
    game.hold(1, &[Action::Clear, Right]);
    assert_eq!(game.tick(), clock + 1);
    assert_eq!(room_tick(game.run.state()), room_tick(&began));
    assert_eq!((game.score().coins, game.score().deaths), (0, 1));
    assert_eq!(game.tile(6, 0), Some("brick"));
    let places = |world: &World<Parts>| Vec::from_iter(world.query::<&Transform>().copied());
    assert_eq!(places(game.world()), places(&began.world));
}

#[test]
fn echoes_add_up_to_three_and_each_key_keeps_its_own_number() {
    let mut game = play(FLAT, &[(1, &[Action::Echo]), (1, &[])]);
    assert_eq!(game.echoes(), [], "there is no take yet");
    game.begin_take();
    for column in [4, 6, 8, 10] {
        game.run_to(column).tap(Action::Echo);
    }
    let columns = |game: &mut Game| {
        Vec::from_iter(
            game.hold(120, &[])
                .echoes()
                .iter()
                .map(|feet| feet.x / TILE),
        )
    };
    assert_eq!(columns(&mut game), [4, 6, 8]);
    assert_eq!(columns(game.tap(Action::Retake)), [4, 6, 8]);
    assert_eq!(columns(game.tap(Action::Discard)), [4, 6]);
    assert_eq!(columns(game.tap(Action::Clear)), [0; 0]);
}

#[test]
fn a_tape_holds_fifteen_seconds_and_its_echo_stops_dead_at_the_end() {
    let mut game = play(FLAT, &[]);
    game.begin_take().hold(MAX_TAKE_TICKS - 61, &[]).run_to(4);
    game.hold_until_event(&[Right], Event::TapeRanOut);
    let end = game.hero();
    game.run_to(20)
        .tap(Action::Echo)
        .hold(MAX_TAKE_TICKS + 60, &[]);
    assert_eq!(game.echoes(), [end]);
    assert_eq!(
        game.count(Event::TakeBegan),
        1,
        "standing at the recorder keeps its echo"
    );
}

#[test]
fn another_recorder_begins_afresh_only_once_the_tape_has_run_out() {
    let mut game = play(&["PR....R.", "########"], &[]);
    game.begin_take()
        .run_to(3)
        .tap(Action::Echo)
        .run_to(6)
        .hold(100, &[]);
    assert_eq!((game.count(Event::TakeBegan), game.echoes().len()), (1, 1));
    game.hold(MAX_TAKE_TICKS, &[]);
    assert_eq!((game.count(Event::TakeBegan), game.echoes().len()), (2, 0));
    assert_eq!(game.tap(Action::Echo).echoes()[0].x / TILE, 6);
}

#[test]
fn a_new_checkpoint_ends_the_take_and_an_old_one_does_not() {
    let mut game = play(&["P!R.....!.", "##########"], &[]);
    game.begin_take().hold(30, &[Left]).tap(Action::Echo);
    assert_eq!(game.hold(30, &[Left]).echoes().len(), 1);
    game.run_to(8).tap(Action::Echo);
    assert_eq!((game.echoes().len(), game.hero().x / TILE), (0, 8));
}

#[test]
fn a_death_is_a_retake_with_echoes_and_a_respawn_without() {
    let mut game = play(&["P...R..o^.", "##########"], &[]);
    game.hold_until_event(&[Right], Event::Died).hold(60, &[]);
    assert_eq!((game.hero().x / TILE, game.tile(7, 0)), (0, Some("coin")));
    game.run_to(5).tap(Action::Echo);
    game.hold_until(&[Right], |game| game.count(Event::Died) == 2)
        .hold(60, &[]);
    assert_eq!((game.hero().x / TILE, game.echoes().len()), (4, 1));
    assert_eq!(game.score().deaths, 2);
}

#[test]
fn an_echo_that_gets_further_takes_only_keys_and_cannot_finish() {
    let mut game = play(&["_.PR.|oT!KD.F..^", "################"], &[]);
    game.begin_take().hold(200, &[Right]).tap(Action::Echo);
    game.hold_until_event(&[Left], Event::Faded);
    assert_eq!(game.tile(10, 0), None, "it opened the door");
    assert_eq!(
        (game.score(), game.count(Event::Reached)),
        (Score::default(), 0)
    );
    assert!(!game.finished());
}

#[test]
fn a_head_is_a_ledge_that_carries_the_hero_and_down_drops_through() {
    let mut game = play(FLAT, &[]);
    game.begin_take()
        .hold(90, &[])
        .hold(60, &[Right])
        .hold(10, &[])
        .hold(20, &[Jump])
        .hold(60, &[]);
    game.tap(Action::Echo).hold(10, &[Jump]).hold(50, &[]);
    let floor = game.path[0].y;
    let offset = game.hero() - game.echoes()[0];
    assert_eq!(offset.y, -14);
    for _ in 0..200 {
        game.hold(1, &[]);
        assert_eq!(
            (game.hero() - game.echoes()[0], game.is_on_ground()),
            (offset, true)
        );
    }
    assert!(game.hero().x > 8 * TILE && game.max_rise() > 60, "{game:?}");
    assert_eq!(game.hold(20, &[Down]).hero().y, floor);
}

#[test]
fn an_older_echo_never_lands_on_a_newer_one() {
    let mut game = play(FLAT, &[]);
    game.begin_take()
        .hold(20, &[])
        .hold(20, &[Jump])
        .hold(40, &[])
        .tap(Action::Echo);
    game.hold(10, &[]).tap(Action::Echo).hold(120, &[]);
    assert!(game.echoes().iter().all(|feet| feet.y == game.path[0].y));
}

#[test]
fn a_turret_goes_for_an_echo_that_is_nearer_and_can_kill_it() {
    let mut game = play(&["PR.................t", "####################"], &[]);
    game.begin_take().run_to(14).tap(Action::Echo);
    game.hold_until_event(&[], Event::Faded);
    assert_eq!((game.health(), game.score().deaths), (3, 0));
    assert_eq!(game.tap(Action::Retake).echoes().len(), 1);
}

#[test]
fn a_state_with_echoes_is_saved_whole() {
    let mut game = play(&["PR.o..B...w.", "############"], &[]);
    game.begin_take()
        .run_to(4)
        .hold(9, &[Shoot])
        .tap(Action::Echo)
        .run_to(2);
    let mut copy = game.run.clone();
    copy.restore(&State::load(&game.run.state().save()).unwrap());
    assert!(copy.state() == game.run.state());
    game.hold(30, &[Action::Echo]);
    for _ in 0..30 {
        copy.step(Frame::from_iter([Action::Echo]));
    }
    assert_eq!(copy.state().hash(), game.run.state().hash());
}

#[test]
fn a_level_keeps_its_own_meanings_for_the_names_and_symbols_of_echoes() {
    let fields = r#"
        legend: { 'R': "coin", '_': "plate", '|': "gate" },
        prefabs: { "plate": (Tile: (), OneWay: ()), "gate": (Goal: (), BoundingBox: (width: 8, height: 8)) },
    "#;
    let mut game = Game::with_fields(&["PR..|", "_____"], fields);
    game.hold_until(&[Right], Game::finished);
    assert_eq!(game.score().coins, 1);
    assert!(
        !game
            .level()
            .text_without_words()
            .unwrap()
            .contains("format")
    );
}
