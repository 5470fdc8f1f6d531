//! Rewinding, and the ghost of the best run.

use reprise::engine::input::Key;
use reprise::engine::value::Random;
use serde_json::json;

use crate::player::Player;
use crate::sandbox::{Sandbox, eventually, file_of};
use crate::spy::{Spy, straight_run};

const REWIND: Key = Key::Q;
const RESTART: Key = Key::R;

#[test]
fn a_run_with_random_rewinds_is_one_valid_marked_run_also_as_a_kill_would_leave_it() {
    for seed in 0..4 {
        let sandbox = Sandbox::new();
        let mut random = Random::new(seed);
        let mut player = Player::playing_with::<Spy>(&sandbox, "1-1");
        for key in [Key::D, Key::Z, REWIND, Key::C, Key::J, REWIND, Key::D].repeat(6) {
            let max_ticks = if key == REWIND { 70 } else { 50 };
            let ticks = random.range(1..=max_ticks) as u32;
            player.hold(key, ticks).ticks(1);
        }
        let hash = format!("{:016x}", player.drawn().hash);
        eventually("the open file holds the run", || {
            let recordings = sandbox.recordings();
            recordings.first().is_some_and(|open| open["hash"] == hash)
        });
        assert_eq!(sandbox.recordings()[0]["marks"], json!(["rewound"]));
        drop(player);
        let saved = &sandbox.recordings()[0];
        assert_eq!(saved["status"], "ok");
        assert_eq!(saved["hash"], hash);
        assert_eq!(saved["marks"], json!(["rewound"]));
    }
}

#[test]
fn the_best_unassisted_run_is_a_ghost_that_follows_a_rewind() {
    let sandbox = Sandbox::new();
    let mut player = Player::playing_with::<Spy>(&sandbox, sandbox.path("flat.ron"));
    player.ticks(9).hold(Key::D, 100);
    assert_eq!(player.ghosts(), []);
    // The second run is faster, but assisted.
    player.tap(&[RESTART]).hold(Key::S, 2);
    player.hold(REWIND, 2).hold(Key::D, 100);
    let ghosts = player.tap(&[RESTART]).hold(Key::S, 30).ghosts();
    drop(player);

    let mut recordings = sandbox.recordings();
    recordings.sort_by_key(|recording| recording["ticks"].as_u64());
    let lengths: Vec<_> = recordings.iter().map(|run| run["ticks"].clone()).collect();
    assert_eq!(lengths, [30, 70, 79]);
    let best = straight_run(file_of(&recordings[2]));
    assert_eq!(ghosts, [best[29]]);

    let mut player = Player::playing_with::<Spy>(&sandbox, sandbox.path("flat.ron"));
    player.until("the best run is found", |player| {
        !player.ghosts().is_empty()
    });
    player.tap(&[RESTART]).hold(Key::S, 50);
    player.down(REWIND).ticks(10);
    assert_eq!(player.ghosts(), [best[39]]);

    sandbox.edit("flat.ron", "P..o", "P.o.");
    player.up(REWIND).until_it_shows("a new run begins");
    assert_eq!(player.ghosts(), []);
}
