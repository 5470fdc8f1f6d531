//! Rewinding, and the ghost of the best run.

use reprise::engine::input::Key;
use reprise::engine::stock::Play;
use reprise::engine::value::Random;
use serde_json::json;

use crate::player::Player;
use crate::sandbox::{Sandbox, eventually};
use crate::witness::{Witness, headless};

fn playing(sandbox: &Sandbox, level: impl AsRef<std::path::Path>) -> Player {
    Player::start(sandbox, |it| {
        Box::new(Play::<Witness>::new(level, &it.data).unwrap())
    })
}

#[test]
fn a_run_with_random_rewinds_is_one_valid_marked_run_also_as_a_kill_would_leave_it() {
    for seed in 0..4 {
        let (sandbox, mut random) = (Sandbox::new(), Random::new(seed));
        let mut player = playing(&sandbox, "1-1");
        for key in [Key::D, Key::Z, Key::Q, Key::C, Key::J, Key::Q, Key::D].repeat(6) {
            player
                .down(key)
                .ticks(random.range(1..=if key == Key::Q { 70 } else { 50 }) as u32)
                .up(key)
                .ticks(1);
        }
        let hash = json!(format!("{:016x}", player.drawn().1));
        eventually("the open file holds the run", || {
            sandbox
                .recordings()
                .first()
                .is_some_and(|it| it["hash"] == hash)
        });
        assert_eq!(sandbox.recordings()[0]["marks"], json!(["rewound"]));
        drop(player);
        let saved = &sandbox.recordings()[0];
        assert_eq!(
            [&saved["status"], &saved["hash"], &saved["marks"]],
            [&json!("ok"), &hash, &json!(["rewound"])]
        );
    }
}

#[test]
fn the_best_unassisted_run_is_a_ghost_that_follows_a_rewind() {
    let sandbox = Sandbox::new();
    let mut player = playing(&sandbox, sandbox.path("flat.ron"));
    assert_eq!(
        player.ticks(9).down(Key::D).ticks(100).up(Key::D).ghosts(),
        []
    );
    // This one is faster, but assisted.
    player
        .tap(&[Key::R])
        .down(Key::Q)
        .ticks(2)
        .up(Key::Q)
        .down(Key::D)
        .ticks(100)
        .up(Key::D);
    let ghost = player.tap(&[Key::R]).ticks(28).ghosts();
    drop(player);
    let mut recordings = sandbox.recordings();
    recordings.sort_by_key(|it| it["ticks"].as_u64());
    assert!(
        recordings
            .iter()
            .map(|it| &it["ticks"])
            .eq([30, 70, 79].iter())
    );
    let best = headless(recordings[2]["file"].as_str().unwrap());
    assert_eq!(ghost, [best[29]]);

    let mut player = playing(&sandbox, sandbox.path("flat.ron"));
    player.until("the best run is found", |it| !it.ghosts().is_empty());
    assert_eq!(
        player
            .tap(&[Key::R])
            .ticks(48)
            .down(Key::Q)
            .ticks(10)
            .ghosts(),
        [best[39]]
    );
    sandbox.edit("flat.ron", "P..o", "P.o.");
    assert_eq!(
        player
            .up(Key::Q)
            .until_it_shows("a new run begins")
            .ghosts(),
        []
    );
}
