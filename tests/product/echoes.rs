//! Echoes with the keys, in the tools, and for the solver.

use reprise::engine::input::Key::{self, Backspace, D, E, F};
use reprise::engine::replay::{self, Replay};
use reprise::engine::search::Search;
use reprise::engine::sim::{Action as _, Frame, Run, Setup};
use reprise::engine::value::Random;
use reprise::{Action, Reprise};

use crate::player::{Player, pick};
use crate::sandbox::{FLAT_LEVEL, HANG_TIMEOUT, PROJECT, Sandbox, file_of};
use crate::spy::{Spy, straight_run};

const ROOM: &str = r#"(map: [
    "=========================",
    "PR....._............|...F",
    "=========================",
])"#;
/// Holding Right for this long takes the hero from the start onto the plate.
const TO_PLATE_TICKS: u32 = 52;

fn room_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("room.ron", ROOM.replace('=', "#"));
    sandbox
}

#[test]
fn a_run_with_an_echo_and_fast_forward_is_unmarked_and_in_real_ticks() {
    let sandbox = room_sandbox();
    let mut player = Player::playing(&sandbox, sandbox.path("room.ron"));
    player.hold(D, TO_PLATE_TICKS).tap(&[E]).ticks(8);
    player.looks_like("echo-wound-back");
    player.hold(F, 25).hold(D, 300);
    drop(player);

    let [run] = &sandbox.recordings()[..] else {
        panic!("there should be one recording")
    };
    assert_eq!(run["outcome"], "finished");
    assert!(run["marks"][0].is_null(), "{run}");
    assert_eq!(sandbox.holds(file_of(run))[1..3], ["1 [Echo]", "109 []"]);
    sandbox.ok(&format!("verify --paranoid {}", file_of(run)));
}

#[test]
fn rewinding_goes_back_through_a_wind_back() {
    let sandbox = room_sandbox();
    let mut player = Player::playing_with::<Spy>(&sandbox, sandbox.path("room.ron"));
    let on_plate = player.hold(D, TO_PLATE_TICKS).drawn();
    player.tap(&[E]).ticks(18).hold(Backspace, 20);
    assert_eq!(player.drawn(), on_plate);
}

#[test]
fn the_theatre_seeks_to_the_states_of_a_straight_run_and_takes_over_among_echoes() {
    let path = format!("{PROJECT}/replays/4-2.replay.ron");
    let states = straight_run(&path);
    let sandbox = Sandbox::new();
    let mut player = Player::watching::<Spy>(&sandbox, &path);
    let mut random = Random::new(4);
    player.tap(&[Key::Space]);
    for _ in 0..60 {
        player.tap(&[pick(
            &mut random,
            &[Key::Right, Key::Right, Key::Left, Key::Up],
        )]);
        let drawn = player.drawn();
        assert!(drawn.tick == 0 || drawn == states[drawn.tick as usize - 1]);
    }
    player.tap(&[
        Key::Home,
        Key::Right,
        Key::Right,
        Key::Right,
        Key::Right,
        Key::Enter,
    ]);
    player.ticks(120).tap(&[Key::B]).hold(D, 30);
    drop(player);
    let branch = &sandbox.recordings()[0];
    assert_eq!(branch["status"], "ok");
    assert!(
        sandbox
            .holds(file_of(branch))
            .contains(&"1 [Discard]".to_owned())
    );
}

#[test]
fn a_level_with_no_recorder_records_none_of_the_new_actions() {
    let sandbox = Sandbox::new();
    sandbox.write("flat.ron", FLAT_LEVEL);
    let mut player = Player::playing(&sandbox, sandbox.path("flat.ron"));
    player.down(D).tap(&[E, Key::G, Key::B, Key::N, F]);
    drop(player);
    assert_eq!(
        sandbox.holds(file_of(&sandbox.recordings()[0])),
        ["10 [Right]"]
    );
}

#[test]
fn bindings_for_0_1_keep_their_keys_with_no_warning() {
    let sandbox = room_sandbox();
    sandbox.write(
        "home/bindings.ron",
        r#"(play: { Right: ["E"], Jump: ["F", "G"] })"#,
    );
    let checked = sandbox.ok("check home/bindings.ron");
    assert!(!(checked.out + &checked.err).contains("warning"));

    let mut player = Player::playing(&sandbox, sandbox.path("room.ron"));
    player.hold(E, 30).hold(F, 5).hold(Key::Period, 1);
    drop(player);
    let holds = sandbox.holds(file_of(&sandbox.recordings()[0]));
    assert_eq!(holds, ["30 [Right]", "5 [Jump]", "1 [Echo]"]);
}

/// A room with a gate for each of so many plates, which lie on ledges or the floor by chance.
fn random_room(plates: usize, random: &mut Random) -> String {
    let width = random.range(30..=60) as usize;
    let mut rows = vec![vec!['.'; width]; 9];
    rows[0].fill('#');
    rows[8].fill('#');
    let mut columns = Vec::from_iter((1..width - 16).step_by(3));
    let mut free_column = || columns.swap_remove(random.word() as usize % columns.len());
    rows[7][free_column()] = 'P';
    rows[7][free_column()] = 'R';
    rows[7][width - 1] = 'F';
    for (index, (plate, gate)) in "_,;".chars().zip("|:/".chars()).take(plates).enumerate() {
        let column = free_column();
        let row = [7, 4][column % 2];
        rows[row][column] = plate;
        rows[row + 1][column] = '#';
        for row in &mut rows[1..8] {
            row[width - 6 + index] = gate;
        }
    }
    let map = Vec::from_iter(rows.iter().map(String::from_iter));
    format!("(map: {map:?})")
}

#[test]
fn the_solver_finishes_random_rooms_that_need_up_to_three_echoes() {
    let sandbox = Sandbox::new();
    let mut random = Random::new(23);
    for plates in [1, 2, 3].repeat(6) {
        let text = random_room(plates, &mut random);
        sandbox.write("room.ron", &text);
        let level = replay::level::<Reprise>(sandbox.path("room.ron").to_str().unwrap());
        let search = Search::default().time_limit(HANG_TIMEOUT);
        let inputs = search
            .solve(&Setup::<Reprise>::new(level.unwrap()))
            .expect(&text);
        assert!(
            inputs.holds().any(|(_, frame)| frame.holds(Action::Echo)),
            "{text}"
        );
    }
}

#[test]
fn where_the_solver_cannot_tell_it_says_so() {
    let sandbox = room_sandbox();
    sandbox.edit("room.ron", "_", ".");
    let output = sandbox.run("solve room.ron -o run.replay --seconds 1");
    let output = output.exits(1).says("cannot tell");
    assert!(!output.err.contains("impossible"));
}

#[test]
fn a_lone_hero_never_scratches_feedback() {
    let (replay, setup) = Replay::<Reprise>::open("replays/4-boss.replay.ron").unwrap();
    let is_hurt = |run: &Run<Reprise>| !format!("{:?}", run.state()).contains("most: 18, lost: 0");
    let mut run = Run::new(&setup);
    replay
        .inputs()
        .frames_after(0)
        .for_each(|frame| run.step(frame));
    assert!(is_hurt(&run), "the bundled run wins");

    let mut in_arena = setup.clone();
    in_arena.start = Some(reprise::engine::value::Vec2::new(30 * 16, 12 * 16));
    in_arena.assists = vec!["invincibility", "extra_dashes"];
    let mut run = Run::new(&in_arena);
    let mut random = Random::new(1);
    for _ in 0..300 {
        for _ in 0..20 {
            let steering = Action::ALL[..7].iter().copied();
            let frame = Frame::from_iter(steering.filter(|_| random.chance(45)));
            (0..random.range(1..=30)).for_each(|_| run.step(frame));
        }
        assert!(!is_hurt(&run));
    }
}
